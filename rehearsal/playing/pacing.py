"""When each line and cue of a score comes. One set of rules serves the live play and its running time.

A routine is a generator that yields what it waits for: a time, or a condition.
"""

import math
from collections.abc import Callable, Generator, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from ...storyboards.blocking.model import Beat, Cue
from ...storyboards.bundle import Bundle
from ...storyboards.speech import Pace
from .beats import PACE, breaks_in, cues_of, is_errand, passages, takes_legs, tempo_after, tempos

Wait = float | Callable[[], bool]
Routine = Generator[Wait, None, None]
Numbered = list[tuple[int, Cue]]

_BREATH = 0.2  # seconds after a speech
_DELAYS_A_LINE = frozenset({"pause", "say", "curtain", "scene", "place"})  # as errands do
_FOLLOWS_AN_ERRAND = frozenset({"gesture", "cards", "gait", "place"})


class Company(Protocol):
    """Those who carry the play out."""

    def do(self, number: int, index: int, cue: Cue) -> Routine:
        """Ends when the cue is done. `index` counts among the beat's cues."""

    def go(self) -> Wait: ...

    def turn(self, beat: Beat) -> Wait:
        """Until the speakers are ready."""

    def prepare(self, beat: Beat, words: range, tempo: float) -> Generator[Wait, None, Pace]:
        """Until it is known how long those words will take."""

    def say(self, number: int, beat: Beat, words: range, text: str, seconds: float) -> None: ...


@dataclass(eq=False)
class Task:
    routine: Routine
    wait: Wait = -math.inf
    done: bool = False


@dataclass(eq=False)
class _Speech:
    started: bool = False
    ends: float = math.inf  # known once its last passage starts


@dataclass
class Pacer:
    company: Company
    now: float = 0.0
    under_way: list[Task] = field(default_factory=list)  # beats; several where lines overlap
    _tasks: list[Task] = field(default_factory=list)
    _errands: dict[str, list[Task]] = field(default_factory=dict)
    _tempos: tuple[object, Sequence[float]] = (None, ())  # of these beats

    def advance(self, now: float) -> None:
        self.now = now
        while any([self._resume(task) for task in list(self._tasks)]):  # noqa: C419 (each has its turn)
            pass
        self._tasks = [task for task in self._tasks if not task.done]

    def next_time(self) -> float:
        """Infinite when nothing waits for the clock."""
        return min((task.wait for task in self._tasks if not callable(task.wait)), default=math.inf)

    @property
    def idle(self) -> bool:
        return not self._tasks

    def start(self, routine: Routine) -> Task:
        return self.begin(Task(routine))

    def begin(self, task: Task) -> Task:
        self._tasks.append(task)
        self._resume(task)
        return task

    def cancel_errands(self, role: str) -> None:
        for task in self._errands.pop(role, ()):
            task.done = True

    def play(self, bundle: Bundle, number: int) -> Routine:
        """Starts a beat, and ends when the next is due."""
        beats, speech = bundle.score.beats, _Speech()
        if self._tempos[0] is not beats:
            self._tempos = beats, list(tempos(beats))
        task = self.start(self._beat(bundle, number, self._tempos[1][number], speech))
        self.under_way = [*(other for other in self.under_way if not other.done), task]
        following = beats[number + 1] if number + 1 < len(beats) and beats[number].kind == "speech" else None
        if following and following.together:
            yield lambda: speech.started or task.done
        elif following and following.overlap:
            yield lambda: speech.ends < math.inf or task.done
            yield self.now if task.done else speech.ends - following.overlap
        else:
            yield _all_done(self.under_way)

    def _resume(self, task: Task) -> bool:
        resumed = False
        while not task.done and (task.wait() if callable(task.wait) else task.wait <= self.now + 1e-6):
            resumed, task.wait = True, math.inf
            wait = next(task.routine, None)
            task.wait, task.done = math.inf if wait is None else wait, task.done or wait is None
        return resumed

    def _beat(self, bundle: Bundle, number: int, tempo: float, speech: _Speech) -> Routine:
        beat, cues = bundle.score.beats[number], list(enumerate(cues_of(bundle, number)))
        before, on_words, after = ([each for each in cues if each[1].place == at] for at in ("before", "word", "after"))
        yield from self._cues(number, before, _delays_a_line if beat.kind == "speech" else lambda _: True)
        if beat.kind == "speech":
            yield self.company.turn(beat)
            speech.started = True
            yield from self._speak(number, beat, on_words, tempo_after((cue for _, cue in before), tempo), speech)
        yield from self._cues(number, after, lambda _: True)

    def _speak(self, number: int, beat: Beat, cues: Numbered, tempo: float, speech: _Speech) -> Routine:
        words = beat.text.split()
        at_word = {cue.word: [each for each in cues if each[1].word == cue.word] for _, cue in cues}
        for passage in passages(words, breaks_in(cue for _, cue in cues)):
            opening = at_word.get(passage.start, [])
            yield from self._cues(number, opening, lambda cue: cue.verb == "pause")
            tempo = tempo_after((cue for _, cue in opening), tempo)
            text = " ".join(words[passage.start : passage.stop])
            seconds, word_starts = yield from self.company.prepare(beat, passage, tempo)
            self.company.say(number, beat, passage, text, seconds)
            for word in sorted(at_word.keys() & passage[1:]):
                self.start(self._later(self.now + word_starts[word - passage.start], number, at_word[word]))
            if passage.stop == len(words):
                speech.ends = self.now + seconds
            yield self.now + seconds + _BREATH / tempo * (passage.stop == len(words))

    def _later(self, time: float, number: int, cues: Numbered) -> Routine:
        yield time
        yield from self._cues(number, cues, lambda _: False)

    def _cues(self, number: int, cues: Numbered, awaited: Callable[[Cue], bool]) -> Routine:
        started: list[tuple[Cue, Task]] = []
        for index, cue in cues:
            if cue.go:
                yield self.company.go()
            earlier = [task for other, task in started if cue.in_turn or _follows(cue, other)]
            if cue.verb == "place" and not earlier:
                self.cancel_errands(cue.role)
            errands = [task for task in self._errands.get(cue.role, ()) if not task.done] if takes_legs(cue) else None
            started.append((cue, self.start(self._cue(number, index, cue, [*earlier, *(errands or ())]))))
            if errands is not None:
                self._errands[cue.role] = [*errands, started[-1][1]]
        if started:
            yield _all_done(task for cue, task in started if awaited(cue) and not cue.meanwhile)

    def _cue(self, number: int, index: int, cue: Cue, earlier: list[Task]) -> Routine:
        yield _all_done(earlier)
        yield self.now + cue.wait
        if cue.verb == "pause":
            yield self.now + float(cue.args[0])
        elif cue.verb not in PACE:
            yield from self.company.do(number, index, cue)


def _all_done(tasks: Iterable[Task]) -> Wait:
    awaited = list(tasks)
    return lambda: all(task.done for task in awaited)


def _delays_a_line(cue: Cue) -> bool:
    return cue.verb in _DELAYS_A_LINE or is_errand(cue)


def _follows(cue: Cue, earlier: Cue) -> bool:
    return cue.role == earlier.role and cue.verb in _FOLLOWS_AN_ERRAND and is_errand(earlier)
