import json
from dataclasses import replace

import numpy as np
import pytest
from playing import play
from staging import Run, chair
from virtual_theater.animations import quat
from virtual_theater.animations.gestures import library
from virtual_theater.animations.reference import REFERENCE
from virtual_theater.animations.skeleton import INDEX, world_rotations
from virtual_theater.rehearsal import snapshot
from virtual_theater.rehearsal.feedback import feedback, is_judge, palette
from virtual_theater.rehearsal.server.company import likeness, programme
from virtual_theater.rehearsal.server.trouble import Trouble
from virtual_theater.rehearsal.world import World
from virtual_theater.storyboards.blocking.reading import score
from virtual_theater.storyboards.scripts.fountain import parse

SCRIPT = """
ANN
[[gesture salute]] One. [[gesture cry]]

BOB
(softly)
[[sit chair]] Two. [[note for Bob: slower]] [[note for Ann: not for him]]

They wait. [[Cy: cards 12]]

ANN
Three.
"""


@pytest.fixture
def run():
    run = Run(chair("chair", 2, 1), ann=(0, 0, 1.0), bob=(1, 0), cy=(-2, 0))
    run.world.revise(replace(run.world.bundle, score=score(parse(SCRIPT))))
    for role in run.world.rows:
        run.world.understudies.hold(role)
    return run


def test_a_palette_is_the_roles_cues_then_the_directors_own_then_everyday_gestures(run):
    bundle = replace(run.world.bundle, gestures={"jig": library.solve("bow", REFERENCE)})
    assert palette(bundle, "ann") == ["salute", "cry", "jig", "wave", "nod", "shake_head", "shrug", "point"]
    assert [is_judge(bundle, role) for role in ("ann", "cy", "evaluator_2", "judge_hardy")] == [0, 1, 1, 0]


def test_a_performer_is_told_their_cue_notes_business_and_turn(run):
    bob = feedback(run.world, "bob")
    assert (bob.cue_by, bob.cue, bob.line, bob.lines_to_go, bob.my_turn) == ("Ann", "One.", "Two.", 1, False)
    assert bob.notes == ("slower", "(softly)")
    run.tell("", "go").wait(0.1).tell("ann", "line").wait(0.1)
    assert not feedback(run.world, "bob").my_turn
    assert feedback(run.world, "ann").doing == "Speaking"
    run.wait(1.5)
    bob = feedback(run.world, "bob")
    assert bob.my_turn and bob.business == (("Sit on chair", "sit", ("chair",)),)
    assert not feedback(run.world, "cy").scoring
    run.tell("bob", "line").wait(1.5)
    assert feedback(run.world, "cy").scoring and feedback(run.world, "bob").line == ""
    assert feedback(run.tell("cy", "cards", 40.0).world, "cy").cards == 40


def test_a_seat_that_was_cued_lines_ago_is_still_offered_at_my_line(run):
    script = "ANN\nSit. [[Bob: sit chair]]\n\nANN\nWell.\n\nANN\nSo.\n\nBOB\nYes.\n\nANN\nNo.\n\nBOB\nEnd.\n"
    run.world.revise(replace(run.world.bundle, score=score(parse(script))))
    offered = []
    for speaker in ("ann", "ann", "ann", "bob"):
        offered.append(len(feedback(run.tell(speaker, "line").world, "bob").business))
    assert offered == [1, 1, 1, 0]


def test_the_time_left_is_how_long_a_gesture_really_lasts(run):
    told = feedback(run.tell("ann", "gesture", "wave").wait(0.5).world, "ann")
    assert told.doing == "Wave" and 0 < told.progress < 0.5
    assert feedback(run.wait(told.seconds_left - 0.1).world, "ann").gesture == "wave"
    assert feedback(run.wait(0.2).world, "ann").doing == "Standing"
    assert feedback(run.tell("ann", "gesture", "cross_arms").wait(0.2).world, "ann").holds


def test_the_gaze_pad_turns_the_head_as_in_a_mirror_during_a_gesture_and_gives_the_look_back(run):
    run.tell("ann", "look", "bob").wait(1)
    before = run.now("ann")["gaze"].copy()
    run.tell("ann", "gaze", -0.8, 0.5).tell("ann", "gesture", "thumbs_up").wait(0.7)
    head = world_rotations(run.poses("ann")[0].rotations)[-1, INDEX["Head"]]
    x, _, z = quat.rotate(quat.about(quat.Z, -1.0), quat.rotate(head, -quat.Y))
    assert x < -0.3 and z > 0
    world = run.world
    mirrors = programme.mirrors(
        world.bundle, snapshot.restore(snapshot.capture(world), world.bundle), world.clips, ["ann"]
    )
    assert json.loads(mirrors["ann"])["head"][1][0] == pytest.approx(-x, abs=0.02)
    assert np.allclose(run.tell("ann", "gaze", 0.0, 0.0).wait(1.5).now("ann")["gaze"], before, atol=0.02)


def test_the_directors_own_gesture_has_a_picture_of_its_telling_pose():
    hail = library.solve("raise_hand", REFERENCE)
    heights = dict(zip(likeness.POINTS, np.array(programme.picture("hail", hail)["points"])[:, 2], strict=True))
    assert heights["RightHand"] > heights["Head"] > heights["LeftHand"]
    assert [programme.picture(name, name)["sway"] for name in ("nod", "shake_head", "wave")] == ["nod", "shake", ""]


def test_silence_after_an_invitation_points_to_the_network_or_the_firewall():
    trouble, here = Trouble(), ["192.168.4.20"]
    assert "No network" in trouble.advice(True, ["127.0.0.1"], 9000, [], 100)
    assert trouble.advice(True, here, 9000, [], 110) == ""
    trouble.notice("127.0.0.1", "web", 120)
    assert all(word in trouble.advice(True, here, 9000, [], 140) for word in ("192.168.4.", "firewall"))
    trouble.notice("192.168.4.7", "web", 141)
    assert trouble.advice(True, here, 9000, [], 142) == ""


def test_a_line_for_all_is_on_every_phone_and_business_names_its_person():
    world = World(play("ALL\n[[ann: give ben]] Oh no!\n\nANN\nQuite.\n\nBEN\nYes."))
    assert feedback(world, "ben").notes == feedback(world, "ann").notes == ("All: Oh no!",)
    assert feedback(world, "ann").business[0][0] == "Give to Ben"
