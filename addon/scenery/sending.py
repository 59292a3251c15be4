"""Keeps the server of the director's rehearsal supplied with scenery, from when someone may need it."""

import time
from collections.abc import Generator
from typing import ClassVar

import bpy

from ...storyboards import production
from ...storyboards.bundle import Bundle
from ..headless.background import Background
from .likeness import likeness

_LOOKING_SECONDS = 0.0005  # in each tick
_REST_SECONDS = 1.0
_MADE = f"made{production.SUFFIX}"


class Supplier:
    _newest: ClassVar[tuple[int | None, bytes]] = (None, b"")  # it serves take after take

    def __init__(self) -> None:
        self.making: Background | None = None
        self._looking: Generator[None, None, int | None] | None = None
        self._seen: int | None = None
        self._dealt_with: int | None = None
        self._first = True
        self._due = 0.0

    def poll(self, scene: bpy.types.Scene, bundle: Bundle) -> bytes | None:
        """Returns scenery that is to be sent. One that cannot be made raises TheaterError, once for each edit."""
        if time.monotonic() < self._due:
            return None
        if self.making:
            return self._collect(self.making)
        self._looking = self._looking or likeness(scene.session_uid, bundle)
        try:
            until = time.perf_counter() + _LOOKING_SECONDS * (10 if self._first else 1)
            while time.perf_counter() < until:
                next(self._looking)
        except StopIteration as done:
            self._looking, self._due = None, time.monotonic() + _REST_SECONDS
            return self._weigh(scene, done.value)
        return None

    def close(self) -> None:
        if self.making:
            self.making.close()
        self.making = None

    def _weigh(self, scene: bpy.types.Scene, seen: int | None) -> bytes | None:
        """An edit counts once it has stood for two looks, so nothing is made in the middle of a drag."""
        first, steady, self._seen, self._first = self._first, seen == self._seen, seen, False
        if seen is None:
            self._dealt_with, Supplier._newest = None, (None, b"")
        if not first and (seen is None or seen == self._dealt_with or not steady):
            return None
        self._dealt_with = seen
        if seen is not None and seen == self._newest[0]:
            return self._newest[1]
        advice = "Pages and other Blenders cannot show the stage until you edit it."
        self.making = Background("addon.headless.tasks:export_file", advice, scene=scene.name, target=_MADE)
        return None

    def _collect(self, making: Background) -> bytes | None:
        self._due, ended = time.monotonic() + 0.2, True
        try:
            if ended := making.finished():
                Supplier._newest = self._dealt_with, production.read(making.folder / _MADE).scenery
                return self._newest[1]
        finally:
            if ended:
                self.close()
        return None
