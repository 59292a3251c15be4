"""The pub's cues: a posture for each emotion, and what its customers do."""

from dataclasses import replace

from ..intent import Gesture, Hand, Key, air
from .faces import BEAM, DOWN, GASP, GLARE, KEEN, LOOK_LEFT, LOOK_RIGHT, SMILE, SMIRK, SORROW, TERROR
from .poses import FOLDED_OVER, FOLDED_UNDER, HALF_FOLDED, ON_HEART, ON_HIP

_GLASS = air((0, 27, -16), "in", "forward", "hold", elbow=15)
_SIP = Hand("mouth", (5, 5, -3), "in", "forward up up", "hold", elbow=25)
_REMOTE = air((6, 37, -13), "in up", "forward", "press", elbow=15)
_BUTTON = air((0, 33, -15), "down", "forward", "point")
_EXPLAIN = air((10, 26, -19), "up in", "forward forward out", "open", elbow=20)
_REJECT = air((4, 37, -2), "forward", "up", "spread", elbow=35)
_REVULSION = {"noseSneer": 1.0, "mouthUpperUp": 0.8, "browDown": 0.8, "mouthFrown": 0.8, "eyeSquint": 0.7}

GESTURES = {
    "angry": Gesture(
        "Angry",
        "Arms crossed and head turned away, with a glare",
        [
            HALF_FOLDED,
            Key(0.3, left=FOLDED_OVER, right=FOLDED_UNDER, spine=(-3, 0, 0), head=(-6, 0, 0), face=GLARE),
            Key(0.25, spine=(-3, 10, 0), head=(9, 26, 0), face=GLARE | LOOK_RIGHT),
            Key(2.0),
            HALF_FOLDED,
        ],
        settle=0.45,
        gaze=0.8,
    ),
    "melancholy": Gesture(
        "Melancholy",
        "The head hangs, with a hand before the face",
        [
            Key(0.5, spine=(-3, 0, 0), head=(-4, 0, 0), face=SORROW),
            Key(
                1.0,
                right=Hand("eye", (-1, 3, -2), "back", "up up in", "cupped", elbow=12),
                spine=(17, 0, 0),
                head=(27, 0, -6),
            ),
            Key(1.8),
        ],
        settle=1.0,
    ),
    "surprise": Gesture(
        "Surprise",
        "A start, with the head tilted and a hand over the chest",
        [
            Key(0.12, spine=(3, 0, 0), head=(4, 0, 0)),
            Key(
                0.3,
                right=ON_HEART,
                left=air((13, 17, -26), "forward", shape="spread"),
                spine=(-10, 0, 0),
                head=(-2, 0, 11),
                face=GASP,
            ),
            Key(1.4),
        ],
        gaze=1.0,
    ),
    "disgust": Gesture(
        "Disgust",
        "Turns away, and wards it off with a hand",
        [
            Key(0.38, right=_REJECT.moved(2, -15, -6), face=_REVULSION),
            Key(
                0.3,
                right=_REJECT,
                spine=(-9, 10, 7),
                head=(4, 36, 6),
                face=_REVULSION | LOOK_RIGHT | {"tongueOut": 0.3},
            ),
            Key(1.4),
        ],
        gaze=0.6,
    ),
    "fear": Gesture(
        "Fear",
        "Shrinks back trembling, with the hands against the chest",
        [
            Key(
                0.35,
                right=Hand("heart", (2, 3, 0), "back", "up in", "fist", elbow=5, shrug=18),
                left=Hand("heart", (4, 7, 6), "back", "up up in", "fist", elbow=5, shrug=18),
                hips=(4, 0, 0),
                shift=(0, -0.08, -0.07),
                spine=(10, -14, -7),
                head=(-2, 8, -10),
                face=TERROR,
            ),
            *[Key(0.09, spine=(11, -16, -7)), Key(0.09, spine=(10, -14, -7))] * 8,
        ],
        settle=0.8,
        gaze=0.8,
    ),
    "teasing": Gesture(
        "Teasing",
        "A hand on the hip, a sidelong look and a wink",
        [
            Key(
                0.6,
                left=replace(ON_HIP.moved(up=-1), elbow=95),
                hips=(0, 0, -5),
                shift=(0.06, 0, -0.01),
                spine=(0, -8, 7),
                head=(4, -18, -12),
                face=SMIRK | LOOK_LEFT,
            ),
            Key(0.6),
            Key(0.15, face=SMIRK | LOOK_LEFT | {"eyeBlinkLeft": 1.0, "cheekSquintLeft": 0.8}),
            Key(0.45),
            Key(0.15, face=SMIRK | LOOK_LEFT),
            Key(0.6),
        ],
        gaze=0.8,
    ),
    "happy": Gesture("Happy", "A broad smile; the body is still", [Key(0.4, face=BEAM), Key(2.0)]),
    "cunning": Gesture(
        "Cunning",
        "Arms crossed, looking the other way with a sly smile",
        [
            HALF_FOLDED,
            Key(
                0.4,
                left=FOLDED_OVER,
                right=FOLDED_UNDER,
                spine=(-6, 0, -3),
                head=(-10, -38, 4),
                face=SMIRK | LOOK_RIGHT,
            ),
            Key(0.9),
            Key(0.3, face=SMIRK | LOOK_LEFT),
            Key(0.9),
            HALF_FOLDED,
        ],
        settle=0.45,
    ),
    "drink": Gesture(
        "Drink",
        "Lifts a glass to the mouth, tips it back and lowers it",
        [
            Key(0.5, right=_GLASS),
            Key(0.55, right=_SIP.turned(fingers="forward forward up in"), head=(3, 0, 0), face={"mouthFunnel": 0.4}),
            Key(
                0.6,
                right=_SIP,
                head=(-18, 0, 0),
                spine=(-5, 0, 0),
                face={"mouthFunnel": 0.4, "eyeBlink": 0.8},
            ),
            Key(0.6),
            Key(0.65, right=_GLASS, head=(0, 0, 0), spine=(0, 0, 0), face=SMILE),
        ],
        prop="drink",
    ),
    "toast": Gesture(
        "Toast",
        "Raises a glass to the company",
        [
            Key(0.45, right=_GLASS, face=SMILE),
            Key(
                0.5, right=air((22, 32, 20), "in", "forward forward up", "hold", elbow=15), head=(-9, -6, 0), face=BEAM
            ),
            Key(0.9),
            Key(0.5, right=_GLASS, head=(4, 0, 0), face=SMILE),
        ],
        prop="drink",
        gaze=0.8,
    ),
    "watch_tv": Gesture(
        "Watch Television",
        "Settles back with crossed arms and watches, until released",
        [
            HALF_FOLDED,
            Key(0.5, left=FOLDED_OVER, right=FOLDED_UNDER, spine=(-5, 0, 0), head=(14, 0, 5), face=KEEN, hold=True),
            HALF_FOLDED,
        ],
        settle=0.45,
        gaze=1.0,
    ),
    "remote_control": Gesture(
        "Remote Control",
        "Aims the remote and thumbs through the channels",
        [
            Key(0.55, right=_REMOTE, head=(10, 0, 4), face=KEEN),
            *[Key(0.14, right=_REMOTE.moved(0, 3, -1).shaped("fist")), Key(0.4, right=_REMOTE)] * 3,
        ],
        prop="remote",
        gaze=1.0,
    ),
    "jukebox": Gesture(
        "Jukebox",
        "Runs a finger down the list and presses a button, to play or change the music",
        [
            Key(0.6, right=_BUTTON.moved(0, 0, 14), left=ON_HIP, spine=(17, 0, 0), head=(8, 0, 6), face=DOWN),
            Key(0.7, right=_BUTTON.moved(2, -3, 3)),
            Key(0.2, right=_BUTTON.moved(2, 9, 2), spine=(20, 0, 0), sound="jukebox"),
            Key(0.2),
            Key(0.3, right=_BUTTON.moved(2, -6, 0), spine=(10, 0, 0), face=SMILE),
        ],
    ),
    "talk": Gesture(
        "Talk",
        "Chats, with easy movements of both hands",
        [
            Key(
                0.5,
                right=_EXPLAIN.moved(up=6),
                left=_EXPLAIN.moved(-8, -3, -6).shaped("relaxed"),
                head=(-3, 0, 4),
                face=KEEN,
            ),
            Key(0.25, right=_EXPLAIN.moved(4, 3), head=(5, 0, 2), face={"jawOpen": 0.3}),
            Key(0.45, both=_EXPLAIN.moved(-10, 0, 7).turned("in", "forward up"), head=(-3, 4, -3), face=SMILE),
            Key(0.3, both=_EXPLAIN.moved(7, 2), head=(5, 0, -4), face=KEEN | {"jawOpen": 0.35}),
            Key(
                0.45,
                left=_EXPLAIN.moved(0, 0, 9),
                right=_EXPLAIN.moved(-7, -3, -6).shaped("relaxed"),
                head=(-2, -4, 3),
                face=SMILE,
            ),
            Key(0.25, left=_EXPLAIN.moved(5, 4), head=(4, 0, 3), face={"jawOpen": 0.3}),
            Key(0.3, face=SMILE),
        ],
        gaze=1.0,
    ),
}
