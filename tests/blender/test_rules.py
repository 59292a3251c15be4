import bpy
from bl_ext.user_default.virtual_theater.addon import versions
from bl_ext.user_default.virtual_theater.addon.cast.actors import add_actor
from bl_ext.user_default.virtual_theater.addon.live import current, session
from bl_ext.user_default.virtual_theater.addon.playing import settings
from bl_ext.user_default.virtual_theater.addon.rules.data import rules_of
from bl_ext.user_default.virtual_theater.addon.stage.furniture import add_piece
from bl_ext.user_default.virtual_theater.storyboards.examples.example import example
from stand_ins import until


def shown():
    return [name for name in ("Football", "Weather") if not bpy.data.objects[name].hide_viewport]


def test_the_pubs_rules_are_in_its_panels_and_its_states_show_live_and_baked(tmp_path):
    bpy.ops.theater.load_example(name="pub")
    bpy.context.view_layer.objects.active = bpy.data.objects["Jukebox"]
    bpy.ops.theater.add_rule(kind="STATE")
    assert bpy.context.object.theater_rules.states[3].name == "State 4"
    bpy.ops.theater.add_rule(kind="STATE")
    bpy.ops.theater.remove_rule(kind="STATE", index=3)
    bpy.ops.theater.add_rule(kind="STATE")
    assert bpy.context.object.theater_rules.states.keys()[3:] == ["State 5", "State 6"]
    for index in (4, 3):
        bpy.ops.theater.remove_rule(kind="STATE", index=index)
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


def test_states_show_on_a_prop_that_is_carried_or_in_one_setting_only(tmp_path):
    scene = bpy.context.scene
    scene.theater.osc_port, scene.theater.web_port, scene.theater.takes_folder = 0, 0, str(tmp_path)
    add_actor("Ann", detail="MARKER")
    for model, x in (("bottle", 0.5), ("television", 2.0)):
        prop, light = add_piece(scene, model, position=(x, 0, 0)), bpy.data.objects.new(f"{model} light", None)
        scene.collection.objects.link(light)
        light.parent, prop.theater_rules.enabled, prop.theater_rules.remote = prop, True, True
        prop.theater_rules.states.add().name = "dark"
        lit = prop.theater_rules.states.add()
        lit.name, lit.shows = "lit", light
    flame, television = scene.objects["bottle light"], scene.objects["Television"]
    flame.keyframe_insert("scale")
    flicker = flame.animation_data.action
    for name in ("Day", "Night"):
        settings.add(scene, name)
    settings.assign(scene, "Night", [television])
    settings.preset(scene, "Day", scene.objects["Bottle"])  # so that a double stands in for it

    def lights():
        return [thing.name for thing in scene.objects if "light" in thing.name and thing.visible_get()]

    bpy.ops.theater.start_rehearsal()
    try:
        until(lambda: current.session.view and not lights())
        current.command("ann", "switch", "bottle", "lit")
        until(lambda: lights() == ["~bottle light"])
        lit_at = current.session.link.snapshot["time"]
        until(lambda: current.session.link.snapshot["time"] > lit_at + 0.2)
    finally:
        session.stop()

    bpy.ops.theater.bake_take()
    assert lights() == []
    scene.frame_set(scene.frame_end)
    assert lights() == ["~bottle light"]
    bpy.ops.theater.put_take_away()
    assert lights() == ["bottle light"]
    assert flame.animation_data.action == flicker
    assert {curve.data_path for curve in versions.curves_of(flicker)} == {"scale"}
