"""Moves numbers of the actors' state to goals, each arriving at a set time. That is how a stroke meets its word."""

import numpy as np
from numpy.typing import ArrayLike

from ...animations.easing import ease
from ...animations.quat import Array

_WIDTHS = {"left": 7, "right": 7, "nod": 1, "brows": 1, "smile": 1, "stance": 1, "lean": 3}
_WIDTHS |= {"spine": 3, "tilt": 3, "hunch": 1, "zest": 1, "posturing": 1}
_COLUMNS = {name: slice(end - _WIDTHS[name], end) for name, end in zip(_WIDTHS, np.cumsum(list(_WIDTHS.values())))}
_PLAIN = ("nod", "brows", "smile", "stance", "hunch", "zest", "posturing")
HANDS = ("left", "right")


class Muscles:
    def __init__(self) -> None:
        self._rows: dict[str, int] = {}
        # For each actor and column: its value, where it set out from, its goal, when it set out, and its rate.
        self._table = np.zeros((5, 0, sum(_WIDTHS.values())))
        self._moving_until = -1.0

    def restage(self, rows: dict[str, int]) -> None:
        table = np.zeros((5, len(rows), self._table.shape[2]))
        for role in rows.keys() & self._rows.keys():
            table[:, rows[role]] = self._table[:, self._rows[role]]
        self._rows, self._table = rows, table

    def value(self, role: str, name: str) -> Array:
        return self._table[0, self._rows[role], _COLUMNS[name]]

    def move(self, role: str, name: str, goal: ArrayLike, now: float, seconds: float) -> None:
        part = self._table[:, self._rows[role], _COLUMNS[name]]
        part[1], part[2], part[3], part[4] = part[0], goal, now, 1 / max(seconds, 1e-3)
        self._moving_until = max(self._moving_until, now + seconds + 0.05)

    def relax(self, role: str, now: float, seconds: float) -> None:
        for name in _WIDTHS:
            self.move(role, name, 0.0, now, seconds)

    def reset(self, actors: Array) -> None:
        self._table[...], self._moving_until = 0.0, 0.0
        self.step(0.0, actors)

    def step(self, time: float, actors: Array) -> bool:
        """Whether anything moved."""
        if self._moving_until < 0:
            return False
        value, start, goal, began, rate = self._table
        value[...] = goal + (start - goal) * (1.0 - ease((time - began) * rate))
        actors["hands"], actors["tilt"] = value[:, :14].reshape(-1, 2, 7), value[:, _COLUMNS["tilt"]]
        for name in _PLAIN:
            actors[name] = value[:, _COLUMNS[name].start]
        if time > self._moving_until:
            self._moving_until = -1.0
        return True

    def trunk(self) -> Array:
        """The spine's turn (rows, 3)."""
        return self._table[0, :, _COLUMNS["spine"]] + self._table[0, :, _COLUMNS["lean"]]
