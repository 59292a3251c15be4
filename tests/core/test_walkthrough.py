"""Pictures, paths, the running time and Check, with no rehearsal."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playing import ROOM, Rehearsing, play
from staging import piece
from virtual_theater.animations.skeleton import INDEX
from virtual_theater.errors import TheaterError
from virtual_theater.rehearsal.playing.check import check
from virtual_theater.rehearsal.playing.recording import record_play
from virtual_theater.rehearsal.playing.walkthrough import walkthrough
from virtual_theater.rehearsal.takes.performance import performance
from virtual_theater.rehearsal.takes.reading import read_take
from virtual_theater.storyboards.ground_plan import GroundPlan

LINE = "This line is long enough for a short walk to be over before it ends, if not for a long one."


def marked(text, **more):
    return walkthrough(play(text, **more))


def findings(text, kind, **more):
    return [finding for finding in check(marked(text, **more)) if finding.kind == kind]


def test_a_picture_opens_with_its_places_and_ends_with_its_cues_done():
    walk = marked("[[Ann: place -3.5 0 90]] [[Ann: goto center]] [[Ben: sit chair]] [[light night]]\n\nANN\nHello.\n")
    before, after = walk.before(0), walk.after(0)
    assert (before.stances["ann"].position, before.light) == ((-3.5, 0, 0), "")
    assert (after.stances["ann"].position, after.stances["ben"].seat, after.light) == ((0, -1, 0), "chair", "night")
    assert walk.before(1) == after
    points = np.array(walk.paths(0)[0].points) @ [1, 1j]
    way = np.concatenate(np.linspace(points[:-1], points[1:], 50))
    assert not ((np.abs(way.real + 2) < 0.75) & (np.abs(way.imag) < 0.5)).any(), "the path crosses the table"


def test_a_pose_shows_the_gesture_and_keeps_a_held_one_until_released():
    walk = marked("ANN\n[[gesture raise_hand]] Me.\n\nBEN\n[[gesture kneel]] No.\n\nANN\nUp.\n\nBEN\n[[release]] So.\n")
    joints = np.array([role.body.joints for role in walk.bundle.roles])
    heights = [walk.pose(number).positions(joints)[..., 2] for number in range(4)]
    raised = [bool(at[0, INDEX["RightHand"]] > at[0, INDEX["Head"]]) for at in heights]
    assert raised == [True, False, False, False]
    assert [bool(at[1, 0] < 0.7) for at in heights] == [False, True, True, False]


def test_an_edit_gives_the_pictures_that_a_fresh_start_would():
    text = "# One\n\nANN\n[[goto {}]] A.\n\n# Two\n\nBEN\n[[approach Ann]] B.\n"
    sets = {"one": GroundPlan(pieces=ROOM), "two": GroundPlan(pieces=ROOM[:3])}
    marked(text.format("corner"), settings=sets).after(3)
    sets = sets | {"two": GroundPlan(pieces=(piece("crate", "obstacle", 0.6, -1.6, (0.3, 0.3, 1)),))}
    edited = play(text.format("center"), settings=sets)
    kept = walkthrough(edited).after(3)
    assert kept == walkthrough(replace(edited, sounds=())).after(3)
    assert kept.stances["ann"].position == (0, -1, 0)


def test_check_says_who_is_hidden_from_which_seats():
    cast = {"ann": (0, -1), "ben": (0, -1.6)}
    (found,) = findings("ANN\nOne.\n\nBEN\nTwo.\n\nANN\nThree.\n", "hidden", cast=cast)
    assert (found.beat, found.roles) == (0, ("ann", "ben"))
    assert found.message.startswith("Ann is hidden by Ben from ")
    assert "seats 3-11" in found.message or "seats 4-10" in found.message
    assert not findings("ANN\nOne.\n", "hidden")
    screen = piece("screen", "obstacle", -1, -2.6, (2, 0.1, 2))
    assert "by Screen from 39 of 39" in findings("ANN\nOne.\n", "hidden", pieces=(screen,))[0].message


@pytest.mark.parametrize(
    ("cues", "words"),
    [
        ("[[Ann & Ben: place center]]", "same spot"),
        ("[[Ann: move 1 -2]]", "where Ben stands"),
        ("[[Ann: move 3 -2]] [[Ben: move -3 -2]]", "run into"),
        ("[[Ben: place 0 2 0]] [[Ann: move 0 3.2]]", "no way past Ben"),
        ("[[Ann: move 3 -2]]", None),
        ("[[Ann: move 1 -2]] [[Ben: move 3 -2]]", None),
        ("[[Ann: move 3 -2]] [[Ben: move -3 -2, in turn]]", None),
    ],
)
def test_check_says_who_collides(cues, words):
    found = findings(f"{cues}\n\nANN\nOne.\n", "collision")
    assert [words in finding.message for finding in found] == ([True] if words else [])


def test_check_finds_a_cross_that_outlasts_its_line_and_a_cue_that_cannot_be_done():
    assert not findings(f"ANN\n[[goto center, meanwhile]] {LINE}\n\nBEN\n[[goto corner]] No.\n", "long_cross")
    (found,) = findings(f"ANN\n{LINE}\n\nBEN\nNot [[move -4 1]] so.\n", "long_cross")
    assert (found.beat, found.roles) == (1, ("ben",))
    wrong = findings(
        "[[Cy: stand]] [[Ann: put]] [[Ann: gesture juggle]] [[sound gong]] [[scene moon]]\n\nANN\nA.\n", "cue"
    )
    assert len(wrong) == 5


def test_the_play_records_as_a_take_and_a_cancelled_one_leaves_no_file(tmp_path):
    production = play("ANN\nOne. [[Ben: place corner, on GO]]\n\nBEN\nTwo.\n\nANN\nThree.\n")
    cancelled = record_play(production, tmp_path)
    next(cancelled)
    cancelled.close()
    assert not list(tmp_path.glob("*.take"))
    assert 0 < list(record_play(production, tmp_path, range(2)))[-1] <= 1
    take = read_take(next(tmp_path.glob("*.take")))
    assert [event.args[0] for event in take.events if event.verb == "say"] == ["One.", "Two."]
    across = performance(take, "ben", take.frame_times(97)).pose.root[:, 0]
    assert set(across.round()) == {1, 4}


def test_a_play_too_long_to_bake_is_refused_at_once(tmp_path):
    with pytest.raises(TheaterError, match="one scene at a time"):
        next(record_play(play("ANN\n[[pause 600s]] So.\n\n" * 16), tmp_path))


CUES = st.sampled_from(
    [
        *(
            "goto center",
            "goto corner",
            "sit chair",
            "stand",
            "enter door",
            "exit door",
            "approach Ben",
            "face audience",
        ),
        *("place off", "place door", "place chair", "place table", "use bell", "put", "give Ann", "cards 7"),
        *("gesture kneel", "gesture embrace", "gesture nod", "release", "gait run", "stop"),
    ]
)
TIMINGS = st.sampled_from(["", "", ", meanwhile", ", in turn", ", after 0.2s"])


@settings(max_examples=12, deadline=None)
@given(st.lists(st.tuples(st.sampled_from(["ANN", "BEN"]), CUES, TIMINGS, CUES), min_size=1, max_size=4), st.data())
def test_any_cues_can_be_marked_checked_and_restarted_from(lines, data):
    production = play(
        "\n\n".join(f"{who}\n[[{first}{timing}]] Go [[{then}]] on." for who, first, timing, then in lines)
    )
    walk, number = walkthrough(production), data.draw(st.integers(0, len(lines) - 1))
    assert all(finding.message.endswith(".") for finding in check(walk))
    assert 0.9 * len(lines) < walk.timing().total < 200
    assert np.isfinite(walk.pose(number).root).all()
    stage = Rehearsing(production).direct("restart", number + 1)
    for role, stance in walk.before(number).stances.items():
        assert stage.now(role)["position"] == pytest.approx(stance.position, abs=1e-3)
