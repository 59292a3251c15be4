"""Modes, marks and domain knowledge, through the panel's operators and into a rehearsal."""

import bpy
import pytest
from bl_ext.user_default.virtual_theater.addon import scripts
from bl_ext.user_default.virtual_theater.addon.behaviour import marks
from bl_ext.user_default.virtual_theater.addon.bundling import Bundler
from bl_ext.user_default.virtual_theater.addon.cast.actors import add_actor
from bl_ext.user_default.virtual_theater.addon.stage.furniture import add_piece
from bl_ext.user_default.virtual_theater.rehearsal.world import World
from bl_ext.user_default.virtual_theater.storyboards.bundle import Bundle
from bl_ext.user_default.virtual_theater.storyboards.commands import Command
from bl_ext.user_default.virtual_theater.storyboards.packing import pack, unpack

theater = bpy.ops.theater
LINE = "I think you should put out the glim before the watchman comes."


@pytest.fixture
def scene():
    scene = bpy.context.scene
    add_actor("Ann", detail="MARKER")
    add_piece(scene, "lamp", "Lamp", (2, -1, 0), 0)
    scripts.set_script(scene, "Night", f"ANN\n{LINE}\n")
    return scene


def shown(number=0):
    script = marks.script(bpy.context.scene)
    words = script.sources[0].beats[number].text.split()
    return [(words[mark.word], mark.function, mark.target) for mark in script.marks(number)]


def test_changes_survive_saving_and_script_edits_and_are_played(scene, tmp_path):
    theater.add_term(words="glim, light")
    scene.theater_manners.terms[0].thing = "Lamp"
    assert ("glim", "reference_visual", "lamp") in shown()
    theater.add_mark(word="10", function="illustrate", feature="tall")
    theater.remove_mark(index=shown().index(("I", "turn_take", "")))
    theater.set_modes(mode="AUTOMATIC")
    scene.theater_manners.seed = 7
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "night.blend"))
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "night.blend"))
    scene = bpy.context.scene
    scripts.rewrite(scripts.text_of(scene), f"BEN\nHush.\n\nANN\n{LINE.replace('should', 'really ought to')}\n")
    assert ("watchman", "illustrate", "tall") in shown(1)
    assert ("I", "turn_take", "") not in shown(1)

    bundle = unpack(Bundle, pack(Bundler().bundle(scene)))
    assert (bundle.roles[0].mode, bundle.seed) == ("automatic", 7)
    world = World(bundle)
    world.obey(Command("ann", "line"))
    for _ in range(360):
        world.step()
    done = [event.args for event in world.events if event.verb == "behave"]
    assert {("point", "lamp", "reference_visual"), ("illustrate", "tall", "illustrate")} <= set(done)
    assert ("glance", "away", "turn_take") not in done


def test_a_mark_is_moved_or_refused_and_the_line_is_reset(scene):
    found = shown()
    theater.add_mark(word="2", function="emphasis_word", replaces=found.index(("comes.", "emphasis_word", "")))
    moved = shown()
    assert set(moved) ^ set(found) == {("you", "emphasis_word", ""), ("comes.", "emphasis_word", "")}
    with pytest.raises(RuntimeError, match="no actor or piece 'moon'"):
        theater.add_mark(word="7", function="reference_visual", target="Moon", replaces=0)
    assert shown() == moved
    theater.reset_marks()
    assert shown() == found
    assert not scene.theater_manners.corrections
