"""Errands with no walking: each wish is granted at once, and the time that it would have taken is added up."""

from dataclasses import dataclass, field

import numpy as np

from ...animations.gait.styles import STYLES
from ...animations.quat import Array
from ...storyboards.ground_plan import heading_of
from . import paths
from .crowd import APART
from .floor import BERTH
from .mover import Mover
from .wayfinding import Scene

# Seconds, fitted to the steered motion.
_SETTING_OFF, _TURNING, _A_RADIAN, _SITTING, _SLIDING, _SHUFFLING, _REACHING = 0.5, 0.4, 0.2, 1.4, 1.9, 1.8, 0.8
_BRUSHING, _PASSING = APART - 0.1, APART + 0.08


@dataclass
class Trip:
    points: list[complex]
    seconds: float = 0.0
    blockers: list[str] = field(default_factory=list)  # who stood in the only way


def leap(scene: Scene, mover: Mover, actor: Array, trip: Trip) -> None:
    mover.velocity = 0j
    if mover.route and mover.wish:
        _walk(scene, mover, trip)
    elif mover.wish:
        mover.at += mover.wish / abs(mover.wish) * mover.room
        trip.points.append(mover.at)
        trip.seconds += _SHUFFLING * mover.room
    if mover.face is not None and (angle := abs(mover.turn_to(mover.face))):
        trip.seconds += _TURNING * min(angle, 1.0) + _A_RADIAN * angle
        mover.heading = mover.face
    if (perch := mover.perch) and perch.progress != perch.sitting:
        perch.progress, mover.heading = float(perch.sitting), perch.seat.heading
        mover.at = perch.feet if perch.sitting else perch.entry
        trip.seconds += _SITTING if perch.entry == perch.feet else _SLIDING
    trip.seconds += _REACHING * (mover.reaching and not actor["reaching"])
    actor["reaching"] = mover.reaching


def _walk(scene: Scene, mover: Mover, trip: Trip) -> None:
    route, standing = list(mover.route), scene.standing(mover)
    if blockers := _in_the_way(mover.at, route, standing):
        route = _dodged(scene, mover.at, route, standing) or _detour(scene, mover.at, route, standing) or route
        trip.blockers += [other.slug for other in _in_the_way(mover.at, route, blockers)]
    trip.points += route
    trip.seconds += paths.length(mover.at, route) / mover.cruise + _SETTING_OFF
    if mover.face is None and (facing := STYLES[mover.style].facing) is not None:
        trip.seconds += _A_RADIAN * abs(mover.turn_to(heading_of(route[0] - mover.at) + facing))
        mover.heading += mover.turn_to(heading_of(route[-1] - [mover.at, *route][-2]) + facing)
    mover.at = route[-1]
    del mover.route[:-1]


def _dodged(scene: Scene, start: complex, route: list[complex], standing: list[Mover]) -> list[complex] | None:
    """The same route, with a step to the side of each who stands on it, if there is room for that."""
    dodged = [start]
    for end in route:
        for other in sorted(_in_the_way(dodged[-1], [end], standing), key=lambda other: abs(other.middle - dodged[-1])):
            across = 1j * _PASSING * (end - dodged[-1]) / abs(end - dodged[-1])
            sides = sorted((other.middle + across, other.middle - across), key=lambda side: abs(side - dodged[-1]))
            free = (
                side
                for side in sides
                if scene.floor.clearance(side) > BERTH and not _in_the_way(dodged[-1], [side], standing)
            )
            side = next(
                (side for side in free if scene.floor.clear(side, np.array([dodged[-1], end]), BERTH).all()), None
            )
            if side is None:
                return None
            dodged.append(side)
        dodged.append(end)
    return None if _in_the_way(start, dodged[1:], standing) else dodged[1:]


def _detour(scene: Scene, start: complex, route: list[complex], standing: list[Mover]) -> list[complex] | None:
    people = np.array([other.middle for other in standing])
    near = paths.distances(np.array([start, *route[:-1]]), np.array(route), people[:, None]).min(axis=1) < 2 * _PASSING
    at_an_end = np.abs(people[:, None] - [start, route[-1]]).min(axis=1) < _PASSING
    return scene.paths.find(start, route[-1], people[near & ~at_an_end].tolist())


def _in_the_way(start: complex, route: list[complex], others: list[Mover]) -> list[Mover]:
    def brushes(at: complex, begin: complex, end: complex) -> bool:
        along = (at - begin) / (end - begin)
        return 0 < along.real < 1 and abs(along.imag * (end - begin)) < _BRUSHING

    legs = [(begin, end) for begin, end in zip([start, *route], route) if begin != end]
    return [other for other in others if any(brushes(other.middle, *leg) for leg in legs)]
