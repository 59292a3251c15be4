"""Finds where each play of a collection lies, and where a play's front matter ends."""

import re
from collections import Counter
from typing import NamedTuple

from .. import vocabulary
from ..model import role_of
from .layout import Line, unemphasized
from .speakers import Convention

# How many speeches on each side of a gap show who the speakers are.
_NEARBY = 40


class Play(NamedTuple):
    title: str
    lines: list[Line]


def bare(line: Line) -> str:
    return " ".join(unemphasized(line.text.lstrip("# ")).split())


def split(lines: list[Line]) -> list[Play]:
    """A new play has a title, and then a cast list, a first act or speakers of its own."""
    spoken = [index for index, line in enumerate(lines) if line.cue]
    roles = [role_of(line.cue.name) for line in lines if line.cue]
    listed = (line.text for line in lines if not line.cue and (line.gap or line.indent or line.text.isupper()))
    printed = Counter(role_of(text) for text in listed if len(text) < 70)
    starts: list[tuple[int, str]] = []
    company: Counter[str] = Counter()
    for number, index in enumerate(spoken):
        begin = spoken[number - 1] + 1 if number else 0
        titles = [at for at in range(begin, index) if is_title(lines[at]) and (at > begin or not number)]
        if titles:
            before, after = roles[max(number - _NEARBY, 0) : number], roles[number : number + 10 * _NEARBY]
            at = _best_title(lines, titles, printed, set(after))
            if not number or _starts_play(lines[begin:at], lines[at:index], company, before, after):
                if starts and company.total() < 4:
                    starts.pop()
                starts.append((at, bare(lines[at]).rstrip(".")))
                company.clear()
        company[roles[number]] += 1
    if len(starts) < 2:
        return [Play("", lines)]
    stops = [at for at, _ in starts[1:]] + [len(lines)]
    return [Play(title, lines[at:stop]) for (at, title), stop in zip(starts, stops)]


def is_title(line: Line, capitals: bool = True) -> bool:
    """`capitals` asks for one on every long word."""
    if line.kind == "title":
        return True
    if line.kind != "text" or not line.gap or len(line.text) > 70 or line.text[0] in "([":
        return False
    text = bare(line).rstrip(".")
    if vocabulary.SUBTITLE.match(text) or vocabulary.LABEL.match(text) or vocabulary.MOVE.match(text):
        return False
    if capitals and not all(word[0].isupper() or len(word) < 5 for word in text.split()):
        return False
    return text.isupper() or (text[:1].isupper() and not line.text.endswith((".", ",", ";", ":", "_", "*", "]", ")")))


def _best_title(lines: list[Line], titles: list[int], printed: Counter[str], speakers: set[str]) -> int:
    """The last that stands well apart and is also in the table of contents, or the nearest thing to that."""

    def merit(at: int) -> tuple[bool, bool, bool, int, int]:
        line, role = lines[at], role_of(lines[at].text)
        apart = line.gap > 1 or line.kind == "title"
        return apart or role not in speakers, apart, printed[role] > 1, min(line.gap, 4), at if apart else -at

    acts = [at for at in range(titles[0], titles[-1]) if lines[at].kind in ("act", "cast")]
    return max([at for at in titles if not acts or at < acts[-1]] or titles, key=merit)


def _starts_play(end: list[Line], head: list[Line], company: Counter[str], before: list[str], after: list[str]) -> bool:
    if any(line.kind in ("act", "scene") for line in end[-3:]):
        return False
    acts = [line for line in head if line.kind == "act"]
    first_act = any(vocabulary.FIRST.search(line.text[:20]) for line in acts)
    if acts and not first_act and not vocabulary.PROLOGUE.match(bare(acts[0])):
        return False
    if any(line.kind == "cast" for line in head):
        return True
    coming, later = after[:_NEARBY], set(after)
    strangers = sum(role in company for role in coming) <= 0.25 * len(coming)
    gone = sum(role in later for role in before) <= 0.25 * len(before)
    named = sum(len(line.text) < 70 and any(role in role_of(line.text) for role in set(coming)) for line in head)
    announced = first_act or named > 2 or head[0].kind == "title" or any(line.kind == "end" for line in end)
    return strangers and gone and (announced or head[0].gap > 2) and len(coming) > 1


def opening(lines: list[Line], convention: Convention) -> int:
    """The first line that is performed. Headings and cues above it are a table of contents or a list of players."""
    usual = [index for index, line in enumerate(lines) if line.cue and convention.uses(line.cue.style)]
    if not usual:
        return 0
    start = _first_exchange(lines, usual)
    headed = in_act = speaks = named = False
    for index in range(start - 1, -1, -1):
        line = lines[index]
        if line.kind == "cast":
            break
        named |= bool(line.cue)
        if line.cue and convention.uses(line.cue.style):
            speaks = True
            if convention.knows(line.cue.name) and (not headed or _is_address(lines[index : index + 2])):
                start = index
        elif line.kind in ("act", "scene"):
            prologue = named and vocabulary.PROLOGUE.match(bare(line))
            if not (speaks or prologue or not headed or (line.kind == "act" and not in_act)):
                break
            start, headed, in_act = index, True, in_act or line.kind == "act"
            speaks = named = False
    return start if lines[start].kind != "text" else _with_its_directions(lines, start)


def _first_exchange(lines: list[Line], usual: list[int]) -> int:
    """Where someone first speaks twice with no heading between."""
    seen: dict[str, int] = {}
    for index in range(usual[0], usual[-1] + 1):
        line = lines[index]
        if line.kind in ("act", "scene", "cast"):
            seen.clear()
        elif line.cue and seen.setdefault(role_of(line.cue.name), index) < index:
            return seen[role_of(line.cue.name)]
    return usual[0]


def _is_address(lines: list[Line]) -> bool:
    """Whether this is said to someone, unlike an entry in a list of characters."""
    text = " ".join(line.text for line in lines if line is lines[0] or not line.cue)
    return len(text) > 100 or bool(vocabulary.PERSONAL.search(text))


def _with_its_directions(lines: list[Line], start: int) -> int:
    """A play without headings opens with the directions above its first speech."""
    top = start
    for index in range(start - 1, max(start - 80, -1), -1):
        line = lines[index]
        if line.kind in ("cast", "act", "scene") or is_title(line) or vocabulary.SUBTITLE.match(line.text):
            break
        if line.kind == "setting":
            return index
        sentence = line.text[0] in "[(_" or re.search(r"[.\])][^\w.\])]*$", line.text) or not lines[index + 1].opens
        if line.opens and not sentence:
            break
        top = index if line.opens or not line.wrapped else top
    return top
