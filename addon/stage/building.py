"""Builds the stage from the scene's settings."""

from dataclasses import fields

import bpy

from .. import versions
from . import cameras, curtain, lights, looks, parts, viewing
from .auditorium import auditorium
from .openings import WALL, openings
from .stagehouse import stagehouse, walls
from .venue import Venue


def venue_of(scene: bpy.types.Scene) -> Venue:
    return Venue(**{field.name: getattr(scene.theater_stage, field.name) for field in fields(Venue)})


def build_stage(scene: bpy.types.Scene, restore: bool = False) -> list[str]:
    """Returns the names of the parts that stay as the user edited them. `restore` puts deleted parts back."""
    stage, venue = scene.theater_stage, venue_of(scene)
    first, opening = not parts.built(scene), curtain.opening(scene)
    wanted = [*stagehouse(venue, openings(scene)), *auditorium(venue), *lights.rig(scene, venue)]
    wanted += cameras.cameras(venue, stage.seat_row, stage.seat_number)
    kept = parts.synchronize(scene, wanted, restore or first)
    lights.focus(scene, venue)
    curtain.draw(scene, opening)
    built = parts.built(scene)
    if (camera := built.get("Close-up Camera")) and not camera.parent:
        camera.parent = built.get(cameras.SPEAKER)
    if first or not scene.camera:
        scene.camera = built.get("House Camera")
    if first:
        if stage.looks:
            looks.show(scene, looks.saved(scene, stage.looks[0].name))
        else:
            looks.add_standard(scene)
        _darken(scene)
        viewing.solid_look(scene.display.shading)
    return kept


def redraw_walls(scene: bpy.types.Scene) -> None:
    built = parts.built(scene)
    for part in walls(venue_of(scene), openings(scene)):
        if WALL in part.notes and part.name in built:
            parts.reshape(built[part.name], part.data)


def _darken(scene: bpy.types.Scene) -> None:
    """A theatre has no daylight. A world that the user made is left in place."""
    if scene.world and (scene.world.name != "World" or len(getattr(scene.world.node_tree, "nodes", ())) > 2):
        return
    if scene.world:
        scene.world.use_fake_user = True
    scene.world = bpy.data.worlds.new("Theater")
    scene.world.color = (0.012, 0.009, 0.011)
    background = next(node for node in versions.node_tree(scene.world).nodes if node.type == "BACKGROUND")
    background.inputs["Color"].default_value = (0.012, 0.009, 0.011, 1.0)
