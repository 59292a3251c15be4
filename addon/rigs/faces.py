"""Drives whichever face keys a mesh has: ARKit's, VRM's, or none."""

import re
from functools import lru_cache

import bpy
import numpy as np

from ...animations.face import UNITS
from ...animations.quat import Array
from ...animations.thinning import sparse_keys
from .. import versions
from ..curves import Keys, choose_keys, read_curve

UNSEEN = 0.002  # a change of weight that no one would notice
_WEIGHT_PER_METRE = 3.0  # a tolerance of 10 mm lets a shape key be out by 3%, which is under a millimetre of jaw
_SMILE = {"mouthSmileLeft": 0.6, "mouthSmileRight": 0.6}
_FROWN = {"browDownLeft": 0.6, "browDownRight": 0.6}
_GRIEF = {"mouthFrownLeft": 0.7, "mouthFrownRight": 0.7}
# VRM 0 and 1, VRoid and VRChat. Each key follows the units that show its expression most surely.
_PRESETS = {
    "blinkl blinkleft eyeclosel": {"eyeBlinkLeft": 1.0},
    "blinkr blinkright eyecloser": {"eyeBlinkRight": 1.0},
    "blink eyeclose": {"eyeBlinkLeft": 0.5, "eyeBlinkRight": 0.5},
    "a aa mtha vaa": {"jawOpen": 1.6},
    "i ih mthi vih": {"mouthStretchLeft": 0.5, "mouthStretchRight": 0.5},
    "u ou mthu vou": {"mouthPucker": 1.0},
    "o oh mtho voh": {"mouthFunnel": 1.0},
    "joy happy alljoy": _SMILE,
    "angry allangry": _FROWN,
    "sorrow sad allsorrow": _GRIEF,
    "surprised allsurprised": {"eyeWideLeft": 0.6, "eyeWideRight": 0.6},
    "lookup": {"eyeLookUpLeft": 0.5, "eyeLookUpRight": 0.5},
    "lookdown": {"eyeLookDownLeft": 0.5, "eyeLookDownRight": 0.5},
    "lookleft": {"eyeLookOutLeft": 0.5, "eyeLookInRight": 0.5},
    "lookright": {"eyeLookInLeft": 0.5, "eyeLookOutRight": 0.5},
}
_VRM = {name: shares for names, shares in _PRESETS.items() for name in names.split()}
_ARKIT = {
    spelling.lower(): {unit: 1.0}
    for unit in UNITS
    for spelling in (unit, re.sub("Left$", "L", re.sub("Right$", "R", unit)))
}


def face_keys(armature: bpy.types.Object) -> list[bpy.types.Key]:
    return [mesh.data.shape_keys for mesh in face_meshes(armature)]


def face_meshes(armature: bpy.types.Object) -> list[bpy.types.Object]:
    return list(filter(has_face, armature.children_recursive))


def has_face(part: bpy.types.Object) -> bool:
    keys = part.type == "MESH" and part.data.shape_keys
    return bool(keys and len(mixer(tuple(keys.key_blocks.keys()))[0]))


def _spellings(name: str) -> list[str]:
    """Exporters put the mesh's name, `Fcl_` or `vrc.` in front."""
    plain = re.sub(r"^.*Fcl_|^vrc\.", "", name, flags=re.IGNORECASE)
    return [re.sub(r"[^a-z]", "", text.lower()) for text in (plain, plain.rpartition(".")[2], plain.partition("_")[2])]


@lru_cache(maxsize=64)
def mixer(names: tuple[str, ...]) -> tuple[Array, Array]:
    """Which of these shape keys belong to the face, and how the units make each (52, keys)."""

    def recognised(vocabulary: dict[str, dict[str, float]], spellings: int) -> dict[int, dict[str, float]]:
        found: dict[int, dict[str, float]] = {}
        for slot, name in enumerate(names):
            shares = next((vocabulary[text] for text in _spellings(name)[:spellings] if text in vocabulary), None)
            if slot and shares and shares not in found.values():
                found[slot] = shares
        return found

    arkit, presets = recognised(_ARKIT, 3), recognised(_VRM, 1)
    if _VRM["blinkl"] in presets.values():
        presets = {slot: shares for slot, shares in presets.items() if shares is not _VRM["blink"]}
    chosen = arkit if len(arkit) >= len(presets) else presets
    matrix = np.array([[shares.get(unit, 0.0) for shares in chosen.values()] for unit in UNITS])
    return np.array(list(chosen), dtype=int), matrix


def show_face(keys: bpy.types.Key, slots: Array, matrix: Array, weights: Array) -> None:
    """Deforming the mesh again is the costly part, so a face that has not visibly changed is left alone."""
    values = np.empty(len(keys.key_blocks), dtype=np.float32)
    keys.key_blocks.foreach_get("value", values)
    wanted = np.minimum(weights @ matrix, 1.0)
    if np.abs(wanted - values[slots]).max() > UNSEEN:
        values[slots] = wanted
        keys.key_blocks.foreach_set("value", values)
        keys.update_tag()


def _paths(keys: bpy.types.Key) -> tuple[list[str], Array]:
    slots, matrix = mixer(tuple(keys.key_blocks.keys()))
    return [keys.key_blocks[slot].path_from_id("value") for slot in slots.tolist()], matrix


def choose_face_keys(armature: bpy.types.Object, frames: Array, weights: Array, tolerance: float) -> list[Keys]:
    """For each of `face_keys`. The tolerance is in metres."""
    chosen, by_names = [], {}
    for keys in face_keys(armature):
        paths, matrix = _paths(keys)
        if (names := tuple(keys.key_blocks.keys())) not in by_names:
            # Most keys follow one unit, and picking it is far faster than multiplying by the whole matrix.
            values = (weights.take(matrix.argmax(axis=0), axis=1) * matrix.max(axis=0)).astype(np.float32)
            mixed = np.count_nonzero(matrix, axis=0) > 1
            values[:, mixed] = weights @ matrix[:, mixed]
            np.minimum(values, 1.0, out=values)
            kept = sparse_keys(values, tolerance * _WEIGHT_PER_METRE).T if tolerance else None
            by_names[names] = choose_keys([(path, 0, "Face") for path in paths], frames, values.T, kept)
        chosen.append(by_names[names])
    return chosen


def key_faces(armature: bpy.types.Object, name: str, chosen: list[Keys]) -> None:
    for keys, curves in zip(face_keys(armature), chosen):
        expression = bpy.data.actions.new(f"{name} face")
        curves.write(versions.curves_of(expression, "KEY", create=True))
        versions.assign_action(keys, expression)


def sample_faces(armature: bpy.types.Object, frames: Array) -> Array:
    """The units (frames, 52) that the armature's meshes are keyed to."""
    weights = np.zeros((len(frames), len(UNITS)))
    for keys in face_keys(armature):
        if keys.animation_data and keys.animation_data.action:
            curves = {curve.data_path: curve for curve in versions.curves_of(keys.animation_data.action, "KEY")}
            paths, matrix = _paths(keys)
            for path, shares in zip(paths, matrix.T):
                if path in curves:
                    weights[:, shares > 0] = read_curve(curves[path], frames)[:, None] / shares.sum()
    return weights
