"""An evening's takes, with one of them being replayed."""

import tempfile

from _window import photograph, prepare
from window import blender_window

_RECORD = """
from pathlib import Path
from bl_ext.user_default.virtual_theater.addon.bundling import Bundler
from bl_ext.user_default.virtual_theater.addon.production import identify
from bl_ext.user_default.virtual_theater.addon.takes import listing, screening
from bl_ext.user_default.virtual_theater.rehearsal import snapshot
from bl_ext.user_default.virtual_theater.rehearsal.takes import recorder, shelf
from bl_ext.user_default.virtual_theater.rehearsal.world import World
from bl_ext.user_default.virtual_theater.storyboards.commands import Command
space.show_object_viewport_mesh = False
bpy.ops.theater.load_example(name="interview")
scene = bpy.context.scene
identify(scene)
scene.theater.takes_folder = {folder!r}
bundle = Bundler().bundle(scene)
for name, rating, seconds in (("", 0, 3), ("Too quick", 2, 9), ("The keeper", 5, 21)):
    world, recording = World(bundle), recorder.Recorder(Path({folder!r}), bundle.title)
    world.obey(Command("", "go"))
    world.obey(Command("evaluator_1", "emotion", ("happy",)))
    for _ in range(60 * seconds):
        recording.record(world, snapshot.capture(world), world.events)
        world.events = []
        world.step()
    recording.close()
    shelf.label(recording.path, name=name, rating=rating, notes="Keep the pause at the door")
shelf.mark(recording.path, 1.5, 20)
scene.theater.take = str(recording.path)
"""
_REPLAY = """
bpy.ops.theater.replay_take()
screening.replay.pause()
screening.replay.seek(screening.replay.sheet.lines[-3].start + 0.8)
space.region_3d.view_perspective, space.show_object_viewport_mesh = "CAMERA", True
space.region_3d.view_camera_zoom, space.region_3d.view_camera_offset = 45, (0.05, 0.0)
"""

with tempfile.TemporaryDirectory() as folder, blender_window(1300, 800) as window:
    prepare(window, opened=("takes",), shown=("takes",))
    window.run(_RECORD.format(folder=folder))
    window.until("len(listing.entries) == 3", 90)
    window.run(_REPLAY)
    photograph(window, "takes.jpg", "1064x620+4+80")
