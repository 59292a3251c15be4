"""Builds an example play in the open file."""

import math

import bpy

from ..errors import TheaterError
from ..storyboards.examples.example import Example
from .cast.actors import add_actor
from .production import identify
from .screens import views
from .stage.building import build_stage
from .stage.furniture import add_piece

_STARTUP_OBJECTS = {"Cube": (0.0, 0.0, 0.0), "Camera": (7.4, -6.9, 5.0), "Light": (4.1, 1.0, 5.9)}


def load_example(example: Example) -> bpy.types.Scene:
    for part in example.cast:
        if part.name in bpy.data.objects:
            raise TheaterError(f"This file already has an '{part.name}'. Choose File > New, then load the example.")
    scene = _clear_scene(example.title)
    identify(scene)
    scene.theater.title = example.title
    scene.theater.script = bpy.data.texts.new(f"{example.name}.fountain")
    scene.theater.script.from_string(example.script)
    build_stage(scene)
    for piece in example.furniture:
        add_piece(scene, piece.model, piece.name, piece.position, math.radians(piece.degrees))
    for part in reversed(example.cast):  # the lead comes last, and so is left selected
        actor = add_actor(part.name, **part.look)
        actor.location, actor.rotation_euler.z = part.position, math.radians(part.degrees)
    bpy.context.view_layer.update()
    for area in views():
        area.spaces.active.region_3d.view_perspective = "CAMERA"
    return scene


def _clear_scene(title: str) -> bpy.types.Scene:
    """This scene if it is as Blender starts; otherwise a new one, which leaves the user's work alone."""
    scene: bpy.types.Scene = bpy.context.scene
    if all(map(_is_untouched, scene.objects)) and not scene.theater.script:
        for thing in list(scene.objects):
            bpy.data.objects.remove(thing)
        return scene
    bpy.context.window.scene = bpy.data.scenes.new(title)
    return bpy.context.window.scene


def _is_untouched(thing: bpy.types.Object) -> bool:
    if _STARTUP_OBJECTS.get(thing.name) != tuple(round(axis, 1) for axis in thing.location) or thing.animation_data:
        return False
    if thing.type != "MESH":
        return True
    corners = [abs(axis) for vertex in thing.data.vertices[:9] for axis in thing.matrix_world @ vertex.co]
    return thing.mode == "OBJECT" and not thing.modifiers and corners == [1.0] * 24
