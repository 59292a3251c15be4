"""Draws over the 3D view: what is being said, live and in a baked take, and a rehearsal's overlay."""

import math
import textwrap
from typing import Any

import bpy

from .live import current
from .remote.marks import VISITING
from .screens import open_width
from .takes import screening

LINES_AT_ONCE = 3
CLASSES: tuple[type[bpy.types.Operator], ...] = ()
_handles: list[Any] = []


def _viewer_of(scene: bpy.types.Scene) -> Any:
    return current.visit if VISITING in scene else current.session or screening.showing()


def being_said(scene: bpy.types.Scene) -> list[tuple[str, str]]:
    """Speakers and their lines, the newest last."""
    if viewer := _viewer_of(scene):
        return viewer.subtitles()[-LINES_AT_ONCE:]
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
    viewer = _viewer_of(context.scene)
    if not (viewer or current.hints or context.scene.theater.subtitles):
        return
    from .live import lettering

    region, system = context.region, context.preferences.system
    width = open_width(context)
    # With no header it is a projector's view, to be read from the back of the room.
    size = 18 * system.ui_scale if context.space_data.show_region_header else max(region.height / 27, 12)
    if viewer and "play" in current.status:
        from .live import overlay

        if current.code_shown and current.status.get("invited"):
            overlay.draw_code(region, width)
            return
        overlay.draw_tags(context, size, width)
        if hands := current.status.get("house", {}).get("applause"):
            top = region.height - size * 5.5
            lettering.write([f"Applause from {hands}"], size, width / 2, top, lettering.INK, lettering.GOLD)
    bottom = size * 1.2
    if hint := current.hints.get(context.area.as_pointer()):
        rows = [row for line in hint for row in textwrap.wrap(line, max(int(width / size * 2.7), 12))]
        bottom = lettering.write(rows, size * 0.68, width / 2, size / 2, lettering.GOLD) + size / 2
    if (said := being_said(context.scene)) and (context.scene.theater_overlay.line or not viewer):
        lettering.write(wrapped(said, max(min(int(width / size * 1.6), 70), 12)), size, width / 2, bottom)


def register() -> None:
    _handles.append(bpy.types.SpaceView3D.draw_handler_add(_draw, (), "WINDOW", "POST_PIXEL"))


def unregister() -> None:
    bpy.types.SpaceView3D.draw_handler_remove(_handles.pop(), "WINDOW")
