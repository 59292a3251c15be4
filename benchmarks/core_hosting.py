"""A hundred performers and a hundred further clients on real sockets: the server's step, its memory, and the traffic.

The server, the crowd and the house are each a process. A step is all that the server's thread does from one tick of
its clock to the next, which is all the time that it does not spend waiting for a socket.
"""

import json
import subprocess
import tempfile
from contextlib import ExitStack
from typing import Any

import numpy as np

from ..rehearsal.child import command_to_run
from .figure import Figure, at_most
from .hosting_parts import BLENDERS, PAGES, PERFORMERS, SECONDS

_RATE = 19.8  # of 20; a count over a fixed time is out by a frame or two
_FLAT = 5  # megabytes


def measure(data: str) -> list[Figure]:
    server, crowd, house = run()
    wall, cpu = (1000 * np.array(server[name]) for name in ("wall", "cpu"))
    load = f"{crowd['performers']} performers, {PAGES} pages, {BLENDERS} remote Blenders and the director's"
    sent, got = crowd["walk"] / crowd["performers"] / crowd["seconds"], min(house["rates"])
    return [
        at_most(f"Server's step with {load}, 99th percentile", np.percentile(wall, 99), 10, "ms", None)
        | {"met": bool(np.percentile(wall, 99) < 10 and crowd["performers"] == PERFORMERS and not server["faults"])},
        at_most("The same, counting only processor time", np.percentile(cpu, 99), 10, "ms"),
        at_most("The same, median", np.median(wall), 10, "ms"),
        _at_least("Updates a second from each performer", sent),
        _at_least(f"Updates a second to the worst served of {len(house['rates'])} clients", got, baseline=1.25),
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
    ]


def run(*options: str) -> list[dict[str, Any]]:
    """What the server, the crowd and the house each report."""
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:

        def start(*arguments: str) -> subprocess.Popen[str]:
            command, pipe = [*command_to_run("benchmarks.hosting_parts"), *arguments], subprocess.PIPE
            process = stack.enter_context(subprocess.Popen(command, stdout=pipe, text=True))
            stack.callback(process.kill)
            return process

        server = start("server", folder, *options)
        assert server.stdout
        place = server.stdout.readline()
        clients = [start(part, place, *options) for part in ("crowd", "house")]
        report = json.loads(server.stdout.readline())
        reports = [json.loads(client.communicate(timeout=60)[0]) for client in clients]
        server.terminate()
        server.wait()
        return [report, *reports]


def _at_least(name: str, ours: float, baseline: float | None = None) -> Figure:
    return Figure(name=name, ours=ours, baseline=baseline, unit="a second", target="20 a second", met=ours >= _RATE)
