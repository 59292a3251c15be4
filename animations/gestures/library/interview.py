"""The gestures of Edlinger's job interview."""

from dataclasses import replace

from ..intent import REST, Gesture, Hand, Key, air
from .faces import ANGUISH, BEAM, DOWN, GASP, GLARE, KEEN, LAUGH, SHUT, SMILE, SMIRK, SORROW, STERN
from .poses import ON_BELLY

_PAD = Hand("front", (2, 17, -12), "up up back", "in forward", "flat", elbow=25)
_PEN = Hand("front", (3, 16, -4), "down in", "forward in", "pinch", "fingers", elbow=50)
_DESK_PAD = Hand("desk", (15, 11, 0.5), "down", "forward in", "flat", elbow=55)
_DESK_PEN = Hand("desk", (6, 16, 4), "down in", "forward in", "pinch", "fingers", elbow=55)
_BELL = air((20, 22, 6), "in", "forward up", "fist", elbow=20)
_ANTLER = Hand("ear", (8, 1, 3), "forward", "up up out", "spread", elbow=55)
_SNOOK = Hand("nose", (0, 9, 0), "in", "up up forward", "spread", elbow=30)
_RUDE = {"tongueOut": 1.0, "jawOpen": 0.55, "eyeWide": 0.9, "browOuterUp": 1.0, "eyeLookIn": 0.8}
_RASPBERRY = {"tongueOut": 0.9, "jawOpen": 0.3, "noseSneer": 0.8, "browDown": 0.6, "eyeSquint": 0.8}
_KNOT = Hand("collar", (1, 4, 0), "back", "up in", "pinch", "fingers", elbow=50)
_LAPEL = Hand("heart", (9, 3, -1), "back in", "up in", "fist", elbow=45)
_HEM = Hand("hip", (11, 3, 2), "back", "down in", "fist", elbow=75)
_BRUSH = Hand("heart", (-12, 1, 6), "back down", "in in up", "flat", "fingers", elbow=45)
_SMOOTH = Hand("thigh", (0, -4, 0.5), "down", shape="cupped", elbow=60)
_WAISTBAND = Hand("hip_top", (-2, 6, 0), "back back in", "down down in forward", "pinch", elbow=85)
_SMOOTHED = Hand("knee", (0, 2, 0), "down down back", shape="cupped", elbow=45)
_SMOOTH_STANDING = Hand("thigh", (1, 1.5, 10), "back", "down", "flat", elbow=60)
_ON_DESK = Hand("desk", (26, 11, 0.5), "down", "forward", "spread", elbow=50)
_CLUTCH = Hand("ear", (0, 2, 6), "in in down", "up up back", "claw", elbow=50)
_CARD = Hand("card", (0.6, 20, -9), "back in", "forward in up", "pinch", "fingers", elbow=25)
_MARVEL = air((20, 24, -2), "up forward", "out up forward", "spread", elbow=10)


def _hitch(grip: Hand) -> list[Key]:
    """A tug at each side of the waistband, and then at both."""
    tug = replace(grip.moved(up=6), shrug=14)
    return [
        Key(0.55, both=grip, spine=(8, 0, 0), head=(24, 0, 0), face=DOWN),
        Key(0.22, left=tug, spine=(0, 0, -7), head=(8, 0, 4), face=STERN),
        Key(0.28, left=grip, right=tug, spine=(0, 0, 7), head=(8, 0, -4)),
        Key(0.28, both=tug, spine=(-5, 0, 0), head=(-4, 0, 0)),
    ]


def _writing(pen: Hand) -> list[Key]:
    """Two lines of small strokes."""
    line = [Key(0.13, right=pen.moved(1.4 * stroke - 3, 2.4 * (stroke % 2))) for stroke in range(9)]
    return [*line, Key(0.35, right=pen.moved(-4, -1, 3)), *line]


GESTURES = {
    "write": Gesture(
        "Write",
        "Takes notes: at the desk for one who sits at it, or else on a pad in the hand",
        [Key(0.65, left=_PAD, right=_PEN.moved(up=3), head=(26, 0, 4), spine=(6, 0, 0), face=DOWN), *_writing(_PEN)],
        at_desk=[
            Key(0.65, left=_DESK_PAD, right=_DESK_PEN.moved(up=3), head=(22, 0, 6), spine=(17, 0, 0), face=DOWN),
            *_writing(_DESK_PEN),
        ],
        prop="pen",
    ),
    "invite": Gesture(
        "Invite",
        "Please, take a seat: an open hand sweeps toward it",
        [
            Key(0.5, right=air((-4, 27, -12), "up in", shape="open"), spine=(2, 6, 0), head=(-2, 0, 0), face=SMILE),
            Key(
                0.65,
                right=air((30, 27, -19), "up up forward", "out forward", "flat", elbow=10),
                left=air((-12, 25, -22), "up", "in in forward", "flat"),
                spine=(12, -14, -3),
                head=(-2, -20, -6),
                face=SMILE | KEEN,
            ),
            Key(0.4),
            Key(0.4, head=(-10, 12, -6)),
            Key(0.3),
        ],
        settle=0.7,
        gaze=0.5,
    ),
    "laugh": Gesture(
        "Laugh",
        "A belly laugh: head back, then doubled over",
        [
            Key(0.2, spine=(4, 0, 0), head=(4, 0, 0), face=BEAM),
            Key(0.4, both=ON_BELLY, spine=(-13, 0, 0), head=(-17, 0, 0), face=LAUGH),
            *[
                Key(0.11, spine=(-9, 0, 0), head=(-13, 0, 0), face=LAUGH | {"jawOpen": 0.5}),
                Key(0.13, spine=(-13, 0, 0), head=(-18, 0, 0), face=LAUGH | {"jawOpen": 0.9}),
            ]
            * 4,
            Key(0.45, both=ON_BELLY.moved(0, 3, 6), spine=(22, 0, 4), head=(-14, 0, 5)),
            *[Key(0.12, spine=(18, 0, 4), face=LAUGH | {"jawOpen": 0.5}), Key(0.14, spine=(22, 0, 4), face=LAUGH)] * 2,
        ],
        settle=0.7,
        gaze=0.4,
    ),
    "ring_bell": Gesture(
        "Ring Bell",
        "Lifts a hand bell and shakes it",
        [
            Key(0.55, right=_BELL, head=(-5, -12, 5), face=KEEN, sound="bell"),
            *[
                Key(0.12, right=_BELL.moved(3, 2, -4).turned("in down", "forward")),
                Key(0.12, right=_BELL.moved(-1, -1, 2).turned("in up", "forward up up")),
            ]
            * 5,
        ],
        prop="bell",
        gaze=0.6,
    ),
    "make_face": Gesture(
        "Make Face",
        "Thumbs in the ears, fingers waggling, tongue out",
        [
            Key(0.5, both=_ANTLER, spine=(9, 0, 0), head=(-9, 0, 0), face=_RUDE),
            *[
                Key(0.22, both=_ANTLER.shaped("claw").turned("forward down", "up out forward"), head=(-9, 0, 9)),
                Key(0.22, both=_ANTLER, head=(-9, 0, -9)),
            ]
            * 3,
        ],
        gaze=0.8,
    ),
    "make_face_2": Gesture(
        "Thumb Nose",
        "The second way to make a face: thumb to the nose, and a raspberry",
        [
            Key(0.55, right=_SNOOK, left=_SNOOK.moved(0, 14, -1), spine=(11, 0, 0), head=(-12, 0, 0), face=_RASPBERRY),
            *[
                Key(0.16, right=_SNOOK.shaped("cupped"), left=_SNOOK.moved(0, 14, -1)),
                Key(0.16, right=_SNOOK, left=_SNOOK.moved(0, 14, -1).shaped("cupped")),
            ]
            * 4,
        ],
        gaze=0.8,
    ),
    "fix_suit": Gesture(
        "Fix Suit",
        "Straightens the tie, tugs the jacket down and brushes a shoulder",
        [
            Key(0.6, right=_KNOT, left=_KNOT.moved(0, 5, -15), head=(-16, 0, 0), face={"mouthFrown": 0.5}),
            Key(0.22, right=_KNOT.moved(2), head=(-16, 12, 0)),
            Key(0.22, right=_KNOT.moved(-1), head=(-16, -12, 0)),
            Key(0.35, both=_LAPEL, head=(14, 0, 0), face=DOWN),
            Key(0.35, both=_HEM.moved(0, 2, 10)),
            Key(0.16, both=_HEM, spine=(-5, 0, 0), head=(-3, 0, 0)),
            Key(0.5, left=REST, right=_BRUSH, head=(16, 32, 0), spine=(0, 0, 0)),
            Key(0.16, right=_BRUSH.moved(-6, 5, -2)),
            Key(0.2, right=_BRUSH),
            Key(0.16, right=_BRUSH.moved(-6, 6, -2), face=SMIRK),
        ],
    ),
    "straighten_pants": Gesture(
        "Straighten Trousers",
        "Hitches them up by the waistband, and smooths them down to the knees",
        [
            *_hitch(_WAISTBAND),
            Key(
                0.45,
                both=_SMOOTH_STANDING,
                hips=(14, 0, 0),
                shift=(0, -0.04, -0.01),
                spine=(16, 0, 0),
                head=(22, 0, 0),
                face=DOWN,
            ),
            Key(0.5, both=Hand("knee", (0, 1, 6), "back", shape="flat"), hips=(38, 0, 0), shift=(0, -0.12, -0.04)),
            Key(0.2),
        ],
        seated=[
            *_hitch(_WAISTBAND.moved(1.5, -2).turned("in", "down forward")),
            Key(0.45, both=_SMOOTH, spine=(8, 0, 0), head=(26, 0, 0), face=DOWN),
            Key(0.45, left=_SMOOTHED, spine=(26, -10, 5), head=(16, 22, 0)),
            Key(0.55, left=_SMOOTH, right=_SMOOTHED, spine=(26, 10, -5), head=(16, -22, 0)),
            Key(0.2),
        ],
        settle=0.7,
    ),
    "stare": Gesture(
        "Stare",
        "Glances away, then whips round and stares, eyes wide",
        [
            Key(0.4, head=(4, 38, 0), spine=(-3, 6, 0)),
            Key(0.3),
            Key(0.16, head=(-20, 0, 0), spine=(24, 0, 0), face=GASP | {"jawOpen": 0.1}),
            Key(1.5),
        ],
        gaze=1.0,
    ),
    "bend_over_desk": Gesture(
        "Bend over Desk",
        "Plants both hands on the desk and looms across it",
        [
            Key(0.4, both=air((9, 24, -14), "down", "forward", "open"), spine=(-4, 0, 0)),
            Key(
                0.45,
                both=_ON_DESK,
                hips=(36, 0, 0),
                shift=(0, -0.05, -0.02),
                spine=(16, 0, 0),
                head=(-38, 0, 0),
                face=GLARE,
            ),
            Key(1.8),
        ],
        seated=[
            Key(0.4, both=air((9, 24, -8), "down", "forward", "open"), spine=(-4, 0, 0)),
            Key(0.45, both=_ON_DESK.moved(0, 5), hips=(30, 0, 0), spine=(18, 0, 0), head=(-32, 0, 0), face=GLARE),
            Key(1.8),
        ],
        settle=0.8,
        gaze=0.5,
    ),
    "despair": Gesture(
        "Despair",
        "Appeals to heaven, then clutches the head and rocks",
        [
            Key(
                0.6,
                both=air((17, 24, 10), "up back", "up out forward", "claw"),
                spine=(-9, 0, 0),
                head=(-26, 0, 0),
                face=ANGUISH,
            ),
            Key(0.25),
            Key(0.55, both=_CLUTCH, spine=(24, 0, 0), head=(16, 0, 0), face=ANGUISH | SHUT),
            Key(0.5, spine=(26, 10, 4)),
            Key(0.6, spine=(26, -10, -4)),
            Key(0.5, spine=(24, 0, 0), face=SORROW),
        ],
        settle=0.9,
    ),
    "wonder": Gesture(
        "Wonder",
        "Gazes up and all around, open-mouthed, as the hands drift apart",
        [
            Key(
                0.7,
                both=_MARVEL.moved(-8, 0, -12),
                spine=(-5, 12, 0),
                head=(-22, 28, 6),
                face=GASP | {"eyeLookUp": 0.5},
            ),
            Key(0.3),
            Key(1.2, both=_MARVEL, spine=(-7, -12, 0), head=(-24, -28, -6)),
            Key(0.5, face=GASP | SMILE),
        ],
        settle=0.8,
    ),
    "cards": Gesture(
        "Hold Up Cards",
        "Raises two score cards side by side, until released",
        [Key(0.65, both=_CARD, hold=True)],
        priority=3,
    ),
}
