"""Reads the score out of a script."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import lru_cache

from ...errors import TheaterError
from ..names import slug
from ..scripts.model import Direction, Element, Heading, Insert, Note, Script, Speech
from . import syntax
from .model import Beat, Cue, Orphan, Place, Problem, Remark, Scene, Score

_ASIDE = re.compile(r"\b(?:aside|to (?:the )?audience|[àa] part|beiseite|aparte)\b(?! *,? (?:to|from)\b)", re.I)
_MOVED_ASIDE = re.compile(r"\w(?:s|ing) (?:\w+ ){0,3}aside", re.I)
_OFF_STAGE = re.compile(
    r"(?:o\.? ?s|v\.? ?o|off(?:[- ]?stage)?|within|without|outside|from (?:with|out|off)\w*)\.?", re.I
)
# `(look up)` and `(exit left)` are plain English, which Stage This Play makes sense of.
_PLAIN_WORD = re.compile("up|down|left|right|off|out|in|away|back|a?round|about|all|both|again|aside")

_read = lru_cache(maxsize=8192)(syntax.read)


def score(script: Script) -> Score:
    beats: list[Beat] = []
    problems: list[Problem] = []
    orphans: list[Orphan] = []
    roles = frozenset(script.roles)
    for index, element in passages(script).items():
        waiting = [
            Orphan(max(len(beats) - 1, 0), index, slot, orphan[1], orphan[0])
            for slot, insert in enumerate(element.inserts)
            if insert.is_note and (orphan := syntax.read_orphan(insert.text))
        ]
        orphans += waiting
        if element.text or len(element.inserts) > len(waiting) or isinstance(element, Speech):
            beats.append(_beat(element, index, roles, len(beats), problems))
    scenes = tuple(_scenes(beats, script))
    numbered = (
        replace(beat, scene=number) if number else beat
        for number, scene in enumerate(scenes)
        for beat in beats[scene.start : scene.stop]
    )
    return Score(tuple(numbered), scenes, tuple(problems), tuple(orphans))


def passages(script: Script) -> dict[int, Element]:
    """What is performed, by element number. A paragraph of notes alone is one direction with no text."""
    found: dict[int, Element] = {}
    run = None
    for index, element in enumerate(script.performed, len(script.elements) - len(script.performed)):
        if not isinstance(element, Note):
            found[index], run = element, None
            continue
        if run is None or found[run].lines.stop < element.lines.start:
            run = index
            found[run] = Direction(text="", lines=element.lines)
        inserts = (*found[run].inserts, Insert(element.text, 0, True))
        found[run] = Direction(text="", inserts=inserts, lines=range(found[run].lines.start, element.lines.stop))
    return found


def _beat(element: Element, index: int, roles: frozenset[str], number: int, problems: list[Problem]) -> Beat:
    speakers = element.roles if isinstance(element, Speech) else ()
    text, inserts, words = element.text, element.inserts, len(element.text.split())
    cues: list[Cue] = []
    notes: list[Remark] = []
    directions = []
    for slot, insert in enumerate(inserts):
        found: tuple[Cue, ...] | Remark = ()
        if not insert.is_note:
            found = _in_parentheses(insert.text, speakers, roles)
            if insert.text and not (found and found[0].verb not in ("aside", "pause")):
                directions.append((insert.word, insert.text))
        elif not syntax.read_orphan(insert.text):
            try:
                found = _read(insert.text, speakers, roles)
            except TheaterError as error:
                problems.append(Problem(number, slot, insert.text, str(error)))
        if isinstance(found, Remark):
            notes.append(replace(found, slot=slot))
        else:
            word = insert.word if speakers else 0
            place: Place = "before" if word == 0 else "after" if word >= words else "word"
            cues += [replace(cue, place=place, word=word, slot=slot) for cue in found]
    played = tuple(cue for cue in cues if not cue.version)
    beat = Beat(
        "speech" if speakers else "heading" if isinstance(element, Heading) else "direction",
        text,
        speakers,
        played,
        tuple(notes),
        tuple(directions),
        shelved=tuple(cue for cue in cues if cue.version),
        element=index,
        line=element.lines.start,
    )
    return _paced(beat, element) if isinstance(element, Speech) else beat


def _in_parentheses(text: str, speakers: tuple[str, ...], roles: frozenset[str]) -> tuple[Cue, ...]:
    """Parentheses hold a cue only when it is written exactly as one."""
    words = text.rpartition(": ")[2].partition(",")[0].split()
    if not words or words[0] not in syntax.CUE_VERBS:
        return ()
    try:
        found = _read(text, speakers, roles)
    except TheaterError:
        return ()
    if isinstance(found, Remark):
        return ()
    cue = found[0]
    names = {arg for arg in cue.args if isinstance(arg, str)} if cue.verb not in ("osc", "curtain") else set()
    if (
        any(map(_PLAIN_WORD.fullmatch, names))
        or not names <= set(words)
        or (cue.verb in ("enter", "exit") and names & roles)
    ):
        return ()
    return found


def _paced(beat: Beat, speech: Speech) -> Beat:
    manner = [speech.extension, *(text for word, text in beat.directions if word == 0)]
    overlap = next((cue for cue in beat.cues if cue.verb == "overlap"), None)
    if not overlap and not speech.dual and not beat.cues and not any(manner):
        return beat
    return replace(
        beat,
        aside=any(cue.verb == "aside" for cue in beat.cues)
        or any(_ASIDE.search(text) and not _MOVED_ASIDE.search(text) for text in manner),
        off_stage=any(map(_OFF_STAGE.fullmatch, manner)),
        together=speech.dual or bool(overlap and not overlap.args),
        overlap=float(overlap.args[0]) if overlap and overlap.args else 0.0,
    )


def _scenes(beats: list[Beat], script: Script) -> Iterator[Scene]:
    """A heading starts a scene, unless nobody has spoken since an act's heading or the top of the play."""
    starts: list[tuple[int, list[str]]] = [(0, [])]
    act, is_open = "", True
    for number, beat in enumerate(beats):
        heading = script.elements[beat.element]
        if isinstance(heading, Heading):
            if not is_open:
                starts.append((number, [act] if act and not heading.is_act else []))
            starts[-1][1].append(beat.text)
            act, is_open = (beat.text if heading.is_act else act), heading.is_act
        elif beat.kind == "speech":
            is_open = False
    seen: Counter[str] = Counter()
    for (start, titles), stop in zip(starts, [*(start for start, _ in starts[1:]), len(beats)]):
        short = slug(" ".join(re.split(r"(?<=\w\w\w\w \w)[.:]|(?<=[IVX\d])[.:] ", title)[0] for title in titles))
        name = short[:40].strip("_") or "opening"
        seen[name] += 1
        kept: Collection[str] = {cue.version for beat in beats[start:stop] for cue in beat.shelved}
        yield Scene(
            name if seen[name] == 1 else f"{name}_{seen[name]}",
            ", ".join(title.rstrip(".") for title in titles) or script.title or "Opening",
            start,
            stop,
            "B" if "A" in kept else "A",
            bool(kept),
        )
