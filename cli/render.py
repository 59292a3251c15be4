"""`theater render`"""

import argparse
from pathlib import Path
from typing import Any

from ..errors import TheaterError
from ..rehearsal.takes.reading import opened
from .plays import PLAY_HELP, TITLE_HELP, located
from .profile import own_profile


def add_performance_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("play", metavar="PLAY", help=PLAY_HELP)
    parser.add_argument("--title", metavar="T", help=TITLE_HELP)
    what = parser.add_mutually_exclusive_group()
    what.add_argument("--take", type=Path, metavar="FILE", help="default: the play as it is blocked")
    what.add_argument("--scene", default="", metavar="NAME", help="this scene of the play alone")


def performance_of(arguments: argparse.Namespace) -> dict[str, Any]:
    """Checked before Blender builds a whole play."""
    if arguments.take:
        with opened(arguments.take):
            pass
    play, take = located(arguments.play, arguments.title), arguments.take and arguments.take.resolve()
    return {"play": play, "take": take, "title": arguments.title, "part": arguments.scene}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_performance_arguments(parser)
    parser.add_argument("--out", type=Path, required=True, metavar="FILE.mp4")
    parser.add_argument(
        "--look",
        choices=("draft", "lit", "scene"),
        default="draft",
        help="small and quick (default), with stage lighting, or by the file's own render settings",
    )


def run(arguments: argparse.Namespace) -> None:
    if arguments.out.suffix.lower() != ".mp4":
        raise TheaterError(f"Films are MP4 files, and --out is '{arguments.out}'. End it with .mp4.")
    target, shown = arguments.out.resolve(), performance_of(arguments)
    own_profile().call("addon.headless.tasks:film_take", target=target, look=arguments.look.upper(), **shown)
    print(target)
