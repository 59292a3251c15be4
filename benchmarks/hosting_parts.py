"""The processes of the hosting benchmark. Each prints its report as a line of JSON."""

import asyncio
import json
import math
import os
import selectors
import signal
import sys
import time
from pathlib import Path
from typing import Any

import numpy as np
from websockets.asyncio.client import connect

from ..animations.body import Body
from ..animations.reference import REFERENCE
from ..drivers.crowd import crowd
from ..rehearsal import wire
from ..rehearsal.server.ports import LOOPBACK
from ..rehearsal.server.rehearsal import Rehearsal
from ..rehearsal.streaming import messages, postures
from ..storyboards.bundle import Bundle, Role
from ..storyboards.ground_plan import GroundPlan, Piece
from .watching import on_the_wire

PERFORMERS, PAGES, BLENDERS = 100, 90, 10
ARRIVAL, SECONDS = 6.0, 36.0  # for everyone to connect, and then of measuring
_HALF_WIDTH = 18.0
_PLAIN: dict[str, Any] = {"proxy": None, "ping_interval": None, "close_timeout": 0, "max_size": None}


def company() -> Bundle:
    """No two bodies are alike, so every actor's first use of a gesture has it fitted. There is furniture to avoid."""
    bodies = (Body(REFERENCE.joints * scale, REFERENCE.tips * scale) for scale in np.linspace(0.9, 1.1, PERFORMERS))
    roles = (
        Role(f"a{n}", f"A{n}", body, (n % 10 * 3 - 13.5, n // 10 * 3 - 13.5, 0.0)) for n, body in enumerate(bodies)
    )
    places = [(x, y, 0.0) for x in (-12.0, -3.0, 3.0, 12.0) for y in (-9.0, 0.0, 9.0)]
    tables = tuple(Piece(f"table_{n}", "obstacle", at, size=(1.2, 0.7, 0.75)) for n, at in enumerate(places))
    outline = tuple((x * _HALF_WIDTH, y * _HALF_WIDTH) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1)))
    return Bundle("Bench", "bench", tuple(roles), plan=GroundPlan(outline, tables))


class _Stopwatch(selectors.DefaultSelector):  # type: ignore[misc,valid-type,unused-ignore]
    waited = 0.0

    def select(self, timeout: float | None = None) -> list[Any]:
        began = time.perf_counter()
        ready: list[Any] = super().select(timeout)
        self.waited += (time.perf_counter() - began) * (timeout != 0)
        return ready


class _Timed(Rehearsal):
    def __init__(self, folder: Path, stopwatch: _Stopwatch) -> None:
        super().__init__(company(), LOOPBACK, 0, 0, folder)
        self.door.house_open = True
        self._stopwatch = stopwatch
        self.ticks: list[tuple[float, float]] = []
        self.cores: list[tuple[float, float]] = []  # of each step, without the reading of sockets before it
        self.faults: set[str] = set()

    def _step(self) -> None:
        began, used = time.perf_counter(), time.thread_time()
        self.ticks.append((began - self._stopwatch.waited, used))
        super()._step()
        self.cores.append((time.perf_counter() - began, time.thread_time() - used))
        self.faults.update(text for text in self._noticed if text.startswith("Something went wrong"))

    async def costs(self) -> tuple[float, ...]:
        """Processor seconds of the two assistants, all the megabytes in use, and those of the clips."""
        asked = [one.ask(usage) for one in (self.booth.assistant, self.fitter)]
        (posing, first), (fitting, second) = await asyncio.gather(*map(asyncio.wrap_future, asked))
        return posing, fitting, usage()[1] + first + second, len(self.world.clips)


def usage() -> tuple[float, float]:
    """Only Linux tells the memory in use so simply."""
    pages = int(Path("/proc/self/statm").read_text().split()[1]) if sys.platform == "linux" else math.nan
    return time.process_time(), pages * 4096 / 1e6


async def _serve(rehearsal: _Timed) -> None:
    ready, keys = asyncio.Event(), rehearsal.door.keys
    running = asyncio.create_task(rehearsal.run(ready.set))
    await ready.wait()
    await rehearsal.costs()  # the assistants import this module for it, which would hold up the pages' frames
    place = {name: getattr(keys, name) for name in ("director", "company", "audience")}
    _report(place | {"port": rehearsal.whereabouts()["http_port"], "start": time.time() + ARRIVAL})
    await asyncio.sleep(ARRIVAL)
    first, costs = len(rehearsal.ticks), [await rehearsal.costs()]
    for _ in range(2):
        await asyncio.sleep(SECONDS / 2)
        costs.append(await rehearsal.costs())
    wall, cpu = np.diff(rehearsal.ticks[first:], axis=0).T.tolist()
    posing, fitting = (np.subtract(costs[2], costs[0])[:2] / SECONDS).tolist()
    fitted = rehearsal.world.clips[int(costs[1][3]) : int(costs[2][3])]
    arrays = (value for clip in fitted for value in vars(clip).values() if isinstance(value, np.ndarray))
    memory = {"memory": costs[1][2], "growth": costs[2][2] - costs[1][2], "fitted": sum(a.nbytes for a in arrays) / 1e6}
    faults = [*rehearsal.faults, *filter(None, [rehearsal.recorder.fault])]
    core, core_cpu = np.transpose(rehearsal.cores[first:]).tolist()
    times = {"wall": wall, "cpu": cpu, "core": core, "core_cpu": core_cpu}
    _report(times | {"posing": posing, "fitting": fitting, "faults": faults} | memory)
    await running


class _Tally:
    def __init__(self, start: float) -> None:
        self._start, self.bytes = start, 0
        self.frames: list[float] = []  # when each came

    def count(self, message: str | bytes, is_frame: bool) -> None:
        if 0 <= time.time() - self._start < SECONDS:
            self.frames += [time.perf_counter()] * is_frame
            self.bytes += on_the_wire(message)


async def _page(place: dict[str, Any], number: int, tally: _Tally | None) -> None:
    """As pages/view/postures.js behaves. Most sit in the house, each in a seat of its own; some pan a long lens.

    With no tally, a client stays connected and stops reading.
    """
    eye = [number % 18 - 8.5, -_HALF_WIDTH - 2 - number // 18, 1.6 + 0.3 * (number // 18)]
    async with connect(f"ws://{LOOPBACK}:{place['port']}{wire.HOUSE_PATH}", **_PLAIN) as line:

        async def look(received: int | None) -> None:
            turn, angle = (0.6 * math.sin(time.time() / 3 + number), 0.2) if number % 5 == 0 else (0.0, 0.7)
            view = {"eye": eye, "toward": [math.sin(turn), math.cos(turn), 0], "angle": angle, "received": received}
            await line.send(json.dumps({"type": "view", **view}))

        await line.send(json.dumps({"type": "hello", "token": f"spectator number {number}", "key": place["audience"]}))
        await look(None)
        while not tally:
            line.transport.pause_reading()
            await asyncio.sleep(1)
            await look(2**31)  # it claims to keep up, so that only its blocked line tells
        frames = number
        async for message in line:
            tally.count(message, is_frame := message[:1] == postures.FRAME)
            frames += is_frame
            if is_frame and isinstance(message, bytes) and frames % 10 == 0:
                await look(int.from_bytes(message[1:5], "little"))


async def _blender(place: dict[str, Any], path: str, key: str, tally: _Tally | None) -> None:
    headers, frames = {"Authorization": f"Bearer {key}"}, 0
    async with connect(f"ws://{LOOPBACK}:{place['port']}{path}", additional_headers=headers, **_PLAIN) as line:
        if path == wire.REMOTE_PATH:
            await line.send(messages.worded(messages.HELLO, ["", 0]))
        while not tally:
            line.transport.pause_reading()
            await asyncio.sleep(1)
        async for message in line:
            tally.count(message, is_frame := path == wire.REMOTE_PATH and message[:1] in (messages.FRAME, messages.KEY))
            frames += is_frame
            if is_frame and frames % 20 == 0:
                await line.send(messages.GOT + messages.NUMBER.pack(frames))


async def _watch(place: dict[str, Any]) -> None:
    tallies = [_Tally(place["start"]) for _ in range(PAGES + BLENDERS)]
    clients = [_page(place, number, tally) for number, tally in enumerate(tallies[:PAGES])]
    clients += [_blender(place, wire.REMOTE_PATH, place["company"], tally) for tally in tallies[PAGES:]]
    clients.append(_blender(place, wire.PATH, place["director"], _Tally(0)))
    clients += [_page(place, PAGES + 1, None), _blender(place, wire.REMOTE_PATH, place["company"], None)]
    clients.append(_blender(place, wire.PATH, place["director"], None))
    tasks = []
    for client in clients:
        tasks.append(asyncio.create_task(client))
        await asyncio.sleep(0.01)
    await asyncio.sleep(place["start"] + SECONDS + 0.5 - time.time())
    for task in tasks:
        if task.done():
            task.result()
    kbits = [tally.bytes * 8 / 1000 / SECONDS for tally in tallies[:PAGES]]
    gap = max(float(np.diff(tally.frames).max()) for tally in tallies)
    _report({"rates": [len(tally.frames) / SECONDS for tally in tallies], "kbits": kbits, "gap": gap})


def _report(report: dict[str, Any]) -> None:
    print(json.dumps(report), flush=True)


def main(arguments: list[str]) -> None:
    part, given = arguments[:2]
    if part == "server":
        stopwatch = _Stopwatch()
        rehearsal = _Timed(Path(given), stopwatch)
        signal.signal(signal.SIGTERM, lambda *_: setattr(rehearsal, "stopping", True))
        with asyncio.Runner(loop_factory=lambda: asyncio.SelectorEventLoop(stopwatch)) as runner:
            runner.run(_serve(rehearsal))
        return
    # Real clients have computers of their own, and take no processor from the server.
    if sys.platform != "win32":
        os.nice(10)
    place = json.loads(given)
    if part == "house":
        asyncio.run(_watch(place))
    else:
        link = f"http://{LOOPBACK}:{place['port']}/#key={place['company']}"
        _report(crowd(link, PERFORMERS, place["start"] + SECONDS - time.time()))
