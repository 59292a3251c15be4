"""The actors' side of the curtain: floor, walls, wings, masking and marks."""

from collections.abc import Iterator
from itertools import pairwise
from math import ceil, dist, pi
from random import Random

import bpy
from mathutils import Matrix

from .catalogue import MODELS, WALL
from .drapes import drape
from .models.scenery import mark
from .models.walls import Hole, casing, wall
from .openings import holes, openings, world
from .parts import Part, built, moved
from .plan import OUTLINE
from .shapes import Shape, along, placed
from .venue import AISLE, PASSAGE, SIDES, Spot, Venue

_DOORWAY = (1.15, 2.25)
_CURTAIN_OVERHANG = 0.5  # how far behind the frame each half of the curtain starts


def _span(outline: list[Spot], x: float) -> tuple[float, float]:
    """Where a line up the stage enters and leaves a convex outline."""
    edges = (
        (a, b)
        for a, b in pairwise([*outline, outline[0]])
        if min(a[0], b[0]) <= x <= max(a[0], b[0]) != min(a[0], b[0])
    )
    ys = [a[1] + (b[1] - a[1]) * (x - a[0]) / (b[0] - a[0]) for a, b in edges]
    return min(ys), max(ys)


def floor(venue: Venue) -> Part:
    s, chance, outline = Shape(), Random(4), venue.boards()
    black = venue.kind == "BLACK_BOX"
    tones = ("black_floor", "black_floor_worn") if black else ("boards", "boards_light", "boards_worn", "boards_dark")
    count, length = ceil(venue.width / (1.2 if black else 0.17)), 2.4
    for n in range(count):
        left, right = (venue.width * ((n + edge) / count - 0.5) + gap for edge, gap in ((0, 1e-5), (1, -1e-5)))
        (near_left, far_left), (near_right, far_right) = _span(outline, left), _span(outline, right)
        joint, ends = max(near_left, near_right) + chance.uniform(0.3, length), [(near_left, near_right)]
        while joint < min(far_left, far_right) - 0.2:
            ends.append((joint, joint))
            joint += length
        for (a, b), (c, d) in pairwise([*ends, (far_left, far_right)]):
            tone = chance.choice([t for t in tones if t != s.finishes[-1]]) if s.faces else tones[0]
            s.face(tone, [(left, a, 0), (right, b, 0), (right, d, 0), (left, c, 0)])
    s.prism("black" if black else "seat_frame", outline, venue.house_floor, -0.004)
    if venue.kind == "ROUND":
        s.prism("wings", venue.outline(), venue.house_floor, -0.012)
    else:
        x, y = venue.width / 2 + venue.wings, venue.back + venue.backstage
        s.prism("wings", [(-x, venue.frame), (x, venue.frame), (x, y), (-x, y)], venue.house_floor, -0.008)
    if venue.house_floor < -0.2:
        _fascia(s, venue)
    return Part("Floor", "Venue", s, notes={OUTLINE: [value for spot in venue.outline() for value in spot]})


def _fascia(s: Shape, venue: Venue) -> None:
    for start, end in pairwise(venue.front_edge()):
        board, half = Shape(), dist(start, end) / 2
        board.box("walnut", (0, 0, -0.07), (2 * half + 0.02, 0.09, 0.072), 0.012)
        count = max(1, round(half / 0.35))
        for left in (half * (2 * n / count - 1) for n in range(count)):
            board.plaque(
                "house_panelling", left + 0.05, left + 2 * half / count - 0.05, venue.house_floor + 0.1, -0.15, 0.02
            )
        s.add(board, along(start, end))


def _entrance(name: str, matrix: Matrix, width: float) -> Part:
    arrow = Shape()
    arrow.face("tape", [(0, -0.2, 0.003), (0.12, 0.02, 0.003), (0, -0.05, 0.003), (-0.12, 0.02, 0.003)])
    for x in (-width / 2 + 0.015, width / 2 - 0.015):
        arrow.box("tape", (x, 0, 0), (0.03, 0.4, 0.003), 0)
    return Part(f"Wing {name}", "Marks", arrow, matrix, "ENTRANCE", {"hide_render": True})


def _passage(venue: Venue) -> float:
    return min(PASSAGE, (venue.back - venue.frame) * 0.5)


def walls(scene: bpy.types.Scene, venue: Venue) -> Iterator[Part]:
    """Three walls, pierced by the doors and windows that stand in them, and a doorway upstage in each side wall."""
    if venue.kind == "ROUND" or venue.sides != "WALLS":
        return
    plain, height, near = venue.kind == "BLACK_BOX", max(venue.height - 0.55, 2.6), venue.frame + _passage(venue)
    pieces, existing = openings(scene), built(scene)
    down, up = venue.half_width(near), venue.half_width(venue.back)
    corners = [(-down, near), (-up, venue.back), (up, venue.back), (down, near)]
    for name, (start, end) in zip(("Right", "Back", "Left"), pairwise(corners)):
        s, matrix, length = Shape(), along(start, end), dist(start, end)
        standing = existing.get(f"{name} Wall")
        cuts = holes(world(standing) if standing and moved(standing) else matrix, length, pieces)
        if name != "Back":
            width = min(_DOORWAY[0], length * 0.72)
            x = -SIDES[name] * max(0.0, length / 2 - 1.45)
            doorway = Hole(x - width / 2, x + width / 2, 0.0, _DOORWAY[1])
            cuts.append(doorway)
            yield _entrance(f"Up {name}", matrix @ placed((x, 0, 0)), width)
        wall(s, length, height, cuts, plain)
        if name != "Back":
            casing(s, "black_wall" if plain else "plaster", doorway, 0.11)
        yield Part(f"{name} Wall", "Venue", s, matrix, "OBSTACLE", notes={WALL: length})


def _masking(venue: Venue) -> Iterator[Part]:
    """Legs hide the wings, and borders the lamps."""
    near, top = venue.frame + _passage(venue), venue.height + 0.9
    bays = max(1, round((venue.back - near) / 1.7))
    lines = [near + (venue.back - near) * n / bays for n in range(bays)]
    for side, sign in SIDES.items():
        x, heading = sign * (venue.width / 2 + 0.3), -sign * pi / 2
        yield _entrance(f"Down {side}", placed((x, (venue.frame + 0.3 + near) / 2), heading), near - venue.frame - 0.4)
        for number, y in enumerate(lines if venue.sides == "LEGS" else lines[:1], 1):
            leg, inner = Shape(), venue.half_width(y)
            width = venue.width / 2 - inner + min(1.3, venue.wings - 1.1)
            drape(leg, "masking", -width / 2, width / 2, 0, top, 0.3, 0.05)
            yield Part(f"{side} Leg {number}", "Venue", leg, placed((sign * (inner + width / 2), y + 0.06)), "OBSTACLE")
        if venue.sides == "LEGS":
            yield _entrance(
                f"Up {side}", placed((x, (lines[-1] + venue.back) / 2), heading), (venue.back - lines[-1]) * 0.7
            )
    half = venue.width / 2 + min(1.3, venue.wings - 1.1)
    if venue.sides == "LEGS":
        cloth = Shape()
        if venue.kind == "BLACK_BOX":
            drape(cloth, "masking", -half, half, 0, top, 0.35, 0.06)
        else:
            cloth.sheet("backcloth", -half, half, 0, top)
        yield Part("Backcloth", "Venue", cloth, placed((0, venue.back)), "OBSTACLE")
    if venue.kind != "BLACK_BOX":
        borders = Shape()
        for y in lines:
            drape(borders, "masking", -half, half, venue.height - 0.4, top, 0.5, 0.04, y - 0.1)
        yield Part("Borders", "Venue", borders, settings={"visible_shadow": False})


def _shell(venue: Venue) -> Part:
    s, x, y = Shape(), venue.width / 2 + venue.wings, venue.back + venue.backstage
    corners = [(-x, venue.frame), (-x, y), (x, y), (x, venue.frame)]
    s.loft("backstage", [[(*corner, z) for corner in corners] for z in (0, venue.height + 1.4)], ring=False)
    return Part("Backstage Walls", "Venue", s)


def _curtain(venue: Venue) -> Iterator[Part]:
    """Each half hangs from its offstage end, so that scaling it gathers its folds."""
    reach = venue.width / 2 + _CURTAIN_OVERHANG
    for side, sign in SIDES.items():
        s, ends = Shape(), sorted((0.0, -sign * (reach + 0.08)))
        cloth = "blue_velvet" if venue.kind == "BLACK_BOX" else "velvet"
        drape(s, cloth, ends[0], ends[1], 0.01, venue.height + 0.1, reach / 12, 0.1)
        yield Part(f"{side} Curtain", "Venue", s, placed((sign * reach, venue.frame + 0.16 + 0.02 * sign)), "OBSTACLE")


def stagehouse(scene: bpy.types.Scene, venue: Venue) -> Iterator[Part]:
    yield floor(venue)
    for name, spot in venue.marks().items():
        tape = Shape()
        mark(tape, *MODELS["mark"].size)
        yield Part(name, "Marks", tape, placed(spot), "MARK", {"hide_render": True})
    if venue.kind == "ROUND":
        for name, (x, y, heading) in venue.aisles().items():
            yield _entrance(name, placed((x, y), heading) @ placed((0, min(1.0, venue.wings / 2))), AISLE)
    else:
        yield from (*walls(scene, venue), *_masking(venue), *_curtain(venue), _shell(venue))
