"""`theater demo`"""

import argparse
import json
import sys
from pathlib import Path

from ..errors import TheaterError
from ..storyboards.examples import NAMES
from .installation import install_speech
from .plays import PLAY_HELP, TITLE_HELP, located
from .profile import own_profile


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("play", nargs="?", default=NAMES[0], metavar="PLAY", help=PLAY_HELP)
    parser.add_argument("--title", metavar="T", help=TITLE_HELP)
    parser.add_argument("--out", type=Path, metavar="DIR", help="default: a new folder, theater-demo")
    parser.add_argument("--no-film", action="store_true", help="skip the film, which takes the longest")
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(arguments: argparse.Namespace) -> None:
    play, folder = located(arguments.play, arguments.title), arguments.out or _unused_folder()
    if folder.is_file():
        raise TheaterError(f"{folder} is a file. Choose a folder for the demo.")
    folder.mkdir(parents=True, exist_ok=True)
    profile = own_profile()
    try:
        install_speech(profile.blender.root)
    except TheaterError:
        print("espeak-ng could not be installed, so the demo has subtitles and no voices.", file=sys.stderr)
    files = profile.call(
        "addon.headless.demo:run", play=play, out=folder.resolve(), film=not arguments.no_film, title=arguments.title
    )
    print(json.dumps(files) if arguments.json else "\n".join(f"{what:20} {path}" for what, path in files.items()))


def _unused_folder() -> Path:
    """An earlier demo's .blend may have been worked on since."""
    folder, number = Path("theater-demo"), 1
    while folder.exists():
        number += 1
        folder = Path(f"theater-demo-{number}")
    return folder
