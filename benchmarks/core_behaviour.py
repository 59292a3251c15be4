"""Behaviour: marking up lines, the timing of strokes, and a step for a large cast."""

import itertools
import time
from contextlib import closing
from pathlib import Path

import numpy as np

from ..animations import motion
from ..animations.body import Body
from ..animations.reference import REFERENCE
from ..animations.skeleton import both
from ..rehearsal.behaviour.hands import QUICKEST
from ..rehearsal.fittings import LARGEST_UNAIDED_CAST
from ..rehearsal.processes.assistant import Assistant
from ..rehearsal.world import STEP, STEPS_PER_SECOND, World
from ..storyboards.blocking.reading import score
from ..storyboards.bundle import Bundle, Role
from ..storyboards.commands import Command
from ..storyboards.ground_plan import GroundPlan, Piece
from ..storyboards.markup.behaviours import behaviours
from ..storyboards.markup.context import Discourse, Knowledge
from ..storyboards.markup.functions import annotate
from ..storyboards.scripts import importing
from ..storyboards.speech import speaking_time, word_times
from .figure import Figure, at_most

_SPARK_MS = 2000.0  # the quicker end of its "2-5 seconds"
_PLAN = GroundPlan(
    ((-30.0, -30.0), (30.0, -30.0), (30.0, 30.0), (-30.0, 30.0)),
    tuple(Piece(name, "prop", (x, -9.0, 0.0), size=(0.5, 0.5, 1.0)) for x, name in enumerate(("door", "cake", "sofa"))),
)
_MOODS = ("neutral", "angry", "happy", "neutral", "melancholy", "teasing")


def _company(size: int) -> World:
    """No two bodies are alike, so each posture is fitted anew."""
    bodies = [Body(REFERENCE.joints * scale, REFERENCE.tips * scale) for scale in np.linspace(1.0, 1.1, size)]
    places = [(1.2 * (n % 10), 1.2 * (n // 10), 0.0) for n in range(size)]
    roles = (Role(f"a{n}", f"A{n}", bodies[n], places[n], liveliness=1.0) for n in range(size))
    return World(Bundle(roles=tuple(roles), plan=_PLAN))


def _markup_ms(lines: list[tuple[str, str]]) -> list[float]:
    knowledge, discourse, spent = Knowledge(_PLAN, {role for role, _ in lines}), Discourse(), []
    for role, text in lines:
        start = time.process_time()
        list(behaviours(annotate(text, role, knowledge, discourse), "audience"))
        spent.append((time.process_time() - start) * 1000)
    return spent


def _stroke_errors_ms(lines: list[str]) -> list[float]:
    """From the moment that the posed wrist stops, near each recorded stroke, to the start of its word.

    A word in the first moments of a line is left out, since no hand can be there in time.
    """
    errors = []
    for text in lines:
        world, states = _company(1), []
        world.obey(Command("a0", "say", (text,)))
        for _ in range(round((speaking_time(text) + 0.5) / STEP)):
            world.step()
            states.append(world.actors.copy())
        times, bodies = (np.arange(len(states)) + 1) * STEP, world.bodies.rows(np.zeros(len(states), int))
        wrists = motion.perform(np.concatenate(states), times, bodies, world.clips).positions(bodies.joints)
        speeds = np.linalg.norm(np.diff(wrists[:, both("Hand")], axis=0), axis=-1)
        starts = word_times(text)
        acts = list(behaviours(annotate(text, "a0", Knowledge(_PLAN, {"a0"}), Discourse()), "audience"))
        for event in world.events:
            if event.verb == "behave" and event.args[0] in ("beat", "point", "contrast", "illustrate"):
                step = round(event.time / STEP)
                near = speeds[step - 9 : step + 9]
                speed = near[:, near[:6].sum(axis=0).argmax()]
                peak = int(speed[:9].argmax())
                stops = step - 9 + peak + int(np.argmax(speed[peak:] <= max(0.25 * speed[peak], speed[peak:].min())))
                words = [starts[act.mark.word] for act in acts if (act.behaviour, act.target) == event.args[:2]]
                word = min(words, key=lambda start: abs(start - event.time))
                errors += [abs(times[stops] - word) * 1000] * (word >= QUICKEST)
    return errors


def _step_ms(lines: list[str], size: int) -> tuple[list[float], list[float]]:
    """Half of the cast speak at any time, in various moods. Only behaviour's own part of the step is timed.

    The steps that take up a posture newly fitted to a body are listed apart. As in a rehearsal, the world has an
    assistant, which does a large cast's fitting, and steps keep to the clock.
    """
    world, script = _company(size), itertools.cycle(lines)
    spent: tuple[list[float], list[float]] = ([], [])
    step = world.behaviour.step

    def timed(dt: float) -> None:
        start, clips = time.process_time(), len(world.clips)
        step(dt)
        spent[len(world.clips) > clips].append((time.process_time() - start) * 1000)

    world.behaviour.step = timed
    for role, mood in zip(world.rows, itertools.cycle(_MOODS)):
        world.obey(Command(role, "emotion", (mood,)))
    with closing(Assistant()) as world.fittings.assistant:
        began = time.monotonic()
        for _ in range(12 * STEPS_PER_SECOND):
            for role in list(world.rows)[::2]:
                if not world.speech.speaks_for(role):
                    world.obey(Command(role, "say", (next(script),)))
            world.step()
            time.sleep(max(began + world.time - time.monotonic(), 0.0))
    return spent


def measure(data: str) -> list[Figure]:
    if not (play := Path(data, "plays/earnest_844.txt")).is_file():
        return []
    beats = score(importing.read(play).script).beats
    lines = [(beat.roles[0], beat.text) for beat in beats if beat.roles]
    short = [text for _, text in lines if 30 < len(text) <= 150]
    marking, strokes, (steps, fitting) = _markup_ms(lines), _stroke_errors_ms(short[:80]), _step_ms(short, 100)
    unaided = float(np.mean(_step_ms(short, LARGEST_UNAIDED_CAST)[1]))
    return [
        at_most("mark-up of a line, mean", float(np.mean(marking)), 2.0, "ms", _SPARK_MS),
        at_most("mark-up of a line, 99th percentile", float(np.percentile(marking, 99)), 2.0, "ms", _SPARK_MS),
        at_most("a stroke's distance from its word, worst", max(strokes), 80.0, "ms"),
        at_most("behaviour for 100 actors, mean step", float(np.mean(steps + fitting)), 3.0, "ms"),
        at_most("behaviour for 100 actors, 99th percentile, no fitting", float(np.percentile(steps, 99)), 3.0, "ms"),
        at_most("behaviour for 100 actors, a step with a new posture", float(np.mean(fitting)), 3.0, "ms"),
        at_most(f"behaviour for {LARGEST_UNAIDED_CAST} actors, a step that fits one", unaided, STEP * 1000, "ms"),
    ]
