"""The driver interface: the one way into the world for OSC, pages, devices, trackers and other programs.

A driver reads its own protocol and asks the stage door what its sender may do. All the rest is here.
"""

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING, Any

from ..animations.quat import Array
from ..errors import TheaterError
from ..storyboards.commands import ANIMATE, MOTIONS, VERBS, Command, command
from ..storyboards.names import known
from .pictures import Pictures

if TYPE_CHECKING:
    from .world import World


class Driving:
    def __init__(self, world: "World") -> None:
        self._world = world
        self.pictures = Pictures(world)
        # Continuous controls' values by role and verb, checked only when they are obeyed. Floods are put right here.
        self.newest: dict[str, dict[str, Sequence[Any]]] = {}
        self._motions: dict[tuple[str, str], Command] = {}  # the same, by prop and motion

    def submit(self, given: Command) -> None:
        """A trigger is obeyed or refused at once. Of a continuous control, only the newest value reaches the step."""
        if given.role:
            role = known("role", given.role, self._world.rows)
            if VERBS[given.verb].continuous:
                self.newest.setdefault(role, {})[given.verb] = given.args
                return
            # A `stop` must not be overtaken by the `walk` that came before it.
            self._settle(role)
        elif given.verb == ANIMATE:
            prop, motion = self._world.objects.named(str(given.args[0])), str(given.args[1])
            if MOTIONS[motion].continuous:
                self._motions[prop, motion] = given
                return
            self._settle_props()
        self._world.obey(given)

    def pose(self, role: str, parts: Collection[str], rotations: Array, sent: Array, face: Array | None) -> None:
        """The newest rotations (52, 4) of the joints that are `sent`, and the face's units (52,), for those parts."""
        self._world.tracking.follow(known("role", role, self._world.rows), parts, rotations, sent, face)

    def settle(self) -> None:
        """Before each step."""
        for role in list(self.newest):
            self._settle(role)
        self._settle_props()

    def _settle(self, role: str) -> None:
        for verb, values in self.newest.pop(role, {}).items():
            self._obey(role, verb, values)

    def _settle_props(self) -> None:
        while self._motions:
            self._obey(*self._motions.popitem()[1])

    def _obey(self, role: str, verb: str, values: Sequence[Any]) -> None:
        try:
            if given := command(role, verb, values):
                self._world.obey(given)
        except TheaterError as refusal:
            self._world.notify(role, str(refusal))
