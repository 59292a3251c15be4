"""Lends the user's 3D views to the visited stage, and gives them back as they were."""

from copy import copy
from operator import attrgetter
from typing import Any

import bpy

from ..screens import views

Views = dict[tuple[str, int], dict[str, Any]]  # by screen and area
_FOR_THE_STAGE = {
    "shading.show_backface_culling": True,
    "shading.show_specular_highlight": False,
    "shading.background_type": "WORLD",
    "overlay.show_floor": False,
    "overlay.show_axis_x": False,
    "overlay.show_axis_y": False,
    "overlay.show_cursor": False,
    "overlay.show_extras": False,
    "overlay.show_bones": False,
    "overlay.show_relationship_lines": False,
    "clip_start": 0.1,
    "region_3d.view_perspective": "CAMERA",
    "region_3d.view_camera_zoom": 28.0,  # the frame fills the view
}
_ALSO_KEPT = ("shading.studio_light", *(f"region_3d.view_{part}" for part in ("location", "rotation", "distance")))


def _spaces() -> dict[tuple[str, int], Any]:
    areas = ((screen.name, number, area) for screen in bpy.data.screens for number, area in enumerate(screen.areas))
    return {(screen, number): area.spaces.active for screen, number, area in areas if area.type == "VIEW_3D"}


def remember() -> Views:
    paths = ("shading.type", "shading.light", *_FOR_THE_STAGE, *_ALSO_KEPT)
    return {where: {path: copy(attrgetter(path)(space)) for path in paths} for where, space in _spaces().items()}


def restore(views: Views) -> None:
    for where, space in _spaces().items():
        _set(space, views.get(where, {}))


def sights() -> list[Any]:
    """What the views show, for the server's filter. None at all if one follows the cameras, which may cut anywhere."""
    shown = [area.spaces.active.region_3d for area in views() if not bpy.app.background]
    return [] if any(one.view_perspective == "CAMERA" for one in shown) else [one.perspective_matrix for one in shown]


def face_the_stage() -> None:
    from ..stage.viewing import solid_look

    for space in _spaces().values():
        solid_look(space.shading)
        _set(space, _FOR_THE_STAGE)


def _set(space: Any, values: dict[str, Any]) -> None:
    for path, value in values.items():
        inner, _, name = path.rpartition(".")
        if attrgetter(path)(space) != value:
            setattr(attrgetter(inner)(space) if inner else space, name, value)
