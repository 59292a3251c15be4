"""Puts hands where a gesture wants them, with natural elbows and wrists, and keeps them out of the body.

Both arms are solved at once as left arms, in the chest's T-pose space. Each key's elbow and wrist are chosen
first; between keys the wrist travels on an arc while those angles turn, so no joint can flip.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .. import quat
from ..body import Body
from ..quat import Array, X, Y, Z
from ..skeleton import INDEX, both
from . import hands
from .intent import Hand, direction
from .places import CHEST, SOLID_CARRIERS, STAGE, Places, longest
from .score import Score

ARM_JOINTS = np.stack([both(part) for part in ("Shoulder", "Arm", "ForeArm", "Hand")], axis=1)
_MIRROR = np.outer([-1.0, 1.0, 1.0, 1.0], [-1.0, 1.0, 1.0, 1.0])
# An elbow's lift is measured from straight down with the arm held this way. Only the opposite way is singular.
_EASY_REACH = np.array([0.6, -0.8, 0.0])
_TRIED_LIFTS = np.radians(np.linspace(-40, 50, 7))
# The wrist's range: twist (thumb down), bend (toward the palm) and tilt (toward the little finger).
_WRIST_LOW, _WRIST_HIGH = np.radians([-120, -75, -25]), np.radians([105, 65, 42])
_WRIST_EASE = np.radians([120, 70, 35])
_FOREARM_SHARE = 0.6  # of the twist; with no twist bones, the elbow and the wrist share the strain on the skin
_ARC = 0.22
_OVERSHOOT = 0.3
_MARGINS = np.array([0.016, 0.012, 0.002, 0.002])[
    :, None, None
]  # flesh round the wrist, the knuckles and the fingertips


class Limb(NamedTuple):
    collar: Array  # the shoulder blade's rotation vector
    shoulder: Array
    elbow: Array
    wrist: Array
    hinge: Array

    def forearm(self) -> Array:
        return _frame(self.wrist - self.elbow, self.hinge)


class Arms:
    def __init__(self, body: Body, places: Places) -> None:
        self._places = places
        self._collar, self._shoulder, elbow, wrist = body.joints[ARM_JOINTS[0]]
        self._upper, self._lower = float(elbow[0] - self._shoulder[0]), float(wrist[0] - elbow[0])
        self._knuckles = knuckles = max(float(body.joints[INDEX["LeftHandMiddle1"], 0] - wrist[0]), 0.08 * places.size)
        self._touches = {
            name: np.array(offset) * knuckles
            for name, offset in {
                "wrist": (0, 0, 0),
                "palm": (0.7, 0, -0.24),
                "fingers": (1.5, 0, -0.16),
                "tip": (1.75, -0.25, -0.08),
            }.items()
        }

    def solve(
        self, written: Score, carriers: Array, targets: Array, trunk: Array, thighs: Array
    ) -> tuple[Array, Array]:
        """Rotations for ARM_JOINTS (frames, 2, 4, 4) and for the fingers (frames, 2, 15, 4).

        Each key has two hands, with a carrier and a T-pose target each. `trunk` (keys + frames, 7, 4, 4) moves
        T-pose points with each carrier. `thighs` (2, frames, 2, 3) are the hip and knee joints on the stage.
        """
        keys, travel, trailing = written.hands, written.splines["wrists"], written.splines["hands"]
        count = len(keys)
        to_chest = _undone(trunk[:, CHEST])[:, None] @ trunk
        to_chest = np.stack([to_chest, to_chest * _MIRROR], axis=1)
        solids = _undone(to_chest[:, :, SOLID_CARRIERS])
        carried = to_chest[np.arange(count)[:, None], [0, 1], carriers]
        shrugs = np.radians([[hand.shrug for hand in pair] for pair in keys])
        wrists, lifts, angles = self._keys(keys, carried, targets, shrugs, solids[:count])

        free = np.array([[[hand.at == "shoulder"] for hand in pair] for pair in keys]) * _OVERSHOOT
        path = travel(wrists, free)
        # A hand on the mouth must follow the head between keys too.
        anchored, frames = _moved(_undone(carried), wrists), np.arange(count, len(trunk))[:, None]
        for key, share in ((travel.before, 1.0 - travel.eased), (travel.before + 1, travel.eased)):
            path += share[..., None] * (_moved(to_chest[frames, [0, 1], carriers[key]], anchored[key]) - wrists[key])
        span = np.maximum(quat.length(np.diff(wrists, axis=0)) - 0.15, 0.0)[travel.before]
        away = quat.normalized((path - 0.15 * Y) * (0.6 * X + Y))
        # Low down, a hand lifts before it crosses, as it does when the elbow bends first.
        low = np.clip((self._shoulder[2] - path[..., 2:]) / self._upper - 0.5, 0.0, 1.0)
        path += (away + low * (0.5 * X + 0.9 * Z)) * span * _ARC * np.sin(np.pi * travel.eased)[..., None]

        # The hand leads: an elbow lifts late and drops early, or it would flap like a wing.
        start, change = lifts[travel.before], np.diff(lifts, axis=0)[travel.before]
        lifts = start + change * travel.eased - np.abs(change) * travel.eased * (1.0 - travel.eased)
        shrugs, angles = travel(shrugs, _OVERSHOOT), trailing(angles, free)
        limb = self._limb(path, lifts, shrugs)
        outline = trailing(np.array([[hands.outline(hand.shape) for hand in pair] for pair in keys])) * self._knuckles
        points = limb.wrist + np.moveaxis(outline @ (limb.forearm() @ _wrist_turn(angles)).swapaxes(-1, -2), 2, 0)
        hip, knee = _moved(to_chest[count:, :, STAGE], thighs)
        moves = [
            self._places.escape(points, solids[count:], _MARGINS),
            self._places.escape_thigh(points, hip, knee, _MARGINS),
        ]
        limb = self._limb(path + longest(np.concatenate(moves), axis=0), lifts, shrugs)

        shapes = np.array([[hands.shape(hand.shape) for hand in pair] for pair in keys])
        share = trailing.eased[..., None, None]
        fingers = quat.normalized(shapes[trailing.before] * (1.0 - share) + shapes[trailing.before + 1] * share)
        joints = _rotations(limb, angles)
        joints[:, 1] *= hands.MIRROR
        fingers[:, 1] *= hands.MIRROR
        return joints, fingers

    def _keys(
        self, keys: Sequence[Sequence[Hand]], carried: Array, targets: Array, shrugs: Array, solids: Array
    ) -> tuple[Array, Array, Array]:
        """Each key's wrist position, elbow lift and wrist angles."""
        ways = np.array([[(direction(hand.palm), direction(hand.fingers)) for hand in pair] for pair in keys])
        palms, fingers = np.moveaxis(ways @ carried[..., :3, :3].swapaxes(-1, -2), 2, 0)
        touches = np.array([[self._touches[hand.touch] for hand in pair] for pair in keys])[..., None]
        wished = np.radians([[hand.elbow for hand in pair] for pair in keys])
        targets = _moved(carried, targets)

        def facing(forearm: Array) -> Array:
            """The hand as wished. What is not said follows the forearm; said fingers outrank the palm."""
            along = fingers + (quat.dot(fingers, fingers) == 0) * (forearm - palms * quat.dot(forearm, palms))
            return _frame(along, -palms)

        rough = self._limb(targets, wished, shrugs)
        wrists = targets - (facing(rough.wrist - rough.elbow) @ touches)[..., 0]
        tried = wished + _TRIED_LIFTS[:, None, None]
        limbs = self._limb(wrists, tried, shrugs)
        forearms = limbs.forearm()
        angles = _wrist_angles(forearms, facing(forearms[..., 0]))
        beyond = angles - np.clip(angles, _WRIST_LOW, _WRIST_HIGH)
        points = np.stack([limbs.elbow, (limbs.elbow + limbs.wrist) / 2])
        inside = quat.length(self._places.escape(points, solids, 0.03))[..., 0].sum(axis=0)
        strain = ((angles / _WRIST_EASE) ** 2 * 0.35 + 3.0 * beyond**2).sum(axis=-1)
        cost = 3.0 * _TRIED_LIFTS[:, None, None] ** 2 + strain + 40.0 * inside
        # A soft minimum, so that like keys get like elbows.
        liking = np.exp((cost.min(axis=0) - cost) / 0.12)
        lifts = (tried * liking).sum(axis=0) / liking.sum(axis=0)
        for _ in range(2):
            forearm = self._limb(wrists, lifts, shrugs).forearm()
            angles = np.clip(_wrist_angles(forearm, facing(forearm[..., 0])), _WRIST_LOW, _WRIST_HIGH)
            wrists = targets - (forearm @ _wrist_turn(angles) @ touches)[..., 0]
        return wrists, lifts, angles

    def _limb(self, wrist: Array, lift: Array, shrug: Array) -> Limb:
        upper, lower = self._upper, self._lower
        out, back, up = np.moveaxis((wrist - self._shoulder) / (upper + lower), -1, 0)
        # The shoulder rises with a high hand, and comes forward with one that reaches ahead or across.
        rise = shrug + 0.56 * np.maximum(up + 0.15, 0.0) ** 1.5
        ahead = 0.3 * np.maximum(-back - 0.4, 0.0) + 0.45 * np.maximum(-out, 0.0)
        collar = -rise[..., None] * Y - np.minimum(ahead, 0.4)[..., None] * Z
        shoulder = self._collar + quat.rotate(quat.from_vector(collar), self._shoulder - self._collar)

        along, distance = quat.normalized(wrist - shoulder), quat.length(wrist - shoulder) / (upper + lower)
        # An arm that nears its full length slows down, or the elbow would snap straight.
        distance = np.where(distance > 0.94, 0.94 + 0.057 * np.tanh((distance - 0.94) / 0.057), distance)
        distance = np.maximum(distance, 0.26) * (upper + lower)
        halfway = along + _EASY_REACH
        down = -Z + halfway * along[..., 2:] / np.maximum(quat.dot(halfway, _EASY_REACH), 1e-6)
        pole = down * np.cos(lift)[..., None] + quat.cross(along, down) * np.sin(lift)[..., None]
        on_line = (upper**2 - lower**2 + distance**2) / (2 * distance)
        elbow = shoulder + along * on_line + pole * np.sqrt(np.maximum(upper**2 - on_line**2, 0.0))
        return Limb(collar, shoulder, elbow, shoulder + along * distance, quat.cross(along, pole))


def _rotations(limb: Limb, angles: Array) -> Array:
    upper, lower = limb.elbow - limb.shoulder, limb.wrist - limb.elbow
    collar = quat.from_vector(limb.collar)
    arm = quat.multiply(quat.inverse(collar), quat.from_matrix(_frame(upper, limb.hinge)))
    bend = np.arccos(np.clip(quat.dot(quat.normalized(upper), quat.normalized(lower))[..., 0], -1.0, 1.0))
    twist = angles[..., 0] * _FOREARM_SHARE
    forearm = quat.multiply(quat.about(Z, -bend), quat.about(X, twist))
    hand = quat.from_matrix(_wrist_turn(angles - twist[..., None] * X))
    return np.stack([collar, arm, forearm, hand], axis=2)


def _frame(along: Array, top: Array) -> Array:
    """The rotation matrix that lays X along, with Z as near to `top` as can be."""
    x = quat.normalized(along)
    y = quat.normalized(quat.cross(top, x))
    return np.stack(np.broadcast_arrays(x, y, quat.cross(x, y)), axis=-1)


def _wrist_angles(forearm: Array, hand: Array) -> Array:
    m = forearm.swapaxes(-1, -2) @ hand
    twist, tilt = np.arctan2(-m[..., 1, 2], m[..., 2, 2]), np.arctan2(-m[..., 0, 1], m[..., 0, 0])
    return np.stack([twist, np.arcsin(np.clip(m[..., 0, 2], -1.0, 1.0)), tilt], axis=-1)


def _wrist_turn(angles: Array) -> Array:
    (ca, cb, cc), (sa, sb, sc) = np.moveaxis(np.cos(angles), -1, 0), np.moveaxis(np.sin(angles), -1, 0)
    rows = [
        [cb * cc, -cb * sc, sb],
        [ca * sc + sa * sb * cc, ca * cc - sa * sb * sc, -sa * cb],
        [sa * sc - ca * sb * cc, sa * cc + ca * sb * sc, ca * cb],
    ]
    return np.moveaxis(np.array(rows), (0, 1), (-2, -1))


def _moved(matrix: Array, points: Array) -> Array:
    return (matrix[..., :3, :3] @ points[..., None])[..., 0] + matrix[..., :3, 3]


def _undone(matrix: Array) -> Array:
    """The inverse of a turn and a shift."""
    inverse = matrix.copy()
    inverse[..., :3, :3] = matrix[..., :3, :3].swapaxes(-1, -2)
    inverse[..., :3, 3] = -(matrix[..., None, :3, 3] @ matrix[..., :3, :3])[..., 0, :]
    return inverse
