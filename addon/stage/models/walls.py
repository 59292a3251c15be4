"""Walls. They have a front and no back, which is what makes them see-through from backstage."""

from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from ..shapes import Shape

DADO = 0.85


class Hole(NamedTuple):
    left: float
    right: float
    bottom: float
    top: float


def wall(s: Shape, length: float, height: float, holes: Sequence[Hole] = (), plain: bool = False) -> None:
    half = length / 2
    bands = [("black_wall" if plain else "wall", 0.0, height, 0.0)]
    if not plain:
        bands += [("panelling", 0.0, DADO, 0.012), ("panelling", 0.0, 0.16, 0.035)]
        bands += [("panelling", DADO - 0.03, DADO + 0.04, 0.045), ("plaster", height - 0.2, height, 0.04)]
        bands += [("plaster", height - 0.08, height, 0.08)]
    edges = sorted({-half, half, *(min(max(x, -half), half) for hole in holes for x in hole[:2])})
    columns = [(left, right, _solid(holes, (left + right) / 2, height)) for left, right in pairwise(edges)]
    for finish, bottom, top, proud in bands:
        cut = [
            (left, right, [(max(bottom, low), min(top, high)) for low, high in solid if high > bottom and low < top])
            for left, right, solid in columns
        ]
        # A moulding runs unbroken until a hole really cuts it.
        for spans, group in groupby(cut, key=lambda column: column[2]):
            run = list(group)
            for low, high in spans:
                if proud:
                    s.plaque(finish, run[0][0], run[-1][1], low, high, proud)
                else:
                    s.sheet(finish, run[0][0], run[-1][1], low, high)
    for left, right, solid in columns:
        if solid and solid[0][0] == 0:
            # A line on the floor, by which the wall is known from above and from backstage.
            s.face("black", [(left, 0, 0.002), (right, 0, 0.002), (right, 0.07, 0.002), (left, 0.07, 0.002)])
            if not plain and height > 2 and right - left > 0.75:
                _panel(s, left, right, height, solid[0][1])
    if not s.faces:  # all doorway; the mesh still needs a face
        s.sheet(bands[0][0], -half, half, height * 0.99, height)


def _solid(holes: Sequence[Hole], x: float, height: float) -> list[tuple[float, float]]:
    """The stretches of wall on an upright line."""
    spans, start = [], 0.0
    for bottom, top in [*sorted(hole[2:] for hole in holes if hole.left < x < hole.right), (height, height)]:
        if min(bottom, height) > start + 1e-4:
            spans.append((start, min(bottom, height)))
        start = max(start, top)
    return spans


def _panel(s: Shape, left: float, right: float, height: float, solid_to: float) -> None:
    count = max(1, round((right - left) / 1.45))
    pitch = (right - left - 0.2) / count
    for start in (left + 0.1 + pitch * n for n in range(count)):
        if solid_to >= DADO:
            for x in (start, start + pitch / 2):
                s.plaque("panelling", x + 0.06, x + pitch / 2 - 0.06, 0.26, DADO - 0.12, 0.022, -0.012)
        if solid_to >= height:
            s.frame("wall_moulding", start + 0.11, start + pitch - 0.11, DADO + 0.25, height - 0.42, 0.06)


def casing(s: Shape, finish: str, hole: Hole, band: float) -> None:
    """The architrave round a doorway."""
    s.plaque(finish, hole.left - band, hole.left, hole.bottom, hole.top, 0.055)
    s.plaque(finish, hole.right, hole.right + band, hole.bottom, hole.top, 0.055)
    s.plaque(finish, hole.left - band, hole.right + band, hole.top, hole.top + band * 1.4, 0.055)
    s.plaque(finish, hole.left - band * 1.4, hole.right + band * 1.4, hole.top + band * 1.4, hole.top + band * 2, 0.08)
