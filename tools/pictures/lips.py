"""A mouth saying a line, at the middle of each of its sounds, and an actor who is about to speak."""

from contextlib import closing

import bpy
import numpy as np
from _fittings import caption, plain_studio
from _sheets import FRONT, IMAGES, look_at, save_sheet, shoot
from bl_ext.user_default.virtual_theater.addon.cast.actors import add_actor
from bl_ext.user_default.virtual_theater.addon.rigs.landmarks import measured_body
from bl_ext.user_default.virtual_theater.addon.rigs.rig import Rig
from bl_ext.user_default.virtual_theater.animations import motion
from bl_ext.user_default.virtual_theater.animations.lips import timing
from bl_ext.user_default.virtual_theater.rehearsal.voices import sounds
from bl_ext.user_default.virtual_theater.rehearsal.voices.studio import Studio
from bl_ext.user_default.virtual_theater.rehearsal.world import World
from bl_ext.user_default.virtual_theater.storyboards.bundle import Bundle, Role
from bl_ext.user_default.virtual_theater.storyboards.commands import Command
from bl_ext.user_default.virtual_theater.storyboards.voices import Voice, Voices

LINE, LETTERS = "My poor feet are so warm.", "M y p oo r f ee t are s o w ar m"

plain_studio()
actor = add_actor("Ann", 31, sex=0.0, hair="BOB", height=1.7, age=30, glasses=False, hat="NONE", lipstick=0.5)
rig = Rig(actor)
role = Role("ann", "Ann", measured_body(actor, rig), mode="manual")
world = World(Bundle(roles=(role,), voices=Voices({"ann": Voice(female=True)})))
look_at((0, 0, 1.565), FRONT, 0.27)
shots: list[object] = []


def show(label: str) -> None:
    rig.show(actor, motion.perform(world.actors, np.zeros(1), world.bodies, world.clips))
    caption(label, -0.07, 1.445, 0.024)
    shots.append(shoot(200, 270))
    bpy.data.objects.remove(bpy.data.objects[label])


def run_until(moment: float) -> None:
    while world.time < moment:
        world.step()


show("rest")
world.obey(Command("ann", "typing", (1.0,)))
run_until(0.5)
show("typing")
with closing(Studio()) as world.speech.studio:
    world.obey(Command("ann", "say", (LINE,)))
    world.speech.studio.finished(within=30)
    world.step()
    (sounding,) = world.speech.soundings
    phrase = timing.by_ear(LINE, timing.listen(*sounds.decode(sounds.path_of(sounding.sound).read_bytes())))
    for letters, start, end in zip(LETTERS.split(), phrase.starts, phrase.ends):
        run_until(sounding.time + (start + end) / 2 - 0.008)
        show(letters)
save_sheet(IMAGES / "lips.jpg", shots, 8)
