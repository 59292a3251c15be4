"""The 3D views that are open."""

from collections.abc import Iterator

import bpy


def views() -> Iterator[bpy.types.Area]:
    for window in bpy.context.window_manager.windows:
        yield from (area for area in window.screen.areas if area.type == "VIEW_3D")


def redraw_views() -> None:
    for area in views():
        area.tag_redraw()
