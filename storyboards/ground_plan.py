"""What the rehearsal needs to know of the stage.

The origin is centre stage and the floor is Z = 0. +X is the audience's right and +Y is upstage. A heading is
a rotation about Z, in radians, and heading 0 faces the audience (-Y). For sums, a point on the floor is x + iy.
"""

import cmath
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from ..animations.quat import Array

Kind = Literal["obstacle", "seat", "prop", "entrance", "mark", "platform"]


def point(position: "Sequence[float] | Array") -> complex:
    return complex(position[0], position[1])


def ahead(heading: float) -> complex:
    return -1j * cmath.exp(1j * heading)


def heading_of(direction: complex) -> float:
    return cmath.phase(direction * 1j)


@dataclass(frozen=True)
class Piece:
    """A box that stands on `position`, the middle of its base, and whose front faces `heading`.

    A seat's height is that of the cushion. A platform is walked on, at its height; each step is one.
    An entrance is a gap that actors pass through, and faces onto the stage. Only obstacles and seats block.
    """

    slug: str
    kind: Kind
    position: tuple[float, float, float]
    heading: float = 0.0
    size: tuple[float, float, float] = (0.0, 0.0, 0.0)  # width, depth, height
    fixed: bool = False  # a prop that is used where it stands, such as a jukebox, and never carried
    behaviours: tuple[tuple[str, float], ...] = ()  # a prop's own, from commands.MOTIONS, each with its amount

    @property
    def centre(self) -> complex:
        return point(self.position)

    def before(self, distance: float) -> complex:
        """The point so far in front of its centre."""
        return self.centre + ahead(self.heading) * distance


@dataclass(frozen=True)
class Screen:
    """Where a program may show pictures."""

    slug: str
    corners: tuple[tuple[float, float, float], ...]  # a picture's bottom left, bottom right, top right and top left


@dataclass(frozen=True)
class GroundPlan:
    # The edge of the floor that actors may walk on, wings included, counter-clockwise. Walls are obstacles.
    outline: tuple[tuple[float, float], ...] = ((-5.0, -4.0), (5.0, -4.0), (5.0, 4.0), (-5.0, 4.0))
    pieces: tuple[Piece, ...] = ()
    screens: tuple[Screen, ...] = ()

    def of_kind(self, *kinds: Kind) -> dict[str, Piece]:
        return {piece.slug: piece for piece in self.pieces if piece.kind in kinds}
