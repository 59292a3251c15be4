"""How each emotion is carried, standing, sitting and walking. The cues are those of the pub study's table 4.1."""

from dataclasses import replace
from math import inf
from typing import NamedTuple

import numpy as np

from .body import Body
from .clip import Clip
from .gestures import solver
from .gestures.intent import Gesture, Hand, Key, Triple, air
from .gestures.library.poses import FOLDED_OVER, FOLDED_UNDER, ON_HEART, ON_HIP
from .skeleton import below

_ARMS = below("LeftShoulder", "RightShoulder")


class Posture(NamedTuple):
    """Turns are in degrees: forward, leaning away from the respondent, and turned away from them."""

    spine: Triple = (0, 0, 0)
    head: Triple = (0, 0, 0)
    hunch: float = 0.0
    hands: tuple[Hand, ...] = ()  # one, or the left and the right
    lasts: float = inf  # seconds until the hands come down, since no one keeps a hand in the air for ever
    pace: float = 1.0  # of the walk
    zest: float = 0.0  # in the arms' swing


_FOLDED = (FOLDED_OVER, FOLDED_UNDER)
_BEFORE_FACE = Hand("eye", (-1, 4, -3), "back", "up up in", "cupped", elbow=12)
_WARDING = air((5, 31, -6), "forward", "up", "spread", elbow=25)
_CLUTCHING = Hand("heart", (0, 2, 2), "back", "up in", "fist", elbow=8)

POSTURES = {
    "neutral": Posture(),
    "happy": Posture(pace=1.08, zest=0.3),
    "angry": Posture((-2, 0, 4), (7, 0, 19), 3, _FOLDED, pace=1.15, zest=0.45),
    "fear": Posture((7, 4, 5), (-3, 9, 0), 10, (_CLUTCHING,), pace=1.05, zest=-0.7),
    "melancholy": Posture((13, 0, 0), (18, 4, 0), -3, (_BEFORE_FACE,), 9.0, pace=0.8, zest=-0.55),
    "surprise": Posture((-6, 0, 0), (0, 10, 0), 4, (ON_HEART,), 5.0, zest=-0.2),
    "disgust": Posture((-5, 4, 5), (2, 4, 17), 3, (_WARDING,), 5.0, zest=-0.2),
    "teasing": Posture((0, 4, 0), (4, -9, 15), 0, (ON_HIP,), pace=0.92, zest=0.2),
    "cunning": Posture((-4, 0, 0), (-5, 3, 24), 0, _FOLDED, pace=0.88, zest=-0.35),
}


def arms(emotion: str, body: Body, seated: bool, side: int) -> Clip:
    """One frame that has the arms alone. `side` is the hand of a posture for one: 0 left, 1 right."""
    posture = POSTURES[emotion]
    left, right = posture.hands if len(posture.hands) == 2 else (None, *posture.hands)[:: 1 if side else -1]
    key = Key(0.0, left, right, spine=(posture.spine[0], 0, 0), head=(posture.head[0], 0, 0))
    clip = solver.solve(Gesture(emotion, "", [key, Key(0.1, hold=True)], settle=0.1), body, seated)
    mask = np.where(_ARMS, clip.mask, 0.0)
    return replace(clip, rotations=clip.rotations[:1], root=clip.root[:1], mask=mask, face=None)
