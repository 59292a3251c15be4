"""Delivers a marked-up line, and has the others listen to it."""

import math
import random
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from ...storyboards.blocking.model import Beat
from ...storyboards.markup.behaviours import Act, behaviours
from ...storyboards.markup.context import Discourse, Knowledge
from ...storyboards.markup.functions import annotate
from ...storyboards.markup.script import MarkedScript, marked_script
from ..playing.beats import addressee as scripted_addressee
from .groups import Groups
from .hands import Hands, Stroke
from .participation import Participation, Turn
from .signals import Signals

_LINES_PER_STEP = 2  # a chorus starts over a few steps, and no step runs late
_LINGER = 5.0  # seconds for which people keep looking at one another after a line
_NODS_APART, _GLANCES_APART, _GLANCE = 0.55, 0.9, 0.9
_SHORTEST_AVERSION, _LONGEST_AVERSION = 0.7, 1.8
_UNMOVED = ("angry", "disgust", "fear")  # listeners who feel these do not nod along
_AUDIBLE, _VOICE_TURN = 0.1, 1.5  # a level, and the seconds for which it holds the floor

Timed = list[tuple[float, Act]]


class _Said(NamedTuple):
    text: str
    began: float
    seconds: float
    words_at: Sequence[float]  # seconds from its start


class Speaking:
    def __init__(self, signals: Signals, participation: Participation, hands: Hands, groups: Groups) -> None:
        self._signals, self._world = signals, signals.world
        self._participation, self._hands, self._groups = participation, hands, groups
        self._discourse = Discourse()
        self._waiting: dict[str, _Said] = {}
        self._script: MarkedScript | None = None
        self._knowledge: Knowledge | None = None
        self._reached: dict[str, tuple[int, int]] = {}  # each role's beat, and how many of its words are spoken

    def restage(self) -> None:
        self._knowledge = None
        self._waiting = {role: said for role, said in self._waiting.items() if role in self._world.rows}

    def forget(self) -> None:
        self._discourse, self._reached, self._waiting = Discourse(), {}, {}

    def say(self, role: str, text: str, seconds: float, words_at: Sequence[float]) -> None:
        """Only notes the line, so that a flood of them costs little."""
        self._waiting[role] = _Said(text, self._world.time, seconds, words_at)

    def step(self) -> None:
        for role in list(self._waiting)[:_LINES_PER_STEP]:
            self._deliver(role, *self._waiting.pop(role))

    def _deliver(self, role: str, text: str, began: float, seconds: float, words_at: Sequence[float]) -> None:
        world, signals = self._world, self._signals
        if not self._knowledge:
            self._knowledge = Knowledge(world.bundle.plan, world.rows, world.bundle.terms)
            self._script = marked_script(world.bundle, self._script)
        marks = annotate(text, role, self._knowledge, self._discourse)
        wanted, beat = [], None
        if self._script and (found := self._in_script(role, text)):
            number, words = found
            beat, whole = world.bundle.score.beats[number], self._script.marks(number)
            marks = tuple(replace(mark, word=mark.word - words.start) for mark in whole if mark.word in words)
            present = [one for one in world.rows if world.wings.on_stage(one)]
            wanted = [mark.target for mark in whole if mark.function == "turn_give"]
            wanted.append(scripted_addressee(world.bundle.score.beats, number, present))
        wanted = wanted or [mark.target for mark in marks if mark.function == "turn_give"]
        if world.wings.away(role):
            return
        turn = self._participation.open(role, began + seconds, wanted, self._groups.company(role), beat is not None)
        if beat and beat.aside:
            turn = turn._replace(addressee="audience", listeners=())

        starts = [*words_at, seconds]
        timed = [
            (began + start + (starts[act.mark.word + 1] - start) * act.mark.within, act)
            for act in behaviours(marks, turn.addressee)
            for start in [starts[act.mark.word]]
            if act.mark.function not in ("reference_visual", "reference_textual") or self._in_sight(act.target)
        ]
        dice = signals.dice(role, text)
        signals.agenda.cancel(role, "line", "listening")
        if signals.acts(role):
            self._use_eyes(turn, timed, dice)
            self._use_head(role, timed, dice)
            self._use_hands(turn, timed, dice)
        self._listen(turn, timed, dice, beat)

    def voice(self, role: str, level: float) -> None:
        """A live voice has no words, but it still takes the floor."""
        if level > _AUDIBLE and not self._participation.is_speaking(role):
            turn = self._participation.open(role, self._world.time + _VOICE_TURN, (), self._groups.company(role), False)
            self._signals.look(self._world.time, role, "line", turn.addressee, _VOICE_TURN + _LINGER, "listening")
            self._listen(turn, [], self._signals.dice(role, self._world.steps), None)

    def _in_script(self, role: str, text: str) -> tuple[int, range] | None:
        """The beat that these words are a passage of. Lines that overlap may be a few beats back."""
        beats, place, said = self._world.bundle.score.beats, self._world.prompter.place, text.split()
        for number in range(min(place, len(beats)) - 1, max(place - 5, -1), -1):
            if role in beats[number].roles:
                words, (last, reached) = beats[number].text.split(), self._reached.get(role, (-1, 0))
                for start in (reached * (last == number), *range(len(words))):
                    if words[start : start + len(said)] == said:
                        self._reached[role] = (number, start + len(said))
                        return number, range(start, start + len(said))
        return None

    def _in_sight(self, target: str) -> bool:
        world = self._world
        return world.wings.on_stage(target) if target in world.rows else target in world.expression.places

    def _use_eyes(self, turn: Turn, timed: Timed, dice: random.Random) -> None:
        signals, role, now = self._signals, turn.speaker, self._world.time
        if not self._world.expression.target_of(role):
            signals.attention.focus(role, turn.addressee, turn.ends - now + _LINGER)
        pointed = {act.mark for _, act in timed if act.behaviour == "point"}
        looks = [(time, act) for time, act in timed if act.behaviour in ("glance", "look")]
        references = [(time - 0.35, act) for time, act in looks if act.mark.function.startswith("reference")]
        kept: list[float] = []
        for time, act in sorted(references, key=lambda each: each[1].mark not in pointed):
            if act.mark in pointed or all(abs(time - other) > _GLANCES_APART for other in kept):
                kept.append(time)
                share, seconds = (1.0, 1.2) if act.mark in pointed else (0.6, _GLANCE)
                signals.glance(time, role, "line", act.target, seconds, act.mark.function, share)

        # Speakers look away while they think, and back when they want something of the listener.
        free_from = now
        for time, act in looks:
            function = act.mark.function
            if function == "turn_take":
                seconds = min(dice.uniform(0.8, 1.2), 0.45 * (turn.ends - now))
                signals.glance(time if act.mark.word else now, role, "line", "away", seconds, function)
                free_from = time + seconds + 0.9
            elif function in ("ground_request", "turn_give"):
                time = max([time, *(other + 1.1 for other in kept if -0.3 < time - other < 1.1)])
                away = max([free_from, time - _LONGEST_AVERSION, *(other + 1.8 for other in kept if other < time)])
                if time - away > _SHORTEST_AVERSION:
                    signals.glance(away, role, "line", "away", time - away, "")
                if function == "turn_give":
                    signals.look(time, role, "line", act.target, turn.ends - time + _LINGER, function)
                else:
                    signals.glance(time, role, "line", act.target, _GLANCE, function, 1.0)
                free_from = time + 1.3

    def _use_head(self, role: str, timed: Timed, dice: random.Random) -> None:
        signals, nodded = self._signals, -math.inf
        for time, act in timed:
            if act.behaviour == "nod" and (time - nodded > _NODS_APART or act.mark.new):
                nodded = time = max(time, self._world.time + 0.12)
                signals.nod(time, role, "line", dice.uniform(3.5, 5.5), act.mark.function)
            elif act.behaviour == "brows":
                signals.light_up(time - 0.15, role, "line", "brows", dice.uniform(0.6, 0.9), 0.9, act.mark.function)
            elif act.behaviour == "shift":
                signals.agenda.at(time - 0.3, role, "line", signals.shift, act.mark.function)

    def _use_hands(self, turn: Turn, timed: Timed, dice: random.Random) -> None:
        """A stress that was asked for always gets its beat. The others are a matter of temperament."""
        liveliness = self._world.bundle.roles[self._world.rows[turn.speaker]].liveliness
        strokes = [
            Stroke(time, act.behaviour, act.target, act.mark.function)
            for time, act in sorted(timed, key=lambda each: not each[1].mark.new)
            if act.behaviour in ("point", "contrast", "illustrate")
            or (act.behaviour == "beat" and (dice.random() < 1.2 * liveliness or act.mark.new))
        ]
        self._hands.plan(turn.speaker, strokes, dice, turn.addressee, 0.6 + 0.8 * liveliness)

    def _listen(self, turn: Turn, timed: Timed, dice: random.Random, beat: Beat | None) -> None:
        signals, world = self._signals, self._world
        checks = [time + 0.6 for time, act in timed if act.mark.function == "ground_request"]
        gives = any(act.mark.function == "turn_give" for _, act in timed)
        points = [(time, act.target) for time, act in timed if act.behaviour == "point"]
        for role in filter(signals.acts, turn.listeners):
            addressed = role == turn.addressee
            signals.agenda.cancel(role, "listening")
            notices = world.time + (dice.uniform(0.1, 0.25) if addressed else dice.uniform(0.2, 0.65))
            if world.wings.on_stage(turn.speaker):
                signals.look(notices, role, "listening", turn.speaker, turn.ends - notices + _LINGER, "listening")
            for time, target in points:
                if addressed or dice.random() < 0.6:
                    signals.glance(time + dice.uniform(0.1, 0.35), role, "listening", target, 0.9, "following", 0.7)
            if world.expression.emotion_of(role) in _UNMOVED or world.expression.emotion_of(turn.speaker) == "angry":
                continue
            # In a script, the answer is usually the next line.
            endings = [turn.ends + 0.15] if gives and (not beat or dice.random() < 0.3) else []
            for time in (*checks, *endings):
                if addressed or dice.random() < 0.3:
                    late = 0.0 if addressed else dice.uniform(0.1, 0.4)
                    signals.nod(time + late, role, "listening", dice.uniform(5.0, 8.0), "listening", turn.speaker)
