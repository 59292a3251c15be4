"""What actors do unasked: they look, listen, gesture as they speak, greet, and carry their emotions.

Behaviour hears each command after it has been carried out, and plans what follows. It has layers of the state to
itself, under those that commands use, so a performer or a cue always wins.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING

from ...storyboards.commands import Command
from ...storyboards.names import slug
from .bearing import Bearing
from .greetings import Greetings
from .groups import Groups
from .hands import Hands
from .noticing import Noticing
from .participation import Participation
from .signals import Signals
from .speaking import Speaking

if TYPE_CHECKING:
    from ..world import World

_REVIEW_EVERY = 6  # steps
_ERRANDS = frozenset({"goto", "move", "sit", "exit", "use", "give", "face", "stop"})
_LOOKING_AHEAD = 4.0  # seconds for which `look ahead` is kept to


class Behaviour:
    def __init__(self, world: "World") -> None:
        self._world = world
        self.dormant = False  # in a world that never steps
        self._signals = signals = Signals(world)
        self._bearing, self.groups, self.participation = Bearing(signals), Groups(signals), Participation(signals)
        self._hands = Hands(signals, self._bearing)
        self._speaking = Speaking(signals, self.participation, self._hands, self.groups)
        self._greetings = Greetings(signals, self._hands, self.groups)
        self._noticing = Noticing(signals, self.participation, self.groups)
        self.verbs: dict[str, Callable[..., None]] = {}
        world.speech.listeners.append(self._speaking.say)

    def acts(self, role: str) -> bool:
        return self._signals.acts(role)

    def hear(self, role: str, command: Command, source: str) -> None:
        if self.dormant or not role:
            return
        signals, verb, args = self._signals, command.verb, command.args
        signals.agenda.now = self._world.time
        if verb in _ERRANDS:
            self._greetings.call_off(role)
        if verb in _ERRANDS or verb in ("approach", "walk"):
            (signals.facing.add if verb == "face" and source == "performer" else signals.facing.discard)(role)
        if verb == "voice":
            self._speaking.voice(role, float(args[0]))
        elif verb == "approach":
            self._greetings.approach(role, str(args[0]), source)
        elif verb == "available":
            (signals.unavailable.discard if args[0] else signals.unavailable.add)(role)
        elif verb == "exit":
            self._greetings.part(role)
        elif verb == "look" and slug(str(args[0])) == "ahead" and source == "performer" and self.acts(role):
            signals.agenda.cancel(role, "listening", "noticing")
            signals.attention.focus(role, "", _LOOKING_AHEAD)
        elif verb in ("gesture", "cards", "stop") and self._world.actors["hands"][self._world.rows[role], :, 0].any():
            self._hands.lower(role, 0.5)
        self._noticing.hear(role, verb, args)

    def start_afresh(self) -> None:
        """The play has jumped, so what was said and who had met no longer hold."""
        signals = self._signals
        signals.agenda.clear()
        for part in (self._speaking, self._greetings, self.participation, self._noticing):
            part.forget()
        for role in self._world.rows:
            signals.attention.drop(role)
            for name in ("nod", "brows", "smile", "stance", "lean"):
                signals.move(role, name, 0.0, 0.3)
            self._hands.lower(role, 0.3)

    def strike_postures(self) -> None:
        """Shows each emotion's posture at once, for a still picture."""
        self._bearing.strike()
        self._world.actors["poise"] = self._signals.muscles.trunk()

    def restage(self) -> None:
        world, signals = self._world, self._signals
        earlier, signals.modes = signals.modes, {role.slug: role.mode for role in world.bundle.roles}
        signals.unavailable &= world.rows.keys()
        signals.muscles.restage(world.rows)
        signals.attention.restage()
        for role, row in world.rows.items():
            world.actors["alert"][row] = signals.acts(role)
            if not signals.acts(role) and earlier.get(role, "manual") != "manual":
                signals.agenda.cancel(role, "line", "listening", "hands", "greeting", "noticing")
                signals.attention.drop(role)
                self._hands.lower(role)
                signals.muscles.relax(role, world.time, 0.6)
        for part in (self._bearing, self.groups, self.participation, self._speaking, self._greetings, self._noticing):
            part.restage()

    def step(self, dt: float) -> None:
        world, signals = self._world, self._signals
        signals.agenda.run(world.time, world.rows)
        self._speaking.step()
        self._bearing.review(world.steps % _REVIEW_EVERY, _REVIEW_EVERY)
        if not world.steps % _REVIEW_EVERY:
            self._greetings.review()
        if signals.muscles.step(world.time, world.actors) | signals.attention.step(dt):
            poise = signals.muscles.trunk()
            poise[:, 2] += signals.attention.twist
            world.actors["poise"] = poise
