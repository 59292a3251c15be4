"""Fewer faces for the same shape: edges collapse onto one of their ends, cheapest first by quadric error."""

import numpy as np

from .mesh import Array, Mesh, summed, unit

_OUTLINE_WEIGHT = 4.0


def decimated(mesh: Mesh, count: int, fixed: Array | None = None) -> Mesh:
    """With about `count` triangles, then paired into quads. Outlines and colour edges keep their shape."""
    triangles = mesh.triangles
    if len(triangles) <= count:
        return mesh
    paints = np.r_[mesh.paints, mesh.paints[mesh.faces[:, 2] != mesh.faces[:, 3]]]
    points = np.c_[mesh.points - mesh.points.mean(axis=0), np.ones(len(mesh.points))]
    quadrics = _quadrics(points, triangles, paints)
    squares = (points[:, :, None] * points[:, None]).reshape(-1, 16)
    movable = np.ones(len(points), bool) if fixed is None else ~fixed
    while len(triangles) > count:
        start, end = _collapses(mesh.points, triangles, quadrics, squares, movable)
        if not len(start):
            break
        start, end = (ends[: (len(triangles) - count + 1) // 2] for ends in (start, end))
        quadrics[end] += quadrics[start]
        renamed = np.arange(len(points))
        renamed[start] = end
        triangles = renamed[triangles]
        real = (triangles != np.roll(triangles, 1, axis=1)).all(axis=1)
        triangles, paints = triangles[real], paints[real]
    faces, sources = _paired(mesh.points, triangles, paints)
    return Mesh(mesh.points, faces, paints[sources], mesh.home).only(np.ones(len(faces), bool))


def _areas(corners: Array) -> Array:
    return np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])


def _sides(triangles: Array) -> tuple[Array, Array, Array]:
    """The start and end of each triangle's sides, and the side that runs back along each, or -1."""
    start, end = triangles.ravel(), np.roll(triangles, -1, axis=1).ravel()
    keys, wanted = start << 20 | end, end << 20 | start
    order = np.argsort(keys)
    twins = order[np.minimum(np.searchsorted(keys[order], wanted), len(keys) - 1)]
    return start, end, np.where(keys[twins] == wanted, twins, -1)


def _quadrics(points: Array, triangles: Array, paints: Array) -> Array:
    start, end, twins = _sides(triangles)
    areas = np.repeat(_areas(points[triangles, :3]), 3, axis=0)
    outline = (twins < 0) | (np.repeat(paints, 3) != paints[twins // 3])
    along = (points[end] - points[start])[outline, :3]
    fences = np.cross(along, unit(areas[outline])) * _OUTLINE_WEIGHT**0.5
    normals = np.vstack([unit(areas) * np.linalg.norm(areas, axis=1, keepdims=True) ** 0.5, fences, fences])
    owners = np.r_[start, start[outline], end[outline]]
    planes = np.c_[normals, -(normals * points[owners, :3]).sum(axis=1)]
    return summed(owners, (planes[:, :, None] * planes[:, None]).reshape(-1, 16), len(points))


def _collapses(points: Array, triangles: Array, quadrics: Array, squares: Array, movable: Array) -> tuple[Array, Array]:
    """Cheap collapses that fold no face over, of which no two move corners of the same face."""
    start, end = triangles.ravel(), np.roll(triangles, -1, axis=1).ravel()
    start, end = np.r_[start, end], np.r_[end, start]
    lengths = ((points[start] - points[end]) ** 2).sum(axis=1)
    costs = np.einsum("nk,nk->n", quadrics[start] + quadrics[end], squares[end]) + 2e-3 * lengths**2
    order = np.argsort(-costs)
    goal, cost = np.arange(len(points)), np.full(len(points), np.inf)
    goal[start[order]], cost[start[order]] = end[order], costs[order]
    cost[~movable] = np.inf
    before = unit(_areas(points[triangles]))
    for corner in range(3):
        moved = triangles.copy()
        moved[:, corner] = goal[moved[:, corner]]
        survives = (moved != np.roll(moved, 1, axis=1)).all(axis=1)
        cost[triangles[survives & ((before * unit(_areas(points[moved]))).sum(axis=1) < 0.2), corner]] = np.inf
    candidates = np.argsort(cost)[: (np.isfinite(cost).sum() + 1) // 2]
    order = np.argsort(start)
    neighbours, bounds = end[order], np.searchsorted(start[order], np.arange(len(points) + 1)).tolist()
    taken, chosen = np.zeros(len(points), bool), []
    for point in candidates.tolist():
        if not taken[point]:
            taken[neighbours[bounds[point] : bounds[point + 1]]] = True
            chosen.append(point)
    return np.array(chosen, int), goal[chosen]


def _paired(points: Array, triangles: Array, paints: Array) -> tuple[Array, Array]:
    """Joins neighbours that are nearly flat together. Returns the faces, and a triangle that each came from."""
    start, end, twins = _sides(triangles)
    apex, owner = np.roll(triangles, -2, axis=1).ravel(), np.arange(len(start)) // 3
    quads = np.stack([start, apex[twins], end, apex], axis=-1)
    normals = unit(_areas(points[triangles]))
    other_halves = [unit(_areas(points[quads[:, corners]])) for corners in ([0, 1, 3], [1, 2, 3])]
    flatness = np.min([(normals[owner] * n).sum(axis=1) for n in (normals[twins // 3], *other_halves)], axis=0)
    sides = np.flatnonzero((twins > np.arange(len(start))) & (paints[owner] == paints[twins // 3]) & (flatness > 0.5))
    single, joined = np.ones(len(triangles), bool), []
    for side in sides[np.argsort(-flatness[sides])].tolist():
        if single[side // 3] and single[twins[side] // 3]:
            single[side // 3] = single[twins[side] // 3] = False
            joined.append(side)
    return np.vstack([quads[joined], triangles[single][:, [0, 1, 2, 2]]]), np.r_[owner[joined], np.flatnonzero(single)]
