"""Actors standing, walking and seated, as the rehearsal would move them. Runs inside Blender."""

from typing import Any

import bpy
import numpy as np
from _sheets import studio
from bl_ext.user_default.virtual_theater.addon.rigs.landmarks import measured_body
from bl_ext.user_default.virtual_theater.addon.rigs.rig import Rig
from bl_ext.user_default.virtual_theater.animations import motion, quat
from bl_ext.user_default.virtual_theater.animations.skeleton import both
from bl_ext.user_default.virtual_theater.rehearsal.world import STEP, World
from bl_ext.user_default.virtual_theater.storyboards.bundle import Bundle, Role
from bl_ext.user_default.virtual_theater.storyboards.commands import Command
from bl_ext.user_default.virtual_theater.storyboards.ground_plan import GroundPlan, Piece
from mathutils import Matrix

SEAT_HEIGHT = 0.46
_FIELD = ((-20.0, -20.0), (20.0, -20.0), (20.0, 20.0), (-20.0, 20.0))


def plain_studio() -> None:
    """With back faces hidden, as they are on a built stage."""
    studio()
    scene: Any = bpy.context.scene
    scene.display.render_aa = "5"
    scene.display.shading.show_backface_culling = True


def strike(actor: Any, doing: str) -> None:
    """Poses an actor at the origin: `standing`, `walking` at full stride, `seated` or `reaching` up."""
    actor.matrix_world = Matrix()
    rig = Rig(actor)
    seats = (Piece("chair", "seat", (0.0, 0.0, 0.0), 0.0, (0.46, 0.46, SEAT_HEIGHT)),) * (doing == "seated")
    role = Role("model", "Model", measured_body(actor, rig), (0.0, 0.0, 0.0), 0.0)
    world = World(Bundle(roles=(role,), plan=GroundPlan(_FIELD, seats)))
    if doing == "walking":
        world.obey(Command("model", "walk", (0.0, -0.7)))
    states, times = [], []
    for _ in range(round(2.5 / STEP) if doing == "walking" else 2):
        world.step()
        states.append(world.actors[0].copy())
        times.append(world.time)
    bodies = world.bodies.rows(np.zeros(len(times), int))
    pose = motion.perform(np.array(states), np.array(times), bodies, world.clips)
    row = int(np.diff(pose.positions(bodies.joints)[:, both("Foot"), 1]).argmax())
    pose = pose.rows(slice(row, row + 1))
    pose.face[:] = 0.0
    if doing == "walking":
        pose.root[:, :2] = 0.0
    if doing == "reaching":
        pose.rotations[0, both("Shoulder")] = quat.about(quat.Y, [-0.45, 0.1])
        pose.rotations[0, both("Arm")] = quat.from_vector(np.array([[0.0, -0.95, 0.0], [0.0, 0.0, 1.5]]))
    rig.show(actor, pose)


def place(thing: Any, x: float, z: float, degrees: float) -> None:
    thing.location, thing.rotation_euler.z = (x, 0.0, z), np.radians(degrees)


def caption(text: str, x: float, z: float, size: float) -> None:
    letters: Any = bpy.data.curves.new(text, "FONT")
    letters.body, letters.size, letters.align_x = text, size, "CENTER"
    ink: Any = bpy.data.materials.get("Ink") or bpy.data.materials.new("Ink")
    ink.diffuse_color, ink.roughness = (0.01, 0.01, 0.015, 1.0), 1.0
    letters.materials.append(ink)
    label: Any = bpy.data.objects.new(text, letters)
    label.location, label.rotation_euler.x = (x, -1.0, z), np.pi / 2
    scene: Any = bpy.context.scene
    scene.collection.objects.link(label)
