"""Where props and score cards are while actors hold them. A place is a position and a quaternion: (..., 7)."""

import numpy as np

from . import quat, skeleton
from .body import Body
from .pose import Pose
from .quat import Array, X, Y, Z
from .skeleton import INDEX, both

_PALM = np.stack([both("HandMiddle1"), both("HandMiddle3"), both("HandThumb3")])
_FINGERS, _HANDS = both("HandMiddle3"), both("Hand")
HELD_AT = 0.6  # of a prop's height
CARD_WIDTH, CARD_GRIP = 0.2, 0.005  # metres; the grip is how far in from the outer edge the fingers' last joints are
_TO_CARD = 0.014 * Y - 0.1 * Z  # from those joints, back to the card and down to its base
_TILTS_FROM = 0.1  # metres under the neck


def has_hands_full(state: Array) -> Array:
    return state["held"].any(axis=1) | (state["cards"] > 0)


def grips(pose: Pose, bodies: Body, heading: Array) -> tuple[Array, Array]:
    """For each hand, the place of its grasp, and that of a card held by its outer edge: both (rows, 2, 7)."""
    world = skeleton.world_rotations(pose.rotations)
    positions = skeleton.joint_positions(world, pose.root, bodies.joints)
    grasps = positions[:, _PALM].mean(axis=1)
    upright = np.repeat(quat.about(Z, heading)[:, None], 2, axis=1)
    # A glass is carried level, and follows the thumb's side of the hand only when raised to the face.
    raised = np.clip((grasps[..., 2] - positions[:, INDEX["Neck"], None, 2]) / _TILTS_FROM + 1, 0, 1)
    tilt = quat.blend(quat.IDENTITY, quat.between(Z, quat.rotate(world[:, _HANDS], -Y)), raised)
    chest = np.repeat(world[:, INDEX["Spine2"], None], 2, axis=1)
    fingers = positions[:, _FINGERS]
    apart = quat.dot(fingers[:, :1] - fingers[:, 1:], quat.rotate(chest[:, :1], X))
    # Between hands that are too close, the cards slide outward rather than overlap.
    inward = np.clip((apart - CARD_WIDTH) / 2, -CARD_WIDTH / 2, CARD_WIDTH / 2 - CARD_GRIP)
    cards = fingers + quat.rotate(chest, _TO_CARD + inward * np.stack([-X, X]))
    return np.dstack([grasps, quat.multiply(tilt, upright)]), np.dstack([cards, chest])


def prop_places(resting: Array, number: int, height: float, actors: Array, grasps: Array) -> Array:
    """One prop's place at each time: in the hand of whoever holds `number`, or else `resting` (see state.PROP).

    `actors` (times, cast) is their state and `grasps` (times, cast, 2, 7) their hands.
    """
    places = np.hstack([resting["position"], prop_rotations(resting)])
    time, actor, hand = np.nonzero(actors["held"] == number)
    places[time] = grasps[time, actor, hand]
    places[time, :3] -= quat.rotate(places[time, 3:], Z * height * HELD_AT * prop_scales(resting[time]))
    return places


def prop_rotations(props: Array) -> Array:
    """The quaternions of rows of state.PROP."""
    return quat.multiply(quat.about(Z, props["heading"]), quat.from_vector(props["tilt"]))


def prop_scales(props: Array) -> Array:
    """Along each prop's own axes, from the middle of its base."""
    return np.exp(props["growth"], dtype=float)


def card_digits(state: Array) -> Array:
    """The digit in each hand (rows, 2), or -1. The tens are in the right hand, which the audience reads first."""
    score = state["cards"].astype(int)[:, None] - 1
    return np.where(score < 0, -1, score // (1, 10) % 10)
