"""A BVH file as it is written: its own joints, units, axes and channels."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from .. import euler, quat
from ..quat import Array

POSITIONS = ("Xposition", "Yposition", "Zposition")
ROTATIONS = ("Xrotation", "Yrotation", "Zrotation")
MAX_VALUES = 40_000_000  # frames times channels: over an hour of 52 joints at 60 frames a second


@dataclass(frozen=True, eq=False)
class Joint:
    name: str
    parent: int  # -1 for a root; parents come first, and a joint's descendants follow it directly
    offset: Array
    channels: tuple[str, ...] = ()
    end: Array | None = None  # its End Site

    @cached_property
    def order(self) -> str:
        """Its rotation order, completed where it has fewer than three rotation channels."""
        listed = "".join(channel[0] for channel in self.channels if channel in ROTATIONS)
        return listed + "".join(axis for axis in "ZXY" if axis not in listed)


@dataclass(frozen=True, eq=False)
class Bvh:
    joints: tuple[Joint, ...]
    values: Array  # (frames, channels), in degrees and the file's unit
    frame_time: float
    loop: tuple[int, int] | None = None  # the frames that a QAvimator project repeats
    notes: tuple[str, ...] = ()  # what the user should know about how it was read or made

    def __len__(self) -> int:
        return len(self.values)

    @property
    def fps(self) -> float:
        """A frame time such as .03333 means 30 exactly."""
        rate = 1 / self.frame_time
        return float(round(rate)) if abs(rate - round(rate)) < 5e-4 * rate else rate

    @property
    def parents(self) -> Array:
        return np.array([joint.parent for joint in self.joints])

    def columns(self) -> list[dict[str, int]]:
        """For each joint, where its channels are in a frame."""
        numbers = iter(range(self.values.shape[1]))
        return [dict(zip(joint.channels, numbers)) for joint in self.joints]

    def rest(self) -> Array:
        """Every joint's position (joints, 3) when all channels are zero."""
        positions = np.array([joint.offset for joint in self.joints], dtype=float)
        for index, joint in enumerate(self.joints):
            if joint.parent >= 0:
                positions[index] += positions[joint.parent]
        return positions

    def rotations(self, dtype: type = np.float64) -> Array:
        """Each joint's rotation from its parent (frames, joints, 4)."""
        channels = np.zeros((self.values.shape[1] + 1, len(self)), dtype=dtype)
        np.multiply(self.values.T, np.pi / 180, out=channels[:-1], casting="same_kind")
        rotations: Array = np.empty((len(self.joints), 4, len(self)), dtype=dtype)
        columns = self.columns()
        for order, batch in batches([joint.order for joint in self.joints], len(self)):
            angles = channels[[[columns[index].get(f"{axis}rotation", -1) for index in batch] for axis in order]]
            rotations[batch] = euler.to_quat(angles.transpose(1, 2, 0), order).swapaxes(1, 2)
        return rotations.transpose(2, 0, 1)

    def translations(self) -> dict[int, Array]:
        """The place in its parent (frames, 3) of each joint that has position channels."""
        adding, places = self.adding_joints(), {}
        for index, (joint, columns) in enumerate(zip(self.joints, self.columns())):
            if not columns.keys().isdisjoint(POSITIONS):
                places[index] = np.tile(joint.offset, (len(self), 1))
                for axis, channel in enumerate(POSITIONS):
                    if channel in columns:
                        places[index][:, axis] *= index in adding
                        places[index][:, axis] += self.values[:, columns[channel]]
        return places

    def adding_joints(self) -> set[int]:
        """Joints whose position channels add to OFFSET. Most programs write channels that replace it.

        Bones keep their length, so channels that stay nearer to zero than to OFFSET must be additions.
        """
        from_zero = from_offset = 0.0
        voters = set()
        sample = self.values[:: max(len(self) // 50, 1)]
        for index, (joint, columns) in enumerate(zip(self.joints, self.columns())):
            if joint.parent >= 0 and set(POSITIONS) <= columns.keys():
                place = sample[:, [columns[channel] for channel in POSITIONS]]
                nearer_zero = quat.length(place).mean() - quat.length(place - joint.offset).mean()
                from_zero, from_offset = from_zero + (nearer_zero < 0), from_offset + (nearer_zero > 0)
                voters.add(index)
        return voters if from_zero > from_offset else set()

    def frames(self, which: slice) -> "Bvh":
        return replace(self, values=self.values[which], loop=None)


def batches(orders: Sequence[str], frames: int) -> Iterator[tuple[str, list[int]]]:
    """Joints of one rotation order, as many at a time as stay in the processor's cache."""
    size = max(8192 // frames, 1)
    for order in set(orders):
        joints = [index for index, its_order in enumerate(orders) if its_order == order]
        yield from ((order, joints[start : start + size]) for start in range(0, len(joints), size))


def compose(
    joints: Sequence[Joint], rotations: Array, translations: Mapping[int, Array], fps: float, adding: bool = False
) -> Bvh:
    """Spells motion out in the joints' channels; the arguments are as `Bvh.rotations` and `translations` give."""
    values = np.empty((sum(len(joint.channels) for joint in joints), len(rotations)))
    rows = iter(values)
    angles: dict[int, Array] = {}
    for order, batch in batches([joint.order for joint in joints], len(rotations)):
        turns = np.ascontiguousarray(rotations.transpose(2, 1, 0)[:, batch]).T
        angles.update(zip(batch, (euler.track(turns, order) * (180 / np.pi)).transpose(1, 2, 0)))
    for index, joint in enumerate(joints):
        for channel, row in zip(joint.channels, rows):
            if channel in ROTATIONS:
                row[:] = angles[index][joint.order.index(channel[0])]
            elif channel in POSITIONS:
                axis = POSITIONS.index(channel)
                row[:] = translations[index][:, axis] if index in translations else joint.offset[axis]
                row -= joint.offset[axis] if adding and joint.parent >= 0 else 0.0
            else:
                row[:] = 1.0  # a scale
    return Bvh(tuple(joints), values.T, 1 / fps)


def channels_for(rotations: Array, preferred_order: str, moves: bool) -> tuple[str, ...]:
    """Channels in which a joint's rotations (frames, 4) run smoothly."""
    order = euler.calmest_order(rotations, preferred_order)
    return (*(POSITIONS if moves else ()), *(f"{axis}rotation" for axis in order))
