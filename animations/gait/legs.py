"""From footprints to the legs' rotations."""

from typing import NamedTuple

import numpy as np

from .. import quat
from ..body import Body, once_per_body
from ..easing import ease
from ..quat import Array, X, Y, Z
from ..skeleton import both

SIDE = np.array([1.0, -1.0])  # left, right
STANCE = 0.108  # leg lengths from the middle to each foot of a standing actor
TOE_OUT = 0.12
HIPS, KNEES, ANKLES, TOES = (both(part) for part in ("UpLeg", "Leg", "Foot", "ToeBase"))
JOINTS = np.concatenate([HIPS, KNEES, ANKLES, TOES])
_HEEL = 0.06  # leg lengths behind the ankle
_STRAIGHTEST = 0.9985  # of a leg's length: the knee keeps about six degrees


class Footing(NamedTuple):
    """Both feet (rows, 2), seen from an actor who stands at the origin and faces -Y."""

    ankles: Array
    yaw: Array
    pitch: Array
    toe_pitch: Array
    lift: Array


class _Build(NamedTuple):
    """Both legs (rows, 2) at rest."""

    sockets: Array  # from the pelvis to the hip joints
    ankles: Array
    ball: Array  # from the ankle
    heel: Array
    knee_height: Array
    thigh: Array
    shin: Array


@once_per_body
def _build(bodies: Body) -> _Build:
    hips, knees, ankles, toes = (bodies.joints.take(pair, axis=1) for pair in (HIPS, KNEES, ANKLES, TOES))
    thigh, shin = hips[..., 2] - knees[..., 2], knees[..., 2] - ankles[..., 2]
    return _Build(hips - bodies.joints[:, :1], ankles, toes - ankles, heel(bodies), knees[..., 2], thigh, shin)


def seated_hips(seat_height: Array, leg: Array) -> Array:
    """The height of the hip joints of someone sitting."""
    return seat_height + 0.075 * leg


def heel(bodies: Body) -> Array:
    """From each ankle to where its heel meets the floor, at rest (rows, 2, 3)."""
    return Y * _HEEL * bodies.leg_length[:, None, None] - Z * bodies.joints[:, ANKLES, 2:]


def footing(state: Array, bodies: Body) -> Footing:
    leg, build = bodies.leg_length[:, None], _build(bodies)
    yaw = state["foot_yaw"] + SIDE * TOE_OUT
    # On a seat too high for the legs, the heels rise, and then the feet leave the floor for its rung.
    short = seated_hips(state["seat_height"][:, None], leg) - build.knee_height - 0.085 * leg
    short = np.maximum(short, 0.0) * ease(state["seated"], 0.65, 1.0)[:, None]
    pitch = state["foot_pitch"] + np.minimum(short * 8, 0.36)
    perched = 1.25 * np.maximum(short - 0.07, 0.0)
    lift = state["foot_lift"] + perched

    # The foot rolls about its ball when the heel is up, and about its heel when the toes are.
    pivot = np.where(pitch[..., None] > 0, build.ball, build.heel)
    cos, sin = np.cos(pitch), np.sin(pitch)
    back = build.ankles[..., 1] + pivot[..., 1] * (1 - cos) + pivot[..., 2] * sin
    up = pivot[..., 2] * (1 - cos) - pivot[..., 1] * sin
    places = state["feet"].astype(float)
    places[..., 0] += SIDE * STANCE * leg - back * np.sin(yaw)
    places[..., 1] += back * np.cos(yaw) + np.minimum(0.85 * perched, 0.2)
    places[..., 2] += build.ankles[..., 2] + up + lift
    # Toes lie flat until there is room under them.
    return Footing(places, yaw, pitch, np.minimum(pitch, lift / (0.075 * leg)), lift)


def spans(root: Array, hips: Array, feet: Footing, bodies: Body) -> Array:
    """From each ankle to its hip joint (rows, 2, 3)."""
    return root[:, None] + quat.rotate(hips[:, None], _build(bodies).sockets) - feet.ankles


def within_reach(span: Array, feet: Footing, bodies: Body, softness: float = 0.003) -> Array:
    """How far the hips must sink (rows,) for both legs to reach. It sets in softly, so the knees never snap."""
    build = _build(bodies)
    longest = _STRAIGHTEST * (build.thigh + build.shin)
    level = span[..., 0] ** 2 + span[..., 1] ** 2
    # A foot in the air can fall short.
    excess = (span[..., 2] - 0.7 * feet.lift - np.sqrt(np.maximum(longest**2 - level, 0.3 * longest**2))) / softness
    return softness * np.logaddexp(np.logaddexp(excess[:, 0], excess[:, 1]), 0.0)


def solve(span: Array, sink: Array, hips: Array, feet: Footing, bodies: Body) -> Array:
    """The rotations of JOINTS (rows, 8, 4). Legs hang straight in the T-pose, so this is simpler than ik.two_bone."""
    reach = sink[:, None, None] * Z - span
    *_, thigh, shin = _build(bodies)
    far = np.maximum(quat.length(reach)[..., 0], 1e-9)
    x, y, z = reach[..., 0] / far, reach[..., 1] / far, reach[..., 2] / far
    far = np.maximum(np.minimum(far, _STRAIGHTEST * (thigh + shin)), np.abs(thigh - shin) + 1e-6)
    ahead = (thigh * thigh - shin * shin + far * far) / (2 * far)
    aside = np.sqrt(np.maximum(thigh * thigh - ahead * ahead, 0.0))
    raised = np.arctan2(aside, ahead)

    # The straight leg swings to the ankle, and twists so that the knee points between the foot and straight ahead.
    down, outward = np.maximum(1.0 - z, 1e-9), 0.7 * (feet.yaw - SIDE * 0.04)
    cos, sin = np.cos(outward), np.sin(outward)
    tipped = (x * cos + y * sin) / down
    twist = np.arctan2(sin - y * tipped, cos - x * tipped)
    upper = quat.multiply(quat.normalized(quat.joined(down, y, -x, 0.0)), _turned(twist, -raised))
    knee = quat.about(X, raised + np.arctan2(aside, far - ahead))
    above = np.concatenate([hips[:, None], hips[:, None], quat.multiply(upper, knee)], axis=1)
    local = quat.multiply(quat.inverse(above), np.concatenate([upper, _turned(feet.yaw, feet.pitch)], axis=1))
    return np.concatenate([local[:, :2], knee, local[:, 2:], quat.about(X, feet.toe_pitch - feet.pitch)], axis=1)


def _turned(yaw: Array, pitch: Array) -> Array:
    """The rotation that pitches about X, and then turns about Z."""
    halves = np.array([yaw, pitch]) / 2
    (cos, level), (sin, tipped) = np.cos(halves), np.sin(halves)
    return quat.joined(cos * level, cos * tipped, sin * tipped, sin * level)
