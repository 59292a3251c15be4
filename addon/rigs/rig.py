"""Turns canonical poses into one armature's own bone channels. It holds no reference to Blender data."""

import bpy
import numpy as np

from ...animations import face, quat, skeleton
from ...animations.body import straighten
from ...animations.pose import Pose
from ...animations.quat import Array
from .. import versions
from ..curves import bone_path, read_curve, write_curves
from .sampling import sample_bones


class Rig:
    """Poses are on the stage, so the object may stand anywhere; it must not move while a Rig is in use."""

    def __init__(self, armature: bpy.types.Object) -> None:
        bones = [armature.data.bones[name] for name in skeleton.JOINTS]
        self.bone_names = skeleton.JOINTS
        self._slots = np.array([armature.pose.bones.find(name) for name in self.bone_names])
        location, rotation, scale = armature.matrix_world.decompose()
        self._location, self._unturn, self._scale = (
            np.array(location),
            quat.inverse(np.array(rotation)),
            scale.z,
        )
        self._heads = np.array([bone.head_local for bone in bones])
        tails = np.array([bone.tail_local for bone in bones])
        self.body, self.turns = straighten(self._heads * self._scale, tails * self._scale)
        self._rest = np.array([bone.matrix_local.to_quaternion() for bone in bones])
        parent_turns = np.concatenate([quat.identity(1), self.turns[skeleton.PARENTS[1:]]])
        self._before = quat.inverse(quat.multiply(parent_turns, self._rest))
        self._before[0] = quat.multiply(self._before[0], self._unturn)
        self._after = quat.multiply(self.turns, self._rest)

    def channels(self, pose: Pose) -> tuple[Array, Array]:
        """Each bone's `rotation_quaternion` (rows, 52, 4) and the hips' `location` (rows, 3)."""
        offset = quat.rotate(self._unturn, pose.root - self._location) / self._scale - self._heads[0]
        rotations = quat.multiply(quat.multiply(self._before, pose.rotations), self._after)
        return rotations, quat.rotate(quat.inverse(self._rest[0]), offset)

    def show(self, armature: bpy.types.Object, pose: Pose) -> None:
        """Poses the armature, or a copy of it, and its face, as the first row."""
        rotations, location = self.channels(pose)
        bones = armature.pose.bones
        values = quat.identity(len(bones)).astype(np.float32)
        values[self._slots] = rotations[0]
        bones.foreach_set("rotation_quaternion", values.ravel())
        bones[self.bone_names[0]].location = location[0]
        for keys in face_keys(armature):
            for unit, weight in zip(face.UNITS, pose.face[0]):
                if block := keys.key_blocks.get(unit):
                    block.value = weight

    def key(self, armature: bpy.types.Object, name: str, frames: Array, pose: Pose) -> bpy.types.Action:
        """Gives the armature a new Action with a row at each frame, and its face another."""
        rotations, location = self.channels(pose)
        action = bpy.data.actions.new(name)
        curves = versions.curves_of(action, create=True)
        write_curves(curves, bone_path(self.bone_names[0], "location"), frames, location, self.bone_names[0])
        for bone, turns in zip(self.bone_names, quat.continuous(rotations).swapaxes(0, 1)):
            write_curves(curves, bone_path(bone, "rotation_quaternion"), frames, turns, bone)
        versions.assign_action(armature, action)
        for keys in face_keys(armature):
            expression = bpy.data.actions.new(f"{name} face")
            curves = versions.curves_of(expression, "KEY", create=True)
            for unit, weights in zip(face.UNITS, pose.face.T):
                if unit in keys.key_blocks:
                    write_curves(curves, f'key_blocks["{unit}"].value', frames, weights, "Face")
            versions.assign_action(keys, expression)
        return action

    def sample(self, armature: bpy.types.Object, action: bpy.types.Action | None, frames: Array) -> Pose:
        """The Action's pose on the stage at each frame, with the face that the armature's meshes are keyed to."""
        motion = sample_bones(armature, action, frames, self.bone_names, skeleton.PARENTS)
        parent_turns = np.concatenate([quat.identity(1), self.turns[skeleton.PARENTS[1:]]])
        rotations = quat.multiply(quat.multiply(parent_turns, motion.rotations), quat.inverse(self.turns))
        axes = motion.placement[:, :3, :3]
        rotations[:, 0] = quat.multiply(quat.from_matrix(axes / self._scale), rotations[:, 0])
        root = (axes @ motion.places[0][..., None])[..., 0] + motion.placement[:, :3, 3]
        weights = np.zeros((len(frames), len(face.UNITS)))
        for keys in face_keys(armature):
            if keys.animation_data and keys.animation_data.action:
                for curve in versions.curves_of(keys.animation_data.action, "KEY"):
                    if (unit := curve.data_path[12:-8]) in face.UNITS:
                        weights[:, face.UNITS.index(unit)] = read_curve(curve, np.asarray(frames))
        return Pose(rotations, root, weights)


def face_keys(armature: bpy.types.Object) -> list[bpy.types.Key]:
    return [child.data.shape_keys for child in armature.children if child.type == "MESH" and child.data.shape_keys]
