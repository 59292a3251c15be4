"""Chooses the keys of a long performance, each curve on its own, so that straight lines between them stay near it."""

from dataclasses import dataclass

import numpy as np

from . import quat
from .body import Body
from .quat import Array
from .skeleton import JOINTS, LOWER_BODY, PARENTS, below

Parts = Array | list[Array]  # vectors or quaternions, component by component
PLANTED_SHARE = 0.3  # of the tolerance, for a foot that stands
STANDING = 0.004  # metres in a frame; what moves less than this stands
_BLOCK = 120  # frames; with a key at each block's ends, all the blocks can be swept at once
_CARRIES = np.array([below(name) for name in JOINTS])  # by joint, itself and all that it carries
_FEET = below("LeftFoot", "RightFoot")
_LINKS = 12  # the hips' place, and the joints from there to a fingertip
_RADIANS_PER_UNIT = 5.5  # the most that a joint turns when each of its values is out by 1
_SHORTEST_LEVER = 0.08  # metres; a twist moves the skin, though not the bone
# Errors seldom all add up, so each block starts this much looser than is certain to do, and tightens where it must.
_LOOSENESS = (5.0, 2.5, 1.0)


@dataclass(frozen=True, eq=False)
class Spelling:
    """How a rig's values stand for the canonical ones, where that is linear."""

    to_joints: Array  # (52, 4, 4)
    to_stage: Array  # (3, 3), for a change in the hips' place


def sparse_keys(values: Array, tolerance: float) -> Array:
    """Which of `values` (frames, curves) to keep, so that no curve is out by more than `tolerance`."""
    return _joined(_sweep(_in_blocks(values), np.float32(tolerance)), len(values))


def certain_slack(tolerance: float) -> float:
    """Metres by which each axis of a bone's place may be out."""
    return tolerance * PLANTED_SHARE / _LINKS


def body_keys(body: Body, values: Array, tolerance: float, scale: float, spelling: Spelling | None) -> Array:
    """Which of `values` to keep, so that no bone's end strays by over `tolerance` metres, or a standing foot's by its
    share. They are four for each joint, then the hips' place in units of `scale` metres (frames, 211).

    With no `spelling` the result cannot be measured, and more keys are kept.
    """
    blocks = _in_blocks(values)
    # A leg has half the links of an arm, and less to spare.
    shares = np.where(LOWER_BODY, 2 * PLANTED_SHARE, 1.0) * tolerance / _LINKS
    sure = np.append(np.repeat(shares / _RADIANS_PER_UNIT / _levers(body), 4), [certain_slack(tolerance) / scale] * 3)
    sure, joint_of = np.tile(sure, (blocks.shape[1], 1)), np.append(np.repeat(range(len(JOINTS)), 4), [0] * 3)
    if not spelling:
        return _joined(_sweep(blocks, sure.astype(np.float32)), len(values))
    # Blender scales a quaternion to length 1, so its w matters only as far as it has turned.
    sure[:, :-3:4] /= np.sqrt(np.maximum(1 - np.abs(blocks[..., :-3:4]).min(axis=0) ** 2, 0.01))

    true = _ends(body, blocks, spelling)
    limits = np.full(true.shape[1:], tolerance**2, np.float32)
    steps = _squared(np.diff(true[:, _FEET], axis=2)) < STANDING**2
    standing = np.pad(steps, ((0, 0), (1, 0), (0, 0))) | np.pad(steps, ((0, 0), (0, 1), (0, 0)))
    limits[_FEET] *= np.where(standing, PLANTED_SHARE**2, 1.0)

    kept, tries = np.zeros(blocks.shape, bool), np.zeros((blocks.shape[1], len(JOINTS)), int)
    open_, last = np.arange(blocks.shape[1]), len(_LOOSENESS) - 1
    while len(open_):
        slack = np.take(_LOOSENESS, tries[open_][:, joint_of]) * sure[open_]
        kept[:, open_] = keys = _sweep(blocks, slack.astype(np.float32))
        strays = _squared(_ends(body, _lines(blocks, keys), spelling) - true)
        blamed = (_CARRIES @ (strays > limits).any(axis=1)).T
        blamed &= tries[open_] < last
        tries[open_] += blamed
        again = np.flatnonzero(blamed.any(axis=1))
        open_, blocks, true, limits = open_[again], blocks.take(again, 1), true.take(again, 3), limits.take(again, 2)
    return _joined(kept, len(values))


def _squared(vectors: Array) -> Array:
    return np.einsum("i...,i...->...", vectors, vectors)


def _levers(body: Body) -> Array:
    """How far from each joint a bone that it carries can reach."""
    reach = quat.length(body.tips - body.joints)[:, 0]
    for joint in range(len(JOINTS) - 1, 0, -1):
        parent = PARENTS[joint]
        reach[parent] = max(reach[parent], reach[joint] + np.linalg.norm(body.joints[joint] - body.joints[parent]))
    return np.maximum(reach, _SHORTEST_LEVER)


def _ends(body: Body, blocks: Array, spelling: Spelling) -> Array:
    """Where each bone's far end is (3, 52, frames, blocks), but for a constant offset."""
    values = np.empty((blocks.shape[-1], blocks.shape[0] * blocks.shape[1]), np.float32)
    np.concatenate([frame.T for frame in blocks], axis=1, out=values)  # in parts that fit the processor's cache
    to_joints, to_stage = (m.swapaxes(-1, -2).astype(np.float32) for m in (spelling.to_joints, spelling.to_stage))
    ends, turns = np.empty((3, len(JOINTS), values.shape[1]), np.float32), list[Parts]()
    for joint, parent in enumerate(PARENTS.tolist()):
        turn = np.einsum("ij,jk->ik", to_joints[joint], values[4 * joint : 4 * joint + 4])
        turn /= np.sqrt(_squared(turn))
        if parent < 0:
            turns.append(turn)
            ends[:, joint] = to_stage @ values[-3:]
        else:
            turns.append(_product(turns[parent], turn))
            ends[:, joint] = ends[:, parent]
            if np.abs(gap := body.joints[joint] - body.tips[parent]).max() > 1e-5:
                ends[:, joint] += _turned(turns[parent], gap)
        ends[:, joint] += _turned(turns[joint], body.tips[joint] - body.joints[joint])
    return ends.reshape(3, len(JOINTS), *blocks.shape[:2])


# As in quat.py, but with each component an array of its own, which is three times as fast on this many rows.
def _product(a: Parts, b: Parts) -> Parts:
    across = _cross(a[1:], b[1:])
    w = a[0] * b[0] - a[1] * b[1] - a[2] * b[2] - a[3] * b[3]
    return [w, *(a[0] * b[axis] + a[axis] * b[0] + across[axis - 1] for axis in (1, 2, 3))]


def _turned(q: Parts, vector: Array) -> Parts:
    twice = _cross(q[1:], (2 * vector).tolist())
    return [q[0] * one + other + plain for one, other, plain in zip(twice, _cross(q[1:], twice), vector.tolist())]


def _cross(a: Parts, b: Parts) -> Parts:
    return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]


def _in_blocks(values: Array) -> Array:
    """(frames of a block, blocks, curves). Neighbours share a frame, and the last block is filled out with its end."""
    blocks = max(-(-(len(values) - 1) // _BLOCK), 1)
    frames = np.minimum(np.arange(_BLOCK + 1)[:, None] + _BLOCK * np.arange(blocks), len(values) - 1)
    return np.asarray(values, np.float32)[frames]


def _joined(kept: Array, count: int) -> Array:
    keys = np.ones((count, kept.shape[-1]), bool)
    keys[:-1] = kept[:-1].swapaxes(0, 1).reshape(-1, kept.shape[-1])[: count - 1]
    return keys


def _sweep(blocks: Array, slack: Array | np.float32) -> Array:
    """Narrows the slopes on which a line from the last key may run, and sets a key before a value that is off them."""
    kept = np.zeros(blocks.shape, bool)
    anchor, run = blocks[0], np.zeros(blocks.shape[1:], np.float32)
    low, high = run - np.inf, run + np.inf
    for frame in range(1, len(blocks)):
        run += 1
        slope = (blocks[frame] - anchor) / run
        kept[frame - 1] = (slope < low) | (slope > high)
        # Arithmetic on 0 and 1 is several times faster than choosing by an irregular mask.
        new = kept[frame - 1].astype(np.float32)
        old = 1 - new
        anchor, run = anchor * old + blocks[frame - 1] * new, run * old + new
        rise, opening = blocks[frame] - anchor, new * np.float32(1e12)
        low, high = np.maximum(low - opening, (rise - slack) / run), np.minimum(high + opening, (rise + slack) / run)
    kept[[0, -1]] = True
    return kept


def _lines(blocks: Array, kept: Array) -> Array:
    """The values on straight lines between the keys."""
    is_key = kept.astype(np.float32)
    lines, ahead = blocks * is_key, np.zeros_like(blocks)
    for frame in range(len(blocks) - 2, 0, -1):  # first, the next key's value and how far off it is
        between = 1 - is_key[frame]
        lines[frame] += lines[frame + 1] * between
        ahead[frame] = (ahead[frame + 1] + 1) * between
    for frame in range(1, len(blocks) - 1):
        lines[frame] += (lines[frame - 1] - lines[frame]) * (ahead[frame] / (ahead[frame] + 1))
    return lines
