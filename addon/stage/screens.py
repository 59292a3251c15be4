"""The rectangles of a set on which programs may show pictures."""

import bpy
from mathutils import Matrix, Vector

from ...storyboards.ground_plan import Screen
from ...storyboards.names import slug
from ..doubles import STAND_IN
from .catalogue import WALL
from .models.walls import DADO
from .parts import PART, given_name

_BACKDROPS = ("Backcloth", "Back Wall")
_ALWAYS = ("television", "picture")
_CLEAR = 0.005  # metres in front of the object


def is_always_a_screen(obj: bpy.types.Object) -> bool:
    return obj.theater_piece.model in _ALWAYS or obj.get(PART) in _BACKDROPS


def can_be_a_screen(obj: bpy.types.Object) -> bool:
    """A picture stays where it is put, so not on what may be carried off."""
    piece = obj.theater_piece
    return obj.type == "MESH" and (piece.kind != "PROP" or piece.fixed)


def screen_name(obj: bpy.types.Object) -> str:
    return "backdrop" if given_name(obj) in _BACKDROPS else slug(given_name(obj))


def screen_objects(scene: bpy.types.Scene) -> list[bpy.types.Object]:
    chosen = (obj for obj in scene.objects if obj.theater_piece.screen or is_always_a_screen(obj))
    return [obj for obj in chosen if STAND_IN not in obj and can_be_a_screen(obj)]


def screen_of(obj: bpy.types.Object, matrix: Matrix) -> Screen:
    return Screen(screen_name(obj), tuple((matrix @ Vector(corner))[:] for corner in _corners(obj)))


def _corners(obj: bpy.types.Object) -> list[tuple[float, float, float]]:
    """On its front; or on top of what is flat, as Blender's planes are until they are stood up."""
    (left, front, bottom), (right, back, top) = obj.bound_box[0], obj.bound_box[6]
    model, (width, depth, height) = obj.theater_piece.model, obj.theater_piece.size
    if model == "television":
        # Before the pictures of its states, too.
        left, right, bottom, top, front = -0.41 * width, 0.23 * width, 0.59 * height, 0.93 * height, -depth / 2 - 0.05
    elif model == "picture":
        band = min(width, height) * 0.1
        left, right, bottom, top, front = band - width / 2, width / 2 - band, band, height - band, -depth * 0.7 - 0.012
    elif WALL in obj:
        front, bottom = -0.03, min(DADO, top / 2)  # over the wall's mouldings, but behind its rails and door frames
    elif top - bottom < 0.1 * min(right - left, back - front):
        return [(x, y, top + _CLEAR) for x, y in ((left, front), (right, front), (right, back), (left, back))]
    return [(x, front - _CLEAR, z) for x, z in ((left, bottom), (right, bottom), (right, top), (left, top))]
