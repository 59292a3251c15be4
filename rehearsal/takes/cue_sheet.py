"""A take's lines, lights, curtain, camera, sounds and props' states, at any moment of it."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable
from operator import attrgetter
from typing import Any

from ...storyboards.names import slug
from ...storyboards.rules import Rules
from ...storyboards.speech import Subtitle, subtitles
from ..playing.stagecraft import AUTOMATIC, USUAL_SECONDS, Fade, fade_seconds
from ..world import STEP, Event
from .following import said_in

_AT_ONCE = 16  # lines or fades that may still be under way
_LONG_AGO = -1e6
_TIME = attrgetter("time")


class CueSheet:
    def __init__(self, cues: Iterable[Event], rules: Rules) -> None:
        cues = list(cues)
        self.lines = subtitles((one.start, one.role, one.text, one.end - one.start) for one in said_in(cues))
        self._states = {rule.prop: slug(rule.states[0].name) for rule in rules.props if rule.states}
        self._cues: dict[tuple[object, ...], list[Event]] = defaultdict(list)
        for cue in cues:
            self._cues[(cue.verb, cue.args[0]) if cue.verb == "state" else (cue.verb,)].append(cue)

    def lines_at(self, time: float) -> list[Subtitle]:
        begun = self._lines_begun(time)
        return [line for line in self.lines[max(begun - _AT_ONCE, 0) : begun] if line.end > time]

    def speaker_at(self, time: float) -> str:
        return self.lines[begun - 1].role if (begun := self._lines_begun(time)) else ""

    def states_at(self, time: float) -> dict[str, str]:
        changes = (cue for prop in self._states for cue in self._latest(time, "state", prop)[-1:])
        return self._states | {str(cue.args[0]): str(cue.args[1]) for cue in changes}

    def stage_at(self, time: float, clock: float) -> dict[str, Any]:
        """As Stagecraft reports it, for a snapshot whose own time is `clock`."""
        camera = [str(arg) for cue in self._latest(time, "camera")[-1:] for arg in cue.args]
        fades = {verb: self._fades(verb, time, clock) for verb in USUAL_SECONDS}
        return {"camera": [] if camera[:1] == [AUTOMATIC] else camera} | fades

    def sounds(self, since: float, until: float) -> list[str]:
        cues = self._cues["sound",]
        return [
            str(cue.args[0]) for cue in cues[bisect_left(cues, since, key=_TIME) : bisect_left(cues, until, key=_TIME)]
        ]

    def _lines_begun(self, time: float) -> int:
        return bisect_right(self.lines, time + STEP / 2, key=attrgetter("start"))

    def _latest(self, time: float, *subject: str) -> list[Event]:
        given = bisect_right(self._cues[subject], time + STEP / 2, key=_TIME)
        return self._cues[subject][max(given - _AT_ONCE, 0) : given]

    def _fades(self, verb: str, time: float, clock: float) -> list[Fade]:
        """Before the first cue the stage is as the director left it, also after going back to there."""
        fades: list[Fade] = [(_LONG_AGO, "", 0.0)] * bool(self._cues[verb,])
        cues = self._latest(time, verb)
        for cue, until in zip(cues, [*(cue.time for cue in cues[1:]), time]):
            name, seconds = str(cue.args[0]), fade_seconds(verb, cue.args)
            if cue.time + seconds <= until + STEP / 2:
                fades = [(_LONG_AGO, name, 0.0)]
            else:
                fades.append((clock + cue.time - time, name, seconds))
        return fades
