"""Builds the stage from the scene's settings."""

from dataclasses import fields

import bpy

from . import cameras, curtain, doors, lights, looks, parts, viewing
from .auditorium import auditorium
from .catalogue import WALL
from .stagehouse import stagehouse, walls
from .venue import Venue


def venue_of(scene: bpy.types.Scene) -> Venue:
    return Venue(**{field.name: getattr(scene.theater_stage, field.name) for field in fields(Venue)})


def build_stage(scene: bpy.types.Scene, restore: bool = False) -> list[str]:
    """Returns the names of the parts that stay as the user edited them. `restore` puts deleted parts back."""
    stage, venue = scene.theater_stage, venue_of(scene)
    first, opening = not parts.built(scene), curtain.opening(scene)
    wanted = [*stagehouse(scene, venue), *auditorium(venue), *lights.rig(scene, venue)]
    wanted += cameras.cameras(venue, stage.seat_row, stage.seat_number)
    kept = parts.synchronize(scene, wanted, restore or first)
    lights.focus(scene, venue)
    curtain.draw(scene, opening)
    built = parts.built(scene)
    cameras.connect(built)
    doors.watch(scene)
    if first or not scene.camera:
        scene.camera = built.get("House Camera")
    if first:
        if not stage.looks:
            looks.add_standard(scene)
        looks.show(scene, looks.saved(scene, stage.looks[0].name))
        viewing.first_look(scene, venue)
    scene.view_layers[0].update()
    return kept


def take_seat(scene: bpy.types.Scene) -> None:
    stage = scene.theater_stage
    if camera := parts.built(scene).get("Seat Camera"):
        parts.put(camera, cameras.seat_view(venue_of(scene), stage.seat_row, stage.seat_number))


def redraw_walls(scene: bpy.types.Scene) -> None:
    built = parts.built(scene)
    for part in walls(scene, venue_of(scene)):
        if WALL in part.notes and part.name in built:
            parts.reshape(built[part.name], part.data)
