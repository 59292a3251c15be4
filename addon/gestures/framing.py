"""Brings the 3D view close to the actor who is being posed, and puts it back afterwards."""

import copy
import math
from typing import Any

import bpy
from mathutils import Euler, Vector

TURNS = {"FRONT": 0.0, "ANGLED": 0.5, "LEFT": math.pi / 2, "RIGHT": -math.pi / 2}
_KEPT = ("view_location", "view_rotation", "view_distance", "view_perspective")
_TO_BE_SEEN = [(across, up) for up in (0.3, 0.5, 0.7, 0.9) for across in (-0.15, 0.0, 0.15)]  # in body heights
_before: dict[str, Any] = {}


def _view(context: bpy.types.Context) -> Any:
    return getattr(context.space_data, "region_3d", None)


def look_at(context: bpy.types.Context, actor: bpy.types.Object, side: str = "ANGLED") -> None:
    """If the set or another actor is in the way, or a rehearsal shows their stand-in, the actor is shown alone."""
    from ..live import current
    from . import binding

    if not (view := _view(context)):
        return
    if not _before:
        _before.update({name: copy.copy(getattr(view, name)) for name in _KEPT})
    bound = binding.of_actor(actor)
    (location, turn), height = binding.place_of(actor, bound), float(bound.body.height)
    rotation = Euler((math.radians(86), 0.0, 2 * math.atan2(turn[3], turn[0]) + TURNS[side])).to_quaternion()
    area, space = context.area, context.space_data
    distance = 1.55 * height * max(area.width / area.height, 1.0) * space.lens / 72
    centre, backward = Vector(location) + Vector((0.0, 0.0, 0.6 * height)), rotation @ Vector((0.0, 0.0, 1.0))
    view.view_location = centre + rotation @ Vector((0.6 * height * _sidebar(context).width / area.height, 0.0, 0.0))
    eye, front = view.view_location + distance * backward, Vector(location) + 0.4 * backward
    sights = (front + rotation @ Vector((across * height, up * height, 0.0)) for across, up in _TO_BE_SEEN)
    if space.local_view or current.running() or any(_is_hidden(context, actor, sight, eye) for sight in sights):
        show_alone(context, actor, True)
    # Perspective, because without it the view would start behind the walls of the house.
    view.view_perspective, view.view_rotation, view.view_distance = "PERSP", rotation, distance


def open_editor(context: bpy.types.Context, actor: bpy.types.Object) -> None:
    """The panels above it make way, so the sidebar is scrolled to its top."""
    look_at(context, actor)
    if _view(context) and context.space_data.show_region_ui:
        with context.temp_override(region=_sidebar(context)):
            if bpy.ops.view2d.pan.poll():  # type: ignore[call-arg]
                bpy.ops.view2d.pan(deltay=100_000)


def _sidebar(context: bpy.types.Context) -> bpy.types.Region:
    return next(region for region in context.area.regions if region.type == "UI")


def _is_hidden(context: bpy.types.Context, actor: bpy.types.Object, sight: Vector, eye: Vector) -> bool:
    way = eye - sight
    hit = context.scene.ray_cast(context.evaluated_depsgraph_get(), sight, way.normalized(), distance=way.length)[4]
    return bool(hit) and actor not in (hit.original, hit.original.parent)


def stay_with(context: bpy.types.Context, actor: bpy.types.Object) -> None:
    """Comes close, with no way back."""
    look_at(context, actor)
    _before.clear()


def show_alone(context: bpy.types.Context, actor: bpy.types.Object | None, alone: bool) -> None:
    """Blender's Local View."""
    space = context.space_data
    if alone != bool(space.local_view):
        if actor:
            actor.select_set(True)
        with context.temp_override(region=next(r for r in context.area.regions if r.type == "WINDOW")):
            bpy.ops.view3d.localview(frame_selected=False)
    for part in (actor, *actor.children_recursive) if actor and space.local_view else ():
        part.local_view_set(space, True)


def look_back(context: bpy.types.Context) -> None:
    if view := _view(context):
        show_alone(context, None, False)
        for name, value in _before.items():
            setattr(view, name, value)
    _before.clear()
