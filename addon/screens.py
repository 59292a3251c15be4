"""The 3D views that are open."""

from collections.abc import Iterator

import bpy


def views() -> Iterator[bpy.types.Area]:
    for window in bpy.context.window_manager.windows:
        yield from (area for area in window.screen.areas if area.type == "VIEW_3D")


def open_width(context: bpy.types.Context) -> int:
    """Of the view that is being drawn, less a sidebar that lies over it."""
    covered = sum(region.width for region in context.area.regions if region.type == "UI")
    return context.region.width - covered * context.preferences.system.use_region_overlap


def redraw_views() -> None:
    for area in views():
        area.tag_redraw()
