"""What an armature's bone channels mean on the canonical skeleton.

A gesture carries the binding of the actor it was keyed on, so it needs no armature to be read.
"""

import functools
import json
from dataclasses import dataclass

import bpy
import numpy as np

from ...animations import face, quat
from ...animations.pose import Pose
from ...animations.quat import Array
from ...animations.skeleton import JOINTS
from ..rigs.rig import Rig


@dataclass(frozen=True, eq=False)
class Binding:
    """Both conversions are linear, so they carry interpolated values over as exactly as keys."""

    bones: tuple[str, ...]
    turns: Array  # (52, 4, 4): a canonical rotation, times this, is the bone's `rotation_quaternion`
    shift: Array  # (4, 3): a clip's root with a 1 appended, times this, is the hips' `location`

    def channels(self, rotations: Array, joint: int | slice = slice(None)) -> Array:
        return np.einsum("...i,...ij->...j", rotations, self.turns[joint])

    def rotations(self, channels: Array, joint: int | slice = slice(None)) -> Array:
        return quat.normalized(np.einsum("...j,...ij->...i", channels, self.turns[joint]))

    def location(self, root: Array) -> Array:
        return root @ self.shift[:3] + self.shift[3]

    def root(self, location: Array) -> Array:
        return (location - self.shift[3]) @ np.linalg.inv(self.shift[:3])

    def text(self) -> str:
        arrays = {"turns": self.turns, "shift": self.shift}
        return json.dumps({"bones": self.bones} | {name: (a.round(6) + 0.0).tolist() for name, a in arrays.items()})


@functools.lru_cache(maxsize=16)
def parsed(text: str) -> Binding:
    stored = json.loads(text)
    return Binding(tuple(stored["bones"]), np.array(stored["turns"]), np.array(stored["shift"]))


def of_gesture(action: bpy.types.Action) -> Binding:
    return parsed(action.theater_gesture.binding)


def of_actor(actor: bpy.types.Object) -> Binding:
    """Found by asking the actor's Rig for the channels of each unit quaternion and each unit step."""
    rig = Rig(actor)
    rotations = np.repeat(np.eye(4)[:, None], len(JOINTS), axis=1)
    turns, places = rig.channels(on_stage(actor, rig, rotations, np.eye(4)[:, :3]))
    return Binding(tuple(rig.bone_names), turns.swapaxes(0, 1), np.vstack([places[:3] - places[3], places[3]]))


def on_stage(actor: bpy.types.Object, rig: Rig, rotations: Array, root: Array) -> Pose:
    """A clip's rows, performed where the actor stands."""
    location, rotation, _ = actor.matrix_world.decompose()
    turn, turned = np.array(rotation), rotations.copy()
    turned[:, 0] = quat.multiply(turn, rotations[:, 0])
    hips = np.array(location) + quat.rotate(turn, rig.body.joints[0] + root * rig.body.leg_length)
    return Pose(turned, hips, np.zeros((len(root), len(face.UNITS))))
