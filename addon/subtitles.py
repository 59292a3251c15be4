"""Draws what is being said over the 3D view, live and in a baked take."""

import math
import textwrap
from typing import Any

import blf
import bpy

from .live import current

LINES_AT_ONCE = 3
CLASSES: tuple[type[bpy.types.Operator], ...] = ()
_handles: list[Any] = []


def being_said(scene: bpy.types.Scene) -> list[tuple[str, str]]:
    """Speakers and their lines, the newest last."""
    if current.session:
        return current.session.subtitles()[-LINES_AT_ONCE:]
    return baked_at(scene, scene.frame_current)


def baked_at(scene: bpy.types.Scene, frame: float) -> list[tuple[str, str]]:
    lines = [(line.speaker, line.text) for line in scene.theater.subtitles if line.start <= frame < line.end]
    return lines[-LINES_AT_ONCE:]


def wrapped(said: list[tuple[str, str]], letters: int) -> list[str]:
    rows = []
    for speaker, text in said:
        line = f"{speaker.upper()}: {text}"
        # Rows of about equal length, so that no word is left alone on the last.
        rows += textwrap.wrap(line, min(letters, len(line) // math.ceil(len(line) / letters) + 8))
    return rows


def _draw() -> None:
    context = bpy.context
    said = being_said(context.scene)
    if not said:
        return
    import gpu
    from gpu_extras.batch import batch_for_shader

    size = 18 * context.preferences.system.ui_scale
    covered = sum(region.width for region in context.area.regions if region.type == "UI")
    width = context.region.width - covered * context.preferences.system.use_region_overlap
    shader = gpu.shader.from_builtin("UNIFORM_COLOR")
    blf.size(0, size)
    blf.color(0, 1, 1, 1, 1)
    for number, row in enumerate(reversed(wrapped(said, max(min(int(width / size * 1.6), 70), 12)))):
        left, base = (width - blf.dimensions(0, row)[0]) / 2, size * (2 + 1.5 * number)
        xs, ys = (left - size / 2, width - left + size / 2), (base - 0.4 * size, base + 1.1 * size)
        gpu.state.blend_set("ALPHA")
        shader.uniform_float("color", (0, 0, 0, 0.7))
        batch_for_shader(shader, "TRI_STRIP", {"pos": [(x, y) for x in xs for y in ys]}).draw(shader)
        blf.position(0, left, base, 0)
        blf.draw(0, row)
    gpu.state.blend_set("NONE")


def register() -> None:
    _handles.append(bpy.types.SpaceView3D.draw_handler_add(_draw, (), "WINDOW", "POST_PIXEL"))


def unregister() -> None:
    bpy.types.SpaceView3D.draw_handler_remove(_handles.pop(), "WINDOW")
