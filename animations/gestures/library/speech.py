"""Gestures that greet, answer and go with speech."""

from ..intent import Foot, Gesture, Hand, Key, air
from .faces import BEAM, DOUBT, DOWN, KEEN, ROAR, SHUT, SMILE, STERN
from .poses import ON_BELLY, ON_HEART, ON_HIP

_WAVE_OUT = air((30, 14, 13), "forward", "up out", "open", elbow=20)
_WAVE_IN = air((15, 17, 18), "forward", "up up in", "open", elbow=22)
_SHRUG = air((20, 20, -9), "up up forward", "out out forward", "spread", elbow=5, shrug=24)
_POINT = air((36, 30, 7), "down forward", shape="point")
_COME = air((10, 37, -6), "up", "forward forward out", "open", elbow=10)
_HERE = air((9, 24, 2), "back", "up up back", "cupped", elbow=10)
_CHOP = air((6, 30, -17), "in", "forward", "flat")
_ONE_HAND = air((22, 24, -14), "up up forward", "out forward", "open", elbow=10)
_SPAN = air((30, 24, -3), "in", "forward up out", "flat", elbow=15)
_TINY = air((6, 25, 7), "in", "up", "inch")
_CUPPED = Hand("mouth", (6.5, 3, -4), "in", "up forward", "cupped", elbow=50)
_THUMB = air((16, 28, -2), "forward in", "out forward", "thumbs_up", elbow=5)
_THUMB_DOWN = air((26, 30, -2), "back out", "out forward", "thumbs_up", elbow=70)
_WAG = air((8, 27, 4), "forward in", "up up out", "point")
_HALT = air((15, 42, 3), "forward", "up", "flat")
_SKIRT = air((24, 8, -33), "back down", "out out down", "pinch", elbow=70)

GESTURES = {
    "bow": Gesture(
        "Bow",
        "A deep bow, with one hand across the waist",
        [
            Key(0.45, spine=(-5, 0, 0), head=(-5, 0, 0), right=air((14, 24, -22), "in up", shape="open"), face=SMILE),
            Key(
                0.75,
                hips=(38, 0, 0),
                shift=(0, -0.11, -0.02),
                spine=(24, 0, 0),
                head=(14, 0, 0),
                right=ON_BELLY.moved(-7, 1, 5).turned(fingers="in"),
                left=Hand("belly_back", (13, -5, 0), "back", "in in in back", "flat", elbow=100, touch="wrist"),
                face=SMILE | DOWN,
            ),
            Key(0.6),
        ],
        seated=[
            Key(0.5, spine=(-5, 0, 0), head=(-5, 0, 0), right=ON_HEART, face=SMILE),
            Key(0.75, hips=(20, 0, 0), spine=(20, 0, 0), head=(22, 0, 0), face=SMILE | DOWN),
            Key(0.6),
        ],
        settle=0.9,
    ),
    "curtsy": Gesture(
        "Curtsy",
        "One foot behind the other, skirts out, and a dip",
        [
            Key(0.3, shift=(0.06, 0, -0.01), right_foot=Foot((-0.04, -0.12, 0.08), 30), face=SMILE),
            Key(
                0.3,
                both=_SKIRT.moved(-10, 0, -5),
                right_foot=Foot((-0.16, -0.22, 0), 55, 10),
                shift=(0.07, -0.05, -0.04),
            ),
            Key(
                0.6,
                both=_SKIRT,
                shift=(0.07, -0.1, -0.15),
                hips=(14, 0, 0),
                spine=(6, 0, 0),
                head=(20, 0, 8),
                face=SMILE | DOWN,
            ),
            Key(0.4),
            Key(0.6, shift=(0.07, -0.03, -0.03), hips=(0, 0, 0), spine=(0, 0, 0), head=(0, 0, 0), face=SMILE),
            Key(0.3, right_foot=Foot((-0.04, -0.12, 0.08), 30)),
        ],
        seated=[Key(0.8, both=_SKIRT.moved(up=4), spine=(16, 0, 0), head=(20, 0, 8), face=SMILE | DOWN), Key(0.6)],
        settle=0.45,
    ),
    "wave": Gesture(
        "Wave",
        "Hello or goodbye, with the hand high",
        [
            Key(0.5, right=_WAVE_IN, head=(-3, 0, 6), spine=(0, 0, 4), face=BEAM),
            *[Key(0.24, right=_WAVE_OUT), Key(0.24, right=_WAVE_IN)] * 3,
        ],
        gaze=1.0,
    ),
    "nod": Gesture(
        "Nod",
        "Yes: three nods, each smaller",
        [
            Key(0.22, head=(-10, 0, 0), face=KEEN | SMILE),
            Key(0.22, head=(26, 0, 0)),
            Key(0.22, head=(-8, 0, 0)),
            Key(0.22, head=(22, 0, 0)),
            Key(0.22, head=(-4, 0, 0)),
            Key(0.22, head=(12, 0, 0)),
        ],
        settle=0.35,
        gaze=1.0,
    ),
    "shake_head": Gesture(
        "Shake Head",
        "No: the head turns from side to side",
        [
            Key(0.26, head=(5, 28, 0), face=STERN),
            Key(0.28, head=(6, -34, 0), face=STERN | {"eyeBlink": 0.6}),
            Key(0.28, head=(6, 32, 0)),
            Key(0.28, head=(6, -26, 0), face=STERN),
            Key(0.26, head=(4, 14, 0)),
        ],
        settle=0.35,
        gaze=1.0,
    ),
    "shrug": Gesture(
        "Shrug",
        "Who knows? Shoulders up, palms out",
        [
            Key(0.28, both=air((6, 22, -27), "in up", shrug=-3), head=(4, 0, 0)),
            Key(0.3, both=_SHRUG, head=(-3, 0, 14), face=DOUBT),
            Key(0.8),
        ],
        gaze=1.0,
    ),
    "point": Gesture(
        "Point",
        "There! The arm straight out",
        [
            Key(0.35, right=air((6, 20, 0), "in", "up forward", "point"), spine=(-2, 4, 0), face=KEEN),
            Key(0.25, right=_POINT, spine=(4, -6, 0), head=(-2, -36, 0)),
            Key(1.1),
        ],
    ),
    "beckon": Gesture(
        "Beckon",
        "Come here: the hand scoops toward the chest",
        [
            Key(0.5, right=_COME, spine=(5, 0, 0), head=(0, 0, -6), face=SMILE | KEEN),
            *[Key(0.28, right=_HERE, spine=(0, 0, 0), head=(-5, 0, 3)), Key(0.3, right=_COME, head=(0, 0, -4))] * 2,
            Key(0.28, right=_HERE, head=(-5, 0, 3)),
        ],
        gaze=1.0,
    ),
    "beat": Gesture(
        "Beats",
        "The edge of one hand chops the other palm, to hammer a point home",
        [
            Key(0.45, left=Hand("front", (0, 18, -15), "up", "forward in", "flat"), right=_CHOP.moved(-3, -5, 22)),
            *[
                Key(
                    0.16,
                    right=Hand("front", (0, 18, -10), "in", "forward forward in", "flat"),
                    head=(8, 0, 0),
                    face=STERN,
                ),
                Key(0.36, right=_CHOP.moved(-6, -3, 20).turned(fingers="forward up"), head=(-2, 0, 0), face=KEEN),
            ]
            * 2,
            Key(
                0.16, right=Hand("front", (0, 18, -10), "in", "forward forward in", "flat"), head=(9, 0, 0), face=STERN
            ),
            Key(0.4),
        ],
        gaze=1.0,
    ),
    "contrast": Gesture(
        "Contrast",
        "On the one hand, and on the other",
        [
            Key(0.55, left=_ONE_HAND.moved(up=9), head=(6, 24, 8), spine=(0, 4, 4), face=KEEN),
            Key(0.5),
            Key(
                0.55,
                left=_ONE_HAND.moved(-4, 0, -12),
                right=_ONE_HAND.moved(up=9),
                head=(6, -24, -8),
                spine=(0, -4, -4),
            ),
            Key(0.5),
            Key(0.4, left=_ONE_HAND.moved(up=5), right=_ONE_HAND.moved(-3, 0, -9), head=(0, 0, 6), spine=(0, 0, 2)),
        ],
    ),
    "size": Gesture(
        "This Big",
        "The hands start together and measure something huge",
        [
            Key(0.5, both=Hand("front", (7, 20, -4), "in", "forward forward up", "flat"), head=(10, 0, 0), face=KEEN),
            Key(0.25),
            Key(0.5, both=_SPAN, head=(-5, 0, 0), face=KEEN | {"eyeWide": 0.9, "jawOpen": 0.25}),
            Key(0.9),
        ],
        gaze=0.7,
    ),
    "tiny": Gesture(
        "This Small",
        "Finger and thumb measure something tiny, with a squint",
        [
            Key(0.55, right=_TINY, head=(6, -10, -8), spine=(8, 0, 0), face={"eyeBlinkLeft": 0.9, "eyeSquint": 0.8}),
            Key(1.2),
        ],
    ),
    "shout": Gesture(
        "Shout",
        "Calls out through cupped hands",
        [
            Key(0.45, both=_CUPPED.moved(5, 5, -10), spine=(-8, 0, 0), head=(-6, 0, 0), face=KEEN),
            Key(0.25, both=_CUPPED, spine=(14, 0, 0), head=(-24, 0, 0), face=ROAR | {"jawOpen": 0.9}),
            Key(1.1),
        ],
        gaze=0.6,
    ),
    "hush": Gesture(
        "Hush",
        "A finger to the lips",
        [
            Key(
                0.55,
                right=Hand("mouth", (0, 2, 3), "in", "up", "point", "tip", elbow=20),
                spine=(8, 0, 0),
                head=(-3, 0, 0),
                face=KEEN | {"mouthPucker": 0.7, "mouthFunnel": 0.4},
            ),
            Key(1.2),
        ],
    ),
    "listen": Gesture(
        "Listen",
        "Leans in, with a hand cupped behind the ear",
        [
            Key(
                0.6,
                right=Hand("ear", (5.5, -1, -1), "forward in", "up", "cupped", elbow=50),
                spine=(6, 0, -14),
                head=(0, 12, 3),
                face=KEEN | {"eyeLookInLeft": 0.8, "eyeLookOutRight": 0.8},
            ),
            Key(1.4),
        ],
    ),
    "halt": Gesture(
        "Halt",
        "Stop! A flat palm at arm's length",
        [
            Key(0.38, right=air((6, 20, -2), "forward", "up", "flat"), face=STERN),
            Key(0.2, right=_HALT, spine=(-4, 0, 0), head=(5, 0, 0)),
            Key(1.1),
        ],
        gaze=0.7,
    ),
    "wag_finger": Gesture(
        "Wag Finger",
        "A telling-off, with the other hand on the hip",
        [
            Key(0.5, right=_WAG, left=ON_HIP, spine=(10, 0, 0), head=(-3, 0, 0), face=STERN),
            *[Key(0.18, right=_WAG.moved(-7).turned(fingers="up up in")), Key(0.18, right=_WAG.moved(3))] * 4,
        ],
        gaze=1.0,
    ),
    "thumbs_up": Gesture(
        "Thumbs Up",
        "Well done, with both thumbs",
        [
            Key(0.35, both=_THUMB.moved(-6, -5, -9), face=SMILE),
            Key(0.2, both=_THUMB, head=(3, 0, 7), face=BEAM),
            Key(1.0),
        ],
        gaze=1.0,
    ),
    "thumbs_down": Gesture(
        "Thumbs Down",
        "The verdict is no",
        [
            Key(0.5, right=_THUMB_DOWN.moved(0, -3, 10), head=(-6, 0, 0), face=STERN),
            Key(0.25, right=_THUMB_DOWN, head=(6, 0, 0), face=STERN | {"mouthFrown": 1.0}),
            Key(1.0),
        ],
        gaze=1.0,
    ),
    "raise_hand": Gesture(
        "Raise Hand",
        "Asks to speak, with an arm straight up",
        [
            Key(0.4, right=air((10, 22, 5), "forward", "up", "flat"), face=KEEN),
            Key(0.3, right=air((4, 8, 56), "forward", "up", "flat", elbow=50), spine=(-2, 0, 6), head=(-6, 0, 0)),
            Key(1.4),
            Key(0.35, right=air((10, 24, 2), "forward", "up forward")),
        ],
        settle=0.45,
        gaze=1.0,
    ),
    "salute": Gesture(
        "Salute",
        "Stands to attention, fingertips at the brow",
        [
            Key(
                0.45,
                right=Hand("forehead", (5.5, -1.5, -1), "down down forward", "in in up", "flat", "tip", elbow=85),
                spine=(-5, 0, 0),
                head=(-4, 0, 0),
                face={"mouthPress": 0.5, "browDown": 0.3},
            ),
            Key(1.2),
        ],
        settle=0.45,
    ),
    "blow_kiss": Gesture(
        "Blow a Kiss",
        "Kisses the fingertips and sends it off",
        [
            Key(0.55, right=Hand("mouth", (0, 1, 0), "back", "up up in", "flat", "fingers"), head=(5, 0, 0)),
            Key(0.35, face=SHUT | {"mouthPucker": 1.0}),
            Key(
                0.45,
                right=air((10, 41, 6), "up", shape="open"),
                spine=(7, 0, 0),
                head=(-12, 0, -6),
                face={"mouthPucker": 1},
            ),
            Key(0.6, face=SMILE),
        ],
    ),
}
