"""An emotion in the body: its posture, and its way of walking."""

import math
from dataclasses import dataclass

import numpy as np

from ...animations.postures import POSTURES
from ...animations.skeleton import both
from ..fittings import Order
from ..recipes import Recipe
from .signals import Signals

_ARMS = both("Arm")
_ONE_TURN = 12  # actors, at least
_WITH_HANDS = 0.6  # a weaker emotion leaves the hands alone
_CHANGE, _HANDS_UP, _HANDS_DOWN = 0.7, 0.8, 0.6  # seconds


@dataclass
class _Mood:
    emotion: str
    since: float
    away: float  # 1 if turning left is turning from the respondent, or -1
    shown: tuple[float, ...] = ()
    hands: tuple[int, ...] = ()
    free_until: float = 0.0


class Bearing:
    def __init__(self, signals: Signals) -> None:
        self._signals, self._world = signals, signals.world
        self._moods: dict[str, _Mood] = {}
        self._wanted: dict[str, int] = {}  # each role's posture, as in the state
        self._may_solve = True

    def restage(self) -> None:
        acts = self._signals.acts
        for role, mover in self._world.movement.scene.movers.items():
            mover.mood = mover.mood if acts(role) else 1.0
        self._moods = {role: mood for role, mood in self._moods.items() if acts(role)}
        self._wanted = {role: number for role, number in self._wanted.items() if acts(role)}

    def hands_in_use(self, role: str) -> tuple[int, ...]:
        return self._moods[role].hands if role in self._moods else ()

    def free_hands(self, role: str, seconds: float) -> None:
        if mood := self._moods.get(role):
            mood.free_until = self._signals.agenda.now + seconds
            self._hold(role, mood, 0)

    def review(self, turn: int, turns: int) -> None:
        """Roles take turns, and at most one posture is fitted to a body in each round, so that no step runs late."""
        self._may_solve |= turn == 0
        rows = self._world.rows
        for role in dict.fromkeys([*self._moods, *self._world.expression.feeling()]):
            if rows[role] * turns // max(len(rows), _ONE_TURN * turns) == turn and self._signals.acts(role):
                self._review(role)

    def strike(self) -> None:
        """Puts everyone's posture on at once, for a still picture."""
        signals = self._signals
        self._moods, self._wanted = {}, {}
        signals.muscles.reset(self._world.actors)
        for role in filter(signals.acts, self._world.expression.feeling()):
            self._may_solve = True
            self._review(role)
        signals.muscles.step(signals.agenda.now + 10.0, self._world.actors)

    def _review(self, role: str) -> None:
        world, signals = self._world, self._signals
        emotion, strength = world.expression.emotion_of(role), world.expression.strength_of(role)
        mood, posture = self._moods.get(role), POSTURES[emotion]
        if not mood or mood.emotion != emotion:
            respondent = world.expression.target_of(role) or signals.attention.focus_of(role)
            away = -1.0 if signals.attention.side_of(role, respondent) > 0.2 else 1.0
            mood = self._moods[role] = _Mood(emotion, signals.agenda.now, away)
            if strength:
                signals.record(role, "posture", emotion, "emotion")
        walking, speaking = signals.is_walking(role), world.speech.speaks_for(role) > 0
        gesture = world.gesturing.newest(role)
        has_arms = bool(gesture and gesture.clip.mask[_ARMS].any())
        # Someone who walks looks where they are going, and someone who speaks shows their face.
        stooped = world.movement.scene.movers[role].style == "weary"
        shown = (strength, 0.3 if has_arms or stooped else 1.0, 0.0 if walking else 0.5 if speaking else 1.0)
        if shown != mood.shown:
            mood.shown = shown
            aside, bowed = mood.away * shown[2], max(shown[2], 0.5) * shown[1]
            signals.move(role, "spine", np.radians(posture.spine) * (1, aside, aside) * strength * shown[1], _CHANGE)
            signals.move(role, "tilt", np.radians(posture.head) * (bowed, aside, aside) * strength, _CHANGE)
            signals.move(role, "hunch", math.radians(posture.hunch) * strength * shown[1], _CHANGE)
            signals.move(role, "zest", posture.zest * strength, _CHANGE)
            world.movement.scene.movers[role].mood = 1 + (posture.pace - 1) * strength

        now = signals.agenda.now
        busy = walking or has_arms or now < mood.free_until or now > mood.since + posture.lasts
        hidden = speaking and emotion == "melancholy"
        self._hold(role, mood, 0 if busy or hidden or strength < _WITH_HANDS else self._clip(role, mood))
        if not strength and not world.actors["posturing"][world.rows[role]]:
            del self._moods[role]

    def _clip(self, role: str, mood: _Mood) -> int:
        """A hand that holds something keeps it where it is."""
        world, row = self._world, self._world.rows[role]
        count, actor = len(POSTURES[mood.emotion].hands), world.actors[row]
        free = [hand for hand in (1, 0) if not actor["held"][hand]]
        if not count or len(free) < count or actor["cards"] or 0 < actor["seated"] < 1:
            return 0
        body, seated = world.bundle.roles[row].body, bool(actor["seated"])
        key = (mood.emotion, seated, free[0], hash(body.joints.tobytes()))
        order = Order(key, Recipe(mood.emotion, (body,), seated, side=free[0]))
        if order not in world.fittings:
            if not (self._may_solve and world.fittings.ready(order)):
                return 0
            self._may_solve = False
        mood.hands = tuple(free[:count])
        return world.fittings.index(order) + 1

    def _hold(self, role: str, mood: _Mood, number: int) -> None:
        """One posture is let go before another is taken."""
        actor = self._world.actors[self._world.rows[role]]
        if number and number != actor["posture"]:
            if actor["posturing"]:
                number = 0
            else:
                actor["posture"] = number
        if not number:
            mood.hands = ()
        if number != self._wanted.get(role, 0):
            self._wanted[role] = number
            self._signals.move(role, "posturing", float(number > 0), _HANDS_UP if number else _HANDS_DOWN)
