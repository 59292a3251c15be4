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

_CHANNELS = ("location", "rotation_quaternion", "rotation_euler", "rotation_axis_angle", "scale")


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
    """`parents` may differ from the armature's own hierarchy. Channels that have no curve stay as they are now."""
    frames = np.asarray(frames, dtype=float)
    found = versions.curves_of(action) if action else ()
    curves = {(curve.data_path, curve.array_index): curve for curve in found if not curve.mute and not curve.is_empty}
    bones = [armature.pose.bones[name] for name in names]
    own_hierarchy = all(
        bone.parent == (bones[parent] if parent >= 0 else None) for bone, parent in zip(bones, parents.tolist())
    )
    if own_hierarchy and _follows_curves_alone(armature, bones, {path for path, _ in curves}):
        motion = _from_curves(armature, bones, curves, frames)
        if motion:
            return motion
    return _evaluated(armature, action, frames, names, parents)


def _follows_curves_alone(armature: bpy.types.Object, bones: Sequence[Any], paths: set[str]) -> bool:
    animation, carrier = armature.animation_data, armature.parent
    while carrier and not carrier.animation_data and not carrier.constraints:
        carrier = carrier.parent
    if carrier or armature.constraints:
        return False
    if any(path.removeprefix("delta_") in _CHANNELS or ".constraints[" in path for path in paths):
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
    armature: bpy.types.Object, bones: Sequence[Any], curves: dict[tuple[str, int], Any], frames: Array
) -> BoneMotion | None:
    """None where a bone is scaled, which only Blender's own evaluation gets right."""

    def channel(bone: Any, name: str) -> Array:
        path, now = bone_path(bone.name, name), getattr(bone, name)[:]
        found = [curves.get((path, index)) for index in range(len(now))]
        values = np.empty((len(now), len(frames) if any(found) else 1), dtype=np.float32)
        for row, curve, value in zip(values, found, now):
            row[:] = read_curve(curve, frames) if curve else value
        return values

    rotations = np.empty((len(bones), 4, len(frames)), dtype=np.float32)
    places = {}
    for index, bone in enumerate(bones):
        if np.abs(channel(bone, "scale") - 1).max() > 1e-4:
            return None
        turn = unspelled(channel(bone, rotation_channel(bone.rotation_mode)).T, bone.rotation_mode).T
        rest = np.array(bone.bone.matrix_local, dtype=np.float32)
        rotations[index, 0], rotations[index, 1:] = turn[0], np.einsum("ij,jf->if", rest[:3, :3], turn[1:])
        shift = channel(bone, "location")
        if not bone.parent or (shift.any() and not bone.bone.use_connect):
            offset = rest[:3, 3] - (np.array(bone.parent.bone.head_local) if bone.parent else 0.0)
            places[index] = np.broadcast_to(offset + shift.T @ rest[:3, :3].T.astype(float), (len(frames), 3))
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
