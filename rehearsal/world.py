"""The world: the cast's state, moved on in fixed steps by its parts. It does no input or output."""

import zlib
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple, Protocol

import numpy as np

from ..animations.body import stack
from ..animations.clip import Clip
from ..animations.state import ACTOR, PROP, upright
from ..errors import TheaterError
from ..storyboards.bundle import Bundle
from ..storyboards.commands import Command, Value
from ..storyboards.names import known
from .behaviour import Behaviour
from .driving import Driving
from .expression import Expression
from .fittings import Fittings
from .gesturing import Gesturing
from .movement import Movement
from .objects import Objects
from .playing.stagecraft import Stagecraft
from .playing.understudies import Understudies
from .playing.wings import Wings
from .prompter import Prompter
from .recipes import Recipe
from .rules import HouseRules
from .tracking import Tracking
from .voices.speech import Speech
from .walkers import Walkers

if TYPE_CHECKING:
    from .takes.redo import Redo

STEPS_PER_SECOND = 60
STEP = 1 / STEPS_PER_SECOND
_TAKE_NO_ROLE = ("understudy", "available")
_NEED_THE_STAGE = frozenset(
    {"walk", "hips", "goto", "move", "approach", "sit", "use", "watch", "switch", "give", "enter"}
)


class Event(NamedTuple):
    time: float
    role: str
    verb: str
    args: tuple[Value, ...]
    source: str  # "performer" for a received command, "world" for what the rules did


class Part(Protocol):
    """One concern of the world. It keeps its own notes by role slug, because rows change when the cast does."""

    verbs: dict[str, Callable[..., None]]  # called as (role, *args); they refuse with TheaterError

    def step(self, dt: float) -> None: ...

    def restage(self) -> None:
        """The bundle is new: actors and furniture may have come, gone or moved."""


class World:
    def __init__(self, bundle: Bundle) -> None:
        self.steps = 0  # of the recording, which runs on through a freeze
        self.time = 0.0  # of the action, which does not
        self.frozen = False
        self.bundle = Bundle()
        self.rows: dict[str, int] = {}
        self.actors = np.zeros(0, ACTOR)
        self.prop_rows: dict[str, int] = {}
        self.props = np.zeros(0, PROP)
        self.clips: list[Clip] = []  # only ever grows, since states and takes refer to clips by index
        self.recipes: dict[int, Recipe] = {}  # of the clips that came from the library, by index
        self.events: list[Event] = []  # the server empties these two
        self.notices: list[tuple[str, str]] = []
        self.redo: Redo | None = None
        self.fittings = Fittings(self)
        self.speech = Speech(self)
        self.movement = Movement(self)
        self.walkers = Walkers(self)
        self.gesturing = Gesturing(self)
        self.expression = Expression(self)
        self.tracking = Tracking(self)
        self.objects = Objects(self)
        self.driving = Driving(self)
        self.wings = Wings(self)
        self.stagecraft = Stagecraft(self)
        self.understudies = Understudies(self)
        self.prompter = Prompter(self)
        self.behaviour = Behaviour(self)
        self.house_rules = HouseRules(self)
        self._parts: tuple[Part, ...] = (
            self.speech,
            self.walkers,
            self.movement,
            self.gesturing,
            self.expression,
            self.tracking,
            self.objects,
            self.stagecraft,
            self.understudies,
            self.prompter,
            self.house_rules,
            self.behaviour,
        )
        self._verbs = {verb: action for part in self._parts for verb, action in part.verbs.items()}
        self._verbs |= {"stop": self._stop, "freeze": self._freeze, "available": self._set_available}
        self.revise(bundle)

    @property
    def seconds(self) -> float:
        return self.steps * STEP

    @property
    def recorded(self) -> frozenset[str]:
        """The roles that an earlier take is playing."""
        return self.redo.recorded if self.redo else frozenset()

    def revise(self, bundle: Bundle) -> None:
        """Takes in the director's edits. Actors carry on from where they are, and so do props she has not moved."""
        self._restage(bundle.in_setting(self.bundle.setting))

    def change_setting(self, name: str) -> None:
        if (bundle := self.bundle.in_setting(name)) is not self.bundle:
            self._restage(bundle)

    def _restage(self, bundle: Bundle) -> None:
        actors = np.zeros(len(bundle.roles), ACTOR)
        for actor, role in zip(actors, bundle.roles):
            actor["position"], actor["heading"] = role.position, role.heading
            actor["seed"] = zlib.crc32(role.slug.encode()) & 0xFFFF
        rows = {role.slug: row for row, role in enumerate(bundle.roles)}
        for slug in rows.keys() & self.rows.keys():
            actors[rows[slug]] = self.actors[self.rows[slug]]

        pieces, earlier = bundle.plan.of_kind("prop"), self.bundle.plan.of_kind("prop")
        props = np.array([upright(piece.position, piece.heading) for piece in pieces.values()], PROP)
        prop_rows = {slug: row for row, slug in enumerate(pieces)}
        for slug, piece in pieces.items():
            if earlier.get(slug) == piece:
                props[prop_rows[slug]] = self.props[self.prop_rows[slug]]
        renumbered = np.array([0, *(prop_rows.get(slug, -1) + 1 for slug in earlier)])
        actors["held"] = renumbered[actors["held"]]

        self.bundle, self.rows, self.actors, self.prop_rows, self.props = bundle, rows, actors, prop_rows, props
        self.bodies = stack([role.body for role in bundle.roles])
        for part in self._parts:
            part.restage()
        self.driving.pictures.restage()

    def obey(self, command: Command, source: str = "performer") -> None:
        """Carries a command out and records it, or refuses it with TheaterError."""
        role = known("role", command.role, self.rows) if command.role else ""
        if self.redo and self.redo.screen(role, command, source):
            return
        consequences = len(self.events)
        if (
            role
            and source == "performer"
            and role not in self.understudies.holders
            and command.verb not in _TAKE_NO_ROLE
        ):
            self._take_over(role, command)
        else:
            self._carry_out(role, command)
        self.behaviour.hear(role, command, source)
        self.events.insert(consequences, Event(self.steps * STEP, role, command.verb, command.args, source))

    def step(self) -> None:
        self.steps += 1
        if self.frozen:
            return
        if self.redo:
            self.redo.step(self._act)
        else:
            self._act()

    def report(self, role: str, verb: str, *args: Value) -> None:
        """Records something that the world did by itself."""
        if role not in self.recorded:
            self.events.append(Event(self.steps * STEP, role, verb, args, "world"))

    def notify(self, role: str, message: str) -> None:
        """Tells the director, and that role's performer, of a problem that came up after a command was accepted."""
        if role not in self.recorded:
            self.notices.append((role, message))

    def _act(self) -> None:
        self.time += STEP
        for part in self._parts:
            part.step(STEP)

    def _take_over(self, role: str, command: Command) -> None:
        """The understudy stops first, so as not to undo the command. One that is refused takes no role."""
        self.understudies.hold(role)
        try:
            self._carry_out(role, command)
        except TheaterError:
            self.understudies.release(role)
            raise

    def _carry_out(self, role: str, command: Command) -> None:
        if command.verb in _NEED_THE_STAGE:
            self.wings.call(role, str(command.args[0]) if command.verb == "enter" else "")
        if self.house_rules.screen(role, command):
            return
        if not (command.verb == "exit" and self.wings.away(role)):
            self._verbs[command.verb](role, *command.args)

    def _stop(self, role: str) -> None:
        self.movement.halt(role)
        self.gesturing.release(role)

    def _set_available(self, role: str, available: float) -> None:
        self.actors["unavailable"][self.rows[role]] = available < 0.5

    def _freeze(self, _role: str) -> None:
        self.frozen = not self.frozen
        self.speech.follow_freeze()
        if self.redo:
            self.redo.follow_freeze()
