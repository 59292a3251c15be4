"""A gesture's keys, read and written as canonical poses.

Keys are changed in place, so what is selected in the Dope Sheet and what was drawn in the Graph Editor stay.
"""

import zlib
from collections.abc import Iterator
from typing import Any

import bpy
import numpy as np

from ...animations import face, quat
from ...animations.editing import splines
from ...animations.editing.stance import STANCE
from ...animations.pose import Pose
from ...animations.quat import Array
from .. import versions
from ..curves import LINEAR, bone_path, read_curve
from . import binding

SAME_FRAME = 0.01
_BEZIER, _FREE_HANDLE, _POSED, _GENERATED = 2, 0, 0, 5  # Blender's own numbers
_POINTS = ("co", "handle_left", "handle_right")


def _points(curve: Any, name: str = "co") -> Array:
    values = np.empty((len(curve.keyframe_points), 2), dtype=np.float32)
    curve.keyframe_points.foreach_get(name, values.ravel())
    return values


def _numbers(curve: Any, name: str) -> Array:
    values = np.empty(len(curve.keyframe_points), dtype=np.uint8)  # Blender copies bytes ten times faster than ints
    curve.keyframe_points.foreach_get(name, values)
    return values.astype(np.int32)


def _set(curve: Any, name: str, values: Array) -> None:
    kind = np.float32 if name in _POINTS else np.int32
    curve.keyframe_points.foreach_set(name, np.ascontiguousarray(values, dtype=kind).ravel())


def _remove(curve: Any, which: Array) -> None:
    for index in np.flatnonzero(which)[::-1].tolist():
        curve.keyframe_points.remove(curve.keyframe_points[index], fast=True)


def distinct(frames: list[Array]) -> Array:
    merged = np.unique(np.concatenate([np.zeros(0), *frames]))
    return merged[np.diff(merged, prepend=-np.inf) > SAME_FRAME]


def curves_in(action: bpy.types.Action) -> Iterator[bpy.types.FCurve]:
    """Those of the body, then those of the face."""
    yield from versions.curves_of(action)
    if action.theater_gesture.face:
        yield from versions.curves_of(action.theater_gesture.face, "KEY")


def digest(action: bpy.types.Action) -> tuple[int, int]:
    """Checksums of where the keys are, and of how the curves run between them."""
    places = shapes = 0
    for curve in curves_in(action):
        places = zlib.crc32(_points(curve).data, places)
        for values in (_points(curve, "handle_left"), _points(curve, "handle_right"), _numbers(curve, "interpolation")):
            shapes = zlib.crc32(values.data, shapes)
    return places, shapes


def retime(action: bpy.types.Action, start: float, scale: float = 1.0, shift: float = 0.0) -> None:
    """Stretches and moves the keys from frame `start` on."""
    for curve in curves_in(action):
        later = _points(curve)[:, 0] > start - SAME_FRAME
        for name in _POINTS:
            points = _points(curve, name).astype(float)
            points[later, 0] = (start + (points[later, 0] - start) * scale + shift).round(4)
            _set(curve, name, points)
        curve.update()


class Track:
    """The F-curves of one property, such as a bone's rotation. Frames come in rising order."""

    def __init__(self, curves: Any, found: dict[tuple[str, int], Any], path: str, group: str, unkeyed: Array) -> None:
        self._owner, self._group, self.path, self.unkeyed = curves, group, path, unkeyed
        self._slots = [found.get((path, index)) for index in range(len(unkeyed))]
        self._frames: Array | None = None

    @property
    def curves(self) -> list[Any]:
        return [curve for curve in self._slots if curve]

    @property
    def muted(self) -> bool:
        return any(curve.mute or (curve.group and curve.group.mute) for curve in self.curves)

    def frames(self) -> Array:
        """Those of the user's own keys."""
        if self._frames is None:
            self._frames = distinct([_points(c)[_numbers(c, "type") != _GENERATED, 0] for c in self.curves])
        return self._frames

    def read(self, frames: Array) -> Array:
        values = np.tile(self.unkeyed.astype(float), (len(frames), 1))
        for index, curve in enumerate(self._slots):
            if curve and not curve.is_empty:
                values[:, index] = read_curve(curve, frames)
        return values

    def write(self, frames: Array, values: Array, generated: bool = False) -> None:
        """Adds keys, or moves those that are there."""
        if not len(frames):
            return
        for index, column in enumerate(values.T):
            curve = self._slots[index] or versions.new_curve(self._owner, self.path, index, self._group)
            self._slots[index] = curve
            there = _points(curve)
            if np.array_equal(there, np.column_stack([frames, column]).astype(np.float32)):
                continue
            times, self._frames = np.append(there[:, 0], np.inf), None
            rows = np.searchsorted(times, frames - SAME_FRAME)
            new = times[rows] > frames + SAME_FRAME
            rows[new] = len(times) - 1 + np.arange(new.sum())
            if new.any():
                curve.keyframe_points.add(int(new.sum()))
            moves = np.column_stack([frames, column]) - _points(curve)[rows]
            for name in _POINTS:
                points = _points(curve, name)
                points[rows] += moves
                if name == "co":
                    points[rows] = np.column_stack([frames, column])
                _set(curve, name, points)
            if new.any():
                kinds = _numbers(curve, "type")
                kinds[rows[new]] = _GENERATED if generated else _POSED
                _set(curve, "type", kinds)
                for name in ("select_control_point", "select_left_handle", "select_right_handle"):
                    curve.keyframe_points.foreach_set(name, [False] * len(kinds))
            curve.update()

    def remove_generated(self) -> None:
        for curve in self.curves:
            _remove(curve, _numbers(curve, "type") == _GENERATED)

    def remove(self, frame: float) -> None:
        self._frames = None
        for curve in self.curves:
            _remove(curve, np.abs(_points(curve)[:, 0] - frame) <= SAME_FRAME)
            curve.update()

    def draw(self, frames: Array, values: Array, slopes: tuple[Array, Array], straight: bool) -> None:
        """Joins the keys, which must be exactly these, by straight lines or by cubics with these slopes."""
        left, right = splines.handles(frames, values, *slopes)
        for index, curve in enumerate(self.curves):
            _set(curve, "interpolation", np.full(len(frames), LINEAR if straight else _BEZIER))
            for name, points in (("handle_left", left), ("handle_right", right)):
                _set(curve, f"{name}_type", np.full(len(frames), _FREE_HANDLE))
                _set(curve, name, points[:, index])


class Keys:
    """A track for each joint, one for the hips' place, and one for each face unit. Do not keep it past an undo."""

    def __init__(self, action: bpy.types.Action, writable: bool = False) -> None:
        self.bound = bound = binding.of_gesture(action)
        expression = action.theater_gesture.face
        body = versions.curves_of(action, create=writable)
        units = versions.curves_of(expression, "KEY", create=writable) if expression else ()
        found = {(curve.data_path, curve.array_index): curve for curves in (body, units) for curve in curves}
        self.joints = [
            Track(body, found, bone_path(bone, "rotation_quaternion"), bone, unkeyed)
            for bone, unkeyed in zip(bound.bones, bound.channels(STANCE))
        ]
        self.hips = Track(body, found, bone_path(bound.bones[0], "location"), bound.bones[0], bound.shift[3])
        self.units = [Track(units, found, f'key_blocks["{unit}"].value', "Face", np.zeros(1)) for unit in face.UNITS]
        self.tracks = [*self.joints, self.hips, *self.units]

    def frames(self) -> Array:
        """Where the poses are."""
        return distinct([track.frames() for track in self.tracks if track.curves])

    def read(self, frames: Array) -> Pose:
        """What the timeline shows. Whatever has no keys, or is muted, is as in the stance."""
        values = [np.tile(t.unkeyed, (len(frames), 1)) if t.muted else t.read(frames) for t in self.tracks]
        count = len(self.joints)
        rotations, root = self.bound.rotations(np.stack(values[:count], axis=1)), self.bound.root(values[count])
        return Pose(rotations, root, np.clip(np.hstack(values[count + 1 :]), 0.0, 1.0))

    def write(self, frames: Array, pose: Pose) -> None:
        """Keys whole poses. A face unit gets keys only once it is used, and is then at rest in the other poses."""
        earlier = self.frames()
        channels = quat.continuous(self.bound.channels(pose.rotations))
        columns = [*channels.swapaxes(0, 1), self.bound.location(pose.root), *pose.face.T[..., None]]
        for track, values in zip(self.tracks, columns):
            if track.muted or (track in self.units and not track.curves and not values.any()):
                continue
            if not track.curves:
                track.write(earlier, track.read(earlier))
            there = track.read(frames)
            if track in self.joints and quat.dot(there[0], values[0]) < 0:
                values = -values
            if np.abs(there - values).max() > 1e-6 or not set(frames) <= set(track.frames()):
                track.write(frames, values)
