"""The director's end of the live link. It never blocks once open, so a Blender timer can poll it."""

import json
import time
from collections.abc import Generator
from typing import Any

from ...animations.clip import Clip
from ...animations.quat import Array
from ...errors import TheaterError
from ...storyboards.bundle import Bundle
from ...storyboards.packing import pack, unpack
from .. import snapshot, wire
from ..pictures import Picture, keep_newest
from ..remote.address import Address
from ..remote.line import Line

_OPENING_SECONDS = 10


class Link:
    def __init__(self, host: str, port: int, key: str, wait: bool = True) -> None:
        """A caller that does not `wait` runs `opening` itself."""
        self.bundle = Bundle()
        self.clips: list[Clip] = []
        self.snapshot: Array | None = None
        self.pictures: dict[str, Picture] = {}
        self._early: list[dict[str, Any]] = []
        self.silence = 0.0  # seconds of polling in vain; a computer that slept or was busy counts for little
        self._polled = time.monotonic()
        self._line = Line(Address(host, port, key), wire.PATH)
        for _ in self.opening() if wait else ():
            time.sleep(0.002)

    def opening(self) -> Generator[None]:
        deadline = time.monotonic() + _OPENING_SECONDS
        try:
            while not any(news["type"] == "status" for news in self._early):
                if time.monotonic() > deadline:
                    raise TheaterError("The rehearsal server did not accept this Blender. Start the rehearsal again.")
                yield
                self._early = self.poll()
        except TheaterError:
            self.close()
            raise

    def send(self, message: dict[str, Any] | Bundle | bytes) -> None:
        if isinstance(message, Bundle):
            message = wire.BUNDLE + pack(message)
        self._line.send(message if isinstance(message, bytes) else json.dumps(message))

    def poll(self) -> list[dict[str, Any]]:
        """Brings the bundle, clips and snapshot up to date, and returns the other news in order. Or LostError."""
        messages, now = self._line.poll(), time.monotonic()
        self.silence, self._polled = 0.0 if messages else self.silence + min(now - self._polled, 1.0), now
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
