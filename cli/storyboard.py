"""`theater storyboard`"""

import argparse
import json
from pathlib import Path

from ..storyboards.sheets.files import check_folder
from .plays import PLAY_HELP, TITLE_HELP, located
from .profile import own_profile


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("play", metavar="PLAY", help=PLAY_HELP)
    parser.add_argument("--title", metavar="T", help=TITLE_HELP)
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="for index.html, sides.html, cues.csv")
    parser.add_argument(
        "--pictures",
        choices=("gestures", "moves", "none"),
        help="a new picture for each move and gesture (default), for moves only, or ground plans only",
    )
    parser.add_argument("--look", choices=("draft", "lit"), help="quick (default), or with stage lighting")
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(arguments: argparse.Namespace) -> None:
    play, folder = located(arguments.play, arguments.title), arguments.out.resolve()
    check_folder(folder)
    pictures, look = (choice and choice.upper() for choice in (arguments.pictures, arguments.look))
    function = "addon.storyboard.printing:print_play"
    files = own_profile().call(function, play=play, title=arguments.title, folder=folder, pictures=pictures, look=look)
    print(json.dumps(files) if arguments.json else "\n".join(files))
