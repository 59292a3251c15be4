"""Where doors and windows pierce walls."""

from collections.abc import Iterable
from math import atan2

import bpy
from mathutils import Matrix, Vector

from ..doubles import STAND_IN
from .catalogue import CASING, SILL, WALL
from .models.walls import Hole

REACH = 0.3  # how near a wall a door must stand to be in it


def world(obj: bpy.types.Object) -> Matrix:
    """`matrix_world` lags until Blender next evaluates the scene, and never catches up while hidden."""
    if obj.constraints or (obj.parent and obj.parent_type != "OBJECT"):
        return obj.matrix_world
    return world(obj.parent) @ obj.matrix_parent_inverse @ obj.matrix_basis if obj.parent else obj.matrix_basis


def heading_of(matrix: Matrix) -> float:
    return atan2(matrix[1][0], matrix[0][0])


def is_wall(obj: bpy.types.Object) -> bool:
    return (WALL in obj or obj.theater_piece.model == "flat") and STAND_IN not in obj


def openings(scene: bpy.types.Scene) -> list[bpy.types.Object]:
    return [obj for obj in scene.objects if obj.theater_piece.model in ("door", "window") and STAND_IN not in obj]


def holes(wall: Matrix, length: float, pieces: Iterable[bpy.types.Object]) -> list[Hole]:
    """In the space of a wall that stands at `wall`. Their edges hide behind the frames."""
    found, into_wall = [], wall.inverted_safe()
    for piece in pieces:
        width, _, height = piece.theater_piece.size
        matrix, half = into_wall @ world(piece), (width - CASING) / 2
        bottom = height * SILL if piece.theater_piece.model == "window" else 0.0
        low, high = matrix @ Vector((-half, 0, bottom)), matrix @ Vector((half, 0, height - CASING / 2))
        left, right = sorted((low.x, high.x))
        if max(abs(low.y), abs(high.y)) < REACH and left < length / 2 and right > -length / 2:
            found.append(Hole(left, right, low.z, high.z))
    return found
