"""Reads Fountain (https://fountain.io/syntax).

Two additions serve the stage: parentheses inside a line of dialogue are a direction too, unless the first has a
backslash before it, and `ANN & BOB` speak in unison.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from .model import Direction, Element, Heading, Insert, Note, Script, Speech, role_of

SCENE_HEADING = re.compile(r"(?:INT|EXT|EST|INT\.?/EXT|I/E)[. ]", re.IGNORECASE)
TITLE_KEY = re.compile(
    r"(?:title|subtitle|credit|authors?|source|draft date|date|contact|copyright|notes|revision|format)\s*:",
    re.IGNORECASE,
)

# While parsing, Unicode's noncharacters stand in for notes and for escaped marks.
_ESCAPABLE = "\\*_()[]/~&^#!@<>=."
_NOTE = "\ufdef"
_STAND_INS = {mark: chr(0xFDD0 + number) for number, mark in enumerate(_ESCAPABLE)}
_RESTORE = str.maketrans({stand_in: mark for mark, stand_in in _STAND_INS.items()})
_NONCHARACTER = re.compile("[\ufdd0-\ufdef]")
_TOKEN = re.compile(
    rf"\n|\\(?P<mark>[{re.escape(_ESCAPABLE)}])"
    r"|\[\[(?P<note>(?:(?!\[\[|\]\]|\n\n).)*+\]*)\]\]"
    r"|(?P<boneyard>/\*.*?\*/)",
    re.DOTALL,
)
_STARS = re.compile(r"(\*{1,3})(?=[^\s*])([^*]*[^\s*])\1")
_UNDERLINE = re.compile(r"(?<![^\W_])_(?=[^\s_])((?:[^_]|(?<=[^\W_])_(?=[^\W_])){1,500}?)(?<=\S)_(?![^\W_])")
_PARENTHESES = re.compile(r"\(((?:[^()]|\([^()]*+\))*+)\)")
_CUE = re.compile(r"(?P<names>[^(^]*)(?:\((?P<extension>.*)\))?\s*+(?P<dual>\^)?")
_SCENE_NUMBER = re.compile(r"#([\w.-]+)#$")
_TITLE_ENTRY = re.compile(r"([^\s:][^:]{0,40}):(.*)")


class _Line(NamedTuple):
    """A note or a boneyard may make one of these span several lines of the source."""

    text: str
    notes: list[Insert]
    start: int
    stop: int

    @property
    def bare(self) -> str:
        return self.text.replace(_NOTE, "").strip()


def parse(text: str) -> Script:
    paragraphs = list(_paragraphs(text))
    title_page = _title_page(paragraphs[0]) if paragraphs else ()
    elements: list[Element] = []
    for paragraph in paragraphs[bool(title_page) :]:
        elements += _elements(paragraph)
    return Script(tuple(elements), title_page)


def _lines(text: str) -> Iterator[_Line]:
    text = _NONCHARACTER.sub("", text.removeprefix("\ufeff")).replace("\r\n", "\n").replace("\r", "\n")
    # A boneyard that is never closed is ordinary text; finding that out anew for each would be quadratic.
    closed = text.rfind("*/") + 1
    text = text[:closed] + text[closed:].replace("/*", "/" + _STAND_INS["*"]) + "\n"
    pieces: list[str] = []
    notes: list[Insert] = []
    position = start = number = 0
    buried = False
    for token in _TOKEN.finditer(text):
        pieces.append(text[position : token.start()])
        position = token.end()
        if token.lastgroup == "mark":
            pieces.append(_STAND_INS[token["mark"]])
        elif token.lastgroup == "note":
            pieces.append(_NOTE)
            note = "\n".join(filter(None, map(str.strip, token["note"].translate(_RESTORE).split("\n"))))
            notes.append(Insert(note, 0, True, number))
        buried |= token.lastgroup == "boneyard"
        number += token[0].count("\n")
        if token[0] == "\n":
            line = "".join(pieces)
            if line.strip() or not buried:
                yield _Line(line, notes, start, number)
            pieces, notes, start, buried = [], [], number, False


def _paragraphs(text: str) -> Iterator[list[_Line]]:
    paragraph: list[_Line] = []
    lines = list(_lines(text))
    for line, following in zip(lines, [*lines[1:], None]):
        if line.text.strip():
            paragraph.append(line)
        elif paragraph and (line.text != "  " or (following and _is_cue(following.bare))):
            # Two spaces keep a speech going, but before a name they are more likely an editor's leavings.
            yield paragraph
            paragraph = []
    if paragraph:
        yield paragraph


def _plain(text: str) -> str:
    if "*" in text:
        text = _STARS.sub(r"\2", _STARS.sub(r"\2", text))
    return _UNDERLINE.sub(r"\1", text) if "_" in text else text


def _tidy(text: str) -> str:
    return " ".join(text.translate(_RESTORE).split())


def _title_page(paragraph: list[_Line]) -> tuple[tuple[str, str], ...]:
    if not any(TITLE_KEY.match(line.text) for line in paragraph) or any(line.notes for line in paragraph):
        return ()
    entries: list[tuple[str, list[str]]] = []
    for line in paragraph:
        if entry := _TITLE_ENTRY.match(line.text):
            entries.append((_tidy(entry[1]), [entry[2]]))
        elif entries and line.text[0].isspace():
            entries[-1][1].append(line.text)
        else:
            return ()
    return tuple((key, "\n".join(filter(None, (_tidy(_plain(row)) for row in rows)))) for key, rows in entries)


def _is_cue(text: str) -> bool:
    cue = _CUE.fullmatch(text)
    if not cue or text[:1] in "!#=~>." or SCENE_HEADING.match(text):
        return False
    return (text[0] == "@" or cue["names"].isupper()) and bool(role_of(cue["names"]))


def _elements(paragraph: list[_Line]) -> Iterator[Element]:
    action: list[_Line] = []
    for index, line in enumerate(paragraph):
        if not action and index + 1 < len(paragraph) and _is_cue(line.bare):
            yield _speech(paragraph[index:])
            return
        if not action and not line.bare:
            yield from (Note(text=note.text, lines=range(note.line, line.stop)) for note in line.notes)
        elif marked := _marked(line, alone=not action):
            if action:
                yield _action(action)
            action = []
            yield marked
        else:
            action.append(line)
    if action:
        yield _action(action)


def _marked(line: _Line, alone: bool) -> Element | None:
    """The element that one line makes by its first or last characters."""
    bare, lines = line.bare, range(line.start, line.stop)
    if bare[:1] in ("", "!"):
        return None

    def content(text: str) -> tuple[str, tuple[Insert, ...]]:
        text = _tidy(_plain(text))
        return text, tuple(Insert(note.text, len(text.split()), True, note.line) for note in line.notes)

    if bare[0] == "#":
        text, notes = content(bare.lstrip("#"))
        return Heading(text=text, level=len(bare) - len(bare.lstrip("#")), inserts=notes, lines=lines)
    if alone and (SCENE_HEADING.match(bare) or (bare[0] == "." and bare[1:2].isalnum())):
        number = _SCENE_NUMBER.search(bare)
        text, notes = content(_SCENE_NUMBER.sub("", bare.removeprefix(".")))
        return Heading(text=text, level=0, number=number[1] if number else "", inserts=notes, lines=lines)
    if len(bare) >= 3 and not bare.strip("="):
        return Direction(text="", kind="page break", inserts=content("")[1], lines=lines)
    if bare[0] in "=~":
        text, notes = content(bare[1:])
        return Direction(text=text, kind="synopsis" if bare[0] == "=" else "lyric", inserts=notes, lines=lines)
    if bare[0] == ">" or (alone and bare.isupper() and line.text.endswith("TO:")):
        text, notes = content(bare.removeprefix(">").removesuffix("<"))
        return Direction(text=text, kind="centered" if bare[-1] == "<" else "transition", inserts=notes, lines=lines)
    return None


def _action(lines: list[_Line]) -> Direction:
    rows: list[str] = []
    inserts: list[Insert] = []
    count = 0
    for line in lines:
        words = _words(_plain(line.text.strip().removeprefix("!")), iter(line.notes), count, inserts)
        count += len(words)
        rows += [" ".join(words)] if words else []
    return Direction(text="\n".join(rows), inserts=tuple(inserts), lines=range(lines[0].start, lines[-1].stop))


def _words(text: str, notes: Iterator[Insert], before: int, inserts: list[Insert]) -> list[str]:
    """The words of `text`. Its notes go to `inserts`; one that touches a word falls after that word."""
    if _NOTE not in text:
        return text.translate(_RESTORE).split()
    words: list[str] = []
    for word in text.split():
        leading = len(word) - len(word.lstrip(_NOTE))
        for number, note in zip(range(word.count(_NOTE)), notes):
            inserts.append(Insert(note.text, before + len(words) + (number >= leading), True, note.line))
        if word.strip(_NOTE):
            words.append(word.replace(_NOTE, "").translate(_RESTORE))
    return words


def _speech(lines: list[_Line]) -> Speech:
    cue = _CUE.fullmatch(lines[0].bare.removeprefix("@"))
    assert cue
    speakers = tuple(_tidy(name) for name in _plain(cue["names"]).split("&") if role_of(name))
    inserts = list(lines[0].notes)
    words: list[str] = []
    breaks = []
    for line in lines[1:]:
        notes, begin = iter(line.notes), len(words)
        text = _plain(line.text.strip().removeprefix("~"))
        for index, piece in enumerate(_PARENTHESES.split(text)):
            if index % 2:
                inserts.append(Insert(_tidy(piece.replace(_NOTE, "")), len(words), False, line.start))
                _words(_NOTE * piece.count(_NOTE), notes, len(words), inserts)
                continue
            if index and words and (stop := re.match(r"[.,;:!?]+(?=\s|$)", piece)):
                words[-1] += stop[0]
                piece = piece[stop.end() :]
            words += _words(piece, notes, len(words), inserts)
        if 0 < begin < len(words):
            breaks.append(begin)
    # A direction on a line of its own interrupts prose without making verse of it.
    interrupted = {insert.word for insert in inserts if not insert.is_note}
    return Speech(
        speakers=speakers,
        text=" ".join(words),
        extension=_tidy(cue["extension"] or ""),
        dual=bool(cue["dual"]),
        inserts=tuple(inserts),
        breaks=tuple(word for word in breaks if word not in interrupted),
        lines=range(lines[0].start, lines[-1].stop),
    )
