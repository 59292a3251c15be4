"""The geometry of the four venues, as plain numbers. Stage left is +X, the audience's right."""

from dataclasses import dataclass
from itertools import pairwise
from math import asin, atan2, cos, hypot, pi, sin, tan

from .shapes import ellipse

Spot = tuple[float, float]
SIDES = {"Left": 1, "Right": -1}
ROW, SEAT, AISLE = 0.95, 0.56, 1.2
PASSAGE = 1.5  # between the frame and the side walls
_DROP = {"PROSCENIUM": 0.85, "THRUST": 0.45, "ROUND": 0.03, "BLACK_BOX": 0.03}
_RISE = {"PROSCENIUM": 0.17, "THRUST": 0.27, "ROUND": 0.27, "BLACK_BOX": 0.27}


@dataclass(frozen=True)
class Bank:
    """One row of one block of seats: points along its middle, each with the heading that a seat there has."""

    row: int
    floor: float
    line: list[tuple[float, float, float]]


@dataclass(frozen=True)
class Venue:
    kind: str
    width: float
    depth: float
    height: float
    wings: float
    backstage: float
    sides: str
    wall_angle: float
    rows: int

    @property
    def back(self) -> float:
        return self.depth / 2

    @property
    def frame(self) -> float:
        """The line of the curtain."""
        return self.back - min(3.4, max(self.depth * 0.5, 2.6)) if self.kind == "THRUST" else -self.back

    @property
    def house_floor(self) -> float:
        return -_DROP[self.kind]

    def half_width(self, y: float) -> float:
        """How far the side walls are from the centre line."""
        return max(self.width / 2 - max(0.0, y - self.frame) * tan(self.wall_angle), self.width * 0.2)

    def front_edge(self) -> list[Spot]:
        """From the frame on the audience's left, round the front, to the frame on their right."""
        half = self.width / 2
        if self.kind == "THRUST":
            r = min(half, self.frame + self.back) * 0.6
            corner = [(half - r + r * sin(pi * n / 12), r - self.back - r * cos(pi * n / 12)) for n in range(7)]
            edge = [*((-x, y) for x, y in reversed(corner)), *corner]
        else:
            bow = 0.6 if self.kind == "PROSCENIUM" else 0.0
            edge = [(half * n / 8, self.frame - 0.5 - bow * (1 - (n / 8) ** 2)) for n in range(-8, 9, 1 if bow else 16)]
        return [(-half, self.frame), *edge, (half, self.frame)]

    def aisles(self) -> dict[str, tuple[float, float, float]]:
        """In the round: where each aisle meets the stage, and its heading toward the middle."""
        corners = {f"{end} {side}": (x, y) for end, y in (("Down", -1), ("Up", 1)) for side, x in SIDES.items()}
        spots = {name: (x * self.width * 0.5**1.5, y * self.depth * 0.5**1.5) for name, (x, y) in corners.items()}
        return {name: (x, y, atan2(-x / self.width**2, y / self.depth**2)) for name, (x, y) in spots.items()}

    def outline(self) -> list[Spot]:
        """Where actors may walk, counter-clockwise."""
        if self.kind != "ROUND":
            x, y = self.width / 2 + self.wings, self.back + self.backstage
            return [(-x, self.frame), *self.front_edge(), (x, self.frame), (x, y), (-x, y)]
        points = []
        for quarter in range(4):
            arc = self.arc(quarter, 0.0, 7)
            points += [(x, y) for x, y, _ in arc]
            x, y, heading = self._on_ring(pi / 2 * quarter - pi / 4, 0.0)
            out, across = (-sin(heading), cos(heading)), (-cos(heading), -sin(heading))
            for side in (-AISLE / 2, AISLE / 2):
                points.append((x + out[0] * self.wings + across[0] * side, y + out[1] * self.wings + across[1] * side))
        return points

    def boards(self) -> list[Spot]:
        """The convex part of the floor that the audience sees."""
        if self.kind == "ROUND":
            return ellipse(self.width, self.depth, 48)
        return [*self.front_edge()[1:-1], (self.width / 2, self.back), (-self.width / 2, self.back)]

    def marks(self) -> dict[str, Spot]:
        marks = {}
        for end, share in (("Down", -0.3), ("", 0.0), ("Up", 0.3)):
            y = self.depth * share
            x = self.width * (0.24 if share else 0.3) if self.kind == "ROUND" else self.half_width(y) * 0.6
            for side, sign in (*SIDES.items(), ("Center", 0)):
                marks[f"{end} {side}".strip()] = (sign * x, y)
        return marks

    def _on_ring(self, angle: float, out: float) -> tuple[float, float, float]:
        x, y = cos(angle) / self.width, sin(angle) / self.depth
        x, y = x / hypot(x, y), y / hypot(x, y)
        return self.width / 2 * cos(angle) + out * x, self.depth / 2 * sin(angle) + out * y, atan2(-x, y)

    def arc(self, quarter: int, out: float, count: int) -> list[tuple[float, float, float]]:
        """A quarter of the ring, between two aisles. Quarter 0 is downstage."""
        pace = hypot(self.width + 2 * out, self.depth + 2 * out) * 0.5**1.5
        reach = pi / 4 - asin(min(0.5, AISLE / 2 / pace))
        return [self._on_ring(pi / 2 * (quarter - 1) + reach * (2 * n / (count - 1) - 1), out) for n in range(count)]

    def banks(self) -> list[Bank]:
        banks = []
        for row in range(self.rows):
            out, half = 1.3 + ROW * row, self.width / 2
            if self.kind == "ROUND":
                lines = [self.arc(quarter, out - 0.2, 9) for quarter in range(4)]
            else:
                bow = 0.6 / half**2 if self.kind == "PROSCENIUM" else 0.0
                front, reach = min(y for _, y in self.front_edge()) - out, half + (0.9 if bow else 0.0)
                xs = [AISLE / 2 + (reach - AISLE / 2) * n / 6 for n in range(7)]
                blocks = [[-x for x in reversed(xs)], xs]
                lines = [[(x, front + bow * x * x, pi + atan2(2 * bow * x, 1)) for x in block] for block in blocks]
            if self.kind == "THRUST":
                ends = (-self.back - 0.4, self.frame - 0.5)
                lines += [[(half + out, y, -pi / 2) for y in ends], [(-half - out, y, pi / 2) for y in ends[::-1]]]
            banks += [Bank(row, self.house_floor + _RISE[self.kind] * row, line) for line in lines]
        return banks

    def seats(self) -> list[list[tuple[float, float, float, float]]]:
        """Each row's seats, as x, y, z and heading, counter-clockwise round the stage."""
        rows: list[list[tuple[float, float, float, float]]] = [[] for _ in range(self.rows)]
        for bank in self.banks():
            rows[bank.row] += [(x, y, bank.floor, heading) for x, y, heading in _spaced(bank.line)]
        return rows


def _spaced(line: list[tuple[float, float, float]]) -> list[tuple[float, float, float]]:
    legs = [(a, b, hypot(b[0] - a[0], b[1] - a[1])) for a, b in pairwise(line)]
    total = sum(length for _, _, length in legs)
    spots: list[tuple[float, float, float]] = []
    along = (total % SEAT + SEAT) / 2
    for a, b, length in legs:
        while along < length and len(spots) < total // SEAT:
            t, turn = along / length, (b[2] - a[2] + pi) % (2 * pi) - pi
            spots.append((a[0] + t * (b[0] - a[0]), a[1] + t * (b[1] - a[1]), a[2] + t * turn))
            along += SEAT
        along -= length
    return spots
