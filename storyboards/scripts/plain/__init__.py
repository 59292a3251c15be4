"""Reads plays as publishers print them and people type them.

`layout` measures the lines, `cues` lists how each could name a speaker, `speakers` learns which way this text does,
`plays` finds collections and front matter, and `passages` tells speech from directions. Here they become elements.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from .. import vocabulary
from ..model import Direction, Element, Heading, Insert, Note, Speech, role_of
from .layout import Line, lines_of, unemphasized
from .passages import Passages, Piece, directions, joined
from .plays import Play, bare, is_title, opening, split
from .speakers import Convention, mark_speakers

_STOPS = re.compile(r"[.,;:!?]+(?=\s|$)")
_CONTINUED = re.compile(r"(?i)cont['\u2019]?d\.?|continued|[vo]\.?[osc]\.?")


class Book:
    """A text with one play or several."""

    def __init__(self, text: str) -> None:
        self._lines = lines_of(text)
        self._convention = mark_speakers(self._lines)
        self.plays = split(self._lines)

    @property
    def title(self) -> str:
        """The first line, if that could be a title."""
        if not self._lines:
            return ""
        first = self._lines[0]
        text = re.sub(r"(?i)^title\s*:\s*", "", bare(first))
        named = first.kind in ("text", "title") and not first.cue and text[:1].isalnum()
        return text if named and len(text) < 70 and (text.isupper() or not text.endswith(".")) else ""

    def elements(self, play: Play | None = None) -> list[Element]:
        """Those of one play, or of everything."""
        if len(self.plays) == 1:
            return list(_play(self._lines, self._convention))
        plays = [play] if play else self.plays
        preface = [] if play else self._lines[: len(self._lines) - sum(len(play.lines) for play in plays)]
        elements: list[Element] = list(_front_matter(preface))
        for _, lines in plays:
            # Each play may have its own convention, but a very short one has too few names to show it.
            is_short = sum(bool(line.cue) for line in lines) < 30
            elements += _play(lines, self._convention if is_short else mark_speakers(lines))
        return elements


def _play(lines: list[Line], convention: Convention) -> Iterator[Element]:
    start = opening(lines, convention)
    if start:
        yield from _front_matter(lines[:start])
        yield Direction(text="", kind="page break")
    lines = lines[start:]
    _drop_afterword(lines, convention)
    _mark_scene_titles(lines)
    passages = Passages.of(lines, convention)
    starts = [index for index, line in enumerate(lines) if not index or line.cue or line.kind != "text"]
    for begin, stop in zip(starts, [*starts[1:], len(lines)]):
        run = lines[begin:stop]
        if run[0].cue:
            yield from _speech(run, passages)
            continue
        if run[0].kind in ("act", "scene", "title"):
            length = next((index for index, line in enumerate(run) if index and not line.runs_on), len(run))
            yield from _headings(run[0].kind, " ".join(map(bare, run[:length])))
            run = run[length:]
        elif run[0].kind == "rule":
            run = run[1:]
        for rows in passages.paragraphs(run):
            yield from _standing(directions(joined(rows)))


def _front_matter(lines: list[Line]) -> Iterator[Direction]:
    starts = [index for index, line in enumerate(lines) if not index or line.gap]
    for begin, stop in zip(starts, [*starts[1:], len(lines)]):
        text = "".join((" " if _continues(line) else "\n") + bare(line) for line in lines[begin:stop])
        if rows := [row.strip() for row in text.split("\n") if row.strip()]:
            yield Direction(text="\n".join(rows))


def _continues(line: Line) -> bool:
    return line.runs_on and (line.kind != "cast" or line.text[0].islower())


def _mark_scene_titles(lines: list[Line]) -> None:
    """A scene may have only a name, such as `Before the Gate`, with more space above it than speeches have."""
    usual = Counter(line.gap for line in lines if line.cue).most_common(1)
    for line, below in pairwise(lines[1:]):
        apart = usual and line.gap > max(usual[0][0], 1) and below.gap
        if apart and not line.cue and line.kind == "text" and is_title(line, capitals=False):
            line.kind = "title"


def _drop_afterword(lines: list[Line], convention: Convention) -> None:
    """After the last curtain, a name that never spoke is a heading in the notes or the publisher's list."""
    last = next((index for index in reversed(range(len(lines))) if lines[index].kind == "end"), len(lines))
    if not any(line.cue and convention.roles[role_of(line.cue.name)] > 2 for line in lines[last:]):
        for line in lines[last:]:
            line.cue = line.cue if line.cue and vocabulary.PERSONAL.search(line.cue.rest) else None


def _headings(kind: str, text: str) -> Iterator[Heading]:
    act = vocabulary.ACT.match(text)
    scene = text[act.end() :].lstrip(" .,:;-\u2013\u2014") if act else ""
    if act and vocabulary.SCENE.match(scene):
        yield Heading(text=act[0], level=1)
        yield Heading(text=scene, level=2)
    else:
        yield Heading(text=text, level=1 if kind == "act" else 2)


def _standing(pieces: list[Piece]) -> Iterator[Element]:
    return (Note(text=text) if kind == "note" else Direction(text=text) for kind, text in pieces if text)


def _speech(lines: list[Line], passages: Passages) -> Iterator[Element]:
    cue = lines[0].cue
    assert cue
    pieces = list(passages.speech(lines))
    spoken = [index for index, piece in enumerate(pieces) if piece.kind == "spoken"]
    regular = passages.convention.roles[role_of(cue.name)] > 1 and not cue.rest.startswith("(_")
    if not spoken and not (regular and pieces and pieces[0].kind == "direction"):
        for rows in passages.paragraphs(lines):
            yield from _standing(directions(" ".join(unemphasized(line.text) for line in rows)))
        return
    # Paragraphs of directions after the last word belong to the stage, not to the speaker.
    last = spoken[-1] if spoken else 0
    end = next((index for index in range(last, len(pieces)) if pieces[index].kind == "apart"), len(pieces))
    extension = pieces[0].text if spoken and spoken[0] and _CONTINUED.fullmatch(pieces[0].text) else ""
    yield speech_of(passages.convention.speakers(cue.name), pieces[bool(extension) : end], extension)
    yield from _standing(pieces[end:])


def speech_of(speakers: tuple[str, ...], pieces: list[Piece], extension: str = "", dual: bool = False) -> Speech:
    words: list[str] = []
    inserts, breaks = [], set()
    for kind, text in pieces:
        if kind != "spoken":
            inserts += [Insert(text, len(words), kind == "note")] if text else []
            continue
        if words and (stop := _STOPS.match(text)):
            # The stop after a direction ends the sentence before it, unless that has ended already.
            words[-1] += stop[0] if words[-1][-1].isalnum() or stop[0] != "." else ""
            text = text[stop.end() :]
        for number, row in enumerate(text.split("\n")):
            breaks |= {len(words)} if number else set()
            words += row.split()
    breaks -= {0, len(words), *(insert.word for insert in inserts if not insert.is_note)}
    return Speech(
        speakers=tuple(" ".join(name.split()).upper() for name in speakers),
        text=" ".join(words),
        inserts=tuple(inserts),
        breaks=tuple(sorted(breaks)),
        extension=extension,
        dual=dual,
    )
