"""Putting actors somewhere at once: on a mark or a seat, behind an entrance, or off."""

import math
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from ...animations.quat import Array
from ...errors import TheaterError
from ...storyboards.bundle import Bundle
from ...storyboards.commands import Value
from ...storyboards.ground_plan import Piece, ahead, heading_of, point
from ...storyboards.names import known, title
from ..movement import seating
from ..movement.floor import BERTH
from ..movement.wayfinding import NEARBY

if TYPE_CHECKING:
    from ..world import World

# Those who are off wait this far upstage, past every camera's reach. Being only a place, it needs no care
# from takes, exports or viewers.
AWAY = 400.0
# Behind an entrance and across it, by choice too far back to set its door swinging.
_WAITING = np.array([1.5, 1.5 + 0.7j, 1.5 - 0.7j, 1.0, 0.7, 0.7 + 1j, 0.7 - 1j])
_WING_DEPTH, _WING_WIDTH = 2.5, 2.2


def is_away(position: ArrayLike) -> Array:
    return np.asarray(position)[..., 1] > AWAY / 2


def on_stage(bundle: Bundle, at: complex) -> bool:
    """On the boards, and not behind an entrance."""
    corners = [point(corner) for corner in bundle.boards]
    outside = (
        ((at - start) / (end - start)).imag * abs(end - start) < -0.1 for start, end in pairwise(corners + corners[:1])
    )
    behind = ((door.centre - at) / ahead(door.heading) for door in bundle.plan.of_kind("entrance").values())
    in_a_wing = (0.1 < to.real < _WING_DEPTH and abs(to.imag) < _WING_WIDTH for to in behind)
    return at.imag < AWAY / 2 and not any(outside) and not any(in_a_wing)


class Wings:
    def __init__(self, world: "World") -> None:
        self._world = world

    def away(self, role: str) -> bool:
        return self._world.movement.scene.movers[role].at.imag > AWAY / 2

    def on_stage(self, role: str) -> bool:
        return on_stage(self._world.bundle, self._world.movement.scene.movers[role].at)

    def place(self, role: str, *where: Value) -> None:
        """`off`, a piece of the set, or x, y and a heading in degrees."""
        world, scene = self._world, self._world.movement.scene
        if where == ("off",):
            world.movement.appear(role, complex(2 * world.rows[role], AWAY), 0.0)
        elif isinstance(where[0], str):
            pieces = {piece.slug: piece for piece in world.bundle.plan.pieces}
            self._place_at(role, pieces[known("place", where[0], pieces)])
        else:
            x, y, degrees = map(float, where)
            if not scene.floor.contains(at := complex(x, y)):
                raise TheaterError(f"The point ({x:g}, {y:g}) is off the stage. Choose one on its floor.")
            if seat := seating.seat_under(scene, at):
                self.seat(role, seat)
            else:
                world.movement.appear(role, at, math.radians(degrees))

    def seat(self, role: str, seat: Piece) -> None:
        """Whoever else is on that seat stays, since they may be about to be placed too."""
        scene = self._world.movement.scene
        perch = seating.perch_on(scene, seat, scene.movers[role])
        perch.progress, perch.sitting = 1.0, True
        self._world.movement.appear(role, perch.feet, seat.heading, perch)

    def call(self, role: str, entrance: str = "") -> None:
        """Brings one who is off to just behind an entrance."""
        world = self._world
        if not self.away(role):
            return
        doors = world.bundle.plan.of_kind("entrance")
        for door in [doors[known("entrance", entrance, doors)]] if entrance else doors.values():
            if self._wait_behind(role, door):
                return
        if not entrance:
            back = max(y for _, y in world.bundle.plan.outline)
            self._place_near(role, complex(0.0, back - 0.5), "the stage")

    def _place_at(self, role: str, piece: Piece) -> None:
        scene = self._world.movement.scene
        if piece.kind == "seat":
            self.seat(role, next(seating.places_on(scene, piece, scene.movers[role]), piece))
        elif piece.kind == "entrance":
            if not self._wait_behind(role, piece):
                self.place(role, "off")
        elif piece.kind in ("mark", "platform") and scene.floor.clearance(piece.centre) >= BERTH:
            self._world.movement.appear(role, piece.centre, piece.heading)
        else:
            self._place_near(role, piece.before(piece.size[1] / 2), title(piece.slug))

    def _place_near(self, role: str, centre: complex, what: str) -> None:
        scene = self._world.movement.scene
        spots = (centre + np.array(NEARBY)[:, None] * np.exp(0.25j * np.pi * np.arange(8))).ravel()
        free = self._free(role, spots)
        if not free.any():
            raise TheaterError(f"There is no room for {scene.movers[role].name} at {what}. Choose another place.")
        self._world.movement.appear(role, complex(spots[free.argmax()]), 0.0)

    def _wait_behind(self, role: str, door: Piece) -> bool:
        centre = door.centre
        spots = centre - ahead(door.heading) * _WAITING
        free = self._free(role, spots) & self._world.movement.scene.floor.clear(centre, spots, 0.05)
        if free.any():
            spot = complex(spots[free.argmax()])
            self._world.movement.appear(role, spot, heading_of(centre - spot))
        return bool(free.any())

    def _free(self, role: str, spots: Array) -> Array:
        scene = self._world.movement.scene
        others = np.array([other.middle for slug, other in scene.movers.items() if slug != role], complex)
        return (scene.floor.clearance(spots) > BERTH + 0.02) & (np.abs(spots[:, None] - others) > 0.55).all(axis=1)
