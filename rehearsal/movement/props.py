"""Picking props up, handing them over and putting them down."""

import cmath
from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np

from ...animations.holding import HELD_AT
from ...animations.quat import Array, Z
from ...errors import TheaterError
from ...storyboards.ground_plan import Piece, ahead, heading_of, point
from ...storyboards.names import title
from .errands import Errands
from .floor import Box, Boxes
from .mover import Errand, Mover
from .wayfinding import Scene, Way, come_to_rest

if TYPE_CHECKING:
    from ..world import World

LEFT, RIGHT = 0, 1
# In leg lengths: how far away a hand can get, with a stoop if need be, at each height.
_HEIGHTS, _FURTHEST = (0.0, 0.12, 0.35, 0.6, 0.9, 1.6, 1.9, 2.05), (0.62, 0.68, 0.8, 0.9, 1.05, 0.92, 0.68, 0.5)
_HIGHEST, _FROM_A_SEAT = _HEIGHTS[-1], (0.35, 1.5)
_TABLE_HEIGHTS, _TABLE_DISTANCE = (0.25, 1.3), 1.5
_HANDING = (0.95, 1.05, 1.15, 1.3, 1.45, 1.6)  # metres between the two; the last reach across a bar


class Props:
    def __init__(self, world: "World", scene: Scene, errands: Errands) -> None:
        self._world, self._scene, self._errands = world, scene, errands

    def use(self, mover: Mover, slug: str) -> Errand:
        world = self._world
        if world.prop_rows[slug] + 1 in self._held(mover):
            return
        hand = self._free_hand(mover)
        yield from self._get_within_reach(mover, lambda: self._grip(mover, slug), title(slug))
        yield from self._reach(mover, hand, self._grip(mover, slug))
        self._grip(mover, slug)  # another may have been quicker
        if self._errands.piece("prop", slug, "prop").fixed:
            world.report(mover.slug, "used", slug)
        else:
            self._held(mover)[hand] = world.prop_rows[slug] + 1
            world.report(mover.slug, "took", slug)

    def give(self, mover: Mover, other: Mover) -> Errand:
        """The other must be waiting for it, as Errands.attend does."""
        hand, piece = self._in_hand(mover)
        theirs = self._free_hand(other)
        near = mover.seated and abs(other.hips - mover.hips) < _HANDING[-1]
        coming = iter(()) if near else self._errands.join(mover, other, _HANDING)
        next(coming, None)
        yield
        waiting = other.errand
        yield from coming
        yield from come_to_rest(mover)
        while other.errand is waiting and not other.still:
            yield
        between = (mover.hips + other.hips) / 2
        actors, both = self._world.actors, [mover.row, other.row]
        legs = self._world.bodies.leg_length[both]
        level = np.mean(actors["position"][both, 2] + legs * (1.2 - 0.3 * actors["seated"][both]))
        level = max(float(level), self._top_at(between) + piece.size[2] * HELD_AT + 0.08)
        target = np.array([between.real, between.imag, level])
        for _ in zip(self._reach(mover, hand, target), self._reach(other, theirs, target)):
            if other.errand is not waiting:
                break
            yield
        if other.errand is not waiting:
            raise TheaterError(f"{other.name} moved away before taking {title(piece.slug)}. Offer it again.")
        self._held(other)[theirs], self._held(mover)[hand] = self._held(mover)[hand], 0
        self._world.report(mover.slug, "gave", piece.slug, other.slug)

    def put(self, mover: Mover) -> Errand:
        hand, piece = self._in_hand(mover)
        place = self._resting_place(mover, piece, hand)
        grip = place + Z * piece.size[2] * HELD_AT
        yield from self._get_within_reach(mover, lambda: grip, "a place to put it")
        yield from self._reach(mover, hand, grip)
        if number := self._held(mover)[hand]:
            prop = self._world.props[number - 1]
            prop["position"], prop["heading"], prop["tilt"] = place, mover.heading, 0.0
            self._held(mover)[hand] = 0
            self._world.report(mover.slug, "placed", piece.slug)

    def _held(self, mover: Mover) -> Array:
        return self._world.actors["held"][mover.row]

    def _free_hand(self, mover: Mover) -> int:
        if self._held(mover).all():
            raise TheaterError(f"{mover.name}'s hands are full. Put something down first.")
        return LEFT if self._held(mover)[RIGHT] else RIGHT

    def _in_hand(self, mover: Mover) -> tuple[int, Piece]:
        held = self._held(mover)
        if not held.any():
            raise TheaterError(f"{mover.name} is holding nothing. Pick a prop up with 'use' first.")
        hand = RIGHT if held[RIGHT] else LEFT
        return hand, list(self._world.bundle.plan.of_kind("prop").values())[held[hand] - 1]

    def _grip(self, mover: Mover, slug: str) -> Array:
        """Where the hand goes, on a prop that is there to be taken."""
        world, piece = self._world, self._errands.piece("prop", slug, "prop")
        row = world.prop_rows[slug]
        for other in self._scene.movers.values():
            if row + 1 in self._held(other):
                raise TheaterError(f"{other.name} has {title(slug)}. Have them hand it over with 'give'.")
        grip = world.props["position"][row] + Z * piece.size[2] * HELD_AT
        floor = float(self._scene.floor.height(point(grip)))
        if piece.fixed:
            front = point(grip) + ahead(piece.heading) * (piece.size[1] / 2 + 0.06)
            height = min(max(floor + 1.2 * mover.leg, piece.position[2]), piece.position[2] + piece.size[2])
            return np.array([front.real, front.imag, min(height, floor + _HIGHEST * mover.leg)])
        if grip[2] - floor > _HIGHEST * mover.leg:
            raise TheaterError(f"{title(slug)} is too high for {mover.name} to reach. Put it lower.")
        return grip

    def _get_within_reach(self, mover: Mover, target: Callable[[], Array], what: str) -> Errand:
        at, floor = point(target()), self._scene.floor
        offset, height = (at - mover.hips) / ahead(mover.heading), (target()[2] - floor.height(at)) / mover.leg
        furthest = float(np.interp(height, _HEIGHTS, _FURTHEST)) * mover.leg
        nearest = (0.62 if 0.3 < height < 0.85 else 0.48) * mover.leg  # bent knees need room at a low table
        near = abs(offset) < furthest and offset.real > -0.1 and _FROM_A_SEAT[0] < height < _FROM_A_SEAT[1]
        if near and mover.perch and mover.perch.sitting:
            yield from come_to_rest(mover)
            return

        def choose(start: complex) -> Way:
            at = point(target())
            route = self._scene.route_near(mover, start, at, np.linspace(nearest, furthest, 6), what)
            return Way(route, heading_of(at - route[-1]))

        yield from self._errands.travel(mover, choose)

    def _reach(self, mover: Mover, hand: int, target: Array) -> Errand:
        """Ends with the hand there. It comes back by itself."""
        while self._world.actors["reaching"][mover.row] > 0:
            yield
        there = 0
        while there < 8:
            actor = self._world.actors[mover.row]
            own = (point(target) - mover.hips) * cmath.exp(-1j * mover.heading)
            actor["reach"], actor["reach_hand"] = (own.real, own.imag, target[2] - actor["position"][2]), hand
            mover.reaching = True
            there += actor["reaching"] == 1
            yield

    def _tables(self) -> list[Piece]:
        floor, (low, high) = self._scene.floor, _TABLE_HEIGHTS
        pieces = (piece for piece in floor.plan.pieces if piece.kind == "obstacle" and min(piece.size[:2]) > 0.22)
        return [p for p in pieces if low < p.position[2] + p.size[2] - floor.height(point(p.position)) < high]

    def _top_at(self, at: complex) -> float:
        under = (table for table in self._tables() if Boxes([Box.of(table)]).margins(at)[0] <= 0)
        return max((table.position[2] + table.size[2] for table in under), default=float(self._scene.floor.height(at)))

    def _resting_place(self, mover: Mover, piece: Piece, hand: int) -> Array:
        """A free spot on a table nearby, or else on the floor."""
        world, floor, forward = self._world, self._scene.floor, ahead(mover.heading)
        handy = mover.hips + forward * (0.5 + (0.15j if hand == LEFT else -0.15j)) * mover.leg
        grid = np.linspace(-_TABLE_DISTANCE, _TABLE_DISTANCE, 41)
        spots = (handy + forward * (grid[:, None] + 1j * grid)).ravel()
        spots = spots[np.argsort(np.abs(spots - handy), kind="stable")]
        radius = max(piece.size[:2]) / 2
        lying = [
            (point(world.props["position"][row]), max(other.size[:2]) / 2)
            for row, other in enumerate(world.bundle.plan.of_kind("prop").values())
            if row + 1 not in world.actors["held"]
        ]
        for at, size in lying:
            spots = spots[np.abs(spots - at) > radius + size + 0.02]
        walls = floor.boxes.hits(mover.hips, spots, floor.berths(mover.hips, 0.0))[:, floor.boxes.walls]
        spots = spots[np.isinf(walls).all(axis=1) & floor.contains(spots)]
        inset = Boxes([Box.of(table) for table in self._tables()]).margins(spots).min(axis=1, initial=np.inf)
        on_table = spots[(inset < -min(radius + 0.04, 0.1)) & (np.abs(spots - mover.hips) < _TABLE_DISTANCE)]
        choices = on_table if len(on_table) else spots[floor.clearance(spots) > radius]
        if not len(choices):
            raise TheaterError(f"There is no room for {title(piece.slug)} here. Move {mover.name}, and try again.")
        return np.array([choices[0].real, choices[0].imag, self._top_at(choices[0])])
