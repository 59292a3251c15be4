"""The set. Flats are drawn as walls."""

from math import pi, sin

from ..catalogue import CASING, SILL, steps
from ..shapes import ORIGIN, Shape, placed


def door(s: Shape, w: float, d: float, h: float) -> None:
    for x in ((CASING - w) / 2, (w - CASING) / 2):
        s.box("white_paint", (x, 0, 0), (CASING, d * 0.85, h - CASING), 0.014)
        s.box("white_paint", (x, 0, 0), (CASING, d, 0.18))
    s.box("white_paint", (0, 0, h - CASING), (w, d, CASING), 0.014)


def door_leaf(s: Shape, w: float, h: float) -> None:
    """Hinged at the origin, and reaching along +X."""
    s.box("walnut", (w / 2, 0, 0.005), (w, 0.04, h - 0.01), 0.004)
    for heading, knob in ((0, 0.42), (pi, -0.42)):
        side = Shape()
        for left, right in ((-0.36, -0.05), (0.05, 0.36)):
            for bottom, top in ((0.09, 0.4), (0.5, 0.93)):
                side.plaque("oak", w * left, w * right, h * bottom, h * top, 0.012, -0.02)
        side.ball("brass", (w * knob, -0.055, h * 0.46), 0.03)
        side.rod("brass", (w * knob, -0.02, h * 0.46), (w * knob, -0.05, h * 0.46), 0.025, 0.4)
        s.add(side, placed((w / 2, 0, 0), heading))


def window(s: Shape, w: float, d: float, h: float) -> None:
    """Its posts reach the floor, so that it can stand without a wall."""
    sill = h * SILL
    door(s, w, d, h)
    s.box("white_paint", (0, 0, sill - 0.02), (w, d * 1.3, 0.06), 0.014)
    s.plaque("white_paint", CASING - w / 2, w / 2 - CASING, 0, sill, 0.03, -d * 0.2)
    s.plaque("white_paint", -w * 0.33, w * 0.33, sill * 0.25, sill * 0.85, 0.018, -d * 0.2 - 0.03)
    s.sheet("sky", CASING - w / 2, w / 2 - CASING, sill, h - CASING, d * 0.2)
    for x in (-1, 1):
        s.box("white_paint", (x * (w - 2 * CASING) / 6, 0, sill), (0.022, 0.03, h - CASING - sill), 0.005)
    for share, thick in ((0.25, 0.022), (0.5, 0.05), (0.75, 0.022)):
        s.box("white_paint", (0, 0, sill + (h - CASING - sill) * share), (w - CASING, thick + 0.012, thick), 0.005)


def platform(s: Shape, w: float, d: float, h: float) -> None:
    for x, y, (width, depth, height) in [(0.0, 0.0, (w, d, h)), *steps((w, d, h))]:
        top = min(0.04, height / 2)
        s.box("oak", (x, y, height - top), (width, depth, top), 0.01)
        s.box("mahogany", (x, y + 0.01, 0), (width - 0.03, depth - 0.02, height - top), 0)


def rug(s: Shape, w: float, d: float, h: float) -> None:
    def ring(inset: float) -> list[tuple[float, float, float]]:
        x, y = w / 2 - inset * min(w, d), d / 2 - inset * min(w, d)
        return [(-x, -y, h), (x, -y, h), (x, y, h), (-x, y, h)]

    s.face("red_cloth", ring(0.13))
    s.loft("red_cloth", [[(x, y, 0) for x, y, _ in ring(0)], ring(0), ring(0.025)])
    for finish, outer, inner in (("linen", 0.025, 0.035), ("blue_cloth", 0.035, 0.115), ("mustard_cloth", 0.115, 0.13)):
        s.loft(finish, [ring(outer), ring(inner)])
    outside = None
    for finish, share in (("", 0.27), ("mustard_cloth", 0.25), ("blue_cloth", 0.12), ("linen", 0.1), ("red_cloth", 0)):
        x, y, z = w * share, d * share, h + 0.001
        diamond = [(x, 0, z), (0, y, z), (-x, 0, z), (0, -y, z)]
        if outside:
            s.loft(finish, [outside, diamond])
        outside = diamond


def picture(s: Shape, w: float, d: float, h: float) -> None:
    """It stands clear of the wall's mouldings."""
    band, canvas = min(w, h) * 0.1, Shape()
    _landscape(canvas, w, h, band)
    s.add(canvas, placed((0, -d * 0.7, 0)))


def _landscape(s: Shape, w: float, h: float, band: float) -> None:
    s.frame("gilding", -w / 2, w / 2, 0, h, band)
    s.sheet("painted_sky", band / 2 - w / 2, w / 2 - band / 2, band / 2, h - band / 2, -0.004)
    s.rod("linen", (w * 0.2, -0.004, h * 0.7), (w * 0.2, -0.006, h * 0.7), band * 0.8, sides=16)
    for layer, (finish, level) in enumerate((("blue_cloth", 0.5), ("leaf", 0.38), ("mustard_cloth", 0.24))):
        xs, y = [(w - 1.6 * band) * (n / 16 - 0.5) for n in range(17)], -0.008 - 0.002 * layer
        hills = [(x, y, h * (level + 0.07 * sin(x / w * (9 - 2 * layer) + 2.5 * layer))) for x in xs]
        s.loft(finish, [[(x, y, band * 0.8) for x in xs], hills], ring=False)


def box(s: Shape, w: float, d: float, h: float) -> None:
    s.box("grey_paint", ORIGIN, (w, d, h), 0.015)


def mark(s: Shape, w: float, d: float, h: float) -> None:
    """A T of tape, whose bar is at the actor's toes."""
    s.box("tape", (0, -d * 0.43, 0), (w, d * 0.14, h), 0)
    s.box("tape", (0, d * 0.07, 0), (w * 0.14, d * 0.86, h), 0)


MODELS = (door, window, platform, rug, picture, box, mark)
