"""The part of the world that speaks: each role's line from its `say` to its end, and the lips meanwhile."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ...animations.lips import shapes
from ...animations.lips.timing import RATE
from ...storyboards.blocking.model import Beat
from ...storyboards.speech import Pace, speaking_time, word_times
from ...storyboards.voices import Voices
from ..expression import fade
from ..playing.beats import breaks_in, passages, tempo_after, tempos
from ..playing.pacing import Wait
from .studio import Delivery, Order, Studio, mimed, order_for

if TYPE_CHECKING:
    from ..world import World

LONGEST_WAIT = 8.0  # seconds for a line's sound, after which it is mimed
LONGEST_COURTESY = 15.0  # seconds for which an understudy waits for a live voice; a noisy room must not stop the play
_TALKING, _BREATH = 0.3, 0.6  # a level, and the seconds of quiet after which a live voice has finished
_BEATS_AHEAD, _LINES_AHEAD = 12, 16
_HALF_LIFE, _LEVEL_HALF_LIFE = 0.06, 0.02
_VOICE_TIMEOUT, _TYPING_TIMEOUT = 0.5, 4.0


class Sounding(NamedTuple):
    """From `time` on, the role is heard from `offset` seconds into a sound. With no sound, it falls silent."""

    time: float  # of the take
    role: str
    sound: str = ""
    offset: float = 0.0


@dataclass
class _Line:
    text: str
    seconds: float  # as its `say` had it
    start: float
    order: Order
    delivery: Delivery | None = None  # until then, it waits for its sound


class Speech:
    def __init__(self, world: "World") -> None:
        self._world = world
        self.studio: Studio | None = None  # without one, every line is mimed
        self.soundings: list[Sounding] = []  # whoever gave the studio empties this
        # Told as a line really begins: the role, the text, its seconds, and when each word starts.
        self.listeners: list[Callable[[str, str, float, Sequence[float]], None]] = []
        self.live: set[str] = set()  # roles whose performers have a microphone on, and speak for themselves
        self._floor_free = 0.0  # from when
        self._lines: dict[str, _Line] = {}
        self._prepared: dict[str, tuple[str, Order]] = {}
        self._levels: dict[str, tuple[float, float, float]] = {}  # as sent, until when, and as shown
        self._typing: dict[str, float] = {}  # until when
        self._studied = -1
        self._moving = False
        self.verbs: dict[str, Callable[..., None]] = {"say": self._say, "voice": self._voice, "typing": self._type}

    def speaks_for(self, role: str) -> float:
        """Seconds of the role's line that are left."""
        now, line = self._world.time, self._lines.get(role)
        if line:
            return max(line.start + line.delivery.seconds - now, 0.0) if line.delivery else line.seconds
        # A microphone also hears coughs and asides, at which the prompter must not flicker.
        return max(self._levels[role][1] - now, 0.0) if self.level_of(role) and role not in self.live else 0.0

    def level_of(self, role: str) -> float:
        return self._levels[role][0] if role in self._levels else 0.0

    def hush(self, role: str) -> None:
        line = self._lines.pop(role, None)
        if line and line.delivery and line.delivery.sound:
            self.soundings.append(Sounding(self._world.seconds, role))
        elif line and self.studio:
            self.studio.withdraw(line.order)

    def follow_freeze(self) -> None:
        world = self._world
        for role, line in self._lines.items():
            if line.delivery and line.delivery.sound:
                sound = "" if world.frozen else line.delivery.sound
                self.soundings.append(Sounding(world.seconds, role, sound, world.time - line.start))

    def prepare(self, roles: Sequence[str], speech: str, words: range, tempo: float) -> Generator[Wait, None, Pace]:
        """Waits for the sound of some words of a speech, which the roles' next `say` of them will then use."""
        world, studio, text = self._world, self.studio, " ".join(speech.split()[words.start : words.stop])
        orders = {role: self._order(role, speech, words, tempo) for role in roles}
        heard = [order for order in orders.values() if studio and studio.order(order)]
        estimate = Pace(speaking_time(text) / tempo, word_times(text, speaking_time(text) / tempo))
        if self.live and self.live.isdisjoint(roles):
            patience = world.time + LONGEST_COURTESY
            yield lambda: world.time >= min(self._floor_free, patience)
        if not (studio and heard):
            return estimate
        deadline = world.time + LONGEST_WAIT
        yield lambda: world.time > deadline or not any(map(studio.is_making, heard))
        self._prepared |= {role: (text, order) for role, order in orders.items()}
        paces = [Pace(*made[:2]) for order in heard if (made := studio.ready.get(order))]
        return max(paces, default=estimate)

    def restage(self) -> None:
        rows = self._world.rows
        for role in [role for role in self._lines if role not in rows]:
            self.hush(role)
        self._levels = {role: level for role, level in self._levels.items() if role in rows}
        self._typing = {role: until for role, until in self._typing.items() if role in rows}
        self._studied = -1
        if self.studio:
            self.studio.look_again()

    def step(self, dt: float) -> None:
        world = self._world
        if self.studio:
            for problem in self.studio.collect():
                world.notify("", problem)
            self._read_ahead(self.studio)
        if self._lines or self._levels or self._typing or self._moving:
            self._move_lips(dt)

    def _order(self, role: str, speech: str, words: range, tempo: float) -> Order:
        return order_for(Voices() if role in self.live else self._world.bundle.voices, role, speech, words, tempo)

    def _read_ahead(self, studio: Studio) -> None:
        bundle, place = self._world.bundle, self._world.prompter.place
        if place == self._studied:
            return
        self._studied = place
        beats = bundle.score.beats
        first = bundle.score.scenes[beats[place].scene].start if place < len(beats) and bundle.score.scenes else 0
        last = place + _BEATS_AHEAD
        coming = list(zip(beats[first:last], tempos(beats[first:last])))[place - first :]
        orders = [order for beat, tempo in coming for order in self._orders(beat, tempo)]
        for order in orders[:_LINES_AHEAD]:
            studio.order(order, urgent=False)

    def _orders(self, beat: Beat, tempo: float) -> list[Order]:
        tempo = tempo_after((cue for cue in beat.cues if cue.place == "before"), tempo)
        parts = passages(beat.text.split(), breaks_in(beat.cues))
        return [self._order(role, beat.text, words, tempo) for words in parts for role in beat.roles]

    def _say(self, role: str, text: str, seconds: float = 0.0) -> None:
        self.hush(role)
        self._typing.pop(role, None)
        prepared, order = self._prepared.pop(role, ("", None))
        if not order or prepared != text:
            order, prepared = self._order(role, text, range(len(text.split())), 1.0), ""
        line = self._lines[role] = _Line(text, seconds or speaking_time(text), self._world.time, order)
        # A prepared line has had its wait.
        if prepared or not (self.studio and self.studio.order(order) and self.studio.is_making(order)):
            self._begin(role, line)

    def _begin(self, role: str, line: _Line) -> None:
        world = self._world
        made = self.studio.ready.get(line.order) if self.studio else None
        delivery = line.delivery = made or mimed(line.text, line.seconds)
        if (world.time, delivery.seconds) != (line.start, line.seconds):
            world.report(role, "speak", line.text, delivery.seconds)
        line.start = world.time
        if delivery.sound and not world.frozen:
            self.soundings.append(Sounding(world.seconds, role, delivery.sound))
        for listener in self.listeners:
            listener(role, line.text, delivery.seconds, delivery.word_starts)

    def _voice(self, role: str, level: float) -> None:
        self._levels[role] = (level, self._world.time + _VOICE_TIMEOUT, self._levels.get(role, (0.0,) * 3)[2])
        if role in self.live and level > _TALKING:
            self._floor_free = self._world.time + _BREATH
            if (line := self._lines.get(role)) and line.delivery and line.delivery.sound:
                self.hush(role)  # it was begun before the microphone came on

    def _type(self, role: str, typing: float) -> None:
        self._typing[role] = self._world.time + _TYPING_TIMEOUT * (typing >= 0.5)

    def _move_lips(self, dt: float) -> None:
        world, actors, now = self._world, self._world.actors, self._world.time
        speaking, typing = np.zeros((2, len(actors)))
        lips = np.zeros_like(actors["lips"])
        self._typing = {role: until for role, until in self._typing.items() if now < until}
        typing[[world.rows[role] for role in self._typing]] = 1.0
        for role, (level, until, shown) in list(self._levels.items()):
            goal = level if now < until else 0.0
            shown = goal + (shown - goal) * 0.5 ** (dt / _LEVEL_HALF_LIFE)
            self._levels[role] = (level, until, shown)
            lips[world.rows[role]], speaking[world.rows[role]] = shapes.at_level(shown, now), goal > 0.02
            if not goal and shown < 1 / shapes.FULL:
                del self._levels[role]
        for role, line in list(self._lines.items()):
            row = world.rows[role]
            if not line.delivery and (now > line.start + LONGEST_WAIT or not self.studio.is_making(line.order)):  # type: ignore[union-attr]
                self._begin(role, line)
            if not line.delivery:
                typing[row] = 1.0
            elif (frame := int((now - line.start) * RATE)) < len(line.delivery.lips):
                if role not in self.live or line.delivery.sound:
                    lips[row], speaking[row], typing[row] = line.delivery.lips[frame], 1.0, 0.0
            else:
                del self._lines[role]
        actors["lips"] = lips
        fade(actors["speaking"], speaking, dt / _HALF_LIFE)
        fade(actors["typing"], typing, dt / _HALF_LIFE / 2)
        self._moving = bool(actors["speaking"].any() or actors["typing"].any() or lips.any())
