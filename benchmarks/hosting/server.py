"""The server, with a stopwatch on its steps."""

import asyncio
import math
import selectors
import signal
import sys
import time
from pathlib import Path
from typing import Any

import numpy as np

from ...rehearsal.server.ports import LOOPBACK
from ...rehearsal.server.rehearsal import Rehearsal
from .plan import ARRIVAL, SECONDS, company, report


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
    report(place | {"port": rehearsal.whereabouts()["http_port"], "start": time.time() + ARRIVAL})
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
    report(times | {"posing": posing, "fitting": fitting, "faults": faults} | memory)
    await running


def main(arguments: list[str]) -> None:
    stopwatch = _Stopwatch()
    rehearsal = _Timed(Path(arguments[0]), stopwatch)
    signal.signal(signal.SIGTERM, lambda *_: setattr(rehearsal, "stopping", True))
    with asyncio.Runner(loop_factory=lambda: asyncio.SelectorEventLoop(stopwatch)) as runner:
        runner.run(_serve(rehearsal))
