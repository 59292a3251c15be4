"""Actions, gestures and takes as BVH files. Each function returns, or yields, what to tell the user."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import bpy
import numpy as np

from ...animations import quat
from ...animations.bvh import exporting, layout
from ...animations.bvh.changes import check_length
from ...animations.bvh.document import Bvh
from ...animations.bvh.exporting import Options
from ...animations.clip import Clip
from ...animations.gestures import library
from ...animations.pose import Pose
from ...animations.quat import Array
from ...animations.reference import REFERENCE
from ...errors import TheaterError
from ...rehearsal.takes.bvh import export_take
from ...storyboards.names import known, slug
from .. import versions
from ..cast.properties import actors
from ..curves import bone_path
from ..gestures.clips import clip_of
from ..gestures.loan import action_of
from ..gestures.properties import gestures
from ..production import scene_fps
from ..rigs import anatomy, rigify
from ..rigs.landmarks import measured_body
from ..rigs.rig import Rig
from ..rigs.sampling import depth_first, parents_among, sample_bones, understudy
from . import original


def _scene_fps() -> float:
    return scene_fps(bpy.context.scene)


def export_action(
    armature: bpy.types.Object,
    filepath: str | Path,
    options: Options | None = None,
    action: bpy.types.Action | None = None,
    span: Sequence[float] | None = None,
) -> list[str]:
    """The armature's own Action unless another is given, over its own frames unless `span` gives others."""
    path, options, action = Path(filepath), options or Options(), action or action_of(armature)
    if not action and not span:
        raise TheaterError(f"{armature.name} has no action to export. Bake a take, or key a pose first.")
    if action and options.skeleton == "SECONDLIFE" and action.theater_gesture.is_gesture and not span:
        return exporting.save_clip(path, Rig(armature).body, clip_of(action), options)
    first, last = span or action.frame_range
    step = _scene_fps() / options.fps if options.fps else 1.0 if span else original.step_of(action)
    check_length((last - first) / step)
    frames, fps = first + np.arange(int((last - first) / step + 0.02) + 1) * step, _scene_fps() / step
    if options.skeleton == "SOURCE":
        return _save_own_bones(armature, action, frames, fps, path, options)
    if not armature.theater_actor.is_actor and not anatomy.rests_upright(armature, anatomy.bone_names(armature)):
        return exporting.save_converted(path, _own_bones(armature, action, frames, fps, layout.Space()), options)
    if options.skeleton == "SECONDLIFE" and _is_capture(armature):
        return exporting.save_converted(path, original.rebuild(armature, action, frames, fps), options)
    rig = Rig(armature)
    mask = _animated(armature, action, rig) if options.skeleton == "SECONDLIFE" else None
    return exporting.save_pose(path, rig.body, rig.sample(armature, action, frames), fps, options, mask)


def _is_capture(armature: bpy.types.Object) -> bool:
    return original.is_imported(armature) and not armature.theater_actor.is_actor


def _animated(armature: bpy.types.Object, action: bpy.types.Action | None, rig: Rig) -> Array | None:
    """The joints that have keys, unless constraints may be moving others."""
    if not action or any(bone.constraints for bone in armature.pose.bones):
        return None
    keyed = {curve.data_path.rpartition(".")[0] + "." for curve in versions.curves_of(action)}
    mask = np.array([bool(name) and bone_path(name, "") in keyed for name in rig.bone_names], dtype=float)
    return mask if mask.any() else None


def _save_own_bones(
    armature: bpy.types.Object, action: Any, frames: Array, fps: float, path: Path, options: Options
) -> list[str]:
    if _is_capture(armature):
        return exporting.save_converted(path, original.rebuild(armature, action, frames, fps), replace(options, fps=0))
    bvh = _own_bones(armature, action, frames, fps, options.space)
    return exporting.save_converted(path, bvh, Options("SOURCE", in_place=options.in_place))


def _own_bones(armature: bpy.types.Object, action: Any, frames: Array, fps: float, space: layout.Space) -> Bvh:
    """On the stage, resting upright. A rig's controls and mechanism are left out."""
    bones = depth_first(armature)
    if rigify.is_rigify(armature):
        bones = [bone for bone in bones if bone.use_deform]
    if not bones:
        raise TheaterError(f"{armature.name} has no bones. Choose another armature.")
    names, parents = [bone.name for bone in bones], parents_among(bones)
    motion = sample_bones(armature, action, frames, names, parents)
    _, placed, scale = armature.matrix_world.decompose()
    tilt = quat.between(quat.rotate(quat.inverse(np.array(placed)), quat.Z), quat.Z)
    to_rest = quat.rotate(tilt, np.diag(scale[:]))
    heads, tips = (np.array([getattr(bone, end) for bone in bones]) @ to_rest for end in ("head_local", "tail_local"))
    conjugate = quat.multiply(quat.multiply(tilt, np.eye(4)), quat.inverse(tilt)).astype(np.float32)
    rotations = (conjugate.T @ motion.rotations.transpose(1, 2, 0)).transpose(2, 0, 1)
    places = {bone: place @ to_rest for bone, place in motion.places.items()}
    axes, origins = motion.placement[:, :3, :3], motion.placement[:, :3, 3]
    carried = quat.multiply(quat.from_matrix(axes / np.linalg.norm(axes, axis=1)[:, None]), quat.inverse(tilt))
    if (parents < 0).sum() > 1:
        # A BVH file has one root.
        names, parents = ["Root" if "Root" not in names else "ArmatureRoot", *names], np.append(-1, parents + 1)
        heads, tips = (np.vstack([np.zeros(3), points]) for points in (heads, tips))
        rotations = np.concatenate([quat.identity(len(frames), 1), rotations], axis=1)
        places = {0: np.zeros((len(frames), 3))} | {bone + 1: place for bone, place in places.items()}
    rotations[:, 0], places[0] = quat.multiply(carried, rotations[:, 0]), origins + quat.rotate(carried, places[0])
    return layout.from_tree(names, parents, heads, tips, rotations, places, fps, space)


def _save_on_own_bones(armature: bpy.types.Object, pose: Pose, fps: float, path: Path, options: Options) -> list[str]:
    with understudy(armature, None) as (_, copy):
        frames = 1.0 + np.arange(len(pose)) * _scene_fps() / fps
        action = Rig(armature).key(copy, "Exporting", frames, pose)
        try:
            return export_action(copy, path, replace(options, fps=options.fps or fps), action)
        finally:
            bpy.data.actions.remove(action)


def export_gesture(armature: bpy.types.Object | None, name: str, path: Path, options: Options) -> list[str]:
    """One of the director's gestures or the library's, on the armature's body or else on an average one."""
    own = {slug(action.name): action for action in gestures()}
    name = known("gesture", name, [*own, *library.NAMES])
    rig = Rig(armature) if armature else None
    body = measured_body(armature, rig) if rig else REFERENCE
    clip: Clip = clip_of(own[name]) if name in own else library.solve(name, body)
    if rig and options.skeleton == "SOURCE":
        pose = exporting.pose_of(clip, body)
        placed = rig.on_stage(pose.rotations, (pose.root - body.joints[0]) / body.leg_length)
        return _save_on_own_bones(armature, placed, clip.fps, path, options)
    return exporting.save_clip(path, body, clip, options)


def export(
    path: Path,
    options: Options,
    cast: Sequence[bpy.types.Object],
    action: str = "",
    gesture: str = "",
    take: str = "",
    span: Sequence[float] | None = None,
) -> Iterator[list[str]]:
    """A file for each of the cast, which for a gesture or a take may be empty: an average body, or every role."""
    alone, by_role = len(cast) <= 1, {slug(actor.name): actor for actor in cast}
    if take:
        everyone = {slug(actor.name): actor for actor in actors(bpy.context.scene)}

        def on_own_bones(role: str, pose: Pose, fps: float, file: Path) -> list[str]:
            return _save_on_own_bones(everyone[known("actor", role, everyone)], pose, fps, file, options)

        own = on_own_bones if options.skeleton == "SOURCE" else None
        yield from export_take(Path(take), path, options, list(by_role), own)
    elif gesture:
        files = exporting.role_paths(path, by_role or [slug(gesture)], options)
        for actor, file in zip(by_role.values() or [None], files):
            yield export_gesture(actor, gesture, file, options)
    else:
        if action and action not in bpy.data.actions:
            raise TheaterError(f"There is no action '{action[:40]}'. Choose one from the list.")
        chosen = bpy.data.actions[action] if action else None
        ranges = [found.frame_range for actor in cast if (found := chosen or action_of(actor))]
        if not alone and not ranges:
            raise TheaterError("No actor has an action to export. Bake a take, or key a pose first.")
        # Files of the same frames line up in other programs.
        if not (span or alone or chosen):
            span = min(first for first, _ in ranges), max(last for _, last in ranges)
        files = exporting.role_paths(path, [role or "armature" for role in by_role], options)
        for actor, file in zip(by_role.values(), files):
            yield export_action(actor, file, options, chosen, span)


def export_file(blend: str, out: str, options: dict[str, Any], role: str, action: str, gesture: str) -> list[str]:
    """For `theater bvh`."""
    try:
        bpy.ops.wm.open_mainfile(filepath=blend, use_scripts=False)
    except RuntimeError:
        raise TheaterError(f"Blender cannot open {Path(blend).name}. Check that it is a .blend file.") from None
    scene = bpy.context.scene
    armatures = {slug(thing.name): thing for thing in scene.objects if thing.type == "ARMATURE"}
    cast = [armatures[known("role", role, armatures)]] if role else actors(scene) or list(armatures.values())
    if not cast and not gesture:
        raise TheaterError(f"{Path(blend).name} has no actor or armature to export.")
    cast = cast if role or not (gesture or action) else cast[:1]
    return [line for lines in export(Path(out), Options(**options), cast, action, gesture) for line in lines]
