"""Going places: to marks, furniture, people, seats and doors."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from ...errors import TheaterError
from ...storyboards.ground_plan import Kind, Piece, ahead, heading_of, point
from ...storyboards.names import known, title
from . import paths, seating
from .floor import Box, Boxes
from .mover import Errand, Mover, Perch
from .wayfinding import NEARBY, Scene, Way, come_to_rest, no_way, turn, turn_toward, walk

if TYPE_CHECKING:
    from ..world import World

TALKING = 1.0  # metres between two who talk
_THRESHOLD = 0.7  # metres on either side of an entrance

# Given where the actor would set out from, gives its way.
Chooser = Callable[[complex], Way]


@dataclass
class Meeting:
    ready: bool = False
    failed: bool = False


class Errands:
    """Each checks what it can before its first yield, so that a refusal leaves the actor as it was."""

    def __init__(self, world: "World", scene: Scene) -> None:
        self._world, self._scene = world, scene

    def piece(self, noun: str, name: str, *kinds: Kind) -> Piece:
        plan = self._world.bundle.plan
        pieces = plan.of_kind(*kinds) if kinds else {piece.slug: piece for piece in plan.pieces}
        return pieces[known(noun, name, pieces)]

    def other(self, mover: Mover, name: str) -> Mover:
        other = self._scene.movers[known("role", name, self._scene.movers)]
        if other is mover:
            raise TheaterError(f"That is {mover.name}'s own role. Name another actor.")
        return other

    def place_of(self, piece: Piece) -> complex:
        """Props get carried about."""
        world = self._world
        if piece.kind != "prop":
            return piece.centre
        row = world.prop_rows[piece.slug]
        holders = world.actors["position"][(world.actors["held"] == row + 1).any(axis=1)]
        return point(holders[0] if len(holders) else world.props["position"][row])

    def travel(self, mover: Mover, choose: Chooser, stale: Callable[[], bool] = lambda: False) -> Errand:
        if mover.perch:
            way = choose(seating.open_floor(self._scene, mover))
            yield from seating.leave(self._scene, mover, way.route[-1])
        yield from walk(self._scene, mover, lambda: choose(mover.at), stale)

    def move(self, mover: Mover, goal: complex) -> Errand:
        what = f"the point ({goal.real:g}, {goal.imag:g})"
        if not self._scene.floor.contains(goal) and np.abs(self._scene.floor.boxes.away(goal)).min() > 0.5:
            raise TheaterError(f"{what.capitalize()} is off the stage. Choose one on its floor.")
        yield from self.travel(mover, lambda start: Way(self._scene.route_near(mover, start, goal, NEARBY, what)))
        self._world.report(mover.slug, "arrive", goal.real, goal.imag)

    def goto(self, mover: Mover, slug: str) -> Errand:
        def choose(start: complex) -> Way:
            piece = self.piece("place", slug)
            centre, what = self.place_of(piece), title(slug)
            if piece.kind in ("mark", "platform", "entrance"):
                centre += ahead(piece.heading) * _THRESHOLD * (piece.kind == "entrance")
                route = self._scene.route_near(mover, start, centre, NEARBY, what)
                return Way(route, piece.heading if piece.kind == "mark" else None)
            if piece.kind != "prop":
                centre = start - complex(Boxes([Box.of(piece)]).away(start)[0]) * 0.999
            route = self._scene.route_near(mover, start, centre, (0.45, 0.6, 0.8, 1.0, 1.3, 1.7, 2.2), what)
            return Way(route, heading_of(centre - route[-1]))

        yield from self.travel(mover, choose)
        self._world.report(mover.slug, "arrive", slug)

    def join(self, mover: Mover, other: Mover, radii: tuple[float, ...]) -> Errand:
        """Walks up to someone, wherever they go meanwhile, and faces them."""
        seen = other.hips

        def choose(start: complex) -> Way:
            nonlocal seen
            seen = self.other(mover, other.slug).hips
            front = ahead(other.heading) * (4.0 if other.seated else 0.6)
            route = self._scene.route_near(mover, start, seen, radii, other.name, front)
            return Way(route, heading_of(seen - route[-1]))

        def stale() -> bool:
            return abs(other.hips - seen) > (0.02 if other.still else 0.4)

        yield from self.travel(mover, choose, stale)
        while abs(other.hips - seen) > 0.02 and other.errand and other.partner is mover:
            yield from self.travel(mover, choose, stale)
            yield
        yield from turn_toward(mover, other.hips)

    def approach(self, mover: Mover, other: Mover) -> Errand:
        yield from self.join(mover, other, (TALKING, 1.2, 1.45, 1.7, 2.0, 2.4))
        self._world.report(mover.slug, "arrive", other.slug)

    def take_place(self, mover: Mover, spot: complex | None, heading: float, host: str) -> Errand:
        if spot is None:
            yield from turn(mover, heading)
            return
        route = partial(self._scene.route_near, mover, centre=spot, radii=NEARBY, what="the group")
        yield from self.travel(mover, lambda start: Way(route(start), heading))
        if host:
            self._world.report(mover.slug, "arrive", host)

    def attend(self, mover: Mover, other: Mover, get_up: bool) -> Errand:
        """Waits for someone who is coming over, and keeps facing them."""
        yield
        if get_up:
            yield from seating.leave(self._scene, mover, other.at)
        while other.errand and other.partner is mover:
            toward = heading_of(other.hips - mover.at)
            if not mover.seated and (abs(mover.turn_to(toward)) > 0.4 or abs(mover.spin) > 0.1 or not other.route):
                mover.face = toward
            yield

    def meet(self, mover: Mover, other: Mover, distance: float, meeting: Meeting) -> Errand:
        try:
            yield
            waiting = other.errand
            while other.perch and other.errand is waiting:
                yield
            for _ in self.join(mover, other, (distance,)):
                if other.errand is not waiting:
                    return
                yield
            while other.errand is waiting and abs(other.turn_to(heading_of(mover.at - other.at))) > 0.03:
                yield
            yield from come_to_rest(mover)
            yield from come_to_rest(other) if other.errand is waiting else ()
            meeting.ready = other.errand is waiting
        finally:
            meeting.failed = not meeting.ready

    def face(self, mover: Mover, target: str) -> Errand:
        if mover.seated:
            raise TheaterError(f"{mover.name} is sitting, and cannot turn. Send 'look' instead, or 'stand' first.")
        if target == "audience":
            yield from turn(mover, 0.0)
        elif target in self._scene.movers:
            yield from turn_toward(mover, self.other(mover, target).hips)
        else:
            yield from turn_toward(mover, self.place_of(self.piece("target", target)))

    def sit(self, mover: Mover, slug: str) -> Errand:
        scene, seat = self._scene, self.piece("seat", slug, "seat")
        if (
            (perch := mover.perch)
            and self._place_on(mover, seat).seat == perch.seat
            and (mover.seated or abs(mover.at - perch.entry) < 0.05)
        ):
            yield from turn(mover, seat.heading)
            perch.sitting = True
            while perch.progress < 1:
                yield
        else:
            seating.way_in(scene, mover, seating.open_floor(scene, mover), self._place_on(mover, seat))
            yield from seating.leave(scene, mover, seat.centre)
            # The director may move the seat while the actor is on the way to it.
            while not (mover.perch and mover.perch.progress == 1):
                seat = self.piece("seat", slug, "seat")
                for _ in seating.sit(scene, mover, self._place_on(mover, seat)):
                    yield
                    if not mover.perch:
                        break
        self._world.report(mover.slug, "seated", slug)

    def _place_on(self, mover: Mover, seat: Piece) -> Perch:
        scene = self._scene
        place = next(seating.places_on(scene, seat, mover), seat)
        if sitter := seating.claimant(scene, place, mover):
            raise TheaterError(f"{title(seat.slug)} is taken by {sitter.name}. Choose another seat.")
        return seating.perch_on(scene, place, mover)

    def stand(self, mover: Mover) -> Errand:
        if mover.seated:
            yield from seating.rise(self._scene, mover)
            self._world.report(mover.slug, "standing")

    def exit(self, mover: Mover, slug: str) -> Errand:
        yield from self._pass(mover, slug, -1)
        self._world.report(mover.slug, "exited", slug)

    def enter(self, mover: Mover, slug: str, place: Callable[[complex, float], None]) -> Errand:
        door = self.piece("entrance", slug, "entrance")
        centre, inward = door.centre, ahead(door.heading)
        offset = (mover.at - centre) / inward
        if offset.real > 0 or abs(offset) > 3 or not self._scene.paths.find(mover.at, centre):
            # There is no walking round behind the scenes: the actor is simply there.
            place(
                self._scene.route_near(mover, centre, centre - inward * _THRESHOLD, NEARBY, title(slug))[-1],
                door.heading,
            )
        yield from self._pass(mover, slug, 1)
        self._world.report(mover.slug, "entered", slug)

    def _pass(self, mover: Mover, slug: str, sense: int) -> Errand:
        """Through an entrance, onto the stage (1) or off it (-1), and far enough to leave it free."""
        scene = self._scene

        def choose(start: complex) -> Way:
            door = self.piece("entrance", slug, "entrance")
            centre, onward, what = door.centre, ahead(door.heading) * sense, title(slug)
            beyond = centre + onward * 2 * _THRESHOLD if sense > 0 else self._wing(mover, door)
            through = ((start - centre) / onward).real > -0.05 and (sense > 0 or abs(start - centre) < 2.5)
            if through or scene.floor.clearance(centre) < 0.2:
                return Way(scene.route_near(mover, start, beyond, NEARBY, what))
            if not (to_door := scene.paths.find(start, centre)):
                raise no_way(mover, what)
            return Way(to_door + scene.route_near(mover, centre, beyond, NEARBY, what))

        yield from self.travel(mover, choose)

    def _wing(self, mover: Mover, door: Piece) -> complex:
        """A place behind an entrance, to one side of it if there is room, where the audience cannot see."""
        scene, centre, outward = self._scene, door.centre, -ahead(door.heading)
        aside = door.size[0] / 2 + 0.45
        offsets = [
            deep + 1j * side * (aside + more) for more in (0, 0.55, 1.1) for deep in (0.65, 0.45) for side in (1, -1)
        ]
        spots = centre + outward * np.array([*offsets, 1.4, 1.0, 0.7, 0.4, 0.0])
        fit = (scene.floor.clearance(spots) > 0.23) & scene.vacant(mover, spots)
        for spot in spots[fit].tolist():
            if (route := scene.paths.find(centre, spot)) and paths.length(centre, route) < 3.5:
                return complex(spot)
        return centre
