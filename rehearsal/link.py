"""The director's end of the live link. It never blocks once open, so a Blender timer can poll it."""

import json
import time
from typing import Any

from ..animations.clip import Clip
from ..animations.quat import Array
from ..errors import TheaterError
from ..storyboards.bundle import Bundle
from ..storyboards.packing import pack, unpack
from . import snapshot, wire
from .pictures import Picture, keep_newest
from .remote.address import Address
from .remote.line import Line
from .remote.pipe import LostError

_OPENING_SECONDS = 10
LOST = "The rehearsal server has stopped. The take is saved up to that moment; press Start Rehearsal to go on."


class Link:
    def __init__(self, host: str, port: int, key: str) -> None:
        self.bundle = Bundle()
        self.clips: list[Clip] = []
        self.snapshot: Array | None = None
        self.pictures: dict[str, Picture] = {}
        self._early: list[dict[str, Any]] = []
        self._line = Line(Address(host, port, key), wire.PATH)
        deadline = time.monotonic() + _OPENING_SECONDS
        try:
            while not any(news["type"] == "status" for news in self._early):
                if time.monotonic() > deadline:
                    raise TheaterError("The rehearsal server did not accept this Blender. Start the rehearsal again.")
                time.sleep(0.002)
                self._early = self.poll()
        except TheaterError:
            self.close()
            raise

    def send(self, message: dict[str, Any] | Bundle | bytes) -> None:
        if isinstance(message, Bundle):
            message = wire.BUNDLE + pack(message)
        self._line.send(message if isinstance(message, bytes) else json.dumps(message))

    def poll(self) -> list[dict[str, Any]]:
        """Brings the bundle, clips and snapshot up to date, and returns the other news in order."""
        try:
            messages = self._line.poll()
        except LostError as error:
            raise TheaterError(LOST) from error
        news, self._early, newest = self._early, [], None
        for message in messages:
            if isinstance(message, str):
                news.append(json.loads(message))
            elif (kind := message[:1]) == wire.BUNDLE:
                self.bundle, self.snapshot, newest = unpack(Bundle, message[1:]), None, None
            elif kind == wire.CLIP:
                self.clips.append(unpack(Clip, message[1:]))
            elif kind == wire.PICTURE:
                keep_newest(self.pictures, message)
            elif kind == wire.SNAPSHOT:
                newest = message[1:]
        if newest is not None:
            self.snapshot = snapshot.restore(newest, self.bundle)
        return news

    def close(self) -> None:
        self._line.close()
