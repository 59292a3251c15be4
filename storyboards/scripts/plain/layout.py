"""A text as lines, with what its layout says about each."""

import re
import unicodedata
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal, NamedTuple

from .. import vocabulary

Kind = Literal["text", "act", "scene", "title", "cast", "setting", "end", "rule"]

BRACKETS = re.compile(r"\[(?:[^\[\]]|\[[^\[\]]*+\])*+\]|\((?:[^()]|\([^()]*+\))*+\)")
SENTENCE_END = re.compile(r"(?:[.!?:\u2026\u3002\uff01\uff1f\u2014\])]|--)[\"'\u201d\u2019\u00bb_*]*$")
_EMPHASIS = re.compile(r"\*+|(?<![^\W_])_+|_+(?![^\W_])|(?<=\w)_(?=['\u2019]s)|^[=~+]|[=~+]$")
_NORMAL = str.maketrans(
    {"\uff08": "(", "\uff09": ")", "\u3010": "[", "\u3011": "]", "\uff1a": ":"}
    | dict.fromkeys("\xa0\u202f\u2009", " ")
    | {"\u3000": "  "}
)
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\xad\u200b\u200e\u200f\ufeff\ufdd0-\ufdef]")
_GUTENBERG_START = re.compile(
    r"^[* \ufeff]*(?:START OF TH\w+ PROJECT GUTENBERG|END\W+THE SMALL PRINT).*\n", re.I | re.M
)
_GUTENBERG_END = re.compile(r"^[* ]*End of (?:th\w+ )?Project Gutenberg", re.I | re.M)
_NUMBERED = re.compile(r"(\d+)[.)]?\s+(.*)")
_MARGIN_NUMBER = re.compile(r"(?:^|(?<=\s\s\s))(\d{1,4})$")


class Style(NamedTuple):
    """How a speaker's name is set. Its speech is `beside` it, `below` it, or `apart` after an empty line."""

    case: Literal["upper", "title", "lower"]
    emphasized: bool
    separator: str
    speech: Literal["beside", "below", "apart"]


class Cue(NamedTuple):
    """A line read as a speaker's name and the `rest`. A `loose` name has words without a capital."""

    name: str
    style: Style
    rest: str
    loose: bool


@dataclass(slots=True)
class Line:
    """`gap` counts the empty lines above. A line is `wrapped` if the one above was full, and `enclosed` if it
    starts inside brackets. It `runs_on` if it is wrapped in the middle of a sentence. Of its `readings` as a
    speaker's name, `cue` is the one that is meant, if any."""

    text: str
    indent: int
    gap: int
    kind: Kind = "text"
    opens: bool = False
    wrapped: bool = False
    runs_on: bool = False
    enclosed: bool = False
    readings: list[Cue] | None = None
    cue: Cue | None = None


def unemphasized(text: str) -> str:
    return _EMPHASIS.sub("", text)


def without_gutenberg(text: str) -> tuple[str, str, str]:
    """Project Gutenberg's header, the book, and its licence."""
    start = _GUTENBERG_START.search(text)
    begin = start.end() if start else 0
    end = _GUTENBERG_END.search(text, begin)
    stop = end.start() if end else len(text)
    return text[:begin], text[begin:stop], text[stop:]


def lines_of(text: str) -> list[Line]:
    text = _INVISIBLE.sub("", unicodedata.normalize("NFC", text)).translate(_NORMAL)
    # Braces around words are a direction. A lone one ties simultaneous speeches together, and only makes a gap.
    text = re.sub(r"[{}]", "  ", re.sub(r"\{([^{}\n]*)\}", r"[\1]", text)) if "}" in text else text
    lines, gap = [], 3
    for row in text.splitlines():
        if stripped := row.strip():
            lines.append(Line(stripped, len(row[: len(row) - len(row.lstrip())].expandtabs(4)), gap))
        gap = 0 if stripped else gap + 1
    _undo_double_spacing(lines)
    _measure(lines)
    _bracket_numbers(lines)
    for above, line in zip([None, *lines], lines):
        line.opens = bool(line.gap or not above or above.kind in ("act", "scene", "title", "rule"))
        if line.opens or not line.runs_on:
            line.kind = _kind(line)
    _mark_enclosed(lines)
    return lines


def _undo_double_spacing(lines: list[Line]) -> None:
    spaced = sum(line.gap > 0 for line in lines) > 0.98 * len(lines)
    if spaced and len(lines) > 20 and sum(line.gap > 2 for line in lines) > len(lines) / 10:
        for line in lines:
            line.gap //= 2


def _measure(lines: list[Line]) -> None:
    lengths = sorted(line.indent + len(line.text) for line in lines)
    width = max(lengths[len(lengths) * 98 // 100], 60) if lines else 0
    if width > 110:
        return
    below = [line.text[0].islower() for line in lines if not line.gap]
    verse = sum(below) < len(below) / 4
    for above, line in pairwise(lines):
        needed = above.indent + len(above.text) + 1 + len(line.text.split(None, 1)[0])
        line.wrapped = not line.gap and needed > (width if verse and line.text[0].isupper() else 0.85 * width)
        line.runs_on = line.wrapped and line.indent == above.indent and not SENTENCE_END.search(above.text[-6:])


def _bracket_numbers(lines: list[Line]) -> None:
    """Line and page numbers become footnote marks, which nobody speaks."""
    numbered = [_NUMBERED.match(line.text) for line in lines]
    counts = len({match[1] for match in numbered if match}) > max(4, len(lines) / 3)
    for line, match in zip(lines, numbered):
        if counts and match:
            line.text = f"{match[2]} [{match[1]}]"
        elif line.text[-1].isdigit() and (number := _MARGIN_NUMBER.search(line.text)):
            line.text = f"{line.text[: number.start()].rstrip()} [{number[1]}]".lstrip()


def _kind(line: Line) -> Kind:
    text = unemphasized(line.text.lstrip("# ")).strip()
    if not text.strip("-=_*~#. \t\u2014") and len(line.text) > 2 and line.text.strip(". "):
        return "rule"
    if text[:1].islower() and not line.opens:
        return "text"
    if vocabulary.ACT.match(text) or (line.opens and vocabulary.PROLOGUE.match(text)):
        return "act"
    if vocabulary.SCENE.match(text):
        return "scene"
    if line.wrapped and not line.opens and not text[:5].isupper() and ":" not in text[:12]:
        return "text"
    if vocabulary.CAST.match(text):
        return "cast"
    if vocabulary.END.match(text.strip("[(")):
        return "end"
    if vocabulary.SETTING.match(text):
        return "setting"
    return "title" if re.match("#+ ", line.text) else "text"


def _mark_enclosed(lines: list[Line]) -> None:
    text = "".join(("\n\0" if line.gap else "\n") + line.text for line in lines)
    number, position = -1, 0
    for span in BRACKETS.finditer(text):
        if "\n" in span[0] and "\0" not in span[0]:
            number += text.count("\n", position, span.start())
            position = span.start()
            for line in lines[number + 1 : number + 1 + span[0].count("\n")]:
                line.enclosed = True
