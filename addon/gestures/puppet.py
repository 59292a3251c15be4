"""An actor's bones and face, read and set as a clip's pose."""

import bpy
import numpy as np

from ...animations import face, quat
from ...animations.pose import Pose
from ...animations.skeleton import JOINTS
from ...errors import TheaterError
from ..rigs.rig import Rig
from . import loan
from .binding import Binding


def is_steered(actor: bpy.types.Object) -> bool:
    return any(rule.enabled and rule.influence for bone in actor.pose.bones for rule in bone.constraints)


def check_posable(actor: bpy.types.Object) -> None:
    """Each joint, fingers and toes apart, needs a bone that its keys alone turn. Else the timeline would mislead."""
    modes = {bone: bone.rotation_mode for bone in actor.pose.bones if bone.rotation_mode != "QUATERNION"}
    for bone in modes:
        bone.rotation_mode = "QUATERNION"
    try:
        rig = Rig(actor)
    finally:
        for bone, mode in modes.items():
            bone.rotation_mode = mode
    lacking = any(
        not bone and "Hand" not in joint and "Toe" not in joint for bone, joint in zip(rig.bone_names, JOINTS)
    )
    if lacking or not rig.is_plain or is_steered(actor):
        raise TheaterError(f"{actor.name}'s rig cannot be posed here. Edit on another actor; {actor.name} can play it.")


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
