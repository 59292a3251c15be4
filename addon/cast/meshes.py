"""Writes a figure's surfaces into Blender meshes, in place."""

import bpy
import numpy as np

from ...animations.face import UNITS
from ...animations.quat import Array
from ...animations.skeleton import JOINTS
from .figure import Surface
from .materials import COMPLEXION

PARTS = "theater_parts"


def is_cut_as(mesh: bpy.types.Mesh, surface: Surface) -> bool:
    return mesh.get(PARTS) == ",".join(surface.parts) and len(mesh.vertices) == len(surface.points)


def cut(part: bpy.types.Object, surface: Surface) -> None:
    """Gives the object a new mesh with the surface's faces and skin weights."""
    mesh = bpy.data.meshes.new(part.name)
    mesh[PARTS] = ",".join(surface.parts)
    real = np.ones(surface.corners.shape, bool)
    real[:, 3] = surface.corners[:, 3] != surface.corners[:, 2]
    sizes = real.sum(axis=1)
    mesh.vertices.add(len(surface.points))
    mesh.loops.add(int(sizes.sum()))
    mesh.polygons.add(len(sizes))
    mesh.loops.foreach_set("vertex_index", surface.corners[real].astype(np.int32))
    mesh.polygons.foreach_set("loop_start", (np.cumsum(sizes) - sizes).astype(np.int32))
    paints, slots = np.unique(surface.paints, return_inverse=True)
    for _ in paints:
        mesh.materials.append(None)
    mesh.attributes.new("material_index", "INT", "FACE").data.foreach_set("value", slots.astype(np.int32))
    mesh.update(calc_edges=True)
    part.data = mesh
    _skin(part, surface.points["bones"], surface.points["weights"])


def _skin(part: bpy.types.Object, bones: Array, weights: Array) -> None:
    """Blender takes one weight a call, so points that share a bone and a weight go together."""
    points, slots = np.nonzero(weights)
    keys = bones[points, slots].astype(int) * 256 + weights[points, slots]
    order = np.argsort(keys, kind="stable")
    distinct, starts = np.unique(keys[order], return_index=True)
    groups = {bone: part.vertex_groups.new(name=JOINTS[bone]) for bone in np.unique(distinct // 256).tolist()}
    members, bounds = points[order].tolist(), [*starts.tolist(), len(order)]
    for key, start, end in zip(distinct.tolist(), bounds, bounds[1:]):
        groups[key // 256].add(members[start:end], key % 256 / 255, "REPLACE")


def shape(mesh: bpy.types.Mesh, positions: Array) -> None:
    mesh.attributes["position"].data.foreach_set("vector", positions.ravel())
    mesh.update()


def shape_face(part: bpy.types.Object, positions: Array, units: Array) -> None:
    for name, points in zip(("Basis", *UNITS), (positions, *(positions + units))):
        keys = part.data.shape_keys
        block = keys and keys.key_blocks.get(name)
        if not block:
            block = part.shape_key_add(name=name, from_mix=False)
            block.value = 0.0
        block.points.foreach_set("co", points.ravel())


def tint(mesh: bpy.types.Mesh, surface: Surface, blush: float) -> None:
    """The soft redness of cheeks, nose and ears, by which the skin's material multiplies its colour."""
    flush = surface.points["flush"][:, None] / 255 * (0.3 + 0.7 * blush)
    colors = mesh.color_attributes.get(COMPLEXION) or mesh.color_attributes.new(COMPLEXION, "FLOAT_COLOR", "POINT")
    colors.data.foreach_set("color", (1.0 - flush * (0.03, 0.55, 0.45, 0.0)).astype(np.float32).ravel())
