"""The canonical skeleton: 52 joints with Mixamo's names, resting in a T-pose.

The figure faces -Y, with its left along +X and its soles on Z = 0; palms are down and legs hang straight.
At rest every joint's axes are the world's, so a rotation means the same on every body.
"""

from collections.abc import Iterator

import numpy as np

from . import quat
from .quat import Array

SIDES = ("Left", "Right")
FINGERS = ("Thumb", "Index", "Middle", "Ring", "Pinky")


def _chains() -> Iterator[list[str]]:
    yield ["Hips", "Spine", "Spine1", "Spine2", "Neck", "Head"]
    for side in SIDES:
        yield ["Spine2", *(side + part for part in ("Shoulder", "Arm", "ForeArm", "Hand"))]
        for finger in FINGERS:
            yield [f"{side}Hand", *(f"{side}Hand{finger}{n}" for n in (1, 2, 3))]
    for side in SIDES:
        yield ["Hips", *(side + part for part in ("UpLeg", "Leg", "Foot", "ToeBase"))]


_PARENT_OF = {child: parent for chain in _chains() for parent, child in zip(chain, chain[1:])}  # noqa: RUF007

JOINTS = ("Hips", *_PARENT_OF)
INDEX = {name: index for index, name in enumerate(JOINTS)}
PARENTS = np.array([-1, *(INDEX[parent] for parent in _PARENT_OF.values())])


def both(part: str) -> Array:
    """The left and right joints of that name: `both("Hand")`."""
    return np.array([INDEX[side + part] for side in SIDES])


def below(*names: str) -> Array:
    """A mask (52,) of these joints and all that they carry."""
    mask = np.isin(JOINTS, names)
    for joint in range(1, len(JOINTS)):
        mask[joint] |= mask[PARENTS[joint]]
    return mask


def levels(parents: Array) -> list[Array]:
    """The joints at each depth under the roots. Parents must come before their children."""
    depth = np.zeros(len(parents), dtype=int)
    for joint, parent in enumerate(parents):
        depth[joint] = 0 if parent < 0 else depth[parent] + 1
    return [np.flatnonzero(depth == level) for level in range(1, depth.max() + 1)]


LEVELS = levels(PARENTS)
LOWER_BODY = below("LeftUpLeg", "RightUpLeg") | (PARENTS < 0)


def world_rotations(rotations: Array) -> Array:
    """From parent-relative rotations (..., 52, 4)."""
    world = np.array(rotations, dtype=float)
    for level in LEVELS:
        world[..., level, :] = quat.multiply(world[..., PARENTS[level], :], world[..., level, :])
    return world


def local_rotations(world: Array) -> Array:
    local = quat.multiply(quat.inverse(world[..., PARENTS, :]), world)
    local[..., 0, :] = world[..., 0, :]
    return local


def joint_positions(world: Array, root: Array, joints: Array) -> Array:
    """Where joints resting at `joints` (..., 52, 3) are, given world rotations and the hips' position."""
    positions = quat.rotate(world[..., PARENTS, :], joints - joints[..., PARENTS, :])
    positions[..., 0, :] = root
    for level in LEVELS:
        positions[..., level, :] += positions[..., PARENTS[level], :]
    return positions
