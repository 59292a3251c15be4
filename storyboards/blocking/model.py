"""A blocked play as data: beats in order, each with its cues and notes."""

from dataclasses import dataclass
from typing import Literal

from ..commands import Value

Place = Literal["before", "word", "after"]

# An actor does one of these at a time, and they take as long as they take.
ERRANDS = frozenset({"goto", "move", "approach", "face", "sit", "stand", "enter", "exit", "use", "give", "put"})


@dataclass(frozen=True)
class Cue:
    """A command at a moment of a beat. `role` is empty for the stage's own verbs and for pace.

    The line waits for the cues `before` it, and the next beat for those `after` it. A cue on a `word` starts when
    that many words have been spoken, and the line goes on. Cues at one place start together, except that each
    role does its errands one after another.
    """

    role: str
    verb: str
    args: tuple[Value, ...] = ()
    place: Place = "before"
    word: int = 0
    wait: float = 0.0  # seconds from when it would have started
    go: bool = False  # the play holds here until GO
    in_turn: bool = False  # it starts when the earlier cues at its place are done
    meanwhile: bool = False  # nothing waits for it
    version: str = ""  # set on a cue that is kept for the other version of its scene
    slot: int = 0  # which of its element's inserts it was read from


@dataclass(frozen=True)
class Remark:
    """A director's note. Without a role it is for everyone."""

    role: str
    text: str
    slot: int = 0


@dataclass(frozen=True)
class Beat:
    """A heading, a speech or a direction. Cues that stand alone in the script are a direction with no text."""

    kind: Literal["heading", "speech", "direction"]
    text: str
    roles: tuple[str, ...] = ()  # the speakers; several say it in unison
    cues: tuple[Cue, ...] = ()
    notes: tuple[Remark, ...] = ()
    directions: tuple[tuple[int, str], ...] = ()  # parentheticals, each after so many words
    aside: bool = False
    off_stage: bool = False  # spoken from out of sight
    together: bool = False  # it starts with the speech before it
    overlap: float = 0.0  # or this many seconds before that speech ends
    shelved: tuple[Cue, ...] = ()  # the other version's cues, which are not played
    scene: int = 0  # in Score.scenes
    element: int = 0  # in Script.elements
    line: int = 0  # in the Fountain text, from 0


@dataclass(frozen=True)
class Scene:
    """The beats from `start` up to `stop`. An act's heading belongs to its first scene."""

    slug: str
    title: str
    start: int
    stop: int
    version: str = "A"  # the one that is played
    has_two: bool = False


@dataclass(frozen=True)
class Problem:
    """Something that was meant as a cue and cannot be read. It stays in the script."""

    beat: int
    slot: int
    text: str
    message: str


@dataclass(frozen=True)
class Orphan:
    """A cue or a note whose line was cut. It waits in the script, after `beat`, and is not played."""

    beat: int
    element: int
    slot: int
    text: str
    was_on: str


@dataclass(frozen=True)
class Score:
    beats: tuple[Beat, ...] = ()
    scenes: tuple[Scene, ...] = ()
    problems: tuple[Problem, ...] = ()
    orphans: tuple[Orphan, ...] = ()
