"""Finds, on the real stage, the doors, seats and furniture that directions speak of."""

import re
from collections import defaultdict
from collections.abc import Collection

from ...ground_plan import GroundPlan, Piece
from .phrases import PROP, PROPS, THING, THINGS

_PART = re.compile(r"_(?:back|arm|post|body|step)(?:_\d+)?$")


def thing_named(name: str) -> str:
    """What a piece is to the directions: `Kitchen Table 2` is a Table."""
    words = f"the {name.replace('_', ' ')}"
    kinds = [THINGS[(found.lastindex or 1) - 1].name for found in THING.finditer(words)]
    kinds = kinds or [PROPS[(found.lastindex or 1) - 1].name for found in PROP.finditer(words)]
    return kinds[-1] if kinds and not _PART.search(name) else ""


class Places:
    def __init__(self, plan: GroundPlan, outdoors: bool) -> None:
        self._outdoors = outdoors
        self.marks, self.seats, self.doors = plan.of_kind("mark"), plan.of_kind("seat"), plan.of_kind("entrance")
        self._things: dict[str, list[Piece]] = defaultdict(list)
        for piece in plan.pieces:
            self._things[thing_named(piece.slug)].append(piece)

    def thing(self, name: str, near: complex) -> Piece | None:
        pieces = name and (self._things[name] or (self._things["Outer Door"] if name == "Door" else []))
        return min(pieces, key=lambda piece: abs(piece.centre - near)) if pieces else None

    def door(self, name: str, side: str) -> Piece | None:
        """The door that a direction means, if it means any."""
        if name and name != "Door" and (door := self.thing(name, 0j)) and door.kind == "entrance":
            return door
        if side and self.doors:
            toward = complex(9 * (("left" in side) - ("right" in side)), -3 if "down" in side else 3)
            # A door that fills a doorway goes by its own name.
            return min(self.doors.values(), key=lambda one: abs(one.centre - toward) + 0.1 * ("wing" in one.slug))
        return None

    def main_door(self, near: complex) -> Piece | None:
        door = self.thing("Outer Door", near) or self.thing("Door", near)
        if door and door.kind == "entrance" and not self._outdoors:
            return door
        ways = [way for way in self.doors.values() if way.slug.startswith("wing_down")] or self.doors.values()
        return min(ways, key=lambda one: abs(one.centre - near), default=None)

    def seat(self, name: str, near: complex, taken: Collection[str]) -> Piece | None:
        """A free seat of that kind, or at that table, or else the nearest."""
        free = [seat for seat in self.seats.values() if seat.slug not in taken]
        if (meant := self.thing(name, near)) and meant.kind != "seat":
            free = [seat for seat in free if abs(seat.centre - meant.centre) < 1.6] or free
        elif meant:
            free = [seat for seat in free if thing_named(seat.slug) == name] or free

        def cost(seat: Piece) -> float:
            neighbours = sum(
                abs(seat.centre - self.seats[other].centre) < 0.8 for other in taken if other in self.seats
            )
            is_middle = f"{seat.slug}_seat_3" in self.seats
            return abs(seat.centre - near) + 1.5 * neighbours + 1.5 * is_middle

        return min(free, key=cost, default=None)
