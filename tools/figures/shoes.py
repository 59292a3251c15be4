"""Shoes, made on one last."""

import numpy as np

from .decimation import decimated
from .mesh import Array, Mesh, circle, curve, grid, join, level, ramp, steps, through, unit, vectors, welded
from .model import Binding, Model, Piece, foot_skin

# Sections of the left foot from heel to toe: y, the middle's x, half the width, and the height.
_LAST = [
    (0.034, 0.1, 0.0, 0.05),
    (0.028, 0.1, 0.022, 0.08),
    (0.0, 0.1, 0.036, 0.12),
    (-0.05, 0.101, 0.04, 0.105),
    (-0.09, 0.103, 0.045, 0.076),
    (-0.135, 0.105, 0.049, 0.054),
    (-0.175, 0.102, 0.044, 0.043),
    (-0.21, 0.096, 0.028, 0.034),
    (-0.224, 0.094, 0.0, 0.018),
]
_SOLE = 0.012


def _upper() -> tuple[Mesh, Array]:
    """The closed last, and its outline on the sole."""
    y, middle, half, height = curve(_LAST, steps(17)).T[..., None]
    arch = np.linspace(0.0, np.pi, 11)
    x = middle + half * np.sign(np.cos(arch)) * np.abs(np.cos(arch)) ** 0.75
    points = vectors(x, y, _SOLE + (height - _SOLE) * np.abs(np.sin(arch)) ** 0.8)
    return welded(grid(points[:, ::-1], "leather")), np.vstack([points[::-1, 0], points[1:-1, -1]])


def _sole(outline: Array) -> Mesh:
    middle = outline.mean(axis=0)
    welt = middle + (outline - middle) * (1.07, 1.025, 1.0)
    tread = vectors(
        welt[:, 0], welt[:, 1], through(welt[:, 1], {-0.24: 0.005, -0.18: 0.0, -0.11: 0.0, -0.06: 0.007, -0.045: 0.0})
    )
    spine = vectors(middle[0], tread[:, 1], tread[:, 2])
    rings = ((outline + vectors(0, 0, 0.002), welt), (welt, tread), (tread, spine))
    return join(*(grid(np.array(pair), "dark", closed=True) for pair in rings))


def _laces(upper: Mesh) -> Mesh:
    laces = []
    for y in (-0.078, -0.092, -0.106, -0.12):
        starts = vectors(0.103 + np.array([-0.014, 0.0, 0.014]), y + np.array([[0.002], [-0.002]]), 0.02)
        laces.append(grid(upper.hit(starts, (0, 0, 1))[0] + (0.0, -0.001, 0.002), "dark"))
    return join(*laces)


def _snug(upper: Mesh, leg: Mesh) -> Mesh:
    """Draws the upper in to the foot, except at the sole and the toe."""
    _, y, z = upper.points.T
    near = (y > -0.19) & (z > 0.02)
    inside = vectors(0.103, np.clip(y, -0.14, -0.02), np.maximum(z - 0.05, 0.018))[near]
    outward = unit(upper.points[near] - inside)
    points = upper.points.copy()
    share = (ramp(y, -0.19, -0.15) * ramp(z, 0.015, 0.04))[near, None]
    points[near] += share * (leg.hit(inside, outward)[0] + 0.004 * outward - points[near])
    return upper.at(points)


def _shaft(leg: Mesh) -> Mesh:
    heights, ease = np.array(
        [(0.245, 0.0), (0.245, 0.006), (0.19, 0.006), (0.14, 0.008), (0.1, 0.007), (0.06, 0.006)]
    ).T
    outward = level(circle(14))
    points, home = leg.hit(vectors(0.105, -0.015, heights[:, None]), outward)
    return grid(points + ease[:, None, None] * outward, "leather", True, home)


def shoes(model: Model) -> dict[str, list[Piece]]:
    body = model.source.members("body")
    x, _, z = model.points[body].T
    left, right = (model.frame(body[(side * x > 0) & (z < 0.08)], foot_skin) for side in (1, -1))

    def on_feet(mesh: Mesh) -> Binding:
        return Binding(*(np.where(mesh.points[:, :1] > 0, a, b) for a, b in zip(left(mesh), right(mesh))))

    upper, outline = _upper()
    laced = upper.kept(lambda x, y, z: through(y, {-0.07: 0.09, -0.04: 0.066, 0.04: 0.07}) - z)
    skin = model.group("body", "skin")
    leg = skin.only((skin.centres[:, 0] > 0) & (skin.centres[:, 2] < 0.3))
    low = _snug(upper.kept(lambda x, y, z: 0.07 - z), leg).kept(
        lambda x, y, z: through(y, {-0.16: 0.055, -0.135: 0.032, -0.06: 0.034, 0.04: 0.06}) - z
    )

    def pair(leather: Mesh, *trimmings: Mesh) -> list[Piece]:
        opening = leather.rim("leather", 0.012)
        rest = join(_sole(outline), opening.only(opening.centres[:, 2] > 0.025), *trimmings)
        simple = decimated(leather.at(leather.points - vectors(0.0, 0.0, _SOLE * (leather.points[:, 2] < 0.013))), 44)
        return [Piece(leather.paired(), on_feet, simple.paired()), Piece(rest.paired(), on_feet)]

    shaft = _shaft(leg).paired()
    return {
        "shoes": pair(laced, _laces(upper)),
        "flats": pair(low),
        "boots": pair(upper, _laces(upper)),
        "boot shafts": [Piece(shaft, model.on_skin, 32)],
    }
