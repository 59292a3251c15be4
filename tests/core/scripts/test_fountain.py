import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from virtual_theater.errors import TheaterError
from virtual_theater.storyboards.scripts.fountain import parse
from virtual_theater.storyboards.scripts.importing import read_pasted
from virtual_theater.storyboards.scripts.model import Direction, Heading, Insert, Note, Script, Speech
from virtual_theater.storyboards.scripts.roles import renamed, suggestions
from virtual_theater.storyboards.scripts.writing import write

pytestmark = pytest.mark.once

SAMPLE = """\
Title: The *Teapot*
Author: A. Writer

Ann, a shopkeeper

===

# Act One
## The shop

INT. SHOP - DAY #1A#

ANN dusts. [[light warm]] Mrs. Ann watches.

[[sound /cue/*/go]]

ANN (O.S.)
(smiling)
Good _very_ good [[look ben]] morning (bows), \\(if it is) sir.
/* cut

this */
And so [[two
lines]] to bed.

@McBen & ÉLOÏSE ^
Ann!

MRS. ANN
(to Ann)
Hush.

CUT TO:

> THE END <
"""


def test_every_element_with_its_lines():
    script = parse(SAMPLE)
    assert script.title == "The Teapot"
    assert script.performed[:5] == (
        Heading(text="Act One", level=1),
        Heading(text="The shop", level=2),
        Heading(text="INT. SHOP - DAY", level=0, number="1A"),
        Direction(text="ANN dusts. Mrs. Ann watches.", inserts=(Insert("light warm", 2, True),)),
        Note(text="sound /cue/*/go"),
    )
    assert [element.kind for element in script.elements[-2:]] == ["transition", "centered"]
    ann, both, _ = script.speeches
    assert (ann.role, ann.name, ann.extension, ann.lines) == ("ann", "Ann", "O.S.", range(16, 24))
    assert (ann.text, ann.breaks) == ("Good very good morning, (if it is) sir. And so to bed.", (8,))
    assert [(insert.text, insert.word, insert.is_note, insert.line) for insert in ann.inserts] == [
        ("smiling", 0, False, 17),
        ("look ben", 3, True, 18),
        ("bows", 4, False, 18),
        ("two\nlines", 10, True, 22),
    ]
    assert (both.roles, both.dual) == (("mcben", "eloise"), True)


@pytest.mark.parametrize("ending", ["\r\n", "\r", " \n"])
def test_line_endings_change_nothing(ending):
    assert parse(SAMPLE.replace("\n", ending)).speeches == parse(SAMPLE).speeches


def test_what_is_never_closed_stays_in_the_text():
    assert parse("ANN\nOne /* two [[three (four").speeches[0].text == "One /* two [[three (four"


def test_pasted_fountain_is_kept_as_typed():
    assert read_pasted(SAMPLE).text == SAMPLE


def test_the_sample_reads_back():
    assert parse(write(parse(SAMPLE))) == parse(SAMPLE)


PIECES = [*"\\*_()[]/~&^#!@<>=.:", "[[", "]]", "/*", "*/", "INT.", "TO:", "Title:", "ANN", "é", "word", "1"]
WORDS = st.lists(st.lists(st.sampled_from(PIECES), min_size=1, max_size=3).map("".join), min_size=1, max_size=5)
TEXTS = WORDS.map(" ".join)


@st.composite
def speeches(draw):
    words = draw(WORDS)
    places = sorted(draw(st.lists(st.integers(0, len(words)), max_size=3)))
    inserts = [Insert("cue /a/*", word, True) if draw(st.booleans()) else Insert(draw(TEXTS), word) for word in places]
    names = draw(st.lists(TEXTS.filter(lambda name: re.search(r"[^\W_]", name)), min_size=1, max_size=2))
    return Speech(speakers=tuple(names), text=" ".join(words), inserts=tuple(inserts), dual=draw(st.booleans()))


ELEMENTS = st.one_of(
    speeches(),
    st.builds(Direction, text=st.lists(TEXTS, min_size=1, max_size=3).map("\n".join)),
    st.builds(Direction, text=TEXTS, kind=st.sampled_from(["transition", "centered", "synopsis", "lyric"])),
    st.builds(Heading, text=TEXTS, level=st.integers(1, 3)),
)


@given(st.lists(ELEMENTS, max_size=4))
def test_what_is_written_reads_back_the_same(elements):
    assert parse(write(Script(tuple(elements)))) == Script(tuple(elements))


@given(
    st.lists(
        st.sampled_from([*PIECES, *"\n\n\n  \t,-", "\n\n", "ANN: ", "Bob. ", "ACT I", "Cast", "Exit"]), max_size=60
    )
)
def test_no_text_breaks_a_reader_or_loses_a_word(pieces):
    text = "ANN: Hello.\n\nBOB: Yes?\n\nANN: Well.\n\n" + "".join(pieces)
    stops = [0] + [line for element in parse(text).elements for line in (element.lines.start, element.lines.stop)]
    assert stops == sorted(stops)
    try:
        imported = read_pasted(text)
    except TheaterError as error:
        assert "no dialogue" in str(error)
    else:
        assert imported.text.lower().count("word") >= text.count("word")


def test_renaming_changes_cues_and_directions_but_no_spoken_word():
    expected = (
        SAMPLE.replace("ANN dusts", "AUNT MAY dusts")
        .replace("ANN (O.S.)", "AUNT MAY (O.S.)")
        .replace("to Ann", "to Aunt May")
    )
    assert renamed(SAMPLE, {"Ann": "Aunt May"}) == expected


def test_merging_follows_into_notes_and_unison():
    text = "BEN\nHello.\n\nANN [[face ben]]\nHi.\n\nANN & BEN ^\nBye."
    assert renamed(text, {"ben": "Ann"}) == "ANN\nHello.\n\nANN [[face ann]]\nHi.\n\nANN ^\nBye."


def test_a_name_without_capitals_is_forced():
    assert list(parse(renamed("ANN\nHello.", {"ann": "小明"})).roles) == ["小明"]


@pytest.mark.parametrize("names", [{"nobody": "Ann"}, {"ann": " "}, {"ann": "A (B)"}, {"ann": "x" * 61}])
def test_a_bad_name_is_refused(names):
    with pytest.raises(TheaterError):
        renamed(SAMPLE, names)


def test_suggestions():
    order = ["HALE", "K. HEN", "MRS HALE", "K. HEN"] * 6 + [
        "HALE'S VOICE",
        "K. HEN",
        "HALW",
        "A COOK",
        "K. HEN",
        "THE COOK",
    ]
    script = parse("Enter King Henry, Hale and Mrs Hale.\n\n" + "".join(f"{name}\nYes.\n\n" for name in order))
    assert suggestions(script) == {"k_hen": "King Henry", "hales_voice": "Hale", "halw": "Hale", "the_cook": "A Cook"}
