"""The hips, spine and head: breathing, shifting weight, walking, sitting and stooping."""

import numpy as np

from .. import quat
from ..body import Body
from ..easing import ease, mix
from ..quat import Array
from ..skeleton import INDEX, both
from .legs import HIPS, SIDE, seated_hips

JOINTS = np.array([*(INDEX[name] for name in ("Hips", "Spine", "Spine1", "Spine2", "Neck", "Head")), *both("Shoulder")])
_PITCH, _ROLL, _YAW = range(3)  # forward, to the left, and to the left

# How each movement is shared between the hips, the three joints of the spine, the neck and the head.
_BREATH = np.array([0.0, 0.003, -0.009, -0.012, 0.011, 0.006])
_LEAN = np.array([0.6, 0.2, 0.15, 0.05, -0.3, -0.35])
_STOOP = np.array([0.55, 0.2, 0.15, 0.1, -0.1, -0.1])
_SLUMP = np.array([-0.03, 0.06, 0.1, 0.13, 0.14, 0.02])
_SITTING = np.array([-0.22, 0.1, 0.06, 0.03, 0.03, 0.0])
_HIP_DROP = np.array([1.0, -0.65, -0.55, -0.2, 0.2, 0.2])
_TWIST = np.array([1.0, -0.55, -0.7, -0.7, 0.5, 0.45])
_LAG = np.array([1.0, -0.3, -0.35, -0.35, -0.3, -0.3])
_REACHING = np.array([0.1, 0.25, 0.3, 0.35, 0.0, 0.0])
_POISE = np.array([0.0, 0.3, 0.35, 0.35, 0.0, 0.0])
_GLANCE = np.array([0.0, 0.0, 0.0, 0.1, 0.4, 0.5])
_DRIFTS, _DRIFT_NUMBERS = np.array([3.1, 4.3, 9.0, 13.0, 11.0, 7.0])[:, None], np.arange(2, 8)[:, None]  # periods


def quirk(state: Array, number: int) -> Array:
    """A habit of each actor's own, from -1 to 1."""
    return np.sin(state["seed"] * (12.9898 + 7.233 * number) + number)


def drift(state: Array, time: Array, period: float | Array, number: int | Array) -> Array:
    """A slow wander from -1 to 1 that does not visibly repeat."""
    angle = 2 * np.pi * time / period + state["seed"] * (1.0 + number)
    return 0.65 * np.sin(angle) + 0.35 * np.sin(angle * 1.618 + number)


def weight_shift(state: Array, time: Array) -> Array:
    """People rest on one leg for a while, then change. Positive is the left."""
    return mix(np.tanh(2.5 * drift(state, time, 23.0, 1)), 1.5 * np.sign(state["stance"]), np.abs(state["stance"]))


def carry(state: Array, time: Array, bodies: Body) -> tuple[Array, Array, Array]:
    """The hips' place (rows, 3), and JOINTS as rotation vectors and as rotations, in the actor's own view."""
    leg, seated = bodies.leg_length, state["seated"].astype(float)
    striding, running, drunk = state["striding"], state["running"], state["drunk"]
    upright = 1 - ease(seated, 0.0, 0.4)
    idle = upright * (1 - ease(striding, 0.0, 0.4))
    breath = np.sin(2 * np.pi * time / (4.2 + 0.4 * quirk(state, 0)) + state["seed"])
    reeling, lurching, nodding, tilting, glancing, rocking = drift(state, time, _DRIFTS, _DRIFT_NUMBERS)
    resting = weight_shift(state, time) * idle
    support = state["support"] * upright
    reel = drunk * reeling * mix(0.5, 1.0, upright)
    bend, crouch, toward = _stoop(state, bodies)

    # Sitting down or getting up, the shoulders go forward over the feet while the hips are behind them.
    lowering = np.maximum(leg - seated_hips(state["seat_height"], leg), 0.0)
    folding = np.sin(np.pi * mix(seated, ease(seated), 0.3)) ** 2 * np.minimum(0.25 + 1.25 * lowering / leg, 0.85)
    lean = 0.02 * striding + 0.13 * running + 0.02 * state["brisk"] * striding - state["lean"][:, 1] + folding
    lean += 0.06 * drunk * lurching

    angles = np.zeros((len(state), len(JOINTS), 3))
    spine = angles[:, :6]
    pitches = (
        (breath, _BREATH),
        (lean, _LEAN),
        (bend, _STOOP),
        (state["weary"] + 0.35 * drunk - 0.15 * state["brisk"], _SLUMP),
        (ease(seated, 0.6, 1.0), _SITTING),
        (0.02 * nodding, _GLANCE),
    )
    rolls = (
        (-0.04 * resting - 0.06 * support * np.minimum(striding + 0.3, 1.0), _HIP_DROP),
        (state["lean"][:, 0] + 0.17 * reel, _LEAN),
        (0.015 * tilting + 0.2 * reel, _GLANCE),
    )
    # The hips stay with the feet in a turn, and the head leads it.
    yaws = (
        (-(0.085 + 0.04 * running + 0.02 * state["brisk"]) * state["swing"] * upright, _TWIST),
        (0.275 * (state["foot_yaw"][:, 0] + state["foot_yaw"][:, 1]) * upright, _LAG),
        (0.04 * glancing * (1 - state["gazing"]), _GLANCE),
        (toward, _REACHING),
    )
    for axis, movements in enumerate((pitches, rolls, yaws)):
        amounts, shares = zip(*movements)
        spine[..., axis] = np.array(amounts).T @ np.array(shares)
    spine += state["poise"][:, None] * _POISE[:, None]
    angles[:, 6:, _ROLL] = SIDE * (0.15 - 0.012 * breath + 0.06 * state["weary"] - state["hunch"])[:, None]
    angles[:, 6:, _YAW] = (0.04 * state["swing"] * upright)[:, None] - SIDE * 0.12 * state["weary"][:, None]

    # The hip joints are placed, and the pelvis turns about them.
    sockets = (bodies.joints[:, HIPS[0]] + bodies.joints[:, HIPS[1]]) / 2
    above = bodies.joints[:, 0] - sockets
    sockets[:, 0] += leg * (
        0.026 * resting + support * (0.034 - 0.009 * np.minimum(striding, 1)) + 0.045 * reel * upright
    )
    sockets[:, 1] += upright * (leg * (0.1 * bend - 0.018 * idle + 0.005 * idle * rocking))
    sockets[:, 1] += 0.25 * crouch
    sockets[:, 2] -= state["dip"] + crouch + leg * (0.008 * state["weary"] + 0.012 * drunk)
    sockets[:, 2] = mix(sockets[:, 2], seated_hips(state["seat_height"], leg), ease(seated, 0.04, 0.86))
    turns = quat.from_vector(angles)
    return sockets + quat.rotate(turns[:, 0], above), angles, turns


def _stoop(state: Array, bodies: Body) -> tuple[Array, Array, Array]:
    """The bend, crouch and twist that bring a shoulder within an arm's length of what its hand reaches for."""
    if not state["reaching"].any():
        return np.zeros(len(state)), np.zeros(len(state)), np.zeros(len(state))
    weight = ease(state["reaching"])
    joints, leg, seated = bodies.joints, bodies.leg_length, state["seated"]
    shoulder = joints[:, INDEX["LeftArm"]]
    arm, back = joints[:, INDEX["LeftHand"], 0] - shoulder[:, 0] + 0.02, shoulder[:, 2] - leg
    x, y, z = state["reach"].T
    hips = mix(leg, seated_hips(state["seat_height"], leg), seated)
    crouch = np.clip(0.75 * (0.88 * leg - z), 0.0, 0.62 * leg) * (1 - seated)
    # The hips, the shoulder and the thing make a triangle.
    ahead, up = np.hypot(x, y) + 0.45 * crouch + 0.06, z - hips + crouch
    far = np.hypot(ahead, up)
    opening = np.arccos(np.clip((back**2 + far**2 - arm**2) / (2 * back * far), -1.0, 1.0))
    bend = np.clip(1.2 * (np.arctan2(ahead, up) - opening), 0.04, 1.7)
    toward = np.clip(np.arctan2(x, -y), -1.2, 1.2) * 0.7 - 0.2 * SIDE[state["reach_hand"]]
    return bend * weight, crouch * weight, toward * weight
