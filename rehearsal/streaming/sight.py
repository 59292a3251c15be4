"""What a client looks at, and so which actors it needs, and how finely."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from ...animations.quat import Array, Z
from ...errors import TheaterError
from ..playing.wings import is_away

_MIDDLE, _REACH = 0.9, 2.0  # metres: a ball about an actor, with room for a shadow and for what it does next
_TURNING = math.radians(15)  # a view may turn this far before we hear of it
_USUAL_ANGLE = math.radians(35)
_FURTHEST = 1e6


class Sight(NamedTuple):
    """A cone. The default sees everything, from the middle of the stage."""

    eye: tuple[float, ...] = (0.0, 0.0, 0.0)
    toward: tuple[float, ...] = (0.0, 1.0, 0.0)
    angle: float = math.pi  # from the middle of the picture to a corner

    @classmethod
    def read(cls, message: dict[str, Any]) -> "Sight":
        match message:
            case {"eye": [_, _, _] as eye, "toward": [_, _, _] as toward, "angle": angle} if (
                all(isinstance(value, int | float) and abs(value) < _FURTHEST for value in (*eye, *toward, angle))
                and (length := math.hypot(*toward)) > 1e-6
            ):
                return cls(tuple(eye), tuple(value / length for value in toward), min(max(angle, 0.01), math.pi))
        if "eye" in message:
            raise TheaterError("The server did not understand this point of view. Reload, or join again.")
        return cls()


def nearness(sights: Sequence[Sight], positions: Array) -> Array:
    """How far off each actor seems (sights, actors), in metres through a usual lens. Infinite if out of sight."""
    eyes, towards, angles = (np.array(column, float) for column in zip(*sights))
    offsets = positions + _MIDDLE * Z - eyes[:, None]
    distances = np.maximum(np.sqrt(np.einsum("sai,sai->sa", offsets, offsets)), 1e-6)
    aside = np.arccos(np.clip(np.einsum("sai,si->sa", offsets, towards) / distances, -1.0, 1.0))
    margin = np.where(distances > _REACH, np.arcsin(np.minimum(_REACH / distances, 1.0)), np.pi)
    seen = (aside < angles[:, None] + margin + _TURNING) & ~is_away(positions)
    zoom = np.tan(np.minimum(angles, _USUAL_ANGLE)) / math.tan(_USUAL_ANGLE)
    return np.where(seen, distances * zoom[:, None], np.inf)
