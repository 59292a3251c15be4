"""Cues are read from a script, written into it, and stay with their lines."""

from dataclasses import replace

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st
from virtual_theater.errors import TheaterError
from virtual_theater.storyboards.blocking import editing, syntax
from virtual_theater.storyboards.blocking.editing import Edit
from virtual_theater.storyboards.blocking.model import Cue, Remark, Score
from virtual_theater.storyboards.blocking.moves import Drag, cues_for
from virtual_theater.storyboards.blocking.reading import score
from virtual_theater.storyboards.blocking.revising import revise
from virtual_theater.storyboards.ground_plan import GroundPlan, Piece
from virtual_theater.storyboards.packing import pack, unpack
from virtual_theater.storyboards.scripts.fountain import parse

pytestmark = pytest.mark.once

WRITTEN = {
    "sit rocker": ("sit", ("rocker",)),
    "move 1.25 -0.5": ("move", (1.25, -0.5)),
    "gesture handshake with ben": ("gesture", ("handshake", "ben")),
    "emotion angry 50%": ("emotion", ("angry", 0.5)),
    "switch television to channel_2": ("switch", ("television", "channel_2")),
    "cards 85": ("cards", (85.0,)),
    "say Well: no, never": ("say", ("Well: no, never",)),
    "stand": ("stand", ()),
    "place 1 2 -45": ("place", (1.0, 2.0, -45.0)),
    "light house_lights 2.5s": ("light", ("house_lights", 2.5)),
    "camera close_up on ben": ("camera", ("close_up", "ben")),
    "curtain close": ("curtain", ("close",)),
    'osc qlab /cue/1/start 1 2.5 "a: b"': ("osc", ("qlab", "/cue/1/start", 1, 2.5, "a: b")),
    "pause 2s": ("pause", (2.0,)),
    "tempo 120%": ("tempo", (1.2,)),
}


def read(text):
    return score(parse(text))


def said(beat):
    return [syntax.write(cue) for cue in beat.cues]


def edited(text, change):
    edit = Edit(text, parse(text))
    change(edit, read(text))
    return edit.text()


@pytest.mark.parametrize("text", WRITTEN)
@pytest.mark.parametrize("timing", ["", ", after 1.5s, on GO, in turn, meanwhile"])
def test_a_cue_reads_back_as_it_was_written(text, timing):
    (cue,) = read(f"ANN\n[[{text}{timing}]] Hello.").beats[0].cues
    assert (cue.verb, cue.args) == WRITTEN[text]
    assert (cue.wait, cue.go, cue.in_turn, cue.meanwhile) == ((1.5, True, True, True) if timing else (0, 0, 0, 0))
    assert syntax.write(cue, ("ann",)) == text + timing


def test_cues_may_be_typed_loosely():
    (beat,) = read("ANN\n[[Mrs. Hale & Ben: Sit on the Sofa]] [[LIGHTS night in 3 seconds]] [[curtain down]] Hi.").beats
    assert said(beat) == ["mrs_hale: sit sofa", "ben: sit sofa", "light night 3s", "curtain close"]


def test_where_a_cue_is_typed_is_its_place():
    (beat,) = read("ANN\n(gesture bow) One two [[stand]] three. [[exit door]]").beats
    assert [(cue.place, cue.word) for cue in beat.cues] == [("before", 0), ("word", 2), ("after", 3)]
    assert beat.text == "One two three."


def test_plain_english_is_a_note_or_a_direction_and_a_broken_cue_is_reported():
    text = "ANN\n(look up) (exit left) Hi. [[Ann: slower]] [[Look at this again.]] [[sitt sofa]] [[move far]]"
    blocked = read(f"{text}\n\nRain. [[stand]]")
    assert not any(beat.cues for beat in blocked.beats)
    assert [(note.role, note.text) for note in blocked.beats[0].notes] == [
        ("ann", "slower"),
        ("", "Look at this again."),
    ]
    assert [problem.text for problem in blocked.problems] == ["sitt sofa", "move far", "stand"]
    assert "'sit'" in blocked.problems[0].message


def test_pace_and_scenes():
    text = (
        "# Act 1\n\n## Scene 1\n\nANN & BEN\nHi.\n\nCY ^\n(aside) No.\n\n## Scene 2\n\nANN (O.S.)\n[[overlap 1s]] Yes."
    )
    blocked = read(text)
    unison, aside, off = (beat for beat in blocked.beats if beat.roles)
    assert (unison.roles, aside.together, aside.aside, off.off_stage, off.overlap) == (
        ("ann", "ben"),
        True,
        True,
        True,
        1,
    )
    assert [(scene.slug, scene.start) for scene in blocked.scenes] == [("act_1_scene_1", 0), ("act_1_scene_2", 4)]
    assert unpack(Score, pack(blocked)) == blocked


@seed(1)
@settings(max_examples=150, deadline=None)
@given(st.sampled_from(list(syntax.CUE_VERBS)), st.text("ab 019.,-:%&\"'/s\n", max_size=14))
def test_any_note_is_a_cue_a_note_or_one_plain_refusal(verb, rest):
    try:
        found = syntax.read(f"{verb} {rest}", ("ann",), {"ann"})
    except TheaterError as refusal:
        assert "\n" not in str(refusal)
        return
    for cue in () if isinstance(found, Remark) else found:
        assert syntax.read(syntax.write(cue), (), {"ann"})[0].verb == cue.verb


@seed(2)
@settings(max_examples=120, deadline=None)
@given(
    st.lists(
        st.sampled_from(["one", "*two*", "(softly)", "(a (b))", "x(y).", "\\(z", "[[hm]]", "/* c */", "\nno"]),
        max_size=7,
    ),
    st.integers(0, 8),
)
def test_adding_and_deleting_a_cue_changes_nothing_else(pieces, word):
    text = f"Rain.\n\nANN\nWell {' '.join(pieces)}\n\nBEN\nNo.\n"
    before = read(text).beats[1]
    word = min(word, len(before.text.split()))
    cued = edited(text, lambda edit, _: edit.add(before, [Cue("ben", "stand", (), "word", word)]))
    after = read(cued).beats[1]
    assert (after.text, after.directions, [cue.word for cue in after.cues]) == (before.text, before.directions, [word])
    assert parse(edited(cued, lambda edit, _: edit.replace(after, {after.cues[0]: ()}))) == parse(text)


def test_editing_keeps_the_layout_and_the_others_in_a_shared_cue():
    text = "They go. [[Ann & Ben: exit door]]\n\nANN\nTo *be*, /* or */\nor not.\n\nBEN\nNo.\n"

    def change(edit, blocked):
        ann = blocked.beats[0].cues[0]
        edit.replace(blocked.beats[0], {ann: [replace(ann, args=("window",))]})
        edit.add(blocked.beats[1], [Cue("ann", "stand", (), "word", 2)])
        edit.add_remark(blocked.beats[2], Remark("ben", "louder"))

    assert edited(text, change) == (
        "They go. [[Ann: exit window]] [[Ben: exit door]]\n\nANN\nTo *be*, /* or */\n[[stand]] or not.\n\n"
        "BEN\nNo. [[note for Ben: louder]]\n"
    )


def test_two_versions_of_a_scene():
    text = "# One\n\nANN\n[[sit sofa]] Hi. [[note: warm]]\n\n# Two\n\nANN\n[[stand]] Bye.\n"
    both = edited(text, lambda edit, blocked: editing.copy_version(edit, blocked, 0)).replace("[[sit sofa", "[[sit bed")
    assert ([scene.version for scene in read(both).scenes], said(read(both).beats[1])) == (["B", "A"], ["ann: sit bed"])
    first = edited(both, lambda edit, blocked: editing.switch_version(edit, blocked, 0))
    assert (read(first).scenes[0].version, said(read(first).beats[1])) == ("A", ["ann: sit sofa"])
    assert edited(first, lambda edit, blocked: editing.drop_version(edit, blocked, 0)) == text


LINES = [
    "ANN\nDid you lock the door?",
    "BEN\n[[gesture nod]] Yes.",
    "ANN\nAnd did you feed the [[look ben]] wretched cat tonight?",
    "BEN\nYes. [[gesture shrug]]",
    "ANN\n[[Ben: stand]] Then we may as well go to bed. [[note for Ben: tired]]",
    "BEN\nI suppose that we may. [[exit door]]",
    "ANN\nGood night, then.",
    "BEN\nGood night to you.",
]


def revised(lines, edited=False):
    text = "\n\n".join(lines)
    if not edited:
        text = "\n\n".join(f"{beat.roles[0].upper()}\n{beat.text}" for beat in read(text).beats)
    return revise(parse("\n\n".join(LINES)), text, parse(text), edited)


def test_a_repeated_line_keeps_its_own_cues():
    beats = read(revised(["BEN\nYes.", *LINES[:4], "ANN\nSure?", "BEN\nYes.", *LINES[4:]]).text).beats
    assert [said(beat) for beat in beats if beat.text == "Yes."] == [
        [],
        ["ben: gesture nod"],
        ["ben: gesture shrug"],
        [],
    ]


def test_a_cue_stays_on_its_word_when_the_line_is_reworded_and_moved():
    beats = read(revised([*LINES[:2], *LINES[3:], "ANN\nOh, and tell me, did you feed the wretched cat?"]).text).beats
    (cue,) = beats[-1].cues
    assert beats[-1].text.split()[cue.word] == "wretched"


@pytest.mark.parametrize("edited", [False, True])
def test_a_cut_line_leaves_orphans_and_a_renamed_role_keeps_its_cues(edited):
    revision = revised([line.replace("BEN\n", "CARL\n") for line in LINES[:5] + LINES[6:]], edited)
    blocked = read(revision.text)
    assert revision.renamed == {"ben": "Carl"}
    assert [(one.was_on, one.text) for one in blocked.orphans] == [("Ben: I suppose that we may.", "Carl: exit door")]
    assert (said(blocked.beats[2]), said(blocked.beats[4])) == (["ann: look carl"], ["carl: stand"])
    assert blocked.beats[4].notes[0].role == "carl"
    clean = "\n\n".join(f"{beat.roles[0].upper()}\n{beat.text}" for beat in blocked.beats)
    assert read(revise(parse(revision.text), clean, parse(clean)).text).orphans[0].text == "Carl: exit door"


def test_a_cue_that_was_moved_by_hand_from_a_cut_line_is_no_orphan():
    assert not revised([*LINES[:5], LINES[6] + " [[Ben: exit door]]", LINES[7]], edited=True).orphaned


def test_another_play_and_an_exported_copy_are_left_as_they_are():
    other = "DI\nWhat a day.\n\nED\nIt is raining."
    assert revise(parse("\n\n".join(LINES)), other, parse(other)).text == other
    exported = "\n\n".join(LINES).replace("[[gesture nod]] ", "")
    assert revise(parse("\n\n".join(LINES)), exported, parse(exported)).text == exported


PLAN = GroundPlan(
    pieces=(Piece("sofa", "seat", (2, 0, 0)), Piece("door", "entrance", (0, 3, 0)), Piece("left", "mark", (-2, 0, 0)))
)


@pytest.mark.parametrize(
    ("drag", "opens", "cues"),
    [
        (Drag("ann", True, 1 + 1j, 0, True), False, ["move 1 1, on GO"]),
        (Drag("ann", True, 2.1 + 0j, 0, True), False, ["sit sofa, on GO"]),
        (Drag("ann", True, -2 + 0j, 1.6, True, turned=True), False, ["goto left, on GO", "face ben"]),
        (Drag("ann", True, 4j, 0, False), False, ["exit door, on GO"]),
        (Drag("ann", False, 1j, 0, True), False, ["enter door, on GO", "move 0 1"]),
        (Drag("ann", True, 1j, 1.5708, True), True, ["place 0 1 90"]),
    ],
)
def test_a_drag_becomes_cues_that_keep_the_timing_of_the_move_they_replace(drag, opens, cues):
    (beat,) = read("ANN\n[[move 3 3, on GO]] [[gesture wave]] Hi.").beats
    gone, new = cues_for(drag, beat, opens, Cue("", ""), PLAN, {"ben": 1 + 0j})
    assert (gone, [syntax.write(cue, ("ann",)) for cue in new]) == ([beat.cues[0]], cues)
