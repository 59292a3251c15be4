"""Tables, shelves and the rest of a room's standing furniture."""

from math import cos, pi, sin
from random import Random

from ..shapes import ORIGIN, Shape, placed
from .props import bottle_at

_TURNED_LEG = ((0.5, 0), (0.75, 0.05), (0.55, 0.1), (0.8, 0.4), (1.1, 0.68), (0.7, 0.76), (1.05, 0.8), (0.8, 0.84))


def _panels(s: Shape, finish: str, left: float, right: float, bottom: float, top: float, y: float) -> None:
    count = max(1, round((right - left) / 0.5))
    pitch = (right - left) / count
    for n in range(count):
        s.plaque(finish, left + pitch * (n + 0.1), left + pitch * (n + 0.9), bottom, top, 0.016, y)


def desk(s: Shape, w: float, d: float, h: float) -> None:
    s.box("walnut", (0, 0, h - 0.04), (w, d, 0.039), 0.012)
    s.box("green_leather", (0, 0, h - 0.004), (w * 0.86, d * 0.76, 0.004), 0)
    pedestal, body = w * 0.25, d * 0.9
    s.box("walnut", (0, 0.04 - body / 2, h * 0.3), (w * 0.5, 0.025, h * 0.7 - 0.04))
    s.plaque("oak", -w * 0.18, w * 0.18, h * 0.38, h * 0.86, 0.014, 0.028 - body / 2)
    drawers = Shape()
    for x in (-w * 0.35, w * 0.35):
        s.box("walnut", (x, 0, 0.05), (pedestal, body, h - 0.09))
        s.box("mahogany", (x, 0, 0), (pedestal + 0.025, body + 0.025, 0.08), 0.012)
        left, right = x - pedestal * 0.38, x + pedestal * 0.38
        s.plaque("oak", left, right, h * 0.19, h * 0.86, 0.014, -body / 2)
        for level in (0.15, 0.41, 0.67):
            drawers.plaque("oak", left, right, h * level, h * (level + 0.23), 0.012, -body / 2)
            drawers.ball("brass", (x, -body / 2 - 0.022, h * (level + 0.115)), 0.013, 8)
    s.add(drawers, placed(heading=pi))


def _four_legged(s: Shape, w: float, d: float, h: float, wood: str) -> None:
    s.box(wood, (0, 0, h - 0.035), (w, d, 0.035), 0.01)
    x, y, apron = w / 2 - min(0.09, w / 4), d / 2 - min(0.09, d / 4), h * 0.09
    s.box(wood, (0, 0, h - 0.035 - apron), (2 * x + 0.03, 2 * y + 0.03, apron), 0.004)
    for at in ((x, y), (-x, y), (-x, -y), (x, -y)):
        s.lathe(wood, (*at, 0), [(0.034 * radius, h * z) for radius, z in _TURNED_LEG], 10)
        s.box(wood, (*at, h * 0.82), (0.066, 0.066, h * 0.18 - 0.03), 0.005)


def table(s: Shape, w: float, d: float, h: float) -> None:
    _four_legged(s, w, d, h, "oak")


def coffee_table(s: Shape, w: float, d: float, h: float) -> None:
    _four_legged(s, w, d, h, "walnut")


def round_table(s: Shape, w: float, d: float, h: float) -> None:
    r = w / 2
    top = [(0, h - 0.04), (r - 0.02, h - 0.04), (r, h - 0.025), (r, h - 0.008), (r - 0.008, h), (r - 0.02, h), (0, h)]
    s.lathe("walnut", ORIGIN, top, 32, d / w)
    stem = [(r * 0.55, 0), (r * 0.55, 0.02), (r * 0.2, h * 0.08), (0.04, h * 0.17), (0.06, h * 0.32)]
    s.lathe("black", ORIGIN, [*stem, (0.032, h * 0.55), (0.036, h * 0.85), (r * 0.3, h - 0.04)], 16)


def bar(s: Shape, w: float, d: float, h: float) -> None:
    front = 0.12 - d / 2
    s.box("walnut", (0, 0.05, 0), (w - 0.1, d - 0.14, h - 0.05))
    s.box("mahogany", (0, 0, h - 0.06), (w, d, 0.06), 0.02)
    s.box("mahogany", (0, 0.05, 0), (w - 0.07, d - 0.11, 0.13), 0.012)
    _panels(s, "oak", 0.08 - w / 2, w / 2 - 0.08, h * 0.28, h * 0.86, front)
    s.rod("brass", (0.06 - w / 2, front - 0.1, 0.2), (w / 2 - 0.06, front - 0.1, 0.2), 0.02)
    for x in (-0.42 * w, 0, 0.42 * w):
        s.rod("brass", (x, front - 0.1, 0.2), (x, front, 0.15), 0.012)
    for tap in range(3):
        at = (-0.4 * w + 0.13 * tap, d * 0.25, h)
        s.lathe("brass", at, [(0.035, 0), (0.03, 0.02), (0.014, 0.04), (0.014, 0.1)], 8)
        s.lathe("black", at, [(0.012, 0.1), (0.022, 0.22), (0.014, 0.27), (0, 0.28)], 8)


def _shelves(s: Shape, w: float, d: float, h: float, lowest: float, pitch: float) -> list[float]:
    """Returns the height of each shelf."""
    s.box("walnut", (0, 0, h - 0.07), (w, d, 0.07), 0.02)
    s.box("walnut", (0, 0, 0), (w - 0.02, d - 0.02, lowest))
    s.box("mahogany", (0, d / 2 - 0.025, 0), (w - 0.06, 0.02, h - 0.02), 0)
    for x in (0.04 - w / 2, w / 2 - 0.04):
        s.box("walnut", (x, 0, 0), (0.035, d - 0.04, h - 0.03))
    count = max(1, int((h - lowest - 0.07) / pitch))
    levels = [lowest + (h - lowest - 0.07) * n / count for n in range(count)]
    for level in levels[1:]:
        s.box("walnut", (0, 0, level - 0.025), (w - 0.08, d - 0.06, 0.025), 0.004)
    return levels


def bookcase(s: Shape, w: float, d: float, h: float) -> None:
    chance = Random(1)
    for level in _shelves(s, w, d, h, 0.12, 0.34)[:12]:
        x, end = 0.065 - w / 2, w * chance.uniform(0.15, 0.5) - 0.12
        while x < end:
            thick = chance.uniform(0.03, 0.06) * max(1.0, w / 3)
            cover = chance.choice(("red_leather", "green_leather", "blue_cloth", "mustard_cloth", "linen"))
            s.box(cover, (x + thick / 2, 0, level), (thick - 0.003, d * 0.6, chance.uniform(0.19, 0.28)), 0)
            x += thick


def bottle_shelves(s: Shape, w: float, d: float, h: float) -> None:
    chance, count = Random(2), min(int(w / 0.2), 30)
    levels = _shelves(s, w, d, h, h * 0.44, 0.36)
    _panels(s, "oak", 0.05 - w / 2, w / 2 - 0.05, h * 0.06, h * 0.39, 0.01 - d / 2)
    for level in levels[:6]:
        for n in range(1, count):
            at = (w * (n / count - 0.5) + chance.uniform(-0.04, 0.04), -d * 0.1, level)
            glass = chance.choice(("bottle_glass", "ale", "steel", "red_leather"))
            bottle_at(s, glass, at, 0.036, chance.uniform(0.23, 0.3), 8)


def lamp(s: Shape, w: float, d: float, h: float) -> None:
    shade = [(w / 2, h * 0.8), (w * 0.3, h)]
    s.lathe("shade", ORIGIN, [*shade, (0, h * 0.98)], 20, d / w)
    s.lathe("shade", ORIGIN, [(0, h * 0.9), shade[0]], 20, d / w)
    stem = [(w * 0.33, 0), (w * 0.33, 0.02), (0.03, 0.06), (0.013, 0.14), (0.013, h * 0.9)]
    s.lathe("brass", ORIGIN, stem, 12)


def plant(s: Shape, w: float, d: float, h: float) -> None:
    chance, pot, r = Random(3), h * 0.26, min(w, d) * 0.25
    for n in range(26):
        spread, leaf = 0.2 + 0.8 * n / 25, Shape()
        rise = (h - pot) * (1.25 - 0.85 * spread) * chance.uniform(0.85, 1.0)
        rows = []
        for step in range(8):
            t = step / 7
            y, z = -w * 0.58 * spread**0.7 * t**1.5, pot * 0.9 + rise * sin(t * (1.3 + 0.75 * spread))
            half = 0.004 + w * 0.06 * max(0.0, -cos(pi * (0.2 + 1.3 * t))) ** 0.7
            rows.append([(-half, y, z), (0, y + half * 0.3, z - half * 0.4), (half, y, z)])
        leaf.loft("leaf", rows, smooth=True, ring=False)
        leaf.loft("leaf", [[(x, y - 0.001, z - 0.001) for x, y, z in row[::-1]] for row in rows], True, False)
        s.add(leaf, placed(heading=n * 2.4))
    rim = [(r * 0.92, pot * 0.84), (r, pot * 0.84), (r, pot), (r * 0.88, pot), (r * 0.86, pot * 0.9)]
    s.lathe("terracotta", ORIGIN, [(r * 0.66, 0), *rim])
    s.lathe("mahogany", ORIGIN, [rim[-1], (0, pot * 0.9)])


MODELS = (desk, table, coffee_table, round_table, bar, bookcase, bottle_shelves, lamp, plant)
