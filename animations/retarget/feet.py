"""Keeps feet flat, on the floor and still wherever they were so in the source."""

import numpy as np

from .. import quat, skeleton
from ..body import Body
from ..quat import Array, Z
from ..skeleton import both

_ANKLES, _TOES, _HIPS, _KNEES = both("Foot"), both("ToeBase"), both("UpLeg"), both("Leg")
_MIRROR = np.array([-1.0, 1.0, 1.0])
_MOST_SWING = np.radians(3.0)  # legs may stray this far from the source's to hold their feet still


def smoothed(values: Array, frames: float) -> Array:
    """A running mean along the first axis, over about that many frames."""
    half = int(frames / 2)
    sums = np.cumsum(np.concatenate([values[:1].repeat(half + 1, 0), values, values[-1:].repeat(half, 0)]), axis=0)
    return (sums[2 * half + 1 :] - sums[: -2 * half - 1]) / (2 * half + 1)


def _stillness(points: Array, fps: float, leg: float) -> Array:
    if len(points) < 2:
        return np.ones(points.shape[:-1])
    speed = quat.length(np.gradient(smoothed(points, 0.05 * fps), axis=0))[..., 0] * fps / leg
    return np.clip((0.6 - speed) / 0.3, 0.0, 1.0)


def level(world: Array, ankles: Array, fps: float, leg: float, most_pitch: float) -> None:
    """Rest poses often have feet tilted. They are flat when they bear weight, with the ankle low and still."""
    low = ankles[..., 2] < np.percentile(ankles[..., 2], 10, axis=0) + 0.015 * leg
    standing = quat.rotate(world[:, _KNEES], Z)[..., 2] > 0.75
    flat = low & standing & (_stillness(ankles, fps, leg) > 0.9)
    if (flat.sum(axis=0) < max(0.1 * fps, 3)).any():
        return
    for pair in (_ANKLES, _TOES):
        seen = [np.median(quat.rotate(quat.inverse(world[rows, j]), Z), axis=0) for rows, j in zip(flat.T, pair)]
        ups = quat.normalized(np.array(seen))
        # A fault of the rest pose is the same in both feet. Otherwise one was on tiptoe, and the flatter one tells.
        if ups[0] @ (ups[1] * _MIRROR) < np.cos(np.radians(12)):
            flatter = np.argmax(ups[:, 2])
            ups[1 - flatter] = ups[flatter] * _MIRROR
        if pair is _ANKLES:
            ups[:, 1] = np.clip(ups[:, 1], -np.sin(most_pitch), np.sin(most_pitch))
        for joint, up in zip(pair, quat.normalized(ups)):
            if np.cos(np.radians(40)) < up[2] < np.cos(np.radians(3)):
                world[:, joint] = quat.multiply(world[:, joint], quat.between(Z, up))


def plant(world: Array, root: Array, body: Body, source: Array, has_toes: bool, fps: float) -> None:
    """Adjusts the root and the legs. `source` (frames, 52, 3) is the source's joints, scaled to this body."""
    leg = float(body.leg_length)
    joints = skeleton.joint_positions(world, root, body.joints)
    soles = np.stack([_ANKLES, _TOES])
    clearance = np.full(len(body.joints), 0.04 * leg)
    clearance[soles] = body.joints[soles, 2]
    clearance[skeleton.below("LeftHand", "RightHand")] = 0.0
    heights = joints[..., 2] - clearance
    floor = float(np.percentile(heights.min(axis=1), 20))
    heights = heights[:, soles] - floor
    guides = source[:, soles if has_toes else np.stack([_ANKLES, _ANKLES])]
    # Of each foot's heel and ball, the lower bears the weight.
    on_ball = np.clip((heights[:, 0] - heights[:, 1]) / (0.02 * leg) + 0.5, 0.0, 1.0) * has_toes
    shares = np.stack([1 - on_ball, on_ball], axis=1)
    near_floor = np.clip((0.08 - heights.min(axis=1) / leg) / 0.03, 0.0, 1.0)
    contact = (_stillness(guides, fps, leg) * shares).sum(axis=1) * near_floor

    strays = (joints[:, soles] - guides)[..., :2]
    slips = (np.diff(strays, axis=0, prepend=strays[:1]) * shares[..., None]).sum(axis=1)
    weights = contact[..., None]
    steps = -(slips * weights).sum(axis=1) / np.maximum(weights.sum(axis=1), 1.0)
    root[:, :2] += np.cumsum(steps, axis=0)
    _swing_legs(world, joints, (slips + steps[:, None]) * weights, contact, fps)

    lowest = heights.min(axis=(1, 2))
    grounded = np.flatnonzero(contact.max(axis=1) > 0.5)
    drop = np.interp(np.arange(len(root)), grounded, lowest[grounded]) if len(grounded) else np.zeros(len(root))
    drop = smoothed(np.minimum(np.minimum(drop, 0.05 * leg), lowest), 0.06 * fps)
    root[:, 2] -= floor + drop
    _bend_toes(world, heights[:, 1] - drop[:, None], body)


def _bend_toes(world: Array, heights: Array, body: Body) -> None:
    """Toes that would point into the floor lie along it. `heights` (frames, 2) is each ball's, above its usual one."""
    toes = body.tips[_TOES] - body.joints[_TOES]
    pointing = quat.rotate(world[:, _TOES], quat.normalized(toes))
    steepest = np.clip((toes[:, 2] - np.maximum(heights, 0.0)) / (1.4 * quat.length(toes)[:, 0]), -1.0, 0.0)
    excess = np.maximum(np.arcsin(steepest) - np.arcsin(np.clip(pointing[..., 2], -1.0, 1.0)), 0.0)
    world[:, _TOES] = quat.multiply(world[:, _TOES], quat.about(quat.X, -np.minimum(excess, np.radians(70))))


def _swing_legs(world: Array, joints: Array, slips: Array, contact: Array, fps: float) -> None:
    """With both feet down the root cannot satisfy both. Each leg swings to make it up, and recovers in the air."""
    legs = joints[:, _ANKLES] - joints[:, _HIPS]
    most = _MOST_SWING * float(quat.length(legs).mean())
    kept = 0.5 ** ((1 - contact) / (0.08 * fps))
    shifts = np.zeros_like(legs)
    for side in range(2):
        shift, track = 0j, []
        for slip, share in zip((slips[:, side] @ (1, 1j)).tolist(), kept[:, side].tolist()):
            shift = shift * share - slip
            if abs(shift) > most:
                shift *= most / abs(shift)
            track.append(shift)
        shifts[:, side, 0], shifts[:, side, 1] = np.real(track), np.imag(track)
    swing = quat.to_vector(quat.between(legs, legs + shifts))
    swing = quat.from_vector(swing * _MOST_SWING / np.maximum(quat.length(swing), _MOST_SWING))
    for joint in (_HIPS, _KNEES):
        world[:, joint] = quat.multiply(swing, world[:, joint])
