"""Adds, restyles and removes actors."""

import zlib
from typing import Any

import bpy
import numpy as np

from ...animations import face
from ...animations.editing.stance import STANCE
from ...animations.pose import Pose
from ...errors import TheaterError
from ...storyboards.names import slug
from ..doubles import STAND_IN
from ..rigs.faces import face_keys
from ..rigs.rig import Rig
from . import bones, materials, meshes
from .casting import random_look, told_by_name
from .figure import Figure
from .looks import COLORS, Look
from .presets import checked
from .properties import LARGEST_SEED, LOOK_SETTINGS, PART, actors, actors_by_role, held, parts_of

_COLLECTION = "Cast"
_NAME_BYTES = 63


def add_actor(name: str, seed: int | None = None, **look: Any) -> bpy.types.Object:
    """A new actor at the origin. What `look` leaves open is drawn from the seed, or else from the name."""
    scene = bpy.context.scene
    name, look = name.strip(), checked(look)
    _check_name(scene, name)
    seed = unused_seed(scene, zlib.crc32(slug(name).encode())) if seed is None else seed
    actor = bpy.data.objects.new(name, bpy.data.armatures.new(name))
    actor.data[meshes.PARTS], actor.data.display_type = "skeleton", "WIRE"
    actor.theater_actor.is_actor = actor.theater_actor.is_figure = True
    actor.theater_actor.seed = seed % (LARGEST_SEED + 1)
    _cast_collection(scene).objects.link(actor)
    restyle(actor, random_look(seed, told_by_name(slug(name)) | look))
    rig = Rig(actor)
    rig.show(actor, Pose(STANCE[None], rig.body.joints[:1], np.zeros((1, len(face.UNITS)))))
    return actor


def unused_seed(scene: bpy.types.Scene, first: int) -> int:
    """So that no one in the cast has a double."""
    used = {actor.theater_actor.seed for actor in actors(scene)}
    return next(seed for step in range(len(used) + 1) if (seed := (first + step) % (LARGEST_SEED + 1)) not in used)


def _check_name(scene: bpy.types.Scene, name: str) -> None:
    if not slug(name) or len(name.encode()) > _NAME_BYTES:
        raise TheaterError(f"An actor's name needs 1 to {_NAME_BYTES} letters or digits. Type another.")
    if name in bpy.data.objects or slug(name) in actors_by_role(scene):
        raise TheaterError(f"The name '{name}' is taken. Give the new actor another.")


def _cast_collection(scene: bpy.types.Scene) -> bpy.types.Collection:
    collection = next((c for c in scene.collection.children if c.name.partition(".")[0] == _COLLECTION), None)
    if not collection:
        collection = bpy.data.collections.new(_COLLECTION)
        scene.collection.children.link(collection)
    return collection


def remove_actor(actor: bpy.types.Object) -> None:
    """Deletes what the add-on made. The user's own armature, or a prop that an actor holds, stays."""
    if not actor.theater_actor.is_figure:
        actor.theater_actor.is_actor = False
        return
    bpy.data.batch_remove(parts_of(actor).values())
    for child in actor.children:
        place = child.matrix_world.copy()
        child.parent, child.matrix_world = None, place
    bpy.data.objects.remove(actor)
    _sweep()


def _sweep() -> None:
    """Also clears up after actors that were deleted with Blender's own command."""
    for kind in (bpy.data.meshes, bpy.data.armatures, bpy.data.materials):
        unused = [block for block in kind if not block.users and (meshes.PARTS in block or materials.PAINT in block)]
        if unused:
            bpy.data.batch_remove(unused)


def look_of(actor: bpy.types.Object) -> Look:
    values = {name: getattr(actor.theater_actor.look, name) for name in LOOK_SETTINGS}
    return {name: tuple(value) if name in COLORS else value for name, value in values.items()}


def restyle(actor: bpy.types.Object, changes: Look) -> None:
    with held(actor):
        for name, value in checked(changes).items():
            setattr(actor.theater_actor.look, name, value)
    rebuild(actor)


def rebuild(actor: bpy.types.Object) -> None:
    """Brings the bones, meshes and materials up to date with the look. The objects stay the same ones."""
    look = look_of(actor)
    figure = Figure(look)
    children = parts_of(actor)
    if any(child.mode == "EDIT" for child in children.values()):
        bpy.ops.object.mode_set(mode="OBJECT")
    _make_own(actor)
    bones.fit(actor, figure.joints, figure.tips)
    parts = {name: children.get(name) or new_part(actor, name) for name in ("Body", "Face")}
    for part in parts.values():
        _make_own(part)
    clothe(actor.name, parts, look, figure)


def clothe(actor_name: str, parts: dict[str, bpy.types.Object], look: Look, figure: Figure | None = None) -> None:
    """Models and paints a Body and a Face."""
    figure = figure or Figure(look)
    surfaces = {"Body": figure.body, "Face": figure.face}
    wanted = {paint for surface in surfaces.values() for paint in surface.paints}
    paints = materials.painted(actor_name, [part.data for part in parts.values()], wanted, look)
    for name, surface in surfaces.items():
        part, positions = parts[name], figure.positions(surface)
        meshes.cut(part, surface)
        meshes.paint(part.data, surface, paints, look["blush"])
        if name == "Face":
            meshes.shape_face(part, positions, figure.face_moves())
        meshes.shape(part.data, positions)
    _sweep()


def _make_own(thing: bpy.types.Object) -> None:
    """A linked duplicate stops sharing at its first change. Stand-ins go on sharing, and so follow the change."""
    if thing.data.users > 1 and sum(o.data == thing.data and STAND_IN not in o for o in bpy.data.objects) > 1:
        thing.data = thing.data.copy()


def new_part(actor: bpy.types.Object, name: str) -> bpy.types.Object:
    title = f"{actor.name} {name.lower()}"
    part = bpy.data.objects.new(title, bpy.data.meshes.new(title))
    part[PART], part.parent = name, actor
    part.lock_location = part.lock_rotation = part.lock_scale = (True, True, True)
    part.modifiers.new("Armature", "ARMATURE").object = actor
    for collection in actor.users_collection:
        collection.objects.link(part)
    return part


def show_face(actor: bpy.types.Object) -> None:
    """Poses the face as its preview settings say."""
    preview = actor.theater_actor.face
    units = preview.strength * face.EMOTION_UNITS[face.EMOTIONS.index(preview.emotion.lower())]
    if preview.mouth != "REST":
        units = units + preview.mouth_strength * face.MOUTH_UNITS[face.MOUTHS.index(preview.mouth.lower())]
    eyes = np.array([[preview.look_left, preview.look_up]]) * face.EYE_REACH
    weights = face.with_eyes(units[None], eyes, np.array([preview.blink]))[0]
    for keys in face_keys(actor):
        for unit, weight in zip(face.UNITS, weights):
            if block := keys.key_blocks.get(unit):
                block.value = weight
