"""The scenery's model: a copy of each mesh that is seen, in a scene of its own, for Blender's glTF exporter."""

import zlib
from pathlib import Path
from typing import Any

import addon_utils
import bpy
from mathutils import Matrix

from .paints import Paints, is_textured
from .skins import Skin, points_of

_KEPT = {"position", "material_index", "sharp_face", "sharp_edge", "custom_normal"}


class Model:
    def __init__(self, scratch: Path) -> None:
        self.paints, self._scratch = Paints(scratch), scratch
        self._nodes: list[tuple[str, bpy.types.Object, Skin | None]] = []
        self._meshes: dict[object, bpy.types.Mesh] = {}

    def mesh(self, shown: Any, owner: str = "") -> bpy.types.Mesh:
        """A copy of an evaluated object's mesh. Equal ones share it, unless they have different owners."""
        materials = [slot.material and slot.material.original for slot in shown.material_slots] or [None]
        key = zlib.crc32(points_of(shown.data)), shown.data.name, owner
        key += tuple(material and (material.name_full, material.diffuse_color[:]) for material in materials)
        if key not in self._meshes:
            mesh = self._meshes[key] = bpy.data.meshes.new_from_object(shown)
            if not mesh.materials:
                mesh.materials.append(None)
            for slot, material in enumerate(materials):
                mesh.materials[slot] = material
        return self._meshes[key]

    def add(self, mesh: Any, skin: Skin | None = None, original: Any = None, place: Matrix | None = None) -> str:
        """Returns its node."""
        node, copy = f"n{len(self._nodes)}", bpy.data.objects.new("Copy", mesh)
        self._nodes.append((node, copy, skin))
        if mesh.users == 1:
            for slot, material in enumerate(mesh.materials):
                mesh.materials[slot] = self.paints.plain(material)
            _strip(mesh)
            if skin and place:
                skin.bind(copy, original, place)
        return node

    def export(self, skins: list[Skin]) -> bytes:
        """It clears the file of all else, so that nothing of the director's own can be carried along."""
        scene = bpy.context.window.scene = bpy.data.scenes.new("Scenery")
        copies = {copy for _, copy, _ in self._nodes}
        bpy.data.batch_remove([thing for thing in bpy.data.objects if thing not in copies])
        bpy.data.batch_remove([mesh for mesh in bpy.data.meshes if not mesh.users])
        armatures = {skin: skin.armature(scene) for skin in skins}
        for node, copy, skin in self._nodes:
            copy.name, copy.data.name = node, f"mesh {node}"
            scene.collection.objects.link(copy)
            if skin:
                copy.parent = copy.modifiers.new("Skin", "ARMATURE").object = armatures[skin]
        path = self._scratch / "model.glb"
        addon_utils.enable("io_scene_gltf2", default_set=True)
        bpy.ops.export_scene.gltf(
            filepath=str(path),
            use_active_scene=True,
            export_yup=False,
            export_animations=False,
            export_morph_normal=False,
            export_all_vertex_colors=False,
        )
        return path.read_bytes()


def _strip(mesh: Any) -> None:
    """Leaves one set of vertex colours, and of texture coordinates."""
    colors = mesh.color_attributes.default_color_name or mesh.color_attributes.active_color_name
    layers = [layer.name for layer in mesh.uv_layers if layer.active_render]
    kept = {*_KEPT, colors, *layers}
    for name in [each.name for each in mesh.attributes if each.name not in kept and not each.is_internal]:
        mesh.attributes.remove(mesh.attributes[name])
    if colors in mesh.color_attributes:
        mesh.color_attributes.active_color_name = mesh.color_attributes.default_color_name = colors
    if not layers and any(map(is_textured, mesh.materials)):
        mesh.uv_layers.new()
