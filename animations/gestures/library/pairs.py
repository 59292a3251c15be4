"""Gestures for two. Their hands aim at places on the partner, or at `between`, which is the same point for both."""

from dataclasses import replace

from ..intent import REST, Foot, Gesture, Hand, Key, Pairing, air
from .faces import BEAM, GASP, GLARE, ROAR, SHUT, SMILE, WINCE

_CLASP = Hand("between", (0.3, 0, -27), "in", "forward forward forward in", "grip", elbow=20)
_HIGH = Hand("between", (0, 0.3, 26), "forward", "up", "open", elbow=25)
_OVER = Hand("their_chest_back", (3, 2, 3), "back", "in in forward", "open", elbow=95)
_UNDER = Hand("their_chest_back", (11, 1, -15), "back", "in in forward", "open", elbow=65)
_CHEEK = Hand("their_cheek", (3, 2, 0), "in", "forward up", "flat", "fingers", elbow=50)
_STUNG = Hand("cheek", (2, 0, -2), "in back", "up", "flat", elbow=15)
_JOINED = Hand("between", (42, -0.5, 2), "forward", "up out", "grip", elbow=25)
_LEADING = Hand("their_belly_side", (1, 3, 6), "in", "forward", "cupped", elbow=55)
_FOLLOWING = Hand("their_shoulder", (6, -2, 3), "in down", "forward up", "cupped", elbow=55)


def _dancing(lead: bool) -> list[Key]:
    """A step and a close to each side, three times over. The follower mirrors the leader."""
    way = 1 if lead else -1

    def key(after: float, at: float, lean: float, first: Foot, second: Foot) -> Key:
        """`at` is how far toward the joined hands the couple has gone; `first` is the foot on that side."""
        hands = (_JOINED.moved(80 * at, 0, -0.8 * lean), (_LEADING if lead else _FOLLOWING).moved(-80 * at))[::way]
        feet = (first, second)[::way]
        return Key(
            after,
            hands[0],
            hands[1],
            spine=(-3, 0, way * lean),
            shift=(way * at, 0, -0.015),
            left_foot=feet[0],
            right_foot=feet[1],
        )

    bar = [
        key(0.25, 0.02, 2, Foot((0.13, 0, 0.05), 15), Foot()),
        key(0.25, 0.14, 6, Foot((0.26, 0, 0)), Foot(pitch=10)),
        key(0.25, 0.24, 9, Foot((0.26, 0, 0)), Foot((-0.16, 0, 0.05), 25)),
        key(0.25, 0.27, 6, Foot((0.26, 0, 0)), Foot((-0.28, 0, 0), 20)),
        key(0.25, 0.24, -2, Foot((0.26, 0, 0)), Foot((-0.13, 0, 0.05), 15)),
        key(0.25, 0.12, -6, Foot((0.26, 0, 0), 10), Foot()),
        key(0.25, 0.02, -9, Foot((0.1, 0, 0.05), 25), Foot()),
        key(0.25, -0.01, -6, Foot(), Foot()),
    ]
    hold = replace(key(0.9, 0, 0, Foot(), Foot()), close=1.0, head=(-3, way * 18, 0), face=SMILE)
    return [hold, *bar * 3, key(0.4, 0, 0, Foot(), Foot())]


_SLAPPED = Gesture(
    "Slapped",
    "Reels, and holds the cheek",
    [
        Key(0.6),
        Key(0.28, face=GASP | {"jawOpen": 0.1}),
        Key(0.12, head=(6, -48, -12), spine=(-4, -16, -9), face=WINCE),
        Key(0.5, left=_STUNG, head=(12, -30, -8), spine=(4, -12, -6)),
        Key(0.7, head=(2, -6, 0), spine=(-4, -4, 0), face=GASP),
        Key(0.4),
    ],
    settle=0.8,
)

GESTURES = {
    "handshake": Gesture(
        "Handshake",
        "Walks up to the partner and shakes hands",
        [
            Key(0.55, right=_CLASP.moved(3, -6, 1).shaped("flat"), spine=(6, 6, 0), head=(-8, -6, 0), face=SMILE),
            Key(0.25, right=_CLASP, spine=(9, 8, 0)),
            *[
                Key(0.19, right=_CLASP.moved(up=4), head=(-11, -8, 0)),
                Key(0.19, right=_CLASP.moved(up=-4), head=(-6, -8, 0)),
            ]
            * 3,
            Key(0.2, right=_CLASP),
            Key(0.25, right=_CLASP.moved(3, -7).shaped("open"), spine=(4, 4, 0)),
        ],
        pairing=Pairing(1.2, 1.2),
    ),
    "high_five": Gesture(
        "High Five",
        "The partners slap hands overhead",
        [
            Key(
                0.6,
                right=air((12, 6, 26), "forward", "up up back", "open"),
                spine=(-5, -8, 0),
                head=(-8, 6, 0),
                face=BEAM,
            ),
            Key(0.2, right=_HIGH, spine=(5, 10, 0), head=(-12, -8, 0)),
            Key(0.15),
            Key(0.35, right=air((8, 22, 8), "forward", "up"), spine=(0, 0, 0), head=(0, 0, 0)),
        ],
        pairing=Pairing(1.0, 1.0),
    ),
    "embrace": Gesture(
        "Embrace",
        "Opens the arms, steps in and hugs the partner",
        [
            Key(
                0.6,
                right=air((27, 27, 4), "in forward", shape="open"),
                left=air((27, 25, -16), "in forward", shape="open"),
                face=BEAM,
            ),
            Key(
                0.8,
                close=1.0,
                right=_OVER.moved(16, -4),
                left=_UNDER.moved(16, -4),
                spine=(3, 0, 8),
                head=(-6, 14, 10),
                shift=(0.06, 0, 0),
            ),
            Key(0.35, right=_OVER, left=_UNDER, spine=(6, 0, 9), head=(-2, 20, 10), face=SMILE | SHUT),
            *[Key(0.25, right=_OVER.moved(0, 4)), Key(0.2, right=_OVER)] * 2,
            Key(0.7),
            Key(0.35, right=_OVER.moved(18, -6), left=_UNDER.moved(18, -6), spine=(2, 0, 7), face=SMILE),
            Key(0.7, close=0.0, both=air((16, 20, -24), "in"), spine=(0, 0, 0), head=(0, 0, 0), shift=(0, 0, 0)),
        ],
        settle=0.45,
        pairing=Pairing(0.9, -0.04),
    ),
    "slap": Gesture(
        "Slap",
        "A stage slap across the cheek; the partner reels",
        [
            Key(
                0.6,
                right=air((34, 2, 14), "forward", "up out", "flat"),
                spine=(-4, -22, 0),
                head=(0, 20, 0),
                face=GLARE,
            ),
            Key(0.13),
            Key(0.16, right=_CHEEK, spine=(6, 12, 0), head=(0, -10, 0), face=ROAR, sound="slap"),
            Key(
                0.18,
                right=_CHEEK.moved(-32, -22, -16).turned("in back", "in forward"),
                spine=(8, 24, 0),
                head=(0, -20, 0),
            ),
            Key(0.7, right=REST, spine=(0, 0, 0), head=(-6, 0, 0), face=GLARE),
            Key(0.8),
        ],
        settle=0.8,
        pairing=Pairing(0.7, 0.7, _SLAPPED),
    ),
    "dance": Gesture(
        "Dance",
        "Takes the partner in a ballroom hold for a few bars",
        _dancing(lead=True),
        settle=0.9,
        pairing=Pairing(0.9, 0.3, Gesture("Dance", "Follows", _dancing(lead=False), settle=0.9)),
    ),
}
