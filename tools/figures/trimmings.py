"""What garments share: lines to cut along, patches, buttons and belts."""

import numpy as np
from numpy.typing import ArrayLike

from .form import AXIS
from .mesh import Field, Mesh, circle, grid, join, level, steps, through, turned, unit, vectors
from .model import at_home

WAIST, DRESS_WAIST = 1.01, 1.05
_FORWARD = np.array([0.0, -1.0, 0.0])


def above(height: float) -> Field:
    return lambda x, y, z: np.where(np.abs(x) > 0.26, 1.0, z - height)


def below(height: float) -> Field:
    return lambda x, y, z: np.where(np.abs(x) > 0.26, -1.0, height - z)


def outside(field: Field, margin: float = 0.0) -> Field:
    return lambda x, y, z: -field(x, y, z) - margin


def in_front(half_widths: dict[float, float]) -> Field:
    """A shape on the chest, given by its half width at each height."""
    return lambda x, y, z: np.minimum(through(z, half_widths) - np.abs(x), -0.005 - y)


def edged(patch: Mesh, paint: str, depth: float) -> Mesh:
    return join(patch, patch.rim(paint, depth, 0.0015))


def patch(cloth: Mesh, left: ArrayLike, right: ArrayLike, rows: int, lift: float, paint: str) -> Mesh:
    """Laid on the chest between two lines of (x, z), each drawn from the top down."""
    edges = [np.array(line, float) for line in (left, right)]
    first, last = (vectors(*(np.interp(steps(rows), steps(len(e)), c) for c in e.T)) for e in edges)
    x, z = np.moveaxis(np.linspace(first, last, 3 + int(np.abs(first - last).max() > 0.06), axis=1), -1, 0)
    points, home = cloth.hit(vectors(x, AXIS[1], z), _FORWARD)
    return grid(points + lift * unit((points - AXIS) * (0.8, 1.0, 0.0)), paint, home=home)


def buttons(cloth: Mesh, heights: ArrayLike, radius: float, lift: float, paint: str) -> Mesh:
    profile = [(0.0, lift + 0.003), (radius * 0.85, lift + 0.003), (radius, lift - 0.002)]
    places = zip(*cloth.hit(vectors(0.0, AXIS[1], heights), _FORWARD))
    return join(*(at_home(turned(place, _FORWARD, profile, 8, paint), home) for place, home in places))


def belt(cloth: Mesh, low: float, high: float, ease: float, paint: str) -> Mesh:
    angles, heights = circle(32), np.array([high, high, low, low])
    trunk = cloth.only(np.abs(cloth.centres[:, 0]) < 0.22)
    points, home = trunk.hit(AXIS + vectors(0.0, 0.0, heights[:, None]), level(angles))
    points += np.array([-0.012, ease, ease, -0.012])[:, None, None] * level(angles)
    return join(*(grid(points[row : row + 2], paint, True, home[row : row + 2]) for row in range(3)))
