"""The ground plan as geometry. Points are complex numbers, x + iy, and all that blocks the way is a box."""

import cmath
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ...animations.quat import Array
from ...storyboards.ground_plan import GroundPlan, Piece, point

BERTH = 0.2  # how near an actor's middle comes to furniture, walls and edges
HIGHEST_STEP = 0.31
_HEADROOM, _RUG, _WALL = 1.7, 0.04, 1.4
_EDGE_SAMPLES = 0.1
_SHIFTS = np.linspace(-0.28, 0.2, 13)


class Box(NamedTuple):
    centre: complex
    axis: complex  # the direction of its width
    half: complex  # half its width, and half its depth
    kind: str = ""  # "wall" cannot be reached over, and "edge" is the stage's own

    @classmethod
    def of(cls, piece: Piece) -> "Box":
        kind = "wall" if piece.kind == "obstacle" and piece.size[2] > _WALL else ""
        half = complex(abs(piece.size[0]), abs(piece.size[1])) / 2
        return cls(piece.centre, cmath.exp(1j * piece.heading), half, kind)

    @classmethod
    def line(cls, start: complex, end: complex, kind: str = "") -> "Box":
        return cls((start + end) / 2, cmath.exp(1j * cmath.phase(end - start)), complex(abs(end - start) / 2), kind)


class Boxes:
    """Queries take points of any shape, and answer with one more axis: an entry for each box."""

    def __init__(self, boxes: Sequence[Box]) -> None:
        self.all = list(boxes)
        self.centre, self.axis, half = np.array([box[:3] for box in boxes], complex).reshape(-1, 3).T.copy()
        self.width, self.depth, self._unturn = half.real.copy(), half.imag.copy(), self.axis.conj()
        self.walls, self.edges = (np.array([box.kind == kind for box in boxes], bool) for kind in ("wall", "edge"))

    def near(self, at: complex, distance: float) -> "Boxes":
        return Boxes([self.all[index] for index in np.flatnonzero(self.margins(at) < distance).tolist()])

    def local(self, points: Array | complex) -> Array:
        return (np.asarray(points)[..., None] - self.centre) * self._unturn

    def away(self, points: Array | complex) -> Array:
        """From each box's nearest point. Zero inside it."""
        at = self.local(points)
        x = at.real - np.minimum(np.maximum(at.real, -self.width), self.width)
        y = at.imag - np.minimum(np.maximum(at.imag, -self.depth), self.depth)
        return (x + 1j * y) * self.axis

    def margins(self, points: Array | complex) -> Array:
        """How much each box can grow before it covers the point. Negative inside it."""
        at = self.local(points)
        return np.maximum(np.abs(at.real) - self.width, np.abs(at.imag) - self.depth)

    def berths(self, points: Array | complex, wanted: float) -> Array:
        """Margins for a walk from these points: less for a box that is already nearer, none for one they are in."""
        margins = self.margins(points)
        return np.where(margins <= 0, -np.inf, np.minimum(margins - 1e-4, wanted))

    def hits(self, starts: Array | complex, ends: Array | complex, margin: Array | float) -> Array:
        """The share of the way at which each box, grown by `margin`, is met. Infinite for a miss."""
        at = self.local(starts)
        way = (np.asarray(ends) - starts)[..., None] * self._unturn
        per_x, per_y = 1 / (way.real + 1e-13), 1 / (way.imag + 1e-13)
        x, y = -at.real * per_x, -at.imag * per_y
        wide, deep = (self.width + margin) * np.abs(per_x), (self.depth + margin) * np.abs(per_y)
        enter, leave = np.maximum(np.maximum(x - wide, y - deep), 0.0), np.minimum(x + wide, y + deep)
        return np.where(enter < np.minimum(leave, 1.0), enter, np.inf)


class Floor:
    def __init__(self, plan: GroundPlan) -> None:
        self.plan = plan
        platforms = [piece for piece in plan.pieces if piece.kind == "platform"]
        self._platforms = Boxes([Box.of(piece) for piece in platforms])
        self._tops = np.array([piece.position[2] + piece.size[2] for piece in platforms])
        self.flat = not platforms
        self._outline = np.array([point(corner) for corner in plan.outline], complex)
        self._following = np.roll(self._outline, -1)
        edges = [Box.line(start, end, "edge") for start, end in zip(self._outline, self._following)]
        self.boxes = Boxes([*(Box.of(piece) for piece in plan.pieces if self._blocks(piece)), *self._drops(), *edges])

    def _blocks(self, piece: Piece) -> bool:
        if piece.kind not in ("obstacle", "seat"):
            return False
        base = piece.position[2] - float(self.height(piece.centre))
        return base < _HEADROOM and base + piece.size[2] > _RUG

    def _drops(self) -> Iterator[Box]:
        """The stretches of the platforms' edges that are too high to step up or down."""
        for box in self._platforms.all:
            half = box.half
            corners = box.centre + box.axis * np.array([half, -half.conjugate(), -half, half.conjugate()])
            for start, end in zip(corners, np.roll(corners, -1)):
                marks = np.linspace(start, end, min(int(abs(end - start) / _EDGE_SAMPLES), 400) + 2)
                middles, across = (marks[1:] + marks[:-1]) / 2, 0.04j * cmath.exp(1j * cmath.phase(end - start))
                steep = self.height(middles + across) - self.height(middles - across) > HIGHEST_STEP
                changes = np.flatnonzero(np.diff(steep, prepend=False, append=False))
                yield from (Box.line(first, last) for first, last in marks[changes].reshape(-1, 2))

    def height(self, points: Array | complex) -> Array:
        if self.flat:
            return np.zeros(np.shape(points))
        return ((self._platforms.margins(points) <= 1e-6) * self._tops).max(axis=-1, initial=0.0)

    def contains(self, points: Array | complex) -> Array:
        at = np.asarray(points)[..., None]
        return np.abs(np.angle((self._following - at) * (self._outline - at).conj()).sum(axis=-1)) > np.pi

    def clearance(self, points: Array | complex) -> Array:
        """The distance to the nearest thing in the way. Zero off the stage."""
        return np.abs(self.boxes.away(points)).min(axis=-1, initial=np.inf) * self.contains(points)

    def clear(self, start: complex, ends: Array | complex, margin: float) -> Array:
        return np.asarray(np.isinf(self.boxes.hits(start, ends, self.berths(start, margin))).all(axis=-1))

    def berths(self, points: Array | complex, wanted: float) -> Array:
        """As Boxes.berths. The stage's edge does not keep out an actor who opens beyond it."""
        return np.where(
            self.boxes.edges & ~self.contains(points)[..., None], -np.inf, self.boxes.berths(points, wanted)
        )

    def footholds(self, spots: Array, yaws: Array, beside: Array) -> tuple[Array, Array]:
        """Moves footprints along their length, off the edges of steps and to within one step of the level `beside`.

        Also gives their heights.
        """
        forward = -1j * np.exp(1j * yaws)[..., None]
        tried = spots[..., None] + forward * _SHIFTS
        heel, ball, toes = self.height(tried + forward * np.array([-0.09, 0.1, 0.19])[:, None, None, None])
        level = np.maximum(heel, ball)
        faults = (
            (heel < ball) + 2 * (heel > ball) + 2 * (toes > ball) + 3 * (abs(level - beside[..., None]) > HIGHEST_STEP)
        )
        best = (faults + 3 * np.abs(_SHIFTS) - _SHIFTS).argmin(axis=-1)[..., None]
        return np.take_along_axis(tried, best, -1)[..., 0], np.take_along_axis(level, best, -1)[..., 0]
