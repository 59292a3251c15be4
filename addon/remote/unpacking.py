"""Turns a fetched model into a .blend of this computer's own making. It runs in a Blender with no window."""

import math
from pathlib import Path
from typing import Any

import addon_utils
import bpy
from mathutils import Matrix, Vector

from ...animations.skeleton import JOINTS, PARENTS
from ...errors import TheaterError
from ...rehearsal.remote.download import contents
from ...saving import draft_of
from ...storyboards import scenery
from ..cast.bones import editing
from ..headless.jobs import announce
from .marks import VISITING

_Z_UP = Matrix.Rotation(-math.pi / 2, 4, "X")  # the importer takes every model to be Y up
_SHORTEST_BONE = 0.002


def unpack(file: str, index: str, target: str) -> None:
    """`file` is the server's whole answer. Each object is named as its node."""
    listed = scenery.read_index(Path(index).read_bytes())
    glb = contents(Path(file).read_bytes(), listed.model)
    scenery.check_model(glb)
    model = Path(file).with_suffix(".glb")
    model.write_bytes(glb)
    bpy.ops.wm.read_homefile(use_empty=True)
    addon_utils.enable("io_scene_gltf2", default_set=True)
    announce("Opening the scenery 20%")
    try:
        bpy.ops.import_scene.gltf(filepath=str(model), merge_vertices=True, guess_original_bind_pose=False)
        announce("Opening the scenery 80%")
        meshes: dict[str, Any] = {thing.node: bpy.data.objects[thing.node].data for thing in listed.things}
        bpy.data.batch_remove([*bpy.data.objects, *bpy.data.actions])
        for mesh in set(meshes.values()):
            mesh.transform(_Z_UP, shape_keys=True)
        armatures = {role: _armature(actor) for role, actor in listed.actors.items()}
        things = [_thing(thing.node, meshes[thing.node], armatures.get(thing.role)) for thing in listed.things]
    except (RuntimeError, *scenery.MISSHAPEN) as error:
        raise TheaterError(scenery.DAMAGED) from error
    for kind in ("objects", "meshes", "armatures", "materials", "images", "node_groups"):
        for block in getattr(bpy.data, kind):
            for note in list(block.keys()):
                del block[note]
            block[VISITING] = True
    with draft_of(Path(target)) as draft:
        bpy.data.libraries.write(str(draft), {*armatures.values(), *things})


def _armature(actor: scenery.Actor) -> bpy.types.Object:
    made = bpy.data.objects.new(actor.node, bpy.data.armatures.new(actor.node))
    made.data.display_type = "WIRE"
    bpy.context.scene.collection.objects.link(made)
    with editing(made) as bones:
        for name, parent, ends in zip(JOINTS, PARENTS, actor.bones, strict=True):
            bone = bones.new(name)
            bone.head, bone.tail = ends[:3], ends[3:]
            if bone.length < _SHORTEST_BONE:  # a joint that the character lacks; Blender would drop it
                bone.tail = bone.head + Vector((0.0, 0.0, _SHORTEST_BONE))
            bone.parent = bones[JOINTS[parent]] if parent >= 0 else None
    return made


def _thing(node: str, mesh: Any, armature: bpy.types.Object | None) -> bpy.types.Object:
    made = bpy.data.objects.new(node, mesh)
    if armature:
        made.parent = made.modifiers.new("Armature", "ARMATURE").object = armature
        for group in made.vertex_groups:
            group.name = group.name.partition("_")[2]
    return made
