"""Writes whole F-curves at once, which is far faster than inserting keys."""

from typing import Any

import bpy
import numpy as np

from ..animations.quat import Array
from . import versions

CONSTANT, LINEAR = 0, 1


def write_curves(
    curves: Any, path: str, frames: Array, values: Array, group: str = "", interpolation: int = LINEAR
) -> None:
    """One curve for each column of `values` (frames, columns). Keys inside a run of equal values are left out."""
    values = np.asarray(values, dtype=np.float32).reshape(len(frames), -1)
    needed = np.ones(values.shape, dtype=bool)
    changes = values[1:] != values[:-1]
    needed[1:-1] = changes[1:] | changes[:-1]
    for index, (column, kept) in enumerate(zip(values.T, needed.T)):
        points = np.empty((np.count_nonzero(kept), 2), dtype=np.float32)
        points[:, 0], points[:, 1] = frames[kept], column[kept]
        curve = versions.new_curve(curves, path, index, group)
        curve.keyframe_points.add(len(points))
        curve.keyframe_points.foreach_set("co", points.ravel())
        curve.keyframe_points.foreach_set("interpolation", [interpolation] * len(points))
        curve.update()


def bone_path(bone: str, channel: str) -> str:
    return f'pose.bones["{bpy.utils.escape_identifier(bone)}"].{channel}'


def read_curve(curve: bpy.types.FCurve, frames: Array) -> Array:
    """The curve's value at each frame. Baked and linear curves are read whole, far faster than evaluating them."""
    points = curve.keyframe_points
    count = len(points)
    if count and not curve.modifiers and curve.extrapolation == "CONSTANT" and count < 8 * len(frames):
        keys = np.empty(2 * count, dtype=np.float32)
        points.foreach_get("co", keys)
        times, values = keys[::2], keys[1::2]
        if count == len(frames) and np.abs(times - frames).max() < 1e-4:
            return values
        kinds = np.empty(count, dtype=np.int32)
        points.foreach_get("interpolation", kinds)
        if (kinds[:-1] == LINEAR).all():
            return np.interp(frames, times, values)
    return np.fromiter(map(curve.evaluate, frames.tolist()), float, len(frames))
