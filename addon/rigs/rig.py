"""Turns canonical poses into one armature's own bone channels, and back. It holds no reference to Blender data."""

from collections.abc import Iterator
from typing import Any

import bpy
import numpy as np

from ...animations import face, quat, skeleton, thinning
from ...animations.pose import Pose
from ...animations.quat import Array
from ...animations.skeleton import JOINTS, PARENTS
from .. import versions
from ..curves import CONSTANT, Keys, Name, bone_path, choose_keys, rotation_channel, spelled, write_curves
from ..doubles import STAND_IN
from . import anatomy, faces, rigify
from .sampling import sample_bones

_STEERING = {"IK", "SPLINE_IK", "COPY_TRANSFORMS", "COPY_ROTATION", "COPY_LOCATION", "CHILD_OF", "STRETCH_TO"}
_STEERING |= {"DAMPED_TRACK", "TRACK_TO", "LOCKED_TRACK"}
_AT_REST = {
    "location": (0.0, 0.0, 0.0),
    "scale": (1.0, 1.0, 1.0),
    "rotation_quaternion": (1.0, 0.0, 0.0, 0.0),
    "rotation_euler": (0.0, 0.0, 0.0),
    "rotation_axis_angle": (0.0, 0.0, 1.0, 0.0),
}


class Rig:
    """Poses are on the stage, so the object may stand anywhere; it must not move while a Rig is in use.

    `bone_names` has the bone for each joint, or "" where the armature lacks the joint.
    """

    def __init__(self, armature: bpy.types.Object) -> None:
        location, rotation, scale = armature.matrix_world.decompose()
        self._location, self._unturn, self.scale = np.array(location), quat.inverse(np.array(rotation)), scale.z
        self._witnesses = anatomy.bone_names(armature)
        self._anatomy = anatomy.measure(armature, self._witnesses, self.scale)
        self.body, self.turns = self._anatomy.body, self._anatomy.turns
        self._straighten = quat.multiply(self.turns, self._anatomy.stand)
        self._unface = quat.multiply(self._anatomy.stand, self._unturn)
        self._present = np.flatnonzero([bool(name) for name in self._witnesses])

        bones = [armature.pose.bones[self._witnesses[joint]] for joint in self._present]
        while bones[0].bone.use_connect and bones[0].parent:
            bones[0] = bones[0].parent  # a connected bone cannot be moved
        self.bone_names = (bones[0].name, *self._witnesses[1:])
        self._slots = np.array([armature.pose.bones.find(bone.name) for bone in bones])
        self._modes = [bone.rotation_mode for bone in bones]
        self._not_quaternions = [index for index, mode in enumerate(self._modes) if mode != "QUATERNION"]
        self._find_what_steers(armature, bones)
        self._link(bones)
        self._faces: dict[int, list[tuple[str, Array, Array]]] = {}

    def _find_what_steers(self, armature: bpy.types.Object, bones: list[Any]) -> None:
        """Which joint each bone moves with, and what must be switched over for the bones to obey us."""
        self._joints = {name: joint for joint, name in enumerate(self.bone_names) if name}
        self._settings: list[tuple[str, str, float]] = []
        self._constraints: list[tuple[str, str]] = []
        if rigify.is_rigify(armature):
            original, deforming = rigify.followers(armature, "ORG-"), rigify.followers(armature, "DEF-")
            for control, name in (*original.items(), *deforming.items()):
                if control in self._joints:
                    self._joints.setdefault(name, self._joints[control])
            # The spine's own controls follow whatever else an animator turns, and its other bones only in part.
            self._witnesses = tuple(n if "spine" in n else original.get(n, n) for n in self._witnesses)
            self._settings = rigify.settings(armature)
        elif not armature.theater_actor.is_figure:
            rules = [(bone.name, rule) for bone in bones for rule in bone.constraints]
            self._constraints = [(name, rule.name) for name, rule in rules if rule.type in _STEERING]
        for bone in armature.data.bones:
            self._joints.setdefault(bone.name, self._joints.get(bone.parent.name, -1) if bone.parent else -1)

    def _link(self, bones: list[Any]) -> None:
        present = self._present
        self._rest, self._heads = quat.identity(len(JOINTS)), self._anatomy.joints.copy()
        self._rest[present] = [bone.bone.matrix_local.to_quaternion() for bone in bones]
        self._heads[present] = [bone.bone.head_local for bone in bones]
        self._unrest = quat.inverse(self._rest)
        # The joint that carries each bone along, and the one that turns it, which a hinged bone lacks.
        self._carriers = PARENTS.copy()
        self._carriers[present] = [self.joint_of(bone.parent.name) if bone.parent else -1 for bone in bones]
        self._turners = self._carriers.copy()
        for joint, bone in zip(present, bones):
            if not bone.bone.use_inherit_rotation:
                self._turners[joint] = -1
            if not bone.bone.use_local_location:
                above = bone.parent.bone.matrix_local.to_quaternion() if bone.parent else quat.IDENTITY
                self._unrest[joint] = quat.inverse(np.array(above))
        self._turners[0] = -1
        expected = PARENTS.copy()
        for joint in range(1, len(JOINTS)):
            if not self.bone_names[PARENTS[joint]]:
                expected[joint] = expected[PARENTS[joint]]
        apart = quat.length(self._heads - self._anatomy.joints)[:, 0] * self.scale > 1e-5
        # Bones that would not reach their place by turning alone.
        self._loose = np.flatnonzero(((self._carriers != expected) | apart) & np.isin(range(len(JOINTS)), present))
        upright = abs(self._anatomy.stand[0]) > 0.9999 and quat.length(self._anatomy.origin)[0] < 0.03
        joined = (self._turners == expected)[present].all() and not len(self._loose)
        # Whether each bone's quaternion alone tells its joint's rotation, as the gesture editor's keys do.
        self.is_plain = bool(upright and joined and not self._not_quaternions)
        self._regular = (self._turners == PARENTS).all() and not len(self._loose)

        carried = np.where(self._turners[:, None] >= 0, self._straighten[self._turners], self._anatomy.stand)
        carried[0] = quat.inverse(self._unturn)
        before, after = quat.inverse(quat.multiply(carried, self._rest)), quat.multiply(self._straighten, self._rest)
        self._to_channels = quat.multiply(quat.multiply(before[:, None], np.eye(4)), after[:, None])
        self._to_armature = quat.rotate(self._unturn, np.eye(3)) / self.scale
        self._to_hips = quat.rotate(self._unrest[0], np.eye(3))

    def joint_of(self, bone: str) -> int:
        """The joint that a bone, or the vertex group of that name, moves with; -1 if none."""
        return self._joints.get(bone, -1)

    def on_stage(self, rotations: Array, root: Array) -> Pose:
        """A clip's rows, performed where the armature stands."""
        turn, turned = quat.inverse(self._unface), rotations.copy()
        turned[:, 0] = quat.multiply(turn, rotations[:, 0])
        hips = self._anatomy.origin + self.body.joints[0] + root * self.body.leg_length
        return Pose(turned, self._location + quat.rotate(turn, hips), np.zeros((len(root), len(face.UNITS))))

    def channels(self, pose: Pose) -> tuple[Array, Array]:
        """Each bone's rotation (rows, 52, 4) and the hips' `location` (rows, 3), linear in each joint's own values.

        Each rotation must be from the joint that really turns its bone, which for our own actors is its parent.
        """
        rotations = np.matmul(pose.rotations.swapaxes(0, 1), self._to_channels).swapaxes(0, 1)
        return rotations, ((pose.root - self._location) @ self._to_armature - self._heads[0]) @ self._to_hips

    def _solve(self, pose: Pose) -> tuple[Array, dict[int, Array]]:
        """The rotations of the bones that exist, and by joint the locations of those that need one."""
        if self._regular:
            rotations, location = self.channels(pose)
            return rotations[:, self._present], {0: location}
        world = skeleton.world_rotations(pose.rotations)
        above = np.where(self._turners[:, None] >= 0, quat.inverse(world[:, self._turners]), self._unface)
        above[:, 0] = quat.IDENTITY
        rotations, location = self.channels(Pose(quat.multiply(above, world), pose.root, pose.face))
        locations = {0: location}
        if len(self._loose):
            joints = (skeleton.joint_positions(world, pose.root, self.body.joints) - self._location) @ self._to_armature
            turns, rest = quat.multiply(quat.multiply(self._unturn, world), self._straighten), self._anatomy.joints
            for joint, carrier in zip(self._loose.tolist(), self._carriers[self._loose]):
                head = joints[:, joint] + quat.rotate(turns[:, joint], self._heads[joint] - rest[joint])
                if carrier >= 0:
                    head = quat.rotate(quat.inverse(turns[:, carrier]), head - joints[:, carrier]) + rest[carrier]
                locations[joint] = quat.rotate(self._unrest[joint], head - self._heads[joint])
        return rotations[:, self._present], locations

    def show(self, armature: bpy.types.Object, pose: Pose) -> None:
        """Poses the armature, or a copy of it, and its face, as the first row."""
        rotations, locations = self._solve(pose)
        bones = armature.pose.bones
        values = np.zeros((len(bones), 4), dtype=np.float32)
        values[:, 0] = 1.0
        values[self._slots] = rotations[0]
        bones.foreach_set("rotation_quaternion", values.ravel())
        for index in self._not_quaternions:
            mode = self._modes[index]
            setattr(bones[int(self._slots[index])], rotation_channel(mode), spelled(rotations[:1, index], mode)[0])
        for joint, location in locations.items():
            bones[self.bone_names[joint]].location = location[0].tolist()
        self.take_control(armature)
        for name, slots, matrix in self._face_meshes(armature):
            faces.show_face(bpy.data.objects[name].data.shape_keys, slots, matrix, pose.face[0])

    def take_control(self, armature: bpy.types.Object) -> None:
        """Switches IK and other steering off, so that the bones go where they are put."""
        for name, key, value in self._settings:
            armature.pose.bones[name][key] = value
        for name, rule in self._constraints:
            if (constraint := armature.pose.bones[name].constraints.get(rule)) and constraint.enabled:
                constraint.enabled = False

    def _face_meshes(self, armature: bpy.types.Object) -> list[tuple[str, Array, Array]]:
        """Finding an object's children searches the whole file, and a stand-in's never change."""
        found = self._faces.get(armature.session_uid) if STAND_IN in armature else None
        if found is None or not all(name in bpy.data.objects for name, _, _ in found):
            meshes = faces.face_meshes(armature)
            found = [(mesh.name, *faces.mixer(tuple(mesh.data.shape_keys.key_blocks.keys()))) for mesh in meshes]
            self._faces[armature.session_uid] = found
        return found

    def key(self, armature: bpy.types.Object, name: str, frames: Array, pose: Pose) -> bpy.types.Action:
        """Gives the armature a new Action with a row at each frame, and its face another."""
        faces.key_faces(armature, name, faces.choose_face_keys(armature, frames, pose.face, 0.0))
        action = self.write(armature, name, frames[0], self.choose_keys(frames, pose))
        for curve in versions.curves_of(action):  # since a gesture's keys may be made smooth
            curve.keyframe_points.handles_recalc()
        return action

    def choose_keys(self, frames: Array, pose: Pose, tolerance: float = 0.0) -> list[Keys]:
        """With a tolerance, in metres, only those that it needs (see thinning.py). Frames must then be even."""
        rotations, locations = self._solve(pose)
        values = np.zeros((4 * len(JOINTS) + 3, len(frames)), np.float32)
        values[:-3:4], values[-3:] = 1.0, locations.pop(0).T
        names, rows = self._names(0, "location", 3), [-3, -2, -1]
        for joint, mode, turns in zip(self._present.tolist(), self._modes, rotations.swapaxes(0, 1)):
            own = spelled(turns, mode).T
            values[4 * joint : 4 * joint + len(own)] = own
            names += self._names(joint, rotation_channel(mode), len(own))
            rows += range(4 * joint, 4 * joint + len(own))
        kept = thinning.body_keys(self.body, values.T, tolerance, self.scale, self._spelling()) if tolerance else None
        chosen = [choose_keys(names, frames, values[rows], None if kept is None else kept.T[rows])]
        for joint, places in locations.items():
            kept = thinning.sparse_keys(places, thinning.certain_slack(tolerance) / self.scale).T if tolerance else None
            chosen.append(choose_keys(self._names(joint, "location", 3), frames, places.T, kept))
        return chosen

    def _names(self, joint: int, channel: str, count: int) -> list[Name]:
        return [(bone_path(self.bone_names[joint], channel), index, self.bone_names[joint]) for index in range(count)]

    def _spelling(self) -> thinning.Spelling | None:
        if not self._regular or self._not_quaternions:
            return None
        to_joints = np.tile(np.eye(4), (len(JOINTS), 1, 1))
        to_joints[self._present] = self._to_channels[self._present].swapaxes(1, 2)
        return thinning.Spelling(to_joints, np.linalg.inv(self._to_armature @ self._to_hips))

    def write(self, armature: bpy.types.Object, name: str, start: float, chosen: list[Keys]) -> bpy.types.Action:
        """Gives the armature a new Action."""
        action = bpy.data.actions.new(name)
        curves, keyed = versions.curves_of(action, create=True), {name[0] for keys in chosen for name in keys.names}
        for keys in chosen:
            keys.write(curves)
        for bone, path, value in self._held(armature):
            if path not in keyed:
                write_curves(curves, path, np.array([start]), np.array([value]), bone, CONSTANT)
        versions.assign_action(armature, action)
        return action

    def _held(self, armature: bpy.types.Object) -> Iterator[tuple[str, str, Any]]:
        """What an Action must pin down: the rig's switches, and whatever a left-over pose would add to it."""
        for name, key, value in self._settings:
            yield name, armature.pose.bones[name].path_from_id() + f'["{key}"]', value
        for name, rule in self._constraints:
            if constraint := armature.pose.bones[name].constraints.get(rule):
                yield name, constraint.path_from_id("enabled"), 0.0
        for bone in armature.pose.bones:
            for channel in ("location", "scale", rotation_channel(bone.rotation_mode)):
                if getattr(bone, channel)[:] != _AT_REST[channel]:
                    yield bone.name, bone_path(bone.name, channel), _AT_REST[channel]

    def sample(self, armature: bpy.types.Object, action: bpy.types.Action | None, frames: Array) -> Pose:
        """The Action's pose on the stage at each frame, with the face that the armature's meshes are keyed to."""
        present, names = self._present, [name for name in self._witnesses if name]
        parents = np.full(len(JOINTS), -1)
        for joint in range(1, len(JOINTS)):
            parents[joint] = PARENTS[joint] if self._witnesses[PARENTS[joint]] else parents[PARENTS[joint]]
        among = np.where(parents[present] >= 0, np.searchsorted(present, parents[present]), -1)
        motion = sample_bones(armature, action, frames, names, among)
        above = np.where(parents[:, None] >= 0, self._straighten[parents], quat.IDENTITY)[present]
        linear = quat.multiply(quat.multiply(above[:, None], np.eye(4)), quat.inverse(self._straighten[present, None]))
        rotations = np.zeros((len(JOINTS), 4, len(frames))).swapaxes(1, 2)
        rotations[..., 0] = 1.0
        rotations[present] = (linear.swapaxes(1, 2) @ motion.rotations.transpose(1, 2, 0)).swapaxes(1, 2)
        axes, origins = motion.placement[:, :3, :3], motion.placement[:, :3, 3]
        rotations[0] = quat.multiply(quat.from_matrix(axes / np.linalg.norm(axes, axis=1)[:, None]), rotations[0])
        pivot = self._anatomy.joints[0] - np.array(armature.data.bones[names[0]].head_local)
        hips = motion.places[0] + quat.rotate(motion.rotations[:, 0], pivot)
        root = (axes @ hips[..., None])[..., 0] + origins
        return Pose(rotations.swapaxes(0, 1), root, faces.sample_faces(armature, frames))
