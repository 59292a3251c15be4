"""Errands with no walking: each wish is granted at once, and the time that it would have taken is added up."""

from dataclasses import dataclass, field

from ...animations.gait.styles import STYLES
from ...animations.quat import Array
from . import paths
from .crowd import APART
from .floor import heading_of
from .mover import Mover
from .wayfinding import Scene

# Seconds, fitted to the steered motion.
_SETTING_OFF, _TURNING, _A_RADIAN, _SITTING, _SLIDING, _SHUFFLING, _REACHING = 0.5, 0.4, 0.2, 1.4, 1.9, 1.8, 0.8
_BRUSHING = APART - 0.1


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
        people = [
            other.middle for other in standing if min(abs(other.middle - end) for end in (mover.at, route[-1])) > 0.55
        ]
        route = scene.paths.find(mover.at, route[-1], people) or route
        trip.blockers += [other.slug for other in _in_the_way(mover.at, route, blockers)]
    trip.points += route
    trip.seconds += paths.length(mover.at, route) / mover.cruise + _SETTING_OFF
    if mover.face is None and (facing := STYLES[mover.style].facing) is not None:
        trip.seconds += _A_RADIAN * abs(mover.turn_to(heading_of(route[0] - mover.at) + facing))
        mover.heading += mover.turn_to(heading_of(route[-1] - [mover.at, *route][-2]) + facing)
    mover.at = route[-1]
    del mover.route[:-1]


def _in_the_way(start: complex, route: list[complex], others: list[Mover]) -> list[Mover]:
    def brushes(at: complex, begin: complex, end: complex) -> bool:
        along = (at - begin) / (end - begin)
        return 0 < along.real < 1 and abs(along.imag * (end - begin)) < _BRUSHING

    legs = [(begin, end) for begin, end in zip([start, *route], route) if begin != end]
    return [other for other in others if any(brushes(other.middle, *leg) for leg in legs)]
