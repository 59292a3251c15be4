"""A real server, and at the far end of a bad line the performers and a remote Blender's link. The take is the truth."""

import json
import random
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path
from threading import Event
from typing import Any, NamedTuple

import numpy as np

from ...animations.quat import Array
from ...drivers import TheaterError, connect
from ...rehearsal.movement.floor import Box, Boxes
from ...rehearsal.processes.launching import command_to_run
from ...rehearsal.takes.reading import Take, read_take
from ...rehearsal.world import STEP
from ...storyboards.bundle import Bundle
from ...storyboards.packing import pack
from .namespaces import Host, network
from .onlooker import Onlooker
from .watching import GESTURES, hall, joints, jumps, slides

VISIBLE_JUMP = 0.03  # metres in one picture, which is what a walker covers in a fortieth of a second
_LAST_WORDS = 30.0  # seconds that the last line may take to be seen


class Outcome(NamedTuple):
    triggers: int
    lost: int
    jump: float  # metres; see watching.jumps
    slide: float
    clearance: float  # the nearest that anyone's middle came to a chair
    delay: float  # seconds from the soonest that a frame could be there, on average
    slowed: float  # the share of the time under half the true pace


def _perform(host: Host, link: str, role: str, seconds: float, begin: Event) -> list[str]:
    """Crosses between the chairs, with a gesture and a line every second or two. Returns the lines."""
    chance, lines = random.Random(role), list[str]()
    with host.inside(), connect(link, role) as theater:
        actor = theater.actor(role)
        begin.wait(_LAST_WORDS)
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline or not lines:
            if len(lines) % 2 == 0:
                with suppress(TheaterError):  # there is a chair there
                    actor.move(3.0 * (-1) ** (len(lines) // 2 + int(role[1:])), chance.uniform(-3, 3))
            actor.gesture(GESTURES[len(lines) % len(GESTURES)])
            lines.append(f"{role} {len(lines)}")
            actor.say(lines[-1])
            time.sleep(0.7)
    return lines


def rehearse(seconds: float, cast: int = 4, delay_ms: int = 200, jitter_ms: int = 50, loss: float = 0.05) -> Outcome:
    bundle = hall(cast)
    with network("stage", "far") as hosts, tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(cast) as pool:
        stage, far = hosts.values()
        Path(folder, "hall.bundle").write_bytes(pack(bundle))
        command = [*stage.prefix, *command_to_run("cli.main"), "serve", f"{folder}/hall.bundle", f"--takes={folder}"]
        command += [f"--host={stage.address}", "--osc-port=0", "--http-port=0", "--show-keys", "--until-input-closes"]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
            assert server.stdout
            place, begin = json.loads(server.stdout.readline()), Event()
            port, key = place["http_port"], place["keys"]["company"]
            far.impair(delay_ms, jitter_ms, loss)
            link = f"http://{stage.address}:{port}/#key={key}"
            performers = [pool.submit(_perform, far, link, role.slug, seconds, begin) for role in bundle.roles]
            with far.inside():
                onlooker = Onlooker(stage.address, port, key)
            pictures, deadline = [], time.monotonic() + seconds + _LAST_WORDS
            with closing(onlooker.socket):
                while time.monotonic() < deadline:
                    if (receiver := onlooker.poll()).snapshot is not None:
                        begin.set()
                        pictures.append((onlooker.now, receiver.snapshot, receiver.playout.delay))
                    said = sum(len(one.result()) if one.done() else np.inf for one in performers)
                    if len(_lines(onlooker.news)) >= said:
                        break
                    time.sleep(STEP)
        return _judged(bundle, read_take(Path(place["take"])), [one.result() for one in performers], onlooker, pictures)


def _lines(news: list[dict[str, Any]]) -> list[str]:
    return [one["text"] for one in news if one["type"] == "say"]


def _judged(
    bundle: Bundle, take: Take, sent: list[list[str]], onlooker: Onlooker, pictures: list[tuple[float, Array, float]]
) -> Outcome:
    true = np.concatenate([stretch.snapshots for stretch in take.stretches])
    clock, shown, delays = zip(*pictures)
    actors, times = np.array([state["actors"] for state in shown]), np.array([state["time"] for state in shown])
    lost, jump, slide = 0, 0.0, 0.0
    for row, (role, lines) in enumerate(zip(bundle.roles, sent)):
        heard = [line for line in _lines(onlooker.news) if line.startswith(f"{role.slug} ")]
        lost += len(lines) - sum(one == other for one, other in zip(lines, heard))
        playing = actors["gesture_start"][:, row][actors["gesture_clip"][:, row] > 0]
        given = [event.time for event in take.events if (event.role, event.verb) == (role.slug, "gesture")]
        lost += len(lines) - sum(bool(np.isclose(playing, at, atol=3 * STEP).any()) for at in given)
        ours, theirs = joints(true, row, role.body, take.clips), joints(shown, row, role.body, onlooker.receiver.clips)
        jump = max(jump, jumps(ours, true["time"], theirs, times, np.diff(clock)).max())
        slide = max([slide, *slides(shown, row, role.body)])
    chairs = Boxes([Box.of(piece) for piece in bundle.plan.pieces])
    clearance = chairs.margins(actors["position"][..., :2] @ (1, 1j)).min()
    slowed = np.average(np.diff(times) < np.diff(clock) / 2, weights=np.diff(clock))
    return Outcome(2 * sum(map(len, sent)), lost, *map(float, (jump, slide, clearance, np.mean(delays), slowed)))
