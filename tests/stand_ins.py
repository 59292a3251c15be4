"""Inside Blender: waiting on a rehearsal, and seeing what it does to the scene."""

import time

import bpy
import numpy as np
from bl_ext.user_default.virtual_theater.addon.live import current, session


def until(condition, meanwhile=lambda: None):
    deadline = time.monotonic() + 60
    session.tick()
    while not condition():
        assert time.monotonic() < deadline, (current.message, current.status)
        meanwhile()
        time.sleep(0.02)
        session.tick()


def joints(name):
    bpy.context.view_layer.update()
    actor = bpy.data.objects[name]
    return np.array([actor.matrix_world @ bone.head for bone in actor.pose.bones])


def inventory():
    return {
        "objects": [
            (o.name, o.hide_get(), o.select_get(), o.hide_render, "theater_hidden" in o) for o in bpy.data.objects
        ],
        "data": [len(kind) for kind in (bpy.data.meshes, bpy.data.shape_keys, bpy.data.armatures)],
        "pose": joints("Ann").round(5).tolist(),
    }
