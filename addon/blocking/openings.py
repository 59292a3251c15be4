"""While the stage picture of a line is shown, each actor remembers where and how they stood before."""

import bpy
from mathutils import Matrix

from ..rigs.faces import face_keys
from ..rigs.posture import posture_of, take_posture

BEFORE = "theater_before_picture"


def opening(actor: bpy.types.Object) -> tuple[tuple[float, float, float], float]:
    """The position and the heading with which the actor opens the play."""
    place = opening_matrix(actor)
    x, y, z = place.translation
    return (x, y, z), place.to_euler().z


def opening_matrix(actor: bpy.types.Object) -> Matrix:
    return Matrix(actor[BEFORE]["world"]) if BEFORE in actor else actor.matrix_world.copy()


def remember(actor: bpy.types.Object) -> None:
    if BEFORE not in actor:
        actor[BEFORE] = {"world": [row[:] for row in actor.matrix_world], "locked": actor.lock_location[2]}
        actor.lock_location[2] = True  # seen from the house, a drag would sink the actor through the floor


def remember_pose(actor: bpy.types.Object) -> None:
    if "pose" not in actor[BEFORE]:
        actor[BEFORE]["pose"] = posture_of(actor)
        actor[BEFORE]["face"] = [block.value for keys in face_keys(actor) for block in keys.key_blocks]


def restore_pose(actor: bpy.types.Object) -> None:
    before = actor[BEFORE]
    if "pose" not in before:
        return
    take_posture(actor, before["pose"])
    for block, value in zip((block for keys in face_keys(actor) for block in keys.key_blocks), before["face"]):
        block.value = value
    del before["pose"], before["face"]
    actor.update_tag()


def restore(actor: bpy.types.Object) -> None:
    if BEFORE in actor:
        restore_pose(actor)
        actor.matrix_world = opening_matrix(actor)
        actor.lock_location[2] = actor[BEFORE].get("locked", actor.lock_location[2])
        del actor[BEFORE]
