"""A BVH file's motion in the world, and which way is up in it."""

from dataclasses import dataclass

import numpy as np

from ...errors import TheaterError
from .. import quat
from ..bvh.document import Bvh
from ..quat import Array, X, Y, Z
from ..reference import REFERENCE
from ..skeleton import both, levels
from . import figure
from .mapping import map_bones, missing
from .tree import Tree

_AXES = np.array([Y, Z, X, -Y, -Z, -X])
_UNITS = np.array([1.0, 0.1, 0.0254 / 0.45, 0.0254, 0.01, 0.001])  # the odd one is the CMU database's


@dataclass(frozen=True, eq=False)
class Moving:
    """Every joint of a file in its own world."""

    turns: Array  # (frames, joints, 4)
    positions: Array  # (frames, joints, 3)


def in_world(bvh: Bvh) -> Moving:
    parents, turns = bvh.parents, np.ascontiguousarray(bvh.rotations())
    positions = np.tile(np.array([joint.offset for joint in bvh.joints]), (len(bvh), 1, 1))
    for index, place in bvh.translations().items():
        positions[:, index] = place
    for level in levels(parents):
        above = turns[:, parents[level]]
        positions[:, level] = positions[:, parents[level]] + quat.rotate(above, positions[:, level])
        turns[:, level] = quat.multiply(above, turns[:, level])
    return Moving(turns, positions)


def spread(bvh: Bvh, count: int) -> Bvh:
    """About that many frames, from all through the file."""
    return bvh.frames(slice(None, None, max(len(bvh) // count, 1)))


def tree_of(bvh: Bvh, turns: Array, positions: Array) -> Tree:
    """The file's skeleton in one pose."""
    ends = np.array([np.zeros(3) if joint.end is None else joint.end for joint in bvh.joints])
    names = [joint.name for joint in bvh.joints]
    return Tree(names, bvh.parents.tolist(), positions, positions + quat.rotate(turns, ends), Z - Y)


def humanoid(bvh: Bvh, moving: Moving) -> Array:
    """The file's joint (52,) for each canonical one, or -1."""
    mapping = map_bones(tree_of(bvh, moving.turns[0], moving.positions[0]))
    if lacking := missing(mapping):
        raise TheaterError(
            f"This file's skeleton is not a human one: no joint fits {lacking[0]}. "
            "Import it as an armature of its own, or keep the source skeleton."
        )
    if not figure.leg_bones(moving.positions[0, mapping]) > 0:
        raise TheaterError("This file's legs have no length. Export it again with its OFFSET values.")
    return mapping


def metres_per_unit(joints: Array) -> float:
    """A usual unit where one gives these joints (52, 3) a person's size, so that a file keeps its true scale."""
    average = figure.leg_bones(REFERENCE.joints) / figure.leg_bones(joints)
    nearest = _UNITS[np.argmin(np.abs(np.log(_UNITS / average)))]
    return float(nearest if 0.75 < nearest / average < 1.4 else average)


def survey(bvh: Bvh, up: str = "AUTO") -> tuple[Array, float, int]:
    """For any file, human or not: the rotation to the stage, its metres per unit, and the joint that travels."""
    moving = in_world(spread(bvh, 8))
    try:
        mapping = humanoid(bvh, moving)
    except TheaterError:
        size = np.ptp(moving.positions[0], axis=0).max()
        return quat.between(Z if up == "Z" else Y, Z), 1.0 if size < 5 else 0.01, 0
    return to_stage(bvh, moving, mapping, up), metres_per_unit(moving.positions[0, mapping]), int(mapping[0])


def to_stage(bvh: Bvh, moving: Moving, mapping: Array, up: str = "AUTO") -> Array:
    """The rotation from the file's world to ours. People mostly stand, on a floor at zero, as their rest pose does."""
    if up != "AUTO":
        return quat.between({"Y": Y, "Z": Z}[up], Z)

    def stature(joints: Array) -> Array:
        return quat.normalized(joints[..., both("Arm"), :].sum(-2) - joints[..., both("Foot"), :].sum(-2))

    joints = moving.positions[:, mapping]
    lowest = np.median((joints[:, mapping >= 0] @ _AXES.T).min(axis=1), axis=0)
    lowest /= figure.leg_bones(joints[0])
    on_floor, underground = (lowest > -0.06) & (lowest < 0.18), lowest < -0.4
    as_at_rest = _AXES @ stature(bvh.rest()[mapping]) > 0.9
    score = _AXES @ stature(joints).mean(axis=0) + 0.5 * on_floor - 0.4 * underground + 0.85 * as_at_rest
    # X is hardly ever up, and a negative axis more rarely still.
    return quat.between(_AXES[np.argmax(score + np.array([0.2, 0.0, -0.6, -0.7, -0.6, -0.7]))], Z)
