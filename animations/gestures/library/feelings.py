"""Gestures that show a feeling."""

from ..intent import REST, Gesture, Hand, Key, air
from .faces import ANGUISH, BEAM, LAUGH, PUZZLED, ROAR, SHUT, SMILE, SORROW, STERN, TERROR, WINCE
from .poses import FOLDED_OVER, FOLDED_UNDER, HALF_FOLDED, ON_HIP

_CLAP = Hand("front", (0.3, 17, 2), "in", "forward up", "flat", elbow=40)
_OVER_EYE = Hand("eye", (1, 2, -4), "back", "up up up in", "cupped", elbow=15)
_FISTS_UP = air((18, 7, 52), "forward in", shape="fist", elbow=50)
_FIST = air((10, 25, 17), "back in", "up", "fist", elbow=20)
_PRAYING = Hand("front", (0.8, 12, 14), "in", "up up forward", "clasp", elbow=15)
_HUG = Hand("front", (-7, 3, -10), "back", "in in back", "cupped", "wrist", elbow=30, shrug=14)
_SCRATCH = Hand("crown", (3, -1, 2), "down", "in in in up", "claw", "fingers", elbow=75)
_CHIN = Hand("chin", (0, 1, -6), "back in", "up", "hook", elbow=10)
_MUSING = PUZZLED | {"eyeLookUp": 0.7}


def _clasped(forward: float, up: float) -> tuple[Hand, Hand]:
    """One hand is half a finger ahead of the other, so that the fingers interlace."""
    return _PRAYING.moved(0, forward + 0.9, up - 0.4), _PRAYING.moved(0, forward, up)


GESTURES = {
    "applaud": Gesture(
        "Applaud",
        "A round of clapping",
        [
            Key(0.45, both=_CLAP.moved(16), head=(-4, 0, 0), face=BEAM),
            Key(0.13, both=_CLAP, sound="applause"),
            *[Key(0.18, both=_CLAP.moved(13, 0, 1)), Key(0.12, both=_CLAP)] * 7,
        ],
        gaze=1.0,
    ),
    "cheer": Gesture(
        "Cheer",
        "Both fists punch the air",
        [
            Key(0.35, both=air((4, 22, -4), "in", "up", "fist"), spine=(10, 0, 0), head=(6, 0, 0), face=SMILE),
            Key(0.3, both=_FISTS_UP, spine=(-9, 0, 0), head=(-16, 0, 0), face=BEAM | {"jawOpen": 0.7}),
            *[Key(0.28, both=_FISTS_UP.moved(3, 4, -21), spine=(-3, 0, 0)), Key(0.22, both=_FISTS_UP, spine=(-9, 0, 0))]
            * 2,
            Key(0.3),
            Key(0.4, both=air((10, 22, -2), "in", "up forward"), spine=(0, 0, 0), head=(0, 0, 0), face=BEAM),
        ],
        settle=0.45,
    ),
    "cry": Gesture(
        "Cry",
        "Sobs into both hands",
        [
            Key(0.35, head=(-5, 0, 0), face=SORROW),
            Key(0.6, both=_OVER_EYE, spine=(15, 0, 0), head=(20, 0, 0), face=ANGUISH | SHUT),
            *[Key(0.14, spine=(11, 0, 0), head=(16, 0, 0)), Key(0.28, spine=(19, 0, 0), head=(22, 0, 0))] * 5,
            Key(0.5, both=_OVER_EYE.moved(4, 8, -14), spine=(9, 0, 0), head=(10, 0, 0), face=SORROW),
        ],
        settle=0.7,
    ),
    "think": Gesture(
        "Think",
        "Chin in hand, elbow propped, eyes up",
        [
            Key(
                0.7,
                right=_CHIN,
                left=FOLDED_UNDER.moved(-2, 3, 1).turned(fingers="in in back"),
                head=(-4, 10, -9),
                face=_MUSING,
            ),
            Key(0.9),
            Key(0.6, head=(-8, -8, -5)),
            Key(0.7),
        ],
        settle=0.7,
    ),
    "scratch_head": Gesture(
        "Scratch Head",
        "Baffled",
        [
            Key(0.7, right=_SCRATCH, head=(8, 8, -10), face=PUZZLED),
            *[Key(0.14, right=_SCRATCH.moved(2, 1, -2).shaped("grip")), Key(0.14, right=_SCRATCH)] * 4,
        ],
        settle=0.75,
    ),
    "facepalm": Gesture(
        "Facepalm",
        "A hand claps the forehead: how could I?",
        [
            Key(0.4, right=Hand("forehead", (8, 17, -2), "back", "up in", "open"), head=(-10, 0, 0), face=STERN),
            Key(0.16, right=Hand("forehead", (1, 1, -2), "back", "up up in", "cupped", elbow=30), face=WINCE),
            Key(0.45, head=(22, 0, 0), spine=(8, 0, 0)),
            Key(0.35, head=(22, 9, 0)),
            Key(0.35, head=(22, -9, 0)),
            Key(0.35, head=(22, 0, 0)),
        ],
        settle=0.7,
    ),
    "shake_fist": Gesture(
        "Shake Fist",
        "A threat, with the fist held high",
        [
            Key(
                0.45,
                right=_FIST,
                left=REST.moved(up=3).shaped("fist"),
                spine=(9, 8, 0),
                head=(-12, -8, 0),
                face=ROAR,
            ),
            *[Key(0.13, right=_FIST.moved(0, 9, -3)), Key(0.15, right=_FIST)] * 5,
        ],
        gaze=0.7,
    ),
    "plead": Gesture(
        "Plead",
        "Begs, with the hands clasped under the chin",
        [
            Key(0.6, *_clasped(0, 0), spine=(9, 0, 0), head=(-16, 0, 7), face=SORROW | {"eyeBlink": 0.0}),
            Key(0.3),
            Key(0.5, *_clasped(10, 6), spine=(20, 0, 0), head=(-26, 0, 10), face=ANGUISH),
            *[Key(0.16, *_clasped(11, 3)), Key(0.16, *_clasped(10, 6))] * 2,
            Key(0.5, *_clasped(0, 0), spine=(12, 0, 0), head=(-12, 0, -7), face=SORROW),
            Key(0.3),
        ],
        gaze=0.7,
    ),
    "surrender": Gesture(
        "Hands Up",
        "Gives in, with both hands raised, until released",
        [
            Key(
                0.4,
                both=air((19, 9, 19), "forward", "up", "spread", elbow=30, shrug=6),
                spine=(-5, 0, 0),
                head=(5, 0, 0),
                face=TERROR,
                hold=True,
            )
        ],
        settle=0.8,
        gaze=1.0,
    ),
    "shiver": Gesture(
        "Shiver",
        "Hunches, and rubs both arms against the cold",
        [
            HALF_FOLDED,
            Key(
                0.3,
                left=_HUG.moved(-3, 3, 14),
                right=_HUG,
                spine=(12, 0, 0),
                head=(6, 0, 0),
                face=WINCE | {"eyeBlink": 0.3},
            ),
            *[
                Key(0.15, left=_HUG.moved(-3, 4, 9.5), right=_HUG.moved(3, 0, -3), spine=(13, 3, 0)),
                Key(0.15, left=_HUG.moved(-3, 3, 14), right=_HUG, spine=(12, -3, 0)),
            ]
            * 6,
            HALF_FOLDED,
        ],
        settle=0.45,
    ),
    "cover_ears": Gesture(
        "Cover Ears",
        "Shuts out a noise",
        [
            Key(
                0.4,
                both=Hand("ear", (0.5, 1, -1), "in", "up up back", "flat", elbow=65),
                head=(10, 0, 0),
                face=WINCE,
            ),
            Key(0.4, spine=(10, 7, 0)),
            Key(0.5, spine=(10, -7, 0)),
            Key(0.5, spine=(8, 0, 0)),
        ],
    ),
    "cross_arms": Gesture(
        "Cross Arms",
        "Folds the arms, until released",
        [HALF_FOLDED, Key(0.35, left=FOLDED_OVER, right=FOLDED_UNDER, hold=True), HALF_FOLDED],
        settle=0.45,
    ),
    "hands_on_hips": Gesture("Hands on Hips", "Arms akimbo, until released", [Key(0.6, both=ON_HIP, hold=True)]),
    "flex": Gesture(
        "Flex",
        "Shows off both biceps",
        [
            Key(0.45, both=air((38, 8, 6), "up", shape="fist", elbow=0), face=SMILE),
            Key(
                0.35, both=air((15, 5, 19), "in down", "in up up", "fist", elbow=35), spine=(-6, 0, 0), head=(0, -35, 0)
            ),
            Key(0.6, face=LAUGH | {"jawOpen": 0.0, "eyeBlink": 0.0}),
            Key(0.45, head=(0, 35, 0)),
            Key(0.5),
        ],
        settle=0.7,
    ),
}
