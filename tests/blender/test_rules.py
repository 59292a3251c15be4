import bpy
from bl_ext.user_default.virtual_theater.addon import versions
from bl_ext.user_default.virtual_theater.addon.live import current, session
from bl_ext.user_default.virtual_theater.addon.rules.data import rules_of
from bl_ext.user_default.virtual_theater.storyboards.examples.example import example
from stand_ins import until


def shown():
    return [name for name in ("Football", "Weather") if not bpy.data.objects[name].hide_viewport]


def test_the_pubs_rules_are_in_its_panels_and_its_states_show_live_and_baked(tmp_path):
    bpy.ops.theater.load_example(name="pub")
    bpy.context.view_layer.objects.active = bpy.data.objects["Jukebox"]
    bpy.ops.theater.add_rule(kind="STATE")
    assert bpy.context.object.theater_rules.states[3].name == "State 4"
    bpy.ops.theater.remove_rule(kind="STATE", index=3)
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "pub.blend"))
    bpy.ops.wm.revert_mainfile()
    scene, written = bpy.context.scene, example("pub").rules
    assert {rule.prop: (rule.states, rule.users, rule.effects) for rule in rules_of(scene).props} == {
        rule.prop: (rule.states, rule.users, rule.effects) for rule in written.props
    }
    assert (rules_of(scene).posted, rules_of(scene).effects) == (written.posted, written.effects)

    scene.theater.osc_port = scene.theater.web_port = 0
    bpy.data.objects["Jukebox"].theater_rules.remote = True
    bpy.ops.theater.start_rehearsal()
    try:
        current.command("barman", "use", "television")
        current.command("customer_2", "use", "jukebox")
        until(lambda: shown() == ["Weather"] and current.status["props"]["jukebox"] == "tune_1")
        heard = current.session.link.snapshot["time"]
        until(lambda: current.session.link.snapshot["time"] > heard + 0.3)
    finally:
        session.stop()
    assert shown() == ["Football"]

    bpy.ops.theater.bake_take()
    assert shown() == ["Football"]
    scene.frame_set(scene.frame_end)
    assert shown() == ["Weather"]
    (music,) = [strip for strip in versions.strips_of(scene) if strip.sound.name == "Last Orders Jig"]
    start, end = versions.strip_span(music)
    assert 1 < start < end <= scene.frame_end + 1
    bpy.ops.theater.put_take_away()
    assert shown() == ["Football"]
