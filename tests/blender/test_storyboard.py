import base64
import re

import bpy
import numpy as np
import pytest
from bl_ext.user_default.virtual_theater.addon.cast.actors import add_actor
from bl_ext.user_default.virtual_theater.addon.playing.plays import walkthrough_of
from bl_ext.user_default.virtual_theater.addon.scripts import set_script
from bl_ext.user_default.virtual_theater.rehearsal.playing.check import check

SCRIPT = """
ANN
Here I am.

ANN
Still here.

Ann leaves. [[Ann: exit wing_down_left]]
"""


@pytest.mark.parametrize(("name", "sitter"), [("interview", "Interviewer"), ("restaurant", "Nadia")])
@pytest.mark.once
def test_an_example_opens_seated_runs_two_to_four_minutes_and_passes_check(name, sitter):
    bpy.ops.theater.load_example(name=name)
    bpy.context.view_layer.update()
    actor, play = bpy.data.objects[sitter], walkthrough_of(bpy.context.scene)
    assert (actor.matrix_world @ actor.pose.bones["Hips"].head).z < 0.7
    assert 120 < play.timing().total < 240
    # The manager is meant to be behind the plant.
    assert [finding for finding in check(play) if "hidden by Plant" not in finding.message] == []
    verbs = {cue.verb for beat in play.beats for cue in beat.cues}
    assert {"gesture", "light", "curtain", "sit"} <= verbs


def test_pictures_show_who_is_on_stage_and_the_file_is_left_alone(tmp_path):
    scene = bpy.context.scene
    set_script(scene, "Alone", SCRIPT)
    with pytest.raises(RuntimeError, match="Stage This Play"):
        bpy.ops.theater.make_storyboard(directory=str(tmp_path))
    bpy.ops.theater.build_stage()
    add_actor("Ann", detail="SIMPLE", top="ROBE", top_color="#ff00ff")
    before = bpy.data.objects.keys(), scene.render.engine, scene.camera
    bpy.ops.theater.make_storyboard(directory=str(tmp_path))
    assert (bpy.data.objects.keys(), scene.render.engine, scene.camera) == before
    shares = []
    for picture in re.findall(r'base64,([^"]+)', (tmp_path / "index.html").read_text("utf-8")):
        (tmp_path / "picture.jpg").write_bytes(base64.b64decode(picture))
        red, green, blue, _ = np.reshape(bpy.data.images.load(str(tmp_path / "picture.jpg")).pixels[:], (-1, 4)).T
        shares.append(np.mean((red > green + 0.4) & (blue > green + 0.4)))
    present, gone = shares
    assert present > 0.02
    assert gone == 0
