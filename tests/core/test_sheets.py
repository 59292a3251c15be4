"""The storyboard, the sides and the cue sheet, read back with parsers of their own."""

import csv
import io
from dataclasses import replace
from html.parser import HTMLParser
from xml.etree.ElementTree import TreeBuilder

import pytest
from hypothesis import given
from hypothesis import strategies as st
from playing import play
from virtual_theater.errors import TheaterError
from virtual_theater.rehearsal.playing.prompt_book import prompt_book, shots, subjects
from virtual_theater.rehearsal.playing.walkthrough import walkthrough
from virtual_theater.storyboards.blocking.model import Cue, Remark
from virtual_theater.storyboards.blocking.reading import score
from virtual_theater.storyboards.examples import NAMES
from virtual_theater.storyboards.examples.example import example
from virtual_theater.storyboards.names import slug
from virtual_theater.storyboards.scripts import fountain, importing, writing
from virtual_theater.storyboards.sheets.cue_sheet import cue_sheet
from virtual_theater.storyboards.sheets.files import write_sheets
from virtual_theater.storyboards.sheets.sides import sides
from virtual_theater.storyboards.sheets.storyboard import storyboard

SCRIPT = """
# Act One

ANN
Is anybody there? [[note for Ann: Louder.]]

BEN
One two three four five six seven eight nine ten eleven twelve thirteen. [[note for Ben: Count slowly.]]

ANN
(wearily)
I shall [[sit chair]] sit down. [[light night 3s, on GO]]

BEN
[[gesture bow]] As you wish. [[note: Keep the pace up.]]

ANN
[[emotion angry]] Go away. [[gestur wave]]

Ben leaves. [[Ben: exit door]]
"""


class Page(HTMLParser):
    """Fails on tags that do not match."""

    def __init__(self, html):
        super().__init__()
        self._tree, self._open = TreeBuilder(), []
        self.feed(html)
        assert not self._open
        self.root = self._tree.close()

    def handle_starttag(self, tag, attributes):
        self._tree.start(tag, dict(attributes))
        self._open.append(tag)
        if tag in ("meta", "img"):
            self.handle_endtag(tag)

    def handle_endtag(self, tag):
        assert self._open.pop() == tag
        self._tree.end(tag)

    def handle_data(self, data):
        self._tree.data(data)

    def text(self, path):
        return " ".join("".join(self.root.find(path).itertext()).split())


def rows_of(book):
    return list(csv.DictReader(io.StringIO(cue_sheet(book).removeprefix("\ufeff"), newline="")))


@pytest.fixture(scope="module")
def marked():
    return walkthrough(play(SCRIPT))


@pytest.fixture(scope="module")
def book(marked):
    return prompt_book(marked, [b"picture %d" % shot for shot in shots(marked, gestures=True)])


def test_beats_share_a_picture_until_the_stage_changes(marked):
    assert shots(marked, gestures=True) == [0, 0, 0, 3, 4, 4, 6]
    assert shots(marked, gestures=False) == [0, 0, 0, 3, 3, 3, 6]
    assert subjects(marked, shots(marked, gestures=True)) == {
        0: {"ann", "ben"},
        3: {"ann", "ben"},
        4: {"ann", "ben"},
        6: {"ann"},
    }


def test_each_row_has_a_picture_a_plan_and_its_beats(book):
    page = Page(storyboard(book))
    rows = page.root.findall(".//div[@class='row']")
    assert [[beat.get("id") for beat in row.iter("article")] for row in rows] == [
        ["beat-2", "beat-3"],
        ["beat-4"],
        ["beat-5", "beat-6"],
        ["beat-7"],
    ]
    assert len({row.find("figure/img").get("src") for row in rows}) == 4
    assert [len(row.findall(".//g[@class='arrow']")) for row in rows] == [0, 1, 0, 1]
    assert [len(row.findall(".//g[@class='actor']")) for row in rows] == [2, 2, 2, 1]
    # Ann's arrow starts where she stood, and her counter is a square on the chair. Upstage is up.
    assert rows[1].find(".//polyline").get("points").startswith("-100,200 ")
    x, y = map(int, rows[1].find(".//g[rect]").get("transform")[10:-1].split(","))
    assert (x, y) == pytest.approx((250, -50), abs=15)
    said = page.text(".//article[@id='beat-4']")
    for part in ("(wearily) I shall 1 sit down.", "Ann 1sits: chair", "2lights: night 3s (after the line, on GO)"):
        assert part in said
    assert "Ben gesture: bow" in page.text(".//article[@id='beat-5']")
    assert "“gestur wave”. There is no cue 'gestur'" in page.text("body")


def test_a_side_has_only_that_actors_lines_cues_and_notes(book):
    page = Page(sides(book))
    ann, ben = (page.text(f".//section[@id='role-{role}']") for role in ("ann", "ben"))
    for part in ("Is anybody there?", "Louder.", "… two three", "sits: chair", "Keep the pace up."):
        assert part in ann
    for part in ("One two", "Count slowly.", "gesture: bow", "exits: door"):
        assert part in ben
        assert part not in ann
    assert "Louder." not in ben


def test_the_cue_sheet_numbers_every_cue_as_the_storyboard_does(book):
    rows = rows_of(book)
    assert [[row[column] for column in ("Cue", "Beat", "Department", "Who", "Action", "When")] for row in rows] == [
        ["1", "4", "Cast", "Ann", "sits: chair", "after “I shall”"],
        ["2", "4", "Lights", "", "lights: night 3s", "after the line, on GO"],
        ["3", "5", "Cast", "Ben", "gesture: bow", "before the line"],
        ["4", "6", "Cast", "Ann", "mood: angry", "before the line"],
        ["5", "7", "Cast", "Ben", "exits: door", ""],
    ]
    assert rows[0]["Beat starts"] == f"0:00:{round(book.starts[3]):02}"


AWKWARD = st.sampled_from(
    ["<script>alert(1)</script>", '"><img src=x>', "=1+1", "\t@SUM(A1)", "-2", "&lt;", "</style>"]
)


@given(st.lists(AWKWARD | st.text(st.characters(exclude_categories=["Cs", "Cc"])), min_size=1, max_size=3).map("".join))
@pytest.mark.once
def test_users_text_stays_text(book, text):
    def filled(words):
        cues, notes = (Cue("ann", "say", (words,)),), (Remark("ann", words),)
        beat = replace(book.score.beats[1], text=words, cues=cues, notes=notes, directions=((0, words),))
        written = replace(book.score, beats=(beat,), scenes=(replace(book.score.scenes[0], title=words, stop=1),))
        return replace(book, title=words, score=written, names={"ann": words, "ben": "Ben"})

    awkward = filled(f"{text}.")
    for sheet in (storyboard, sides):
        page = Page(sheet(awkward))
        assert [one.tag for one in page.root.iter()] == [one.tag for one in Page(sheet(filled("Plain"))).root.iter()]
        assert " ".join(f"{text}.".split()) in page.text(".//article")
    (row,) = rows_of(awkward)
    assert not any(cell.lstrip().startswith(tuple("=+-@")) for cell in row.values())
    assert row["Line"].endswith(" ".join(f"{text}.".split()))


def test_sheets_need_no_other_file_and_replace_only_their_own(book, tmp_path):
    for _ in range(2):
        index, _, cues = write_sheets(book, tmp_path / "new")
    sources = [one.get(name) for one in Page(index.read_text("utf-8")).root.iter() for name in ("src", "href")]
    assert {link for link in sources if link and not link.startswith(("#", "data:"))} == {"sides.html", "cues.csv"}
    cues.write_text("My own list")
    with pytest.raises(TheaterError, match="a file of your own"):
        write_sheets(book, tmp_path / "new")
    assert cues.read_text() == "My own list"


@pytest.mark.parametrize("name", NAMES)
def test_an_example_reads_back_the_same_with_its_cues(name, tmp_path):
    script = fountain.parse(example(name).script)
    blocked = score(script)
    assert not blocked.problems
    assert set(script.roles) <= {slug(part.name) for part in example(name).cast}
    for text in (example(name).script, writing.write(script)):
        (tmp_path / "play.fountain").write_text(text, "utf-8")
        again = score(importing.read(tmp_path / "play.fountain").script)
        assert [replace(beat, line=0, element=0) for beat in again.beats] == [
            replace(beat, line=0, element=0) for beat in blocked.beats
        ]
