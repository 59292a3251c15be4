"""What actors pick up or use."""

from math import cos, pi, sin

from ..shapes import ORIGIN, Point, Shape


def _turn(s: Shape, finish: str, size: Point, profile: list[tuple[float, float]], sides: int = 16) -> None:
    """Turns a profile given in shares of the radius and the height."""
    s.lathe(finish, ORIGIN, [(r * size[0] / 2, z * size[2]) for r, z in profile], sides, size[1] / size[0])


def glass(s: Shape, *size: float) -> None:
    _turn(s, "ale", size, [(0.76, 0.07), (0.93, 0.76)])
    _turn(s, "linen", size, [(0.93, 0.76), (0.96, 0.88), (0, 0.9)])
    _turn(s, "glass", size, [(0, 0), (0.75, 0), (0.76, 0.07), (0, 0.07)])
    _turn(s, "glass", size, [(0.96, 0.88), (1, 1), (0.94, 1), (0.92, 0.88)])


def bottle_at(s: Shape, finish: str, at: Point, radius: float, height: float, sides: int, squash: float = 1) -> None:
    body = [(0, 0), (1, 0), (1, 0.56), (0.85, 0.64), (0.38, 0.74), (0.34, 1), (0, 1)]
    s.lathe(finish, at, [(r * radius, z * height) for r, z in body], sides, squash)
    s.lathe("linen", at, [(radius * 1.02, height * 0.18), (radius * 1.02, height * 0.46)], sides, squash)


def bottle(s: Shape, w: float, d: float, h: float) -> None:
    bottle_at(s, "bottle_glass", ORIGIN, w / 2, h, 16, d / w)


def plate(s: Shape, *size: float) -> None:
    _turn(s, "linen", size, [(0, 0), (0.6, 0), (1, 0.85), (1, 1), (0.7, 0.7), (0.6, 0.25), (0, 0.25)], 24)


def bell(s: Shape, *size: float) -> None:
    cup = [(0, 0.3), (0.92, 0), (1, 0), (0.95, 0.04), (0.72, 0.13), (0.6, 0.3), (0.48, 0.4), (0.15, 0.46)]
    _turn(s, "brass", size, cup)
    _turn(s, "mahogany", size, [(0.2, 0.45), (0.14, 0.55), (0.2, 0.75), (0.28, 0.9), (0.2, 0.98), (0, 1)], 10)


def notebook(s: Shape, w: float, d: float, h: float) -> None:
    for z in (0, h * 0.86):
        s.box("red_leather", (0, 0, z), (w, d, h * 0.14), 0.001)
    s.box("ink", (-w * 0.46, 0, 0), (w * 0.1, d * 1.005, h * 1.01), 0.003)
    s.box("paper", (0, 0, h * 0.14), (w * 0.95, d * 0.96, h * 0.72), 0)
    s.box("paper", (w * 0.04, d * 0.2, h * 0.95), (w * 0.5, d * 0.16, h * 0.06), 0)


def letter(s: Shape, w: float, d: float, h: float) -> None:
    s.box("paper", ORIGIN, (w, d, h * 0.7), 0.001)
    s.box("red_leather", (0, 0, h * 0.7), (d * 0.2, d * 0.2, h * 0.3), 0.001)


def score_card(s: Shape, w: float, d: float, h: float) -> None:
    s.box("paper", ORIGIN, (w, d, h), 0.001)


def television(s: Shape, w: float, d: float, h: float) -> None:
    stand, front = h * 0.52, -d / 2
    s.box("walnut", (0, 0, stand), (w, d, h - stand), 0.03)
    s.plaque("black", -w * 0.46, w * 0.46, stand + h * 0.03, h * 0.97, 0.006, front)
    s.box("screen", (-w * 0.09, front + 0.02, stand + h * 0.055), (w * 0.68, 0.09, h * 0.37), 0.04, 3)
    for z in (0.88, 0.78):
        s.rod("steel", (w * 0.36, front, h * z), (w * 0.36, front - 0.03, h * z), w * 0.038, sides=12)
    for z in (0.6, 0.63, 0.66, 0.69):
        s.plaque("steel", w * 0.3, w * 0.42, h * z, h * (z + 0.01), 0.01, front)
    s.box("walnut", (0, 0, stand * 0.4), (w * 0.8, d * 0.78, 0.02), 0.005)
    for x in (-w / 2, w / 2):
        for y in (-d / 2, d / 2):
            s.rod("walnut", (x * 0.72, y * 0.65, stand), (x * 0.92, y * 0.9, 0), 0.024, 0.6)


def jukebox(s: Shape, w: float, d: float, h: float) -> None:
    def arch(share: float, bottom: float) -> list[tuple[float, float]]:
        r = w / 2 * share
        curve = [(r * cos(pi * n / 14), h * (0.72 + 0.28 * share * sin(pi * n / 14))) for n in range(15)]
        return [(r, bottom), *curve, (-r, bottom)]

    front = 0.04 - d / 2
    s.slab("walnut", arch(1, 0), front, d / 2)
    for finish, outer, inner in (("amber_light", 0.97, 0.79), ("red_light", 0.77, 0.67)):
        bands = ((outer, 0.0), (outer * 0.75 + inner * 0.25, 0.04), (outer * 0.25 + inner * 0.75, 0.04), (inner, 0.0))
        rows = [[(x, front - proud, z) for x, z in arch(share, h * 0.07)] for share, proud in bands]
        s.loft(finish, rows, smooth=True, ring=False)
    s.slab("screen", arch(0.62, h * 0.66), front - 0.008, front)
    s.rod("black", (0, front, h * 0.76), (0, front - 0.015, h * 0.76), w * 0.15, sides=20)
    s.rod("red_light", (0, front, h * 0.76), (0, front - 0.018, h * 0.76), w * 0.05, sides=12)
    s.box("steel", (0, front, h * 0.55), (w * 0.64, 0.08, h * 0.09), 0.015)
    s.plaque("black", -w * 0.3, w * 0.3, h * 0.1, h * 0.52, 0.006, front)
    for n in range(-3, 4):
        x = n * w * 0.08
        s.plaque("paper", x - w * 0.03, x + w * 0.03, h * 0.575, h * 0.615, 0.006, front - 0.04)
        s.plaque("brass", x - 0.008, x + 0.008, h * 0.12, h * (0.5 - 0.02 * abs(n)), 0.018, front)
    s.box("mahogany", ORIGIN, (w, d, h * 0.07), 0.015)


MODELS = (glass, bottle, plate, bell, notebook, letter, score_card, television, jukebox)
