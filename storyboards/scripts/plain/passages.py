"""Tells spoken words from directions in the text between one speaker's name and the next."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal, NamedTuple

from .. import vocabulary
from ..model import role_of
from .layout import BRACKETS, SENTENCE_END, Line, unemphasized
from .speakers import Convention

# A bracket that is never closed, as in `[Exit.`, lasts to the end of its sentence's line.
_ASIDES = re.compile(
    rf"_?(?:{BRACKETS.pattern})_?|_?(?:\[|\(_)[^\n]*"
    r"|(?<=   )(?:Exit|Exeunt)\b[^.\n]*\.?"
    r"|(?<=[.!?] )(?:Exit\.?|(?:Exeunt\b|Exit (?:the )?[A-Z])[^?!\n]{0,40})$"
    r"|(?<![^\s])[_*](?P<italic>[^\s_*][^_*]*)[_*]\.?(?!\S)",
    re.MULTILINE,
)
_FOOTNOTE = re.compile(r"(?:\d{1,4}|[A-Z*\u2020]|(?:Foot|Side)?[Nn]ote\b.*|Illustration.*|Pg? ?\d+)$", re.DOTALL)
_CLEAR_PARENTHESIS = re.compile(r"(?:^|[.!?:\u2014\u2026-]|[A-Z]{2})[ \t]*\(|\(_|_\(|\.\)|\) ?:", re.MULTILINE)
_LEADING_STOP = re.compile(r"\s*(?:[.:](?!\.))?\s*(?:--|[\u2013\u2014]|- )?")


class Piece(NamedTuple):
    """A direction is `apart` where it is a paragraph of its own. Spoken text has newlines between lines of verse."""

    kind: Literal["spoken", "direction", "apart", "note"]
    text: str


@dataclass
class Passages:
    """What a whole play shows about its directions, and the reading of passages in that light."""

    convention: Convention
    parentheses: bool
    italics: bool
    marks_directions: bool
    line_by_line: bool

    @classmethod
    def of(cls, lines: list[Line], convention: Convention) -> "Passages":
        text = "\n".join(line.text for line in lines)
        square, round_, clear = text.count("["), text.count("("), len(_CLEAR_PARENTHESIS.findall(text))
        cues = sum(bool(line.cue) for line in lines)
        loose = [
            line
            for above, line in pairwise(lines)
            if line.kind == "text" and not (line.cue or line.wrapped or line.enclosed or _awaits(above))
        ]
        line_by_line = convention.dense and sum(not line.opens and not _is_marked(line.text) for line in loose) < cues
        alone = [line.text[0] in "[(_*" for line in loose if line.opens or line_by_line]
        return cls(
            convention,
            parentheses=clear >= round_ / 2 and clear * 5 >= square,
            italics=(square + clear) * 4 <= cues,
            marks_directions=sum(alone) > len(alone) / 4,
            line_by_line=line_by_line,
        )

    def paragraphs(self, lines: list[Line]) -> list[list[Line]]:
        paragraphs: list[list[Line]] = []
        for above, line in zip([None, *lines], lines):
            if not above or line.opens or self._breaks(above, line, paragraphs[-1][0]):
                paragraphs.append([])
            paragraphs[-1].append(line)
        return paragraphs

    def _breaks(self, above: Line, line: Line, first: Line) -> bool:
        """Whether a direction starts or ends here although no empty line says so."""
        if line.enclosed or line.runs_on:
            return False
        if _is_entrance(line) or line.kind != "text":
            return True
        if _awaits(above) or (line.wrapped and line.text[0] not in "(["):
            return False
        ended = bool(SENTENCE_END.search(above.text[-6:]))
        return (_is_entrance(first) and not first.cue and ended) or (
            self.line_by_line and (ended or line.text[0] in "([")
        )

    def speech(self, lines: list[Line]) -> Iterator[Piece]:
        """`lines` run from a cue to the next cue or heading."""
        assert lines[0].cue
        silent, bracketed = True, False
        paragraphs = self.paragraphs(lines)
        texts = [joined(rows) for rows in paragraphs]
        closing = max((at for at, text in enumerate(texts) if _closes(text)), default=0)
        for index, (rows, text) in enumerate(zip(paragraphs, texts)):
            bracketed = index <= closing and (bracketed or (index > 0 and _opens(text)))
            if index and (bracketed or self._is_direction(rows, text, silent)):
                yield from directions(text)
                continue
            pieces = list(self._pieces(text, silent))
            says = any(piece.kind == "spoken" for piece in pieces)
            if index and says and not silent:
                yield Piece("spoken", "\n")
            for piece in pieces:
                apart = index and not says and piece.kind == "direction"
                yield Piece("apart", piece.text) if apart else piece
            silent &= not says

    def _is_direction(self, rows: list[Line], text: str, silent: bool) -> bool:
        if _is_entrance(rows[0]) or _closes(text) or _is_italic(text):
            return True
        words = unemphasized(BRACKETS.sub("", text)).strip(". \n")
        if not words:
            return True
        if silent or text[0] in "[(\"'\u201c\u2018\u00ab-\u2014":
            return False
        if words.isupper() and not vocabulary.PERSONAL.search(words):
            return True
        if "\n" in text:
            return False
        named = [name for name in re.findall(r"\w{3,}", words[:200]) if name.isupper() and self._is_role(name)]
        if vocabulary.PERSONAL.search(words):
            return bool(named) or (
                not self.marks_directions and len(vocabulary.PERSONAL.findall(words)) * 200 < len(words)
            )
        first, _, others = words.partition(" ")
        return (
            bool(named)
            or not self.marks_directions
            or (self._is_role(first) and first.isalpha() and others[:1].islower())
        )

    def _is_role(self, word: str) -> bool:
        return role_of(word) in self.convention.words

    def _pieces(self, text: str, silent: bool) -> Iterator[Piece]:
        position = 0
        for aside in [*_ASIDES.finditer(text), None]:
            spoken = text[position : aside.start() if aside else None]
            if aside and not self._is_aside(aside, first=silent and not spoken.strip()):
                continue
            if silent:
                spoken = spoken[_LEADING_STOP.match(spoken).end() :]  # type: ignore[union-attr]
            if (spoken := unemphasized(spoken)).strip():
                silent = False
                yield Piece("spoken", spoken)
            if aside:
                position = aside.end()
                piece = direction(aside[0])
                yield piece if piece.kind == "note" else Piece("direction", piece.text)

    def _is_aside(self, aside: re.Match[str], first: bool) -> bool:
        text = aside[0]
        if aside["italic"]:
            before = aside.string[max(aside.start() - 6, 0) : aside.start()].rstrip()
            alone = first or not before or bool(SENTENCE_END.search(before))
            # One word in italics is stressed, unless it looks like a sentence or stands before one.
            after = aside.string[aside.end() :].lstrip()[:1]
            phrase = text.rstrip("_*").endswith(".") or after.isupper() or (not after and " " in text)
            return self.italics and alone and phrase and not vocabulary.PERSONAL.search(text)
        if text.lstrip("_")[0] != "(" or self.parentheses or text[0] == "_" or text[1] == "_":
            return True
        return (first or text.endswith(".)")) and not vocabulary.PERSONAL.search(text)


def joined(rows: list[Line]) -> str:
    """A paragraph with its prose unwrapped and its verse kept."""
    verse = len(rows) > 2 and all(not row.text.lstrip("'\"\u2018\u201c(")[:1].islower() for row in rows[1:])
    first = rows[0].cue.rest if rows[0].cue else rows[0].text
    breaks = (" " if row.enclosed or (row.wrapped and not verse) else "\n" for row in rows[1:])
    return (first + "".join(space + row.text for space, row in zip(breaks, rows[1:]))).strip()


def directions(text: str) -> list[Piece]:
    """Brackets in a row are one direction each."""
    bare = unemphasized(text)
    several = not BRACKETS.sub("", bare).strip(". \n")
    return [direction(part) for part in (BRACKETS.findall(bare) if several else [text])]


def direction(text: str) -> Piece:
    """The direction without the brackets around it, or the note that it really is."""
    text = " ".join(unemphasized(text).split())
    if (whole := BRACKETS.match(text)) and text[whole.end() :] in ("", "."):
        text = whole[0][1:-1].strip()
        if _FOOTNOTE.match(text) and whole[0][0] == "[":
            return Piece("note", text)
    elif _opens(text):
        text = text[1:].strip()
    elif _closes(text):
        text = text.rstrip(".")[:-1].strip()
    return Piece("apart", text)


def _awaits(line: Line) -> bool:
    return bool(line.cue and line.cue.style.speech != "beside")


def _is_entrance(line: Line) -> bool:
    text = line.text.lstrip("_*")
    return bool(vocabulary.MOVE.match(text)) and not vocabulary.PERSONAL.search(text)


def _is_marked(text: str) -> bool:
    return text[0] in "[(_*" or bool(vocabulary.MOVE.match(text))


def _is_italic(text: str) -> bool:
    """Whether all is in italics but for names, which editions set upright."""
    if "_" not in text:
        return text[0] == text[-1] == "*" and text.count("*") == 2
    runs = BRACKETS.sub("", text).split("_")
    upright = " ".join(runs[::2])
    return len(runs) > 1 and len(re.findall(r"\b[a-z]{2}", upright)) * 40 < len("".join(runs[1::2])) > len(upright) / 3


def _opens(text: str) -> bool:
    return text.lstrip("_")[:1] in ("[", "(") and not BRACKETS.match(text.lstrip("_"))


def _closes(text: str) -> bool:
    return text.rstrip("._")[-1:] in ("]", ")") and BRACKETS.sub("", text).rstrip("._")[-1:] in ("]", ")")
