"""Choosing where to stand, and walking there past whoever is in the way."""

import cmath
from collections.abc import Callable, Generator, Iterable
from typing import NamedTuple

import numpy as np

from ...animations.quat import Array
from ...errors import TheaterError
from ...storyboards.ground_plan import GroundPlan
from . import paths
from .crowd import APART
from .floor import BERTH, HIGHEST_STEP, Floor, heading_of
from .mover import Errand, Mover

ELBOW_ROOM = BERTH + 0.03  # what a place to stand keeps from the furniture
_ARRIVED = 0.012
_A_STEP_AWAY = 0.65  # no one turns round to go this far
_CHECK_EVERY, _STALLED, _PATIENCE = 15, 60, 10  # steps, steps, and stalls
_RING = np.exp(2j * np.pi * np.arange(24) / 24)


class Way(NamedTuple):
    route: list[complex]
    heading: float | None = None  # to end with


class Scene:
    """The floor and all who are on it."""

    def __init__(self) -> None:
        self.movers: dict[str, Mover] = {}
        self.floor = Floor(GroundPlan())
        self.paths = paths.Paths(self.floor)

    def lay_out(self, plan: GroundPlan) -> None:
        if plan != self.floor.plan:
            self.floor = Floor(plan)
            self.paths = paths.Paths(self.floor)

    def standing(self, but: Mover) -> list[Mover]:
        """Those who are going nowhere."""
        others = (other for other in self.movers.values() if other is not but and other is not but.partner)
        return [other for other in others if not other.route and abs(other.velocity) < 0.1]

    def vacant(self, mover: Mover, spots: Array | complex) -> Array:
        taken = np.array([other.middle for other in self.standing(mover)], complex)
        return (np.abs(np.asarray(spots)[..., None] - taken) > APART + 0.01).all(axis=-1)

    def route_near(
        self, mover: Mover, start: complex, centre: complex, radii: Iterable[float], what: str, front: complex = 0j
    ) -> list[complex]:
        """To a free spot at the least of these distances from `centre`, by choice on this side of it or in `front`."""
        floor = self.floor
        side = cmath.exp(1j * cmath.phase(start - centre))
        offsets = np.array(list(radii))[:, None] * side * _RING
        spots = centre + offsets
        fit = (floor.clearance(spots) >= np.where(offsets == 0, BERTH, ELBOW_ROOM)) & self.vacant(mover, spots)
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
    best, waited, stalls, steps, cut = np.inf, 0, 0, mover.row, None
    while True:
        mover.route, steps, waited = route, steps + 1, waited + 1
        left = paths.length(mover.at, route)
        if left < _ARRIVED:
            break
        if left < best - 0.1:
            best, waited = left, 0
        fresh = None
        if floor is not scene.floor or (steps % _CHECK_EVERY == 0 and (stale() or _lost(scene, mover, left))):
            way, floor = choose(), scene.floor
            fresh = list(way.route)
            best = paths.length(mover.at, fresh) if abs(fresh[-1] - route[-1]) > 0.1 else best
        elif waited > _STALLED:
            stalls += 1
            fresh = yield from _get_past(scene, mover, stalls)
            best, waited = paths.length(mover.at, fresh), 0
        if fresh:
            route, cut = fresh, None
            mover.route, left = route, paths.length(mover.at, route)
        cut = _follow(scene, mover, left, cut)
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
    """Waits until the last foot is down, and stays down."""
    calm = 0
    while calm < 3:
        calm = calm + 1 if mover.still else 0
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
    mover.head_for(goal, left, mover.cruise)
    return cut


def _lost(scene: Scene, mover: Mover, left: float) -> bool:
    """Whether dodging has put furniture in the way, or someone has stopped on the goal."""
    route = mover.route
    if len(route) > 1 and scene.floor.clear(mover.at, route[1], 0.4):
        del route[0]
        return False
    return not scene.floor.clear(mover.at, route[0], 0.1) or (left < 2 and not scene.vacant(mover, route[-1]))


def _get_past(scene: Scene, mover: Mover, stalls: int) -> Generator[None, None, list[complex]]:
    """After a stall: a way round those nearby, or else a wait at the side for one who has the right of way."""
    goal = mover.route[-1]
    others = (other for other in scene.movers.values() if other is not mover and other is not mover.partner)
    near = sorted((o for o in others if abs(o.middle - mover.at) < 2.0), key=lambda o: abs(o.middle - mover.at))[:8]
    # Being held up by people who are themselves on their way is no reason to give up soon.
    if stalls > _PATIENCE * (4 if any(other.route for other in near) else 1):
        if near:
            raise TheaterError(
                f"{mover.name} cannot get past {near[0].name}. Move {near[0].name} aside, and try again."
            )
        raise no_way(mover, "the place")
    first = next((o for o in near if o.route and o.row < mover.row and abs(o.at - mover.at) < 0.9), None)
    people = [other.middle for other in near]
    route = scene.paths.find(mover.at, goal, people)
    if route and (not first or paths.length(mover.at, route) < paths.length(mover.at, mover.route) + 2):
        return route
    if first:
        yield from _give_way(scene, mover, first, people)
    return scene.paths.find(mover.at, goal) or [goal]


def _give_way(scene: Scene, mover: Mover, other: Mover, people: list[complex]) -> Errand:
    theirs = np.array([other.at, *other.route])
    spots = (mover.at + np.array([0.4, 0.7, 1.0, 1.4, 2.0, 2.8, 4.0])[:, None] * _RING[::2]).ravel()
    fit = paths.distances(theirs[:-1], theirs[1:], spots[:, None]).min(axis=1) > APART + 0.15
    fit &= (scene.floor.clearance(spots) > ELBOW_ROOM) & (np.abs(spots[:, None] - people).min(axis=1) > APART)
    fit &= np.abs(spots - other.at) > np.abs(spots - mover.at)
    routes = (scene.paths.find(mover.at, spot) for spot in spots[fit][:6].tolist())
    route = min(filter(None, routes), key=lambda route: paths.length(mover.at, route), default=None)
    if not route:
        return
    cut, closest = None, np.inf
    for _ in range(6 * _STALLED):
        mover.route = route
        left, gap = paths.length(mover.at, route), abs(other.at - mover.at)
        closest = min(closest, gap) if left < 0.2 else np.inf
        if not other.route or gap > closest + 0.25:
            return
        if left > 0.05:
            cut = _follow(scene, mover, left, cut)
        if left < _A_STEP_AWAY:
            mover.face = mover.heading
        yield
