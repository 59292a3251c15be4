"""Staging a play and blocking it, through the panel's operators."""

import math
from dataclasses import replace

import bpy
import pytest
import trifles_moves
from bl_ext.user_default.virtual_theater.addon import scripts
from bl_ext.user_default.virtual_theater.addon.blocking import listing, openings
from bl_ext.user_default.virtual_theater.addon.blocking.scores import score_of
from bl_ext.user_default.virtual_theater.addon.cast.properties import actors
from bl_ext.user_default.virtual_theater.addon.stage import looks
from bl_ext.user_default.virtual_theater.addon.stage.furniture import add_piece
from bl_ext.user_default.virtual_theater.storyboards.blocking.syntax import write
from bl_ext.user_default.virtual_theater.storyboards.scripts import importing, writing

theater = bpy.ops.theater
SKETCH = """\
# Scene 1

A room with a sofa. MRS. LAMP is sitting on it.

MRS. LAMP
Is anybody there at all?

Enter WALL.

WALL
(angrily) Nobody but me, and I am not stopping long.

# Scene 2

A garden with a bench.

WALL
How green it is.
"""


def said(number):
    return [write(cue) for cue in score_of(bpy.context.scene).beats[number].cues]


def at(name):
    return tuple(round(value, 1) for value in bpy.data.objects[name].matrix_world.translation[:2])


def test_a_sketch_is_staged_blocked_saved_and_put_back(tmp_path):
    scene = bpy.context.scene
    scripts.set_script(scene, "Sketch", SKETCH)
    theater.stage_play()
    assert {actor.name: actor.theater_actor.look.sex for actor in actors(scene)}["Mrs. Lamp"] == 0
    assert bpy.data.objects["Sofa"].visible_get() and not bpy.data.objects["Bench"].visible_get()
    staged, wall = scene.theater.script.as_string(), bpy.data.objects["Wall"]
    opening = openings.opening(wall)
    theater.stage_play()
    assert (scene.theater.script.as_string(), len(actors(scene))) == (staged, 2)

    theater.go_to_line(line=4)
    assert list(wall.lock_location) == [False, False, True]
    theater.leave_picture()
    assert not any(wall.lock_location)
    theater.go_to_line(line=4)
    with pytest.raises(RuntimeError, match="Nobody has been moved"):
        theater.set_blocking()
    wall.location, wall.rotation_euler.z = (2.0, -1.0, 0.0), math.radians(-100)
    theater.set_blocking()
    assert {"wall: move 2 -1, meanwhile", "wall: face mrs_lamp, meanwhile"} <= set(said(4))
    assert at("Wall") == (2.0, -1.0) and "Paths" in scene.objects
    assert listing.of(scene).clock(4)
    bpy.context.view_layer.update()
    assert (wall.matrix_world @ wall.pose.bones["Hips"].head)[:2] == pytest.approx((2, -1), abs=0.15)

    theater.blocking_version(action="COPY")
    theater.delete_cue(index=said(4).index("wall: move 2 -1, meanwhile"))
    assert at("Wall") != (2.0, -1.0)
    theater.blocking_version(action="SWITCH")
    assert at("Wall") == (2.0, -1.0)

    theater.go_to_line(line=2)
    theater.edit_cue(verb="light", what="night 2s", place="word", word=3)
    theater.edit_cue(index=0, verb="gesture", role="Mrs. Lamp", what="wave", place="after", go=True)
    theater.edit_note(role="Wall", text="Listen at the door")
    assert "at all? [[gesture wave, on GO]] [[note for Wall: Listen at the door]]" in scene.theater.script.as_string()
    with pytest.raises(RuntimeError, match="Write 'move x, y"):
        theater.edit_cue(verb="move", what="far away")
    theater.edit_cue(verb="sit", what="throne")
    theater.check_blocking()
    desk = bpy.context.window_manager.theater_blocking
    theater.go_to_line(line=7)
    assert bpy.data.objects["Bench"].visible_get() and not bpy.data.objects["Sofa"].visible_get()
    desk.finding = next(row for row, found in enumerate(desk.findings) if "throne" in found.message)
    assert scene.theater_blocking.line == 2

    scene.theater.script.from_string(scene.theater.script.as_string().replace("How green", "(sits) How green"))
    theater.go_to_line(line=7)
    theater.cues_from_directions()
    assert [cue[:15] for cue in said(7)] == ["wall: sit bench"]

    bell = add_piece(scene, "bell", "Bell", (1.0, -1.0, 0.0))
    theater.go_to_line(line=4)
    theater.edit_cue(verb="use", what="bell", place="after")
    theater.edit_cue(verb="light", what="blackout")
    assert bell.location[:] == (1, -1, 0) and not bell.visible_get() and scene.objects["~Bell"].location.z > 0.5
    assert not any(levels[0] for levels in looks.current(scene).values())
    theater.delete_cue(index=said(4).index("wall: use bell"))
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "sketch.blend"))
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "sketch.blend"))
    assert at("Wall") == (2.0, -1.0) and "Paths" not in bpy.data.objects
    theater.leave_picture()
    assert any(levels[0] for levels in looks.current(bpy.context.scene).values())
    assert at("Wall") == pytest.approx(opening[0][:2], abs=0.06)


def revise(text):
    """Ten lines cut, three reworded, two moved, a `Yes.` said twice more, and a role renamed."""
    script = scripts.parsed(text)
    speeches = script.speeches
    cut = [speeches[number] for number in (4, 14, 16, 35, 37, 39, 60, 88, 100, 120)]
    elements = [element for element in script.elements if not any(element is one for one in cut)]
    place = lambda number: next(at for at, element in enumerate(elements) if element is speeches[number])  # noqa: E731
    for number in (10, 31, 75):
        words = speeches[number].text.split()
        elements[place(number)] = replace(speeches[number], text=" ".join(["Look,", *words[1:-2], "you", "see."]))
    for number, after in ((63, 66), (105, 98)):
        moved = elements.pop(place(number))
        elements.insert(place(after) + 1, moved)
    for number in (45, 92):
        elements.insert(place(number), replace(speeches[45], text="Yes.", inserts=()))
    text = writing.write(replace(script, elements=tuple(elements)))
    return text.replace("\nHALE\n", "\nFARMER\n"), [speech.text for speech in cut]


def cues_by_line(scene):
    """Each cue, with the middle words of its line, which the rewording leaves alone."""
    return sorted(
        (" ".join(beat.text.split()[1:-2]), cue.place, write(cue).replace("farmer", "hale"))
        for beat in score_of(scene).beats
        for cue in beat.cues
    )


def collisions():
    theater.check_blocking()
    findings = bpy.context.window_manager.theater_blocking.findings
    return [(found.line, found.message) for found in findings if found.kind in ("collision", "cue")]


@pytest.mark.once
def test_trifles_is_staged_without_a_collision_and_its_blocking_holds_through_a_revision(shared_data, tmp_path):
    scene, source = bpy.context.scene, shared_data / trifles_moves.FILE
    theater.import_script(filepath=str(source), title="Trifles")
    theater.stage_play()
    assert trifles_moves.compare(score_of(scene), shared_data)[0] >= 0.9 * len(trifles_moves.MOVES)
    assert {"Stove", "Sink", "Table", "Rocker", "Stair Door"} <= set(scene.objects.keys())
    assert not collisions()
    staged, before, beats = scene.theater.script.as_string(), cues_by_line(scene), score_of(scene).beats

    def holds(cut):
        lost = {(beat.line, cue.slot) for beat in beats if beat.text in cut for cue in beat.cues}
        kept = [entry for entry in before if entry[0] not in {" ".join(text.split()[1:-2]) for text in cut}]
        assert cues_by_line(scene) == kept
        assert len(score_of(scene).orphans) == len(lost) > 0
        assert "Farmer" in scene.objects and "Hale" not in scene.objects
        assert not collisions()

    edited, cut = revise(staged)
    scene.theater.script.from_string(edited)
    assert listing.of(scene).pending.orphaned
    theater.go_to_line(line=3)
    holds(cut)

    scripts.rename_actors(scene, {"farmer": "Hale"})
    scene.theater.script.from_string(staged)
    scene.theater_blocking.known_script = staged
    (tmp_path / "revised.fountain").write_text(revise(importing.read(source, "Trifles").text)[0], encoding="utf-8")
    theater.import_script(filepath=str(tmp_path / "revised.fountain"))
    holds(cut)
    orphan = score_of(scene).orphans[0]
    theater.place_orphan(index=0)
    assert orphan.text in scene.theater.script.as_string() and orphan not in score_of(scene).orphans
