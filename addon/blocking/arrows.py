"""Draws moves on the floor. The drawing is a stand-in, so it is never saved, filmed or walked round."""

from collections.abc import Sequence
from itertools import pairwise

import bpy

from .. import doubles

NAME = "Paths"
_COLORS = ((1.0, 0.75, 0.0), (0.0, 0.6, 1.0), (1.0, 0.1, 0.35), (0.1, 0.9, 0.25), (0.75, 0.3, 1.0), (1.0, 1.0, 1.0))
_HALF_WIDTH, _HEAD = 0.045, 0.36

Way = tuple[int, Sequence[complex]]  # which actor's, and its points


def draw(scene: bpy.types.Scene, ways: Sequence[Way]) -> None:
    corners: list[tuple[float, float, float]] = []
    faces, colors = [], []
    for order, (row, points) in enumerate(_joined(ways)):
        for shape in _arrow(points):
            faces.append(range(len(corners), len(corners) + len(shape)))
            corners += [(at.real, at.imag, 0.02 + 0.001 * order) for at in shape]
            colors.append(row % len(_COLORS))
    if not faces:
        return
    mesh = bpy.data.meshes.new(NAME)
    mesh.from_pydata(corners, [], faces)
    mesh[doubles.STAND_IN] = True
    for number, color in enumerate(_COLORS, 1):
        material = bpy.data.materials.get(f"Path {number}") or bpy.data.materials.new(f"Path {number}")
        if material.diffuse_color[:3] != color:
            material.diffuse_color = (*color, 1.0)
        mesh.materials.append(material)
    mesh.polygons.foreach_set("material_index", colors)
    doubles.enlist(scene, bpy.data.objects.new(NAME, mesh)).hide_render = True


def _joined(ways: Sequence[Way]) -> list[Way]:
    """An entrance and the cross that follows it are one arrow."""
    joined: list[Way] = []
    for row, points in sorted(ways, key=lambda way: way[0]):
        if joined and joined[-1][0] == row and abs(joined[-1][1][-1] - points[0]) < 0.3:
            points = [*joined.pop()[1], *points]
        joined.append((row, points))
    return joined


def _arrow(points: Sequence[complex]) -> list[list[complex]]:
    """Counter-clockwise shapes: a diamond at the start, a ribbon, and a head that stops short of the actor's feet."""
    legs = [(start, end) for start, end in pairwise(points) if abs(end - start) > 0.01]
    if sum(abs(end - start) for start, end in legs) < 2 * _HEAD:
        return []
    short = _HEAD + 0.2
    while abs(legs[-1][1] - legs[-1][0]) <= short:
        start, end = legs.pop()
        short -= abs(end - start)
    start, end = legs[-1]
    along = (end - start) / abs(end - start)
    neck = end - along * short
    legs[-1] = (start, neck)
    shapes = [[legs[0][0] + 0.13 * 1j**turn for turn in range(4)]]
    for start, end in legs:
        side = 1j * (end - start) / abs(end - start) * _HALF_WIDTH
        shapes.append([start - side, end - side, end + side, start + side])
    return [*shapes, [neck - 0.17j * along, neck + _HEAD * along, neck + 0.17j * along]]
