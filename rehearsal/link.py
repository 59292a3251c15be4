"""A client's end of the live link. It never blocks once open and starts no thread, so a Blender timer can poll it."""

import json
import select
import socket
import time
from typing import Any

from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.protocol import State
from websockets.uri import parse_uri

from ..animations.clip import Clip
from ..animations.quat import Array
from ..errors import TheaterError
from ..storyboards.bundle import Bundle
from ..storyboards.packing import pack, unpack
from . import snapshot, wire
from .pictures import Picture, keep_newest

_OPENING_SECONDS = 10
LOST = "The rehearsal server has stopped. The take is saved up to that moment; press Start Rehearsal to go on."


class Link:
    def __init__(self, host: str, port: int, key: str) -> None:
        self.bundle = Bundle()
        self.clips: list[Clip] = []
        self.snapshot: Array | None = None
        self.pictures: dict[str, Picture] = {}
        self._outgoing = bytearray()
        self._early: list[dict[str, Any]] = []
        self._protocol = ClientProtocol(parse_uri(f"ws://{host}:{port}{wire.PATH}"), max_size=wire.LARGEST_MESSAGE)
        self._socket = socket.create_connection((host, port), _OPENING_SECONDS)
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._socket.setblocking(False)
        request = self._protocol.connect()
        request.headers["Authorization"] = f"Bearer {key}"
        self._protocol.send_request(request)
        deadline = time.monotonic() + _OPENING_SECONDS
        try:
            while not any(news["type"] == "status" for news in self._early):
                self._early = self.poll()
                if self._protocol.handshake_exc or time.monotonic() > deadline:
                    raise TheaterError("The rehearsal server did not accept this Blender. Start the rehearsal again.")
                select.select([self._socket], [], [], 0.02)
        except TheaterError:
            self.close()
            raise

    def send(self, message: dict[str, Any] | Bundle | bytes) -> None:
        if self._protocol.state is not State.OPEN:
            return
        if isinstance(message, Bundle):
            self._protocol.send_binary(wire.BUNDLE + pack(message))
        elif isinstance(message, bytes):
            self._protocol.send_binary(message)
        else:
            self._protocol.send_text(json.dumps(message).encode())
        self._flush()

    def poll(self) -> list[dict[str, Any]]:
        """Brings the bundle, clips and snapshot up to date, and returns the other news in order."""
        self._flush()
        try:
            while data := self._socket.recv(1 << 20):
                self._protocol.receive_data(data)
            raise TheaterError(LOST)
        except BlockingIOError:
            pass
        except OSError as error:
            raise TheaterError(LOST) from error
        news, self._early, newest = self._early, [], None
        for frame in self._protocol.events_received():
            if not isinstance(frame, Frame):
                continue
            kind, body = bytes(frame.data[:1]), bytes(frame.data[1:])
            if frame.opcode is Opcode.TEXT:
                news.append(json.loads(kind + body))
            elif frame.opcode is not Opcode.BINARY:
                continue
            elif kind == wire.BUNDLE:
                self.bundle, self.snapshot, newest = unpack(Bundle, body), None, None
            elif kind == wire.CLIP:
                self.clips.append(unpack(Clip, body))
            elif kind == wire.PICTURE:
                keep_newest(self.pictures, kind + body)
            elif kind == wire.SNAPSHOT:
                newest = body
        if newest is not None:
            self.snapshot = snapshot.restore(newest, self.bundle)
        return news

    def close(self) -> None:
        self._socket.close()

    def _flush(self) -> None:
        self._outgoing += b"".join(self._protocol.data_to_send())
        try:
            while self._outgoing:
                del self._outgoing[: self._socket.send(self._outgoing)]
        except OSError:
            pass  # the rest goes at the next poll, which also finds out if the link is lost
