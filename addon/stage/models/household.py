"""What stage directions most often put against the walls of a room, and a tree."""

from ..shapes import ORIGIN, Shape


def stove(s: Shape, w: float, d: float, h: float) -> None:
    front = 0.03 - d / 2
    s.box("black_floor", (0, 0, h * 0.14), (w - 0.06, d - 0.06, h * 0.86 - 0.06), 0.015)
    s.box("black", (0, 0, h - 0.06), (w, d, 0.045), 0.012)
    for x in (-1, 1):
        for y in (-1, 1):
            s.box("black", (x * (w / 2 - 0.08), y * (d / 2 - 0.08), 0), (0.06, 0.06, h * 0.15))
        s.lathe("steel", (x * w * 0.22, 0, h - 0.015), [(min(w, d) * 0.2, 0), (min(w, d) * 0.2, 0.015), (0, 0.015)])
    s.plaque("black", -w * 0.4, w * 0.1, h * 0.24, h * 0.76, 0.015, front)
    s.plaque("amber_light", w * 0.17, w * 0.38, h * 0.5, h * 0.72, 0.01, front)
    s.rod("brass", (-w * 0.34, front - 0.025, h * 0.68), (w * 0.04, front - 0.025, h * 0.68), 0.01)


def _doors(s: Shape, finish: str, w: float, bottom: float, top: float, y: float) -> None:
    for side in (-1, 1):
        left, right = sorted((side * 0.015, side * w * 0.44))
        s.plaque(finish, left, right, bottom, top, 0.014, y)
        s.ball("brass", (side * 0.06, y - 0.02, (bottom + top) / 2), 0.014, 8)


def sink(s: Shape, w: float, d: float, h: float) -> None:
    s.box("oak", (0, 0.015, 0), (w - 0.04, d - 0.05, h * 0.68))
    _doors(s, "walnut", w, h * 0.08, h * 0.62, 0.04 - d / 2)
    s.box("white_paint", (0, 0, h * 0.68), (w, d, h * 0.2), 0.025, 2)
    s.box("steel", (0, -0.02, h * 0.88 - 0.004), (w * 0.8, d * 0.62, 0.006), 0)
    s.rod("brass", (0, d * 0.4, h * 0.88), (0, d * 0.4, h), 0.016)
    s.rod("brass", (0, d * 0.4, h - 0.016), (0, d * 0.1, h - 0.03), 0.013)


def cupboard(s: Shape, w: float, d: float, h: float) -> None:
    s.box("oak", (0, 0.015, 0), (w - 0.05, d - 0.05, h - 0.06))
    for level in (h * 0.44, h - 0.06):
        s.box("walnut", (0, 0, level), (w, d, 0.06), 0.018)
    for bottom, top in ((0.05, 0.41), (0.51, 0.93)):
        _doors(s, "walnut", w, h * bottom, h * top, 0.04 - d / 2)


def fireplace(s: Shape, w: float, d: float, h: float) -> None:
    s.box("grey_paint", ORIGIN, (w, d, 0.04))
    s.box("black", (0, d * 0.3, 0), (w * 0.7, d * 0.3, h * 0.75), 0)
    for x in (-0.38 * w, 0.38 * w):
        s.box("white_paint", (x, d * 0.1, 0), (w * 0.15, d * 0.7, h * 0.72), 0.012)
    s.box("white_paint", (0, d * 0.1, h * 0.72), (w * 0.91, d * 0.7, h * 0.28 - 0.05), 0.012)
    s.box("walnut", (0, 0, h - 0.05), (w, d, 0.05), 0.015)
    s.rod("walnut", (-w * 0.2, -d * 0.15, 0.09), (w * 0.2, -d * 0.1, 0.09), 0.05)
    for x, tall in ((-0.1, 0.24), (0.0, 0.36), (0.1, 0.27)):
        s.lathe("amber_light", (x * w, 0, 0.1), [(0, 0), (0.07, h * tall * 0.25), (0, h * tall)], 8)


def piano(s: Shape, w: float, d: float, h: float) -> None:
    s.box("mahogany", (0, d * 0.22, 0), (w - 0.03, d * 0.52, h - 0.03))
    s.box("mahogany", (0, d * 0.2, h - 0.03), (w, d * 0.6, 0.03), 0.01)
    s.box("mahogany", (0, -d * 0.25, h * 0.5), (w - 0.03, d * 0.5, h * 0.07))
    s.box("paper", (0, -d * 0.33, h * 0.57), (w * 0.88, d * 0.3, 0.025), 0.003)
    for key in (key for key in range(28) if key % 7 not in (2, 6)):
        s.box("ink", (w * 0.84 * (key / 27 - 0.5), -d * 0.27, h * 0.57), (w * 0.015, d * 0.17, 0.04), 0)
    for x in (-0.45 * w, 0.45 * w):
        s.box("mahogany", (x, -d * 0.4, 0), (0.06, 0.06, h * 0.5))
    s.plaque("paper", -w * 0.13, w * 0.13, h * 0.68, h * 0.88, 0.01, -d * 0.04)


def tree(s: Shape, w: float, d: float, h: float) -> None:
    r = w / 2
    s.lathe("walnut", ORIGIN, [(r * 0.3, 0), (r * 0.17, h * 0.06), (r * 0.12, h * 0.55)], 8, d / w)
    for x, y, z, size in (
        (0, 0, 0.62, 0.75),
        (-0.42, -0.3, 0.47, 0.58),
        (0.45, -0.2, 0.52, 0.55),
        (0, 0.42, 0.5, 0.58),
    ):
        crown = [(0, 0), (0.7, 0.04), (1.0, 0.15), (0.9, 0.26), (0.5, 0.35), (0, 0.38)]
        rings = [(r * size * out, h * up * size / 0.75) for out, up in crown]
        s.lathe("leaf", (x * r, y * d / 2, h * z), rings, 9, d / w)


MODELS = (stove, sink, cupboard, fireplace, piano, tree)
