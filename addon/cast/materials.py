"""An actor's materials. Each is one plain colour, so Solid view, EEVEE and Cycles agree."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import bpy

from .. import versions
from ..doubles import STAND_IN
from .looks import Color, Look, linear, mix

PAINT = "theater_paint"
_APPLIED = "theater_applied"
COMPLEXION = "Complexion"
_SOLID_GAIN = 1.45  # Solid view's studio light is dim, and would turn every face grey
_RENDER_GAIN = 0.75  # real skin and cloth reflect less than their colour on a screen suggests


class Paint(NamedTuple):
    color: Color
    roughness: float = 0.85
    specular: float = 0.2


def _times(color: Color, *factors: float) -> Color:
    return tuple(min(level * factor, 1.0) for level, factor in zip(color, factors * 3))


def _contrasting(color: Color, step: float) -> Color:
    """A darker shade, or a lighter one where the colour is too dark to have any."""
    return _times(color, 1.0 - step) if max(color) > 0.035 else tuple(level + 0.03 * step for level in color)


def palette(look: Look) -> dict[str, Paint]:
    skin, hair, top, iris = (look[f"{name}_color"] for name in ("skin", "hair", "top", "eye"))
    bare_lips = mix(_times(skin, 0.86, 0.56, 0.6), _times(skin, 0.8, 0.62, 0.64), look["sex"])
    lids = mix(_times(skin, 0.93, 0.88, 0.88), look["eye_shadow_color"], 0.8 * look["eye_shadow"])
    return {
        "skin": Paint(skin, 0.62, 0.25),
        "lips": Paint(mix(bare_lips, look["lipstick_color"], look["lipstick"]), 0.55 - 0.2 * look["lipstick"], 0.25),
        "eyelids": Paint(lids, 0.62, 0.25),
        "mouth": Paint(linear("#300c0c"), 1.0, 0.0),
        "tongue": Paint(linear("#9c4148"), 0.6),
        "teeth": Paint(linear("#fffaf0"), 0.35, 0.4),
        "eye white": Paint(linear("#f2eee8"), 0.15, 0.5),
        "iris": Paint(iris, 0.15, 0.5),
        "iris rim": Paint(_times(iris, 0.35), 0.15, 0.5),
        "pupil": Paint(linear("#0c0a0a"), 0.15, 0.5),
        "lashes": Paint(linear("#1d1513"), 1.0, 0.0),
        "brows": Paint(_times(hair, 0.5), 1.0, 0.05),
        "hair": Paint(hair, 0.68, 0.15),
        "hair light": Paint(_times(hair, 1.2), 0.68, 0.15),
        "hair shade": Paint(_times(hair, 0.75), 0.75, 0.1),
        "top": Paint(top),
        "trim": Paint(_contrasting(top, 0.25)),
        "seams": Paint(_contrasting(top, 0.6)),
        "bottom": Paint(look["bottom_color"]),
        "shirt": Paint(look["shirt_color"]),
        **{f"{name} shade": Paint(_times(look[f"{name}_color"], 0.55)) for name in ("top", "bottom", "shirt")},
        "accent": Paint(look["accent_color"], 0.6),
        "apron": Paint(look["apron_color"]),
        "leather": Paint(look["shoe_color"], 0.38, 0.5),
        "dark": Paint(linear("#211d1c"), 0.6, 0.3),
        "brass": Paint(linear("#cdb070"), 0.3, 0.8),
        "hat": Paint(look["hat_color"]),
    }


def painted(
    actor_name: str, meshes: Sequence[bpy.types.Mesh], wanted: Iterable[str], look: Look
) -> dict[str, bpy.types.Material]:
    """A material for each wanted paint: the one that these meshes wear, unless something else wears it too."""
    worn = [material for mesh in meshes for material in mesh.materials if material and PAINT in material]
    found = {material[PAINT]: material for material in worn}
    shared = set()
    if any(material.users > worn.count(material) for material in worn):
        others = (mesh for mesh in bpy.data.meshes if mesh.users and mesh not in meshes and STAND_IN not in mesh)
        shared = {material for mesh in others for material in mesh.materials}
    paints, materials = palette(look), {}
    for name in sorted(wanted):
        material = found.get(name)
        if not material or material in shared:
            material = material.copy() if material else _new_material(name)
            material.name = f"{actor_name} {name}"
        _apply(material, paints[name])
        materials[name] = material
    return materials


def stock(look: Look, wanted: Iterable[str], made: dict[object, bpy.types.Material]) -> dict[str, bpy.types.Material]:
    """Disposable materials, shared by all who are given the same `made`."""
    paints = palette(look)
    for name in wanted:
        if (name, paints[name]) not in made:
            material = made[name, paints[name]] = _new_material(name)
            material.name, material[STAND_IN] = f"~{name} {len(made)}", True
            _apply(material, paints[name])
    return {name: made[name, paints[name]] for name in wanted}


def _new_material(paint: str) -> bpy.types.Material:
    material = bpy.data.materials.new(paint)
    material[PAINT] = paint
    tree = versions.node_tree(material)
    if paint == "skin":
        shader = next(node for node in tree.nodes if node.type == "BSDF_PRINCIPLED")
        complexion, tint = tree.nodes.new("ShaderNodeVertexColor"), tree.nodes.new("ShaderNodeMix")
        complexion.layer_name, complexion.location = COMPLEXION, (-600, 100)
        tint.name, tint.data_type, tint.blend_type, tint.location = COMPLEXION, "RGBA", "MULTIPLY", (-400, 300)
        tint.inputs["Factor"].default_value = 1.0
        tree.links.new(complexion.outputs["Color"], tint.inputs["B"])
        tree.links.new(tint.outputs["Result"], shader.inputs["Base Color"])
    return material


def _apply(material: bpy.types.Material, paint: Paint) -> None:
    """Only what has changed is written, so that a material the user has refined keeps its refinements."""
    numbers = [*paint.color, paint.roughness]
    if _APPLIED in material and list(material[_APPLIED]) == numbers:
        return
    material[_APPLIED] = numbers
    material.diffuse_color = (*_times(paint.color, _SOLID_GAIN / (1 + (_SOLID_GAIN - 1) * max(paint.color))), 1.0)
    material.roughness = paint.roughness
    lit = (*_times(paint.color, _RENDER_GAIN), 1.0)
    for node in material.node_tree.nodes:
        if node.type == "BSDF_PRINCIPLED":
            node.inputs["Base Color"].default_value = lit
            node.inputs["Roughness"].default_value = paint.roughness
            node.inputs["Specular IOR Level"].default_value = paint.specular
        elif node.name == COMPLEXION:
            node.inputs["A"].default_value = lit
