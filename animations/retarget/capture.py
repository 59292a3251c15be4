"""Any human BVH file as poses of the canonical skeleton, on any body."""

from dataclasses import replace

import numpy as np

from .. import quat, skeleton
from ..body import Body
from ..bvh.document import Bvh
from ..clip import Clip
from ..face import UNITS
from ..gestures import hands
from ..pose import Pose
from ..progress import Work, finished
from ..quat import Array, X, Y, Z
from ..skeleton import INDEX, JOINTS, PARENTS, SIDES, below, both
from . import feet, figure, neutral, source

_LIMBS = np.concatenate([both(part) for part in ("Arm", "ForeArm", "UpLeg", "Leg")])
_BATCH = 1024  # frames at once, which bounds the memory that a long file needs


class Capture:
    """What is learnt from a file once, whichever body then plays it."""

    def __init__(self, bvh: Bvh, up: str = "AUTO") -> None:
        self.bvh = bvh
        opening = source.in_world(bvh.frames(slice(8)))
        self.mapping = source.humanoid(bvh, opening)
        self.has_reference = _opens_with_reference(opening, self.mapping)
        moving = source.in_world(source.spread(bvh.frames(slice(int(self.has_reference), None)), 200))
        self._to_stage = source.to_stage(bvh, moving, self.mapping, up)
        reference = opening if self.has_reference else None
        self._corrections, self.body, self._unit = neutral.corrections(bvh, moving, self.mapping, reference)
        # A file that stands at rest shows its feet better than their movement does.
        self._most_pitch = np.radians(8 if neutral.stands(bvh.rest(), self.mapping) else 40)
        self.metres_per_unit = source.metres_per_unit(moving.positions[0, self.mapping])
        for side in SIDES:
            # A thumb and one stub, as in many optical captures, are noise rather than fingers.
            if sum(self.mapping[INDEX[f"{side}Hand{finger}1"]] >= 0 for finger in skeleton.FINGERS) < 3:
                self.mapping[below(f"{side}Hand") & (np.array(JOINTS) != f"{side}Hand")] = -1

    def own_body(self) -> Body:
        """The file's figure at its true size."""
        size = self.metres_per_unit / self._unit
        return Body(self.body.joints * size, self.body.tips * size)

    def pose(self, body: Body, with_reference: bool = False) -> Pose:
        """A row for each frame, where and as the file has it. Unless wanted, a reference frame shows the next one."""
        pose = finished(self._posing(body))
        if with_reference and self.has_reference:
            reference = finished(self._fitting(self.bvh.frames(slice(1)), body))
            pose.rotations[0], pose.root[0] = reference.rotations[0], reference.root[0]
        return pose

    def _posing(self, body: Body) -> Work[Pose]:
        if not self.has_reference:
            return (yield from self._fitting(self.bvh, body))
        pose = yield from self._fitting(self.bvh.frames(slice(1, None)), body)
        return pose.rows(np.maximum(np.arange(len(self.bvh)) - 1, 0))

    def _fitting(self, bvh: Bvh, body: Body) -> Work[Pose]:
        present = self.mapping >= 0
        scale = self._unit * figure.leg_bones(body.joints) / figure.leg_bones(self.body.joints)
        world, joints = np.empty((len(bvh), len(JOINTS), 4)), np.empty((len(bvh), len(JOINTS), 3))
        for rows in (slice(start, start + _BATCH) for start in range(0, len(bvh), _BATCH)):
            moving = source.in_world(bvh.frames(rows))
            joints[rows] = moving.positions[:, self.mapping] @ (quat.to_matrix(self._to_stage).T * scale)
            world[rows] = quat.multiply(quat.multiply(self._to_stage, moving.turns[:, self.mapping]), self._corrections)
            _point_limbs(world[rows], joints[rows], body)
            yield 0.7 * min(rows.stop / len(bvh), 1.0)
        feet.level(world, joints[:, both("Foot")], bvh.fps, float(body.leg_length), self._most_pitch)
        _fill_in(world, present)
        _free_shoulders(world)
        seat = body.joints[both("UpLeg")].mean(axis=0) - body.joints[0]
        root = joints[:, both("UpLeg")].mean(axis=1) - quat.rotate(world[:, 0], seat)
        yield 0.75
        feet.plant(world, root, body, joints, bool(present[both("ToeBase")].all()), bvh.fps)
        yield 0.95
        return Pose(skeleton.local_rotations(world), root, np.zeros((len(root), len(UNITS))))

    def mask(self) -> Array:
        """What the file animates. Second Life leaves alone each joint that never differs from the reference frame."""
        mask = np.ones(len(JOINTS))
        if self.has_reference and self.bvh.joints[self.mapping[0]].name.removeprefix("avatar_") in ("hip", "mPelvis"):
            spans, columns = np.ptp(self.bvh.values, axis=0), self.bvh.columns()
            for joint, bone in enumerate(self.mapping):
                mask[joint] = spans[list(columns[bone].values())].any() if bone >= 0 else mask[PARENTS[joint]]
        return mask

    def clip(self, body: Body, first: int = 0, last: int | None = None, in_place: bool = False) -> Clip:
        """Those frames, for an actor who starts at the origin and faces -Y."""
        return finished(self.clipping(body, first, last, in_place))

    def clipping(self, body: Body, first: int, last: int | None, in_place: bool) -> Work[Clip]:
        whole = yield from self._posing(body)
        pose = from_origin(whole.rows(slice(first, None if last is None else last + 1)), body)
        root = (pose.root - body.joints[0]) / body.leg_length * (Z if in_place else 1.0)
        clip = Clip(self.bvh.fps, pose.rotations, root, self.mask())
        start, end = np.subtract(self.bvh.loop or (0, 0), first).tolist()
        if 0 <= start < end < len(pose):
            return replace(clip, loop_start=start / clip.fps, loop_end=end / clip.fps)
        return clip


def from_origin(pose: Pose, body: Body) -> Pose:
    """Moved to start at the origin, facing -Y. A start nearly along an axis counts as along it, so walks run true."""
    left = quat.rotate(pose.rotations[0, 0], X)
    heading = np.arctan2(left[1], left[0])
    square = np.round(heading / (np.pi / 2)) * np.pi / 2
    turn = quat.about(Z, -(square if abs(heading - square) < np.radians(25) else heading))
    rotations = pose.rotations.copy()
    rotations[:, 0] = quat.multiply(turn, rotations[:, 0])
    ground = 1 - Z
    return Pose(rotations, quat.rotate(turn, pose.root - pose.root[0] * ground) + body.joints[0] * ground, pose.face)


def _opens_with_reference(opening: source.Moving, mapping: Array) -> bool:
    """Many files start with a T-pose that is no part of the motion."""
    turns = opening.turns[:, mapping[mapping >= 0]]
    steps = 2 * np.arccos(np.clip(np.abs(quat.dot(turns[1:], turns[:-1])), 0.0, 1.0)).max(axis=(1, 2), initial=0.0)
    jumps = len(steps) > 0 and steps[0] > max(np.radians(10), 1.3 * steps[1:].max(initial=0.0))
    return bool(jumps and neutral.is_t_pose(opening.positions[0], mapping))


def _point_limbs(world: Array, joints: Array, body: Body) -> None:
    """Twist bones and sliding joints bend a limb between its joints; the joints' positions have the last word."""
    bones = quat.rotate(world[:, _LIMBS], body.joints[_LIMBS + 1] - body.joints[_LIMBS])
    world[:, _LIMBS] = quat.multiply(quat.between(bones, joints[:, _LIMBS + 1] - joints[:, _LIMBS]), world[:, _LIMBS])


def _fill_in(world: Array, present: Array) -> None:
    """A joint that the file lacks shares a bend of the spine, relaxes if it is a finger, or follows its parent."""
    relaxed = quat.identity(len(JOINTS))
    for side in range(2):
        relaxed[hands.FINGER_JOINTS[side]] = hands.shape("relaxed", side)
    for joint in np.flatnonzero(~present):
        above, child = world[:, PARENTS[joint]], figure.NEXT[joint]
        if JOINTS[joint] in ("Spine1", "Neck") and present[child]:
            world[:, joint] = quat.blend(above, world[:, child], 0.5)
        else:
            world[:, joint] = quat.multiply(above, relaxed[joint])


def _free_shoulders(world: Array) -> None:
    """Many captures hold the collarbones rigid, which looks hunched. They then sink and rise with the arms."""
    chest = world[:, INDEX["Spine2"]]
    for collar, arm, outward in zip(both("Shoulder"), both("Arm"), (1.0, -1.0)):
        own = quat.to_vector(quat.multiply(quat.inverse(chest), world[:, collar]))
        if np.abs(own).max() < np.radians(3):
            lift = quat.dot(quat.rotate(world[:, arm], outward * X), quat.rotate(chest, Z))[:, 0]
            shrug = np.radians(np.where(lift < 0, 9.0, 24.0)) * lift**3
            world[:, collar] = quat.multiply(world[:, collar], quat.about(Y, -outward * shrug))
