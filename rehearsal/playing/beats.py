"""What follows from a beat without being written in it."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from ...animations.gestures import library
from ...animations.gestures.intent import Gesture
from ...storyboards.blocking.model import ERRANDS, Beat, Cue
from ...storyboards.bundle import Bundle

PACE = frozenset({"pause", "tempo", "overlap", "aside"})  # cues that are not commands
_LONGEST_SUBTITLE = 150  # letters
_SENTENCE_END, _CLAUSE_END = re.compile(r"[.?!…。]\W*$"), re.compile(r"[,;:—-]\W*$")
_LOOKS_BACK = 12  # beats, for someone to speak to


class Lasting(NamedTuple):
    seconds: float  # until it ends, or holds
    holds: bool
    needs_legs: bool


def cues_of(bundle: Bundle, number: int) -> tuple[Cue, ...]:
    """A scene that has a setting of its own name changes to it, unless a cue before its first line does."""
    score = bundle.score
    beat = score.beats[number]
    scene = score.scenes[beat.scene] if score.scenes else None
    if not scene or scene.start != number or scene.slug not in bundle.settings:
        return beat.cues
    for later in score.beats[number : scene.stop]:
        if any(cue.verb == "scene" for cue in later.cues):
            return beat.cues
        if later.kind == "speech":
            break
    return (Cue("", "scene", (scene.slug,)), *beat.cues)


def is_preset(cue: Cue) -> bool:
    """Whether it belongs to how its beat opens."""
    return cue.verb in ("place", "scene") and cue.place == "before" and not (cue.wait or cue.go or cue.in_turn)


def is_errand(cue: Cue) -> bool:
    """A gesture for two begins with a walk."""
    return cue.verb in ERRANDS or is_for_two(cue)


def is_for_two(cue: Cue) -> bool:
    return bool((gesture := _gesture_of(cue)) and gesture.pairing)


def takes_legs(cue: Cue) -> bool:
    """An actor does one of these at a time."""
    return cue.verb in ERRANDS or bool((gesture := _gesture_of(cue)) and gesture.needs_legs)


def _gesture_of(cue: Cue) -> Gesture | None:
    return library.GESTURES.get(str(cue.args[0])) if cue.verb == "gesture" else None


def lasting(bundle: Bundle, name: str) -> Lasting:
    """Of a gesture, without solving it. Variants count as their first."""
    name = next(iter(bundle.variants.get(name, ())), name)
    if clip := bundle.gestures.get(name):
        return Lasting(clip.loop_end if clip.loop_end >= 0 else clip.duration, clip.loop_end >= 0, False)
    if not (gesture := library.GESTURES.get(name)):
        return Lasting(0.0, False, False)
    seconds = 0.0
    for key in gesture.keys:
        seconds += key.after
        if key.hold:
            return Lasting(seconds, True, gesture.needs_legs)
    return Lasting(seconds + gesture.settle, False, gesture.needs_legs)


def tempos(beats: Sequence[Beat]) -> Iterator[float]:
    """The tempo as each beat begins. Every scene starts at the usual one."""
    tempo, scene = 1.0, 0
    for beat in beats:
        tempo, scene = tempo if beat.scene == scene else 1.0, beat.scene
        yield tempo
        tempo = tempo_after(beat.cues, tempo)


def tempo_after(cues: Iterable[Cue], tempo: float) -> float:
    return [tempo, *(float(cue.args[0]) for cue in cues if cue.verb == "tempo")][-1]


def breaks_in(cues: Iterable[Cue]) -> set[int]:
    """The words before which a speech may have to wait, or change its tempo."""
    return {cue.word for cue in cues if cue.place == "word" and (cue.go or cue.verb in ("pause", "tempo"))}


def passages(words: Sequence[str], breaks: Collection[int]) -> Iterator[range]:
    """A speech in subtitles, each ending with a sentence or a clause where it can, and before each of `breaks`."""
    start = 0
    while start < len(words):
        stop, letters = start + 1, len(words[start])
        while (
            stop < len(words)
            and stop not in breaks
            and (letters := letters + 1 + len(words[stop])) <= _LONGEST_SUBTITLE
        ):
            stop += 1
        if stop < len(words) and stop not in breaks:
            ends = range(stop, start + (stop - start) // 4, -1)
            stop = next(
                (end for mark in (_SENTENCE_END, _CLAUSE_END) for end in ends if mark.search(words[end - 1])), stop
            )
        yield range(start, stop)
        start = stop


def addressee(beats: Sequence[Beat], number: int, present: Sequence[str]) -> str:
    """Whoever spoke last, or else speaks next."""
    near = [*reversed(beats[max(number - _LOOKS_BACK, 0) : number]), *beats[number + 1 : number + _LOOKS_BACK]]
    talkers = [role for other in near if not other.aside for role in other.roles]
    others = (role for role in (*talkers, *present) if role in present and role not in beats[number].roles)
    return next(others, "audience")


def looks(beats: Sequence[Beat], number: int, present: Sequence[str]) -> dict[str, str]:
    """Where those on stage look as a speech starts. One who has just been told where to look is left out."""
    beat = beats[number]
    speakers = [role for role in beat.roles if role in present]
    if not speakers:
        return {}
    if beat.aside:
        targets = dict.fromkeys(speakers, "audience")
    else:
        listener = addressee(beats, number, present)
        targets = {role: listener if role in speakers else speakers[0] for role in present}
    earlier = beats[number - 1] if number else beat
    told = [cue for cue in beat.cues if cue.place == "before"]
    told += [cue for cue in earlier.cues if earlier.kind != "speech" or cue.place == "after"] if number else []
    for cue in told:
        if cue.verb == "look":
            targets.pop(cue.role, None)
    return targets
