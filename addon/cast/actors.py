"""Adds, restyles and removes actors."""

import zlib
from typing import Any

import bpy
import numpy as np

from ...errors import TheaterError
from ...storyboards.names import slug
from . import bones, materials, meshes
from .casting import random_look
from .figure import Figure, Surface, face_units
from .looks import COLORS, Look, linear
from .properties import LOOK_SETTINGS, actors, held

PART = "theater_part"
_COLLECTION = "Cast"
_NAME_BYTES = 63


def add_actor(name: str, seed: int | None = None, **look: Any) -> bpy.types.Object:
    """A new actor at the origin. What `look` leaves open is drawn from the seed, or else from the name."""
    scene = bpy.context.scene
    name = name.strip()
    _check_name(scene, name)
    look = {key: linear(value) if key in COLORS and isinstance(value, str) else value for key, value in look.items()}
    look = random_look(zlib.crc32(slug(name).encode()) if seed is None else seed, look)
    actor = bpy.data.objects.new(name, bpy.data.armatures.new(name))
    actor.data[PART] = "Skeleton"
    actor.data.display_type = "STICK"
    actor.theater_actor.is_actor = actor.theater_actor.is_figure = True
    _cast_collection(scene).objects.link(actor)
    restyle(actor, look)
    return actor


def _check_name(scene: bpy.types.Scene, name: str) -> None:
    if not slug(name) or len(name.encode()) > _NAME_BYTES:
        raise TheaterError(f"An actor's name needs 1 to {_NAME_BYTES} letters or digits. Type another.")
    if name in bpy.data.objects or slug(name) in (slug(actor.name) for actor in actors(scene)):
        raise TheaterError(f"The name '{name}' is taken. Give the new actor another.")


def _cast_collection(scene: bpy.types.Scene) -> bpy.types.Collection:
    collection = next((c for c in scene.collection.children if c.name.partition(".")[0] == _COLLECTION), None)
    if not collection:
        collection = bpy.data.collections.new(_COLLECTION)
        scene.collection.children.link(collection)
    return collection


def look_of(actor: bpy.types.Object) -> Look:
    values = {name: getattr(actor.theater_actor.look, name) for name in LOOK_SETTINGS}
    return {name: tuple(value) if name in COLORS else value for name, value in values.items()}


def restyle(actor: bpy.types.Object, changes: Look) -> None:
    with held(actor):
        for name, value in changes.items():
            setattr(actor.theater_actor.look, name, value)
    rebuild(actor)


def rebuild(actor: bpy.types.Object) -> None:
    """Brings the bones, meshes and materials up to date with the look. The objects stay the same ones."""
    look = look_of(actor)
    figure = Figure(look)
    bones.fit(actor, figure.joints, figure.tips)
    surfaces = {"Body": figure.body, "Face": figure.face}
    parts = {name: _part(actor, name) for name in surfaces}
    slots = {name: np.unique(surface.paints).tolist() for name, surface in surfaces.items()}
    paints = materials.painted(actor.name, (p.data for p in parts.values()), set().union(*slots.values()), look)
    for name, surface in surfaces.items():
        part = parts[name]
        _shape(part, figure, surface)
        meshes.tint(part.data, surface, look["blush"])
        for slot, paint in enumerate(slots[name]):
            part.data.materials[slot] = paints[paint]


def _shape(part: bpy.types.Object, figure: Figure, surface: Surface) -> None:
    if not meshes.is_cut_as(part.data, surface):
        old = part.data
        meshes.cut(part, surface)
        bpy.data.meshes.remove(old)
    positions = figure.positions(surface)
    if surface is figure.face:
        meshes.shape_face(part, positions, face_units(surface) * figure.scale)
    meshes.shape(part.data, positions)


def _part(actor: bpy.types.Object, name: str) -> bpy.types.Object:
    part = next((child for child in actor.children if child.get(PART) == name), None)
    if not part:
        part = bpy.data.objects.new(f"{actor.name} {name.lower()}", bpy.data.meshes.new(name))
        part[PART], part.parent = name, actor
        part.lock_location = part.lock_rotation = part.lock_scale = (True, True, True)
        modifier = part.modifiers.new("Armature", "ARMATURE")
        modifier.object, modifier.use_deform_preserve_volume = actor, True
        for collection in actor.users_collection:
            collection.objects.link(part)
    return part
