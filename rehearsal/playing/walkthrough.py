"""A blocked play without playing it: the stage picture and the paths at any beat, and when each one comes."""

import math
from collections.abc import Generator, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from ...animations.face import EMOTIONS
from ...animations.motion import perform
from ...animations.pose import Pose
from ...animations.quat import Array
from ...storyboards.blocking.model import Beat, Cue
from ...storyboards.bundle import Bundle
from ...storyboards.ground_plan import GroundPlan
from ...storyboards.speech import Pace, speaking_time, word_times
from .beats import cues_of, is_for_two, is_preset, looks
from .marking import Cross, Marker, Outcome
from .pacing import Pacer, Routine, Wait
from .picture import Picture

GO_SECONDS = 1.0  # for which a play that runs by itself holds at each GO
_POSED_AT = 100.0  # any time will do that leaves room for a gesture before it


@dataclass
class Timing:
    """In seconds from the first GO."""

    total: float = 0.0
    starts: list[float] = field(default_factory=list)
    line_ends: dict[int, float] = field(default_factory=dict)
    cue_starts: dict[tuple[int, int], float] = field(default_factory=dict)  # by beat and cue


class Walkthrough:
    """Beats are marked only as far as they are asked for."""

    def __init__(self, bundle: Bundle, marker: Marker) -> None:
        self.bundle, self.beats, self._marker = bundle, bundle.score.beats, marker
        self._outcomes: list[Outcome] = []
        self._timing: Timing | None = None

    def outcome(self, number: int) -> Outcome:
        while len(self._outcomes) <= number:
            earlier, cues = self.after(len(self._outcomes) - 1), cues_of(self.bundle, len(self._outcomes))
            self._outcomes.append(self._marker.mark(earlier, cues) if cues else Outcome(earlier, {}, [], [], []))
        return self._outcomes[number]

    def marking(self, beats: int | None = None) -> Iterator[float]:
        """Marks so many beats, or the whole play, and yields the share that is done."""
        beats = len(self.beats) if beats is None else beats
        for number in range(len(self._outcomes), beats):
            self.outcome(number)
            yield number / beats

    def after(self, number: int) -> Picture:
        """Once the beat's cues are done. Before the first, it is the stage as the director left it."""
        return self.outcome(number).after if number >= 0 else self._marker.opening

    def before(self, number: int) -> Picture:
        """As the beat starts, with the setting and the places that it opens with."""
        earlier, presets = self.after(number - 1), tuple(filter(is_preset, cues_of(self.bundle, number)))
        return self._marker.mark(earlier, presets).after if presets else earlier

    def paths(self, number: int) -> list[Cross]:
        return self.outcome(number).crosses

    def plan(self, picture: Picture) -> GroundPlan:
        return self.bundle.settings.get(picture.setting, self.bundle.plan)

    def timing(self) -> Timing:
        self._timing = self._timing or _Stopwatch(self).run()
        return self._timing

    def pose(self, number: int, after: bool = True) -> Pose:
        """A row for each of the bundle's roles. After a beat, its gestures are shown at their height."""
        world = self._marker.world
        state = self.state(number, after)
        return perform(state, np.full(len(state), _POSED_AT), world.bodies, world.clips)

    def state(self, number: int, after: bool = True) -> Array:
        """The actors' state that `pose` shows (see animations.state.ACTOR)."""
        picture, cues = (self.after(number), self.beats[number].cues) if after else (self.before(number), ())
        world = self._marker.world
        self._marker.show(picture)
        targets = looks(self.beats, number, [role for role, stance in picture.stances.items() if stance.on_stage])
        targets |= {cue.role: str(cue.args[0]) for cue in cues if cue.verb == "look"}
        nameable = {"audience", *world.rows, *(piece.slug for piece in world.bundle.plan.pieces)}
        for role, stance in picture.stances.items():
            world.expression.verbs["emotion"](role, *stance.emotion)
            world.expression.verbs["look"](role, targets[role] if targets.get(role) in nameable else "ahead")
        world.expression.step(_POSED_AT)
        world.behaviour.strike_postures()
        state = world.actors.copy()
        state["carrying"], state["speaking"] = state["held"] > 0, 0.0
        state["emotions"][:, EMOTIONS.index("neutral")] = 0.0
        for role, stance in picture.stances.items():
            if stance.holding:
                self._freeze(state, picture, Cue(role, "gesture", (stance.holding,)))
        for cue in cues:
            if cue.role in world.rows and cue.verb in ("gesture", "cards"):
                self._freeze(state, picture, cue)
        return state

    def _freeze(self, state: Array, picture: Picture, cue: Cue) -> None:
        """Shows a gesture where it holds, or else where it is furthest from how it began."""
        world, repertoire = self._marker.world, self._marker.repertoire
        name = "cards" if cue.verb == "cards" else str(cue.args[0])
        name = next(iter(self.bundle.variants.get(name, ())), name)
        if name not in repertoire.names:
            return
        parts = [(cue.role, "", False)]
        if is_for_two(cue):
            at, others = picture.stances[cue.role].position, [role for role in world.rows if role != cue.role]
            nearest = sorted(
                others, key=lambda role: (role not in cue.args, math.dist(at, picture.stances[role].position))
            )
            parts = [part for other in nearest[:1] for part in ((cue.role, other, False), (other, cue.role, True))]
        for role, partner, reply in parts:
            index = repertoire.index(name, role, bool(picture.stances[role].seat), partner, reply)
            clip, actor = world.clips[index], state[world.rows[role]]
            sameness = (np.abs((clip.rotations * clip.rotations[0]).sum(axis=-1)) * clip.mask).sum(axis=-1)
            height = clip.loop_start if clip.loop_end >= 0 else sameness.argmin() / clip.fps
            actor["gesture_clip"][0], actor["gesture_start"][0] = index + 1, _POSED_AT - max(height, clip.ease_in)
            actor["cards"] = round(float(cue.args[0])) + 1 if cue.verb == "cards" else 0


class _Stopwatch:
    """A company whose cues take as long as marking found, and that never keeps the play waiting."""

    def __init__(self, play: Walkthrough) -> None:
        self._play, self._pacer, self._timing = play, Pacer(self), Timing()

    def run(self) -> Timing:
        self._pacer.start(self._beats())
        self._pacer.advance(0.0)
        while (time := self._pacer.next_time()) < math.inf:
            self._pacer.advance(time)
        self._timing.total = self._pacer.now
        return self._timing

    def _beats(self) -> Routine:
        for number in range(len(self._play.beats)):
            self._timing.starts.append(self._pacer.now)
            yield from self._pacer.play(self._play.bundle, number)

    def do(self, number: int, index: int, cue: Cue) -> Routine:
        self._timing.cue_starts[number, index] = self._pacer.now
        yield self._pacer.now + self._play.outcome(number).seconds.get(index, 0.0)

    def go(self) -> Wait:
        return self._pacer.now + GO_SECONDS

    def turn(self, beat: Beat) -> Wait:
        return self._pacer.now

    def prepare(self, beat: Beat, words: range, tempo: float) -> Generator[Wait, None, Pace]:
        """No sound is made for a running time, and words are timed only where a cue is on one."""
        yield self._pacer.now
        text = " ".join(beat.text.split()[words.start : words.stop])
        seconds = speaking_time(text) / tempo
        return Pace(seconds, word_times(text, seconds) if any(cue.place == "word" for cue in beat.cues) else ())

    def say(self, number: int, beat: Beat, words: range, text: str, seconds: float) -> None:
        self._timing.line_ends[number] = self._pacer.now + seconds


class _Kept(NamedTuple):
    company: object
    arrangement: object
    marker: Marker
    play: Walkthrough


_last: _Kept | None = None


def walkthrough(bundle: Bundle) -> Walkthrough:
    """The same one for as long as the production stays the same. After an edit, it keeps what it can."""
    global _last
    bundle = bundle.in_setting(next(iter(bundle.settings), ""))
    company = _company_of(bundle)
    arrangement = (bundle.plan, bundle.settings, [(role.position, role.heading) for role in bundle.roles])
    if not _last or _last[:2] != (company, arrangement):
        marker = Marker(bundle)
        if _last and _last.company == company:
            marker.inherit(_last.marker)
    elif _last.play.bundle.score is bundle.score and _last.play.bundle.roles == bundle.roles:
        return _last.play
    else:
        marker = _last.marker
        marker.revise(bundle)
    _last = _Kept(company, arrangement, marker, Walkthrough(bundle, marker))
    return _last.play


def _company_of(bundle: Bundle) -> object:
    """All that marking depends on, besides the cues and where things stand."""
    return (
        [(role.slug, role.name, float(role.body.leg_length)) for role in bundle.roles],
        [(name, clip.duration, clip.loop_end) for name, clip in bundle.gestures.items()],
        [scene.slug for scene in bundle.score.scenes],
        (bundle.variants, bundle.looks, bundle.cameras, bundle.sounds, bundle.has_curtain, bundle.boards, bundle.seats),
    )
