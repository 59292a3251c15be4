"""What the open 3D views and the camera can see, and how large."""

from collections.abc import Iterator
from math import hypot
from typing import NamedTuple

import bpy
import numpy as np
from mathutils import Matrix

from ...animations import quat
from ...animations.quat import Array, Z

_BOUNDS = np.array([[1, 0, 0, 1], [-1, 0, 0, 1], [0, 1, 0, 1], [0, -1, 0, 1], [0, 0, -1, 1]])  # sides and far end
_NEAREST = 0.1
_FACE, _REACH = 0.85, 0.8  # in heights: above the floor, and how far from the waist a gesture may go


class Viewpoint(NamedTuple):
    matrix: Matrix  # from the stage to clip space
    pixels: float  # of the picture's height


def viewpoints(scene: bpy.types.Scene) -> Iterator[Viewpoint]:
    if camera := scene.camera:
        render = scene.render
        shape = {"scale_x": render.pixel_aspect_x, "scale_y": render.pixel_aspect_y}
        graph = bpy.context.view_layer.depsgraph
        lens = camera.calc_matrix_camera(graph, x=render.resolution_x, y=render.resolution_y, **shape)
        yield Viewpoint(lens @ camera.matrix_world.normalized().inverted_safe(), render.resolution_y)
    for window in () if bpy.app.background else bpy.context.window_manager.windows:
        for area in window.screen.areas if window.scene == scene else ():
            for region in area.regions if area.type == "VIEW_3D" else ():
                if region.type == "WINDOW":
                    yield Viewpoint(region.data.perspective_matrix.copy(), region.height)


def sizes(views: list[Viewpoint], feet: Array, heights: Array, margin: float) -> Array:
    """Each figure's height in pixels where it is largest, and 0 if no view comes within `margin` metres of its reach.

    One whose face is at the edge of the picture, or out of it, counts for less.
    """
    largest, faces = np.zeros(len(feet)), feet + heights[:, None] * (_FACE * Z)
    for view in views:
        matrix, pixels = np.array(view.matrix), view.pixels
        planes = _BOUNDS @ matrix
        planes /= np.maximum(quat.length(planes[:, :3]), 1e-12)
        inside = planes[:, :3] @ faces.T + planes[:, 3:]
        seen = (inside - planes[:, 2:3] * (_FACE - 0.5) * heights).min(axis=0) + _REACH * heights + margin > 0
        framed = np.interp(inside.min(axis=0), (-0.7, -0.2, 0.6), (0.35, 0.75, 1.0))
        depth = np.maximum(faces @ matrix[3, :3] + matrix[3, 3], _NEAREST)
        largest = np.maximum(largest, seen * framed * (hypot(*matrix[1, :3]) * pixels / 2) / depth)
    return largest * heights
