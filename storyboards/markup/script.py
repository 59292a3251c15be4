"""The marks of a script's lines. They follow from the script alone, so a line is the same wherever a run starts."""

import difflib
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from ..blocking.model import Score
from ..bundle import Bundle
from ..ground_plan import GroundPlan
from .context import Discourse, Knowledge
from .functions import annotate, in_order
from .model import Correction, Mark, Term
from .words import stem

_ALIKE = 0.55  # the share of its words that a reworded line must keep


class MarkedScript:
    """Lines are marked up when asked for. Each scene starts a new discourse."""

    def __init__(
        self,
        score: Score,
        plans: Sequence[GroundPlan],
        roles: Sequence[str],
        terms: Sequence[Term] = (),
        corrections: Sequence[Correction] = (),
    ) -> None:
        """`plans` has the set of each scene."""
        self.sources = (score, tuple(plans), tuple(roles), tuple(terms), tuple(corrections))
        self._scenes: dict[int, tuple[Knowledge, Discourse, list[tuple[Mark, ...]]]] = {}
        self._corrections: dict[int, tuple[int, Correction]] | None = None

    def found(self, number: int) -> tuple[Mark, ...]:
        """Without the director's changes."""
        score, plans, roles, terms, _ = self.sources
        scene = score.beats[number].scene
        start = score.scenes[scene].start if score.scenes else 0
        if scene not in self._scenes:
            self._scenes[scene] = (Knowledge(plans[scene], frozenset(roles), terms), Discourse(), [])
        knowledge, discourse, marks = self._scenes[scene]
        for beat in score.beats[start + len(marks) : number + 1]:
            marks.append(annotate(beat.text, beat.roles[0], knowledge, discourse) if beat.roles else ())
        return marks[number - start]

    def marks(self, number: int) -> tuple[Mark, ...]:
        _, correction = self.correction(number)
        gone = {(mark.function, mark.word) for mark in (*correction.removed, *correction.added)}
        kept = [mark for mark in self.found(number) if (mark.function, mark.word) not in gone]
        return in_order([*kept, *correction.added])

    def correction(self, number: int) -> tuple[int, Correction]:
        """Which of the corrections is that line's, or -1, and how it reads against the line as it is now."""
        score, *_, corrections = self.sources
        if self._corrections is None:
            self._corrections = _placed(score, corrections)
        beat = score.beats[number]
        index, stored = self._corrections.get(number, (-1, Correction("", beat.text)))
        repeat = sum(other.text == beat.text and other.roles == beat.roles for other in score.beats[:number])
        added, removed = (_carried(marks, stored.text, beat.text) for marks in (stored.added, stored.removed))
        return index, Correction(beat.roles[0] if beat.roles else "", beat.text, added, removed, repeat)


def marked_script(bundle: Bundle, earlier: MarkedScript | None = None) -> MarkedScript:
    """`earlier` again, if nothing that it depends on has changed. A scene with no setting keeps the last one."""
    plan = next(iter(bundle.settings.values()), bundle.plan)
    plans = [plan := bundle.settings.get(scene.slug, plan) for scene in bundle.score.scenes] or [plan]
    script = MarkedScript(bundle.score, plans, [role.slug for role in bundle.roles], bundle.terms, bundle.corrections)
    return earlier if earlier and earlier.sources == script.sources else script


def _placed(score: Score, corrections: Sequence[Correction]) -> dict[int, tuple[int, Correction]]:
    """Each goes to its own line, or else to the one most like it. One whose line was cut waits for its return."""
    lines: dict[tuple[str, str, int], int] = {}
    counts: Counter[tuple[str, str]] = Counter()
    for number, beat in enumerate(score.beats if corrections else ()):
        if beat.roles:
            lines[beat.roles[0], beat.text, counts[beat.roles[0], beat.text]] = number
            counts[beat.roles[0], beat.text] += 1
    placed, strays = {}, []
    for index, correction in enumerate(corrections):
        if (own := lines.pop((correction.role, correction.text, correction.repeat), None)) is None:
            strays.append((index, correction))
        else:
            placed[own] = (index, correction)
    speakers = {role for role, _ in counts}
    for index, correction in strays:
        words = set(_plain(correction.text))
        likeness = {
            key: 2 * len(words & other) / (len(words) + len(other))
            for key in lines
            if key[0] == correction.role or correction.role not in speakers  # the role may have been renamed
            if (other := set(_plain(key[1])))
        }
        if likeness and likeness[best := max(likeness, key=likeness.__getitem__)] >= _ALIKE:
            placed[lines.pop(best)] = (index, correction)
    return placed


def _carried(marks: tuple[Mark, ...], old: str, new: str) -> tuple[Mark, ...]:
    """Marks stay on their words, or on what took their place."""
    if old == new or not marks:
        return marks
    moved: dict[int, int] = {}
    for _, start, stop, to, end in difflib.SequenceMatcher(None, _plain(old), _plain(new), False).get_opcodes():
        if end > to:
            moved |= {word: min(to + word - start, end - 1) for word in range(start, stop)}
    return tuple(replace(mark, word=moved[mark.word]) for mark in marks if mark.word in moved)


def _plain(text: str) -> list[str]:
    return [stem(word.strip(".,;:!?\"'()")) for word in text.split()]
