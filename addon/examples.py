"""Builds an example play in the open file."""

import math

import bpy

from ..errors import TheaterError
from ..rehearsal.voices import sounds
from ..storyboards.examples.example import Example, Picture
from ..storyboards.examples.tunes import RATE, Tune
from .cast.actors import add_actor
from .cast.selection import select
from .playing.plays import walkthrough_of
from .production import identify
from .rigs.rig import Rig
from .rules.data import set_rules
from .stage import parts
from .stage.building import build_stage
from .stage.furniture import add_piece
from .stage.shapes import Shape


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
        if part.automatic:
            actor.theater_manners.mode = "AUTOMATIC"
    for number, picture in enumerate(example.pictures):
        _add_picture(scene, picture, hidden=number > 0)
    for tune in example.tunes:
        _add_tune(tune)
    bpy.context.view_layer.update()
    set_rules(scene, example.rules)
    _seat_the_cast(scene)
    return scene


def _add_picture(scene: bpy.types.Scene, picture: Picture, hidden: bool) -> None:
    television, shape = scene.objects[picture.television], Shape()
    width, depth, height = television.theater_piece.size
    for layer, (finish, *edges) in enumerate(picture.rectangles):
        left, right = (width * (0.62 * edge - 0.4) for edge in edges[:2])
        bottom, top = (height * (0.32 * edge + 0.6) for edge in edges[2:])
        shape.sheet(finish, left, right, bottom, top, -depth / 2 - 0.03 - 0.002 * layer)
    thing = bpy.data.objects.new(picture.name, parts.new_mesh(shape, picture.name))
    thing.parent, thing.hide_viewport, thing.hide_render = television, hidden, hidden
    parts.collection(scene, "Set").objects.link(thing)


def _add_tune(tune: Tune) -> None:
    sound = bpy.data.sounds.load(str(sounds.path_of(sounds.keep(sounds.encode(tune.samples(), RATE)))))
    sound.pack()
    sound.name, sound.filepath = tune.name, f"//{tune.name}.wav"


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
