"""Runs each target for a while, and lists each kind of fault once, with the case that shows it again."""

import argparse
import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from virtual_theater.cli.profile import own_profile
from virtual_theater.errors import TheaterError

from . import files, routes, streams, takes
from .mutations import Target
from .running import Plan, fuzz, set_caps

TARGETS: dict[str, Target] = {"take": takes.take, **files.TARGETS, **streams.TARGETS, **routes.TARGETS}
IN_BLENDER = "gestures"


def _in_blender(plan: Plan, folder: Path) -> bool:
    code = f"import sys; sys.path.append({str(Path(__file__).parents[1])!r})\n"
    code += f"from fuzzing.gestures import Plan, main; main({plan!r}, {str(folder)!r})"
    profile = own_profile()
    return bool(subprocess.call(profile.script_command(code), env=profile.environment))


def _here(plan: Plan, folder: Path) -> bool:
    earlier = resource.getrlimit(resource.RLIMIT_AS)
    set_caps()
    # Cases for the server mostly wait, so the clock ends those.
    clock = time.monotonic if plan.name in routes.TARGETS else time.process_time
    with TARGETS[plan.name](folder) as case:
        found = fuzz(plan, case, TheaterError, clock)
    resource.setrlimit(resource.RLIMIT_AS, earlier)
    return found


def main() -> int:
    names = [*TARGETS, IN_BLENDER]
    parser = argparse.ArgumentParser(prog="python -m fuzzing", description=__doc__)
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=f"default: all of {', '.join(names)}")
    parser.add_argument("--seconds", type=float, default=10.0, help="for each target")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--case", type=int, action="append", default=[], help="run it alone, and show its traceback")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="leave the last input of each target there")
    arguments, found = parser.parse_args(), False
    if unknown := set(arguments.targets) - set(names):
        parser.error(f"no target {', '.join(unknown)}")
    with tempfile.TemporaryDirectory() as scratch:
        os.environ |= {"THEATER_HOME": scratch, "OPENBLAS_NUM_THREADS": "1", "MALLOC_ARENA_MAX": "1"}
        for name in arguments.targets or names:
            plan = Plan(name, arguments.seed, arguments.seconds, arguments.case)
            found |= (_in_blender if name == IN_BLENDER else _here)(plan, (arguments.keep or Path(scratch)).resolve())
    return found


sys.exit(main())
