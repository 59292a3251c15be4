"""Fits an armature's bones to a figure."""

from collections.abc import Iterator
from contextlib import contextmanager

import bpy
import numpy as np

from ...animations import quat
from ...animations.body import straighten
from ...animations.quat import Array, Y, Z
from ...animations.skeleton import JOINTS, PARENTS, below

# In the T-pose each bone's Z points where its joint bends, so turning about X is the natural movement.
_BENDS = np.tile(-Y, (len(JOINTS), 1))
_BENDS[below("LeftHand", "RightHand")] = -Z
_BENDS[below("LeftFoot", "RightFoot")] = Z


def fit(actor: bpy.types.Object, joints: Array, tips: Array) -> None:
    bones = [actor.data.bones.get(name) for name in JOINTS]
    if all(bones) and np.allclose(
        [(b.head_local, b.tail_local) for b in bones], np.stack([joints, tips], 1), atol=1e-5
    ):
        return
    bends = quat.rotate(quat.inverse(straighten(joints, tips)[1]), _BENDS)
    with editing(actor) as edit_bones:
        for name, parent, head, tail, bend in zip(JOINTS, PARENTS, joints.tolist(), tips.tolist(), bends.tolist()):
            bone = edit_bones.get(name) or edit_bones.new(name)
            bone.head, bone.tail = head, tail
            bone.align_roll(bend)
            bone.parent = edit_bones[JOINTS[parent]] if parent >= 0 else None


@contextmanager
def editing(actor: bpy.types.Object) -> Iterator[bpy.types.ArmatureEditBones]:
    """Only Edit Mode can move bones, and only a visible, active object can enter it."""
    objects = bpy.context.view_layer.objects
    active, mode = objects.active, actor.mode
    editor = actor
    if not actor.visible_get():
        editor, mode = bpy.data.objects.new("Fitting", actor.data), "OBJECT"
        bpy.context.scene.collection.objects.link(editor)
    selected = editor.select_get()
    objects.active = editor
    try:
        with bpy.context.temp_override(active_object=editor, object=editor):
            bpy.ops.object.mode_set(mode="EDIT")
            try:
                yield editor.data.edit_bones
            finally:
                bpy.ops.object.mode_set(mode=mode)
    finally:
        editor.select_set(selected)
        objects.active = active
        if editor != actor:
            bpy.data.objects.remove(editor)
