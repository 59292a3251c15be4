"""Brings the 3D view close to the actor who is being posed, and puts it back afterwards."""

import math
from typing import Any

import bpy
from mathutils import Euler, Vector

TURNS = {"FRONT": 0.0, "ANGLED": 0.5, "LEFT": math.pi / 2, "RIGHT": -math.pi / 2}
_KEPT = ("view_location", "view_rotation", "view_distance", "view_perspective")
_before: list[Any] = []


def _view(context: bpy.types.Context) -> Any:
    return getattr(context.space_data, "region_3d", None)


def look_at(context: bpy.types.Context, actor: bpy.types.Object, side: str = "ANGLED") -> None:
    from . import binding

    if not (view := _view(context)):
        return
    if not _before:
        _before.extend(value.copy() if hasattr(value, "copy") else value for value in (getattr(view, n) for n in _KEPT))
    (location, turn), height = binding.place_of(actor), float(binding.of_actor(actor).body.height)
    heading = 2 * math.atan2(turn[3], turn[0])
    # Perspective, because without it the view would start behind the walls of the house.
    view.view_perspective = "PERSP"
    view.view_location = Vector(location) + Vector((0.0, 0.0, 0.6 * height))
    view.view_rotation = Euler((math.radians(86), 0.0, heading + TURNS[side])).to_quaternion()
    sidebar = next(region.width for region in context.area.regions if region.type == "UI")
    view.view_location += view.view_rotation @ Vector((0.6 * height * sidebar / context.area.height, 0.0, 0.0))
    wide = max(context.area.width / context.area.height, 1.0)
    view.view_distance = 1.55 * height * wide * context.space_data.lens / 72


def look_back(context: bpy.types.Context) -> None:
    if view := _view(context):
        for name, value in zip(_KEPT, _before):
            setattr(view, name, value)
    _before.clear()
