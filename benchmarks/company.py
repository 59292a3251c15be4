"""A cast of any size that walks, gestures and speaks, for the benchmarks that run in Blender."""

from collections.abc import Callable

import bpy

from ..addon.cast.actors import add_actor
from ..storyboards.commands import Command


def company(size: int, detail: str) -> bpy.types.Scene:
    bpy.ops.wm.read_homefile(use_empty=True)
    for number in range(size):
        add_actor(f"a{number}", detail=detail).location = (number % 10 * 0.9 - 4, number // 10 * 0.75 - 3.4, 0)
    bpy.context.view_layer.update()
    return bpy.context.scene  # type: ignore[return-value]


def keep_busy(size: int, second: int, obey: Callable[[Command], None]) -> None:
    for number in range(size):
        obey(Command(f"a{number}", "walk", (0.4 if second // 2 % 2 else -0.4, 0.0)))
        obey(Command(f"a{number}", "gesture", (("wave", "shrug", "applaud")[(number + second) % 3],)))
        obey(Command(f"a{number}", "say", ("Walking, gesturing and speaking, all at once.",)))
