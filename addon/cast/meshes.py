"""Writes a figure's surfaces into Blender meshes, in place."""

from collections.abc import Sequence

import bmesh
import bpy
import numpy as np

from ...animations.face import UNITS
from ...animations.quat import Array
from ...animations.skeleton import JOINTS
from .figure import Surface
from .materials import COMPLEXION, PAINT

PARTS = "theater_parts"
_PAINTED = "theater_painted"


def cut(part: bpy.types.Object, surface: Surface) -> None:
    """Gives the object's mesh the surface's faces and skin weights, unless it has them."""
    mesh = part.data
    if mesh.get(PARTS) == surface.signature and len(mesh.vertices) == len(surface.points):
        return
    part.vertex_groups.clear()
    if mesh.vertices:
        # By way of a BMesh, because that keeps the shape keys, and so the face's animation.
        pattern, carrier = bpy.data.meshes.new("Pattern"), bmesh.new()
        fill(pattern, surface)
        carrier.from_mesh(pattern)
        carrier.to_mesh(mesh)
        carrier.free()
        bpy.data.meshes.remove(pattern)
    else:
        fill(mesh, surface)
    skin(part, surface.points["bones"], surface.points["weights"])
    mesh[PARTS] = surface.signature
    mesh.pop(_PAINTED, None)


def fill(mesh: bpy.types.Mesh, surface: Surface) -> None:
    real = np.ones(surface.corners.shape, bool)
    real[:, 3] = surface.corners[:, 3] != surface.corners[:, 2]
    sizes = real.sum(axis=1)
    mesh.vertices.add(len(surface.points))
    mesh.loops.add(int(sizes.sum()))
    mesh.polygons.add(len(sizes))
    mesh.loops.foreach_set("vertex_index", surface.corners[real].astype(np.int32))
    mesh.polygons.foreach_set("loop_start", (np.cumsum(sizes) - sizes).astype(np.int32))
    mesh.update(calc_edges=True)


def skin(part: bpy.types.Object, bones: Array, weights: Array, names: Sequence[str] = JOINTS) -> None:
    """Blender takes one weight a call, so points that share a bone and a weight go together."""
    points, slots = np.nonzero(weights)
    keys = bones[points, slots].astype(int) * 256 + weights[points, slots]
    order = np.argsort(keys, kind="stable")
    distinct, starts = np.unique(keys[order], return_index=True)
    groups = {bone: part.vertex_groups.new(name=names[bone]) for bone in np.unique(distinct // 256).tolist()}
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


def paint(mesh: bpy.types.Mesh, surface: Surface, materials: dict[str, bpy.types.Material], blush: float) -> None:
    """A material that the user put in a slot stays there until the mesh is cut again."""
    if _PAINTED not in mesh:
        mesh.materials.clear()
        for name in surface.paints:
            mesh.materials.append(materials[name])
        mesh.polygons.foreach_set("material_index", surface.slots)
        mesh[_PAINTED] = True
    for slot, worn in enumerate(mesh.materials):
        if worn and PAINT in worn and (own := materials.get(worn[PAINT], worn)) != worn:
            mesh.materials[slot] = own
    # The skin's material multiplies its colour by this soft redness of the cheeks, nose and ears.
    flush = surface.points["flush"][:, None] / 255 * (0.3 + 0.7 * blush)
    colors = mesh.color_attributes.get(COMPLEXION) or mesh.color_attributes.new(COMPLEXION, "FLOAT_COLOR", "POINT")
    colors.data.foreach_set("color", (1.0 - flush * (0.03, 0.55, 0.45, 0.0)).astype(np.float32).ravel())
