"""Check: cues that cannot be done, who is hidden from which seats, who collides, and crosses that are too long."""

import math
from collections.abc import Iterator
from itertools import combinations, groupby
from typing import Literal, NamedTuple

import numpy as np

from ...animations.quat import Array
from ...storyboards.ground_plan import point
from ...storyboards.names import title
from ..movement.floor import Box, Boxes
from .beats import cues_of
from .marking import Cross
from .picture import Picture
from .walkthrough import Walkthrough
from .wings import on_stage

_TOUCHING = 0.35  # metres between two middles
_GRACE = 0.5  # seconds by which a cross may outlast its line
_SPEAKER_HIDDEN, _LISTENER_HIDDEN = 0.2, 0.6  # shares of the house that are worth a note
_SEATED_DROP, _FACE, _SHOULDERS = 0.42, 0.12, 0.28  # the first in leg lengths; the others in metres below the crown
_HEAD_RADIUS, _BODY_RADIUS = 0.13, 0.25


class Finding(NamedTuple):
    beat: int
    kind: Literal["cue", "hidden", "collision", "long_cross"]
    roles: tuple[str, ...]
    message: str


class _Walk(NamedTuple):
    role: str
    times: Array
    points: Array


def check(play: Walkthrough) -> Iterator[Finding]:
    """In the order of the script. A fault that lasts is reported where it begins."""
    names = {role.slug: role.name for role in play.bundle.roles}
    sightlines, walks, crowded = _Sightlines(play), list[_Walk](), set[tuple[str, str]]()
    earlier = None
    for number, beat in enumerate(play.beats):
        outcome = play.outcome(number)
        for role, message in outcome.refusals:
            yield Finding(number, "cue", (role,) if role else (), message)
        for role, other, kind in dict.fromkeys(outcome.clashes):
            how = "is sent to where {} stands" if kind == "spot" else "has no way past {}"
            yield Finding(
                number, "collision", (role, other), f"{names[role]} {how.format(names[other])}. Move one of them."
            )
        if outcome.after is not earlier:
            earlier, were = outcome.after, crowded
            crowded = set(_crowded(outcome.after))
            for pair in sorted(crowded - were):
                yield Finding(
                    number,
                    "collision",
                    pair,
                    "{} and {} are on the same spot. Move one of them.".format(*map(names.get, pair)),
                )
        for cross in outcome.crosses:
            yield from _check_cross(play, number, cross, walks, names)
        if beat.kind == "speech":
            yield from sightlines.check(number, names)


def _crowded(picture: Picture) -> Iterator[tuple[str, str]]:
    present = [(role, stance.position) for role, stance in picture.stances.items() if stance.on_stage]
    return (
        (one, other) for (one, here), (other, there) in combinations(present, 2) if math.dist(here, there) < _TOUCHING
    )


def _check_cross(
    play: Walkthrough, number: int, cross: Cross, walks: list[_Walk], names: dict[str, str]
) -> Iterator[Finding]:
    timing, cue = play.timing(), cues_of(play.bundle, number)[cross.cue]
    if (number, cross.cue) not in timing.cue_starts:  # a later `place` overtook it
        return
    start = timing.cue_starts[number, cross.cue] + cross.delay
    points = np.array(cross.points) @ np.array([1, 1j])
    along = np.cumsum(np.abs(np.diff(points, prepend=points[0])))
    walk = _Walk(cross.role, start + along / max(along[-1], 1e-6) * cross.seconds, points)
    walks[:] = [other for other in walks if other.times[-1] > timing.starts[number]]
    for other in walks:
        at = _meeting(walk, other) if other.role != walk.role else None
        if at is not None and on_stage(play.bundle.in_setting(play.after(number).setting), at):
            message = f"{names[walk.role]} and {names[other.role]} run into each other. Have one of them wait."
            yield Finding(number, "collision", (walk.role, other.role), message)
    walks.append(walk)
    line_end = timing.line_ends.get(number, math.inf)
    if (cue.place == "word" or (cue.place == "before" and cue.meanwhile)) and walk.times[-1] > line_end + _GRACE:
        message = (
            f"{names[cross.role]}'s cross takes {cross.seconds:.1f} s, and ends {walk.times[-1] - line_end:.1f} s "
            "after the line. Start it earlier, or shorten it."
        )
        yield Finding(number, "long_cross", (cross.role,), message)


def _meeting(one: _Walk, other: _Walk) -> complex | None:
    """Where two walks touch, unless one only follows the other."""
    times = np.arange(max(one.times[0], other.times[0]), min(one.times[-1], other.times[-1]), 0.05)
    if len(times) < 2:
        return None
    first, second = (np.interp(times, walk.times, walk.points) for walk in (one, other))
    crossing = np.abs(np.angle(np.diff(first) * np.diff(second).conj())) > math.radians(60)
    touching = crossing & (np.abs(first - second)[1:] < _TOUCHING)
    return complex(first[touching.argmax()]) if touching.any() else None


class _Sightlines:
    def __init__(self, play: Walkthrough) -> None:
        self._play = play
        self._seats = [(row + 1, seat + 1) for row, seats in enumerate(play.bundle.seats) for seat in range(len(seats))]
        eyes = np.array([eye for seats in play.bundle.seats for eye in seats]).reshape(-1, 3)
        self._eyes, self._eye_levels = eyes[:, 0] + 1j * eyes[:, 1], eyes[:, 2]
        self._bodies = {role.slug: (float(role.body.height), float(role.body.leg_length)) for role in play.bundle.roles}
        self._heads: dict[str, tuple[complex, float]] = {}
        self._hidden: dict[str, tuple[str, Array]] = {}
        self._behind_the_set: dict[tuple[str, complex, float], Array] = {}
        self._noted: set[tuple[str, str, complex]] = set()

    def check(self, number: int, names: dict[str, str]) -> Iterator[Finding]:
        beat, picture = self._play.beats[number], self._play.after(number)
        if not self._seats:
            return
        heads = {
            role: (point(stance.position), stance.position[2] + height - _SEATED_DROP * leg * bool(stance.seat))
            for (role, stance), (height, leg) in zip(picture.stances.items(), self._bodies.values())
            if stance.on_stage
        }
        if heads != self._heads:
            self._heads, self._hidden = heads, {role: self._masking(picture, heads, role) for role in heads}
        for role, (masker, hidden) in self._hidden.items():
            least = _SPEAKER_HIDDEN if role in beat.roles else _LISTENER_HIDDEN
            if hidden.mean() >= least and (note := (role, masker, heads[role][0])) not in self._noted:
                self._noted.add(note)
                seats = _listed([seat for seat, is_hidden in zip(self._seats, hidden) if is_hidden])
                message = (
                    f"{names[role]} is hidden by {names.get(masker) or title(masker)} "
                    f"from {hidden.sum()} of {len(hidden)} seats: {seats}."
                )
                yield Finding(number, "hidden", (role, masker) if masker in names else (role,), message)

    def _masking(self, picture: Picture, heads: dict[str, tuple[complex, float]], role: str) -> tuple[str, Array]:
        """Who or what hides most of a face, and the seats from which anything does."""
        (at, crown), others = heads[role], [other for other in heads if other != role]
        rise = (self._eye_levels - (crown - _FACE))[:, None]
        pieces = [piece for piece in self._play.plan(picture).pieces if piece.kind == "obstacle"]
        if (key := (picture.setting, at, crown)) not in self._behind_the_set:
            shares = Boxes([Box.of(piece) for piece in pieces]).hits(at, self._eyes, 0.0)
            levels = crown - _FACE + rise * np.minimum(shares, 1.0) - [piece.position[2] for piece in pieces]
            self._behind_the_set[key] = (shares < 1) & (levels > 0) & (levels < [piece.size[2] for piece in pieces])
        way = (self._eyes - at)[:, None]
        offsets = (np.array([heads[other][0] for other in others], complex) - at) / way
        below = np.array([heads[other][1] for other in others]) - (crown - _FACE + rise * offsets.real)
        radius = np.where(below > _SHOULDERS, _BODY_RADIUS, _HEAD_RADIUS * (below > 0))
        behind_people = (offsets.real > 0) & (offsets.real < 1) & (np.abs(offsets.imag * way) < radius)
        masks = np.concatenate([behind_people, self._behind_the_set[key]], axis=1)
        maskers = [*others, *(piece.slug for piece in pieces)]
        return (maskers[masks.sum(axis=0).argmax()] if maskers else ""), np.asarray(masks.any(axis=1))


def _listed(seats: list[tuple[int, int]]) -> str:
    """As in `row 1: 3-7, 9; rows 2-3: 4-6`."""

    def runs(numbers: list[int]) -> str:
        groups = [
            [number for _, number in run] for _, run in groupby(enumerate(numbers), lambda each: each[1] - each[0])
        ]
        return ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in groups)

    rows = [(row, runs([seat for _, seat in found])) for row, found in groupby(seats, lambda seat: seat[0])]
    alike = [([row for row, _ in same], listed) for listed, same in groupby(rows, lambda row: row[1])]
    return "; ".join(f"row{'s' * (len(numbers) > 1)} {runs(numbers)} seats {listed}" for numbers, listed in alike)
