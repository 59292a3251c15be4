"""What an armature's bone channels mean on the canonical skeleton.

A gesture carries the binding of the actor it was keyed on, so it needs no armature to be read.
"""

import functools
import json
from dataclasses import dataclass, replace

import bpy
import numpy as np

from ...animations import quat
from ...animations.body import Body
from ...animations.pose import Pose
from ...animations.quat import Array
from ...animations.skeleton import JOINTS
from ..rigs.rig import Rig


def _times(rows: Array, matrices: Array) -> Array:
    if rows.ndim == matrices.ndim == 3:  # many frames of every joint, for which einsum is several times slower
        return np.ascontiguousarray((rows.swapaxes(0, 1) @ matrices).swapaxes(0, 1))
    return np.einsum("...i,...ij->...j", rows, matrices)


@dataclass(frozen=True, eq=False)
class Binding:
    """Both conversions are linear, so they carry interpolated values over as exactly as keys."""

    bones: tuple[str, ...]
    turns: Array  # (52, 4, 4): a canonical rotation, times this, is the bone's `rotation_quaternion`
    shift: Array  # (4, 3): a clip's root with a 1 appended, times this, is the hips' `location`
    body: Body
    footing: Array  # (7,): the floor under the actor, then their facing, as seen from the unscaled object

    def channels(self, rotations: Array, joint: int | slice = slice(None)) -> Array:
        return _times(rotations, self.turns[joint])

    def rotations(self, channels: Array, joint: int | slice = slice(None)) -> Array:
        return quat.normalized(_times(channels, self.turns[joint].swapaxes(-1, -2)))

    def location(self, root: Array) -> Array:
        return root @ self.shift[:3] + self.shift[3]

    def root(self, location: Array) -> Array:
        return (location - self.shift[3]) @ np.linalg.inv(self.shift[:3])

    def check(self) -> None:
        """Raises ValueError or TypeError for one that no armature could have given."""
        arrays, count = (self.turns, self.shift, self.footing, self.body.joints, self.body.tips), len(JOINTS)
        if [array.shape for array in arrays] != [(count, 4, 4), (4, 3), (7,), (count, 3), (count, 3)]:
            raise ValueError("shapes")
        if sum(map(bool, map(str.strip, self.bones))) != count or not all(np.isfinite(a).all() for a in arrays):
            raise ValueError("values")

    def matches(self, other: "Binding") -> bool:
        pairs = (self.turns, other.turns), (self.shift, other.shift), (self.footing, other.footing)
        return self.bones == other.bones and all(np.allclose(a, b, atol=1e-5) for a, b in pairs)

    def text(self) -> str:
        arrays = {"turns": self.turns, "shift": self.shift, "joints": self.body.joints, "tips": self.body.tips}
        arrays["footing"] = self.footing
        return json.dumps({"bones": self.bones} | {name: (a.round(6) + 0.0).tolist() for name, a in arrays.items()})


@functools.lru_cache(maxsize=16)
def parsed(text: str) -> Binding:
    stored = json.loads(text)
    turns, shift, joints, tips = (np.array(stored[name]) for name in ("turns", "shift", "joints", "tips"))
    return Binding(tuple(stored["bones"]), turns, shift, Body(joints, tips), np.array(stored["footing"]))


def of_gesture(action: bpy.types.Action) -> Binding:
    return parsed(action.theater_gesture.binding)


def of_actor(actor: bpy.types.Object) -> Binding:
    """Found by asking the actor's Rig for the channels of each unit quaternion and each unit step."""
    rig = Rig(actor)
    units = rig.on_stage(np.repeat(np.eye(4)[:, None], len(JOINTS), axis=1), np.eye(4)[:, :3])
    turns, places = rig.channels(units)
    # The keys of a joint that this armature lacks are kept, under a name that moves nothing, for the next actor.
    bones = tuple(bone or f"({joint})" for bone, joint in zip(rig.bone_names, JOINTS))
    turns = np.where(np.array([[[bool(bone)]] for bone in rig.bone_names]), turns.swapaxes(0, 1), np.eye(4))
    (location, rotation), facing = _object_place(actor), units.rotations[0, 0]
    floor, unturn = units.root[3] - quat.rotate(facing, rig.body.joints[0]), quat.inverse(rotation)
    footing = np.append(quat.rotate(unturn, floor - location), quat.multiply(unturn, facing))
    return Binding(bones, turns, np.vstack([places[:3] - places[3], places[3]]), rig.body, footing)


def _object_place(actor: bpy.types.Object) -> tuple[Array, Array]:
    location, rotation, _ = actor.matrix_world.decompose()
    return np.array(location), np.array(rotation)


def place_of(actor: bpy.types.Object, bound: Binding) -> tuple[Array, Array]:
    """Where the actor stands, and the rotation that gives their heading."""
    location, rotation = _object_place(actor)
    return location + quat.rotate(rotation, bound.footing[:3]), quat.multiply(rotation, bound.footing[3:])


def on_stage(rig: Rig, pose: Pose) -> Pose:
    """A clip's rows, face and all, performed where the actor stands."""
    return replace(rig.on_stage(pose.rotations, pose.root), face=pose.face)


def off_stage(location: Array, turn: Array, body: Body, pose: Pose) -> Pose:
    """Poses on the stage as a clip's rows, seen from that place."""
    unturn, rotations = quat.inverse(turn), pose.rotations.copy()
    rotations[:, 0] = quat.multiply(unturn, rotations[:, 0])
    return Pose(rotations, (quat.rotate(unturn, pose.root - location) - body.joints[0]) / body.leg_length, pose.face)
