import json

import bpy
import numpy as np
import pytest
from bl_ext.user_default.virtual_theater.addon import doubles, versions
from bl_ext.user_default.virtual_theater.addon.cast import presets
from bl_ext.user_default.virtual_theater.addon.cast.actors import add_actor, look_of, restyle
from bl_ext.user_default.virtual_theater.addon.cast.properties import active_actor, actors
from bl_ext.user_default.virtual_theater.animations.face import UNITS
from bl_ext.user_default.virtual_theater.animations.skeleton import JOINTS, PARENTS
from bl_ext.user_default.virtual_theater.errors import TheaterError


@pytest.fixture
def ann(tmp_path, monkeypatch):
    monkeypatch.setenv("THEATER_HOME", str(tmp_path))
    bpy.ops.theater.add_actor(name="Ann")
    return bpy.data.objects["Ann"]


def part(actor, name):
    return next(child for child in actor.children if child["theater_part"] == name)


def points(thing):
    mesh = thing.evaluated_get(bpy.context.evaluated_depsgraph_get()).data
    found = np.empty(len(mesh.vertices) * 3, np.float32)
    mesh.vertices.foreach_get("co", found)
    return found.reshape(-1, 3)


def blocks():
    return [*bpy.data.objects, *bpy.data.meshes, *bpy.data.armatures, *bpy.data.materials, *bpy.data.shape_keys]


def test_a_new_actor_has_the_skeleton_a_face_and_arms_at_ease(ann):
    assert active_actor(bpy.context) == ann
    for name, parent in zip(JOINTS[1:], PARENTS[1:]):
        assert ann.data.bones[name].parent.name == JOINTS[parent]
    assert {bone.rotation_mode for bone in ann.pose.bones} == {"QUATERNION"}
    assert part(ann, "Face").data.shape_keys.key_blocks.keys() == ["Basis", *UNITS]
    assert not part(ann, "Body").data.shape_keys
    assert np.abs(points(part(ann, "Body"))[:, 0]).max() < 0.4
    assert not any(child.data.validate() for child in ann.children)


def test_each_new_actor_is_someone_else_somewhere_else():
    for number in range(3):
        bpy.ops.theater.add_actor()
        bpy.context.object.name = f"Role {number}"
    cast = actors(bpy.context.scene)
    assert len({str(look_of(actor)) for actor in cast}) == len({actor.location.x for actor in cast}) == 3


@pytest.mark.parametrize(
    ("name", "look", "complaint"),
    [
        ("ANN", {}, "taken"),
        ("?!", {}, "name needs"),
        ("x" * 70, {}, "name needs"),
        ("Bo", {"top": "CAPE"}, "no top 'cape'"),
        ("Bo", {"hieght": 2}, "height"),
        ("Bo", {"age": float("nan")}, "Give a number"),
        ("Bo", {"top_color": "red"}, "Give a colour"),
    ],
)
def test_a_refused_actor_leaves_nothing_behind(ann, name, look, complaint):
    before = blocks()
    with pytest.raises(TheaterError, match=complaint):
        add_actor(name, **look)
    assert blocks() == before


def test_figures_are_adults(ann):
    restyle(ann, {"age": 9})
    assert look_of(ann)["age"] == 18


def test_edits_keep_the_place_the_actions_and_the_mode(ann):
    ann.location = (2, 1, 0)
    ann.pose.bones["Head"].keyframe_insert("rotation_quaternion", frame=1)
    face = part(ann, "Face")
    smile = face.data.shape_keys.key_blocks["jawOpen"]
    smile.value = 0.5
    smile.keyframe_insert("value", frame=1)
    actions = (ann.animation_data.action, face.data.shape_keys.animation_data.action)
    bpy.ops.object.mode_set(mode="POSE")
    look = ann.theater_actor.look
    look.height, look.detail, look.top, look.beard = 2.0, "MARKER", "DRESS", True
    look.detail = "FULL"
    assert (ann.mode, tuple(ann.location)) == ("POSE", (2, 1, 0))
    assert (ann.animation_data.action, face.data.shape_keys.animation_data.action) == actions
    assert ann.data.bones["Head"].tail_local.z == pytest.approx(2.0)
    assert len(versions.curves_of(actions[1], "KEY")) == 1
    fresh = add_actor("Fresh", **look_of(ann))
    part(fresh, "Face").data.shape_keys.key_blocks["jawOpen"].value = 0.5
    for name in ("Face", "Body"):
        assert np.abs(points(part(ann, name)) - points(part(fresh, name))).max() < 0.01


def test_a_hidden_actor_can_be_edited(ann):
    ann.hide_set(True)
    ann.theater_actor.look.height = 1.5
    assert ann.data.bones["Head"].tail_local.z == pytest.approx(1.5)
    assert len(bpy.data.objects) == 3


def test_edits_and_removal_leave_no_orphans(ann):
    for _ in range(3):
        bpy.ops.theater.randomize_actor()
    assert len(bpy.data.meshes) == 2
    assert all(block.users for block in blocks())
    bpy.ops.object.delete()
    bpy.ops.theater.add_actor(name="Bo")
    prop = bpy.data.objects.new("Cane", None)
    bpy.context.scene.collection.objects.link(prop)
    prop.parent = bpy.context.object
    bpy.ops.theater.remove_actor()
    assert blocks() == [prop]


@pytest.mark.parametrize("linked", [False, True])
def test_a_duplicate_is_restyled_alone(ann, linked):
    def appearance(actor):
        colors = [material.diffuse_color[:] for child in actor.children for material in child.data.materials]
        return colors, points(part(actor, "Body")).tolist()

    before = appearance(ann)
    bpy.ops.object.duplicate(linked=linked)
    twin = active_actor(bpy.context)
    restyle(twin, {"skin_color": "#00ff00", "height": 2.0, "hat": "BOWLER"})
    assert appearance(ann) == before != appearance(twin)


def test_stand_ins_are_not_actors_and_cause_no_copies(ann):
    scene = bpy.context.scene
    doubles.double(scene, doubles.families(scene, [ann])[0])
    before = blocks()
    restyle(ann, {"skin_color": "#00ff00", "weight": 1.0})
    assert actors(scene) == [ann]
    assert blocks() == before


def test_randomize_is_seeded(ann):
    looks = []
    for seed in (5, 6, 5):
        bpy.ops.theater.randomize_actor(seed=seed)
        looks.append(look_of(ann))
    assert looks[0] == looks[2] != looks[1]


def test_the_preview_poses_the_face(ann):
    resting, preview = points(part(ann, "Face")), ann.theater_actor.face
    for name, value in {"emotion": "HAPPY", "mouth": "OH", "blink": 1.0, "look_left": -1.0, "look_up": 1.0}.items():
        setattr(preview, name, value)
        assert np.abs(points(part(ann, "Face")) - resting).max() > 0.003
        bpy.ops.theater.reset_face()
        assert np.array_equal(points(part(ann, "Face")), resting)


def test_the_list_selects_and_detail_reaches_the_whole_cast(ann):
    bo, scene = add_actor("Bo", detail="SIMPLE"), bpy.context.scene
    scene.theater_cast.chosen = scene.objects.find("Bo")
    assert set(bpy.context.selected_objects) == {bo, *bo.children}
    bpy.ops.theater.set_cast_detail()
    assert len(part(ann, "Body").data.polygons) < 1500


def test_a_look_survives_saving_and_reopening(ann, tmp_path):
    before = look_of(ann)
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "play.blend"))
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "play.blend"))
    (ann,) = actors(bpy.context.scene)
    assert look_of(ann) == before
    ann.theater_actor.look.hat = "FEDORA"
    assert "Ann hat" in part(ann, "Body").data.materials


def test_a_saved_look_dresses_another_actor(ann, tmp_path):
    bpy.ops.theater.save_actor_look(name="../Lady Bracknell")
    assert [path.name for path in tmp_path.rglob("*.json")] == ["look-lady_bracknell.json"]
    with pytest.raises(RuntimeError, match="already saved"):
        bpy.ops.theater.save_actor_look(name="lady bracknell")
    bpy.ops.theater.add_actor(name="Bo")
    bo, hers = bpy.context.object, look_of(ann)
    bpy.ops.theater.apply_actor_look(name="Lady Bracknell", costume_only=True)
    assert (look_of(bo)["top_color"] == hers["top_color"], look_of(bo)["skin_color"] == hers["skin_color"]) == (
        True,
        False,
    )
    bpy.ops.theater.apply_actor_look(name="Lady Bracknell")
    assert look_of(bo) == hers
    bpy.ops.theater.delete_actor_look(name="lady_bracknell")
    assert presets.saved_looks() == []


def test_a_look_file_may_be_edited_by_hand(ann, tmp_path):
    (tmp_path / "looks").mkdir()
    path, before = tmp_path / "looks/look-mine.json", look_of(ann)
    for broken in ("", "[1]", "{", '{"age": 40, "hair": 3}', "[" * 100_000):
        path.write_text(broken)
        with pytest.raises(RuntimeError, match=r"does not hold a look|not a text file|no hair"):
            bpy.ops.theater.apply_actor_look(name="mine")
    assert look_of(ann) == before
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        path.write_text(json.dumps({"Hair": "side part", "age": 200, "wings": True}), encoding)
        assert presets.load_look("mine") == {"hair": "SIDE_PART", "age": 90}
