"""Makes an actor of the user's own armature."""

import math

import bpy
import numpy as np
from mathutils import Matrix, Quaternion, Vector

from ...animations.skeleton import JOINTS
from ...errors import TheaterError
from .. import versions
from . import anatomy, rigify
from .rig import Rig

_HUMAN_HEIGHTS, _USUAL_HEIGHT = (0.5, 3.0), 1.73


def fill_table(armature: bpy.types.Object) -> None:
    table = armature.theater_rig.bones
    table.clear()
    for joint, bone in zip(JOINTS, anatomy.guess(armature)):
        row = table.add()
        row.name, row.bone = joint, bone


def adopt(armature: bpy.types.Object) -> list[str]:
    """Stands it on the floor in its rest pose, with its origin between its feet. Returns what the user should know."""
    if armature.library or armature.data.library:
        raise TheaterError(f"{armature.name} is linked from another file. Append it, or make it local.")
    if armature.matrix_world.determinant() <= 0 or np.ptp(armature.matrix_world.to_scale()[:]) > 0.01 * _scale(
        armature
    ):
        raise TheaterError(f"{armature.name} is scaled unevenly or mirrored. Use Object > Apply > Scale first.")
    names = anatomy.bone_names(armature)
    notes = []
    for thing in bpy.context.scene.objects:
        if not thing.parent and any(getattr(modifier, "object", None) == armature for modifier in thing.modifiers):
            thing.parent, thing.matrix_parent_inverse = armature, armature.matrix_world.inverted()
    if action := armature.animation_data and armature.animation_data.action:
        action.use_fake_user = True
        versions.assign_action(armature, None)
        notes.append(f"Its action '{action.name}' is kept in the file.")
    for track in armature.animation_data.nla_tracks if armature.animation_data else ():
        track.mute = True
    for bone in armature.pose.bones:
        bone.matrix_basis = Matrix()
    found = anatomy.measure(armature, names, _scale(armature))
    _stand(armature, found)
    if not _HUMAN_HEIGHTS[0] < found.body.height < _HUMAN_HEIGHTS[1]:
        armature.scale *= _USUAL_HEIGHT / float(found.body.height)
        notes.append(f"It was {found.body.height:.3g} m tall, and is now {_USUAL_HEIGHT} m.")
    armature.theater_actor.is_actor = True
    bpy.context.view_layer.update()
    Rig(armature).take_control(armature)
    armature.update_tag()
    if rigify.is_rigify(armature):
        notes.append("Its limbs are switched to FK.")
    return notes


def _scale(armature: bpy.types.Object) -> float:
    return float(armature.matrix_world.to_scale().z)


def _stand(armature: bpy.types.Object, found: anatomy.Anatomy) -> None:
    """Location and Z rotation are an actor's place and heading, so the rest of the transform goes into the bones."""
    scale, placed = _scale(armature), armature.matrix_world.copy()
    inner = Matrix.Translation(Vector(-found.origin / scale)) @ Quaternion(found.stand).to_matrix().to_4x4()
    # Rigs such as Rigify's depend on their bones staying as they were generated, and a few millimetres do no harm.
    faces_front = abs(found.stand[0]) > 0.9999
    if faces_front and np.abs(found.origin).max() < 0.02:
        inner = Matrix()
    else:
        if armature.data.users > 1:
            armature.data = armature.data.copy()
        armature.data.transform(inner)
        for child in armature.children:
            if child.parent_type != "BONE":
                child.matrix_parent_inverse = inner @ child.matrix_parent_inverse
    feet = placed @ inner.inverted()
    armature.parent, armature.rotation_mode = None, "XYZ"
    armature.delta_location, armature.delta_rotation_euler, armature.delta_scale = (0, 0, 0), (0, 0, 0), (1, 1, 1)
    armature.location = (feet[0][3], feet[1][3], feet[2][3] if feet[2][3] > 0.1 else 0.0)
    # A figure built to other axes was turned by its importer, not by the director.
    armature.rotation_euler = (0.0, 0.0, math.atan2(feet[1][0], feet[0][0]) if faces_front else 0.0)
    armature.scale = (scale, scale, scale)
