"""All that the sheets say of a play, as data."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from ..blocking.model import Cue, Scene, Score
from ..ground_plan import GroundPlan
from ..names import title

Point = tuple[float, float]


@dataclass(frozen=True)
class Figure:
    role: str
    position: Point
    heading: float
    seated: bool = False


@dataclass(frozen=True)
class Arrow:
    role: str
    points: tuple[Point, ...]


@dataclass(frozen=True)
class Frame:
    """The stage once a beat's cues are done, and the crosses that led there."""

    plan: GroundPlan
    figures: tuple[Figure, ...] = ()  # those on stage
    arrows: tuple[Arrow, ...] = ()
    picture: bytes = b""  # a JPEG, if there is one


@dataclass(frozen=True)
class Book:
    """`frames` and `starts` have an entry for each beat."""

    title: str
    score: Score
    names: Mapping[str, str]  # by role, for all who speak or have an actor
    frames: Sequence[Frame]
    starts: Sequence[float]  # seconds
    running_time: float

    def name(self, role: str) -> str:
        return self.names.get(role) or title(role)

    def heading(self, scene: Scene) -> str:
        """A play with no headings has one scene, which bears the play's title."""
        parts = [scene.title] * (scene.title != self.title) + [f"(version {scene.version})"] * scene.has_two
        return " ".join(parts)

    def speakers(self, beat: int) -> str:
        return " & ".join(map(self.name, self.score.beats[beat].roles))

    def cues(self, beat: int) -> Iterator[tuple[int, Cue]]:
        """Each with its number, which is the same on every sheet."""
        return enumerate(self.score.beats[beat].cues, self._first_cues[beat])

    @cached_property
    def _first_cues(self) -> list[int]:
        firsts = [1]
        for beat in self.score.beats:
            firsts.append(firsts[-1] + len(beat.cues))
        return firsts
