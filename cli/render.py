"""`theater render`"""

import argparse
from pathlib import Path

from ..errors import TheaterError
from ..rehearsal.takes.reading import opened
from .plays import PLAY_HELP, TITLE_HELP, located
from .profile import own_profile


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("play", metavar="PLAY", help=PLAY_HELP)
    parser.add_argument("--title", metavar="T", help=TITLE_HELP)
    what = parser.add_mutually_exclusive_group()
    what.add_argument("--take", type=Path, metavar="FILE", help="default: the play as it is blocked")
    what.add_argument("--scene", default="", metavar="NAME", help="film this scene alone")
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
    if arguments.take:
        with opened(arguments.take):  # refused before Blender builds a whole play
            pass
    take, target = arguments.take and arguments.take.resolve(), arguments.out.resolve()
    play = {"play": located(arguments.play, arguments.title), "title": arguments.title, "part": arguments.scene}
    own_profile().call("addon.headless:film_take", take=take, target=target, look=arguments.look.upper(), **play)
    print(target)
