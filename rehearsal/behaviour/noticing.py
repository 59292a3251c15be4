"""What draws the eye between lines: entrances, props, other people's business, and the company."""

from collections import Counter

from ...storyboards.commands import Value
from ...storyboards.names import slug
from .groups import Groups
from .participation import EARSHOT, Participation
from .signals import Signals

_AGAIN = 3.0  # seconds before the same person's business draws eyes again
_WATCHED = {"enter": 5.0, "exit": 2.5, "cards": 2.5, "gesture": 2.0, "give": 2.5, "use": 2.0}  # for so many seconds
_ARRESTING = ("enter", "cards")  # these turn the heads even of people who are listening
_IDLE_EVERY = (4.0, 10.0)


class Noticing:
    def __init__(self, signals: Signals, participation: Participation, groups: Groups) -> None:
        self._signals, self._world, self._participation, self._groups = signals, signals.world, participation, groups
        self._noticed: dict[tuple[str, str], float] = {}
        self._idling: set[str] = set()
        self._rounds: Counter[str] = Counter()

    def restage(self) -> None:
        for role in self._idling - self._world.rows.keys():
            self._signals.agenda.cancel(role, "idling")
        self._idling &= self._world.rows.keys()
        for role in self._world.rows:
            if role not in self._idling:
                self._idling.add(role)
                self._idle_later(role)

    def forget(self) -> None:
        self._noticed, self._idling = {}, set()
        self._rounds.clear()
        self.restage()

    def hear(self, role: str, verb: str, args: tuple[Value, ...]) -> None:
        world, signals = self._world, self._signals
        if verb not in _WATCHED:
            return
        if verb in ("use", "give"):
            signals.look(world.time, role, "noticing", slug(str(args[0])), 3.0, verb)
        if verb == "give":
            signals.look(world.time + 0.3, slug(str(args[0])), "noticing", role, 4.0, verb)
        if verb == "gesture" and not signals.attention.focus_of(role):
            signals.attention.end_glance(role)
        if world.time >= self._noticed.get((role, verb), 0.0):
            self._noticed[role, verb] = world.time + _AGAIN
            signals.agenda.at(world.time + 0.3, role, "drawing", self._draw_eyes, verb, world.time + 12.0)

    def _draw_eyes(self, role: str, verb: str, deadline: float) -> None:
        signals, now = self._signals, self._signals.agenda.now
        if not self._world.wings.on_stage(role):
            if verb == "enter" and now < deadline:
                signals.agenda.at(now + 0.2, role, "drawing", self._draw_eyes, verb, deadline)
            return
        dice = signals.dice(role, verb)
        for other in self._participation.near(role, 100.0 if verb == "enter" else EARSHOT):
            if other in signals.unavailable or self._participation.is_speaking(other) or signals.is_gesturing(other):
                continue
            time = now + dice.uniform(0.0, 0.5)
            if signals.attention.is_idle(other):
                signals.look(time, other, "noticing", role, _WATCHED[verb], verb)
            elif verb in _ARRESTING and signals.attention.focus_of(other) != role:
                signals.glance(time, other, "noticing", role, _WATCHED[verb] / 2, verb, 0.9)

    def _idle_later(self, role: str) -> None:
        self._rounds[role] += 1
        wait = self._signals.dice(role, self._rounds[role]).uniform(*_IDLE_EVERY)
        self._signals.agenda.at(self._world.time + wait, role, "idling", self._idle)

    def _idle(self, role: str) -> None:
        """No one looks about while speaking or being spoken to, and no one seeks the eye of the unavailable."""
        signals, now = self._signals, self._signals.agenda.now
        self._idle_later(role)
        if not signals.acts(role) or not signals.attention.is_idle(role) or self._world.wings.away(role):
            return
        if signals.is_gesturing(role) or signals.is_walking(role) or role in signals.unavailable:
            return
        others = self._groups.company(role) or self._participation.near(role, EARSHOT, 4)
        others = [one for one in others if one not in signals.unavailable]
        if others:
            dice = signals.dice(role, "idle", self._rounds[role])
            other = dice.choice(others)
            seen = abs(signals.attention.side_of(role, other)) < 1.5 and dice.random() < 0.65
            signals.glance(now, role, "noticing", other if seen else "away", dice.uniform(1.4, 3.0), "", 0.75)
