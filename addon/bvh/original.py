"""What an imported armature keeps of its file, so that it can be written back as it came."""

import json
from collections.abc import Sequence

import bpy
import numpy as np

from ...animations.bvh.document import POSITIONS, ROTATIONS, Bvh, Joint, channels_for, compose
from ...animations.quat import Array
from ..rigs.sampling import depth_first, parents_among, sample_bones

_JOINTS, _STEP = "theater_bvh", "theater_bvh_step"


def remember(armature: bpy.types.Object, action: bpy.types.Action, bvh: Bvh, names: Sequence[str], step: float) -> None:
    joints = {
        bone: [joint.name, joint.channels, None if joint.end is None else joint.end.tolist()]
        for bone, joint in zip(names, bvh.joints)
    }
    armature.data[_JOINTS] = json.dumps({"joints": joints, "adding": bool(bvh.adding_joints())})
    action[_STEP] = step


def is_imported(armature: bpy.types.Object) -> bool:
    return _JOINTS in armature.data


def step_of(action: bpy.types.Action) -> float:
    """Frames of the scene from one of the motion's own frames to the next."""
    return float(action.get(_STEP, 1.0))


def rebuild(armature: bpy.types.Object, action: bpy.types.Action, frames: Array, fps: float) -> Bvh:
    """In the armature's own space, which is the file's. Edits to its bones and keys count."""
    stored = json.loads(armature.data[_JOINTS])
    bones = depth_first(armature)
    parents, names = parents_among(bones), [bone.name for bone in bones]
    motion = sample_bones(armature, action, frames, names, parents)
    heads = np.array([bone.head_local for bone in bones])
    offsets = heads - heads[parents] * (parents >= 0)[:, None]
    joints = []
    for index, (bone, offset) in enumerate(zip(bones, offsets)):
        tip = None if bone.children else bone.tail_local - bone.head_local
        name, channels, end = stored["joints"].get(bone.name, (bone.name, (), tip))
        place, turns = motion.places.get(index), motion.rotations[:, index]
        if not set(ROTATIONS) <= set(channels) and not _turns_only_about(turns, channels):
            channels = (*(c for c in channels if c in POSITIONS), *channels_for(turns, "ZXY", False))
        if place is not None and not any(c in POSITIONS for c in channels) and np.abs(place - offset).max() > 1e-4:
            channels = (*POSITIONS, *channels)
        joints.append(Joint(name, int(parents[index]), offset, tuple(channels), None if end is None else np.array(end)))
    return compose(joints, motion.rotations, motion.places, fps, stored["adding"])


def _turns_only_about(rotations: Array, channels: Sequence[str]) -> bool:
    others = [axis + 1 for axis, channel in enumerate(ROTATIONS) if channel not in channels]
    return bool(np.abs(rotations[:, others]).max() < 1e-5)
