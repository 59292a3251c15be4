"""Marking up lines, and keeping the director's changes through edits."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from playing import ROOM, play
from virtual_theater.storyboards.choices import FUNCTIONS
from virtual_theater.storyboards.ground_plan import GroundPlan
from virtual_theater.storyboards.markup.behaviours import TABLE, behaviours
from virtual_theater.storyboards.markup.context import Discourse, Knowledge
from virtual_theater.storyboards.markup.functions import annotate
from virtual_theater.storyboards.markup.model import Correction, Mark, Term
from virtual_theater.storyboards.markup.script import marked_script

pytestmark = pytest.mark.once

WORDS = st.sampled_from(["but", "not", "big", "small", "Ann,", "bell", "--", "?", "...", "NO", "anyway,", "雨が、降る"])


def marks(text, *terms):
    found = annotate(text, "ann", Knowledge(GroundPlan(pieces=ROOM), {"ann", "mrs_hale"}, terms), Discourse())
    return [(text.split()[mark.word], mark.function, mark.target) for mark in found]


@given(st.lists(WORDS | st.text(max_size=12), max_size=14))
def test_any_text_is_marked_on_its_own_words(words):
    text = " ".join(words)
    found = annotate(
        text, "ben", Knowledge(GroundPlan(pieces=ROOM), {"ann"}, [Term(tuple(words), "bell")]), Discourse()
    )
    assert all(0 <= mark.word < len(text.split()) and 0 <= mark.within < 1 for mark in found)
    assert {act.mark for act in behaviours(found, "ann")} == set(found)
    assert TABLE.keys() == FUNCTIONS.keys()


def test_names_plurals_and_capitals():
    found = marks("Mrs. Hale, the WALLS hide no tables.")
    assert ("tables.", "turn_give", "mrs_hale") in found
    assert [mark[2] for mark in found if mark[1] == "reference_visual"] == ["mrs_hale", "table"]
    assert ("WALLS", "emphasis_word", "") in found


def test_the_directors_terms_work_in_any_language():
    terms = Term(("cloche",), thing="Bell"), Term(("géante",), feature="big", opposite="minuscule")
    found = marks("Cette cloche paraît géante, quoique vraiment minuscule.", *terms)
    assert {("cloche", "reference_visual", "bell"), ("géante,", "illustrate", "big")} <= set(found)
    assert ("minuscule.", "contrast", "second") in found


def test_a_change_keeps_to_its_own_line_and_waits_while_that_is_cut():
    change = Correction("ann", "Yes, my lord.", added=(Mark("illustrate", 2, "tall"),), repeat=1)

    def changed(text):
        script = marked_script(play(text, corrections=(change,)))
        beats = range(len(script.sources[0].beats))
        return [(beat, mark.word) for beat in beats for mark in script.marks(beat) if mark.target == "tall"]

    assert changed("ANN\nYes, my lord.\n\nBEN\nYes, my lord.\n\nANN\nYes, my lord.\n") == [(2, 2)]
    assert changed("ANN\nNo.\n\nANN\nOh yes, my good lord!\n") == [(1, 4)]
    assert changed("ANNIE\nYes, my lord.\n") == [(0, 2)]
    assert changed("ANN\nThe carriage is here.\n") == []
