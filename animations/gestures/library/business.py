"""Everyday things to do on a stage."""

from ..intent import REST, Gesture, Hand, Key, air
from .faces import DOWN, KEEN, SHUT, SMILE, STERN, WINCE
from .poses import ON_HIP

_YAWN = SHUT | {"jawOpen": 1.0, "browInnerUp": 0.7, "noseSneer": 0.3}
_WATCH = Hand("front", (6, 25, -1), "down down forward", "in forward", "fist", "wrist", elbow=60)
_TAP = Hand("front", (-6, 24, 2), "down", "in in forward down", "point", "tip", elbow=45)
_KNOCK = air((9, 29, 8), "forward", "up up back", "fist", elbow=20)
_BROW = Hand("forehead", (2, 5, -2), "down", "in in up", "flat", elbow=55)
_PHONE = Hand("cheek", (4, 0, -3), "in", "up up forward", "phone", elbow=38)
_FIST_AT_MOUTH = Hand("mouth", (2, 4.5, -3), "in", "up", "fist", elbow=20)

GESTURES = {
    "look_out": Gesture(
        "Look Out",
        "Shades the eyes and scans the distance",
        [
            Key(0.65, right=_BROW, left=ON_HIP, spine=(12, 20, 0), head=(-14, 14, 0), face={"eyeSquint": 0.9}),
            Key(0.3),
            Key(1.4, spine=(12, -20, 0), head=(-14, -14, 0)),
            Key(0.4),
        ],
        settle=0.75,
    ),
    "check_watch": Gesture(
        "Check Watch",
        "Looks at the wrist, and taps it",
        [
            Key(0.55, left=_WATCH, head=(22, 10, 0), face=DOWN),
            Key(0.5),
            Key(0.4, right=_TAP.moved(up=6), face=DOWN | STERN),
            *[Key(0.13, right=_TAP), Key(0.16, right=_TAP.moved(up=5))] * 2,
            Key(0.45, right=REST, head=(0, 0, 0), face=STERN),
        ],
    ),
    "phone": Gesture(
        "Phone",
        "Takes a call",
        [
            Key(0.65, right=_PHONE, left=ON_HIP, head=(2, 0, -12), face=KEEN),
            *[Key(0.3, head=(9, 0, -12), face={"jawOpen": 0.3}), Key(0.35, head=(0, 5, -12), face=SMILE)] * 3,
        ],
        prop="phone",
    ),
    "knock": Gesture(
        "Knock",
        "Three raps on a door, and a wait",
        [
            Key(0.55, right=_KNOCK, spine=(4, 0, 0), head=(0, 8, -5)),
            *[
                Key(0.12, right=_KNOCK.moved(0, 9, -1).turned("forward down", "up forward"), sound="knock"),
                Key(0.2, right=_KNOCK),
            ]
            * 3,
            Key(0.5, head=(4, 22, -9), face=KEEN),
        ],
    ),
    "yawn": Gesture(
        "Yawn",
        "A wide yawn behind one hand, as the other arm stretches",
        [
            Key(0.5, head=(-10, 0, 0), face={"jawOpen": 0.5, "eyeBlink": 0.6, "browInnerUp": 0.6}),
            Key(
                0.6,
                right=Hand("mouth", (0, 6, -3), "back", "in in up", "cupped", "fingers", elbow=40),
                left=air((26, 0, 26), "forward", shape="fist", elbow=40),
                spine=(-9, 0, 0),
                head=(-20, 0, 0),
                face=_YAWN,
            ),
            Key(0.9),
            Key(0.8, both=REST, spine=(6, 0, 0), head=(8, 0, 0), face={"eyeBlink": 0.6}),
        ],
    ),
    "stretch": Gesture(
        "Stretch",
        "Reaches overhead and bends to each side",
        [
            Key(0.5, both=air((4, 20, 6), "in", "up", "fist"), spine=(4, 0, 0)),
            Key(
                0.6,
                both=air((-8, 3, 55), "up forward", "up in in", "cupped", elbow=80),
                spine=(-10, 0, 0),
                head=(-10, 0, 0),
                face=SHUT,
            ),
            Key(0.7, spine=(-6, 0, 22)),
            Key(0.9, spine=(-6, 0, -22)),
            Key(0.7, both=air((42, 4, 8), "down forward", shape="open"), spine=(-4, 0, 0), head=(0, 0, 0), face=SMILE),
        ],
        settle=0.7,
    ),
    "sneeze": Gesture(
        "Sneeze",
        "Rears back, and explodes into a fist",
        [
            Key(0.4, head=(-14, 0, 0), spine=(-4, 0, 0), face={"eyeBlink": 0.5, "jawOpen": 0.3, "browInnerUp": 0.8}),
            Key(
                0.5,
                right=_FIST_AT_MOUTH.moved(6, 12, -16),
                head=(-26, 0, 0),
                spine=(-11, 0, 0),
                face=_YAWN | {"jawOpen": 0.55},
            ),
            Key(0.17, right=_FIST_AT_MOUTH, head=(22, 0, 0), spine=(28, 0, 0), face=WINCE, sound="sneeze"),
            Key(0.4),
            Key(0.5, right=_FIST_AT_MOUTH.moved(0, 1, 1), head=(4, 0, 0), spine=(6, 0, 0), face={"noseSneer": 0.7}),
        ],
    ),
}
