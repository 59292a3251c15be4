"""Keeps the holes in walls under their doors, and the doors aware of the cast, while the director works."""

from typing import Any

import bpy
from bpy.app.handlers import persistent

from ..doubles import STAND_IN
from .catalogue import WALL

_seen: dict[str, Any] = {}


def _counts(obj: Any) -> bool:
    return WALL in obj or obj.theater_piece.model in ("door", "window", "flat")


@persistent  # type: ignore[untyped-decorator]
def after_edit(scene: bpy.types.Scene, depsgraph: bpy.types.Depsgraph) -> None:
    """Runs after every change to the scene, so it must usually do next to nothing."""
    active, count = depsgraph.view_layer.objects.active, len(bpy.data.objects)
    recounted, _seen["count"] = _seen.get("count") != count, count
    if not recounted and not (active and _counts(active)):
        return
    pieces = [obj for obj in scene.objects if _counts(obj)]
    layout = (scene.name, [obj.matrix_world.copy() for obj in pieces])
    if not pieces and not _seen.get("layout", ("", []))[1]:
        return
    from . import doors, furniture

    if layout != _seen.get("layout"):
        _seen["layout"] = layout
        furniture.cut_walls(scene)
    if recounted and not any(obj.type == "ARMATURE" and STAND_IN in obj for obj in scene.objects):
        doors.watch(scene)
