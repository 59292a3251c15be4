"""Gestures for two. Their hands aim at places on the partner, or at `between`, which is the same point for both."""

from dataclasses import replace

from ..intent import REST, Foot, Gesture, Hand, Key, Pairing, air
from .faces import BEAM, GASP, GLARE, ROAR, SHUT, SMILE, WINCE

Spot = tuple[float, float]

_CLASP = Hand("between", (0.3, 0, -27), "in", "forward forward forward in", "grip", elbow=20)
_HIGH = Hand("between", (0, 0.3, 26), "forward", "up", "open", elbow=25)
_OVER = Hand("their_chest_back", (3, 2, 3), "back", "in in forward", "open", elbow=95)
_UNDER = Hand("their_chest_back", (11, 1, -15), "back", "in in forward", "open", elbow=65)
_CHEEK = Hand("their_cheek", (2, 2.5, 0), "in", "", "flat", "fingers", elbow=50)
_STUNG = Hand("cheek", (2.5, -1.5, -5), "in in back", "up up back", "flat", elbow=15)
_JOINED = Hand("between", (42, -0.5, 2), "forward", "up out", "grip", elbow=25)
_LEADING = Hand("their_belly_side", (1, 0, 8), "in", "forward", "grip", elbow=55)
_FOLLOWING = Hand("their_shoulder", (4, -5, 4), "in down", "forward up", "relaxed", elbow=45)


def _dancing(lead: bool) -> list[Key]:
    """A waltz's box step, twice round. The follower mirrors the leader."""
    way = 1 if lead else -1

    def key(after: float, first: Spot, second: Spot, rise: float, sway: float, lifted: int = -1) -> Key:
        """Feet go toward the joined hands and ahead of the leader, in leg lengths. `first` is on the hands' side."""
        aside, ahead = (first[0] + second[0]) / 2, way * (first[1] + second[1]) / 2
        joined = _JOINED.moved(80 * aside, 80 * ahead, 80 * rise - 1.1 * sway)
        holding = (_LEADING if lead else _FOLLOWING).moved(
            -80 * aside + (0.2 if lead else -0.6) * sway, 80 * ahead, 80 * rise
        )
        feet = [
            Foot((out * x, way * y - 0.03, 0.05 * (n == lifted)), 18 if rise > 0 or n == lifted else 0)
            for n, (out, (x, y)) in enumerate(((1, first), (-1, second)))
        ][::way]
        return Key(
            after,
            left=joined if lead else holding,
            right=holding if lead else joined,
            hips=(0, 0, way * -0.3 * sway),
            spine=(-4, 0, way * 1.3 * sway),
            head=(-4, way * (16 + sway), way * 0.6 * sway),
            shift=(way * aside, ahead - 0.01, rise),
            left_foot=feet[0],
            right_foot=feet[1],
        )

    home, on, corner, aside = (0.0, 0.0), (0.0, 0.26), (-0.26, 0.26), (-0.26, 0.0)
    box = [
        key(0.22, (0, 0.12), home, -0.015, 2, lifted=0),
        key(0.22, on, home, -0.04, 6),
        key(0.22, on, (-0.1, 0.2), -0.02, 9, lifted=1),
        key(0.22, on, corner, 0.015, 8),
        key(0.22, (-0.14, 0.26), corner, 0.036, 4, lifted=0),
        key(0.22, corner, corner, 0.034, 0),
        key(0.22, corner, (-0.26, 0.14), -0.015, -2, lifted=1),
        key(0.22, corner, aside, -0.04, -6),
        key(0.22, (-0.16, 0.06), aside, -0.02, -9, lifted=0),
        key(0.22, home, aside, 0.015, -8),
        key(0.22, home, (-0.12, 0), 0.036, -4, lifted=1),
        key(0.22, home, home, 0.034, 0),
    ]
    still = key(0.4, home, home, -0.01, 0)
    return [replace(still, after=0.9, close=1.0, face=SMILE), *box * 2, still]


_SLAPPED = Gesture(
    "Slapped",
    "Reels, and holds the cheek",
    [
        Key(0.6),
        Key(0.31, face=GASP | {"jawOpen": 0.1}),
        Key(
            0.12,
            head=(-16, -46, -20),
            spine=(-12, -14, -12),
            both=air((14, 12, -34), "back in", shape="spread"),
            face=WINCE,
        ),
        Key(
            0.17,
            head=(-4, -50, -16),
            spine=(-8, -22, -14),
            shift=(-0.04, -0.08, -0.02),
            right_foot=Foot((0.05, -0.14, 0.07), 20),
        ),
        Key(
            0.4,
            left=_STUNG,
            right=REST,
            head=(12, -30, -8),
            spine=(4, -14, -6),
            shift=(-0.07, -0.17, -0.03),
            right_foot=Foot((0.1, -0.3, 0), turn=25),
        ),
        Key(0.7, head=(2, -6, 0), spine=(-4, -4, 0), face=GASP),
        Key(0.4),
        Key(0.35, shift=(0.02, -0.06, -0.01), right_foot=Foot((0.05, -0.14, 0.06), 15)),
        Key(0.3, shift=(0, 0, 0), right_foot=Foot()),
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
                right=_CHEEK.moved(-34, -16, -24).turned("in back", "in forward"),
                spine=(8, 24, 0),
                head=(0, -20, 0),
            ),
            Key(0.7, right=REST, spine=(0, 0, 0), head=(-6, 0, 0), face=GLARE),
            Key(1.5),
        ],
        settle=0.8,
        pairing=Pairing(0.7, 0.7, _SLAPPED, stoops=True),
    ),
    "dance": Gesture(
        "Dance",
        "Takes the partner in a ballroom hold for a few bars of a waltz",
        _dancing(lead=True),
        settle=0.9,
        pairing=Pairing(0.9, 0.38, Gesture("Dance", "Follows", _dancing(lead=False), settle=0.9)),
    ),
}
