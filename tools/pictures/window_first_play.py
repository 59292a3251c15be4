"""The steps of docs/first-play.md, with its own scene."""

import tempfile

from _window import arrange_panels, photograph, prepare
from virtual_theater.cli.extension import PACKAGE
from window import blender_window

_SCENE = (PACKAGE / "docs/first-play.md").read_text(encoding="utf-8").split("```")[1].strip()
_VIEW = "1064x620+4+80"
_STAGE = """
from bl_ext.user_default.virtual_theater.addon.takes import listing, screening
space.show_object_viewport_mesh = False
scene.theater.takes_folder = {folder!r}
bpy.context.window_manager.clipboard = {scene!r}
bpy.ops.theater.paste_script()
bpy.ops.theater.stage_play()
space.region_3d.view_distance, space.region_3d.view_location = 7.6, (1.4, 0, 1.3)
"""
_REHEARSE = ("rehearse", "running", "company", "phones", "screen", "microphones", "audience", "walking", "apps")
_HOLD = "[bpy.app.timers.unregister(session.tick), bpy.app.timers.register(session.tick, first_interval=600)]"
_LISTEN_ON = "space.show_object_viewport_mesh = False; bpy.app.timers.register(session.tick)"
_REPLAY = """
bpy.ops.theater.trim_take(mark="PLAY")
bpy.ops.theater.replay_take()
screening.replay.pause()
screening.replay.seek(screening.replay.sheet.lines[-2].start + 1.5)
"""


def picture(name: str) -> None:
    window.run("space.show_object_viewport_mesh = True")
    photograph(window, f"first-play-{name}.jpg", _VIEW)


with tempfile.TemporaryDirectory() as folder, blender_window(1300, 800) as window:
    prepare(window, opened=("play", "script", "rehearse", "running", "takes", "film"))
    window.run(_STAGE.format(folder=folder, scene=_SCENE))
    picture("staged")

    window.run("space.show_object_viewport_mesh = False")
    arrange_panels(window, ("rehearse", "running"), _REHEARSE)
    window.run("bpy.ops.theater.run_play()")
    window.until(f"'We have nothing' in str(current.status.get('play', {{}}).get('now')) and {_HOLD}", 120)
    picture("running")
    window.run(_LISTEN_ON)
    window.until("current.status['play']['state'] == 'ended'", 120)
    window.run("bpy.ops.theater.stop_rehearsal()")

    arrange_panels(window, ("takes", "film"), ("takes", "film"))
    window.until("listing.entries and not listing.entries[0].recording", 90)
    window.run(_REPLAY)
    picture("take")
