"""Puts feet where a gesture wants them, never under the floor."""

import numpy as np

from .. import ik, quat
from ..body import Body
from ..quat import Array, X, Y, Z
from ..skeleton import both
from .intent import AXES, Foot, direction

LEG_JOINTS = np.stack([both(part) for part in ("UpLeg", "Leg", "Foot", "ToeBase")], axis=1)
SIDE_AXES = np.array([[1.0, 1.0, 1.0], [-1.0, 1.0, 1.0]])
_TOE_BEND = np.radians(65)


def numbers(foot: Foot) -> list[float]:
    """A foot as eight values that can be interpolated."""
    return [*(foot.by * AXES), np.radians(foot.pitch), np.radians(foot.turn), *direction(foot.knee)]


def solve(body: Body, hips: Array, turn: Array, feet: Array) -> tuple[Array, Array]:
    """Rotations for LEG_JOINTS (rows, 2, 4, 4), and the thighs' rotations on the stage (rows, 2, 4).

    `hips` (rows, 2, 3) are the hip joints, `turn` (rows, 4) the pelvis, and `feet` (rows, 2, 8) their `numbers`.
    """
    hip, knee, ankle, ball = body.joints[LEG_JOINTS].swapaxes(0, 1)
    pitch, outward = feet[..., 3], feet[..., 4] * SIDE_AXES[:, 0]
    foot = quat.multiply(quat.about(Z, outward), quat.about(X, pitch))
    goal = ankle + feet[..., :3] * SIDE_AXES * body.leg_length
    on_tiptoe = ball[:, 2] - quat.rotate(foot, ball - ankle)[..., 2]
    clearance = np.maximum(goal[..., 2] - on_tiptoe, 0.0)
    goal[..., 2] = on_tiptoe + clearance
    thigh, shin = ik.two_bone(knee - hip, ankle - knee, -Y, goal - hips, feet[..., 5:] * SIDE_AXES)
    toes = quat.about(X, -np.clip(pitch, 0.0, _TOE_BEND) * np.maximum(1.0 - clearance / 0.06, 0.0))
    parents = np.stack([np.broadcast_to(turn[:, None], thigh.shape), thigh, shin], axis=2)
    local = quat.multiply(quat.inverse(parents), np.stack([thigh, shin, foot], axis=2))
    return np.concatenate([local, toes[:, :, None]], axis=2), thigh
