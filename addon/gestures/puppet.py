"""An actor's bones and face, read and set as a clip's pose."""

import bpy
import numpy as np

from ...animations import face, quat
from ...animations.pose import Pose
from . import loan
from .binding import Binding


def read(actor: bpy.types.Object, bound: Binding, unkeyed: Pose) -> Pose:
    """Joints and face units that the actor lacks are as in `unkeyed`."""
    channels, weights = bound.channels(unkeyed.rotations[0]), unkeyed.face[0].copy()
    for joint, name in enumerate(bound.bones):
        if bone := actor.pose.bones.get(name):
            channels[joint] = bone.matrix_basis.to_quaternion()
    for shapes in loan.faces(actor):
        for unit, name in enumerate(face.UNITS):
            if block := shapes.key_blocks.get(name):
                weights[unit] = block.value
    root = bound.root(np.array(actor.pose.bones[bound.bones[0]].location))
    return Pose(bound.rotations(channels)[None], root[None], weights[None])


def show(actor: bpy.types.Object, bound: Binding, pose: Pose) -> None:
    for name, channels in zip(bound.bones, quat.normalized(bound.channels(pose.rotations[0])).tolist()):
        if bone := actor.pose.bones.get(name):
            bone.rotation_mode = "QUATERNION"
            bone.rotation_quaternion, bone.location, bone.scale = channels, (0, 0, 0), (1, 1, 1)
    actor.pose.bones[bound.bones[0]].location = bound.location(pose.root[0])
    for shapes in loan.faces(actor):
        for name, weight in zip(face.UNITS, pose.face[0].tolist()):
            if (block := shapes.key_blocks.get(name)) and block.value != weight:
                block.value = weight
