"""A hundred actors as a rehearsal shows them with automatic detail, from the house and from the stage's edge."""

from math import radians
from types import SimpleNamespace
from typing import Any

import bpy
from _sheets import FRONT, IMAGES, look_at, save_sheet, shoot, studio
from bl_ext.user_default.virtual_theater.addon.bundling import Bundler
from bl_ext.user_default.virtual_theater.addon.cast.actors import add_actor
from bl_ext.user_default.virtual_theater.addon.live.view import View
from bl_ext.user_default.virtual_theater.rehearsal import snapshot
from bl_ext.user_default.virtual_theater.rehearsal.world import World
from bl_ext.user_default.virtual_theater.storyboards.commands import Command

studio()
scene: Any = bpy.context.scene
bundler = Bundler()
for number in range(100):
    row, place = divmod(number, 10)
    add_actor(f"a{number}").location = (place * 0.9 - 4.25 + row % 2 * 0.4, row * 0.75 - 3.4, 0)
scene.view_layers[0].update()
world = World(bundler.bundle(scene))
for number in range(100):
    world.obey(Command(f"a{number}", "gesture", (("wave", "shrug", "applaud")[number % 3],)))
    world.obey(Command(f"a{number}", "say", ("Bravo, and all hail!",)))
for _ in range(50):
    world.step()
state = snapshot.restore(snapshot.capture(world), world.bundle)
link: Any = SimpleNamespace(snapshot=state, clips=world.clips, pictures={})
look_at((0, 0, 0), FRONT, 1)
camera, shots = scene.camera, []
camera.data.type, camera.data.lens = "PERSP", 38
for eye, tilt in (((0, -14, 4.6), 72.5), ((-0.2, -6.6, 1.75), 83)):
    camera.location, camera.rotation_euler = eye, (radians(tilt), 0, 0)
    View(scene, world.bundle, bundler.cast, set()).show(scene, link, "")
    for thing in scene.objects:
        thing.hide_render = thing.hide_get()
    shots.append(shoot(1500, 560))
save_sheet(IMAGES / "crowd_detail.jpg", shots, 1)
