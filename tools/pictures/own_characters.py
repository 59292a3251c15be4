"""A generated Rigify rig, walking and gesturing through its own controls."""

from typing import Any

import bpy
import numpy as np
from _sheets import IMAGES, THREE_QUARTER, look_at, save_sheet, shoot, studio
from bl_ext.user_default.virtual_theater.addon.cast.actors import add_actor
from bl_ext.user_default.virtual_theater.addon.rigs import anatomy
from bl_ext.user_default.virtual_theater.addon.rigs.landmarks import measured_body
from bl_ext.user_default.virtual_theater.addon.rigs.rig import Rig
from bl_ext.user_default.virtual_theater.animations.motion import perform
from bl_ext.user_default.virtual_theater.animations.skeleton import JOINTS
from bl_ext.user_default.virtual_theater.rehearsal.world import STEP, World
from bl_ext.user_default.virtual_theater.storyboards.bundle import Bundle, Role
from bl_ext.user_default.virtual_theater.storyboards.commands import Command

# What is asked for, and the seconds after it at which to look.
MOMENTS = [
    (("walk", 0.0, -0.7), (1.0, 1.25, 1.5)),
    (("gesture", "wave"), (0.9,)),
    (("gesture", "bow"), (1.3,)),
    (("gesture", "think"), (1.3,)),
    (("gesture", "hands_on_hips"), (1.3,)),
    (("gesture", "kneel"), (2.5,)),
]
blender: Any = bpy


def rigify_character() -> Any:
    """One of our figures, skinned to a rig that Rigify generates for it."""
    figure = add_actor("Figure", seed=4, sex=0.0, top="SWEATER", bottom="TROUSERS", hair="BUN", hat="NONE")
    blender.ops.preferences.addon_enable(module="rigify")
    blender.ops.object.armature_human_metarig_add()
    metarig = blender.context.object
    names = dict(zip(JOINTS, anatomy.guess(metarig)))
    blender.ops.object.mode_set(mode="EDIT")
    bones = metarig.data.edit_bones
    for name in ["face", *(bone.name for bone in bones["face"].children_recursive), "breast.L", "breast.R"]:
        bones.remove(bones[name])
    for joint, name in names.items():
        bones[name].head, bones[name].tail = figure.data.bones[joint].head_local, figure.data.bones[joint].tail_local
    bones["spine.005"].head = (bones["spine.004"].head + bones["spine.006"].head) / 2
    blender.ops.object.mode_set(mode="OBJECT")
    blender.ops.pose.rigify_generate()
    rig = blender.data.objects["rig"]
    for part in figure.children:
        part.parent = next(modifier for modifier in part.modifiers if modifier.type == "ARMATURE").object = rig
        for group in part.vertex_groups:
            group.name = f"DEF-{names[group.name]}"
    blender.data.objects.remove(figure)
    return rig


def strip(armature: Any) -> list[Any]:
    blender.context.view_layer.objects.active = armature
    blender.ops.theater.use_as_actor()
    rig, shots = Rig(armature), []
    role = Role("guest", "Guest", measured_body(armature, rig), (0.0, 1.0, 0.0), 0.0)
    for (verb, *values), seconds in MOMENTS:
        world = World(Bundle(roles=(role,)))
        world.obey(Command("guest", verb, tuple(values)))
        for moment in seconds:
            while world.time < moment - STEP / 2:
                world.step()
            pose = perform(world.actors, np.array([world.time]), world.bodies, world.clips)
            rig.show(armature, pose)
            look_at((*pose.root[0, :2], 0.95), (1.0, -0.4, 0.1) if verb == "walk" else THREE_QUARTER, 2.1)
            shots.append(shoot(200, 400))
    return shots


if __name__ == "__main__":
    studio()
    save_sheet(IMAGES / "own-character.jpg", strip(rigify_character()), 8)
