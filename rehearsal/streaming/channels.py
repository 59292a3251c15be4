"""The state as channels: how finely each field is sent, and in which strand.

An actor's outline, which says where it is and what it has been told, goes to every client. Its detail and its track
go to those who see it. Feet are sent by their place on the stage, so a planted one costs nothing and cannot slide.
"""

import zlib
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from ...animations.face import UNITS
from ...animations.gait.legs import SIDE, STANCE
from ...animations.gestures import library
from ...animations.quat import Array
from ...animations.skeleton import JOINTS
from ...animations.state import ACTOR
from ...storyboards.bundle import Bundle
from .courses import COURSE
from .postures import turn_channel
from .strands import COARSEST, Channel

EXACT = Channel(1.0, 0, COARSEST)  # a whole number, which is never interpolated
CLOCK_TURN = 2**20  # steps

_OUTLINE = ("position", "heading", "seated", "seat_height")
# In the order of how often they change, since a chunk pays for each channel that it passes over.
_DETAIL = {
    "swing": Channel(0.04),
    "support": Channel(0.06),
    "dip": Channel(0.002, 6),
    "foot_pitch": Channel(0.025, 5),
    "foot_lift": Channel(0.004, 5),
    "feet": Channel(0.004),
    "foot_yaw": Channel(0.02),
    "speed": Channel(0.04),
    "striding": Channel(0.03),
    "lean": Channel(0.01),
    "attention": Channel(0.012),
    "regard": Channel(0.03, 0),
    "nod": Channel(0.012),
    "lips": Channel(16.0, 0),
    "hands": Channel(0.02),
    "gaze": Channel(0.03),
    "emotions": Channel(0.04, 5),
    "brows": Channel(0.05),
    "smile": Channel(0.05),
    "speaking": Channel(0.05),
    "typing": Channel(0.05),
    "alert": Channel(0.05),
    "zest": Channel(0.025),
    "stance": Channel(0.025),
    "poise": Channel(0.005),
    "reach": Channel(0.004, 0),
}
_FINE = {
    "position": Channel(0.002),
    "heading": Channel(0.008),
    "seat_height": Channel(0.002, 0),
    "seated": Channel(0.005),
}
_USUAL = Channel(0.01)
_AT_ONCE = ("gesture_linger", "gesture_travel")


def _is_exact(name: str) -> bool:
    """Counts and times are sent bit for bit: a time rounded past a loop's end would play the loop once more."""
    return name not in _DETAIL and (ACTOR[name].base != np.float32 or name in _AT_ONCE)


class Fields:
    """Some of an actor's fields, side by side. One that is exact takes a channel for every two bytes."""

    def __init__(self, names: Sequence[str]) -> None:
        self.channels: list[Channel] = []
        self.columns: dict[str, slice] = {}
        for name in names:
            kind = ACTOR[name]
            if _is_exact(name):
                own = [EXACT] * (kind.itemsize // min(kind.base.itemsize, 2))
            else:
                own = [(_DETAIL | _FINE).get(name, _USUAL)] * (kind.itemsize // kind.base.itemsize)
            self.columns[name] = slice(len(self.channels), len(self.channels) + len(own))
            self.channels += own
        self._words = {name: f"<u{min(ACTOR[name].base.itemsize, 2)}" for name in names if _is_exact(name)}

    def read(self, actors: Array) -> Array:
        values = np.empty((len(actors), len(self.channels)))
        for name, columns in self.columns.items():
            field = actors[name].copy().view(self._words[name]) if name in self._words else actors[name]
            values[:, columns] = field.reshape(len(actors), columns.stop - columns.start)
        return values

    def write(self, values: Array, actors: Array) -> None:
        for name, columns in self.columns.items():
            field = values[:, columns]
            if name in self._words:
                field = field.astype(np.int64).astype(self._words[name], order="C").view(ACTOR[name].base)
            actors[name] = field.reshape(actors[name].shape)


_NAMES = ACTOR.names or ()
OUTLINE = Fields([*dict.fromkeys([*_OUTLINE, *filter(_is_exact, _NAMES)])])
DETAIL = Fields([name for name in dict.fromkeys([*_DETAIL, *_NAMES]) if name not in OUTLINE.columns])
OUTLINE.channels[:2] = COURSE, COURSE

# The last channel of an outline or a prop changes when it is somewhere else at once, and is not to be seen travelling.
KINDS = {
    "detail": DETAIL.channels,
    "outline": [*OUTLINE.channels, EXACT],
    "prop": [*[Channel(0.001)] * 3, *[Channel(0.001)] * 4, *[Channel(0.002)] * 3, EXACT],
    "track": [
        *(turn_channel(joint) for joint in range(len(JOINTS)) for _ in range(3)),
        *[Channel(1 / 50, momentum=0)] * len(UNITS),
        *[Channel(1 / 32, 0, COARSEST)] * (len(JOINTS) + 1),
    ],
    "clock": [Channel(1.0, 8, COARSEST), EXACT],
}
# Both ends must mean the same by a channel, and by a gesture's name.
EDITION = zlib.crc32(repr((KINDS, OUTLINE.columns, DETAIL.columns, sorted(library.GESTURES))).encode())


class Company(NamedTuple):
    """While this stays the same, so does each strand's meaning."""

    roles: tuple[str, ...]
    props: tuple[str, ...]

    @classmethod
    def of(cls, bundle: Bundle) -> "Company":
        return cls(tuple(role.slug for role in bundle.roles), tuple(bundle.plan.of_kind("prop")))

    def strands(self) -> dict[str, range]:
        """The numbers of those of each kind."""
        cast = len(self.roles)
        firsts = accumulate((cast, cast, len(self.props), cast, 1), initial=0)
        return {kind: range(*ends) for kind, ends in zip(KINDS, pairwise(firsts))}


def feet_on_stage(detail: Array, position: Array, heading: Array, leg: Array) -> None:
    """Changes the footprints in `detail` from each actor's own view to the stage's."""
    feet, yaw = detail[:, DETAIL.columns["feet"]], detail[:, DETAIL.columns["foot_yaw"]]
    spots = (feet[:, 0::3] + SIDE * STANCE * leg[:, None] + 1j * feet[:, 1::3]) * np.exp(1j * heading)[:, None]
    feet[:, 0::3], feet[:, 1::3] = spots.real, spots.imag
    feet += np.tile(position, 2)
    yaw += heading[:, None]


def feet_in_own_view(detail: Array, position: Array, heading: Array, leg: Array) -> None:
    feet, yaw = detail[:, DETAIL.columns["feet"]], detail[:, DETAIL.columns["foot_yaw"]]
    feet -= np.tile(position, 2)
    spots = (feet[:, 0::3] + 1j * feet[:, 1::3]) * np.exp(-1j * heading)[:, None] - SIDE * STANCE * leg[:, None]
    feet[:, 0::3], feet[:, 1::3] = spots.real, spots.imag
    yaw -= heading[:, None]
