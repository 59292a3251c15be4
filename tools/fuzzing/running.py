"""Runs one target's cases under the caps. It imports nothing of ours, so that it works inside Blender too."""

import resource
import signal
import time
import traceback
import warnings
from collections import Counter
from collections.abc import Callable
from itertools import count
from pathlib import Path
from random import Random
from typing import NamedTuple

from .mutations import Case

MEMORY_MB = 1200  # of address space, beyond what is in use at the start. A server that a target starts inherits it
CASE_SECONDS = 2.0  # of processor time. No input is over a megabyte


class Plan(NamedTuple):
    name: str
    seed: int
    seconds: float
    only: list[int]  # cases to run alone, with their tracebacks


class TooSlow(BaseException):
    """Not an Exception, so that no reader can take it for bad input."""


def _too_slow(*_: object) -> None:
    raise TooSlow


def set_caps() -> None:
    most = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize() + (MEMORY_MB << 20)
    resource.setrlimit(resource.RLIMIT_AS, (most, resource.getrlimit(resource.RLIMIT_AS)[1]))
    signal.signal(signal.SIGPROF, _too_slow)
    warnings.simplefilter("ignore")  # what numpy warns of is looked for in the results


def _kind(fault: BaseException) -> str:
    frames = [frame for frame in traceback.extract_tb(fault.__traceback__) if "site-packages" not in frame.filename]
    ours = [frame for frame in frames if "virtual_theater" in frame.filename and "fuzzing" not in frame.filename]
    if not ours:
        return f"{type(fault).__name__}: {fault}"
    return f"{type(fault).__name__} at {'/'.join(Path(ours[-1].filename).parts[-2:])}:{ours[-1].lineno}"


def fuzz(plan: Plan, case: Case, refusal: type[Exception], clock: Callable[[], float] = time.process_time) -> bool:
    """Whether it found a fault. Each kind, by its exception and place, is listed once."""
    outcomes, kinds, deadline = Counter[str](), set[str](), clock() + plan.seconds
    for number in plan.only or count():
        if clock() > deadline and not plan.only:
            break
        signal.setitimer(signal.ITIMER_PROF, CASE_SECONDS)
        try:
            try:
                case(Random(f"{plan.name} {plan.seed} {number}"))
            finally:
                signal.setitimer(signal.ITIMER_PROF, 0)
            outcomes["read"] += 1
        except refusal:
            outcomes["refused"] += 1
        except (Exception, TooSlow) as fault:
            outcomes["faults"] += 1
            if plan.only:
                traceback.print_exc()
            elif (kind := _kind(fault)) not in kinds:
                print(f"  {plan.name} --case {number}: {kind[:200]} ({fault!s:.60})", flush=True)
            kinds.add(_kind(fault))
    print(f"{plan.name}: {outcomes.total()} cases, {dict(outcomes)}, {len(kinds)} kinds of fault", flush=True)
    return bool(kinds)
