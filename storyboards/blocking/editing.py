"""Writes cues and notes into a Fountain text. Everything else in it stays as it was typed."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from ...errors import TheaterError
from ..scripts import fountain, writing
from ..scripts.model import Direction, Element, Insert, Script, Speech
from . import syntax
from .model import Beat, Cue, Remark, Score
from .reading import passages

_NOTE = r"(?P<note>\[\[.*?\]\]+)|(?P<hidden>/\*.*?\*/)"
_IN_SPEECH = re.compile(
    rf"{_NOTE}|(?P<aside>(?<!\\)\((?:[^()\n]|\([^()\n]*\))*\)[.,;:!?]*)|(?:\\.|(?!\[\[|/\*)[^\s(])+", re.DOTALL
)
_ELSEWHERE = re.compile(_NOTE, re.DOTALL)
_MOST_IN_A_NOTE = 5


@dataclass
class _Change:
    replaced: dict[int, list[str]] = field(default_factory=dict)  # by slot
    added: list[tuple[int, str]] = field(default_factory=list)  # each after so many words
    below: list[str] = field(default_factory=list)  # notes for a paragraph of their own


class Edit:
    """Gathers changes to one text, all in terms of the text as it was, and then makes them."""

    def __init__(self, text: str, script: Script) -> None:
        self._text, self._passages = text, passages(script)
        self.names = {role: entry.name for role, entry in script.roles.items()}
        self._changes: dict[int, _Change] = defaultdict(_Change)

    def add(self, beat: Beat, cues: Iterable[Cue]) -> None:
        """After whatever is at their places already."""
        words = len(beat.text.split())
        for word, same in groupby(cues, lambda cue: {"before": 0, "word": cue.word, "after": words}[cue.place]):
            for text in self.written(beat, list(same)):
                self.add_text(beat, word, text)

    def add_text(self, beat: Beat, word: int, text: str) -> None:
        words = len(beat.text.split())
        self._changes[beat.element].added.append((min(word, words) if beat.roles else words, text))

    def add_remark(self, beat: Beat, remark: Remark) -> None:
        self.add_text(beat, len(beat.text), syntax.write_remark(remark, self.names))

    def add_below(self, element: int, text: str) -> None:
        self._changes[element].below.append(text)

    def replace_text(self, element: int, slot: int, *texts: str) -> None:
        self._changes[element].replaced[slot] = list(texts)

    def replace(self, beat: Beat, changes: Mapping[Cue, Sequence[Cue]]) -> None:
        """Others who shared a note with a changed cue keep theirs."""
        for slot in {cue.slot for cue in changes}:
            shared = [cue for cue in (*beat.cues, *beat.shelved) if cue.slot == slot]
            now = [new for cue in shared for new in changes.get(cue, (cue,))]
            stays = [cue for cue in now if (cue.place, cue.word) == (shared[0].place, shared[0].word)]
            self.replace_text(beat.element, slot, *self.written(beat, stays))
            self.add(beat, [cue for cue in now if cue not in stays])

    def written(self, beat: Beat, cues: list[Cue]) -> list[str]:
        """Neighbours who do the same thing share a note."""
        texts = []
        for cue, same in groupby(cues, lambda cue: replace(cue, role="", slot=0)):
            roles = [each.role for each in same]
            for start in range(0, len(roles), _MOST_IN_A_NOTE):
                some = roles[start : start + _MOST_IN_A_NOTE]
                name = " & ".join(syntax.named(role, self.names) for role in some)
                mine = not roles[0] or (len(some) == 1 and tuple(some) == beat.roles)
                texts.append(syntax.write(cue, who="" if mine else name))
        return texts

    def text(self) -> str:
        lines = self._text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
        for index in sorted(self._changes, reverse=True):
            element, change = self._passages[index], self._changes[index]
            start, stop = element.lines.start, element.lines.stop
            source = _changed("\n".join(lines[start:stop]), element, change)
            if change.below:
                source += "\n\n" + "\n".join(map(writing.note, change.below)) + "\n" * any(lines[stop : stop + 1])
            if not source and lines[stop : stop + 1] == [""]:
                stop += 1
            lines[start:stop] = source.split("\n") if source else []
        return "\n".join(lines)


def _changed(source: str, element: Element, change: _Change) -> str:
    inserts = [
        new
        for slot, old in enumerate(element.inserts)
        for new in (
            [Insert(_tidy(text), old.word, True) for text in change.replaced[slot]]
            if slot in change.replaced
            else [old]
        )
    ]
    inserts += [Insert(_tidy(text), word, True) for word, text in change.added]
    wanted = replace(element, inserts=tuple(sorted(inserts, key=lambda insert: insert.word)))
    if wanted == element:
        return source
    if not wanted.text and isinstance(wanted, Direction) and wanted.kind == "action":
        return "\n".join(writing.note(insert.text) for insert in wanted.inserts)
    spliced = _spliced(source, element, change)
    found = fountain.parse(f"===\n\n{spliced}").elements[1:]
    if len(found) == 1 and (found[0].text, found[0].inserts, type(found[0])) == (
        wanted.text,
        wanted.inserts,
        type(wanted),
    ):
        return spliced
    # Emphasis or escapes have upset the count of words, so the element is laid out afresh.
    return writing.write(Script((wanted,))).rstrip("\n")


def _tidy(text: str) -> str:
    return "\n".join(filter(None, map(str.strip, writing.note(text)[2:-2].split("\n"))))


def _spliced(source: str, element: Element, change: _Change) -> str:
    spans: list[tuple[int, int]] = []
    starts: list[int] = []
    body = source.find("\n") if isinstance(element, Speech) else len(source)
    for token in (*_ELSEWHERE.finditer(source, 0, body), *_IN_SPEECH.finditer(source, body)):
        if token.lastgroup in ("note", "aside"):
            spans.append(token.span())
        elif not token.lastgroup:
            starts.append(token.start())
    cuts = [
        (*spans[slot], " ".join(map(writing.note, texts)))
        for slot, texts in change.replaced.items()
        if slot < len(spans)
    ]
    for word, text in change.added:
        at = starts[word] if word < len(starts) else len(source)
        cuts.append((at, at, f"{writing.note(text)} " if at < len(source) else f" {writing.note(text)}"))
    for start, stop, text in sorted(cuts, key=lambda cut: cut[:2])[::-1]:
        before, after = source[:start], source[stop:]
        if not text and after[:1] == " " and before[-1:] in ("", " ", "\n"):
            after = after[1:]
        elif not text and after[:1] in ("", "\n"):
            before = before.rstrip(" ").removesuffix("\n")
        source = before + text + after
    return source


def copy_version(edit: Edit, score: Score, scene: int) -> None:
    """Keeps the scene's blocking as version A, and goes on with a copy of it."""
    beats = score.beats[score.scenes[scene].start : score.scenes[scene].stop]
    if score.scenes[scene].has_two:
        raise TheaterError("This scene has two versions already. Switch to the other, or drop it first.")
    if not any(beat.cues for beat in beats):
        raise TheaterError("This scene has no cues to keep. Block it first.")
    for beat in beats:
        edit.add(beat, [replace(cue, version="A") for cue in beat.cues])


def switch_version(edit: Edit, score: Score, scene: int) -> None:
    playing = score.scenes[scene]
    if not playing.has_two:
        raise TheaterError("This scene has only one version. Press Second Version first.")
    for beat in score.beats[playing.start : playing.stop]:
        cues = (*beat.cues, *beat.shelved)
        edit.replace(beat, {cue: [replace(cue, version="" if cue.version else playing.version)] for cue in cues})


def drop_version(edit: Edit, score: Score, scene: int) -> None:
    for beat in score.beats[score.scenes[scene].start : score.scenes[scene].stop]:
        edit.replace(beat, dict.fromkeys(beat.shelved, ()))
