"""Which of an armature's bones are which joints, and how its figure stands in it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import bpy
import numpy as np

from ...animations import quat
from ...animations.body import Body, straighten
from ...animations.quat import Array, Y, Z
from ...animations.reference import REFERENCE
from ...animations.retarget import figure
from ...animations.retarget.mapping import map_bones, missing
from ...animations.retarget.neutral import stands
from ...animations.retarget.tree import Tree
from ...animations.skeleton import INDEX, JOINTS, both
from ...errors import TheaterError
from . import rigify
from .sampling import depth_first, parents_among


@dataclass(frozen=True, eq=False)
class Anatomy:
    """A point of the armature is at `rotate(stand, point) * scale - origin` in the body's own space."""

    body: Body
    turns: Array  # (52, 4), from the rest pose, once it stands, to the T-pose
    joints: Array  # (52, 3), at rest in the armature
    stand: Array
    origin: Array


def _tree(bones: Sequence[Any]) -> Tree:
    heads, tails = (np.array([getattr(bone, end) for bone in bones]) for end in ("head_local", "tail_local"))
    parents = parents_among(bones)
    # Importers invent tails. They can be trusted where most of them end at a child.
    reached = {int(parent) for head, parent in zip(heads, parents) if np.allclose(head, tails[parent], atol=1e-4)}
    trusted = len(reached) > 0.6 * len(set(parents.tolist()))
    return Tree([bone.name for bone in bones], parents.tolist(), heads, tails if trusted else heads, -Y)


def guess(armature: bpy.types.Object) -> tuple[str, ...]:
    """A bone's name for each joint, or ""."""
    if rigify.is_rigify(armature):
        controls = rigify.controls(armature)
        return tuple(controls.get(joint, "") for joint in JOINTS)
    every = depth_first(armature)
    best = np.full(len(JOINTS), -1)
    names = ("",) * len(JOINTS)
    for bones in ([bone for bone in every if bone.use_deform], every):
        if bones and missing(best):
            mapping = map_bones(_tree(bones))
            if len(missing(mapping)) < len(missing(best)):
                best, names = mapping, tuple(bones[bone].name if bone >= 0 else "" for bone in mapping)
    return names


def bone_names(armature: bpy.types.Object) -> tuple[str, ...]:
    """From the armature's table if it has one. Refuses a skeleton that cannot act."""
    bones, table = armature.data.bones, armature.theater_rig.bones
    if table:
        chosen = {row.name: row.bone for row in table if row.bone in bones}
        names = tuple(chosen.get(joint, "") for joint in JOINTS)
    else:
        names = JOINTS if all(joint in bones for joint in JOINTS) else guess(armature)
    if lacking := missing(np.array([0 if name else -1 for name in names])):
        raise TheaterError(f"{armature.name} has no bone for {lacking[0]}. Choose one under Cast > Own Character.")
    if twice := next((name for index, name in enumerate(names) if name and name in names[:index]), ""):
        raise TheaterError(f"{armature.name} uses the bone {twice} for two joints. Mend it under Cast > Own Character.")
    return names


def rests_upright(armature: bpy.types.Object, names: Sequence[str]) -> bool:
    """Skeletons from motion capture may rest with every bone along one axis."""
    heads = np.array([armature.data.bones[name or names[0]].head_local for name in names])
    return stands(heads, np.where([bool(name) for name in names], np.arange(len(names)), -1))


def measure(armature: bpy.types.Object, names: Sequence[str], scale: float) -> Anatomy:
    if armature.theater_actor.is_figure and tuple(names) == JOINTS:
        bones = [armature.data.bones[name] for name in names]
        heads, tails = (np.array([getattr(bone, end) for bone in bones]) for end in ("head_local", "tail_local"))
        return Anatomy(*straighten(heads * scale, tails * scale), heads, quat.IDENTITY, np.zeros(3))
    tree = _tree(depth_first(armature))
    mapping = np.array([tree.names.index(name) if name else -1 for name in names])
    stand = figure.upright(tree.heads, mapping)
    joints, ends = (quat.rotate(stand, at) * scale for at in (tree.heads[mapping], figure.far_ends(tree, mapping)))
    size = figure.leg_bones(joints) / figure.leg_bones(REFERENCE.joints)
    if not size > 1e-9:
        raise TheaterError(f"{armature.name}'s legs have no length. Check its scale, and Cast > Own Character.")
    seat = joints[both("UpLeg")].mean(axis=0)
    if quat.length(joints[0] - seat)[0] > 0.3 * size:
        joints[0] = seat  # the hips' bone is a root on the floor
    heights = _skin(armature) @ quat.rotate(quat.inverse(stand), Z) * scale
    origin = _origin(joints, heights, size)
    crown = float(heights.max()) if len(heights) else float(ends[INDEX["Head"], 2])
    neck = joints[both("Arm"), 2].mean()
    believable = neck + 0.18 * size < crown < neck + 1.5 * size
    body, turns = figure.fit(joints - origin, ends - origin, mapping >= 0, crown - origin[2] if believable else None)
    return Anatomy(body, turns, quat.rotate(quat.inverse(stand), joints) / scale, stand, origin)


def _origin(joints: Array, heights: Array, size: float) -> Array:
    """The floor between the feet: the armature's own origin, if that could be it."""
    ankles = joints[both("Foot")].mean(axis=0)
    floors = [*([heights.min()] if len(heights) else []), 0.0]
    usual = ankles[2] - size * REFERENCE.joints[INDEX["LeftFoot"], 2]
    floor = next((floor for floor in floors if 0 <= ankles[2] - floor < 0.3 * size), usual)
    return np.append(ankles[:2] * (np.hypot(*ankles[:2]) > 0.2 * size), floor)


def _skin(armature: bpy.types.Object) -> Array:
    """The vertices of the armature's meshes at rest, in its own space."""
    points = [np.zeros((0, 3))]
    for child in armature.children_recursive:
        if child.type == "MESH" and child.parent_type != "BONE" and not child.hide_render:
            vertices = np.empty((len(child.data.vertices), 3), dtype=np.float32)
            child.data.vertices.foreach_get("co", vertices.ravel())
            matrix = np.array(armature.matrix_world.inverted_safe() @ child.matrix_world)
            points.append(vertices @ matrix[:3, :3].T + matrix[:3, 3])
    return np.concatenate(points)
