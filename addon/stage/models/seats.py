"""Things to sit on."""

from itertools import pairwise
from math import cos, pi, sin

from ..catalogue import ARM, SEAT_DEPTH, places
from ..catalogue import MODELS as CATALOGUE
from ..shapes import ORIGIN, Shape


def chair(s: Shape, w: float, d: float, h: float) -> None:
    seat, x, y, lean = h * CATALOGUE["chair"].cushion, w / 2 - 0.025, d / 2 - 0.025, 0.1
    s.box("red_leather", (0, -0.01, seat - 0.05), (w - 0.03, d - 0.05, 0.05), 0.022, 3)
    s.box("walnut", (0, 0, seat - 0.09), (w, d, 0.055))
    back = h - seat
    for side in (-x, x):
        s.rod("walnut", (side, -y, seat - 0.08), (side, -y, 0), 0.023, 0.65)
        s.rod("walnut", (side, y, seat - 0.08), (side, y + 0.03, 0), 0.023, 0.7)
        s.rod("walnut", (side, -y, seat * 0.38), (side, y + 0.015, seat * 0.38), 0.01)
        s.box("walnut", (side, y, seat - 0.05), (0.038, 0.034, back + 0.02), tilt=-lean)
    s.rod("walnut", (-x, 0, seat * 0.38), (x, 0, seat * 0.38), 0.01)
    s.box("walnut", (0, y + lean * (back - 0.04), h - 0.09), (w + 0.01, 0.04, 0.09), 0.014, tilt=-lean)
    s.box("walnut", (0, y + lean * (0.2 * back + 0.05), seat + 0.2 * back), (2 * x, 0.022, 0.035), tilt=-lean)
    for slat in (-0.5, 0, 0.5):
        at = (slat * x, y + lean * (0.25 * back + 0.05), seat + 0.25 * back)
        s.box("walnut", at, (0.045, 0.012, 0.65 * back), 0.003, tilt=-lean)


def _upholstered(s: Shape, w: float, d: float, h: float, cloth: str) -> None:
    seat, inner = h * CATALOGUE["sofa"].cushion, max(w - 2 * ARM, 0.1)
    s.box(cloth, (0, 0.01, seat * 0.25), (w - 0.04, d - 0.04, seat * 0.45), 0.03, 2)
    s.box(cloth, (0, d / 2 - 0.08, seat * 0.25), (w - 0.08, 0.16, h * 0.93 - seat * 0.25), 0.06, 3)
    for side in (-1, 1):
        s.box(cloth, (side * (w - ARM) / 2, 0, seat * 0.25), (ARM, d, seat * 1.15), 0.075, 3)
        for end in (-1, 1):
            x, y = side * (w / 2 - 0.09), end * (d / 2 - 0.09)
            s.rod("mahogany", (x, y, seat * 0.3), (x, y, 0), 0.035, 0.6)
    count = places(inner)
    for place in range(count):
        x, depth = inner * ((place + 0.5) / count - 0.5), min(d, SEAT_DEPTH + 0.1)
        s.box(cloth, (x, (depth - d) / 2, seat * 0.68), (inner / count, depth, seat * 0.32), 0.05, 3)
        s.box(cloth, (x, d / 2 - 0.23, seat), (inner / count, 0.17, h - seat), 0.07, 3, tilt=-0.2)


def armchair(s: Shape, w: float, d: float, h: float) -> None:
    _upholstered(s, w, d, h, "red_cloth")


def sofa(s: Shape, w: float, d: float, h: float) -> None:
    _upholstered(s, w, d, h, "mustard_cloth")


def bench(s: Shape, w: float, d: float, h: float) -> None:
    s.box("oak", (0, 0, h - 0.05), (w, d, 0.05), 0.012)
    s.box("oak", (0, 0, h * 0.4), (w * 0.86, 0.035, 0.07))
    for side in (-0.4 * w, 0.4 * w):
        s.box("oak", (side, 0, 0.04), (0.05, d * 0.7, h - 0.08))
        s.box("oak", (side, 0, 0), (0.07, d * 0.95, 0.05), 0.014)


def stool(s: Shape, w: float, d: float, h: float) -> None:
    r = w / 2
    pad = [(r, h - 0.06), (r, h - 0.03), (r * 0.9, h - 0.008), (r * 0.6, h), (0, h)]
    s.lathe("red_leather", ORIGIN, pad, 20, d / w)
    s.lathe("walnut", ORIGIN, [(0, h - 0.1), (r * 0.94, h - 0.1), (r * 0.97, h - 0.06), (r, h - 0.06)], 20, d / w)
    feet = [(w * 0.55 * cos(pi * (n + 0.5) / 2), d * 0.55 * sin(pi * (n + 0.5) / 2)) for n in range(5)]
    for (x, y), (next_x, next_y) in pairwise(feet):
        s.rod("walnut", (x * 0.62, y * 0.62, h - 0.09), (x, y, 0), 0.022, 0.75)
        s.rod("brass", (x * 0.85, y * 0.85, h * 0.34), (next_x * 0.85, next_y * 0.85, h * 0.34), 0.009)


def bar_stool(s: Shape, w: float, d: float, h: float) -> None:
    stool(s, w, d, h)


def bed(s: Shape, w: float, d: float, h: float) -> None:
    top = h * CATALOGUE["bed"].cushion
    s.box("blue_cloth", (w * 0.12, 0, top * 0.45), (w * 0.7, d, top * 0.55), 0.06, 3)
    s.box("linen", (0, 0, top * 0.55), (w - 0.1, d - 0.05, top * 0.42), 0.05, 3)
    s.box("linen", (-w * 0.19, 0, top * 0.5), (w * 0.12, d + 0.015, top * 0.52), 0.06, 3)
    s.box("walnut", (0, 0, top * 0.35), (w - 0.06, d - 0.04, top * 0.28))
    pillows = max(1, int(d / 0.68))
    for pillow in range(pillows):
        at = (0.26 - w / 2, d * ((pillow + 0.5) / pillows - 0.5), top - 0.03)
        s.box("linen", at, (0.38, d * 0.75 / pillows, 0.14), 0.07, 3)
    for x, height in ((0.03 - w / 2, h), (w / 2 - 0.03, h * 0.72)):
        s.box("walnut", (x, 0, top * 0.4), (0.035, d - 0.08, height * 0.88 - top * 0.4), 0.012)
        for y in (0.03 - d / 2, d / 2 - 0.03):
            s.box("walnut", (x, y, 0), (0.06, 0.06, height - 0.06))
            s.ball("walnut", (x, y, height - 0.035), 0.035)


MODELS = (chair, armchair, sofa, bench, stool, bar_stool, bed)
