"""An actor's materials. Each is one plain colour, so Solid view, EEVEE and Cycles agree."""

from collections.abc import Iterable
from typing import NamedTuple

import bpy

from .. import versions
from .looks import Color, Look, linear, mix

PAINT = "theater_paint"
COMPLEXION = "Complexion"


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
    skin, hair, top, iris = (tuple(look[f"{name}_color"]) for name in ("skin", "hair", "top", "eye"))
    lips = mix(_times(skin, 0.86, 0.56, 0.62), look["lipstick_color"], look["lipstick"])
    lids = mix(_times(skin, 0.93, 0.88, 0.88), look["eye_shadow_color"], 0.8 * look["eye_shadow"])
    return {
        "skin": Paint(skin, 0.58, 0.3),
        "lips": Paint(lips, 0.5 - 0.15 * look["lipstick"], 0.3),
        "eyelids": Paint(lids, 0.58, 0.3),
        "mouth": Paint(linear("#38100f"), 1.0, 0.0),
        "tongue": Paint(linear("#b5535a"), 0.5),
        "teeth": Paint(linear("#fffaf0"), 0.35, 0.4),
        "eye white": Paint(linear("#f7f3ee"), 0.15, 0.5),
        "iris": Paint(iris, 0.15, 0.5),
        "pupil": Paint(linear("#0c0a0a"), 0.15, 0.5),
        "lashes": Paint(linear("#1d1513"), 1.0, 0.0),
        "brows": Paint(_times(hair, 0.55), 0.9, 0.1),
        "hair": Paint(hair, 0.55, 0.25),
        "hair shade": Paint(_times(hair, 0.72), 0.6, 0.2),
        "top": Paint(top),
        "trim": Paint(_contrasting(top, 0.25)),
        "seams": Paint(_contrasting(top, 0.6)),
        "bottom": Paint(look["bottom_color"]),
        "shirt": Paint(look["shirt_color"]),
        "accent": Paint(look["accent_color"], 0.6),
        "apron": Paint(look["apron_color"]),
        "leather": Paint(look["shoe_color"], 0.38, 0.5),
        "dark": Paint(linear("#211d1c"), 0.5, 0.3),
        "brass": Paint(linear("#cdb070"), 0.3, 0.8),
        "hat": Paint(look["hat_color"]),
    }


def painted(
    actor_name: str, meshes: Iterable[bpy.types.Mesh], wanted: Iterable[str], look: Look
) -> dict[str, bpy.types.Material]:
    """A material for each wanted paint: the one that these meshes wear, unless another actor wears it too."""
    worn = [material for mesh in meshes for material in mesh.materials if material and PAINT in material]
    own = {material[PAINT]: material for material in worn if material.users <= worn.count(material)}
    paints = palette(look)
    materials = {}
    for name in wanted:
        materials[name] = own.get(name) or _new_material(f"{actor_name} {name}", name)
        _apply(materials[name], paints[name])
    return materials


def _new_material(name: str, paint: str) -> bpy.types.Material:
    material = bpy.data.materials.new(name)
    material[PAINT] = paint
    versions.node_tree(material)
    return material


def _apply(material: bpy.types.Material, paint: Paint) -> None:
    color = (*paint.color, 1.0)
    if max(abs(a - b) for a, b in zip((*color, paint.roughness), (*material.diffuse_color, material.roughness))) < 1e-6:
        return
    material.diffuse_color, material.roughness = color, paint.roughness
    for node in material.node_tree.nodes:
        if node.type == "BSDF_PRINCIPLED":
            node.inputs["Base Color"].default_value = color
            node.inputs["Roughness"].default_value = paint.roughness
            node.inputs["Specular IOR Level"].default_value = paint.specular
