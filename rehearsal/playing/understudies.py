"""Understudies carry out the cues of every role that no one holds."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from ...errors import TheaterError
from ...storyboards.blocking.model import Cue
from ...storyboards.bundle import Bundle
from ...storyboards.commands import Command
from ...storyboards.names import slug
from ...storyboards.speech import speaking_time
from .beats import is_errand, lasting, looks
from .pacing import Routine
from .stagecraft import fade_seconds

if TYPE_CHECKING:
    from ..world import World

DOOR_INTERVAL = 1.0  # seconds between two who come on by one entrance
_LONGEST_ERRAND = 90.0  # seconds, after which the play goes on without it
_GETTING_UP = 4.0
_RETRIES, _RETRY_AFTER = 16, 0.5


def seconds_of(bundle: Bundle, cue: Cue) -> float:
    """How long a cue takes, apart from any walking."""
    if cue.verb in ("light", "curtain"):
        return fade_seconds(cue.verb, cue.args)
    if cue.verb in ("gesture", "cards"):
        return lasting(bundle, str(cue.args[0]) if cue.verb == "gesture" else "cards").seconds
    return speaking_time(str(cue.args[0])) if cue.verb == "say" else 0.0


class Understudies:
    def __init__(self, world: "World") -> None:
        self._world = world
        self.holders: dict[str, str] = {}  # who holds each role that is held
        self._walking: set[str] = set()  # on a cue's errand
        self._gesturing: set[str] = set()  # in a cue's gesture that lasts until released
        self._looking: set[str] = set()
        self._door_free: dict[str, float] = {}
        self.verbs: dict[str, Callable[..., None]] = {"understudy": self.release}

    def hold(self, role: str, holder: str = "") -> None:
        """Someone takes the role. Its understudy stops where it is."""
        world = self._world
        if role not in world.rows:
            return
        if role not in self.holders:
            if role in self._walking:
                world.movement.halt(role)
            if role in self._gesturing:
                world.gesturing.release(role)
            if role in self._looking:
                world.expression.verbs["look"](role, "ahead")
            for roles in (self._walking, self._gesturing, self._looking):
                roles.discard(role)
        self.holders[role] = holder or self.holders.get(role, "")

    def release(self, role: str) -> None:
        """The understudy takes the role up again at its next cue."""
        self.holders.pop(role, None)

    def step(self, dt: float) -> None:
        """The prompter gives the cues."""

    def restage(self) -> None:
        self.holders = {role: holder for role, holder in self.holders.items() if role in self._world.rows}

    def forget_cues(self) -> None:
        self._walking, self._gesturing, self._looking, self._door_free = set(), set(), set(), {}

    def do(self, cue: Cue) -> Routine:
        """A performer is put in place as a scene opens, and is otherwise left to do the blocking."""
        world, role = self._world, cue.role
        if cue.verb == "enter" and role not in self.holders:
            door = str(cue.args[0])
            turn = max(self._door_free.get(door, 0.0), world.time)
            self._door_free[door] = turn + DOOR_INTERVAL
            yield turn
        for retries in range(_RETRIES, -1, -1):
            if role in self.holders and cue.verb != "place":
                return
            try:
                world.obey(Command(role, cue.verb, cue.args), "world")
                break
            except TheaterError as refusal:
                # Another may be about to leave the seat, or to put the prop down.
                if not (retries and is_errand(cue) and self._walking - {role}):
                    world.notify("", f"The cue '{cue.verb}' was left out. {refusal}")
                    return
            yield world.time + _RETRY_AFTER
        if cue.verb == "look":
            self._looking.add(role)
        if cue.verb == "gesture" and lasting(world.bundle, slug(str(cue.args[0]))).holds:
            self._gesturing.add(role)
        if is_errand(cue):
            yield from self._see_through(cue)
        yield (
            (lambda: not world.speech.speaks_for(role))
            if cue.verb == "say"
            else world.time + seconds_of(world.bundle, cue)
        )

    def attend(self, number: int) -> None:
        """Ends the looks of earlier cues as a line starts, and turns the heads that would not turn by themselves."""
        world = self._world
        present = [role for role in world.rows if world.wings.on_stage(role)]
        for role, target in looks(world.bundle.score.beats, number, present).items():
            if role not in self.holders:
                self._looking.add(role)
                world.expression.verbs["look"](role, "ahead" if world.behaviour.acts(role) else target)

    def say(self, roles: tuple[str, ...], text: str, seconds: float) -> None:
        """A speaker with no actor, such as ALL, is only a subtitle."""
        world = self._world
        said = (text,) if seconds == speaking_time(text) else (text, seconds)
        for role in roles:
            if role in world.rows:
                world.obey(Command(role, "say", said), "world")
            else:
                world.report(role, "say", *said)

    def _see_through(self, cue: Cue) -> Routine:
        world, role = self._world, cue.role
        deadline = world.time + _LONGEST_ERRAND
        self._walking.add(role)
        if cue.verb == "gesture":  # one for two sets off once both are up from the floor
            risen = world.time + _GETTING_UP
            yield lambda: role not in world.rows or world.movement.wants_to_move(role) or world.time > risen
        yield lambda: role not in world.rows or role not in self._walking or self._has_arrived(role, deadline)
        if cue.verb == "exit" and role in self._walking and role in world.rows and not world.wings.on_stage(role):
            world.wings.place(role, "off")
        self._walking.discard(role)

    def _has_arrived(self, role: str, deadline: float) -> bool:
        return not self._world.movement.wants_to_move(role) or self._world.time > deadline
