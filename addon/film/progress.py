"""Tells whoever started this Blender how far it is through the timeline."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import bpy

from ..headless.jobs import announce

_QUIET_SECONDS = 2.0


@contextmanager
def announcing(work: str, scene: bpy.types.Scene, handlers: list[Any]) -> Iterator[None]:
    """`handlers` is a list of Blender's that is called for each frame."""
    percent, said_at = -1, 0.0

    def report(*_arguments: object) -> None:
        nonlocal percent, said_at
        reached = 100 * (scene.frame_current - scene.frame_start) // (scene.frame_end - scene.frame_start + 1)
        if reached > percent and time.monotonic() > said_at + _QUIET_SECONDS:
            percent, said_at = reached, time.monotonic()
            announce(f"{work} {percent}%")

    handlers.append(report)
    try:
        yield
    finally:
        handlers.remove(report)
