"""Walking in place: hip angles in, a stride out."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ...storyboards.commands import Command
from .pace import Pace
from .samples import Sample

if TYPE_CHECKING:
    from ..world import World

SILENCE = 0.3  # seconds without a sample that stop an actor


@dataclass
class _Walker:
    pace: Pace = field(default_factory=Pace)
    heard: float = 0.0
    heading: float = 0.0
    gain: float = 1.0
    walking: bool = False


class Walkers:
    def __init__(self, world: "World") -> None:
        self._world = world
        self._walkers: dict[str, _Walker] = {}
        self._stamp: float | None = None
        self.verbs: dict[str, Callable[..., None]] = {"hips": self._hips}

    def feed(self, role: str, sample: Sample) -> None:
        """Obeys a `hips` command that comes with a clock of its own."""
        self._stamp = sample.time
        try:
            self._world.obey(Command(role, "hips", sample[1:]))
        finally:
            self._stamp = None

    def step(self, dt: float) -> None:
        world = self._world
        for role, walker in list(self._walkers.items()):
            silent = world.time - walker.heard > SILENCE
            speed = 0.0 if silent else walker.pace.speed * float(world.bodies.leg_length[world.rows[role]])
            if speed or walker.walking:
                world.movement.stride(role, speed, -math.radians(walker.heading))
            walker.walking = speed > 0
            if silent:
                del self._walkers[role]

    def restage(self) -> None:
        self._walkers = {role: walker for role, walker in self._walkers.items() if role in self._world.rows}

    def _hips(self, role: str, left: float, right: float, heading: float) -> None:
        walker = self._walkers.setdefault(role, _Walker())
        walker.heard, walker.heading = self._world.time, heading
        walker.pace.feed(self._world.time if self._stamp is None else self._stamp, left, right)
