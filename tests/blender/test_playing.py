"""Settings and stage cues, live and baked. Nothing that they change may stay in the director's data."""

import wave

import bpy
import pytest
from bl_ext.user_default.virtual_theater.addon import versions
from bl_ext.user_default.virtual_theater.addon.cast.actors import add_actor
from bl_ext.user_default.virtual_theater.addon.film.shots import cut_to_speakers
from bl_ext.user_default.virtual_theater.addon.live import current, session
from bl_ext.user_default.virtual_theater.addon.playing import settings
from bl_ext.user_default.virtual_theater.addon.playing.plays import walkthrough_of
from bl_ext.user_default.virtual_theater.addon.scripts import set_script
from bl_ext.user_default.virtual_theater.addon.stage import curtain, looks
from bl_ext.user_default.virtual_theater.addon.stage.building import build_stage
from bl_ext.user_default.virtual_theater.addon.stage.furniture import add_piece
from stand_ins import until

SCRIPT = """# Act 1

ANN
It is rather a long way to the second act. [[light blackout 0.5s]]

# Act 2

[[Ann: place bench]] [[light night 0s]] [[curtain close 0.2s]] [[camera close_up on Ann]] [[sound door_bell]]

ANN
Two.
"""


@pytest.fixture
def scene(tmp_path):
    """Act 1 has a desk, and Act 2 a bench, Ann in a dress, and the bell and the table elsewhere. Act 1 is shown."""
    scene = bpy.context.scene
    scene.theater.osc_port = scene.theater.web_port = 0
    build_stage(scene)
    ann = add_actor("Ann", detail="SIMPLE", top="SUIT")
    desk, bench, table, bell = (
        add_piece(scene, model, model.title(), (x, 1), 0)
        for x, model in zip((-2, 2, 0, 3), ("desk", "bench", "table", "bell"))
    )
    with wave.open(str(tmp_path / "Door Bell.wav"), "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(4000))
    bpy.ops.theater.add_sound(filepath=str(tmp_path / "Door Bell.wav"))
    set_script(scene, "Two Acts", SCRIPT)
    for name, piece in (("Act 1", desk), ("Act 2", bench)):
        bpy.ops.theater.add_setting(name=name)
        change("ONLY", piece)
    change("OWN", ann, table, bell)
    ann.theater_actor.look.top, table.location.x, bell.location.x = "DRESS", -1, -3
    scene.theater_playing.active_setting = 0
    bpy.context.view_layer.update()
    yield scene
    session.stop()


def change(how, *things):
    for thing in bpy.context.view_layer.objects:
        thing.select_set(thing in things)
    bpy.ops.theater.change_setting(change=how)


def as_she_left_it():
    scene = bpy.context.scene
    bpy.context.view_layer.update()
    things = {
        o.name: (o.visible_get(), o.hide_render, o.location[:], set(o.keys()) - set(dir(o))) for o in scene.objects
    }
    worn = [(slot.material.name, slot.material.diffuse_color[:]) for slot in scene.objects["Ann body"].material_slots]
    return things, worn, looks.current(scene), curtain.opening(scene), scene.camera.name, len(scene.timeline_markers)


def seen(name):
    """The x of everything of that name that is visible, doubles included."""
    bpy.context.view_layer.update()
    things = [o for o in bpy.context.scene.objects if o.type == "MESH" and o.name.strip("~").split(".")[0] == name]
    return [round(o.matrix_world.translation.x, 2) for o in things if o.visible_get()]


def clothes():
    (body,) = [o for o in bpy.context.scene.objects if "Ann body" in o.name and o.visible_get()]
    return len(body.data.vertices)


def assert_act_2(suit):
    scene = bpy.context.scene
    assert [seen(name) for name in ("Desk", "Bench", "Table", "Bell")] == [[], [2], [-1], [-3]]
    assert clothes() != suit
    assert looks.current(scene)["Back"] == pytest.approx(looks.saved(scene, "night")["Back"], abs=1e-4)
    assert curtain.opening(scene) == pytest.approx(0, abs=1e-4)
    assert scene.camera.name.startswith("~Close-up")
    assert abs(scene.camera.location.x - 2) < 0.6


def test_each_setting_keeps_its_own_pieces_places_and_costume(scene):
    ann = scene.objects["Ann"]
    assert (ann.theater_actor.look.top, seen("Bench"), seen("Table")) == ("SUIT", [], [0])
    play = walkthrough_of(scene)
    last = play.after(len(play.beats) - 1)
    assert (last.setting, last.stances["ann"].seat, round(last.props["bell"][0][0], 2)) == ("act_2", "bench", -3)
    assert "bench" not in play.plan(play.before(0)).of_kind("seat")
    settings.show(scene, "act_2")
    assert (ann.theater_actor.look.top, seen("Desk"), seen("Table")) == ("DRESS", [], [-1])
    assert walkthrough_of(scene).bundle.settings == play.bundle.settings
    bpy.ops.theater.remove_setting()
    assert (ann.theater_actor.look.top, seen("Desk"), seen("Bench"), seen("Table")) == ("SUIT", [-2], [2], [0])


def test_live_cues_show_and_leave_no_trace_by_save_undo_or_stop(scene, tmp_path):
    before, suit = as_she_left_it(), clothes()
    bpy.ops.ed.undo_push()
    bpy.ops.theater.run_play(beat=2)
    until(lambda: current.status.get("play", {}).get("state") == "ended")
    assert_act_2(suit)
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "live.blend"), copy=True)
    assert as_she_left_it() == before
    for _ in range(2):
        session.tick()
        bpy.ops.ed.undo_push()
    bpy.ops.ed.undo()
    assert as_she_left_it() == before
    session.tick()
    assert_act_2(suit)
    bpy.data.lights["House"].energy = 123
    bpy.ops.theater.stop_rehearsal()
    assert bpy.data.lights["House"].energy == 123, "her own change during the rehearsal is hers to keep"
    looks.show(bpy.context.scene, {"House": before[2]["House"]})
    assert as_she_left_it() == before
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "live.blend"))
    assert as_she_left_it() == before


def test_the_baked_play_has_its_cues_and_is_put_away_whole(scene):
    before, suit = as_she_left_it(), clothes()
    bpy.ops.theater.bake_play()
    assert [line.text for line in scene.theater.subtitles][-1] == "Two."
    assert ([seen(name) for name in ("Desk", "Bench", "Table", "Bell")], clothes()) == ([[-2], [], [0], [3]], suit)
    cut = max(marker.frame for marker in scene.timeline_markers)
    bells = [strip for strip in versions.strips_of(scene) if strip.name.startswith("Door Bell")]
    assert list(map(versions.sound_start, bells)) == [cut]
    scene.frame_set(cut - 6)
    assert 0.1 < looks.current(scene)["Front"][0] < 0.7
    scene.frame_set(scene.frame_end)
    assert_act_2(suit)
    bpy.ops.theater.put_take_away()
    assert as_she_left_it() == before

    bpy.ops.theater.bake_take()
    cut_to_speakers(scene)
    cuts = sorted((marker.frame, marker.camera.name) for marker in scene.timeline_markers)
    assert [name for _, name in cuts][:2] == ["House Camera", "Close-up"]
    assert cuts[-1][0] == cut
