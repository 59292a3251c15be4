"""Builds an example play in the open file."""

import math

import bpy

from ..errors import TheaterError
from ..storyboards.examples.example import Example
from .cast.actors import add_actor
from .cast.selection import select
from .playing.plays import walkthrough_of
from .production import identify
from .rigs.rig import Rig
from .stage.building import build_stage
from .stage.furniture import add_piece


def load_example(example: Example) -> bpy.types.Scene:
    for part in example.cast:
        if part.name in bpy.data.objects:
            raise TheaterError(f"This file already has an '{part.name}'. Choose File > New, then load the example.")
    scene = _free_scene(example.title)
    identify(scene)
    scene.theater.title = example.title
    scene.theater.script = bpy.data.texts.new(f"{example.name}.fountain")
    scene.theater.script.from_string(example.script)
    build_stage(scene)
    for piece in example.furniture:
        add_piece(scene, piece.model, piece.name, piece.position, math.radians(piece.degrees), piece.size)
    for part in example.cast:
        actor = add_actor(part.name, **part.look)
        actor.location, actor.rotation_euler.z = part.position, math.radians(part.degrees)
    bpy.context.view_layer.update()
    _seat_the_cast(scene)
    return scene


def _seat_the_cast(scene: bpy.types.Scene) -> None:
    """Those who open on a seat would else stand through it. One who stands is left selected, ready to be posed."""
    play = walkthrough_of(scene)
    pose, stances = play.pose(0, after=False), play.before(0).stances
    for row, role in enumerate(play.bundle.roles):
        actor = scene.objects[role.name]
        if stances[role.slug].seat:
            Rig(actor).show(actor, pose.rows(slice(row, row + 1)))
        else:
            select(bpy.context, actor)


def _free_scene(title: str) -> bpy.types.Scene:
    """This scene if it is as Blender starts; otherwise a new one, which leaves the user's work alone."""
    scene: bpy.types.Scene = bpy.context.scene
    if scene.theater.script or not set(scene.objects.keys()) <= {"Cube", "Camera", "Light"}:
        scene = bpy.context.window.scene = bpy.data.scenes.new(title)
    return scene
