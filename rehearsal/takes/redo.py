"""Redoing some roles of a take: the world plays everyone else, and the stage's cues, from the recording."""

import math
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from ...errors import TheaterError
from ...storyboards.commands import Command
from ...storyboards.names import known, slug, title
from ...storyboards.speech import word_times
from ..voices import sounds
from ..voices.speech import Sounding
from ..world import STEP, STEPS_PER_SECOND, Event, World
from .following import JUMPS, followed, said_in
from .format import RESTARTED
from .puppets import Puppets
from .reel import Reel
from .soundtrack import Soundtrack
from .trimming import in_force

COUNT_IN = 3  # seconds
_GRACE = 3.0  # seconds into the next line, for which a performer who is late still has their own
_EARLY = 4  # beats
_STAGE_VERBS = ("light", "curtain", "camera", "scene")
_BEFORE_THE_START = ("emotion", "look", "gaze", "gait", "walk", "understudy")


class Redo:
    """It stands by until GO, or until every free role has a performer, and then counts in."""

    def __init__(
        self, world: World, path: Path, roles: Sequence[str], note: Callable[[str, str | int], None], played: int = 0
    ) -> None:
        """`note` labels the new take. With some steps `played` already, it goes on from there at once."""
        self._world, self._note, self._reel = world, note, Reel(path, world.clips)
        self._kept = self._reel.kept[min(played, len(self._reel.kept) - 1) :]
        self._step = self._read = self._kept.start
        cast = [role.slug for role in self._reel.at(self._step)[0].roles]
        self.free = tuple(dict.fromkeys(known("role", role, world.rows) for role in roles))
        self.recorded = frozenset(cast) & world.rows.keys() - set(self.free)
        if not self.free or not self.recorded:
            raise TheaterError("Choose at least one role to redo, and leave at least one to the recording.")
        self.state, self._counting = "standby", COUNT_IN * STEPS_PER_SECOND
        self._events: deque[Event] = deque()

        cues, start = self._reel.cues(), self._step * STEP
        lines = [line for line in followed(said_in(cues), world.bundle.score) if line.end > start]
        self._lines = deque(line for line in lines if line.start <= self._kept[-1] * STEP)
        self._floor_free = 0.0  # when the recorded speaker ends
        self._places: deque[tuple[float, int]] = deque()  # when the prompter is to be where
        # The room's sound has the old performance in it too.
        old = [(line.start, line.end) for line in lines if line.role in self.free]
        self._soundtrack = Soundtrack(path, start, self.free, old)
        self._sounding: dict[str, Sounding] = {}  # by the recording's clock
        self._opening = in_force([cue for cue in cues if cue.time < start], start)

        world.prompter.place = next((line.beat for line in lines if line.beat >= 0), world.prompter.place)
        self._puppets = Puppets(world, self._reel, self.recorded)
        self._puppets.show(self._step)
        if played:
            self._begin()
            return
        self._puppets.place(self.free, self._step)
        for event in self._opening:
            if event.verb != "speak":
                self._repeat(event)
        note("redone", " ".join(self.free))

    def bookmark(self) -> tuple[str, tuple[str, ...], int]:
        """The take, the free roles, and the steps that are played."""
        return str(self._reel.path), self.free, self._step - self._reel.kept.start

    def status(self) -> dict[str, Any]:
        return {
            "state": self.state,
            "call": self.call(),
            "free": list(self.free),
            "left": math.ceil((self._kept[-1] - self._step) * STEP),
        }

    def call(self) -> str:
        """What the performers are told."""
        if self.state == "counting":
            return f"Starting in {math.ceil(self._counting * STEP)}"
        return {"standby": "Stand by", "playing": "Go!", "over": "The recording has ended"}[self.state]

    def awaited(self) -> list[str]:
        """The free roles whose turn it is."""
        line = self._world.prompter.next_line("")
        if line is None or self.state != "playing" or self._step * STEP < self._floor_free:
            return []
        return [role for role in self._world.bundle.score.beats[line].roles if role in self.free]

    def screen(self, role: str, command: Command, source: str) -> bool:
        """Sees every command first. Returns True for one that is to go no further."""
        world, verb = self._world, command.verb
        if role in self.recorded:
            if source == "performer" and verb not in ("walk", "gaze", "voice", "typing", "hips"):
                free = " and ".join(map(title, self.free))
                raise TheaterError(f"{title(role)} is played by the recording. This take is for {free}.")
            return True
        if verb == "give" and slug(str(command.args[0])) in self.recorded:
            raise TheaterError("A recorded actor takes a prop when they took it before. Stand near them with it.")
        if not role and (verb in ("hold", *JUMPS) or (verb == "go" and self.state != "standby")):
            raise TheaterError("The recording sets the pace of a redo. Freeze it, or stop and press Redo again.")
        if verb == "go":
            self.state = "counting"
        early = self.state in ("standby", "counting") and bool(role) and verb not in _BEFORE_THE_START
        if early and source == "performer":
            world.understudies.hold(role)
        return early or verb == "go"

    def step(self, act: Callable[[], None]) -> None:
        """`act` moves the rest of the world on."""
        world = self._world
        if self.state == "standby" and world.understudies.holders.keys() >= set(self.free):
            self.state = "counting"
        if self.state == "counting":
            self._counting -= 1
            if not self._counting:
                self._note("first", world.steps)
                self._begin()
        elif self.state == "playing" and self._step == self._kept[-1]:
            self.state = "over"
            self._hush()
        elif self.state == "playing":
            self._step += 1
            if self._reel.at(self._step)[1]["time"] != world.time:  # or it is a freeze that was recorded
                act()
            self._play()
        if self.state == "over":
            act()
            self._puppets.rest()

    def follow_freeze(self) -> None:
        if self._world.frozen:
            self._hush()
            return
        for time, role, sound, offset in self._sounding.values():
            if sound and self.state == "playing":
                self._world.speech.soundings.append(
                    Sounding(self._world.seconds, role, sound, offset + self._step * STEP - time)
                )

    def _hush(self) -> None:
        self._world.speech.soundings += [Sounding(self._world.seconds, role) for role in self._sounding]

    def _begin(self) -> None:
        self.state = "playing"
        for event in self._opening:
            if event.verb != "speak" or event.role not in self.free:
                self._repeat(event)
        self._play()

    def _play(self) -> None:
        world, now = self._world, self._step * STEP
        if self._read <= self._step:
            steps = range(self._read, self._read + STEPS_PER_SECOND)
            self._events.extend(self._reel.events(steps))
            self._read = steps.stop
        placed: set[str] = set()
        while self._events and self._events[0].time < now + STEP / 2:
            event = self._events.popleft()
            if event.verb in JUMPS:
                placed.update(self.free)
            if event.role not in self.free:
                self._repeat(event)
            elif event.verb == "place":
                placed.add(event.role)
        self._puppets.show(self._step)
        self._puppets.place(placed, self._step + 1)  # a command shows in the snapshot after it
        for one in self._soundtrack.due(now):
            sound = sounds.keep(one.wav) if one.wav else ""
            self._sounding[one.role] = Sounding(one.start, one.role, sound, one.offset)
            world.speech.soundings.append(Sounding(world.seconds + one.start - now, one.role, sound, one.offset))
        self._prompt(now)

    def _repeat(self, event: Event) -> None:
        world = self._world
        if event.verb == RESTARTED:
            return
        world.events.append(event._replace(time=world.steps * STEP))
        if event.verb in _STAGE_VERBS:
            with suppress(TheaterError):  # the look or the camera may be gone
                world.stagecraft.verbs[event.verb]("", *event.args)
        if event.verb == "scene":
            self._puppets.reclaim_props()
        if event.verb == "state" and event.args[0] in (states := world.house_rules.appliances.states):
            rule = world.house_rules.appliances.rules[str(event.args[0])]
            if event.args[1] in [slug(state.name) for state in rule.states]:
                states[str(event.args[0])] = str(event.args[1])

    def _prompt(self, now: float) -> None:
        """Keeps the place in the script, and has those who are live listen to those who are recorded."""
        world, prompter = self._world, self._world.prompter
        while self._lines and self._lines[0].start < now + STEP / 2:
            line = self._lines.popleft()
            if line.role in self.free:
                continue
            self._floor_free = max(self._floor_free, line.end)
            if line.role in world.rows:
                seconds = line.end - line.start
                for listener in world.speech.listeners:
                    listener(line.role, line.text, seconds, word_times(line.text, seconds))
            if line.beat >= 0:
                skipped = world.bundle.score.beats[prompter.place : line.beat]
                late = any(role in self.free for beat in skipped for role in beat.roles)
                self._places.append((now + _GRACE * late, line.beat))
        while self._places and (self._places[0][0] <= now or self._places[0][1] == prompter.next_line("")):
            beat = self._places.popleft()[1]
            # One who has spoken a little early keeps their place; a run that was taken back does not.
            if not beat < prompter.place <= beat + _EARLY:
                prompter.place = beat + 1
