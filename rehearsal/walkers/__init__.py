"""Walking in place: hip angles in, a stride out."""

import math
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from ...storyboards.commands import Command
from .pace import Pace
from .samples import Sample

if TYPE_CHECKING:
    from ..world import World

SILENCE = 0.3  # seconds without a sample that stop an actor
FASTEST = 3.0  # leg lengths a second
LEAST_TURN = 15.0  # degrees; a performer who stands may fidget this much and not turn the actor
TURN_TIME = 0.6  # seconds for which the actor then follows the compass


class Fitting(NamedTuple):
    """What a device knows about its samples, and a bare `hips` message cannot say."""

    gain: float = 1.0
    one_thigh: bool = False
    own_clock: bool = False


class _Walker:
    def __init__(self, fitting: Fitting, now: float, heading: float) -> None:
        self.fitting = fitting
        self.pace = Pace(fitting.one_thigh)
        self.heard = self.fed = now
        self.untimed: list[tuple[float, float, float]] = []
        self.aimed = heading  # the compass when the actor last followed it
        self.turning_until = 0.0
        self.speed = 0.0

    def catch_up(self, now: float) -> None:
        """Wi-Fi delivers in bursts, so samples that came together are spread over the time since the last."""
        count = len(self.untimed)
        for number, values in enumerate(self.untimed, 1):
            self.pace.feed(Sample(self.fed + (now - self.fed) * number / count, *values))
        if count:
            self.fed, self.untimed = now, []


class Walkers:
    def __init__(self, world: "World") -> None:
        self._world = world
        self._walkers: dict[str, _Walker] = {}
        self._feeding = (Fitting(), 0.0)
        self.verbs: dict[str, Callable[..., None]] = {"hips": self._hips}

    def feed(self, role: str, sample: Sample, fitting: Fitting) -> None:
        """Gives a device's sample to the world as a `hips` command, so that the take records it."""
        self._feeding = (fitting, sample.time)
        try:
            self._world.driving.submit(Command(role, "hips", sample[1:]))
        finally:
            self._feeding = (Fitting(), 0.0)

    def gait_of(self, role: str) -> tuple[float, float]:
        """The speed asked of the actor in metres a second, and the performer's steps a minute."""
        walker = self._walkers.get(role)
        return (walker.speed, walker.pace.step_rate) if walker and walker.speed else (0.0, 0.0)

    def step(self, dt: float) -> None:
        world = self._world
        for role, walker in self._walkers.items():
            walker.catch_up(world.time)
            pace, walked = walker.pace, walker.speed
            walker.speed = 0.0
            if pace.speed and world.time - walker.heard <= SILENCE:
                leg = float(world.bodies.leg_length[world.rows[role]])
                walker.speed = min(pace.speed * walker.fitting.gain, FASTEST) * leg
            if abs(math.remainder(pace.heading - walker.aimed, 360)) > LEAST_TURN:
                walker.turning_until = world.time + TURN_TIME
            # A performer who only stands leaves the actor to other commands.
            if walker.speed or walked or world.time < walker.turning_until:
                walker.aimed = pace.heading
                world.movement.stride(role, walker.speed, math.remainder(-math.radians(pace.heading), math.tau))

    def restage(self) -> None:
        self._walkers = {role: walker for role, walker in self._walkers.items() if role in self._world.rows}

    def _hips(self, role: str, left: float, right: float, heading: float) -> None:
        if self._world.frozen:
            return
        (fitting, stamp), now = self._feeding, self._world.time
        walker = self._walkers.get(role) or self._walkers.setdefault(role, _Walker(fitting, now, heading))
        if fitting.one_thigh != walker.fitting.one_thigh:
            walker.pace.one_thigh = fitting.one_thigh
        walker.fitting, walker.heard = fitting, now
        if fitting.own_clock:
            walker.pace.feed(Sample(stamp, left, right, heading))
        else:
            walker.untimed.append((left, right, heading))
