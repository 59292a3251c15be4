"""The Blocking panel in a real window: its list, its dialog, undo, and the play running at once."""

from window import blender_window

SCRIPT = "A room with a sofa.\n\nANN\nIs anybody there?\n\nEnter BEN.\n\nBEN\nOnly me. [[sitt sofa]]\n"
PREPARE = f"""
from bl_ext.user_default.virtual_theater.addon import scripts
from bl_ext.user_default.virtual_theater.addon.blocking import clock, listing
from bl_ext.user_default.virtual_theater.addon.live import current
from bl_ext.user_default.virtual_theater.panels import blocking
theater, desk = bpy.ops.theater, bpy.context.window_manager.theater_blocking
bpy.context.scene.theater.osc_port = bpy.context.scene.theater.web_port = 0
scripts.set_script(bpy.context.scene, "Sketch", {SCRIPT!r})
text = lambda: bpy.context.scene.theater.script.as_string()
ben = lambda: [round(value, 1) for value in bpy.data.objects["Ben"].location[:2]]
def press(key):
    for value in ("PRESS", "RELEASE"):
        bpy.context.window.event_simulate(key, value, x=300, y=300)
"""


def test_a_director_stages_drags_undoes_edits_a_cue_and_runs_the_play():
    with blender_window(900, 600, ["--enable-event-simulate"]) as window:
        window.draw_lightly()
        window.run(PREPARE)
        window.run("theater.stage_play('INVOKE_DEFAULT')")
        window.until("bpy.context.scene.theater_blocking.line == 1")
        window.run("bpy.ops.wm.call_panel(name='THEATER_PT_blocking')")
        window.until("len(desk.rows) == 4")
        window.until("listing.shown().clock(3) and not bpy.app.timers.is_registered(clock._advance)")
        window.run("press('ESC')")

        window.run("theater.go_to_line(line=3); bpy.ops.ed.undo_push(message='Line')")
        before = window.run("ben()")
        window.run("bpy.data.objects['Ben'].location = (2, -1, 0); theater.set_blocking(); bpy.ops.ed.undo_push()")
        assert window.run("'[[move 2 -1, meanwhile]] Only me.' in text(), ben()") == [True, [2, -1]]
        window.run("bpy.ops.ed.undo()")
        assert window.run("'move 2 -1' in text(), ben()") == [False, before]

        window.run("theater.edit_cue('INVOKE_DEFAULT', verb='gesture', what='wave')")
        window.redraw()
        window.run("press('RET')")
        window.until("'[[gesture wave]] Only me.' in text()")

        window.run("theater.run_play(beat=0)")
        window.until("current.session.subtitles() == [('Ann', 'Is anybody there?')]")
        window.run("theater.stop_rehearsal()")
