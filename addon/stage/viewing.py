"""How the director first sees the stage, and how she looks through its cameras."""

from collections.abc import Iterator
from typing import Any

import bpy
from mathutils import Matrix, Vector

from .. import versions
from .cameras import house_view
from .lights import aimed
from .venue import Venue

_DARK = (0.007, 0.005, 0.006)
_HALF_SENSOR = 36.0  # millimetres, of a 3D view
_STARTUP = {"Cube": (0.0, 0.0, 0.0), "Light": (4.076, 1.005, 5.904), "Camera": (7.359, -6.926, 4.958)}


def solid_look(shading: Any) -> None:
    """For a viewport, or for `scene.display.shading`. Culling makes the walls see-through from behind."""
    shading.show_backface_culling, shading.show_specular_highlight = True, False
    if shading.light == "STUDIO" and shading.type == "SOLID":
        shading.studio_light = "paint.sl"


def viewports() -> Iterator[Any]:
    for screen in bpy.data.screens:
        yield from (area.spaces.active for area in screen.areas if area.type == "VIEW_3D")


def face_stage(space: Any, venue: Venue) -> None:
    """Looks from the house, with the stage in the middle of what the sidebar leaves."""
    at, target, _ = house_view(venue)
    view, pivot = space.region_3d, Vector((0.0, 0.0, 1.5))
    at = target + (at - target) * 0.9 + Vector((0.0, 0.0, 0.8))
    view.view_perspective, view.view_location, view.view_distance = "PERSP", pivot, (at - pivot).length
    view.view_rotation = aimed(at, pivot).to_quaternion()
    view.view_location.x += _share_under_sidebar(space) * view.view_distance * _HALF_SENSOR / space.lens


def _share_under_sidebar(space: Any) -> float:
    area = next(area for area in space.id_data.areas if area.spaces.active == space)
    sidebar = next(region for region in area.regions if region.type == "UI")
    return float(min(sidebar.width / max(area.width, 1), 0.4)) if space.show_region_ui else 0.0


def first_look(scene: bpy.types.Scene, venue: Venue) -> None:
    """Changes only what is still as Blender ships it."""
    _darken(scene)
    hide_startup_objects(scene)
    solid_look(scene.display.shading)
    scene.display.light_direction, scene.display.shading.shadow_intensity = (-0.25, 0.87, 0.42), 0.3
    if scene.view_settings.view_transform == "AgX":  # which would drain the velvet and the faces
        scene.view_settings.view_transform = "Standard"
    for space in viewports() if scene == bpy.context.scene else ():
        solid_look(space.shading)
        overlay = space.overlay
        overlay.show_floor = overlay.show_axis_x = overlay.show_axis_y = overlay.show_relationship_lines = False
        space.shading.background_type = "WORLD"
        space.clip_start = max(space.clip_start, 0.1)  # or thin layers flicker at the distance of a house
        face_stage(space, venue)


def _darken(scene: bpy.types.Scene) -> None:
    """A theatre has no daylight."""
    if scene.world:
        nodes = getattr(scene.world.node_tree, "nodes", ())
        colors = [node.inputs["Color"].default_value[:3] for node in nodes if node.type == "BACKGROUND"]
        if len(nodes) > 2 or any(abs(value - 0.0509) > 1e-3 for color in colors for value in color):
            return
    scene.world = world = bpy.data.worlds.new("Theater")
    world.color = _DARK
    background = next(node for node in versions.node_tree(world).nodes if node.type == "BACKGROUND")
    background.inputs["Color"].default_value = (*_DARK, 1.0)


def hide_startup_objects(scene: Any, only_cube: bool = False) -> None:
    """The cube would stand at centre stage, and the lamp would spoil every blackout."""
    found = [scene.objects.get(name) for name in _STARTUP]
    if not all(obj and (obj.location - Vector(at)).length < 0.01 for obj, at in zip(found, _STARTUP.values())):
        return
    cube = found[0]
    plain = cube.type == "MESH" and [abs(x) for vertex in cube.data.vertices for x in vertex.co] == [1.0] * 24
    if plain and cube.matrix_basis == Matrix() and not cube.modifiers and cube.theater_piece.kind == "NONE":
        for obj in [cube] if only_cube else found:
            obj.hide_render = True
            if obj.name in scene.view_layers[0].objects:
                obj.hide_set(True, view_layer=scene.view_layers[0])
