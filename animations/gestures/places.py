"""Where hands can be sent, and where they must not go, on one body."""

from typing import NamedTuple

import numpy as np

from .. import landmarks
from ..body import Body
from ..holding import CARD_GRIP, CARD_WIDTH
from ..quat import Array, X, Y, Z, dot, length, normalized
from ..reference import REFERENCE
from ..skeleton import INDEX

# A place moves with one of the trunk's six joints, or stays on the stage.
HIPS, WAIST, CHEST, HEAD, STAGE = INDEX["Hips"], INDEX["Spine"], INDEX["Spine2"], INDEX["Head"], INDEX["Head"] + 1
SOLID_CARRIERS = [HIPS, WAIST, CHEST, HEAD]
SEAT_HEIGHT = 0.46
_SQUARENESS = 2.4  # a trunk's section lies between an ellipse (2) and a box


class Desk(NamedTuple):
    """A top that hands can rest on, in metres: how far ahead of the actor its edge is, and how high."""

    edge: float = 0.3
    height: float = 0.75


def arm_length(body: Body) -> float:
    return float(body.joints[INDEX["LeftHand"], 0] - body.joints[INDEX["LeftArm"], 0])


def chest_depth(body: Body) -> float:
    """How far the front of the trunk is ahead of where the actor stands."""
    marks = landmarks.of(body)
    return float(-min(marks["chest"][1], marks["belly"][1]))


class Places:
    """Named points for the left hand, as (carrier, T-pose position), and the trunk as four rounded solids."""

    def __init__(self, body: Body, desk: Desk | None = None) -> None:
        self.marks = marks = landmarks.of(body)
        self.size = arm_length(body) / arm_length(REFERENCE)
        self.shoulder = shoulder = body.joints[INDEX["LeftArm"]]
        self.named = {name: (landmarks.CARRIERS[name], marks[name]) for name in landmarks.CARRIERS if name != "thigh"}
        desk = desk or Desk()
        middle, front = Y + Z, -chest_depth(body) * Y
        wide = max(marks["hip_side"][0] + 0.045, marks["belly_side"][0] + 0.06, shoulder[0] + 0.04)
        drop = np.sqrt(max((0.97 * arm_length(body)) ** 2 - (wide - shoulder[0]) ** 2, 0.01))
        self.named |= {
            "shoulder": (CHEST, shoulder),
            "heart": (CHEST, marks["heart"] * middle),
            "chest": (CHEST, marks["chest"] * middle),
            "front": (CHEST, front + Z * marks["chest"]),  # at chest height, clear of both bosom and belly
            "card": (CHEST, front + (CARD_WIDTH - CARD_GRIP) * X + Z * shoulder),  # cards are one size for everyone
            "side": (HIPS, wide * X + (shoulder[1] - 0.04) * Y + (shoulder[2] - drop) * Z),
            "floor": (STAGE, np.zeros(3)),
            "desk": (STAGE, -max(desk.edge, chest_depth(body) + 0.1) * Y + desk.height * Z),
        }
        hip, knee = body.joints[[INDEX["LeftUpLeg"], INDEX["LeftLeg"]]]
        self._thigh_radius = radius = float((hip + knee)[1] / 2 - marks["thigh"][1])
        # From the hip joint: the two ends of the bone, then the places `thigh` and `knee`.
        self.on_thigh = np.outer([0, 1, 0.62, 0.94], (knee - hip) * Z) - np.outer([0, 0, 1.05, 0.85], radius * Y)
        ends = [[marks[part], marks[f"{part}_side"], marks[f"{part}_back"]] for part in ("hip", "belly", "chest")]
        fronts, sides, backs = np.array([*ends, [marks["mouth"], marks["ear"], marks["head_back"]]]).swapaxes(0, 1)
        trunk, head = shoulder[2] - marks["hip_back"][2], marks["crown"][2] - marks["chin"][2]
        levels = [marks["hip_back"][2], marks["belly"][2], marks["chest"][2], marks["chin"][2] + head / 2]
        self._centres = np.column_stack([np.zeros(4), (fronts + backs)[:, 1] / 2, levels])
        heights = [0.42 * trunk, 0.32 * trunk, 0.4 * trunk, head / 2]
        self._radii = np.column_stack([sides[:, 0], (backs - fronts)[:, 1] / 2, heights])

    def meet(self, body: Body, partner: Body, distance: float, closest: float, head: Array) -> None:
        """Adds places on a partner who faces this actor from `distance`, and then from `closest` after both step up.

        `head` (4, 4) moves T-pose points with the partner's head.
        """
        theirs, step = Places(partner), (distance - closest) / 2
        there = -(distance - step) * Y
        on_them = {name: head[:3] @ [*at, 1.0] if on == HEAD else at for name, (on, at) in theirs.named.items()}
        # Facing us, their right side is on our left; so only depth changes sign.
        self.named |= {f"their_{name}": (STAGE, there + point * (X - Y + Z)) for name, point in on_them.items()}
        highest = self.shoulder[2] + 0.35 * arm_length(body)
        for name in ("their_shoulder", "their_chest_back"):
            self.named[name][1][2] = min(self.named[name][1][2], highest)
        reach = arm_length(body) / (arm_length(body) + arm_length(partner))
        between = -(step + closest * reach) * Y + (self.shoulder[2] + theirs.shoulder[2]) / 2 * Z
        self.named["between"] = (STAGE, between)
        self.shared_size = (self.size + theirs.size) / 2

    def escape_thigh(self, points: Array, hip: Array, knee: Array, margin: Array) -> Array:
        """Like `escape`, from a thigh that tapers toward the knee."""
        bone = knee - hip
        along = np.clip(dot(points - hip, bone) / dot(bone, bone), 0.1, 1.0)
        away = points - hip - along * bone
        radius = self._thigh_radius * (1.24 - 0.44 * along) + margin[..., None]
        return normalized(away) * np.maximum(radius - length(away), 0.0)

    def escape(self, points: Array, into_solids: Array, margin: Array | float) -> Array:
        """The shortest move (..., 3), roughly, that takes each point `margin` clear of the body.

        `into_solids` (..., 4, 4, 4) takes the points' space to the T-pose of each solid's carrier.
        """
        turn = into_solids[..., :3, :3]
        local = sum(turn[..., axis] * points[..., None, axis, None] for axis in range(3))
        local = local + (into_solids[..., :3, 3] - self._centres)
        scaled = np.abs(local) / (self._radii + np.asarray(margin)[..., None, None])
        level = np.cbrt(np.maximum(1.0 - scaled[..., 2] * np.square(scaled[..., 2]), 0.0))
        around = (scaled[..., 0] ** _SQUARENESS + scaled[..., 1] ** _SQUARENESS) ** (1 / _SQUARENESS)
        push = np.maximum(level / np.maximum(around, 0.2) - 1.0, 0.0)
        moves = sum(turn[..., axis, :] * (local[..., axis] * push)[..., None] for axis in range(2))
        return longest(np.asarray(moves), axis=-2)


def longest(moves: Array, axis: int) -> Array:
    """Nearly the longest of several moves: a weighted mean, which never jumps from one to another."""
    weights = dot(moves, moves) ** 2
    return (moves * weights).sum(axis=axis) / (weights.sum(axis=axis) + 1e-14)
