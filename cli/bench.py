"""`theater bench`"""

import argparse
import importlib
import json
from pathlib import Path

from ..benchmarks.figure import Figure
from .extension import PACKAGE
from .profile import own_profile

# A `blender_` benchmark runs inside Blender, a `core_` one here.
_MODULES = sorted(path.stem for kind in ("core", "blender") for path in PACKAGE.glob(f"benchmarks/{kind}_*.py"))
_NAMES = sorted({module.partition("_")[2] for module in _MODULES})
_LONG = "endurance"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", nargs="?", choices=[*_NAMES, _LONG], help=f"one (default: all but {_LONG})")
    parser.add_argument(
        "--data",
        type=Path,
        default=PACKAGE.parent / "shared/data",
        help="a folder with real files in bvh/ and walks/; figures that need them are left out without it",
    )
    parser.add_argument("--minutes", type=float, default=30.0, metavar="M", help=f"the length of {_LONG}")
    parser.add_argument("--seed", type=int, default=1, metavar="N", help=f"picks the faults of {_LONG}")
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(arguments: argparse.Namespace) -> None:
    figures: list[Figure] = []
    data = str(arguments.data.resolve())
    if arguments.name == _LONG:
        from ..benchmarks.endurance import measuring

        figures += measuring.measure(arguments.minutes, arguments.seed)
    for module in _MODULES:
        kind, _, name = module.partition("_")
        if arguments.name not in (None, name):
            continue
        if kind == "blender":
            figures += own_profile().call(f"benchmarks.{module}:measure", data=data)
        else:
            figures += importlib.import_module(f"..benchmarks.{module}", __package__).measure(data)
    if arguments.json:
        print(json.dumps(figures, indent=1))
        return
    for figure in figures:
        baseline = "" if figure["baseline"] is None else f" against {figure['baseline']:.3g}"
        verdict = "met" if figure["met"] else "NOT MET"
        print(f"{figure['name']}: {figure['ours']:.3g}{baseline} {figure['unit']} ({figure['target']}: {verdict})")
