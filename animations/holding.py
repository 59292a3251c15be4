"""Where props and score cards are while actors hold them."""

import numpy as np

from .body import Body
from .pose import Pose
from .quat import Array
from .skeleton import both

_PALM = np.stack([both("HandMiddle1"), both("HandMiddle3"), both("HandThumb3")])
_FINGERTIPS = both("HandMiddle2")


def grips(pose: Pose, bodies: Body) -> tuple[Array, Array]:
    """The middle of each hand's grasp, and where its fingers pinch a card: both (rows, 2, 3)."""
    positions = pose.positions(bodies.joints)
    return positions[:, _PALM].mean(axis=1), positions[:, _FINGERTIPS]


def prop_places(resting: Array, number: int, height: float, actors: Array, grasps: Array) -> Array:
    """One prop's place (times,), upright in the hand of whoever holds `number`, or else `resting`.

    `actors` (times, cast) is their state and `grasps` (times, cast, 2, 3) their hands.
    """
    places = resting.copy()
    time, actor, hand = np.nonzero(actors["held"] == number)
    places["position"][time] = grasps[time, actor, hand] - (0.0, 0.0, height / 2)
    places["heading"][time] = actors["heading"][time, actor]
    return places


def card_digits(state: Array) -> Array:
    """The digit in each hand (rows, 2), or -1. The tens are in the right hand, which the audience reads first."""
    score = state["cards"].astype(int)[:, None] - 1
    return np.where(score < 0, -1, score // (1, 10) % 10)
