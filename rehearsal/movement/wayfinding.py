"""Choosing where to stand, and walking there past whoever is in the way."""

import cmath
import itertools
import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ...animations.quat import Array
from ...errors import TheaterError
from ...storyboards.ground_plan import GroundPlan, heading_of
from . import paths
from .crowd import APART
from .floor import BERTH, HIGHEST_STEP, Floor
from .jams import PRESSING
from .mover import Errand, Mover

ELBOW_ROOM = BERTH + 0.03  # what a place to stand keeps from the furniture
_ARRIVED = 0.012
_A_STEP_AWAY = 0.65  # no one turns round to go this far
_CHECK_EVERY, _STALLED = 15, 40  # steps
_PATIENCE, _PATIENCE_IN_A_QUEUE = 360, 3600  # steps
_IN_SIGHT = 2.6  # someone further off may well have left by the time the actor is there
NEARBY = (0.0, 0.15, 0.3, 0.45, 0.6, 0.8, 1.0, 1.3)  # how far from a goal will do, if it is taken
_RING = np.exp(2j * np.pi * np.arange(24) / 24)


class Way(NamedTuple):
    route: list[complex]
    heading: float | None = None  # to end with


@dataclass
class _Headway:
    best: float = math.inf  # the least way that has been left
    recent: float = math.inf
    stuck: int = 0  # steps since `best`
    waited: int = 0
    alone: int = 0  # stalls since `best` with no one near who is also on the way somewhere

    def stalled(self, left: float) -> bool:
        self.stuck += 1
        if left < self.best - 0.1:
            self.best, self.stuck, self.alone = left, 0, 0
        self.recent, self.waited = (left, 0) if left < self.recent - 0.1 else (self.recent, self.waited + 1)
        if self.waited < _STALLED:
            return False
        self.recent = math.inf
        return True


@lru_cache(maxsize=24)
def _laid_out(plan: GroundPlan) -> tuple[Floor, paths.Paths]:
    """A play comes back to its settings, and finding the ways round one takes many steps' time."""
    floor = Floor(plan)
    return floor, paths.Paths(floor)


class Scene:
    """The floor and all who are on it."""

    def __init__(self) -> None:
        self.movers: dict[str, Mover] = {}
        self.sight = _IN_SIGHT
        self.floor = Floor(GroundPlan())
        self.paths = paths.Paths(self.floor)

    def lay_out(self, plan: GroundPlan) -> None:
        if plan != self.floor.plan:
            self.floor, self.paths = _laid_out(plan)

    def standing(self, but: Mover) -> list[Mover]:
        """Those who are going nowhere."""
        others = (other for other in self.movers.values() if other is not but and other is not but.partner)
        return [other for other in others if not other.route and abs(other.velocity) < 0.1]

    def vacant(self, mover: Mover, spots: Array | complex, start: complex | None = None) -> Array:
        taken = np.array([other.middle for other in self.standing(mover)], complex)
        taken = taken[np.abs(taken - (mover.at if start is None else start)) < self.sight]
        return (np.abs(np.asarray(spots)[..., None] - taken) > APART + 0.01).all(axis=-1)

    def route_near(
        self, mover: Mover, start: complex, centre: complex, radii: Iterable[float], what: str, front: complex = 0j
    ) -> list[complex]:
        """To a free spot at the least of these distances from `centre`, by choice on this side of it or in `front`."""
        floor = self.floor
        side = cmath.exp(1j * cmath.phase(start - centre))
        offsets = np.array(list(radii))[:, None] * side * _RING
        spots = centre + offsets
        fit = (floor.clearance(spots) >= np.where(offsets == 0, BERTH, ELBOW_ROOM)) & self.vacant(mover, spots, start)
        fit &= np.abs(floor.height(spots) - floor.height(centre)) <= HIGHEST_STEP
        fit &= ~(np.isfinite(floor.boxes.hits(centre, spots, floor.boxes.berths(centre, 0.0))) & floor.boxes.walls).any(
            -1
        )
        cost = np.where(fit, 8 * np.abs(offsets) + np.abs(spots - start) - (offsets * front.conjugate()).real, np.inf)
        # The best of each direction is tried, since the best of all may be shut in.
        cost, spots = (each.T.reshape(8, -1) for each in (cost, spots))
        best = dict(zip(spots[np.arange(8), cost.argmin(axis=1)].tolist(), cost.min(axis=1).tolist()))
        for spot in sorted(best, key=best.__getitem__):
            if best[spot] < np.inf and (route := self.paths.find(start, spot)):
                return route
        raise no_way(mover, what)


def no_way(mover: Mover, what: str) -> TheaterError:
    return TheaterError(f"{mover.name} cannot get to {what}. Clear a way half a metre wide, or add steps.")


def walk(scene: Scene, mover: Mover, choose: Callable[[], Way], stale: Callable[[], bool] = lambda: False) -> Errand:
    """Follows the way that `choose` gives. It is asked again when the stage changes or its answer is `stale`."""
    way, floor = choose(), scene.floor
    route = list(way.route)
    short = paths.length(mover.at, route) < _A_STEP_AWAY
    headway, cut = _Headway(), None
    for steps in itertools.count(1):
        mover.route = route
        left = paths.length(mover.at, route)
        if left < _ARRIVED:
            break
        fresh, checking = None, (steps + mover.row) % _CHECK_EVERY == 0
        # Whoever stood on the goal at first may have been sent off in the same moment.
        if floor is not scene.floor or steps == 20 or (checking and (stale() or _lost(scene, mover, left))):
            way, floor = choose(), scene.floor
            fresh = list(way.route)
            headway = _Headway() if abs(fresh[-1] - route[-1]) > 0.3 else headway
        elif headway.stalled(left):
            fresh = _get_past(scene, mover, headway)
        if fresh:
            route, cut = fresh, None
            mover.route, left = route, paths.length(mover.at, route)
        cut = _follow(scene, mover, left, cut)
        short &= left < 2 * _A_STEP_AWAY
        if short or (left < 0.35 and way.heading is not None and mover.cruise < 2):
            mover.face = mover.heading if way.heading is None else way.heading
        yield
    mover.route = []
    if way.heading is not None:
        yield from turn(mover, way.heading)


def turn(mover: Mover, heading: float) -> Errand:
    while abs(mover.turn_to(heading)) > 0.015:
        mover.face = heading
        yield


def turn_toward(mover: Mover, target: complex) -> Errand:
    if abs(target - mover.at) > 0.05:
        yield from turn(mover, heading_of(target - mover.at))


def come_to_rest(mover: Mover) -> Errand:
    while not mover.still:
        yield


def _follow(scene: Scene, mover: Mover, left: float, cut: float | None) -> float | None:
    """Heads for a point a little way along the route, which rounds its corners. `cut` is how far, at the next one."""
    route = mover.route
    goal, far = route[0], abs(route[0] - mover.at)
    if len(route) > 1 and far < 0.9:
        if cut is None:
            cut = min(max(2.2 * (float(scene.floor.clearance(goal)) - BERTH), 0.1), 0.9)
        onward = route[1] - goal
        if far < cut:
            goal += onward * min((cut - far) / (abs(onward) + 1e-9), 1.0)
        beyond = ((mover.at - route[0]) * onward.conjugate()).real > 0
        if far < 0.4 * cut or (beyond and scene.floor.clear(mover.at, route[1], BERTH - 0.02)):
            del route[0]
            cut = None
    mover.head_for(goal, left, min(mover.cruise, _cornering(mover.at, route)))
    mover.bend = _bend(mover.at, route, mover.wish)
    return cut


def _cornering(at: complex, route: list[complex]) -> float:
    """The top speed from which the actor can still slow down for the turn that is coming."""
    if len(route) < 2:
        return math.inf
    far = abs(route[0] - at)
    angle = abs(cmath.phase((_along(at, route, far + 0.8) - route[0]) * (route[0] - at).conjugate()))
    return math.sqrt((1.3 / (angle + 0.25)) ** 2 + 3.0 * far)


def _bend(at: complex, route: list[complex], wish: complex) -> complex:
    """How the way that the next step or so really goes differs from the wish, as a factor."""
    far = 0.55 * abs(wish)
    return (_along(at, route, far) - at) / (0.55 * wish) if len(route) > 1 and far > 0.1 else 1


def _along(at: complex, route: list[complex], far: float) -> complex:
    for corner in route:
        if abs(corner - at) > far:
            return at + (corner - at) * far / abs(corner - at)
        at, far = corner, far - abs(corner - at)
    return at


def _lost(scene: Scene, mover: Mover, left: float) -> bool:
    """Whether dodging has put furniture in the way, or someone has stopped on the goal."""
    route = mover.route
    if len(route) > 1 and scene.floor.clear(mover.at, route[1], 0.4):
        del route[0]
        return False
    return not scene.floor.clear(mover.at, route[0], 0.1) or (left < 2 and not scene.vacant(mover, route[-1]))


def _get_past(scene: Scene, mover: Mover, headway: _Headway) -> list[complex] | None:
    """After a stall: a way round those who stand nearby, or else a claim to pass."""
    near = [other for other in scene.movers.values() if abs(other.middle - mover.at) < 2.0]
    near = sorted(set(near) - {mover, mover.partner}, key=lambda other: (abs(other.middle - mover.at), other.row))
    # Being held up by people who are themselves on their way is no reason to give up soon.
    headway.alone += not any(other.route for other in near)
    if headway.alone * _STALLED > _PATIENCE or headway.stuck > _PATIENCE_IN_A_QUEUE:
        if near:
            raise TheaterError(f"{mover.name} cannot get past {near[0].name}. Move one of them, and try again.")
        raise no_way(mover, "the place")
    mover.pressing = PRESSING
    standing = [other for other in near if not other.route][:8]
    route = scene.paths.find(mover.at, mover.route[-1], [other.middle for other in standing])
    if not route:
        for other in standing:
            if abs(other.at - mover.at) < 1.0 and not (other.errand or other.control or other.perch or other.held):
                other.errand = _let_pass(scene, other, mover)
    return route


def _let_pass(scene: Scene, mover: Mover, other: Mover) -> Errand:
    """A bystander who blocks the only way lets itself be moved aside, and then goes back to its place."""
    home, heading = mover.at, mover.heading
    for _ in range(2 * _PATIENCE):
        if not other.route or (abs(other.at - home) > 1.2 and abs(other.at - mover.at) > 1.2):
            break
        mover.route = [home]
        yield
    yield from walk(scene, mover, lambda: Way(scene.route_near(mover, mover.at, home, NEARBY, "its place"), heading))
