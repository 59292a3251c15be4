"""What a gesture means to do, on any body: key poses in a director's words.

A key says only what changes; the rest holds. Every gesture begins and ends at rest. Hands and feet are
described from their own side, so one description serves the left and the right.
"""

import dataclasses
from dataclasses import dataclass
from functools import cache
from typing import Literal

import numpy as np

from ..quat import Array, X, Y, Z

Triple = tuple[float, float, float]
Face = dict[str, float]  # face units; a name without its Left or Right means both
_WAYS = {"out": X, "in": -X, "forward": -Y, "back": Y, "up": Z, "down": -Z}
AXES = np.array([1.0, -1.0, 1.0])  # turns (out, forward, up) into the left side's (x, y, z)


@cache
def direction(words: str) -> Array:
    """`up up in` is mostly up, and a little toward the body's middle. No words is no direction."""
    total = sum((_WAYS[word] for word in words.split()), np.zeros(3))
    return total / max(float(np.linalg.norm(total)), 1e-9)


@dataclass(frozen=True)
class Hand:
    """Directions turn with the part of the body that the place is on."""

    at: str  # one of places.py's
    by: Triple  # out, forward and up from there, in centimetres on an average adult
    palm: str
    fingers: str = ""  # left out, they follow the forearm
    shape: str = "relaxed"
    touch: Literal["wrist", "palm", "fingers", "tip"] = "palm"  # the part of the hand that goes there
    elbow: float = 30.0  # degrees by which it would like to lift from the ribs
    shrug: float = 0.0  # degrees

    def moved(self, out: float = 0.0, forward: float = 0.0, up: float = 0.0) -> "Hand":
        return dataclasses.replace(self, by=(self.by[0] + out, self.by[1] + forward, self.by[2] + up))

    def turned(self, palm: str = "", fingers: str = "") -> "Hand":
        return dataclasses.replace(self, palm=palm or self.palm, fingers=fingers or self.fingers)

    def shaped(self, shape: str) -> "Hand":
        return dataclasses.replace(self, shape=shape)


@dataclass(frozen=True)
class Foot:
    by: Triple = (0.0, 0.0, 0.0)  # out, forward and up from where it stands, in leg lengths
    pitch: float = 0.0  # degrees, toes down
    turn: float = 6.0  # degrees, toes out
    knee: str = "forward"


def air(
    by: Triple, palm: str, fingers: str = "", shape: str = "relaxed", elbow: float = 30.0, shrug: float = 0.0
) -> Hand:
    """A hand that touches nothing, with its wrist measured from its own shoulder. An arm is 45 cm long."""
    return Hand("shoulder", by, palm, fingers, shape, "wrist", elbow, shrug)


HANGING = Hand("side", (0, 0, 0), "in in in back", touch="wrist", elbow=45)
ON_LAP = Hand("thigh", (0, 0, 0.5), "down", shape="cupped", elbow=45)
REST = Hand("rest", (0, 0, 0), "")  # hanging, or on the lap
UPRIGHT: Triple = (0.0, 0.0, 0.0)


@dataclass(frozen=True)
class Key:
    """Turns are in degrees: bend forward, turn to the left, lean to the left."""

    after: float  # seconds since the key before; a first key at 0 is where the gesture starts, in place of rest
    left: Hand | None = None
    right: Hand | None = None
    both: Hand | None = None
    head: Triple | None = None
    spine: Triple | None = None
    hips: Triple | None = None
    shift: Triple | None = None  # of the hips: left, forward and up, in leg lengths
    left_foot: Foot | None = None
    right_foot: Foot | None = None
    feet: Foot | None = None
    close: float | None = None  # from 0 to 1: how far the actor has stepped up to a partner
    face: Face | None = None
    sound: str = ""
    hold: bool = False  # stay here until released


@dataclass(frozen=True)
class Pairing:
    apart: float  # where the two stand to begin, in arm lengths between their chests
    gap: float  # between their chests once they have stepped up, in arm lengths
    reply: "Gesture | None" = None  # the partner's part, if it is not the same
    stoops: bool = False  # whether a much taller partner bends down, to bring the face within reach


@dataclass(frozen=True, eq=False)
class Gesture:
    title: str
    description: str
    keys: list[Key]
    seated: list[Key] | None = None  # where sitting needs other keys
    at_desk: list[Key] | None = None  # for one who sits with a desk in reach
    settle: float = 0.6  # seconds from the last key back to rest
    gaze: float = 0.0  # as in Clip
    priority: int = 2
    prop: str = ""  # held in the right hand, if the stage has one of that name
    pairing: Pairing | None = None

    @property
    def uses_desk(self) -> bool:
        hands = [hand for key in self.at_desk or self.keys for hand in (key.left, key.right, key.both) if hand]
        return any(hand.at == "desk" for hand in hands)

    @property
    def needs_legs(self) -> bool:
        """Whether it can only be played from standing."""
        steps = any(key.feet or key.left_foot or key.right_foot or key.close for key in self.keys)
        return self.pairing is not None or (steps and self.seated is None)
