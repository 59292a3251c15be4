"""A model of marching on the spot, for the simulator, the demo and tests. It is not a capture."""

import itertools
import math
from collections.abc import Iterator

from .samples import Sample


def hips(steps: float, lift: float) -> tuple[float, float]:
    """Left and right hip after so many steps. Each in turn flexes forward by `lift` degrees and returns."""
    angle = lift * math.sin(math.pi * steps) ** 2
    return (angle, 0.0) if int(steps) % 2 == 0 else (0.0, angle)


def march(
    duration: float,
    rate: float = 100.0,
    heading: float = 0.0,
    lift: float = 45.0,
    start: float = 0.0,
    hertz: float = 50.0,
) -> Iterator[Sample]:
    """`rate` steps a minute from time `start`; a rate of 0 stands still. Only whole steps are taken."""
    whole = math.floor(duration * rate / 60 + 1e-9)
    for number in range(round(duration * hertz)):
        time = number / hertz
        yield Sample(start + time, *hips(min(time * rate / 60, whole), lift), heading % 360)


class Simulator:
    """A performer who marches for as long as `rate` is above 0, and always finishes a step."""

    HERTZ = 60

    def __init__(self) -> None:
        self.rate, self.lift, self.heading = 0.0, 45.0, 0.0

    def __iter__(self) -> Iterator[Sample]:
        steps, rate, lift = 0.0, 0.0, self.lift
        for number in itertools.count():
            yield Sample(number / self.HERTZ, *hips(steps, lift), self.heading % 360)
            rate = self.rate or rate
            lift += (self.lift - lift) / 10
            further = steps + rate / 60 / self.HERTZ
            steps = further if self.rate else min(further, math.ceil(steps))
