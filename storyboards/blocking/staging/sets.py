"""Chooses each set's furniture from what its directions mention, and arranges it."""

import cmath
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from .phrases import PROPS, SEATS, THINGS, Thing
from .plot import ScenePlot

MOST_SETS = 12
_MOST_CHAIRS = 6
_THINGS = {thing.name: thing for thing in (*THINGS, *PROPS)}
_PLACES = {"sofa": 3, "bench": 3, "bed": 2}
_SURFACES = ("Desk", "Table", "Counter", "Small Table")
_SIDES = {"left": 1.0, "right": -1.0, "center": 0.0}
# Where each kind of furniture stands if it can, as shares of the half width and the half depth.
_HOMES = {"table": (0.3, 0.0), "desk": (0.35, 0.0), "sofa": (-0.5, 0.05), "bench": (-0.5, 0.0), "bed": (0.5, 0.45)}
_HOMES |= {"bar": (0.45, 0.35), "armchair": (-0.6, -0.35), "chair": (0.62, -0.35), "stool": (0.62, -0.35)}
_DOOR_HOME = -0.5  # of the back wall's half, so that nobody at the table hides an entrance

Size = tuple[float, float, float]


@dataclass(frozen=True)
class Furnishing:
    name: str
    model: str
    at: complex
    heading: float
    size: Size
    level: float = 0.0  # of its foot, above the floor


@dataclass
class StageSet:
    plots: list[ScenePlot]


@dataclass(frozen=True)
class Room:
    """The bare stage. `doorways` are those in its side walls, by `left` and `right`."""

    back_width: float
    width: float
    depth: float
    has_walls: bool = True
    doorways: dict[str, tuple[complex, float]] = field(default_factory=dict)
    thresholds: tuple[complex, ...] = ()  # just inside each entrance
    taken: tuple[tuple[complex, float], ...] = ()  # what stands there already, as circles


def group(plots: Sequence[ScenePlot]) -> list[StageSet]:
    """A scene that does not say where it is plays in the set before it. Scenes that need nothing share a bare stage."""
    sets: list[StageSet] = []
    last = None
    for plot in plots:
        if last is None or plot.is_described:
            alike = (one for one in sets if _needs(one.plots[0]) == _needs(plot) or len(sets) >= MOST_SETS)
            if not (last := next(alike, None)):
                sets.append(last := StageSet([]))
        last.plots.append(plot)
    return sets


def _needs(plot: ScenePlot) -> tuple[set[str], bool]:
    return set(plot.things) - {prop.name for prop in PROPS}, plot.place == "outdoors"


def wanted(stage_set: StageSet) -> dict[str, str]:
    """The names of the things, each with its side."""
    things: dict[str, str] = {}
    for plot in stage_set.plots:
        things |= {name: things.get(name) or side for name, side in plot.things.items()}
    if any(prop.name in things for prop in PROPS) and things.keys().isdisjoint(_SURFACES):
        things["Small Table"] = ""
    if stage_set.plots[0].place == "outdoors":
        return {name: side for name, side in things.items() if _THINGS[name].stands not in ("door", "wall")}
    things.pop("Tree", "")
    if "Outer Door" in things and (side := things.pop("Door", "")) and things.get("Inner Door") == "":
        things["Inner Door"] = side
    if "Outer Door" in things:
        things.pop("Door", "")
    elif "Inner Door" in things or stage_set.plots[0].place == "indoors":
        things.setdefault("Door", "")
    return things


def openings(stage_sets: Sequence[StageSet]) -> dict[str, str]:
    """Doors and windows cut the walls, so all the sets have the same ones."""
    things = {name: side for one in reversed(stage_sets) for name, side in wanted(one).items()}
    unwanted = "Door" if "Outer Door" in things else ""
    return {
        name: side for name, side in things.items() if _THINGS[name].stands in ("door", "wall") and name != unwanted
    }


def seats_needed(stage_set: StageSet) -> int:
    most = max(plot.chairs for plot in stage_set.plots)
    for plot in stage_set.plots:
        sitting: set[str] = set()
        for deed in (deed for number in sorted(plot.deeds) for deed in plot.deeds[number]):
            if deed.verb == "sit":
                sitting |= set(deed.roles)
            elif deed.verb in ("exit", "goto"):
                sitting -= set(deed.roles)
            most = max(most, len(sitting))
    return most


def furnish(things: dict[str, str], seats: int, room: Room, sizes: dict[str, Size]) -> list[Furnishing]:
    """Whatever finds no room is left out. `sizes` are those of the catalogue's models."""
    layout = _Layout(room, sizes)
    for thing in (thing for thing in THINGS if thing.name in things and thing.stands != "floor"):
        for side in ("left", "right", "") if thing.name == "Tree" else (things[thing.name],):
            layout.by_the_wall(thing, side)
    floor = [thing for thing in THINGS if thing.name in things and thing.stands == "floor"]
    seats -= sum(_PLACES.get(thing.model, 1) for thing in floor if thing.model in SEATS and thing.name != "Chair")
    chairs = min(max(seats, 2 * ("Chair" in things)), _MOST_CHAIRS)
    for thing in sorted(floor, key=lambda thing: thing.model not in ("table", "desk")):
        if thing.name != "Chair":
            count = {"table": min(max(chairs, 2), 3), "desk": 1}.get(thing.model, 0)
            chairs -= layout.on_the_floor(thing, things[thing.name], count)
    for _ in range(chairs):
        layout.on_the_floor(_THINGS["Chair"], "", 0)
    layout.lay_out([prop for prop in PROPS if prop.name in things])
    return layout.placed


class _Layout:
    def __init__(self, room: Room, sizes: dict[str, Size]) -> None:
        self._room, self._sizes = room, sizes
        self._doorways = dict(room.doorways)
        self._circles = [*room.taken, *((at, 0.9) for at in room.thresholds)]
        self._wall: list[tuple[float, float]] = []
        self.placed: list[Furnishing] = []

    def by_the_wall(self, thing: Thing, side: str) -> None:
        room, size = self._room, thing.size or self._sizes[thing.model]
        if thing.stands != "against" and not room.has_walls:
            return
        hand = side.rpartition("_")[2] or {"Stair Door": "left", "Inner Door": "right"}.get(thing.name, "")
        if thing.model == "door" and hand in self._doorways:
            self.placed.append(Furnishing(thing.name, thing.model, *self._doorways.pop(hand), size))
            return
        y = room.depth / 2 - (size[1] / 2 + 0.07) * (thing.stands == "against")
        reach = room.back_width / 2 - size[0] / 2 - 0.1
        home = reach * _SIDES.get(
            hand, _DOOR_HOME if thing.model == "door" else (-0.6, 0.6, -1.0, 1.0)[len(self._wall) % 4]
        )
        xs = sorted((step * 0.1 for step in range(-int(reach * 10), int(reach * 10) + 1)), key=lambda x: abs(x - home))
        for x in xs:
            at, half = complex(x, y), size[0] / 2
            clear = all(abs(at - centre) > radius + half for centre, radius in room.taken)
            if clear and all(abs(x - other) >= half + width + 0.05 for other, width in self._wall):
                self._wall.append((x, half))
                self._circles.append((at - 0.6j, 0.9) if thing.model == "door" else (at, half + 0.1))
                self.placed.append(Furnishing(thing.name, thing.model, at, 0.0, size))
                return
        if thing.stands == "against":
            self._by_a_side_wall(thing, size)

    def _by_a_side_wall(self, thing: Thing, size: Size) -> None:
        room = self._room
        slope = (room.width - room.back_width) / 2 / room.depth
        for sign in (-1, 1):
            y = -room.depth * 0.1
            at = complex(sign * (room.width / 2 - slope * (y + room.depth / 2) - size[1] / 2 - 0.08), y)
            if self._is_free(at, size[0] / 2, 0.0):
                self._circles.append((at, size[0] / 2))
                self.placed.append(
                    Furnishing(thing.name, thing.model, at, -sign * (math.pi / 2 - math.atan(slope)), size)
                )
                return

    def on_the_floor(self, thing: Thing, side: str, chairs: int) -> int:
        """Returns how many chairs it got."""
        size, room = thing.size or self._sizes[thing.model], self._room
        radius = size[0] / 2 + (0.65 if chairs else 0.1)
        across, up = _HOMES[thing.model]
        across = 0.55 * _SIDES[side.rpartition("_")[2]] if side else across
        home = complex(across * room.width / 2, up * room.depth / 2)
        for at in sorted(self._grid(radius), key=lambda at: abs((at - home).real) + 1.5 * abs((at - home).imag)):
            if self._is_free(at, radius, 0.55):
                heading = 0.0 if chairs else -0.2 * at.real * (0.6 if size[0] > 1.5 else 1.0)
                self._circles.append((at, radius))
                self.placed.append(Furnishing(thing.name, thing.model, at, heading, size))
                self.placed += list(self._chairs_at(self.placed[-1]))[:chairs]
                return chairs
        return 0

    def lay_out(self, props: list[Thing]) -> None:
        """Along the front of a table, within reach, or else on the floor."""
        table = next((one for name in _SURFACES for one in self.placed if one.name == name), None)
        at, heading, (width, depth, height) = (table.at, table.heading, table.size) if table else (-1j, 0.0, (2, 0, 0))
        for number, prop in enumerate(props, 1):
            offset = complex(width * (number / (len(props) + 1) - 0.5), -0.25 * depth) * cmath.exp(1j * heading)
            self.placed.append(
                Furnishing(prop.name, prop.model, at + offset, 0.0, self._sizes[prop.model], level=height)
            )

    def _chairs_at(self, table: Furnishing) -> Iterator[Furnishing]:
        """Nobody sits with their back to the audience."""
        end, back = table.size[0] / 2 + 0.55, 1j * (table.size[1] / 2 + 0.6)
        ends = [(-end + 0.15j, math.radians(62)), (end + 0.15j, math.radians(-62))]
        for offset, heading in [(back, 0.0)] if table.model == "desk" else [*ends, (back, 0.0)]:
            at = table.at + offset * cmath.exp(1j * table.heading)
            yield Furnishing("Chair", "chair", at, heading, self._sizes["chair"])

    def _grid(self, radius: float) -> list[complex]:
        wide, deep = (self._room.width + self._room.back_width) / 4 - radius - 0.3, self._room.depth / 2
        ys = [y / 5 for y in range(-int(deep * 2.5), int((deep - 1.2) * 5) + 1)]
        return [complex(x / 5, y) for x in range(-int(wide * 5), int(wide * 5) + 1) for y in ys]

    def _is_free(self, at: complex, radius: float, gap: float) -> bool:
        return all(abs(at - centre) > radius + other + gap for centre, other in self._circles)
