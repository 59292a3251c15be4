"""What a benchmark reports. Each benchmark is a module with `measure(data)`, which returns figures."""

import time
from collections.abc import Callable
from typing import TypedDict


class Figure(TypedDict):
    name: str
    ours: float
    baseline: float | None
    unit: str
    target: str
    met: bool


def at_most(name: str, ours: float, limit: float, unit: str, baseline: float | None = None) -> Figure:
    target = f"at most {limit:g} {unit}"
    return Figure(name=name, ours=ours, baseline=baseline, unit=unit, target=target, met=bool(ours <= limit))


def at_least(name: str, ours: float, limit: float, unit: str, baseline: float | None = None) -> Figure:
    target = f"at least {limit:g} {unit}"
    return Figure(name=name, ours=ours, baseline=baseline, unit=unit, target=target, met=bool(ours >= limit))


def faster(name: str, ours_ms: float, baseline_ms: float, times: float, peer: str) -> Figure:
    met = bool(ours_ms * times <= baseline_ms)
    target = f"{times:g}x as fast as {peer}"
    return Figure(name=name, ours=ours_ms, baseline=baseline_ms, unit="ms", target=target, met=met)


def best_ms(work: Callable[[], object], repeats: int = 5) -> float:
    """The fastest run is the one that other programs disturbed least."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times) * 1000
