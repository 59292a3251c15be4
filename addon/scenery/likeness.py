"""Tells when the scenery must be made again. It looks a little at a time, so that a rehearsal never waits for it."""

import zlib
from collections.abc import Generator
from typing import Any

import bpy
import numpy as np

from ...storyboards.bundle import Bundle
from ..doubles import STAND_IN
from ..live.sweep import own
from ..playing import settings
from ..stage import looks
from ..stage.plan import STRUCK

_PLAIN = {"BOOLEAN", "INT", "FLOAT", "STRING", "ENUM"}
_UNSEEN = {"execution_time", "is_active", "show_expanded", "persistent_uid"}
_BEING_WORKED_ON = ("EDIT", "SCULPT", "VERTEX_PAINT", "WEIGHT_PAINT", "TEXTURE_PAINT")


def likeness(scene_uid: int, bundle: Bundle) -> Generator[None, None, int | None]:
    """Equal for scenes that look and sound alike. None while a mesh is being worked on, which may change anything.

    It holds no reference to Blender's data across a yield.
    """
    scene = next(scene for scene in bpy.data.scenes if scene.session_uid == scene_uid)
    cued = {cue.args for beat in bundle.score.beats for cue in beat.cues if cue.verb == "sound"}
    facts: list[object] = [sorted(cued), bundle.rules.props, bundle.voices.recordings, list(bundle.settings)]
    facts += [[(look.name, looks.saved(scene, look.name)) for look in scene.theater_stage.looks if look.name.strip()]]
    facts += [[(one.name, one.filepath, one.packed_file and one.packed_file.size) for one in bpy.data.sounds]]
    facts += [[(one.name, one.hide_render) for one in bpy.data.collections], settings.fingerprint(scene), bundle.seats]
    things = {thing.name for thing in scene.objects if STAND_IN not in thing}
    things |= {thing.name for one in scene.objects if one.instance_collection for thing in _instanced(one)}
    pictures = {state.shows for rule in bundle.rules.props for state in rule.states}
    materials: set[str] = set()
    for name in sorted(things):
        if thing := bpy.data.objects.get(name):
            if thing.mode in _BEING_WORKED_ON:
                return None
            facts.append(_object(thing, name in pictures))
            materials |= {slot.material.name for slot in thing.material_slots if slot.material}
        yield
    for name in sorted(materials):
        if material := bpy.data.materials.get(name):
            facts.append((material.diffuse_color[:], material.use_backface_culling, _nodes(material.node_tree)))
        yield
    return hash(repr(facts))


def _instanced(thing: Any) -> Any:
    return thing.instance_collection.all_objects


def _object(thing: Any, is_picture: bool) -> object:
    data, slots = thing.data, [slot.name for slot in thing.material_slots]
    facts: list[object] = [thing.name, thing.parent and thing.parent.name, thing.parent_bone, slots]
    facts += [is_picture or thing.get(STRUCK, (0, thing.hide_render))[1], own(thing, "delta_scale")]
    facts += [thing.theater_piece.kind, thing.theater_piece.fixed, thing.theater_piece.automatic]
    facts += [thing.scale[:], *map(_settings, thing.modifiers)]
    if thing.type == "ARMATURE":  # where an actor stands is not part of the scenery
        return facts, thing.get("theater_rig_revision"), _checksum(data.bones, "head_local", 3)
    facts += [thing.location[:], thing.rotation_euler[:], thing.rotation_quaternion[:]]
    if thing.type == "MESH" and data.vertices:
        facts += [_checksum(data.attributes["position"].data, "vector", 3), len(data.loops)]
    elif thing.type == "LIGHT":
        facts += [own(data, "energy"), own(data, "color"), data.type, getattr(data, "spot_size", 0.0)]
    elif thing.type == "CAMERA":
        facts += [data.lens, data.type, data.ortho_scale]
    elif data:
        facts += [getattr(data, "body", ""), [corner[:] for corner in thing.bound_box]]
    return facts


def _checksum(items: Any, name: str, width: int) -> int:
    values = np.empty(len(items) * width, np.float32)
    items.foreach_get(name, values)
    return zlib.crc32(values.data)


def _settings(owner: Any) -> list[object]:
    names = (each.identifier for each in owner.bl_rna.properties if each.type in _PLAIN)
    return [_plain(getattr(owner, name)) for name in names if name not in _UNSEEN]


def _plain(value: Any) -> object:
    return value[:] if hasattr(value, "__getitem__") else getattr(value, "name", value)


def _nodes(tree: Any) -> object:
    return tree and [
        (
            node.name,
            [socket.is_linked or _plain(getattr(socket, "default_value", None)) for socket in node.inputs],
            (image := getattr(node, "image", None)) and (image.name, image.filepath),
            (ramp := getattr(node, "color_ramp", None)) and [(stop.position, stop.color[:]) for stop in ramp.elements],
        )
        for node in tree.nodes
    ]
