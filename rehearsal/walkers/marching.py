"""A model of marching on the spot, for the simulator, the demo and tests. It is not a capture."""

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
