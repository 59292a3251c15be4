"""Going down to the floor. Each stays there until released, and then gets up."""

from dataclasses import replace

from ..intent import REST, Foot, Gesture, Hand, Key, air
from .faces import GASP, SHUT, WINCE
from .poses import ON_BELLY

POSTURE = 1  # a priority under other gestures', so that those play over it

_ON_KNEE = Hand("knee", (0, 1, 2), "down", shape="cupped", elbow=45)
_BALANCE = air((4, 33, 20), "down forward")
_PROP_UP = Hand("floor", (27, -56, 1), "down", "out forward", "open", elbow=40)
_BENT = Foot(knee="forward up")
_STRAIGHT = Foot((0.03, 0.5, -0.02), -55, 24, "up up out")
_SQUAT = Key(
    0.7,
    both=_BALANCE,
    hips=(26, 0, 0),
    shift=(0, -0.17, -0.58),
    spine=(24, 0, 0),
    head=(-22, 0, 0),
    feet=replace(_BENT, pitch=14),
)
# A hand takes the weight before the hips leave the feet.
_LOWER = Key(
    0.4,
    left=_BALANCE.moved(18, 2, -10),
    right=_PROP_UP.moved(2, 24),
    hips=(0, 0, 0),
    shift=(-0.03, -0.3, -0.8),
    spine=(32, -14, -14),
    head=(-6, 6, 8),
    feet=_BENT,
)
_SEAT = Key(0.45, both=_PROP_UP, hips=(-32, 0, 0), shift=(0, -0.5, -0.9), spine=(20, 0, 0), head=(8, 0, 0), feet=_BENT)
_FLAT = Key(
    0.9,
    left=ON_BELLY,
    right=Hand("floor", (32, -40, 2), "down", "forward forward out", elbow=95),
    hips=(-88, 0, 0),
    shift=(0, -0.5, -0.92),
    spine=(0, 0, 0),
    head=(-4, -22, 0),
    left_foot=Foot((0.02, 0.08, 0), knee="up up up out"),
    right_foot=_STRAIGHT,
    face=SHUT,
)
_RISE = [
    replace(_LOWER, after=0.55),
    replace(_SQUAT, after=0.45),
    Key(
        0.5,
        both=_ON_KNEE.turned("back down").moved(0, 1.5),
        hips=(34, 0, 0),
        shift=(0, -0.16, -0.2),
        spine=(14, 0, 0),
        feet=Foot(),
    ),
]
_SIT_UP = replace(_SEAT, after=0.9, face={})

GESTURES = {
    "kneel": Gesture(
        "Kneel",
        "Goes down on one knee, until released",
        [
            Key(0.3, shift=(-0.05, 0.03, -0.02), left_foot=Foot((0, 0.22, 0.09), 10)),
            Key(0.3, shift=(0, 0.2, -0.08), left_foot=Foot((0, 0.62, 0)), right_foot=Foot((0, 0, 0), 20)),
            Key(
                0.8,
                shift=(0, 0.3, -0.46),
                right_foot=Foot((0, -0.06, 0), 78, 0),
                left_foot=Foot((0, 0.68, 0), knee="forward up"),
                spine=(8, 0, 0),
                left=_ON_KNEE,
                hold=True,
            ),
            Key(0.3, spine=(22, 0, 0), shift=(0, 0.34, -0.44)),
            Key(
                0.6,
                shift=(0, 0.18, -0.08),
                right_foot=Foot((0, 0, 0), 12),
                left_foot=Foot((0, 0.62, 0)),
                spine=(6, 0, 0),
                left=REST,
            ),
            Key(0.3, shift=(-0.05, 0.03, -0.02), right_foot=Foot(), left_foot=Foot((0, 0.22, 0.09), 10)),
        ],
        settle=0.3,
        priority=POSTURE,
    ),
    "sit_on_floor": Gesture(
        "Sit on Floor",
        "Sits down on the floor with the knees up, until released",
        [
            _SQUAT,
            _LOWER,
            _SEAT,
            Key(
                0.6,
                both=_ON_KNEE,
                hips=(-24, 0, 0),
                spine=(26, 0, 0),
                head=(-2, 0, 0),
                feet=Foot((0.04, 0.12, 0), knee="up up out"),
                hold=True,
            ),
            replace(_SEAT, after=0.7),
            *_RISE,
        ],
        priority=POSTURE,
    ),
    "lie": Gesture(
        "Lie Down",
        "Sits, then stretches out on the back with closed eyes, until released",
        [_SQUAT, _LOWER, _SEAT, replace(_FLAT, after=1.1, hold=True), _SIT_UP, *_RISE],
        priority=POSTURE,
    ),
    "fall": Gesture(
        "Fall",
        "Loses the footing, lands flat on the back and stays there, until released",
        [
            Key(0.2, both=air((20, 22, -10), "down", shape="spread"), hips=(6, 0, 0), spine=(8, 0, 0), face=GASP),
            Key(
                0.3,
                both=air((24, 14, 30), "forward", shape="spread", elbow=50),
                hips=(-24, 0, 0),
                shift=(0, -0.16, -0.1),
                spine=(-8, 0, 0),
                right_foot=Foot((0, 0.4, 0.3), -20, knee="forward up"),
            ),
            Key(
                0.3,
                both=air((32, 24, 8), "forward", shape="spread"),
                hips=(-58, 0, 0),
                shift=(0, -0.48, -0.88),
                spine=(14, 0, 0),
                head=(18, 0, 0),
                left_foot=Foot((0.03, 0.22, 0.02), -30, knee="up"),
                right_foot=Foot((0.03, 0.22, 0.5), -60, knee="up"),
                face=WINCE,
                sound="thud",
            ),
            Key(
                0.22,
                hips=_FLAT.hips,
                shift=_FLAT.shift,
                spine=(0, 0, 0),
                head=(-4, 0, 0),
                both=air((38, 0, 12), "forward", shape="open", elbow=20),
                feet=Foot((0.08, 0.3, 0.26), -70, 15, "up"),
                face=WINCE,
            ),
            Key(
                0.3,
                both=air((40, -6, 10), "forward", elbow=20),
                feet=Foot((0.12, 0.49, -0.02), -55, 30, "up"),
                head=(-4, 30, 0),
                face=SHUT,
                hold=True,
            ),
            _SIT_UP,
            *_RISE,
        ],
        priority=POSTURE,
    ),
    "get_up": Gesture(
        "Get Up",
        "Gets up from kneeling, sitting or lying",
        [replace(_FLAT, after=0.0), Key(0.3, face={}), _SIT_UP, *_RISE],
        priority=POSTURE,
    ),
}
