"""The paints, woods and cloths. Each is one ordinary material, made once and then left to the user."""

from typing import Any, NamedTuple

import bpy

from .. import versions
from ..cast.looks import linear

FINISH, SLOTS = "theater_finish", "theater_finishes"  # on a material, and on a mesh


class Finish(NamedTuple):
    color: str  # sRGB
    roughness: float = 0.6
    metallic: float = 0.0
    glow: float = 0.0
    alpha: float = 1.0
    one_sided: bool = False  # invisible from behind
    unlit: float = 1.0  # Solid view has no lamps, so what lies outside their beams is painted darker there


FINISHES = {
    "boards": Finish("c48f58", 0.45),
    "boards_worn": Finish("bf8c5a", 0.55),
    "boards_light": Finish("cf9d66", 0.42),
    "boards_dark": Finish("b57f4a", 0.5),
    "black_floor": Finish("57535b", 0.5),
    "black_floor_worn": Finish("5d5961", 0.55),
    "wall": Finish("588580", 0.9, one_sided=True),
    "wall_moulding": Finish("76a098", 0.9, one_sided=True),
    "black_wall": Finish("4a4852", 0.9, one_sided=True),
    "panelling": Finish("8a5634", 0.5, one_sided=True),
    "plaster": Finish("f0dfbd", 0.8, one_sided=True),
    "house_wall": Finish("6b252b", 0.9, one_sided=True, unlit=0.3),
    "house_panelling": Finish("7a4a2c", 0.5, one_sided=True, unlit=0.35),
    "house_plaster": Finish("e8bd88", 0.8, one_sided=True, unlit=0.3),
    "gilding": Finish("e8b04c", 0.38, 0.35, one_sided=True, unlit=0.7),
    "velvet": Finish("a81a24", 0.9, one_sided=True, unlit=0.8),
    "velvet_fold": Finish("9a1620", 0.9, one_sided=True, unlit=0.5),
    "blue_velvet": Finish("2e416e", 0.9, one_sided=True),
    "blue_velvet_fold": Finish("293a63", 0.9, one_sided=True, unlit=0.6),
    "masking": Finish("26222a", 1.0, one_sided=True),
    "masking_fold": Finish("211e25", 1.0, one_sided=True, unlit=0.6),
    "backstage": Finish("242025", 1.0, one_sided=True, unlit=0.5),
    "backcloth": Finish("4d70a8", 1.0, one_sided=True),
    "painted_sky": Finish("7fa6dc", 1.0, one_sided=True),
    "sconce": Finish("fff0c2", 0.8, one_sided=True),
    "wings": Finish("3d3736", 0.7, unlit=0.7),
    "carpet": Finish("54252b", 1.0, unlit=0.5),
    "plush": Finish("9c1c29", 0.9, unlit=0.4),
    "blue_plush": Finish("3a527d", 0.9, unlit=0.45),
    "seat_frame": Finish("4a271c", 0.5, unlit=0.5),
    "oak": Finish("b47c48", 0.45),
    "walnut": Finish("74452a", 0.4),
    "mahogany": Finish("5f2f20", 0.35),
    "white_paint": Finish("efe6d2", 0.5),
    "grey_paint": Finish("9a9ca3", 0.7),
    "black": Finish("1e1d21", 0.6),
    "steel": Finish("c9ccd2", 0.3, 0.6),
    "brass": Finish("ebbb55", 0.3, 0.6),
    "green_leather": Finish("2f5f48", 0.5),
    "red_leather": Finish("963029", 0.45),
    "mustard_cloth": Finish("cf9a3c", 0.95),
    "blue_cloth": Finish("456690", 0.95),
    "red_cloth": Finish("93353a", 0.95),
    "linen": Finish("f4efe4", 0.95),
    "paper": Finish("fffdf5", 0.8),
    "ink": Finish("15151a", 0.8),
    "leaf": Finish("4c8545", 0.55),
    "terracotta": Finish("bb6740", 0.85),
    "glass": Finish("dcebf0", 0.1, alpha=0.35),
    "bottle_glass": Finish("2c6339", 0.12),
    "ale": Finish("d98a1f", 0.15),
    "sky": Finish("b4d6f2", 0.9, one_sided=True),
    "screen": Finish("7fb9d6", 0.2, glow=0.4),
    "amber_light": Finish("ffb23e", 0.4, glow=1.0),
    "red_light": Finish("f2493a", 0.4, glow=1.0),
    "shade": Finish("ffe9b8", 0.9),
    "tape": Finish("f6efd8", 0.9),
}


def shader(material: bpy.types.Material) -> Any:
    nodes: Any = material.node_tree.nodes if material.node_tree else ()
    return next((node for node in nodes if node.type == "BSDF_PRINCIPLED"), None)


def paint(material: Any, color: Any) -> None:
    """Sets the colour for Solid view and for renders together."""
    finish = FINISHES.get(material.get(FINISH))
    material.diffuse_color[:3] = [value * (finish.unlit if finish else 1.0) for value in color]
    if surface := shader(material):
        surface.inputs["Base Color"].default_value = surface.inputs["Emission Color"].default_value = (*color, 1.0)


def of_mesh(mesh: Any) -> list[str]:
    """The finish that each material slot was made for."""
    return mesh[SLOTS].split(",") if SLOTS in mesh else []


def color_of(obj: Any) -> Any:
    surface = obj.material_slots and obj.material_slots[0].material and shader(obj.material_slots[0].material)
    return surface.inputs["Base Color"].default_value[:3] if surface else (0.0, 0.0, 0.0)


def repaint(obj: Any, color: Any, alone: bool) -> None:
    """Paints the first finish, and its lighter and darker tones. `alone` spares all else that shares them."""
    used = of_mesh(obj.data)
    if alone and obj.data.users > 1:
        obj.data = obj.data.copy()
    for slot, name in zip(obj.material_slots, used):
        if slot.material and name.startswith(used[0]):
            if alone and (slot.material.users > 1 or slot.material.name == _label(name)):
                slot.material = slot.material.copy()
            tone = sum(linear(FINISHES[name].color)) / sum(linear(FINISHES[used[0]].color))
            paint(slot.material, [min(value * tone, 1.0) for value in color])


def _label(name: str) -> str:
    return f"Stage {name.replace('_', ' ')}"


def material(name: str) -> bpy.types.Material:
    label = _label(name)
    if found := bpy.data.materials.get(label):
        return found
    finish = FINISHES[name]
    made = bpy.data.materials.new(label)
    made[FINISH] = name
    tree = versions.node_tree(made)
    paint(made, linear(finish.color))
    made.diffuse_color[3], made.roughness, made.metallic = finish.alpha, finish.roughness, finish.metallic
    made.specular_intensity = 1.0 - finish.roughness
    for socket, value in {
        "Roughness": finish.roughness,
        "Metallic": finish.metallic,
        "Alpha": finish.alpha,
        "Emission Strength": finish.glow,
        "Specular IOR Level": min(0.5, 1.0 - finish.roughness),
    }.items():
        shader(made).inputs[socket].default_value = value
    if hasattr(made, "cycles"):  # what glows is too faint to be worth the noise of a lamp
        made.cycles.emission_sampling = "NONE"
    if finish.one_sided:
        made.use_backface_culling = True
        _hide_back_in_cycles(tree, shader(made))
    return made


def _hide_back_in_cycles(tree: Any, surface: Any) -> None:
    """Cycles ignores backface culling, so it gets an output of its own that lets the camera through."""
    kinds = ("NewGeometry", "LightPath", "Math", "BsdfTransparent", "MixShader", "OutputMaterial")
    geometry, path, both, clear, mix, output = nodes = [tree.nodes.new(f"ShaderNode{kind}") for kind in kinds]
    for column, node in enumerate(nodes):
        node.location = (200 * column - 500, 700)
    both.operation, output.target = "MULTIPLY", "CYCLES"
    tree.links.new(geometry.outputs["Backfacing"], both.inputs[0])
    tree.links.new(path.outputs["Is Camera Ray"], both.inputs[1])
    for source, socket in zip((both, surface, clear), mix.inputs):
        tree.links.new(source.outputs[0], socket)
    tree.links.new(mix.outputs[0], output.inputs["Surface"])
