"""Parses the command line. Each command's module has `add_arguments(parser)` and `run(arguments)`."""

import argparse
import importlib
import io
import os
import sys
from typing import NoReturn

from ..errors import TheaterError

COMMANDS = {
    "demo": "play a scripted rehearsal, and leave its take, .blend, BVH files and film",
    "blender": "start Blender with the add-on enabled, in a profile of its own",
    "serve": "host a rehearsal",
    "crowd": "fill a rehearsal's free roles with simulated performers, to test it under load",
    "take": "list what happened in a take",
    "script": "list a script's roles and speeches",
    "storyboard": "print a play: its storyboard, the actors' sides and the cue sheet",
    "render": "film a take",
    "export": "save a performance as BVH files and as glTF",
    "bvh": "convert a BVH file",
    "walk": "replay a walking device's log as speeds and headings",
    "bench": "measure our figures beside their baselines",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"theater: {message}. See '{self.prog} --help'.\n")


def main(argv: list[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    if isinstance(sys.stdout, io.TextIOWrapper):  # redirected on Windows, it has a code page that lacks most letters
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    parser = _Parser(prog="theater", description="Virtual Theater")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        if argv[:1] == [name]:
            module = importlib.import_module(f".{name}", __package__)
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    arguments = parser.parse_args(argv)
    try:
        return arguments.run(arguments) or 0
    except BrokenPipeError:
        # The reader has seen enough, as with `| head`; Python would otherwise complain on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except (TheaterError, OSError) as error:
        reason = str(error)
        if isinstance(error, OSError) and error.filename:
            reason = f"Cannot use {error.filename} ({error.strerror}). Choose another place."
        print(f"theater: {reason}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main())
