"""Measures an actor's meshes, so that hands find this mouth and stay out of this belly."""

import dataclasses

import bpy
import numpy as np

from ...animations import landmarks
from ...animations.body import Body
from ...animations.quat import Array
from ...animations.skeleton import INDEX
from .rig import Rig

# Straightening a rest pose into the T-pose moves these joints all together, so they show how the mesh moves.
_TRUNK = [INDEX[name] for name in ("LeftUpLeg", "RightUpLeg", "LeftArm", "RightArm")]


def measured_body(armature: bpy.types.Object, rig: Rig) -> Body:
    """The rig's body with landmarks from the meshes at rest, whatever pose the actor is in."""
    meshes = [child for child in armature.children_recursive if child.type == "MESH" and child.parent_type != "BONE"]
    bones = [armature.data.bones.get(rig.bone_names[joint] or "") for joint in _TRUNK]
    if not meshes or not all(bones):
        return rig.body
    placing = _similarity(np.array([bone.head_local for bone in bones]), rig.body.joints[_TRUNK])
    triangles = [_triangles(mesh.data, placing @ _within(armature, mesh)) for mesh in meshes if not mesh.hide_render]
    found = landmarks.measure(rig.body, np.concatenate([np.zeros((0, 3, 3)), *triangles]))
    return dataclasses.replace(rig.body, landmarks=found)


def _within(armature: bpy.types.Object, child: bpy.types.Object) -> Array:
    """The child's place in the armature. World matrices would be stale on an actor who was only just made."""
    matrix = np.array(child.matrix_parent_inverse @ child.matrix_basis)
    return matrix if child.parent == armature else _within(armature, child.parent) @ matrix


def _similarity(points: Array, goals: Array) -> Array:
    """The turn, scale and shift (4, 4) that best lay the points on their goals."""
    start, end = points - points.mean(axis=0), goals - goals.mean(axis=0)
    left, _, right = np.linalg.svd(end.T @ start)
    turn = left @ np.diag([1.0, 1.0, np.linalg.det(left @ right)]) @ right
    matrix = np.eye(4)
    matrix[:3, :3] = turn * np.linalg.norm(end) / np.linalg.norm(start)
    matrix[:3, 3] = goals.mean(axis=0) - matrix[:3, :3] @ points.mean(axis=0)
    return matrix


def _triangles(mesh: bpy.types.Mesh, matrix: Array) -> Array:
    vertices = np.empty(len(mesh.vertices) * 3, np.float32)
    mesh.vertices.foreach_get("co", vertices)
    corners = np.empty(len(mesh.loop_triangles) * 3, np.int32)
    mesh.loop_triangles.foreach_get("vertices", corners)
    return (vertices.reshape(-1, 3) @ matrix[:3, :3].T + matrix[:3, 3])[corners.reshape(-1, 3)]
