"""Gestures: fitting one to a body, playing them on a large cast, and a flood of triggers."""

import itertools
from functools import partial

import numpy as np

from ..animations import gait
from ..animations.body import Body
from ..animations.gestures import library, playback
from ..animations.reference import REFERENCE
from ..rehearsal.world import STEP, STEPS_PER_SECOND, World
from ..storyboards.bundle import Bundle, Role
from ..storyboards.commands import Command
from .figure import Figure, at_most, best_ms

_UPPER_BODY = [name for name, gesture in library.GESTURES.items() if not gesture.needs_legs and name != "get_up"]


def _company(size: int) -> World:
    """No two bodies are alike, so no two actors share a clip."""
    bodies = [Body(REFERENCE.joints * scale, REFERENCE.tips * scale) for scale in np.linspace(0.9, 1.15, size)]
    roles = (
        Role(f"a{n}", f"A{n}", body, (0.8 * (n % 10) - 4, 0.7 * (n // 10) - 3, 0)) for n, body in enumerate(bodies)
    )
    return World(Bundle(roles=tuple(roles)))


def _playback_ms() -> float:
    world = _company(100)
    for role, name in zip(world.rows, itertools.cycle(_UPPER_BODY)):
        world.obey(Command(role, "gesture", (name,)))
    for _ in range(STEPS_PER_SECOND):
        world.step()
    times = np.full(100, world.time)
    pose = gait.carriage(world.actors, times, world.bodies)
    return best_ms(lambda: playback.play(pose, world.actors, times, world.bodies, world.clips), 30)


def _flood_ms() -> float:
    world, names = _company(1), itertools.cycle(_UPPER_BODY)

    def second() -> None:
        for _ in range(STEPS_PER_SECOND):
            for name in itertools.islice(names, 17):
                world.obey(Command("a0", "gesture", (name,)))
            world.time += STEP
            world.gesturing.step(STEP)

    return best_ms(second)


def measure(data: str) -> list[Figure]:
    solves = [best_ms(partial(library.solve, name, REFERENCE), 3) for name in library.NAMES]
    return [
        at_most("Fit a library gesture to a body, median", float(np.median(solves)), 6, "ms"),
        at_most("Fit a library gesture to a body, slowest", max(solves), 16, "ms"),
        at_most("Play gestures on 100 different actors", _playback_ms(), 4, "ms"),
        at_most("Handle a second of 1,020 gesture triggers", _flood_ms(), 100, "ms"),
    ]
