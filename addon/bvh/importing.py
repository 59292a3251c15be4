"""A BVH file as a gesture on an actor, or as an armature of its own."""

import math
from dataclasses import replace
from typing import Any

import bpy
import numpy as np
from mathutils import Quaternion

from ...animations import quat
from ...animations.bvh.document import Bvh
from ...animations.progress import Work
from ...animations.quat import Array
from ...animations.retarget import source
from ...animations.retarget.capture import Capture
from ...errors import TheaterError
from ...storyboards.names import slug
from .. import versions
from ..curves import bone_path, choose_keys, reduce_keys
from ..gestures import clips, editing, loan, preview, shaping
from ..gestures.keys import Keys
from ..production import scene_fps
from ..rigs.rig import Rig
from . import original

_LONG = 120  # seconds


def frames_between(bvh: Bvh, start: float, end: float) -> tuple[int, int]:
    """The first and last frames within those seconds. An end of zero is the file's."""
    first, last = round(start * bvh.fps), min(round(end * bvh.fps) if end else len(bvh), len(bvh) - 1)
    if first > last:
        seconds = (len(bvh) - 1) / bvh.fps
        raise TheaterError(f"Nothing is left after trimming: the file lasts {seconds:.2f} s. Check Start and End.")
    return first, last


def as_gesture(
    actor: bpy.types.Object, name: str, bvh: Bvh, span: tuple[int, int], up: str, in_place: bool, tolerance: float
) -> Work[bpy.types.Action]:
    """Returns the gesture. The actor shows it from frame 1. Nothing changes until after the last yield."""
    scene, rig = bpy.context.scene, Rig(actor)
    seconds = (span[1] - span[0]) / bvh.fps
    if seconds > clips.LONGEST:
        raise TheaterError(f"A gesture lasts at most {clips.LONGEST // 60} minutes. Trim this one with Start and End.")
    # Millions of keys would make every later edit slow, and a rehearsal plays about 30 a second.
    step = max(int(bvh.fps / 30), 1) if seconds > _LONG else 1
    thinned = replace(bvh, values=bvh.values[::step], frame_time=step / bvh.fps, loop=bvh.loop if step == 1 else None)
    clip = yield from Capture(thinned, up).clipping(rig.body, span[0] // step, span[1] // step, in_place)
    if loan.borrowed(scene) == actor:
        editing.check_free(scene)
        preview.stop(scene)
    for earlier in filter(None, (loan.action_of(actor), loan.face_action(actor))):
        earlier.use_fake_user = True  # it would otherwise be lost on saving
    name = editing.unused_name(name.encode()[:50].decode(errors="ignore") if slug(name) else "Imported")
    if rig.is_plain:
        gesture = shown = clips.gesture_from_clip(actor, name, clip)
    else:
        # This armature cannot play a gesture's own keys, so it gets an ordinary Action beside the gesture.
        frames = 1 + np.arange(len(clip.root)) * scene_fps(scene) / clip.fps
        shown = rig.key(actor, f"{name} on {actor.name}", frames, rig.on_stage(clip.rotations, clip.root))
        gesture = editing.blank(scene, actor, name)
        Keys(gesture, writable=True).write(
            frames, replace(clips.pose_of(clip), rotations=quat.continuous(clip.rotations))
        )
        clips.take_settings(gesture, clip)
        gesture.theater_gesture.plant_feet = False
    for action in {gesture, shown} if tolerance else ():
        reduce_keys(action, tolerance, rig.scale)
    if tolerance or not rig.is_plain:
        shaping.take_stock(gesture)
    editing.publish(scene, gesture, name)
    return gesture


def as_armature(context: Any, name: str, bvh: Bvh, up: str, tolerance: float) -> bpy.types.Action:
    """The bones keep the file's unit and axes, and the object stands them up at life size."""
    to_stage, scale, _ = source.survey(bvh, up)
    armature = bpy.data.objects.new(name, bpy.data.armatures.new(name))
    armature.rotation_euler, armature.scale = Quaternion(to_stage).to_euler(), (scale,) * 3
    if context.mode != "OBJECT":
        bpy.ops.object.mode_set(mode="OBJECT")
    for selected in context.selected_objects:
        selected.select_set(False)
    collection = context.collection if context.view_layer.active_layer_collection.is_visible else None
    (collection or context.scene.collection).objects.link(armature)
    armature.select_set(True)
    context.view_layer.objects.active = armature
    names, axes = _build_bones(armature, bvh)

    step = scene_fps(context.scene) / bvh.fps
    frames = 1 + np.arange(len(bvh)) * step
    action = bpy.data.actions.new(name)
    curves, places = versions.curves_of(action, create=True), bvh.translations()
    # Angles from a file wrap round, which flips the quaternion's sign.
    rotations = bvh.rotations(np.float32).transpose(1, 2, 0)
    flipped = np.logical_xor.accumulate(np.einsum("jcf,jcf->jf", rotations[..., 1:], rotations[..., :-1]) < 0, axis=1)
    rotations[..., 1:] *= 1 - 2 * flipped[:, None].astype(np.float32)
    rotations[:, 1:] = axes @ rotations[:, 1:]
    channels, rows = [], []
    for index, (bone, joint) in enumerate(zip(names, bvh.joints)):
        shift = {"location": axes[index] @ (places[index] - joint.offset).T} if index in places else {}
        for channel, values in (shift | {"rotation_quaternion": rotations[index]}).items():
            path = bone_path(bone, channel)
            channels += [(path, axis, bone) for axis in range(len(values))]
            rows.append(values)
    choose_keys(channels, frames, np.concatenate(rows, dtype=np.float32)).write(curves)
    original.remember(armature, action, bvh, names, step)
    versions.assign_action(armature, action)
    if tolerance:
        reduce_keys(action, tolerance, scale)
    return action


def _build_bones(armature: bpy.types.Object, bvh: Bvh) -> tuple[list[str], Array]:
    """Returns the names that Blender gave them, and each one's axes as rows (bones, 3, 3)."""
    heads, parents = bvh.rest(), bvh.parents
    offsets = np.array([joint.offset for joint in bvh.joints])
    shortest = 0.02 * (np.ptp(heads, axis=0).max() or 1.0)
    toward = np.array([np.zeros(3) if joint.end is None else joint.end for joint in bvh.joints])
    children = np.bincount(parents + 1, minlength=len(heads) + 1)[1:]
    np.add.at(toward, parents[parents >= 0], (offsets / np.maximum(children[parents], 1)[:, None])[parents >= 0])
    # Blender deletes bones of no length.
    toward[quat.length(toward)[:, 0] < 0.1 * shortest] = shortest * quat.Y
    bpy.ops.object.mode_set(mode="EDIT")
    bones: list[Any] = []
    for joint, head, tail in zip(bvh.joints, heads.tolist(), (heads + toward).tolist()):
        bone = armature.data.edit_bones.new(joint.name)
        bone.head, bone.tail, bone.parent = head, tail, bones[joint.parent] if joint.parent >= 0 else None
        bones.append(bone)
    names = [bone.name for bone in bones]
    bpy.ops.object.mode_set(mode="OBJECT")
    matrices = np.empty((len(names), 4, 4), dtype=np.float32)
    armature.data.bones.foreach_get("matrix_local", matrices.ravel())
    return names, matrices[[armature.data.bones.find(name) for name in names], :3, :3]


def show_all_of(scene: bpy.types.Scene, action: bpy.types.Action) -> None:
    scene.frame_end = max(scene.frame_end, math.ceil(action.frame_range[1]))
