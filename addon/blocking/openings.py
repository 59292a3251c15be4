"""While the stage picture of a line is shown, each actor remembers where and how they stood before."""

import bpy
from mathutils import Matrix

BEFORE = "theater_before_picture"


def opening(actor: bpy.types.Object) -> tuple[tuple[float, float, float], float]:
    """The position and the heading with which the actor opens the play."""
    place = Matrix(actor[BEFORE]["world"]) if BEFORE in actor else actor.matrix_world
    return place.translation[:], place.to_euler().z
