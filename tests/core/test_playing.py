"""A blocked play, run live by understudies and performers."""

import json
import math
from dataclasses import replace

import numpy as np
import pytest
from playing import ROOM, Rehearsing, play
from staging import chair, piece
from virtual_theater.errors import TheaterError
from virtual_theater.rehearsal.playing.walkthrough import walkthrough
from virtual_theater.storyboards.ground_plan import GroundPlan
from virtual_theater.storyboards.speech import speaking_time

THREE = "ANN\nOne.\n\nBEN\nTwo.\n\nANN\nThree.\n"
VISIT = """Dark. [[Ben: place off]] [[Ann: place chair]] [[light night 1s]]

A knock. [[Ben: enter door]] [[Ben: use bell]]

BEN
[[emotion angry]] [[camera close_up on Ann]] You rang? [[give Ann]]

ANN
[[stand]] [[goto center]] I did not. [[put]]

BEN
[[gesture handshake with Ann]] Then goodbye. [[exit door]]

ANN
Well.
"""


def run(text, **more):
    return Rehearsing(play(text, **more))


def test_nothing_moves_or_speaks_until_go():
    stage = run(VISIT).wait(1)
    assert not stage.world.events
    assert stage.at("ben") == 1 - 2j


def test_a_run_ends_as_the_walkthrough_says_and_takes_as_long():
    stage = run(VISIT).direct("go").until("ended")
    marked = walkthrough(stage.world.bundle)
    assert stage.said() == ["You rang?", "I did not.", "Then goodbye.", "Well."]
    assert not stage.world.notices
    last = marked.after(len(marked.beats) - 1)
    assert not last.stances["ben"].on_stage
    for role, stance in last.stances.items():
        assert stage.now(role)["position"] == pytest.approx(stance.position, abs=0.1)
    assert stage.world.props["position"][0] == pytest.approx(last.props["bell"][0], abs=0.3)
    assert stage.world.time == pytest.approx(marked.timing().total, rel=0.12)


def test_a_second_go_within_half_a_second_is_refused():
    stage = run("ANN\nOne. [[light night, on GO]]\n\nBEN\nTwo.\n").direct("go").wait(0.2)
    with pytest.raises(TheaterError, match="twice"):
        stage.direct("go")
    assert stage.until("go").wait(1).said() == ["One."]
    assert stage.direct("go").until("ended").said() == ["One.", "Two."]


def test_hold_stands_by_after_the_line_and_back_returns_to_it():
    stage = run(THREE).direct("go").direct("hold").until("standby")
    assert stage.prompter.status()["next"] == ["Ben", "Two."]
    assert stage.direct("back").direct("go").until("ended").said() == ["One.", "One.", "Two.", "Three."]
    with pytest.raises(TheaterError, match="over"):
        stage.direct("go")


def test_restarting_sets_places_props_faces_and_the_stage():
    stage = run(VISIT).direct("restart", 4).wait(1)
    assert stage.now("ann")["seated"] == 1
    assert stage.now("ann")["held"].any()
    assert stage.now("ben")["emotions"].max() > 0.9
    shown = json.loads(json.dumps(stage.prompter.status()))
    assert (shown["state"], shown["stage"]["camera"]) == ("standby", ["close_up", "ann"])
    assert shown["stage"]["light"][-1][1:] == ["night", 0]
    stage.direct("restart", 1)
    assert not stage.now("ann")["held"].any()
    assert (stage.world.stagecraft.goal("light"), stage.world.stagecraft.camera) == ("", ())
    with pytest.raises(TheaterError, match="from 1 to 6"):
        stage.direct("restart", 7)


def test_a_held_role_waits_for_its_performer_and_does_its_own_blocking():
    stage = run("ANN\nOne.\n\nBEN\n[[goto corner]] Two.\n\nANN\nThree.\n").tell("ben", "emotion", "happy")
    stage.direct("go").until("line").wait(1)
    assert (stage.said(), stage.prompter.status()["waiting_for"]) == (["One."], ["ben"])
    assert stage.tell("ben", "line").until("ended").said() == ["One.", "Two.", "Three."]
    assert stage.at("ben") == 1 - 2j


@pytest.mark.parametrize("rescue", [("", "go"), ("ben", "understudy")])
def test_a_line_that_its_performer_leaves_can_be_given_to_the_understudy(rescue):
    stage = run(THREE)
    stage.world.understudies.hold("ben", "a phone")
    assert stage.direct("go").until("line").tell(*rescue).until("ended").said() == ["One.", "Two.", "Three."]


def test_a_line_asked_for_early_is_kept_and_one_far_too_early_is_refused():
    stage = run("ANN\nOne.\n\nBEN\nTwo.\n\nANN\nThree.\n\nANN\nFour.\n\nBEN\nFive.\n").direct("go").tell("ben", "line")
    assert stage.said() == ["One."]
    with pytest.raises(TheaterError, match=r"Wait for.*Four"):
        stage.wait(1.2).tell("ben", "line")
    assert stage.until("line").said() == ["One.", "Two.", "Three.", "Four."]


def test_an_understudy_stops_in_mid_cross_for_a_performer():
    stage = run("ANN\n[[goto corner]] [[sit chair]] Here.\n").direct("go").wait(1).tell("ann", "gesture", "wave")
    stopped = stage.until("line").wait(0.7).at("ann")
    assert stage.wait(1).at("ann") == stopped
    assert abs(stopped - (-1 - 2j)) < 1.5


def test_a_performer_who_is_off_can_walk_on():
    stage = run("[[Ann: place off]]\n\nBEN\nAnn?\n").direct("go").tell("ann", "goto", "center").finish()
    assert stage.at("ann") == pytest.approx(-1j, abs=0.02)


def test_cues_come_before_on_a_word_of_and_after_their_line():
    line = "Alpha beta gamma delta omega zetas."
    stage = run(
        "ANN\n[[move -1 -3]] Alpha beta gamma [[sound bell]] delta omega zetas. [[light night 1s]] "
        "[[curtain close 0.5s, in turn]] [[camera house, after 0.5s]]\n\nBEN\n[[move 4 -2, meanwhile]] Next.\n"
    )
    stage.direct("go").until("ended")
    start, length = stage.when("say", line), speaking_time(line)
    assert start >= stage.when("arrive")
    assert stage.when("sound") - start == pytest.approx(length * 0.46, abs=0.1)
    over = stage.when("light")
    assert over - start == pytest.approx(length + 0.2, abs=0.05)
    later = [stage.when(*event) - over for event in (("camera",), ("curtain",), ("say", "Next."))]
    assert later == pytest.approx([0.5, 1.0, 1.5], abs=0.05)


def test_pauses_tempo_overlap_and_unison():
    long = "This is a fairly long line."
    stage = run(
        f"ANN\nWait [[pause 1s]] for it.\n\nBEN\n[[tempo 200%]] {long}\n\nANN\n[[overlap 0.5s]] Cut in.\n\n"
        "ANN & BEN\nBoth.\n\nANN\nLeft.\n\nBEN ^\nRight.\n\nALL\nHurrah!\n"
    )
    stage.direct("go").until("ended")
    assert stage.when("say", "for it.") == pytest.approx(speaking_time("Wait") + 1, abs=0.05)
    assert stage.when("say", "Cut in.") - stage.when("say", long) == pytest.approx(
        speaking_time(long) / 2 - 0.5, abs=0.05
    )
    assert stage.said()[-5:] == ["Both.", "Both.", "Left.", "Right.", "Hurrah!"]
    assert stage.when("say", "Left.") == stage.when("say", "Right.")
    assert stage.world.time == pytest.approx(walkthrough(stage.world.bundle).timing().total, abs=0.25)


def test_a_long_speech_comes_in_whole_sentences_and_loses_no_word():
    speech = " ".join(f"This is sentence number {number} of a long speech." for number in range(9))
    stage = run(f"ANN\n[[tempo 400%]] {speech}\n").direct("go").until("ended")
    assert " ".join(stage.said()) == speech
    assert all(len(part) <= 150 and part.endswith(".") for part in stage.said())


def test_listeners_look_at_the_speaker_and_an_aside_goes_to_the_house():
    stage = run("ANN\nGood evening to you.\n\nBEN\n(aside)\nIt was, until now.\n").direct("go").wait(1.5)
    assert stage.now("ben")["regard"][0] == pytest.approx(-math.pi / 2, abs=0.01)
    assert ("ben", "look", "audience", "turn_give") in stage.wait(2.0).behaved()


def test_a_cue_that_cannot_be_done_is_reported_and_the_play_goes_on():
    stage = run("ANN\n[[sit sofa]] [[light purple]] One.\n").direct("go").until("ended")
    assert stage.said() == ["One."]
    assert ["sofa" in stage.world.notices[0][1], "purple" in stage.world.notices[1][1]] == [True, True]


def test_several_come_on_by_one_door_without_touching():
    cast = {name: (x, -2) for x, name in enumerate(("ann", "ben", "cy"))}
    stage = run("[[Ann & Ben & Cy: place off]] [[Ann & Ben & Cy: enter door]]\n\nANN\nIn.\n", cast=cast)
    stage.direct("go").until("ended")
    assert all(map(stage.world.wings.on_stage, cast))
    assert not stage.world.notices
    assert min(np.abs(stage.track(a) - stage.track(b)).min() for a, b in (("ann", "ben"), ("ben", "cy"))) > 0.45


def test_a_scene_changes_its_set_and_presets_its_props_also_across_an_edit():
    garden = GroundPlan(pieces=(chair("bench", 0, 0), piece("bell", "prop", 3, 0, (0.1, 0.1, 0.1))))
    text = "# Act 1\n\n[[Ann: place -2 -0.9 180]] [[Ann: use bell]]\n\nANN\nOne.\n\n"
    text += "# Act 2\n\n[[Ben: place bench]]\n\nBEN\nTwo.\n"
    production = play(text, settings={"act_1": GroundPlan(pieces=ROOM), "act_2": garden}, setting="act_1")
    stage = Rehearsing(production).direct("go").until("ended")
    stage.world.revise(replace(production, title="Edited"))
    assert stage.world.bundle.plan == garden
    assert (stage.now("ben")["seated"], stage.now("ann")["held"].any()) == (1, False)
    assert tuple(stage.world.props["position"][0]) == (3, 0, 0)
    assert stage.direct("restart", 3).world.bundle.setting == "act_1"
    assert stage.now("ann")["held"].any()


def test_the_place_follows_its_line_through_an_edit_in_mid_run():
    stage = run(THREE).direct("go").wait(1)
    stage.world.revise(play(f"BEN\nNew.\n\nBEN\nNewer.\n\n{THREE}"))
    assert stage.until("ended").said() == ["One.", "Two.", "Three."]
