"""The audience's side: the proscenium arch and the raked seats. There is no ceiling or rear wall to block a view."""

from collections.abc import Iterator
from itertools import pairwise
from math import cos, dist, pi, sin

from .drapes import valance
from .parts import Part
from .shapes import Shape, along, ellipse, placed
from .venue import ROW, SEAT, Venue

_PLAIN_ABOVE = 800  # seats; a larger house gets blocks, to stay quick to build and to draw


def _seat(cloth: str, plain: bool) -> Shape:
    s = Shape()
    if plain:
        side = [(-0.26, 0.3), (0.24, 0.3), (0.34, 0.9), (0.25, 0.92), (0.15, 0.44), (-0.26, 0.44)]
        s.loft(cloth, [[(x, y, z) for y, z in side] for x in (0.05 - SEAT / 2, SEAT / 2 - 0.05)], caps=True)
        return s
    s.box(cloth, (0, 0.2, 0.36), (SEAT - 0.07, 0.11, 0.56), 0.05, 2, tilt=-0.16)
    s.box(cloth, (0, -0.04, 0.33), (SEAT - 0.09, 0.44, 0.11), 0.035)
    for x in (0.02 - SEAT / 2, SEAT / 2 - 0.02):
        s.box("seat_frame", (x, 0.04, 0), (0.04, 0.42, 0.6), 0)
    return s


def _seating(venue: Venue) -> Iterator[Part]:
    black = venue.kind == "BLACK_BOX"
    seats, rake, spots = Shape(), Shape(), [spot for row in venue.seats() for spot in row]
    seat = _seat("blue_plush" if black else "plush", len(spots) > _PLAIN_ABOVE)
    carpet, banks = "wings" if black else "carpet", venue.banks()
    for x, y, z, heading in spots:
        seats.add(seat, placed((x, y, z), heading))
    for bank in banks:
        # Straight blocks meet across their aisle; in the round the aisles stay level, for the actors.
        lines = [bank.line]
        if venue.kind != "ROUND" and bank.line[-1][0] < 0 and abs(bank.line[-1][2] - pi) < 1:
            x, y, heading = bank.line[-1]
            lines.append([(x, y, heading), (-x, y, -heading)])
        for line in lines if bank.row else ():
            front, back = ([(x + out * sin(h), y - out * cos(h)) for x, y, h in line] for out in (0.6, 0.6 - ROW))
            rake.prism(carpet, [*back, *front[::-1]], venue.house_floor, bank.floor)
    edge = [*venue.outline(), *(point[:2] for bank in banks for point in bank.line)]
    x, near = max(x for x, _ in edge) + 1.0, min(y for _, y in edge) - 1.0
    ground = [(-x, near), (x, near), (x, venue.frame), (-x, venue.frame)]
    if venue.kind == "ROUND":
        reach = 2 * max(venue.wings + 0.5, ROW * venue.rows + 1.2)
        ground = ellipse(venue.width + reach, venue.depth + reach, 48)
    rake.face(carpet, [(x, y, venue.house_floor) for x, y in ground])
    yield Part("House Floor", "Auditorium", rake)
    if seats.faces:
        yield Part("Seats", "Auditorium", seats)


def _pilaster(s: Shape, x: float, bottom: float, top: float) -> None:
    s.plaque("house_plaster", x - 0.3, x + 0.3, bottom, top, 0.1)
    s.plaque("house_panelling", x - 0.38, x + 0.38, bottom, 0.8, 0.2)
    for flute in (-0.16, -0.08, 0.0, 0.08, 0.16):
        s.plaque("gilding", x + flute - 0.018, x + flute + 0.018, 1.1, top - 0.5, 0.015, -0.1)
    for z, thick, half in (
        (0.8, 0.12, 0.36),
        (top - 0.36, 0.06, 0.32),
        (top - 0.24, 0.16, 0.37),
        (top - 0.1, 0.1, 0.43),
    ):
        s.plaque("gilding", x - half, x + half, z, z + thick, half - 0.17)


def _sconce(s: Shape, x: float, z: float) -> None:
    s.plaque("gilding", x - 0.06, x + 0.06, z - 0.3, z + 0.05, 0.04)
    for arm in (-0.16, 0.16):
        s.rod("gilding", (x, -0.03, z - 0.2), (x + arm, -0.16, z), 0.014, sides=6)
        s.lathe("sconce", (x + arm, -0.16, z), [(0, 0), (0.1, 0), (0.055, 0.17), (0, 0.17)], 10)


def _proscenium(venue: Venue) -> Part:
    s, half, height, bottom = Shape(), venue.width / 2, venue.height, venue.house_floor
    edge, top = half + max(venue.wings, 2.2), height + 1.5
    s.sheet("house_wall", -half, half, height, top)
    for sign in (-1, 1):
        left, right = sorted((sign * half, sign * edge))
        s.sheet("house_wall", left, right, bottom, top)
        s.plaque("house_panelling", left, right, bottom, 0.8, 0.04)
        _pilaster(s, sign * (half + 0.72), bottom, height + 0.4)
        left, right = sorted((sign * (half + 1.3), sign * (edge - 0.2)))
        s.frame("gilding", left, right, 1.1, height + 0.1, 0.04)
        _sconce(s, (left + right) / 2, height * 0.6)
    s.plaque("house_plaster", -edge, edge, height + 0.4, height + 0.85, 0.12)
    s.plaque("gilding", -edge, edge, height + 0.85, height + 0.97, 0.24)
    teeth = int(edge / 0.15)
    for x in (edge * (2 * (n + 0.5) / teeth - 1) for n in range(teeth)):
        s.plaque("gilding", x - 0.06, x + 0.06, height + 0.72, height + 0.85, 0.06, -0.12)
    moulding = [("gilding", 0.36, 0.0), ("gilding", 0.34, 0.16), ("gilding", 0.27, 0.16), ("gilding", 0.24, 0.1)]
    moulding += [("house_plaster", 0.1, 0.07), ("gilding", 0.07, 0.12), ("gilding", 0.0, 0.1), ("gilding", 0.0, -0.04)]
    rows = [[(half + out, -proud, bottom), (half + out, -proud, height + out)] for _, out, proud in moulding]
    rows = [[*row, *((-x, y, z) for x, y, z in reversed(row))] for row in rows]
    for (finish, _, _), outer, inner in zip(moulding[1:], rows, rows[1:]):
        s.loft(finish, [outer, inner], ring=False)
    crest = Shape()
    crest.lathe("gilding", (0, 0, 0), [(0.5, 0), (0.47, 0.1), (0.38, 0.1), (0.36, 0.06)], 20, 0.7)
    crest.lathe("velvet", (0, 0, 0), [(0.36, 0.06), (0.24, 0.12), (0, 0.14)], 20, 0.7)
    s.add(crest, placed((0, -0.2, height + 0.42), tilt=pi / 2))
    valance(s, venue.width, height, min(0.8, height * 0.17), 0.0)
    return Part("Proscenium", "Auditorium", s, placed((0, venue.frame - 0.04)), settings={"visible_shadow": False})


def _ring_wall(venue: Venue) -> Part:
    """Behind the three far blocks only, since the house camera looks over the fourth."""
    s, top = Shape(), max((bank.floor for bank in venue.banks()), default=0.0)
    for quarter in (1, 2, 3):
        arc = venue.arc(quarter, 0.9 + ROW * venue.rows, 8)[::-1]
        for number, (start, end) in enumerate(pairwise(point[:2] for point in arc)):
            bay, half = Shape(), dist(start, end) / 2
            bay.sheet("house_wall", -half, half, venue.house_floor, top + 3.0)
            bay.plaque("house_panelling", -half, half, venue.house_floor, top + 1.15, 0.04)
            bay.frame("gilding", 0.2 - half, half - 0.2, top + 1.35, top + 2.6, 0.04)
            bay.plaque("house_plaster", -half, half, top + 2.8, top + 3.0, 0.1)
            if number % 2:
                _sconce(bay, 0.0, top + 2.05)
            s.add(bay, along(start, end))
    return Part("House Wall", "Auditorium", s, settings={"visible_shadow": False})


def auditorium(venue: Venue) -> Iterator[Part]:
    yield from _seating(venue)
    if venue.kind in ("PROSCENIUM", "THRUST"):
        yield _proscenium(venue)
    elif venue.kind == "ROUND":
        yield _ring_wall(venue)
