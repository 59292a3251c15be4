"""Meshes as arrays, and the few operations that model everything: cutting, lifting, edging and joining."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]
Field = Callable[[Array, Array, Array], Array]  # of x, y and z; roughly metres, and positive inside

MIRROR = np.array([-1.0, 1.0, 1.0])
_SNAP = 4e-4  # a cut that passes this near a point goes through it


def unit(vectors: Array) -> Array:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-12)


def ramp(values: ArrayLike, start: float, end: float) -> Array:
    """Eases from 0 at `start` to 1 at `end`."""
    share = np.clip((np.asarray(values) - start) / (end - start), 0.0, 1.0)
    return share * share * (3.0 - 2.0 * share)


def through(values: ArrayLike, table: dict[float, float]) -> Array:
    """The line through the table's points."""
    keys = sorted(table)
    return np.interp(np.asarray(values), keys, [table[key] for key in keys])


def vectors(*coordinates: ArrayLike) -> Array:
    return np.stack(np.broadcast_arrays(*coordinates), axis=-1).astype(float)


def summed(slots: Array, values: Array, count: int) -> Array:
    return np.stack([np.bincount(slots, column, count) for column in values.T], axis=-1)


@dataclass(frozen=True, eq=False)
class Mesh:
    points: Array  # (n, 3)
    faces: Array  # (m, 4); a triangle repeats its last corner
    paints: Array  # (m,), material names
    home: Array  # (n, 3), the place on the figure that each point moves with

    @cached_property
    def normals(self) -> Array:
        a, b, c, d = self.points[self.faces].swapaxes(0, 1)
        return unit(summed(self.faces.ravel(), np.repeat(np.cross(c - a, d - b), 4, axis=0), len(self.points)))

    @cached_property
    def edges(self) -> Array:
        """Each face's edges, in its own direction."""
        pairs = np.stack([self.faces, np.roll(self.faces, -1, axis=1)], axis=-1).reshape(-1, 2)
        return pairs[pairs[:, 0] != pairs[:, 1]]

    @cached_property
    def border(self) -> Array:
        start, end = self.edges.T
        return self.edges[~np.isin(start * len(self.points) + end, end * len(self.points) + start)]

    @cached_property
    def triangles(self) -> Array:
        quads = self.faces[self.faces[:, 2] != self.faces[:, 3]]
        return np.vstack([self.faces[:, :3], quads[:, [0, 2, 3]]])

    @property
    def centres(self) -> Array:
        return self.points[self.faces].mean(axis=1)

    def at(self, points: Array) -> "Mesh":
        return replace(self, points=points)

    def lifted(self, height: ArrayLike) -> "Mesh":
        return self.at(self.points + self.normals * np.asarray(height)[..., None])

    def painted(self, paint: str, where: Array | bool = True) -> "Mesh":
        return replace(self, paints=np.where(where, paint, self.paints))

    def only(self, chosen: Array) -> "Mesh":
        used, faces = np.unique(self.faces[chosen], return_inverse=True)
        return Mesh(self.points[used], faces.reshape(-1, 4), self.paints[chosen], self.home[used])

    def flipped(self) -> "Mesh":
        is_triangle = self.faces[:, 2:3] == self.faces[:, 3:]
        return replace(self, faces=np.where(is_triangle, self.faces[:, [1, 0, 2, 3]], self.faces[:, [0, 3, 2, 1]]))

    def facing(self, direction: ArrayLike) -> "Mesh":
        return self if (self.normals * direction).sum() > 0 else self.flipped()

    def paired(self) -> "Mesh":
        """With its mirror image."""
        return join(self, replace(self.flipped(), points=self.points * MIRROR, home=self.home * MIRROR))

    def averaged(self, values: Array) -> Array:
        """The mean of each point's neighbours."""
        start, end = np.vstack([self.edges, self.border[:, ::-1]]).T
        counts = np.maximum(np.bincount(start, minlength=len(values)), 1)
        return summed(start, values[end], len(values)) / counts[:, None]

    def relaxed(self, values: Array, freedom: Array, rounds: int) -> Array:
        """Smooths without shrinking, by Taubin's method."""
        for step in (0.6, -0.63) * rounds:
            values = values + step * freedom[:, None] * (self.averaged(values) - values)
        return values

    def kept(self, *fields: Field) -> "Mesh":
        """The part inside every field, with a clean edge."""
        mesh = self
        for field in fields:
            mesh, inside = mesh._split(field)
            mesh = mesh.only(inside)
        return mesh

    def dyed(self, paint: str, field: Field) -> "Mesh":
        mesh, inside = self._split(field)
        return mesh.painted(paint, inside)

    def _split(self, field: Field) -> tuple["Mesh", Array]:
        values = field(*self.points.T)
        values = np.where(np.abs(values) < _SNAP, 0.0, values)
        corners = values[self.faces]
        whole = (corners.min(axis=1) >= 0) | (corners.max(axis=1) <= 0)
        crossings: dict[tuple[int, int], int] = {}
        faces, sources, inside = [], [], []
        for face in np.flatnonzero(~whole):
            ring = list(dict.fromkeys(self.faces[face].tolist()))
            for sign in (1, -1):
                outline = []
                for a, b in zip(ring, [*ring[1:], ring[0]]):
                    if sign * values[a] >= 0:
                        outline.append(a)
                    if values[a] * values[b] < 0:
                        outline.append(crossings.setdefault((min(a, b), max(a, b)), len(values) + len(crossings)))
                for first in range(1, len(outline) - 1, 2):
                    faces.append([outline[0], *[*outline, outline[-1]][first : first + 3]])
                    sources.append(face)
                    inside.append(sign > 0)
        start, end = np.array(list(crossings), int).reshape(-1, 2).T
        share = (values[start] / (values[start] - values[end]))[:, None]
        points, home = (np.vstack([p, p[start] + share * (p[end] - p[start])]) for p in (self.points, self.home))
        all_faces = np.vstack([self.faces[whole], np.array(faces, int).reshape(-1, 4)])
        mesh = Mesh(points, all_faces, np.r_[self.paints[whole], self.paints[sources]], home)
        return mesh, np.r_[corners[whole].max(axis=1) > 0, np.array(inside, bool)]

    def rim(self, paint: str, depth: float, spread: float = 0.0) -> "Mesh":
        """The cloth's thickness. One that spreads shows from the front, and so outlines a lapel or a pocket."""
        used, pairs = np.unique(self.border, return_inverse=True)
        start, end = pairs.reshape(-1, 2).T
        points, normals = self.points[used], self.normals[used]
        along = unit(points[end] - points[start])
        outward = unit(np.cross(summed(np.r_[start, end], np.vstack([along, along]), len(used)), normals))
        faces = np.stack([end, start, start + len(used), end + len(used)], axis=-1)
        under = points - depth * normals + spread * outward
        return Mesh(np.vstack([points, under]), faces, np.full(len(faces), paint), np.tile(self.home[used], (2, 1)))

    def hit(self, origins: ArrayLike, directions: ArrayLike) -> tuple[Array, Array]:
        """Where rays from inside last leave the surface, and the home of those places."""
        origin, direction = np.broadcast_arrays(np.asarray(origins, float), np.asarray(directions, float))
        shape, origin, direction = origin.shape, origin.reshape(-1, 3), unit(direction.reshape(-1, 3))
        corners = self.points[self.triangles]
        # In Plücker coordinates, which side of an edge a ray passes is one product.
        rays = np.hstack([direction, np.cross(origin, direction)])
        sides = [
            rays @ np.hstack([np.cross(a, b), b - a]).T
            for a, b in ((corners[:, (n + 1) % 3], corners[:, (n + 2) % 3]) for n in range(3))
        ]
        ray, triangle = np.nonzero((sides[0] > -1e-12) & (sides[1] > -1e-12) & (sides[2] > -1e-12))
        shares = np.stack([side[ray, triangle] for side in sides], axis=-1) + 1e-18
        shares /= shares.sum(axis=1, keepdims=True)
        places = np.einsum("nk,nkd->nd", shares, corners[triangle])
        order = np.argsort(((places - origin[ray]) * direction[ray]).sum(axis=1))
        last = np.full(len(origin), -1)
        last[ray[order]] = order
        if (last < 0).any():
            raise ValueError(f"A ray from {origin[last < 0][0]} along {direction[last < 0][0]} meets nothing.")
        home = np.einsum("nk,nkd->nd", shares[last], self.home[self.triangles[triangle[last]]])
        return places[last].reshape(shape), home.reshape(shape)


def made(points: Array, faces: Array, paint: str, home: Array | None = None) -> Mesh:
    return Mesh(points, faces, np.full(len(faces), paint), points if home is None else home)


def grid(points: Array, paint: str, closed: bool = False, home: Array | None = None) -> Mesh:
    """From rows of points (rows, columns, 3). It faces a viewer who sees rows go down and columns go right."""
    index = np.arange(points[..., 0].size).reshape(points.shape[:2])
    if closed:
        index = np.hstack([index, index[:, :1]])
    faces = np.stack([index[:-1, :-1], index[1:, :-1], index[1:, 1:], index[:-1, 1:]], axis=-1).reshape(-1, 4)
    homes = None if home is None else np.broadcast_to(home, points.shape).reshape(-1, 3)
    return made(points.reshape(-1, 3), faces, paint, homes)


def join(*meshes: Mesh) -> Mesh:
    starts = np.cumsum([0, *(len(mesh.points) for mesh in meshes)])
    return Mesh(
        np.vstack([mesh.points for mesh in meshes]),
        np.vstack([mesh.faces + start for mesh, start in zip(meshes, starts)]),
        np.concatenate([mesh.paints for mesh in meshes]),
        np.vstack([mesh.home for mesh in meshes]),
    )


def welded(mesh: Mesh) -> Mesh:
    """Merges points that coincide, as at the pole of a dome."""
    _, first, slots = np.unique(np.round(mesh.points * 1e5) + 0.0, axis=0, return_index=True, return_inverse=True)
    rings = [list(dict.fromkeys(face)) for face in slots.ravel()[mesh.faces].tolist()]
    real = np.array([len(ring) > 2 for ring in rings])
    faces = np.array([[*ring, ring[-1]][:4] for ring in rings if len(ring) > 2])
    return Mesh(mesh.points[first], faces, mesh.paints[real], mesh.home[first])


def circle(count: int) -> Array:
    """Angles from the front, by way of the figure's left."""
    return np.arange(count) * 2 * np.pi / count


def level(angles: Array) -> Array:
    return vectors(np.sin(angles), -np.cos(angles), 0.0)


def turned(centre: Array, axis: ArrayLike, profile: list[tuple[float, float]], sides: int, paint: str) -> Mesh:
    """As on a lathe: each step of the profile is a radius and a height along the axis, from the top down."""
    up = unit(np.asarray(axis, float))
    across = unit(np.cross(up, (0.0, 0.01, 1.0) if abs(up[2]) < 0.9 else (1.0, 0.0, 0.0)))
    around = np.cos(circle(sides))[:, None] * across + np.sin(circle(sides))[:, None] * np.cross(up, across)
    radii, heights = np.array(profile).T[..., None, None]
    return welded(grid(centre + radii * around + heights * up, paint, closed=True))


def tube(path: Array, radii: ArrayLike, sides: int, paint: str, across: ArrayLike = (1.0, 0.0, 0.0)) -> Mesh:
    """`radii` is one number, one a row (rows, 1), or one a point (rows, sides). The path is never along `across`."""
    along = unit(np.gradient(path, axis=0))
    first = unit(np.cross(along, np.asarray(across, float)))[:, None]
    angles = circle(sides)[:, None]
    around = np.cos(angles) * first + np.sin(angles) * np.cross(first, along[:, None])
    return grid(path[:, None] + np.asarray(radii)[..., None] * around, paint, closed=True)


def curve(knots: ArrayLike, shares: ArrayLike) -> Array:
    """A Catmull-Rom spline through the knots, from 0 to 1."""
    points = np.asarray(knots, float)
    padded = np.concatenate([2 * points[:1] - points[1:2], points, 2 * points[-1:] - points[-2:-1]])
    place = np.asarray(shares) * (len(points) - 1)
    span = np.clip(place.astype(int), 0, len(points) - 2)
    t = (place - span).reshape(place.shape + (1,) * (points.ndim - 1))
    a, b, c, d = (padded[span + n] for n in range(4))
    return b + 0.5 * t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)))


def steps(count: int) -> Array:
    return np.linspace(0.0, 1.0, count)
