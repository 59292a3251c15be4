"""Says one line aloud, in a process of its own, so that the director can try a voice."""

import time
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from ...animations.progress import Work
from ...errors import TheaterError
from ...storyboards.packing import unpack
from ...storyboards.voices import Voices
from ..processes.child_work import in_child, report
from .loudspeaker import Loudspeaker
from .speech import Sounding
from .studio import Studio, order_for


@dataclass(frozen=True)
class _Line:
    voices: Voices
    role: str
    text: str


def audition(voices: Voices, role: str, text: str) -> Work[str]:
    return in_child("rehearsal.voices.audition", _Line(voices, role, text), failure="The voice stopped. Try again.")


def _say(line: _Line) -> Work[None]:
    order = order_for(line.voices, line.role, line.text, range(len(line.text.split())))
    with closing(Studio()) as studio:
        if not studio.order(order):
            raise TheaterError(studio.installed.advice(order.voice) or "This line has no recording. Attach one.")
        while not studio.finished(within=0.02):
            yield 0.0
        problems = studio.collect()
    if not (delivery := studio.ready[order]):
        raise TheaterError(problems[0] if problems else "There is nothing to say. Choose a line with words.")
    with closing(Loudspeaker()) as speaker:
        speaker.follow(Sounding(0.0, line.role, delivery.sound))
        started = time.monotonic()
        while speaker.is_busy():
            time.sleep(0.01)
            yield min((time.monotonic() - started) / delivery.seconds, 1.0)
        if speaker.problem:
            raise TheaterError(speaker.problem)


def main(arguments: list[str]) -> None:
    report(_say(unpack(_Line, Path(arguments[0]).read_bytes())))
