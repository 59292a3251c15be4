"""Has the understudies play the play as fast as they can, and records it as a take."""

from collections.abc import Generator
from pathlib import Path

from ...errors import TheaterError
from ...storyboards.bundle import Bundle
from ...storyboards.commands import Command
from .. import snapshot
from ..takes.recorder import Recorder
from ..voices.studio import Studio
from ..world import STEPS_PER_SECOND, World
from .walkthrough import GO_SECONDS, walkthrough

MOST_ACTOR_MINUTES = 300  # each takes about 25 MB to bake
_OFF_STAGE = 0.2  # of that, for one who has no keys
_LEAD_OUT = 1.0  # seconds


def record_play(bundle: Bundle, folder: Path, beats: range | None = None) -> Generator[float, None, Path]:
    """Yields its progress, and returns the take. One that is cancelled leaves no file. No OSC cue is sent."""
    beats = beats or range(len(bundle.score.beats))
    if not beats or not bundle.roles:
        raise TheaterError("There is no play to perform. Import a script, and press Stage This Play.")
    play = walkthrough(bundle)
    starts = [*play.timing().starts, play.timing().total]
    expected = starts[beats.stop] - starts[beats.start]
    casts = ([1.0 if one.on_stage else _OFF_STAGE for one in play.after(at).stances.values()] for at in beats)
    if sum(sum(cast) * (starts[at + 1] - starts[at]) for at, cast in zip(beats, casts)) > MOST_ACTOR_MINUTES * 60:
        raise TheaterError(
            f"This is over {MOST_ACTOR_MINUTES} actor-minutes, too much to bake. Do one scene at a time."
        )
    world, recorder = World(bundle), Recorder(folder, f"{bundle.title} as blocked")
    studio = world.speech.studio = Studio()
    try:
        for _ in _perform(world, beats):
            events, world.events, world.notices = world.events, [], []
            recorder.record(world, snapshot.capture(world), events, world.speech.soundings)
            world.speech.soundings.clear()
            done = min(world.time / (expected + _LEAD_OUT), 1.0)
            if world.steps % STEPS_PER_SECOND == 0:
                yield done
            # The clock stands still for the synthesizer, so that a slow one gives the same take.
            while not studio.finished(within=0.03):
                yield done
    except BaseException:
        recorder.close()
        recorder.path.unlink()
        raise
    finally:
        studio.close()
    recorder.close()
    return recorder.path


def _perform(world: World, beats: range) -> Generator[None, None, None]:
    """Yields for each step, from the opening on."""
    prompter = world.prompter

    def wait(seconds: float) -> Generator[None, None, None]:
        for _ in range(max(round(seconds * STEPS_PER_SECOND), 1)):
            world.step()
            yield

    prompter.restart(beats.start)
    prompter.last = beats[-1]
    # Before the first picture, which then has the curtain and the lights that the play opens with.
    world.obey(Command("", "go"), "world")
    yield
    while not prompter.idle:
        holds = prompter.state == "go"
        yield from wait(GO_SECONDS * holds)
        if holds:
            world.obey(Command("", "go"), "world")
    yield from wait(_LEAD_OUT)
