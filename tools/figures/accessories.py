"""Hats, glasses, and the playing piece that stands for a whole actor."""

import numpy as np

from .mesh import Array, Mesh, circle, curve, grid, join, level, ramp, steps, tube, turned, vectors, welded
from .model import Model, Piece, bone
from .skull import hat_band

# From the top down: a share of the head's own oval, and a height above the band.
_CROWNS = {
    "fedora": [(0.0, 0.082), (0.4, 0.083), (0.7, 0.096), (0.85, 0.09), (0.94, 0.06)],
    "bowler": [(0.0, 0.094), (0.4, 0.089), (0.7, 0.075), (0.9, 0.055), (0.98, 0.036)],
    "top_hat": [(0.0, 0.142), (0.98, 0.14), (1.05, 0.138), (1.045, 0.128), (0.97, 0.07)],
}
_BRIMS = {"fedora": (0.05, 0.012, -0.012), "bowler": (0.028, 0.016, -0.002), "top_hat": (0.035, 0.018, -0.004)}
_OVAL = np.array([0.079, 0.102, 0.0])


def _hat(name: str, sides: int, every: int) -> Mesh:
    around = level(circle(sides))
    width, curl, dip = _BRIMS[name]

    def ring(share: float, height: float, out: float = 0.0) -> Array:
        pinch = 1 - 0.2 * (name == "fedora") * ramp(height, 0.03, 0.085) * ramp(around[:, 1], 0.2, -0.8)
        points = around * (_OVAL * share + out) * vectors(pinch, 1.0, 0.0) + (0.0, -0.045, 0.0)
        bend = (out / width) ** 2 * (curl * around[:, 0] ** 2 + dip * np.maximum(-around[:, 1], 0) ** 2)
        return points + vectors(0.0, 0.0, hat_band(points[:, 1]) + height + bend)

    crown = [ring(*step) for step in _CROWNS[name][::every]] + [ring(0.99, 0.024)]
    band = [ring(0.99, 0.024), ring(1.015, 0.023), ring(1.025, 0.0)][::every]
    brim = [ring(1, 0.001), ring(1, 0.001, width / 2), ring(1, 0.001, width), ring(1, -0.003, width), ring(0.8, -0.003)]
    zones = ((crown, "hat"), (band, "accent"), (brim[::every], "hat"))
    return join(*(welded(grid(np.array(rings), paint, closed=True)) for rings, paint in zones))


def _glasses(points: int, sides: int) -> Mesh:
    turns = np.linspace(0.0, 2 * np.pi, points)
    x = 0.031 + 0.0225 * np.sign(np.cos(turns)) * np.abs(np.cos(turns)) ** 0.7
    z = 1.5535 + 0.0165 * np.sign(np.sin(turns)) * np.abs(np.sin(turns)) ** np.where(np.sin(turns) > 0, 0.6, 0.85)
    rim = tube(vectors(x, -0.153 + 3.2 * x * x, z), 0.0014, sides, "dark", (0, 1, 0))
    arm = [
        (0.053, -0.144, 1.561),
        (0.066, -0.134, 1.562),
        (0.0735, -0.09, 1.563),
        (0.074, -0.046, 1.562),
        (0.07, -0.026, 1.546),
    ]
    bridge = np.array([(0.0, -0.1535, 1.5615), (0.005, -0.1535, 1.561), (0.0095, -0.1527, 1.559)])
    wires = [tube(path, 0.0014, sides, "dark", (0, 0, 1)) for path in (curve(arm, steps(points // 2)), bridge)]
    return join(rim, *wires).paired()


def accessories(model: Model) -> dict[str, list[Piece]]:
    body = model.source.members("body")
    x, y, z = model.points[body].T
    on_skull = model.frame(body[z > 1.59], lambda _: bone("Head"))
    on_nose = model.frame(
        body[(z > 1.545) & (z < 1.58) & (y < -0.03) & ((y < -0.138) | (np.abs(x) > 0.05))], lambda _: bone("Head")
    )
    parts = {name: [Piece(_hat(name, 28, 1), on_skull, _hat(name, 10, 2))] for name in _CROWNS}
    parts["glasses"] = [Piece(_glasses(21, 4), on_nose, _glasses(7, 3))]
    return parts


def marker(model: Model) -> dict[str, list[Piece]]:
    """A pawn with a nose. Its head turns and its trunk leans; its foot follows the legs, so that it can sit."""
    axis, up = np.array([0.0, -0.02, 0.0]), (0, 0, 1)
    outline = [(0.0, 1.47), (0.15, 1.38), (0.19, 1.28), (0.15, 1.05), (0.17, 0.86), (0.19, 0.49), (0.25, 0.0)]
    trunk = turned(axis, up, outline, 10, "top")
    trunk = trunk.at(axis + (trunk.points - axis) * (1.0, 0.7, 1.0))
    arc, middle = np.linspace(0.0, np.pi, 6), np.array([0.0, -0.04, 1.55])
    head = turned(middle, up, list(zip(0.115 * np.sin(arc), 0.113 * np.cos(arc))), 10, "skin")
    nose = turned(middle, (0, -1, 0), [(0.0, 0.18), (0.035, 0.09)], 5, "accent")

    def skin(points: Array) -> Array:
        thighs, shins = ((bone(f"Left{part}") + bone(f"Right{part}")) / 2 for part in ("UpLeg", "Leg"))
        bones = np.array([shins, thighs, bone("Hips"), bone("Spine"), bone("Spine2"), bone("Head")])
        return bones[np.digitize(points[:, 2], (0.3, 0.6, 0.95, 1.2, 1.43))]

    body = model.source.members("body")
    bind = model.frame(body[model.points[body, 2] < 1.38][::20], skin)
    return {"marker": [Piece(trunk, bind)], "marker head": [Piece(join(head, nose), bind)]}
