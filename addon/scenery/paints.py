"""Turns any material into one that glTF can carry: a flat colour, or one small picture."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import bpy
import numpy as np

from ...animations.quat import Array
from .. import versions
from ..cast.materials import COMPLEXION

LARGEST_PICTURE = 1024
_BAKED_PICTURE, _SWATCH = 512, 32
_NUMBERS = ("Roughness", "Metallic", "Alpha", "Emission Strength")


class Paints:
    """The plain materials are new, so they hold none of the originals' names, paths or notes."""

    def __init__(self, scratch: Path) -> None:
        self.solid: dict[str, tuple[float, ...]] = {}
        self._scratch = scratch
        self._made: dict[object, bpy.types.Material] = {}

    def plain(self, material: Any) -> bpy.types.Material:
        # A costume repaints its materials, so the name alone does not tell them apart.
        key = material and (material.name_full, material.diffuse_color[:])
        if key not in self._made:
            made = self._made[key] = bpy.data.materials.new(f"theater paint {len(self._made)}")
            if material:
                self._copy(material, made)
            else:
                _principled(versions.node_tree(made).nodes).inputs["Base Color"].default_value = made.diffuse_color
            self.solid[made.name] = tuple(round(value, 4) for value in made.diffuse_color)
        return self._made[key]

    def _copy(self, material: Any, made: Any) -> None:
        tree = versions.node_tree(made)
        surface, output = _principled(tree.nodes), _output(material)
        made.diffuse_color, made.use_backface_culling = material.diffuse_color, material.use_backface_culling
        color = surface.inputs["Base Color"]
        color.default_value = material.diffuse_color
        if not output:
            return
        if shader := _principled(_upstream(output)):
            for name in (*_NUMBERS, "Base Color", "Emission Color"):
                surface.inputs[name].default_value = shader.inputs[name].default_value
            if shader.inputs["Emission Color"].is_linked:
                surface.inputs["Emission Strength"].default_value = 0.0
            if shader.inputs["Transmission Weight"].default_value > 0.5:
                surface.inputs["Alpha"].default_value = 0.35
        source = shader.inputs["Base Color"] if shader else output
        feeding = list(_upstream(source))
        tints = [node for node in feeding if node.type in ("VERTEX_COLOR", "ATTRIBUTE")]
        pictures = [node for node in feeding if node.type == "TEX_IMAGE" and node.image and node.image.size[0]]
        if pictures:
            direct = feeding == pictures[:1] and shader
            pixels = _shrunk(pictures[0].image) if direct else _bake(material, _BAKED_PICTURE, tints)
            see_through = bool(direct and shader.inputs["Alpha"].is_linked)
            picture = tree.nodes.new("ShaderNodeTexImage")
            picture.image = self._picture(pixels, see_through)
            tree.links.new(picture.outputs["Color"], color)
            if see_through:
                tree.links.new(picture.outputs["Alpha"], surface.inputs["Alpha"])
            made.diffuse_color[:3] = _mean(pixels)
            return
        if feeding and not any(node.name == COMPLEXION for node in feeding):
            color.default_value[:3] = made.diffuse_color[:3] = _mean(_bake(material, _SWATCH, tints))
        if tints:
            _tint(tree, color)

    def _picture(self, pixels: Array, see_through: bool) -> bpy.types.Image:
        """By way of a file, since the exporter then keeps its format."""
        image = bpy.data.images.new("picture", pixels.shape[1], pixels.shape[0], alpha=see_through)
        image.pixels.foreach_set(pixels.ravel())
        path = self._scratch / f"picture{len(self._made)}.{'png' if see_through else 'jpg'}"
        image.file_format = "PNG" if see_through else "JPEG"
        image.save(filepath=str(path), quality=85)
        return bpy.data.images.load(str(path))


def is_textured(material: Any) -> bool:
    return any(node.type == "TEX_IMAGE" for node in material.node_tree.nodes)


def _principled(nodes: Any) -> Any:
    return next((node for node in nodes if node.type == "BSDF_PRINCIPLED"), None)


def _output(material: Any) -> Any:
    node = versions.uses_nodes(material) and material.node_tree.get_output_node("EEVEE")
    return node.inputs["Surface"] if node and node.inputs["Surface"].is_linked else None


def _upstream(socket: Any) -> Iterator[Any]:
    """The nodes that feed a socket, nearest first, and those inside their groups."""
    found = [link.from_node for link in socket.links]
    for node in found:
        yield node
        inside = node.node_tree.nodes if node.type == "GROUP" and node.node_tree else ()
        feeding = dict.fromkeys((*(link.from_node for each in node.inputs for link in each.links), *inside))
        found += [other for other in feeding if other not in found]


def _tint(tree: Any, color: Any) -> None:
    """The exporter carries vertex colours only for a material that uses them."""
    tint, mix = tree.nodes.new("ShaderNodeVertexColor"), tree.nodes.new("ShaderNodeMix")
    mix.data_type, mix.blend_type = "RGBA", "MULTIPLY"
    mix.inputs["Factor"].default_value, mix.inputs["A"].default_value = 1.0, color.default_value
    tree.links.new(tint.outputs["Color"], mix.inputs["B"])
    tree.links.new(mix.outputs["Result"], color)


def _pixels(image: Any) -> Array:
    """(height, width, 4), in sRGB."""
    values = np.empty(len(image.pixels), np.float32)
    image.pixels.foreach_get(values)
    pixels = values.reshape(image.size[1], image.size[0], 4).clip(0, 1)
    if image.is_float:
        pixels[..., :3] **= 1 / 2.2
    return pixels


def _mean(pixels: Array) -> list[float]:
    colors = pixels[..., :3].reshape(-1, 3)
    return np.where(colors > 0.04045, ((colors + 0.055) / 1.055) ** 2.4, colors / 12.92).mean(axis=0).tolist()


def _shrunk(image: Any) -> Array:
    if (excess := max(image.size) / LARGEST_PICTURE) > 1:
        image.scale(*(max(round(side / excess), 1) for side in image.size))
    return _pixels(image)


def _bake(material: Any, side: int, tints: list[Any]) -> Array:
    """The material's colour over a square that spans its texture space once, with white for vertex colours."""
    scene, square, material = bpy.data.scenes.new("Swatch"), bpy.data.meshes.new("Swatch"), material.copy()
    square.from_pydata([(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0)], [], [(0, 1, 2, 3)])
    square.uv_layers.new()
    square.materials.append(material)
    for name in {getattr(tint, "layer_name", None) or getattr(tint, "attribute_name", "") or "Tint" for tint in tints}:
        square.color_attributes.new(name, "FLOAT_COLOR", "POINT").data.foreach_set("color", [1.0] * 16)
        square.color_attributes.render_color_index = 0
    swatch, tree, output = bpy.data.objects.new("Swatch", square), material.node_tree, _output(material)
    scene.collection.objects.link(swatch)
    shader = _principled(node for node in _upstream(output) if node.id_data == tree)
    if shader and shader.inputs["Base Color"].is_linked:  # a metal has no diffuse colour
        tree.links.new(shader.inputs["Base Color"].links[0].from_socket, output)
    for other in [node for node in tree.nodes if node.type == "OUTPUT_MATERIAL" and node != output.node]:
        tree.nodes.remove(other)
    output.node.target = "ALL"
    target = tree.nodes.active = tree.nodes.new("ShaderNodeTexImage")
    target.image = bpy.data.images.new("Swatch", side, side)
    scene.render.engine, scene.cycles.samples, scene.cycles.use_denoising = "CYCLES", 1, False
    layer = scene.view_layers[0]
    with bpy.context.temp_override(
        scene=scene, view_layer=layer, active_object=swatch, object=swatch, selected_objects=[swatch]
    ):
        layer.update()
        swatch.select_set(True, view_layer=layer)
        for kind in ("EMIT", "DIFFUSE", "GLOSSY"):
            bpy.ops.object.bake(type=kind, pass_filter={"COLOR"}, margin=0)
            if (pixels := _pixels(target.image))[..., :3].any():
                break
    bpy.data.scenes.remove(scene)
    return pixels
