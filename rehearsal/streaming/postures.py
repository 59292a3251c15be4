"""The stage as a page draws it: every actor posed here, and coded once for all the pages that see it.

A message is NAMES and JSON that says what the strands are, or a frame: FRAME, the step, the time, and chunks.
"""

import json
import struct
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

import numpy as np

from ...animations import holding, quat
from ...animations.body import stack
from ...animations.clip import Clip
from ...animations.face import UNITS
from ...animations.motion import perform_some
from ...animations.pose import Pose
from ...animations.quat import Array, Z
from ...animations.skeleton import JOINTS, below
from ...storyboards.bundle import Bundle
from .sight import Sight, nearness
from .strands import COARSEST, Channel, Governor, Strands, endings

NAMES, FRAME = b"N", b"M"
STEPS_PER_FRAME = 3
DETAIL_WITHIN = 14.0  # apparent metres; from further off, a face is a few pixels
_HEADER = struct.Struct("<cIf")
_LINGER = 40  # frames for which a page keeps an actor that it has stopped seeing, since starting one is dear
# Bytes a frame for one actor and what it holds. With a frame's header and a start's keys, that is under 15 kbit/s.
_ALLOWANCE = 66

_FINGER = np.array([name[-1].isdigit() and "Hand" in name for name in JOINTS])
_TRUNK, _FINGERS = np.flatnonzero(~_FINGER), np.flatnonzero(_FINGER)
_BEARING = below("LeftUpLeg", "RightUpLeg") | (np.arange(len(JOINTS)) == 0)
_METRES = [Channel(0.001, spared=3)] * 3
_HELD = [*_METRES, *[Channel(0.002, spared=1)] * 4]


def as_turns(rotations: Array) -> Array:
    """A joint is sent as its axis times tan(angle / 4)."""
    return rotations[..., 1:] / (rotations[..., :1] + np.copysign(1.0, rotations[..., :1]))


def from_turns(turns: Array) -> Array:
    scale = 2 / (1 + quat.dot(turns, turns))
    return np.concatenate([scale - 1, scale * turns], axis=-1)


def turn_channel(joint: int) -> Channel:
    """An error in a leg moves a foot that should stay put."""
    if _FINGER[joint]:
        return Channel(0.03 / 4, momentum=5)
    if JOINTS[joint].endswith(("Hand", "ToeBase")):
        return Channel(0.012 / 4, spared=1)
    bearing = _BEARING[joint] and not JOINTS[joint].endswith("Foot")
    return Channel(0.002 / 4, spared=3) if bearing else Channel(0.004 / 4, spared=1)


# Each actor has one strand of each kind but the last. A body is in the actor's own view, so that one out of sight,
# of whom only the place is sent, is still in the right place when the camera cuts to it.
CHANNELS = {
    "place": [Channel(0.001, spared=COARSEST)] * 3 + [Channel(0.002, spared=COARSEST)],
    "body": _METRES + [turn_channel(joint) for joint in _TRUNK.tolist() for _ in range(3)],
    "detail": [turn_channel(joint) for joint in _FINGERS.tolist() for _ in range(3)]
    + [Channel(1 / 50, momentum=0)] * len(UNITS),
    "cards": [Channel(1.0, 0, COARSEST), *_HELD] * 2,
    "prop": _HELD + [Channel(0.002, spared=COARSEST)] * 3,
}


class Ration(NamedTuple):
    """What must do when time or a page's line is short. The nearest actors are served first."""

    detailed: int  # actors with fingers and faces, for all pages together
    bodies: dict[int, int]  # for each page that cannot have all that it sees


@dataclass
class _Page:
    following: Array  # (strands,)
    kept_until: Array  # (2, cast), the frame to which it gets each body, and each detail


@dataclass(eq=False)
class _Chunks:
    """For each strand, its correction, its key and its end."""

    table: Array
    frames: dict[bytes, bytes] = field(default_factory=dict)

    def frame(self, header: bytes, choice: Array) -> bytes:
        if (chosen := choice.tobytes()) not in self.frames:
            self.frames[chosen] = header + b"".join(self.table[choice].tolist())
        return self.frames[chosen]


class Projector:
    """For one bundle."""

    def __init__(self, bundle: Bundle) -> None:
        cast, props = len(bundle.roles), bundle.plan.of_kind("prop")
        self.bundle = bundle
        self._bodies = stack([role.body for role in bundle.roles])
        self._heights = np.array([piece.size[2] for piece in props.values()])
        self._strands = {
            kind: Strands(at * cast, len(props) if kind == "prop" else cast, channels)
            for at, (kind, channels) in enumerate(CHANNELS.items())
        }
        self._count = 4 * cast + len(props)
        self._endings = endings(self._count)
        self._cast, self._governor = cast, Governor(cast, _ALLOWANCE)
        self._pages: dict[int, _Page] = {}
        self._frames = 0
        self.posed = 0  # how many actors the last frame computed
        names = {
            "roles": [role.slug for role in bundle.roles],
            "props": list(props),
            "joints": JOINTS,
            "units": UNITS,
            "fingers": _FINGERS.tolist(),
            "channels": {kind: _runs(channels) for kind, channels in CHANNELS.items()},
        }
        self._names = NAMES + json.dumps(names, separators=(",", ":")).encode()

    def frame(
        self,
        step: int,
        snapshot: Array,
        clips: Sequence[Clip],
        sights: dict[int, Sight],
        ration: Ration | None = None,
    ) -> dict[int, list[bytes]]:
        """The messages for each page. One that is left out is forgotten, and would start afresh."""
        self._frames += 1
        actors, cast = snapshot["actors"], self._cast
        messages: dict[int, list[bytes]] = {page: [] if page in self._pages else [self._names] for page in sights}
        self._pages = {
            page: self._pages.get(page) or _Page(np.zeros(self._count, bool), np.zeros((2, cast), int))
            for page in sights
        }
        pages = list(self._pages.values())
        holders = np.full(len(self._heights), -1)
        rows, hands = np.nonzero(actors["held"])
        holders[actors["held"][rows, hands] - 1] = rows

        wanted = self._wanted(actors, holders, pages, sights, ration or Ration(cast, {}))
        following = np.array([page.following for page in pages])
        choices = np.hstack([wanted & following, wanted & ~following, following & ~wanted])
        needed, keyed = wanted.max(axis=0), (wanted & ~following).max(axis=0)
        chunks = _Chunks(self._code(snapshot, clips, holders, needed, keyed))
        header = _HEADER.pack(FRAME, step, snapshot["time"])
        for page, told, choice, follows in zip(pages, messages.values(), choices, wanted):
            page.following = follows
            told.append(chunks.frame(header, choice))
        return messages

    def _wanted(
        self, actors: Array, holders: Array, pages: list[_Page], sights: dict[int, Sight], ration: Ration
    ) -> Array:
        """Which strands each page gets (pages, strands)."""
        near = nearness(list(sights.values()), actors["position"])
        kept = np.array([page.kept_until for page in pages])
        kept[:, 0][np.isfinite(near)] = kept[:, 1][near < DETAIL_WITHIN] = self._frames + _LINGER
        for page, own in zip(pages, kept):
            page.kept_until = own
        seen, detailed = (kept > self._frames).swapaxes(0, 1)
        pages_have = np.array([page.following[self._cast : 3 * self._cast].reshape(2, -1) for page in pages])
        if ration.detailed < self._cast:
            detailed &= _nearest(near.min(axis=0), pages_have[:, 1].max(axis=0), ration.detailed)
        for row, stream in enumerate(sights):
            if stream in ration.bodies:
                seen[row] &= _nearest(near[row], pages_have[row, 0], ration.bodies[stream])
        detailed &= seen
        everywhere = np.ones((len(pages), 1), bool)  # for the holder -1
        props = np.hstack([seen, everywhere])[:, holders]
        return np.hstack([np.ones_like(seen), seen, detailed, seen & (actors["cards"] > 0), props])

    def _code(self, snapshot: Array, clips: Sequence[Clip], holders: Array, needed: Array, keyed: Array) -> Array:
        table = np.array([b""] * 2 * self._count + self._endings, object)
        rows = {kind: np.flatnonzero(needed[strands.numbers]) for kind, strands in self._strands.items()}
        values = self._values(snapshot, clips, rows)
        grades = np.append(self._governor.coarseness(), 0)
        spent = np.zeros(len(grades), int)
        for kind, strands in self._strands.items():
            payers = holders[rows[kind]] if kind == "prop" else rows[kind]
            table[strands.numbers[rows[kind]]] = chunks = strands.advance(rows[kind], values[kind], grades[payers])
            np.add.at(spent, payers, [len(chunk) for chunk in chunks])
            starting = np.flatnonzero(keyed[strands.numbers])
            table[self._count + strands.numbers[starting]] = strands.keys(starting)
        self._governor.charge(spent[:-1])
        return table

    def _values(self, snapshot: Array, clips: Sequence[Clip], rows: dict[str, Array]) -> dict[str, Array]:
        actors, seen, props = snapshot["actors"], rows["body"], snapshot["props"]
        state, self.posed = actors[seen], len(seen)
        pose = self._pose(snapshot, clips, seen, rows["detail"])
        busy = np.flatnonzero(state["held"].any(axis=1) | (state["cards"] > 0))
        grasps, pinches = np.zeros((2, len(seen), 2, 7))
        if len(busy):
            holds = holding.grips(pose.rows(busy), self._bodies.rows(seen[busy]), state["heading"][busy])
            grasps[busy], pinches[busy] = holds
        places = np.hstack([props["position"], holding.prop_rotations(props)])
        for number in np.unique(state["held"][state["held"] > 0]).tolist():
            resting, height = props[number - 1 : number], self._heights[number - 1]
            places[number - 1] = holding.prop_places(resting, number, height, state[None], grasps[None])[0]

        unturn = quat.about(Z, -state["heading"])
        pose.rotations[:, 0] = quat.multiply(unturn, pose.rotations[:, 0])
        turns = as_turns(pose.rotations)
        detailed, scoring = np.searchsorted(seen, rows["detail"]), np.searchsorted(seen, rows["cards"])
        root = quat.rotate(unturn, pose.root - state["position"])
        return {
            "place": np.column_stack([actors["position"], actors["heading"]]),
            "body": np.hstack([root, _flat(turns[:, _TRUNK])]),
            "detail": np.hstack([_flat(turns[detailed[:, None], _FINGERS]), pose.face[detailed]]),
            "cards": _flat(np.dstack([holding.card_digits(state[scoring]), pinches[scoring]])),
            "prop": np.hstack([places, holding.prop_scales(props)])[rows["prop"]],
        }

    def _pose(self, snapshot: Array, clips: Sequence[Clip], rows: Array, detailed: Array) -> Pose:
        if not len(rows):
            return Pose(quat.identity(0, len(JOINTS)), np.zeros((0, 3)), np.zeros((0, len(UNITS))))
        fingers = np.zeros(self._cast, bool)
        fingers[detailed] = True
        fingers |= snapshot["actors"]["held"].any(axis=1) | (snapshot["actors"]["cards"] > 0)
        time = float(snapshot["time"])
        return perform_some(rows, snapshot["actors"], time, self._bodies, clips, snapshot["tracks"], fingers)


def _nearest(distances: Array, chosen_before: Array, count: int) -> Array:
    """A mask. It is slow to change its mind, since starting a strand is dear."""
    chosen = np.zeros(len(distances), bool)
    chosen[np.argsort(distances * np.where(chosen_before, 0.7, 1.0), kind="stable")[:count]] = True
    return chosen


def _flat(values: Array) -> Array:
    return values.reshape(len(values), values.shape[1] * values.shape[2])


def _runs(channels: list[Channel]) -> list[tuple[float, ...]]:
    return [(len(list(run)), *channel) for channel, run in groupby(channels)]
