"""OSC with twelve performers: a trigger's delay, a flood, and the intake beside python-osc's."""

import asyncio
import math
import random
import socket
import tempfile
import time
from bisect import bisect_right
from collections.abc import Callable
from pathlib import Path

import numpy as np
from pythonosc.dispatcher import Dispatcher
from pythonosc.osc_server import BlockingOSCUDPServer

from ..animations.body import Body
from ..animations.reference import REFERENCE
from ..rehearsal import osc
from ..rehearsal.keeping.child import ChildServer
from ..rehearsal.server.osc.listening import Datagrams
from ..rehearsal.server.ports import LOOPBACK
from ..rehearsal.server.rehearsal import Rehearsal
from ..rehearsal.takes.reading import read_events
from ..storyboards.bundle import Bundle, Role
from ..storyboards.commands import VERBS
from . import osc_sender
from .figure import Figure, at_most, faster

ROLES = [f"a{number}" for number in range(12)]
CALM, FLOOD = 12 * 2 * 30, 60_000  # messages a second; calm is each pad 30 times
_FLOOD_SECONDS, _LATENCY_SECONDS = 3, 20
_GESTURES = ("wave", "nod", "shake_head", "shrug", "point", "laugh", "think", "applaud")
_BATCH, _BATCHES = 200, 25  # a batch fits the smallest usual socket buffer


def measure(data: str) -> list[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        return [*_latency(Path(folder)), _flood(Path(folder)), *_intake(Path(folder))]


def pads(fineness: int = 1) -> list[bytes]:
    """Everyone walks in a small circle, and looks about. A round takes two seconds at `fineness` times CALM."""
    turns = np.linspace(0, math.tau, 60 * fineness, endpoint=False).tolist()
    return [
        osc.encode(f"/theater/{role}/{verb}", 0.6 * math.cos(turn), 0.6 * math.sin(turn))
        for turn in turns
        for role in ROLES
        for verb in ("walk", "gaze")
    ]


def _company() -> Bundle:
    """No two bodies are alike, so every actor's first use of a gesture has it solved."""
    bodies = (Body(REFERENCE.joints * scale, REFERENCE.tips * scale) for scale in np.linspace(0.9, 1.1, len(ROLES)))
    places = ((at % 4 * 2.0 - 3, at // 4 * 1.8 - 1.8, 0.0) for at in range(len(ROLES)))
    return Bundle("Bench", "bench", tuple(Role(role, role, *rest) for role, *rest in zip(ROLES, bodies, places)))


class _Timed(Rehearsal):
    """Notes when each step begins, and in which each actor's gestures start."""

    def __init__(self, folder: Path) -> None:
        super().__init__(_company(), LOOPBACK, 0, 0, folder)
        self.step_times: list[float] = []
        self.starts: dict[str, list[tuple[int, float]]] = {role: [] for role in ROLES}

    def _step(self) -> None:
        self.step_times.append(time.monotonic())
        super()._step()
        for role, row in self.world.rows.items():
            if self.world.time in self.world.actors["gesture_start"][row]:
                self.starts[role].append((len(self.step_times), time.monotonic()))
        self.stopping = self.world.seconds > _LATENCY_SECONDS + 2


def _run(rehearsal: Rehearsal) -> None:
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.run(rehearsal.run(lambda: None))


def _latency(folder: Path) -> list[Figure]:
    chance, rehearsal = random.Random(1), _Timed(folder)
    plan = sorted((at + chance.uniform(0, 0.6), role) for role in ROLES for at in range(_LATENCY_SECONDS))
    triggers = [(at, osc.encode(f"/theater/{role}/gesture/{chance.choice(_GESTURES)}", 1.0)) for at, role in plan]
    sender = osc_sender.start(rehearsal.whereabouts()["osc_port"], _LATENCY_SECONDS, CALM, pads(), triggers)
    _run(rehearsal)
    steps, delays = [], []
    for (_, role), sent in zip(plan, osc_sender.finish(sender)[1], strict=True):
        step, done = next((one for one in rehearsal.starts[role] if one[1] > sent), (10**6, math.inf))
        steps.append(step - bisect_right(rehearsal.step_times, sent))
        delays.append(1000 * (done - sent))
    name = f"99th percentile of {len(plan)} gestures by twelve performers on two pads each"
    return [
        at_most(f"Steps until a trigger takes effect, {name}", _worst(steps), 1, "steps"),
        at_most(f"Time until that step's state is out, {name}", _worst(delays), round(2000 / 60, 1), "ms"),
    ]


def _worst(values: list[int] | list[float]) -> float:
    return float(np.percentile(values, 99, method="higher"))


def _flood(folder: Path) -> Figure:
    sent = [(ROLES[number % len(ROLES)], f"line {number}") for number in range(300 * _FLOOD_SECONDS)]
    triggers = [(at / 300, osc.encode(f"/theater/{role}/say", text)) for at, (role, text) in enumerate(sent)]
    server = ChildServer(_company(), folder, 0, 0)
    try:
        port = server.whereabouts["osc_port"]
        rate, _ = osc_sender.finish(osc_sender.start(port, _FLOOD_SECONDS, FLOOD, pads(round(FLOOD / CALM)), triggers))
    finally:
        server.stop()
    events = read_events(Path(server.whereabouts["take"]))
    taken = [(event.role, event.args[0]) for event in events if (event.verb, event.source) == ("say", "performer")]
    order = [sent.index(one) for one in taken]
    faults = len(sent) - len(set(order)) + int((np.diff(order) <= 0).sum())
    name = f"Triggers lost or out of order, of {len(sent)} among {rate:,.0f} control messages a second"
    return at_most(name, faults, 0, "triggers") | {"met": not faults and rate > 0.98 * FLOOD}


def _intake(folder: Path) -> list[Figure]:
    """Ours checks, records and obeys each message. python-osc's handlers do nothing."""
    rehearsal, dispatcher = Rehearsal(_company(), LOOPBACK, 0, 0, folder), Dispatcher()
    buttons = [f"gesture/{name}" for name in _GESTURES]
    routes = [f"/theater/{role}/{verb}" for role in ROLES for verb in dict.fromkeys([*VERBS, *buttons])]
    for route in routes:
        dispatcher.map(route, lambda *_: None)
    ours = Datagrams(LOOPBACK, 0, rehearsal.intake)
    theirs = BlockingOSCUDPServer((LOOPBACK, 0), dispatcher)

    def ours_reads() -> None:
        ours.read(1.0)
        rehearsal.intake.settle()
        rehearsal.world.events.clear()

    def theirs_reads() -> None:
        for _ in range(_BATCH):
            theirs.handle_request()

    presses = [osc.encode(f"/theater/{role}/{button}", 1.0) for button in buttons for role in ROLES]
    figures = []
    with ours.socket, theirs:
        theirs.timeout = 1.0
        for kind, packets in (("pad", pads()), ("button", presses)):
            name = f"Intake of {_BATCH * _BATCHES:,} {kind} messages, {len(routes)} routes"
            times = (_cpu_ms(packets, *reader) for reader in ((ours.socket, ours_reads), (theirs.socket, theirs_reads)))
            figures.append(faster(name, next(times), next(times), 2, "python-osc's BlockingOSCUDPServer"))
    rehearsal.close()
    return figures


def _cpu_ms(packets: list[bytes], listener: socket.socket, read: Callable[[], None]) -> float:
    spent = 0.0
    with socket.socket(type=socket.SOCK_DGRAM) as phone:
        for batch in range(_BATCHES):
            for number in range(batch * _BATCH, (batch + 1) * _BATCH):
                phone.sendto(packets[number % len(packets)], listener.getsockname())
            start = time.thread_time()
            read()
            spent += time.thread_time() - start
    return 1000 * spent
