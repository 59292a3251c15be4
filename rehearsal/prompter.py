"""Keeps the company's place in the script, and runs the play from GO."""

import math
from collections.abc import Callable, Generator
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from ..errors import TheaterError
from ..storyboards.blocking.model import Beat, Cue, Score
from ..storyboards.names import title
from ..storyboards.speech import Pace
from .playing.beats import is_preset, passages
from .playing.pacing import Pacer, Routine, Task, Wait
from .playing.picture import bear, impose

if TYPE_CHECKING:
    from .playing.walkthrough import Walkthrough
    from .world import World

GO_GUARD = 0.5  # seconds in which a second GO is taken for a slip of the finger
_LONG_PLAY = 100  # beats
_SHOWN_LETTERS = 160


def _for_go() -> bool:
    """Only GO ends this wait."""
    return False


class _Turn:
    """The wait for the performers of a line."""

    def __init__(self, roles: tuple[str, ...], holders: Callable[[], dict[str, str]], ready: set[str]) -> None:
        self.roles, self._holders, self._ready = roles, holders, ready

    def __call__(self) -> bool:
        """In unison, the first to speak brings the others in."""
        return not self.awaited() or not self._ready.isdisjoint(self.roles)

    def awaited(self) -> list[str]:
        return [role for role in self.roles if role in self._holders()]


class Prompter:
    def __init__(self, world: "World") -> None:
        self._world = world
        self._score = Score()
        self.place = 0  # the next beat to start
        self._current: int | None = None  # the beat that is being played
        self._spoken = False  # whether its line has begun
        self.last = math.inf  # the beat after which a run ends
        self._pacer = Pacer(self)
        self._run: Task | None = None
        self._holding = False  # the run ends with this beat
        self._adrift = False  # lines were spoken without their cues
        self._ready: set[str] = set()  # performers who have asked for their line
        self._last_go = -math.inf
        self._studied = 0
        self._silenced = 0.0  # when speech was last cut short
        self.verbs: dict[str, Callable[..., None]] = {
            "line": self._line,
            "go": self._go,
            "hold": self._hold,
            "back": self._back,
            "restart": lambda _, number: self.restart(round(number) - 1),
        }

    @property
    def running(self) -> bool:
        return bool(self._run and not self._run.done)

    @property
    def state(self) -> str:
        if not self.running:
            return "standby" if self.place < len(self._score.beats) else "ended"
        return "go" if self._waiting(_for_go) else "line" if self._awaited() else "running"

    @property
    def idle(self) -> bool:
        """Whether the last cue is over too."""
        return self._pacer.idle

    def next_line(self, role: str) -> int | None:
        """The beat of that role's next line, or with no role, of anyone's."""
        beats = self._score.beats
        first = self.place if self._current is None or self._spoken else self._current
        return next(
            (at for at in range(first, len(beats)) if role in beats[at].roles or (beats[at].roles and not role)), None
        )

    def status(self) -> dict[str, Any]:
        world, speaking = self._world, self._current is not None and self._spoken
        return {
            "state": self.state,
            "holding": self._holding and self.running,
            "place": self.place if self._current is None else self._current,
            "beats": len(self._score.beats),
            "now": self._shown(self._current if speaking else None),
            "next": self._shown(self.next_line("")),
            "silenced": self._silenced,
            "waiting_for": world.redo.awaited() if world.redo else self._awaited(),
            "held": dict(world.understudies.holders),
            "stage": world.stagecraft.status(),
        }

    def restart(self, number: int) -> None:
        """Sets the stage as that beat finds it, and stands by."""
        beats = self._score.beats
        if not 0 <= number < len(beats):
            self._require_script()
            raise TheaterError(f"There is no line {number + 1}. Give a number from 1 to {len(beats)}.")
        world = self._world
        picture = self._walkthrough().before(number)
        self._pacer, self._run, self._current, self.place = Pacer(self), None, None, number
        self._adrift, self._last_go, self._silenced = False, -math.inf, world.time
        self._ready.clear()
        world.understudies.forget_cues()
        world.behaviour.start_afresh()
        impose(world, picture)
        for role, stance in picture.stances.items():
            bear(world, role, stance)

    def bookmark(self) -> tuple[int, bool, bool, bool]:
        """What `go_on` needs."""
        return self.place if self._current is None else self._current, self.running, self._holding, self._adrift

    def go_on(self, place: int, running: bool, holding: bool, adrift: bool) -> None:
        """In another world, from the start of the beat that was being played. No one is moved."""
        self.place, self._silenced = min(place, len(self._score.beats)), self._world.time
        if running and self.state != "ended":
            self._go("")
        self._holding, self._adrift = holding, adrift

    def study(self) -> None:
        """Marks one more beat of a long play through, so that a restart from any line will be quick."""
        beats = self._score.beats
        if len(beats) > _LONG_PLAY and self._studied < len(beats):
            self._studied = (
                next((at for at in range(self._studied, len(beats) - 1) if beats[at].cues), len(beats) - 1) + 1
            )
            self._walkthrough().outcome(self._studied - 1)

    def call_beginners(self) -> None:
        """Those whom the play opens on stage leave the wings for their places. No one else moves until GO."""
        world, beats = self._world, self._score.beats
        first_cues = next((beat.cues for beat in beats if beat.cues or beat.roles), ())
        for cue in filter(is_preset, first_cues):
            if cue.role in world.rows and cue.args != ("off",) and not world.wings.on_stage(cue.role):
                with suppress(TheaterError):  # GO will report it
                    world.wings.place(cue.role, *cue.args)

    def step(self, dt: float) -> None:
        if not self._pacer.idle:
            self._pacer.advance(self._world.time)

    def restage(self) -> None:
        """Keeps the place on the same line through an edit of the script."""
        old, self._score, self._studied = self._score, self._world.bundle.score, 0
        if old is not self._score and old.beats:
            if self._current is None:
                self.place = _same_beat(old, self._score, self.place)
            else:
                self._current = _same_beat(old, self._score, self._current)
                self.place = min(self._current + 1, len(self._score.beats))

    def do(self, number: int, index: int, cue: Cue) -> Routine:
        return self._world.understudies.do(cue)

    def go(self) -> Wait:
        return _for_go

    def turn(self, beat: Beat) -> Wait:
        return _Turn(beat.roles, lambda: self._world.understudies.holders, self._ready)

    def prepare(self, beat: Beat, words: range, tempo: float) -> Generator[Wait, None, Pace]:
        return self._world.speech.prepare(beat.roles, beat.text, words, tempo)

    def say(self, number: int, beat: Beat, words: range, text: str, seconds: float) -> None:
        if not words.start:
            self._spoken = True
            self._ready -= set(beat.roles)
            if self._current is not None and self._current < len(self._score.beats):
                self._world.understudies.attend(self._current)
        self._world.understudies.say(beat.roles, text, seconds)

    def _play(self) -> Routine:
        while self.place < len(self._score.beats):
            self._current, self.place, self._spoken = self.place, self.place + 1, False
            yield from self._pacer.play(self._world.bundle, self._current)
            if self._holding or self.place > self.last:
                break
        self._current = None

    def _go(self, _role: str) -> None:
        """Starts the play, or ends whatever it is waiting for."""
        world = self._world
        self._require_script()
        if world.seconds - self._last_go < GO_GUARD:
            raise TheaterError("GO came twice within half a second, so the second was ignored. Press it again.")
        if self.state == "ended":
            raise TheaterError("The play is over. Go back, or restart from a line.")
        if self._adrift:
            self.restart(self.place)
        self._last_go, self._pacer.now = world.seconds, world.time
        if not self.running:
            self._holding = False
            self._run = Task(self._play())  # first, so that the opening line finds the play running
            self._pacer.begin(self._run)
        elif self._holding and self.state == "running":
            self._holding = False
        else:
            if self.state == "running":
                self._silenced = world.time
                for role in world.rows:
                    world.speech.hush(role)
            for task in self._waiting(_for_go) or self._pacer.under_way:
                task.wait = -math.inf
        self._pacer.advance(world.time)

    def _hold(self, _role: str) -> None:
        self._holding = True

    def _back(self, _role: str) -> None:
        """To the start of the line that is being played, or else to the line before."""
        self._require_script()
        beats = self._score.beats
        last = min(self.place - 1 if self._current is None else self._current, len(beats) - 1)
        self.restart(next((at for at in range(last, 0, -1) if beats[at].kind == "speech" or beats[at].cues), 0))

    def _line(self, role: str) -> None:
        number = self.next_line(role)
        if number is None:
            raise TheaterError(f"The script has no more lines for {role}. Go back, or use 'say'.")
        beats = self._score.beats
        if self.running:
            ahead = [beat for beat in beats[self.next_line("") or 0 : number] if beat.roles]
            if ahead and not beats[number].together:
                raise TheaterError(f"It is not yet {title(role)}'s line. Wait for: ...{ahead[-1].text[-50:]}")
            self._ready.add(role)
            self._pacer.advance(self._world.time)
            return
        # With the play standing by, performers run their lines by themselves and no cue is given.
        self._adrift |= any(beat.cues for beat in beats[self.place : number + 1])
        self.place, self._pacer.now = number + 1, self._world.time
        self._pacer.start(self._recite(role, beats[number].text.split()))

    def _recite(self, role: str, words: list[str]) -> Routine:
        for passage in passages(words, ()):
            text = " ".join(words[passage.start : passage.stop])
            pace = yield from self._world.speech.prepare((role,), " ".join(words), passage, 1.0)
            self._world.understudies.say((role,), text, pace.seconds)
            yield self._world.time + pace.seconds

    def _walkthrough(self) -> "Walkthrough":
        from .playing.walkthrough import walkthrough  # which marks the play through in a World of its own

        return walkthrough(self._world.bundle)

    def _require_script(self) -> None:
        if not self._score.beats:
            raise TheaterError("This production has no script to run. Write or import one in the Script panel.")

    def _waiting(self, wait: Wait) -> list[Task]:
        return [task for task in self._pacer.under_way if task.wait is wait]

    def _awaited(self) -> list[str]:
        return [role for task in self._pacer.under_way if isinstance(task.wait, _Turn) for role in task.wait.awaited()]

    def _shown(self, number: int | None) -> list[str]:
        return [
            part
            for beat in (() if number is None else self._score.beats[number : number + 1])
            for part in (" & ".join(map(title, beat.roles)), beat.text[:_SHOWN_LETTERS])
        ]


def _same_beat(old: Score, new: Score, number: int) -> int:
    """The nearest beat with the same words; for one that was cut or reworded, what follows the one before it."""
    if not number:
        return 0
    for earlier in range(min(number, len(old.beats) - 1), max(number - 20, -1), -1):
        was = old.beats[earlier]
        same = [at for at, beat in enumerate(new.beats) if beat.text == was.text and beat.kind == was.kind]
        if same:
            return min(same, key=lambda at: abs(at - earlier)) + (earlier < number)
    return min(number, len(new.beats))
