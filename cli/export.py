"""`theater export`"""

import argparse
from pathlib import Path

from ..errors import TheaterError
from .profile import own_profile
from .render import add_performance_arguments, performance_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_performance_arguments(parser)
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="a new or empty folder")
    parser.add_argument("--only", type=str.lower, choices=("bvh", "gltf"), help="default: both")


def run(arguments: argparse.Namespace) -> None:
    folder = arguments.out.resolve()
    if folder.exists() and (not folder.is_dir() or any(not file.name.startswith(".") for file in folder.iterdir())):
        raise TheaterError(f"{arguments.out} is in use, and nothing is overwritten. Give a new or empty folder.")
    formats, shown = [arguments.only.upper()] if arguments.only else ["BVH", "GLTF"], performance_of(arguments)
    for name in own_profile().call("addon.headless.tasks:export_take", target=folder, formats=formats, **shown):
        print(folder / name)
