"""Meeting and parting, after BodyChat, which follows Kendon's study of greetings."""

import math
from dataclasses import dataclass

from ...storyboards.names import slug
from .groups import PARTED, Groups
from .hands import Hands, Stroke
from .signals import WARM, Signals

_FAR, _NEAR = 2.2, 1.7  # metres: a wave needs the first, and a close salutation the second
_IN_FRONT = math.radians(100)
_PATIENCE = 45.0  # seconds


@dataclass
class _Visit:
    host: str
    began: float
    greets: bool


class Greetings:
    def __init__(self, signals: Signals, hands: Hands, groups: Groups) -> None:
        self._signals, self._world, self._hands, self._groups = signals, signals.world, hands, groups
        self._visits: dict[str, _Visit] = {}

    def restage(self) -> None:
        rows = self._world.rows
        self._visits = {role: visit for role, visit in self._visits.items() if role in rows and visit.host in rows}

    def forget(self) -> None:
        self._visits, self._groups.of = {}, {}

    def approach(self, role: str, name: str, source: str) -> None:
        world, signals, now = self._world, self._signals, self._world.time
        host = slug(name)
        if (visit := self._visits.get(role)) and visit.host == host and host not in signals.unavailable:
            self._groups.arrange(self._groups.of.get(role, ()), role, host)
            return
        self.call_off(role)
        known = host in self._groups.company(role) or self._have_spoken(role, host)
        if host not in self._groups.company(role):
            self.part(role)
        signals.look(now, role, "greeting", host, 2.5, "greeting")
        if host in signals.unavailable:
            self._decline(role, host, source)
            return
        self._visits[role] = _Visit(host, now, not known)
        signals.look(now + 0.35, host, "greeting", role, 6.0, "greeting")
        if not known:
            for one, delay in ((role, 0.1), (host, 0.5)):
                signals.light_up(now + delay, one, "greeting", "smile", 0.7, 1.8, "greeting")
            if self._distance(role, host) > _FAR:
                signals.agenda.at(now + 0.3, role, "greeting", self._hail, host, "distance_salutation")
                signals.agenda.at(now + 0.75, host, "greeting", self._hail, role, "distance_salutation")
        if not (known and world.prompter.running):
            self._groups.join(role, host)
            if signals.acts(role):
                self._groups.arrange(self._groups.of[role], role, host)

    def call_off(self, role: str) -> None:
        """The actor has been sent elsewhere, and takes no leave of someone never reached."""
        if visit := self._visits.pop(role, None):
            self._signals.agenda.cancel(role, "greeting")
            if visit.greets:
                self._groups.leave(role)

    def part(self, role: str) -> None:
        """Takes leave of the group, if the actor is in one."""
        signals, now = self._signals, self._world.time
        others = self._groups.company(role)
        self._groups.leave(role)
        if not others or self._distance(role, others[0]) > 3 * PARTED:
            return
        for one, other, delay in (
            (role, others[0], 0.0),
            *((one, role, 0.3 + 0.2 * n) for n, one in enumerate(others)),
        ):
            signals.look(now + delay, one, "greeting", other, 1.2 if one == role else 3.0, "farewell")
            signals.light_up(now + delay, one, "greeting", "smile", 0.6, 1.5, "farewell")
            if one in (role, others[0]):
                signals.agenda.at(now + delay, one, "greeting", self._hail, other, "farewell")
            else:
                signals.nod(now + delay + 0.5, one, "greeting", 8.0, "farewell", other)
        signals.agenda.at(now + 2.5, others[0], "circle", self._close_ranks)

    def review(self) -> None:
        signals, movers = self._signals, self._world.movement.scene.movers
        for role, visit in list(self._visits.items()):
            walking, distance = signals.is_walking(role), self._distance(role, visit.host)
            if visit.host in signals.unavailable:
                self.call_off(role)
                self._decline(role, visit.host, "")
            elif (
                distance < _NEAR + 0.9 * (not walking)
                and self._world.time > visit.began + 1.2
                and (not walking or abs(movers[role].velocity) < 0.5)
            ):
                del self._visits[role]
                self._meet(role, visit)
            elif self._world.time > visit.began + (_PATIENCE if walking else 1.2):
                self.call_off(role)
            elif signals.attention.is_idle(role) and distance < _FAR:
                signals.look(self._world.time, role, "greeting", visit.host, 4.0, "listening")
        # In a play, a cross is no parting.
        for role in [role for role in self._groups.of if role not in self._visits and not self._world.prompter.running]:
            mover, others = movers[role], self._groups.company(role)
            if others and signals.is_walking(role) and not any(other in self._visits for other in others):
                bound = mover.route[-1] if mover.route else mover.at + mover.velocity
                if min(abs(bound - movers[other].at) for other in others) > PARTED:
                    self.part(role)

    def _meet(self, role: str, visit: _Visit) -> None:
        signals, now, host = self._signals, self._world.time, visit.host
        others = [other for other in self._groups.company(role) if other != host]
        for number, (one, other) in enumerate([(role, host), (host, role), *((other, role) for other in others)]):
            signals.look(now + 0.15 * number, one, "greeting", other, 8.0, "listening")
            if visit.greets and self._world.expression.emotion_of(one) in WARM:
                signals.nod(now + 0.45 + 0.3 * number, one, "greeting", 11.0, "close_salutation", other)
                signals.light_up(now + 0.2 * number, one, "greeting", "smile", 0.8, 2.0, "close_salutation")
        if not others:
            self._groups.turn_to(host, self._world.movement.scene.movers[role].at, math.radians(50))

    def _decline(self, role: str, host: str, source: str) -> None:
        """A performer's walk goes on, and so does a cue's. An actor who set out unasked thinks better of it."""
        signals, now = self._signals, self._world.time
        signals.light_up(now, role, "greeting", "smile", 0.6, 1.0, "greeting")
        signals.agenda.cancel(host, "greeting")
        if signals.attention.focus_of(host) == role:
            signals.attention.drop(host)
        signals.glance(now + 0.4, host, "greeting", role, 0.55, "declining", 0.5)
        signals.glance(now + 1.0, host, "greeting", "away", 2.0, "")
        if source == "world" and signals.modes[role] == "automatic" and not self._world.prompter.running:
            signals.agenda.at(now + 1.2, role, "greeting", self._world.movement.halt)

    def _hail(self, role: str, other: str, reason: str) -> None:
        """A toss of the head, a flash of the brows, and a hand."""
        signals, now = self._signals, self._signals.agenda.now
        if signals.acts(role) and self._world.expression.emotion_of(role) in WARM:
            signals.nod(now + 0.4, role, "greeting", 7.0 if reason == "farewell" else -7.0, reason, other)
            signals.light_up(now + 0.2, role, "greeting", "brows", 0.9, 0.6, reason)
            if abs(signals.attention.side_of(role, other)) < _IN_FRONT or reason == "farewell":
                self._hands.plan(role, [Stroke(now + 0.7, "salute", "wave", reason)], signals.dice(role), other)

    def _close_ranks(self, role: str) -> None:
        self._groups.arrange(self._groups.of.get(role, ()))

    def _have_spoken(self, role: str, host: str) -> bool:
        """In a play, two who have both had a line in this scene do not greet as one crosses to the other."""
        score, place = self._world.bundle.score, self._world.prompter.place
        if not (self._world.prompter.running and score.scenes and place):
            return False
        start = score.scenes[score.beats[place - 1].scene].start
        return {role, host} <= {speaker for beat in score.beats[start:place] for speaker in beat.roles}

    def _distance(self, role: str, other: str) -> float:
        movers = self._world.movement.scene.movers
        return abs(movers[role].hips - movers[other].hips)
