"""Finds places to stand: clear of the furniture and the doors, apart from each other, and in the audience's sight."""

import cmath
from collections.abc import Iterable

import numpy as np

from ...ground_plan import GroundPlan, Piece

_PITCH = 0.2
_APART, _COMFORTABLE = 0.95, 1.6  # metres between two actors
_HOUSE = -10j


def _gaps(piece: Piece, points: np.ndarray) -> np.ndarray:
    own = (points - piece.centre) * cmath.exp(-1j * piece.heading)
    beyond = (np.maximum(np.abs(along) - side / 2, 0) for along, side in zip((own.real, own.imag), piece.size))
    return np.hypot(*beyond)


class Spots:
    def __init__(self, plan: GroundPlan) -> None:
        marks = plan.of_kind("mark")
        corners = [marks[name].centre for name in ("down_left", "up_right") if name in marks]
        self._wide, self._deep = (abs(corners[0].real), abs(corners[0].imag)) if corners else (2.8, 1.8)
        xs, ys = (
            np.arange(-round(most / _PITCH), round(most / _PITCH) + 1) * _PITCH
            for most in (self._wide * 1.3, self._deep * 1.3)
        )
        points = (xs[:, None] + 1j * ys).ravel()
        points = points[np.abs(points.real) < self._wide * (1.2 - 0.1 * points.imag / self._deep) + 0.01]
        solid = [piece for piece in plan.pieces if piece.kind in ("obstacle", "seat", "platform")]
        clear = np.min([_gaps(piece, points) for piece in solid] or [np.full(len(points), 9.0)], axis=0)
        self._points = points = points[clear >= min(0.45, clear.max())]
        self._cost = np.zeros(len(points))
        for piece in plan.pieces:
            if piece.kind == "entrance":
                way_in = np.minimum(*(np.abs(points - piece.before(along)) for along in (0.7, 1.4)))
                self._cost += 25 * np.maximum(0.9 - way_in, 0)
            elif piece.kind == "seat":
                self._cost += 8 * np.maximum(0.9 - np.abs(points - piece.before(0.45)), 0)
            if piece.kind in ("obstacle", "seat") and max(piece.size[:2]) < 2.5:
                behind = _in_line(points, piece.centre, piece.size[0] / 2 + 0.3) * (points.imag > piece.position[1])
                self._cost += (3 if piece.size[2] > 1.3 else 0.8) * behind

    def near(self, wish: complex, others: Iterable[complex], pull: float = 1.0) -> complex:
        points = self._points
        cost = self._cost + pull * np.abs(points - wish)
        for other in others:
            gaps = np.abs(points - other)
            cost += 40 * np.maximum(_APART - gaps, 0) + 1.5 * np.maximum(_COMFORTABLE - gaps, 0)
            cost += 3.5 * _in_line(points, other, 0.9)
        best = points[cost.argmin()]
        return complex(round(best.real, 1), round(best.imag, 1))

    def beside(self, piece: Piece, others: Iterable[complex]) -> complex:
        """To one side, where the actor can attend to it without turning from the audience."""
        wish = self._points[(_gaps(piece, self._points) + 0.3 * np.abs(self._points - piece.before(0.8))).argmin()]
        return self.near(wish, others, pull=4.0)

    def in_the_talk(self, side: float, upstage: bool = False) -> complex:
        """A wish for someone who joins in, on the audience's left (-1) or right (1)."""
        return complex(side * self._wide * (0.7 if upstage else 0.4), self._deep * (0.5 if upstage else -0.55))


def _in_line(points: np.ndarray, other: complex, width: float) -> np.ndarray:
    """From 0 to 1: how far each point hides `other`, or is hidden by it, from the middle of the house."""
    apart = np.abs(np.angle((points - _HOUSE) / (other - _HOUSE))) * abs(other - _HOUSE)
    return np.maximum(1 - apart / width, 0) ** 0.5
