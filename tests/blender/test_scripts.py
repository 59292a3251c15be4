import bpy
import pytest
from bl_ext.user_default.virtual_theater.addon.scripts import script_of

PLAY = "THE TEAPOT\n\nEnter Annabel and Benedict.\n\nAnn: Où est-il? [She sits]\nBen: Here.\nAnn: Good.\nBen: Quite.\n"


@pytest.fixture
def scene(tmp_path):
    (tmp_path / "play.txt").write_text(PLAY, encoding="utf-8")
    assert bpy.ops.theater.import_script(filepath=str(tmp_path / "play.txt")) == {"FINISHED"}
    return bpy.context.scene


def test_no_script_is_an_empty_script():
    assert not script_of(bpy.context.scene).elements


def test_import_makes_fountain_that_the_user_then_edits(scene):
    assert scene.theater.title == "The Teapot"
    assert "ANN\nOù est-il?\n(She sits)\n" in scene.theater.script.as_string()
    assert script_of(scene) is script_of(scene)
    scene.theater.script.from_string(scene.theater.script.as_string() + "\nCY\nMe too.")
    last = script_of(scene).speeches[-1]
    assert scene.theater.script.lines[last.lines.start].body == "CY"


def test_a_bad_file_or_a_new_script_loses_nothing(scene, tmp_path):
    before = scene.theater.script
    (tmp_path / "essay.txt").write_text("Nobody speaks here.")
    for name, message in (("essay.txt", "has no dialogue"), ("absent.txt", "There is no file")):
        with pytest.raises(RuntimeError, match=message):
            bpy.ops.theater.import_script(filepath=str(tmp_path / name))
    assert scene.theater.script == before
    bpy.ops.theater.new_script()
    assert list(script_of(scene).roles) == ["ben", "ann"]
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "saved.blend"))
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "saved.blend"))
    assert bpy.context.scene.theater.script.name == "Untitled"
    assert "Quite." in bpy.data.texts["The Teapot"].as_string()


def test_export_reads_back_the_same(scene, tmp_path):
    before = scene.theater.script.as_string()
    bpy.ops.theater.export_script(filepath=str(tmp_path / "out.fountain"))
    bpy.ops.theater.import_script(filepath=str(tmp_path / "out.fountain"))
    assert (scene.theater.script.as_string(), scene.theater.title) == (before, "The Teapot")


def test_an_actor_follows_a_renamed_role_and_undo_takes_both_back(scene):
    bpy.ops.theater.add_actor(name="Ann")
    bpy.ops.ed.undo_push()
    bpy.ops.theater.rename_role(role="ann", name="Aunt May")
    bpy.ops.ed.undo_push()
    assert list(script_of(scene).roles) == ["aunt_may", "ben"]
    assert "Aunt May" in scene.objects
    bpy.ops.ed.undo()
    assert list(script_of(bpy.context.scene).roles) == ["ann", "ben"]
    assert "Ann" in bpy.context.scene.objects


def test_tidy_then_merge(scene):
    bpy.ops.theater.tidy_roles()
    assert list(script_of(scene).roles) == ["annabel", "benedict"]
    bpy.ops.theater.rename_role(role="benedict", name="Annabel")
    assert script_of(scene).roles == {"annabel": ("Annabel", 4)}


@pytest.mark.once
def test_one_play_of_a_collection(shared_data):
    path = shared_data / "plays/glaspell_plays_trifles_10623.txt"
    bpy.ops.theater.import_script(filepath=str(path), title="Trifles")
    assert (bpy.context.scene.theater.title, len(script_of(bpy.context.scene).speeches)) == ("Trifles", 149)
