"""Writes and reads whole F-curves at once, which is far faster than going key by key."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import bpy
import numpy as np

from ..animations import euler, quat
from ..animations.keys import needed_keys
from ..animations.quat import Array
from . import versions

CONSTANT, LINEAR = 0, 1
ROTATION_CHANNELS = {"QUATERNION": "rotation_quaternion", "AXIS_ANGLE": "rotation_axis_angle"}
_METRES_PER_RADIAN = 0.2  # a tolerance of one degree lets the hips stray by 3.5 mm
Name = tuple[str, int, str]  # a curve's path, index and group


@dataclass(frozen=True, eq=False)
class Keys:
    """Curves that are ready to write. Working them out changes nothing in the file."""

    names: Sequence[Name]
    points: list[Array]  # for each curve, its frames and values by turns

    def write(self, curves: Any, interpolation: int = LINEAR) -> None:
        """Lines and steps use no handles, and Blender sets them when a key is edited, so they are left unset."""
        # Blender copies bytes ten times faster than ints.
        kinds = np.full(max(map(len, self.points), default=0), interpolation, dtype=np.uint8)
        for name, points in zip(self.names, self.points):
            _fill(versions.new_curve(curves, *name), points, kinds)


def choose_keys(names: Sequence[Name], frames: Array, rows: Array, kept: Array | None = None) -> Keys:
    """From a row of values for each curve: all, or those that are `kept`, less any inside a run of equal values."""
    frames, points = np.asarray(frames, np.float32), []
    for number, row in enumerate(np.asarray(rows, np.float32)):
        at = slice(None) if kept is None else np.flatnonzero(kept[number])
        keys = quat.joined(frames[at], values := row[at])
        needed, changes = np.ones(len(values), bool), values[1:] != values[:-1]
        needed[1:-1] = changes[1:] | changes[:-1]
        points.append(keys.view(np.int64)[:, 0][needed].view(np.float32))
    return Keys(names, points)


def write_curves(
    curves: Any, path: str, frames: Array, values: Array, group: str = "", interpolation: int = LINEAR
) -> None:
    """One curve for each column of `values` (frames, columns)."""
    columns = np.asarray(values, dtype=np.float32).reshape(len(frames), -1).T
    choose_keys([(path, index, group) for index in range(len(columns))], frames, columns).write(curves, interpolation)


def _fill(curve: bpy.types.FCurve, points: Array, kinds: Array) -> None:
    keys, count = curve.keyframe_points, len(points) // 2
    keys.add(count)
    keys.foreach_set("co", points)
    keys.foreach_set("interpolation", kinds[:count])


def bone_path(bone: str, channel: str) -> str:
    return f'pose.bones["{bpy.utils.escape_identifier(bone)}"].{channel}'


def _keys(curve: bpy.types.FCurve) -> tuple[Array, Array]:
    keys = np.empty(2 * len(curve.keyframe_points), dtype=np.float32)
    curve.keyframe_points.foreach_get("co", keys)
    return keys[::2], keys[1::2]


def read_curve(curve: bpy.types.FCurve, frames: Array) -> Array:
    """The curve's value at each frame. Baked and linear curves are read whole, far faster than evaluating them."""
    count = len(curve.keyframe_points)
    if 0 < count < 16 * len(frames) and not curve.modifiers and curve.extrapolation == "CONSTANT":
        (times, values), wanted = _keys(curve), np.asarray(frames, dtype=np.float32)
        if count == len(frames) and times.tobytes() == wanted.tobytes():
            return values
        if count <= 2 and values[0] == values[-1] and curve.keyframe_points[0].interpolation != "BEZIER":
            return values[:1].repeat(len(frames))
        kinds = np.empty(count, dtype=np.uint8)
        curve.keyframe_points.foreach_get("interpolation", kinds)
        if (kinds[:-1] == LINEAR).all():
            return np.interp(wanted, times, values)
        if (times[np.searchsorted(times[:-1], wanted)] == wanted).all():
            return np.interp(wanted, times, values)
    return np.fromiter(map(curve.evaluate, np.asarray(frames).tolist()), float, len(frames))


def rotation_channel(mode: str) -> str:
    return ROTATION_CHANNELS.get(mode, "rotation_euler")


def spelled(rotations: Array, mode: str) -> Array:
    """Rotations (frames, 4) as the values of a bone with that `rotation_mode`, running smoothly."""
    if mode == "QUATERNION":
        return quat.continuous(rotations)
    if mode == "AXIS_ANGLE":
        w, vector = np.split(quat.continuous(rotations), [1], axis=1)
        axis = np.where(quat.length(vector) > 1e-9, quat.normalized(vector), quat.Y)
        return np.hstack([2 * np.arctan2(quat.length(vector), w), axis])
    return euler.track(rotations, mode[::-1])[:, [mode[::-1].index(axis) for axis in "XYZ"]]


def unspelled(values: Array, mode: str) -> Array:
    """The rotations (frames, 4) that a bone's values stand for."""
    if mode == "QUATERNION":
        return quat.normalized(values)
    if mode == "AXIS_ANGLE":
        return quat.about(quat.normalized(values[:, 1:]), values[:, 0])
    return euler.to_quat(values[:, ["XYZ".index(axis) for axis in mode[::-1]]], mode[::-1])


def reduce_keys(action: bpy.types.Action, tolerance: float, scale: float = 1.0, id_type: str = "OBJECT") -> None:
    """Keeps only the keys needed to stay within `tolerance` radians. A bone's axes keep the same frames.

    `scale` is the armature's, in metres per unit. Smooth curves through few keys are left as they are.
    """
    channels = defaultdict(list)
    for curve in versions.curves_of(action, id_type):
        if not curve.is_empty and not curve.modifiers:
            channels[curve.data_path].append(curve)
    for path, curves in channels.items():
        frames = np.unique(np.concatenate([_keys(curve)[0] for curve in curves])).astype(float)
        drawn = curves[0].keyframe_points[0].interpolation != "LINEAR"
        if len(frames) < 3 or (drawn and np.median(np.diff(frames)) > 4.01):
            continue
        values = np.stack([read_curve(curve, frames) for curve in curves], axis=1)
        share = {"rotation_quaternion": 0.5, "location": _METRES_PER_RADIAN / scale}.get(path.rpartition(".")[2], 0.7)
        kept = needed_keys(frames, values, tolerance * share)
        for curve, column in zip(curves, values[kept].T):
            curve.keyframe_points.clear()
            points = np.stack([frames[kept], column], axis=1).astype(np.float32)
            _fill(curve, points.ravel(), np.full(len(points), LINEAR, dtype=np.uint8))
            curve.update()
