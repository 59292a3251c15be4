"""Plans the hands' strokes, so that each lands on its word."""

import math
import random
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...animations.manners import FORWARD, POINTING, RAISED, UP
from ...animations.quat import Array
from .bearing import Bearing
from .muscles import HANDS
from .signals import Signals

QUICKEST = 0.3  # seconds from rest to a stroke
_LIFT, _STRIKE, _HOLD, _LOWER = 0.5, 0.18, 0.4, 0.8
_APART, _BEATS_APART, _STAYS_UP = 0.38, 0.8, 1.9
_SEATED_LIFT = 0.13  # in arm lengths, to clear a table
_BELOW_THE_EYES = 0.22  # metres, to the shoulder
_WIDEST_POINT = math.radians(130)
_RANKS = {"point": 0, "contrast": 1, "illustrate": 1, "salute": 1, "beat": 2}

Numbers = tuple[float, float, float, float, float]  # out, forward, up, roll and cock: see animations.manners


class _Form(NamedTuple):
    ready: Numbers
    struck: Numbers
    both: bool = False
    strike: float = _STRIKE
    hold: float = _HOLD


_BEATS = (
    _Form((0.08, 0.52, -0.44, -0.35, 0.3), (0.11, 0.57, -0.56, -0.55, -0.05)),
    _Form((0.1, 0.52, -0.46, -0.6, 0.2), (0.2, 0.56, -0.56, -1.1, -0.1)),
    _Form((0.02, 0.52, -0.42, -0.05, 0.35), (0.03, 0.58, -0.55, -0.15, -0.05)),
)
_WAVE = _Form((0.3, 0.42, 0.08, 1.35, 0.25), (0.42, 0.38, 0.1, 1.35, 0.25), strike=0.22, hold=0.6)
_FORMS = {
    "contrast": _Form((0.1, 0.52, -0.4, -0.6, 0.2), (0.33, 0.5, -0.5, -1.35, -0.1), strike=0.24, hold=0.6),
    "big": _Form((0.0, 0.58, -0.35, 0.0, 0.2), (0.45, 0.52, -0.25, -0.25, 0.2), True, 0.3, 0.6),
    "small": _Form((0.02, 0.56, -0.34, 0.1, 0.2), (-0.2, 0.58, -0.3, 0.15, 0.2), True, 0.26, 0.6),
    "round": _Form((-0.1, 0.6, -0.16, 0.8, 0.0), (0.04, 0.6, -0.42, -0.6, 0.1), True, 0.34, 0.6),
    "flat": _Form((-0.1, 0.6, -0.45, 1.4, 0.05), (0.36, 0.56, -0.46, 1.4, 0.05), True, 0.34, 0.5),
    "tall": _Form((0.15, 0.6, -0.15, 1.2, -0.3), (0.2, 0.66, 0.36, 1.4, -0.9), False, 0.3, 0.6),
    "low": _Form((0.18, 0.58, -0.45, 1.3, 0.1), (0.26, 0.5, -0.72, 1.45, 0.6), False, 0.28, 0.6),
    "rising": _Form((0.12, 0.56, -0.55, -1.2, 0.0), (0.16, 0.62, -0.05, -1.2, -0.3), False, 0.36),
    "falling": _Form((0.12, 0.6, -0.1, 1.3, -0.3), (0.16, 0.6, -0.62, 1.4, 0.1), False, 0.3),
    "me": _Form((0.0, 0.52, -0.38, 0.0, 0.2), (-0.14, 0.36, -0.28, 0.0, 0.2), False, 0.26),
    "you": _Form((0.06, 0.54, -0.46, -0.7, 0.1), (0.06, 0.78, -0.42, -1.3, -0.15), False, 0.26),
    "wave": _WAVE,
}


class Stroke(NamedTuple):
    time: float
    behaviour: str  # one of _RANKS
    target: str  # what is pointed at, a feature, or "first" or "second"
    reason: str


class Hands:
    def __init__(self, signals: Signals, bearing: Bearing) -> None:
        self._signals, self._bearing = signals, bearing

    def plan(self, role: str, strokes: Sequence[Stroke], dice: random.Random, toward: str, size: float = 1.0) -> None:
        """Where strokes crowd, those that say more are kept. `toward` is whoever they are meant for."""
        signals = self._signals
        self.lower(role)
        side = signals.attention.side_of(role, toward)
        # An actor gestures with the upstage hand, which hides nothing from the audience.
        lead = 1 if abs(side) < 0.3 else int(side < 0)
        beat = dice.choice(_BEATS)
        chosen: tuple[list[tuple[Stroke, _Form]], ...] = ([], [])
        for stroke in sorted(strokes, key=lambda stroke: _RANKS[stroke.behaviour]):
            form = beat if stroke.behaviour == "beat" else _FORMS.get(stroke.target, _FORMS["contrast"])
            form = _Form(beat.ready, beat.struck, False, 0.25, 0.8) if stroke.behaviour == "point" else form
            if stroke.time < signals.agenda.now + QUICKEST:
                if stroke.behaviour == "beat":
                    continue
                stroke = stroke._replace(time=signals.agenda.now + QUICKEST)
            for hand in self._hands_for(role, stroke, form, lead, chosen):
                chosen[hand].append((stroke, form))
        for hand, own in enumerate(chosen):
            own.sort(key=lambda each: each[0].time)
            self._schedule(role, hand, own, size, silent=[stroke for stroke, _ in chosen[1]] * (1 - hand))

    def lower(self, role: str, seconds: float = _LOWER) -> None:
        self._signals.agenda.cancel(role, "hands")
        for hand in (0, 1):
            self._rest(role, hand, seconds)

    def _hands_for(
        self, role: str, stroke: Stroke, form: _Form, lead: int, chosen: Sequence[list[tuple[Stroke, _Form]]]
    ) -> list[int]:
        world = self._signals.world
        held, is_beat = world.actors["held"][world.rows[role]], stroke.behaviour == "beat"
        posed = self._bearing.hands_in_use(role) if is_beat else ()

        def is_free(hand: int) -> bool:
            others = [*chosen[0], *chosen[1]] if is_beat else chosen[hand]
            gap = _BEATS_APART if is_beat else _APART
            return not (held[hand] or hand in posed or any(abs(other.time - stroke.time) < gap for other, _ in others))

        order = [lead, 1 - lead]
        if stroke.behaviour == "point":
            side = self._signals.attention.side_of(role, stroke.target)
            order = [int(side < 0), int(side >= 0)][: 2 if abs(side) < 1.0 else 1]
        elif stroke.behaviour == "contrast":
            firsts = [hand for hand in order for other, _ in chosen[hand] if other.target == "first"]
            order = [1 - firsts[-1], firsts[-1]] if stroke.target == "second" and firsts else order
        return [hand for hand in order if is_free(hand)][: 2 if form.both else 1]

    def _schedule(
        self, role: str, hand: int, strokes: list[tuple[Stroke, _Form]], size: float, silent: list[Stroke]
    ) -> None:
        """`silent` strokes are recorded for the other hand."""
        agenda = self._signals.agenda
        free_from = agenda.now

        def at(time: float, action: object, *args: object) -> None:
            agenda.at(time, role, "hands", action, *args)  # type: ignore[arg-type]

        for number, (stroke, form) in enumerate(strokes):
            strike = stroke.time - form.strike
            lift = max(strike - _LIFT, free_from)
            if strike - lift < 0.22:
                strike = lift
            else:
                at(lift, self._reach, hand, stroke, form, False, size, strike)
            at(strike, self._reach, hand, stroke, form, True, size, stroke.time)
            if stroke not in silent:
                at(stroke.time, self._land, hand, stroke)
            following = strokes[number + 1][0].time if number + 1 < len(strokes) else math.inf
            free_from = stroke.time + min(form.hold, max((following - stroke.time - 0.45) / 2, 0.04))
            if form is _WAVE and following - stroke.time > 1.0:
                at(stroke.time, self._reach, hand, stroke, form, False, size, stroke.time + 0.22)
                at(stroke.time + 0.22, self._reach, hand, stroke, form, True, size, stroke.time + 0.44)
                free_from = stroke.time + 0.45
            if following - stroke.time > _STAYS_UP:
                at(stroke.time + form.hold, self._rest, hand, _LOWER)

    def _is_free(self, role: str, hand: int, stroke: Stroke) -> bool:
        signals, world = self._signals, self._signals.world
        actor = world.actors[world.rows[role]]
        if actor["held"][hand] or actor["cards"] or actor["reaching"] > 0.3 or 0 < actor["seated"] < 1:
            return False
        if stroke.behaviour == "point" and stroke.target not in world.expression.targets:
            return False
        return not signals.is_gesturing(role) and (stroke.behaviour != "beat" or not signals.is_walking(role))

    def _reach(self, role: str, hand: int, stroke: Stroke, form: _Form, struck: bool, size: float, by: float) -> None:
        signals = self._signals
        if not self._is_free(role, hand, stroke):
            self._rest(role, hand, 0.5)
            return
        if stroke.behaviour == "point":
            goal = self._pointing(role, hand, stroke.target, 0.96 if struck else 0.68)
        else:
            goal = np.array([1.0, *form.struck, 0.0])
            if not struck:
                goal[1:POINTING] += (form.ready - goal[1:POINTING]) * (size if stroke.behaviour == "beat" else 1.0)
            if goal[UP] < -0.3:
                goal[UP] += _SEATED_LIFT * signals.world.actors["seated"][signals.world.rows[role]]
        if stroke.behaviour != "beat":
            self._bearing.free_hands(role, by - signals.agenda.now + form.hold + 1.5)
        now = signals.muscles.value(role, HANDS[hand])
        if not now[RAISED]:
            now[RAISED + 1 :] = goal[RAISED + 1 :]
        signals.move(role, HANDS[hand], goal, by - signals.agenda.now)

    def _pointing(self, role: str, hand: int, target: str, reach: float) -> Array:
        attention = self._signals.attention
        x, y, z = attention.toward(role, target)
        outward = min(max(attention.side_of(role, target) * (1 - 2 * hand), -0.9), _WIDEST_POINT)
        far = math.hypot(x, y)
        # No one is poked in the face.
        heads = self._signals.world.expression.heads @ (1, 1j, 0)
        tip = heads[self._signals.world.rows[role]] + 0.8 * complex(x, y) / max(far, 1e-6)
        reach *= 0.65 if np.abs(heads - tip).min() < 0.55 else 1.0
        line = np.array([far * math.sin(outward) - 0.18, far * math.cos(outward), z + _BELOW_THE_EYES])
        line *= reach / max(float(np.linalg.norm(line)), 1e-6)
        line[2] -= 0.5 * (0.96 - reach)
        return np.array([1.0, *line, 0.9, -0.22, 1.0])

    def _land(self, role: str, hand: int, stroke: Stroke) -> None:
        if self._signals.muscles.value(role, HANDS[hand])[RAISED] > 0.5 and self._is_free(role, hand, stroke):
            self._signals.record(role, stroke.behaviour, stroke.target, stroke.reason)

    def _rest(self, role: str, hand: int, seconds: float) -> None:
        goal = self._signals.muscles.value(role, HANDS[hand]).copy()
        if goal[RAISED] or goal[FORWARD]:
            goal[RAISED] = 0.0
            self._signals.move(role, HANDS[hand], goal, seconds)
