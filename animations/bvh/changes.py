"""Changes a file's rate, travel, unit or axes, and keeps its joints."""

from dataclasses import replace

import numpy as np

from ...errors import TheaterError
from .. import quat
from ..pose import Pose
from ..quat import Array
from ..retarget import source
from .document import MAX_VALUES, POSITIONS, ROTATIONS, Bvh, compose
from .layout import UNITS


def check_length(frames: float, channels: int = 159) -> None:
    if frames * channels > MAX_VALUES:
        most = MAX_VALUES // channels
        raise TheaterError(f"That would be {frames:,.0f} frames; the limit is {most:,}. Lower the rate or trim it.")


def _between(count: int, fps: float, new_fps: float) -> tuple[Array, Array, Array]:
    """For each new frame, the old frames on both sides, and the weight of the later one."""
    check_length(count * new_fps / fps)
    places = np.arange(int((count - 1) * new_fps / fps + 1e-3) + 1) * (fps / new_fps)
    earlier = np.minimum(places + 1e-9, count - 1).astype(int)
    return earlier, np.minimum(earlier + 1, count - 1), (places - earlier)[:, None]


def pose_at_rate(pose: Pose, fps: float, new_fps: float) -> Pose:
    if abs(new_fps - fps) < 1e-6:
        return pose
    earlier, later, weight = _between(len(pose), fps, new_fps)
    rotations = quat.blend(pose.rotations[earlier], pose.rotations[later], weight)
    return Pose(rotations, pose.root[earlier] * (1 - weight) + pose.root[later] * weight, pose.face[earlier])


def at_rate(bvh: Bvh, fps: float) -> Bvh:
    earlier, later, weight = _between(len(bvh), bvh.fps, fps)
    rotations = bvh.rotations()
    places = {joint: at[earlier] * (1 - weight) + at[later] * weight for joint, at in bvh.translations().items()}
    blended = quat.blend(rotations[earlier], rotations[later], weight)
    return compose(bvh.joints, blended, places, fps, bool(bvh.adding_joints()))


def in_place(bvh: Bvh, to_stage: Array, traveller: int) -> Bvh:
    """Holds that joint over the origin."""
    up = quat.rotate(quat.inverse(to_stage), quat.Z)
    travel = source.in_world(bvh).positions[:, traveller] if traveller else bvh.translations().get(0, np.zeros((1, 3)))
    travel = travel - quat.dot(travel, up) * up
    values, columns = bvh.values.copy(), bvh.columns()
    movable = next((joint for joint in (0, traveller) if POSITIONS[0] in columns[joint]), 0)
    for axis, channel in enumerate(POSITIONS):
        if channel in columns[movable]:
            values[:, columns[movable][channel]] -= travel[:, axis]
    return replace(bvh, values=values)


def in_space(bvh: Bvh, to_stage: Array, metres_per_unit: float, unit: str, up: str) -> Bvh:
    """An empty `unit` or `up` keeps the file's. Axes are only swapped, so each channel becomes another."""
    scale = metres_per_unit / UNITS[unit] if unit else 1.0
    turn = quat.multiply(quat.between(quat.Z, quat.Y if up == "Y" else quat.Z), to_stage) if up else quat.IDENTITY
    matrix = np.rint(quat.to_matrix(turn))
    joints, order, factors = [], [], []
    for joint, columns in zip(bvh.joints, bvh.columns()):
        renamed = {}
        for channel, column in columns.items():
            goes_to = matrix[:, "XYZ".index(channel[0])]
            factor = goes_to.sum() * scale if channel in POSITIONS else goes_to.sum() if channel in ROTATIONS else 1.0
            renamed["XYZ"[np.abs(goes_to).argmax()] + channel[1:]] = column, factor
        # Many readers take positions as X, Y and Z whatever their labels say.
        channels = sorted(renamed, key=lambda channel: channel if channel in POSITIONS else "~")
        order += [renamed[channel][0] for channel in channels]
        factors += [renamed[channel][1] for channel in channels]
        end = None if joint.end is None else matrix @ joint.end * scale
        joints.append(replace(joint, offset=matrix @ joint.offset * scale, channels=tuple(channels), end=end))
    return replace(bvh, joints=tuple(joints), values=bvh.values[:, order] * factors)
