"""Keeps cues and notes with their lines when a script is edited, or replaced by a revised one."""

import textwrap
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from ..scripts.model import Script
from . import syntax
from .editing import Edit
from .matching import match, renames, same_word
from .model import Beat, Cue, Score
from .reading import passages, score

_SAME_PLAY = 0.3  # the share of the shorter script that must be found in the other
_NAMING_A_ROLE = ("look", "goto", "approach", "face", "give", "gesture", "camera")


@dataclass(frozen=True)
class Revision:
    text: str
    renamed: dict[str, str]  # each role that is gone, with the name that it has now
    carried: int = 0
    orphaned: int = 0


def revise(old: Script, text: str, new: Script, edited: bool = False) -> Revision:
    """`text` is `new` as Fountain. Another play altogether is left as it is.

    In a script that was `edited`, or exported and read again, the surviving lines have the cues that they should.
    """
    before, after = score(old), score(new)
    renamed = renames(before.beats, after.beats)
    pairs = match(before.beats, after.beats, renamed)
    alike = sum(before.beats[a].text == after.beats[b].text for a, b in pairs.items())
    if not (before.beats and after.beats) or alike < _SAME_PLAY * min(len(before.beats), len(after.beats)):
        return Revision(text, {})
    edit, sources = Edit(text, new), passages(old)
    has_own = edited or 2 * _cued(after) > _cued(before) > 0
    # A cue that turns up where it was not before has gone there with its line, or been moved by hand.
    strayed = Counter(note for beat in after.beats for _, note in _notes(beat, edit, renamed))
    strayed -= Counter(note for number in pairs for _, note in _notes(before.beats[number], edit, renamed))
    strayed += Counter(one.text for one in after.problems)
    carried = orphaned = place = 0
    waiting = [] if has_own else list(before.orphans)
    for number, beat in enumerate(before.beats):
        place = pairs.get(number, place)
        target = after.beats[place]
        unread = [sources[beat.element].inserts[one.slot] for one in before.problems if one.beat == number]
        if number not in pairs:
            notes = [note for _, note in _notes(beat, edit, renamed)] + [insert.text for insert in unread]
            for note in notes:
                strayed[note] -= 1
                if strayed[note] < 0:
                    edit.add_below(target.element, syntax.write_orphan(_label(beat, old), note))
                    orphaned += 1
        elif not has_own:
            own = {note for _, note in _notes(target, edit, {}, target)}
            own |= {one.text for one in after.problems if one.beat == place}
            placed = [*_notes(beat, edit, renamed, target), *((insert.word, insert.text) for insert in unread)]
            for word, note in placed:
                if note not in own:
                    edit.add_text(target, same_word(beat, target, word), note)
                    carried += 1
        while waiting and waiting[0].beat <= number:
            orphan = waiting.pop(0)
            edit.add_below(target.element, syntax.write_orphan(orphan.was_on, orphan.text))
    if renamed:
        _rename(edit, after, renamed)
    return Revision(edit.text(), {role: edit.names[name] for role, name in renamed.items()}, carried, orphaned)


def _cued(blocked: Score) -> int:
    """Parentheses such as `(pause)` are the author's, and are in a clean script too."""
    return sum(cue.verb not in ("pause", "aside") for beat in blocked.beats for cue in beat.cues)


def _notes(beat: Beat, edit: Edit, renamed: dict[str, str], target: Beat | None = None) -> Iterator[tuple[int, str]]:
    """Each note as it would be written on `target`, or with its roles named if it has no line."""
    if not (beat.cues or beat.shelved or beat.notes):
        return
    cues = sorted((*beat.cues, *beat.shelved), key=lambda cue: cue.slot)
    authors = {word for word, text in beat.directions if text.partition(" ")[0] in ("pause", "aside")}
    for slot in dict.fromkeys(cue.slot for cue in cues):
        shared = [_renamed(cue, renamed) for cue in cues if cue.slot == slot]
        if not (shared[0].verb in ("pause", "aside") and shared[0].word in authors):
            yield from ((shared[0].word, note) for note in edit.written(target or Beat("direction", ""), shared))
    for remark in beat.notes:
        remark = replace(remark, role=renamed.get(remark.role, remark.role))
        yield len(beat.text), syntax.write_remark(remark, edit.names)


def _renamed(cue: Cue, renamed: dict[str, str]) -> Cue:
    args = list(cue.args)
    if cue.verb in _NAMING_A_ROLE and len(args) > (cue.verb in ("gesture", "camera")):
        args[-1] = renamed.get(str(args[-1]), args[-1])
    return replace(cue, role=renamed.get(cue.role, cue.role), args=tuple(args))


def _rename(edit: Edit, blocked: Score, renamed: dict[str, str]) -> None:
    for beat in blocked.beats:
        cues = (*beat.cues, *beat.shelved)
        edit.replace(beat, {cue: [new] for cue in cues if (new := _renamed(cue, renamed)) != cue})
        for remark in beat.notes:
            if remark.role in renamed:
                text = syntax.write_remark(replace(remark, role=renamed[remark.role]), edit.names)
                edit.replace_text(beat.element, remark.slot, text)


def _label(beat: Beat, script: Script) -> str:
    speakers = " & ".join(script.roles[role].name for role in beat.roles)
    return f"{speakers}{': ' * bool(speakers)}{textwrap.shorten(beat.text, 50, placeholder='...')}"
