"""From a script to paper, by the panel and by the command line."""

import csv
import json

import pytest
from serving import theater
from window import blender_window

SCRIPT = "Ann: Is it raining?\n\n(Ben enters.)\n\nBen: Only outside.\n\n(Ann sits.)\n\nAnn: Then stay.\n"


@pytest.mark.once
def test_the_command_stages_a_script_and_prints_it(tmp_path):
    (tmp_path / "rain.txt").write_text(SCRIPT)
    done = theater("storyboard", tmp_path / "rain.txt", "--out", tmp_path / "out", "--pictures", "none", "--json")
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout) == [
        str(tmp_path / "out" / name) for name in ("index.html", "sides.html", "cues.csv")
    ]
    page = (tmp_path / "out/index.html").read_text("utf-8")
    assert "Only outside." in page
    assert 'class="arrow"' in page
    with (tmp_path / "out/cues.csv").open(encoding="utf-8-sig", newline="") as sheet:
        assert ("Ben", "enters") in {(row["Who"], row["Action"].partition(":")[0]) for row in csv.DictReader(sheet)}
    refused = theater("storyboard", "interview", "--out", tmp_path / "rain.txt")
    assert (refused.returncode, refused.stderr.count("\n")) == (1, 1)


def test_the_panel_makes_it_in_the_background_and_can_cancel(tmp_path):
    folder = tmp_path / "sheets"
    with blender_window() as window:
        window.run(f"""
            from bl_ext.user_default.virtual_theater.addon.headless.chores import STORYBOARD
            from bl_ext.user_default.virtual_theater.panels.storyboard import THEATER_PT_paper as panel
            bpy.utils.unregister_class(panel)
            panel.bl_options, panel.bl_order = set(), 0
            bpy.utils.register_class(panel)
            bpy.context.space_data.show_object_viewport_mesh = False
            bpy.ops.theater.new_script()
            bpy.ops.theater.add_actor(name="Ann")
            paper = bpy.context.scene.theater_paper
            paper.folder, paper.pictures = {str(folder)!r}, "NONE"
        """)
        window.show_theater_tab()
        window.run(
            "bpy.ops.theater.make_storyboard(); first = STORYBOARD.running.process; bpy.ops.theater.cancel_storyboard()"
        )
        assert window.run("first.poll()") is not None
        assert not folder.exists()
        window.run("bpy.ops.theater.make_storyboard()")
        window.redraw()
        assert window.until("not STORYBOARD.running and STORYBOARD.outcome", 120) == f"Saved {folder}"
        window.redraw()
    assert "what they do goes in parentheses" in (folder / "sides.html").read_text("utf-8")
