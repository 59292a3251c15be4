"""A hundred performers and a hundred further clients on real sockets: the server's step, its memory, and the traffic.

The server, the crowd and the house are each a process. A step is all that the server's thread does from one tick of
its clock to the next, which is all the time that it does not spend waiting for a socket. Three more
clients, a page and two Blenders, stop reading as soon as they are in.
"""

import json
import subprocess
import tempfile
from contextlib import ExitStack
from typing import Any

import numpy as np

from ..rehearsal import snapshot
from ..rehearsal.processes.launching import command_to_run
from ..rehearsal.streaming.postures import STEPS_PER_FRAME, Projector
from ..rehearsal.streaming.sight import Sight
from ..rehearsal.world import STEPS_PER_SECOND, World
from .figure import Figure, at_most
from .hosting.plan import BLENDERS, PAGES, PERFORMERS, SECONDS
from .networks.watching import Restless, hall, obey, on_the_wire

_RATE = 19.8  # of 20; a count over a fixed time is out by a frame or two
_FLAT = 5  # megabytes


def measure(data: str) -> list[Figure]:
    server, crowd, house = run()
    wall, cpu, core, core_cpu = (1000 * np.array(server[name]) for name in ("wall", "cpu", "core", "core_cpu"))
    load = f"{crowd['performers']} performers, {PAGES} pages, {BLENDERS} remote Blenders and the director's"
    sent, got = crowd["walk"] / crowd["performers"] / crowd["seconds"], min(house["rates"])
    return [
        at_most(f"Server's step with {load}, 99th percentile", np.percentile(wall, 99), 10, "ms", None)
        | {"met": bool(np.percentile(wall, 99) < 10 and crowd["performers"] == PERFORMERS and not server["faults"])},
        at_most("The same, counting only processor time", np.percentile(cpu, 99), 10, "ms"),
        at_most("The same, median", np.median(wall), 10, "ms"),
        at_most("Moving, recording and sending alone, 99th percentile", np.percentile(core, 99), 10, "ms"),
        at_most("That part, counting only processor time", np.percentile(core_cpu, 99), 10, "ms"),
        _at_least("Updates a second from each performer", sent),
        _at_least(f"Updates a second to the worst served of {len(house['rates'])} clients", got, baseline=1.25),
        at_most("Longest wait of any of them, beside three clients that have stalled", 1000 * house["gap"], 250, "ms"),
        at_most("Processor time of the assistant that poses for the pages", 100 * server["posing"], 100, "% of a core"),
        at_most("And of the one that fits gestures", 100 * server["fitting"], 100, "% of a core"),
        at_most(
            f"Memory growth of all three in the last {SECONDS / 2:g} s, from {server['memory']:.0f} MB, besides "
            f"{server['fitted']:.0f} MB of gestures and postures that a body used for the first time",
            server["growth"] - server["fitted"],
            _FLAT,
            "MB",
        ),
        at_most(
            "Traffic to the page that got most, for each actor", max(house["kbits"]) / PERFORMERS, 15, "kbit/s", 30
        ),
        at_most(
            "And for a lone actor in close view, who walks, gestures, emotes and speaks", _alone(), 15, "kbit/s", 30
        ),
    ]


def _alone() -> float:
    """Kilobits a second, for a minute. The whole of each frame counts, since there is no one to share it."""
    world, restless, size = World(hall(1)), Restless(0), 0
    projector, close = Projector(world.bundle), Sight((0, -5, 1), (0, 1, 0), 1.3)
    for step in range(60 * STEPS_PER_SECOND):
        restless(world)
        if not world.speech.speaks_for("a0"):
            obey(world, "a0", "say", "Have you heard the news? What a crowd there is tonight!")
        world.step()
        if step % STEPS_PER_FRAME == 0:
            state = snapshot.restore(snapshot.capture(world), world.bundle)
            size += sum(map(on_the_wire, projector.frame(world.steps, state, world.clips, {1: close})[1]))
    return size * 8 / 1000 / 60


def run() -> list[dict[str, Any]]:
    """What the server, the crowd and the house each report."""
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:

        def start(module: str, *arguments: str) -> subprocess.Popen[str]:
            command, pipe = [*command_to_run(f"benchmarks.hosting.{module}"), *arguments], subprocess.PIPE
            process = stack.enter_context(subprocess.Popen(command, stdout=pipe, text=True))
            stack.callback(process.kill)
            return process

        server = start("server", folder)
        assert server.stdout
        place = server.stdout.readline()
        clients = [start("clients", part, place) for part in ("crowd", "house")]
        report = json.loads(server.stdout.readline())
        reports = [json.loads(client.communicate(timeout=60)[0]) for client in clients]
        server.terminate()
        server.wait()
        return [report, *reports]


def _at_least(name: str, ours: float, baseline: float | None = None) -> Figure:
    return Figure(name=name, ours=ours, baseline=baseline, unit="a second", target="20 a second", met=ours >= _RATE)
