"""A small modelling kit. Sizes are metres; `at` is the middle of a solid's base, and its front faces -Y."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import atan2, cos, pi, sin, tau
from typing import Any

from mathutils import Matrix, Vector

from . import finishes

Point = Sequence[float]
ORIGIN = (0.0, 0.0, 0.0)
_CORNERS = ((1, 1), (-1, 1), (-1, -1), (1, -1))
_CREASE = 0.9  # radians; a profile that turns more sharply gets a hard edge
_POLE = 1e-9  # a radius that counts as none


def placed(at: Point = ORIGIN, heading: float = 0.0, tilt: float = 0.0, roll: float = 0.0) -> Matrix:
    """A positive tilt leans the top toward the front, and a positive roll toward +X."""
    turn = Matrix.Rotation(heading, 4, "Z") @ Matrix.Rotation(tilt, 4, "X") @ Matrix.Rotation(roll, 4, "Y")
    return Matrix.Translation((*at, 0.0)[:3]) @ turn


def along(start: Point, end: Point) -> Matrix:
    """The place of a wall that runs from left to right, as seen from its front."""
    middle = ((start[0] + end[0]) / 2, (start[1] + end[1]) / 2)
    return placed(middle, atan2(end[1] - start[1], end[0] - start[0]))


def ellipse(width: float, depth: float, count: int) -> list[tuple[float, float]]:
    return [(width / 2 * cos(tau * n / count), depth / 2 * sin(tau * n / count)) for n in range(count)]


class Shape:
    """Faces with named finishes. The first finish used is the one that the panel's Colour changes."""

    def __init__(self) -> None:
        self.points: list[Point] = []
        self.faces: list[Sequence[int]] = []
        self.finishes: list[str] = []
        self.smooth: list[bool] = []

    def _extend(self, finish: str, points: Iterable[Point], faces: list[Sequence[int]], smooth: bool) -> None:
        start = len(self.points)
        self.points += points
        self.faces += [[start + corner for corner in face] for face in faces]
        self.finishes += [finish] * len(faces)
        self.smooth += [smooth] * len(faces)

    def add(self, other: "Shape", matrix: Matrix) -> None:
        start = len(self.points)
        self.points += [(matrix @ Vector(point))[:] for point in other.points]
        self.faces += [[start + corner for corner in face] for face in other.faces]
        self.finishes += other.finishes
        self.smooth += other.smooth

    def face(self, finish: str, points: Sequence[Point]) -> None:
        """Seen from the side on which its points run counter-clockwise."""
        self._extend(finish, points, [range(len(points))], False)

    def sheet(self, finish: str, left: float, right: float, bottom: float, top: float, y: float = 0.0) -> None:
        self.face(finish, [(left, y, bottom), (right, y, bottom), (right, y, top), (left, y, top)])

    def loft(
        self, finish: str, rows: Sequence[Sequence[Point]], smooth: bool = False, ring: bool = True, caps: bool = False
    ) -> None:
        """Skins rows that run left to right, or counter-clockwise, listed from the bottom up."""
        count = len(rows[0])
        faces: list[Sequence[int]] = [
            (row + n, row + (n + 1) % count, row + count + (n + 1) % count, row + count + n)
            for row in range(0, count * (len(rows) - 1), count)
            for n in range(count if ring else count - 1)
        ]
        if caps:
            faces += [range(count - 1, -1, -1), range(count * (len(rows) - 1), count * len(rows))]
        self._extend(finish, (point for row in rows for point in row), faces, smooth)

    def box(self, finish: str, at: Point, size: Point, bevel: float = 0.008, steps: int = 1, tilt: float = 0.0) -> None:
        """One step makes a chamfer; more make a cushion."""
        width, depth, height = size
        bevel = min(bevel, 0.45 * min(size))
        arc = [pi / 2 * n / steps for n in range(steps + 1)] if bevel else [pi / 2]
        levels = [(bevel * (1 - cos(a)), sin(a)) for a in arc]
        levels += [(height - z, bulge) for z, bulge in reversed(levels)]
        turns = [(x, y, pi / 2 * corner + a) for corner, (x, y) in enumerate(_CORNERS) for a in arc]
        x0, y0, lean, upright = width / 2 - bevel, depth / 2 - bevel, sin(tilt), cos(tilt)
        rows = []
        for z, bulge in levels:
            radius = bevel * (0.15 + 0.85 * bulge)
            ring = [(x * x0 + radius * cos(a), y * y0 + radius * sin(a)) for x, y, a in turns]
            rows.append([(at[0] + x, at[1] + y * upright - z * lean, at[2] + y * lean + z * upright) for x, y in ring])
        self.loft(finish, rows, smooth=steps > 1, caps=True)

    def lathe(self, finish: str, at: Point, profile: Sequence[Point], sides: int = 16, squash: float = 1.0) -> None:
        """Turns (radius, height) points about Z. Start and end at radius 0 to close it."""
        circle = ellipse(2, 2 * squash, sides)
        rows = [[(at[0] + r * x, at[1] + r * y, at[2] + z) for x, y in circle] for r, z in profile]
        slopes = [atan2(b[1] - a[1], b[0] - a[0]) for a, b in pairwise(profile)]
        creases = [n for n, (a, b) in enumerate(pairwise(slopes), 1) if abs((b - a + pi) % tau - pi) > _CREASE]
        for start, end in pairwise([0, *creases, len(rows) - 1]):
            first = len(self.faces)
            self.loft(finish, rows[start : end + 1], smooth=True)
            # Triangles at the poles, since an edge of no length spoils the normals that a remote Blender is sent.
            if abs(profile[start][0]) < _POLE:
                self.faces[first : first + sides] = [face[1:] for face in self.faces[first : first + sides]]
            if abs(profile[end][0]) < _POLE:
                self.faces[-sides:] = [face[:3] for face in self.faces[-sides:]]

    def rod(self, finish: str, start: Point, end: Point, radius: float, taper: float = 1.0, sides: int = 8) -> None:
        along, rod = Vector(end) - Vector(start), Shape()
        length = along.length
        rod.lathe(finish, ORIGIN, [(0, 0), (radius, 0), (radius * taper, length), (0, length)], sides)
        self.add(rod, Matrix.Translation(start) @ along.to_track_quat("Z", "Y").to_matrix().to_4x4())

    def ball(self, finish: str, at: Point, radius: float, sides: int = 10) -> None:
        """`at` is its centre."""
        self.lathe(finish, at, [(radius * sin(pi * n / 6), -radius * cos(pi * n / 6)) for n in range(7)], sides)

    def prism(self, finish: str, outline: Sequence[Point], bottom: float, top: float) -> None:
        self.loft(finish, [[(x, y, z) for x, y in outline] for z in (bottom, top)], caps=True)

    def slab(self, finish: str, outline: Sequence[Point], front: float, back: float) -> None:
        """An upright outline of (x, z), counter-clockwise from the front, given thickness."""
        self.loft(finish, [[(x, y, z) for x, z in outline] for y in (back, front)], caps=True)

    def plaque(
        self, finish: str, left: float, right: float, bottom: float, top: float, proud: float, y: float = 0.0
    ) -> None:
        """A raised panel or moulding. It has no back, so that a wall stays see-through from behind."""
        slope = min(proud, 0.3 * (right - left), 0.3 * (top - bottom))
        rows = [_rectangle(left, right, bottom, top, y, 0), _rectangle(left, right, bottom, top, y - proud, slope)]
        self.loft(finish, rows)
        self.face(finish, rows[1])

    def frame(
        self, finish: str, left: float, right: float, bottom: float, top: float, band: float, y: float = 0.0
    ) -> None:
        """A mitred moulding just inside a rectangle, with no back."""
        profile = ((0.0, 0.0), (0.2, 0.45), (0.5, 0.45), (1.0, 0.0))
        self.loft(
            finish, [_rectangle(left, right, bottom, top, y - out * band, inset * band) for inset, out in profile]
        )

    def fill(self, mesh: Any) -> None:
        """Replaces the mesh's geometry. Each finish keeps the material that the mesh had for it."""
        chosen = dict(zip(finishes.of_mesh(mesh), mesh.materials))
        mesh.clear_geometry()
        mesh.materials.clear()
        mesh.from_pydata(self.points, [], self.faces)
        slots = {finish: slot for slot, finish in enumerate(dict.fromkeys(self.finishes))}
        for finish in slots:
            mesh.materials.append(chosen.get(finish) or finishes.material(finish))
        mesh.polygons.foreach_set("material_index", [slots[finish] for finish in self.finishes])
        mesh.polygons.foreach_set("use_smooth", self.smooth)
        mesh[finishes.SLOTS] = ",".join(slots)


def _rectangle(left: float, right: float, bottom: float, top: float, y: float, inset: float) -> list[Point]:
    left, right, bottom, top = left + inset, right - inset, bottom + inset, top - inset
    return [(left, y, bottom), (right, y, bottom), (right, y, top), (left, y, top)]
