"""Reads what an Action does to an armature's bones, leaving the scene as it was."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import bpy
import numpy as np

from ...animations import quat
from ...animations.quat import Array
from .. import versions
from ..curves import bone_path, read_curve, rotation_channel, unspelled
from .posture import CHANNELS


@dataclass(frozen=True, eq=False)
class BoneMotion:
    """Bones as BVH sees them: in the armature's units, and all with the armature's own axes at rest."""

    rotations: Array  # (frames, bones, 4), each from its parent
    places: dict[int, Array]  # (frames, 3) from the parent, for roots and for bones that leave their rest place
    placement: Array  # (frames or 1, 4, 4), the object on the stage


def depth_first(armature: bpy.types.Object) -> list[Any]:
    """The armature's bones, each followed by all that it carries."""
    waiting, bones = [bone for bone in armature.data.bones if not bone.parent][::-1], []
    while waiting:
        bones.append(waiting.pop())
        waiting += bones[-1].children[:][::-1]
    return bones


def parents_among(bones: Sequence[Any]) -> Array:
    """For each bone, its nearest ancestor in the list, or -1."""
    index = {bone.name: number for number, bone in enumerate(bones)}
    parents = []
    for bone in bones:
        parent = bone.parent
        while parent and parent.name not in index:
            parent = parent.parent
        parents.append(index[parent.name] if parent else -1)
    return np.array(parents)


def sample_bones(
    armature: bpy.types.Object, action: bpy.types.Action | None, frames: Array, names: Sequence[str], parents: Array
) -> BoneMotion:
    """`parents` may differ from the armature's own hierarchy. Channels that have no curve stay as they are now.

    Where bones are left out, only the roots are sure to have their places.
    """
    frames = np.asarray(frames, dtype=float)
    found = versions.curves_of(action) if action else ()
    curves = {(curve.data_path, curve.array_index): curve for curve in found if not curve.mute and not curve.is_empty}
    # Bones between the wanted ones move them too.
    carriers = {name for wanted in names for name in _lineage(armature.data.bones[wanted], names)}
    bones = [bone for bone in depth_first(armature) if bone.name in carriers] if carriers - set(names) else None
    every = [bone.name for bone in bones] if bones else list(names)
    posed = [armature.pose.bones[name] for name in every]
    if _follows_curves_alone(armature, posed, {path for path, _ in curves}):
        real_parents = parents_among(posed)
        motion = _from_curves(armature, posed, real_parents, curves, frames)
        if motion and (bones or not np.array_equal(real_parents, parents)):
            motion = _regrouped(motion, posed, real_parents, [every.index(name) for name in names], parents)
        if motion:
            return motion
    return _evaluated(armature, action, frames, names, parents)


def _lineage(bone: Any, known: Sequence[str]) -> Iterator[str]:
    """The bone, and its ancestors up to one that is known."""
    yield bone.name
    while (bone := bone.parent) and bone.name not in known:
        yield bone.name


def _regrouped(
    motion: BoneMotion, bones: Sequence[Any], real_parents: Array, wanted: list[int], parents: Array
) -> BoneMotion | None:
    """Folds the bones in between into the wanted ones. None where a new parent is no ancestor of its child."""
    rotations, places = np.empty((len(wanted), 4, len(motion.rotations)), dtype=np.float32).transpose(2, 0, 1), {}
    for index, (bone, parent) in enumerate(zip(wanted, parents.tolist())):
        turn, place, above = motion.rotations[:, bone], motion.places.get(bone), real_parents[bone]
        while above != (wanted[parent] if parent >= 0 else -1):
            if above < 0:
                return None
            if parent < 0:
                place = quat.rotate(motion.rotations[:, above], _offset(bones[bone]) if place is None else place)
                place += motion.places.get(above, _offset(bones[above]))
            turn, above = quat.multiply(motion.rotations[:, above], turn), real_parents[above]
        rotations[:, index] = turn
        if parent < 0 and place is not None:
            places[index] = place
    return BoneMotion(rotations, places, motion.placement)


def _offset(bone: Any) -> Array:
    return np.array(bone.bone.head_local - bone.parent.bone.head_local if bone.parent else bone.bone.head_local)


def _follows_curves_alone(armature: bpy.types.Object, bones: Sequence[Any], paths: set[str]) -> bool:
    animation, carrier = armature.animation_data, armature.parent
    while carrier and not carrier.animation_data and not carrier.constraints:
        carrier = carrier.parent
    if carrier or armature.constraints:
        return False
    if any(path.removeprefix("delta_") in CHANNELS or ".constraints[" in path for path in paths):
        return False
    if animation and (animation.drivers or any(track.strips and not track.mute for track in animation.nla_tracks)):
        return False
    return all(
        bone.bone.use_inherit_rotation
        and bone.bone.use_local_location
        and not any(rule.enabled and rule.influence for rule in bone.constraints)
        for bone in bones
    )


def _from_curves(
    armature: bpy.types.Object, bones: Sequence[Any], parents: Array, curves: dict[tuple[str, int], Any], frames: Array
) -> BoneMotion | None:
    """None where a bone is scaled, which only Blender's own evaluation gets right."""

    paths, wanted = {path for path, _ in curves}, frames.astype(np.float32)

    def channel(bone: Any, name: str, into: Array) -> Array:
        path = bone_path(bone.name, name)
        for index, value in enumerate(getattr(bone, name)[:]):
            into[index] = read_curve(curve, wanted) if (curve := curves.get((path, index))) else value
        return into

    def changed(bone: Any, name: str, rest: float) -> Array | None:
        if bone_path(bone.name, name) in paths or getattr(bone, name)[:] != (rest,) * 3:
            values = channel(bone, name, np.empty((3, len(frames))))
            return values if np.abs(values - rest).max() > 1e-4 * rest else None
        return None

    rest = np.empty((len(armature.data.bones), 4, 4), dtype=np.float32)
    armature.data.bones.foreach_get("matrix_local", rest.ravel())
    rest = rest[[armature.data.bones.find(bone.name) for bone in bones]].swapaxes(1, 2)
    rotations = np.empty((len(bones), 4, len(frames)), dtype=np.float32)
    places = {}
    for index, (bone, parent, turn) in enumerate(zip(bones, parents.tolist(), rotations)):
        if changed(bone, "scale", 1.0) is not None:
            return None
        channel(bone, rotation_channel(mode := bone.rotation_mode), turn)
        if mode != "QUATERNION":
            turn[:] = unspelled(turn.T, mode).T
        shift = changed(bone, "location", 0.0)
        if parent < 0 or (shift is not None and not bone.bone.use_connect):
            offset = rest[index, :3, 3] - (rest[parent, :3, 3] if parent >= 0 else 0.0)
            places[index] = offset + (np.zeros((len(frames), 3)) if shift is None else shift.T @ rest[index, :3, :3].T)
    rotations /= np.maximum(np.sqrt(np.einsum("bcf,bcf->bf", rotations, rotations)), 1e-12)[:, None]
    rotations[:, 1:] = rest[:, :3, :3] @ rotations[:, 1:]
    return BoneMotion(rotations.transpose(2, 0, 1), places, np.array([armature.matrix_world]))


def _evaluated(
    armature: bpy.types.Object, action: bpy.types.Action | None, frames: Array, names: Sequence[str], parents: Array
) -> BoneMotion:
    slots = [armature.pose.bones.find(name) for name in names]
    matrices = np.empty((len(frames), len(slots), 4, 4), dtype=np.float32)
    placements = np.empty((len(frames), 4, 4))
    every_bone = np.empty((len(armature.pose.bones), 4, 4), dtype=np.float32)
    with understudy(armature, action) as (scene, copy):
        for row, frame in enumerate(frames.tolist()):
            scene.frame_set(int(frame // 1), subframe=frame % 1)
            posed = copy.evaluated_get(scene.view_layers[0].depsgraph)
            posed.pose.bones.foreach_get("matrix", every_bone.ravel())
            matrices[row], placements[row] = every_bone[slots], posed.matrix_world
    bones = [armature.data.bones[name] for name in names]
    rest = np.array([bone.matrix_local.to_quaternion() for bone in bones])
    # Blender stores matrices column by column.
    posed_axes = quat.normalized(matrices[..., :3, :3].astype(float)).swapaxes(-1, -2)
    world, heads = quat.multiply(quat.from_matrix(posed_axes), quat.inverse(rest)), matrices[..., 3, :3]
    rooted = (parents >= 0)[:, None]
    unturn = np.where(rooted, quat.inverse(world[:, parents]), quat.IDENTITY)
    places = quat.rotate(unturn, heads - rooted * heads[:, parents])
    rest_heads = np.array([bone.head_local for bone in bones])
    strays = np.abs(places - (rest_heads - rooted * rest_heads[parents])).max(axis=(0, 2))
    moved = np.flatnonzero((parents < 0) | (strays > 1e-4 * np.ptp(rest_heads, axis=0).max()))
    return BoneMotion(quat.multiply(unturn, world), {int(bone): places[:, bone] for bone in moved}, placements)


@contextmanager
def understudy(armature: bpy.types.Object, action: bpy.types.Action | None) -> Iterator[tuple[Any, Any]]:
    """A copy alone in a scene of its own, so that no mesh is deformed and the user's frame and pose stay."""
    scene, copy = bpy.data.scenes.new("Sampling"), armature.copy()
    try:
        copy.hide_viewport = False
        if not (armature.animation_data and armature.animation_data.action == action):
            versions.assign_action(copy, action)
        scene.collection.objects.link(copy)
        yield scene, copy
    finally:
        bpy.data.objects.remove(copy)
        bpy.data.scenes.remove(scene)
