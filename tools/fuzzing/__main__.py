"""Runs each target for a while, and lists each kind of fault once, with the case that shows it again."""

import argparse
import os
import resource
import signal
import sys
import tempfile
import time
import traceback
import warnings
from collections import Counter
from collections.abc import Callable
from contextlib import AbstractContextManager
from itertools import count
from pathlib import Path
from random import Random

from virtual_theater.errors import TheaterError

from . import files, routes, streams
from .mutations import Case

MEMORY_MB = 1500  # of address space, here and in a server that is started from here
CASE_SECONDS = 2.0  # of processor time. No input is over a megabyte
TARGETS: dict[str, Callable[[Path], AbstractContextManager[Case]]] = files.TARGETS | streams.TARGETS | routes.TARGETS


class TooSlow(BaseException):
    """Not an Exception, so that no reader can take it for bad input."""


def _too_slow(*_: object) -> None:
    raise TooSlow


def _kind(fault: BaseException) -> str:
    frames = [frame for frame in traceback.extract_tb(fault.__traceback__) if "site-packages" not in frame.filename]
    ours = [frame for frame in frames if "virtual_theater" in frame.filename and "fuzzing" not in frame.filename]
    if not ours:
        return f"{type(fault).__name__}: {fault}"
    return f"{type(fault).__name__} at {'/'.join(Path(ours[-1].filename).parts[-2:])}:{ours[-1].lineno}"


def fuzz(name: str, scratch: Path, seed: int, seconds: float, only: list[int]) -> int:
    """Returns how many kinds of fault it found."""
    outcomes, kinds = Counter[str](), set[str]()
    with TARGETS[name](scratch) as case:
        # Cases for the server mostly wait, so the clock ends those.
        clock = time.monotonic if name in routes.TARGETS else time.process_time
        deadline = clock() + seconds
        for number in only or count():
            if clock() > deadline and not only:
                break
            signal.setitimer(signal.ITIMER_PROF, CASE_SECONDS)
            try:
                try:
                    case(Random(f"{name} {seed} {number}"))
                finally:
                    signal.setitimer(signal.ITIMER_PROF, 0)
                outcomes["read"] += 1
            except TheaterError:
                outcomes["refused"] += 1
            except (Exception, TooSlow) as fault:
                outcomes["faults"] += 1
                if only:
                    traceback.print_exc()
                elif (kind := _kind(fault)) not in kinds:
                    print(f"  {name} --case {number}: {kind[:300]} ({fault!s:.90})", flush=True)
                kinds.add(_kind(fault))
    print(f"{name}: {outcomes.total()} cases, {dict(outcomes)}, {len(kinds)} kinds of fault", flush=True)
    return len(kinds)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m fuzzing", description=__doc__)
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=f"default: all of {', '.join(TARGETS)}")
    parser.add_argument("--seconds", type=float, default=10.0, help="for each target")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--case", type=int, action="append", default=[], help="run it alone, and show its traceback")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="leave the last input of each target there")
    arguments = parser.parse_args()
    if unknown := set(arguments.targets) - TARGETS.keys():
        parser.error(f"no target {', '.join(unknown)}")
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_MB << 20, MEMORY_MB << 20))
    signal.signal(signal.SIGPROF, _too_slow)
    warnings.simplefilter("ignore")  # what numpy warns of is looked for in the results
    with tempfile.TemporaryDirectory() as scratch:
        os.environ |= {"THEATER_HOME": scratch, "OPENBLAS_NUM_THREADS": "1", "MALLOC_ARENA_MAX": "1"}
        folder = arguments.keep or Path(scratch)
        names = arguments.targets or TARGETS
        kinds = sum(fuzz(name, folder, arguments.seed, arguments.seconds, arguments.case) for name in names)
    return int(kinds > 0)


sys.exit(main())
