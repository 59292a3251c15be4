"""The walking device: speed on real walks, and starting, stopping and standing on modelled signals."""

import math
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from ..animations.quat import Array
from ..animations.reference import REFERENCE
from ..rehearsal.walkers import Fitting
from ..rehearsal.walkers.logs import read_log
from ..rehearsal.walkers.marching import march
from ..rehearsal.walkers.pace import Pace
from ..rehearsal.walkers.samples import Sample
from ..rehearsal.world import STEP, World
from ..storyboards.bundle import Bundle, Role
from ..storyboards.ground_plan import GroundPlan
from .figure import Figure, at_most

WARM_UP = 0.6  # seconds of each walk that are not scored
RMS_LIMIT, AVERAGE_LIMIT = 0.16, 11.0
MOVING = 0.05  # metres a second
_FIELD = GroundPlan(outline=((-50.0, -50.0), (50.0, -50.0), (50.0, 50.0), (-50.0, 50.0)))


class Walk:
    """A real walk's log, whose fifth column is the true speed."""

    def __init__(self, path: Path) -> None:
        log = read_log(path)
        self.samples, self.leg = list(log), log.leg_length or 0.9
        self.scored = np.array([sample.time - self.samples[0].time >= WARM_UP for sample in self.samples])
        self.truth = np.loadtxt(path, delimiter=",", comments=("#", "time_s"), usecols=4)

    def ours(self) -> Array:
        pace, speeds = Pace(), []
        for sample in self.samples:
            pace.feed(sample)
            speeds.append(pace.speed * self.leg)
        return np.array(speeds)

    def simple_mean(self) -> Array:
        """The baseline: 0.42 leg |dq/dt|, averaged over half a second."""
        time, left, right, _ = np.array(self.samples).T
        travel = np.cumsum(abs(np.diff(np.radians(left - right), prepend=math.radians(left[0] - right[0]))))
        return 0.42 * self.leg * (travel - np.interp(time - 0.5, time, travel)) / 0.5

    def errors(self, speeds: Array) -> tuple[float, float]:
        """The RMS error in metres a second, and the error of the average in per cent."""
        error = (speeds - self.truth)[self.scored]
        return math.sqrt(np.mean(error**2)), 100 * abs(error.mean()) / self.truth[self.scored].mean()


def left_out(walks: list[Walk]) -> Array:
    """Each walk's errors with the fitted constant chosen on the other walks, averaged."""
    estimates = [(walk, walk.ours()) for walk in walks]
    gains = np.linspace(0.8, 1.2, 81)
    errors = np.array([[walk.errors(gain * speeds) for walk, speeds in estimates] for gain in gains])
    chosen = [np.delete(errors[..., 0], walk, axis=1).mean(axis=1).argmin() for walk in range(len(walks))]
    return errors[chosen, range(len(walks))].mean(axis=0)


def actor_speeds(samples: Iterable[Sample], noise: float = 1.0) -> Array:
    """How fast an actor really crosses the floor in each step of the world."""
    world = World(Bundle(roles=(Role("walker", "Walker", REFERENCE),), plan=_FIELD))
    random, track = np.random.default_rng(0), [np.zeros(3)]
    for sample in samples:
        while world.time + STEP < sample.time:
            world.step()
            track.append(world.actors["position"][0].copy())
        noisy = Sample(sample.time, *(sample[1:] + random.normal(0, noise, 3)).tolist())
        world.walkers.feed("walker", noisy, Fitting(own_clock=True))
    return np.linalg.norm(np.diff(track, axis=0), axis=1) / STEP


def delays(rate: float) -> tuple[float, float]:
    """From the thigh's first motion to the actor's, and from the last foot's landing to the actor's standstill."""
    start, duration = 2.0, 6 * 60 / rate
    speeds = actor_speeds([*march(start, 0), *march(duration, rate, start=start), *march(1, 0, start=start + duration)])
    moving = (np.flatnonzero(speeds > MOVING) + 1) * STEP
    return moving[0] - start, moving[-1] + STEP - start - duration


def measure(data: str) -> list[Figure]:
    start, stop = np.max([delays(rate) for rate in (60, 80, 100, 130)], axis=0)
    creep = actor_speeds(march(60, rate=0)).sum() * STEP * 100
    figures = [
        at_most(
            "Device: the actor starts after the first modelled step, slowest of 60 to 130 a minute", start, 0.15, "s"
        ),
        at_most("Device: the actor stops after the last modelled step, slowest of 60 to 130 a minute", stop, 0.5, "s"),
        at_most("Device: motion in a minute of standing with 1 degree of noise", creep, 1, "cm"),
    ]
    walks = [Walk(path) for path in sorted(Path(data).glob("walks/*.csv"))]
    if len(walks) > 1:
        baseline = np.mean([walk.errors(walk.simple_mean()) for walk in walks], axis=0)
        ours = np.mean([walk.errors(walk.ours()) for walk in walks], axis=0)
        for (rms, average), how in ((ours, ""), (left_out(walks), ", each left out of the fit")):
            figures += [
                at_most(f"Device: mean RMS error of speed on real walks{how}", rms, RMS_LIMIT, "m/s", baseline[0]),
                at_most(f"Device: mean error of a real walk's average{how}", average, AVERAGE_LIMIT, "%", baseline[1]),
            ]
    return figures
