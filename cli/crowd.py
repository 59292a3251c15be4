"""`theater crowd`"""

import argparse
import json

from ..drivers.crowd import crowd
from ..errors import TheaterError

_RANGES = {"size": (1, 250), "seconds": (0.1, 86_400), "rate": (1, 120)}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("link", metavar="LINK", help="the company's link, in quotes, with its #key=")
    parser.add_argument("--size", type=int, default=100, metavar="N", help="how many free roles to take, at most")
    parser.add_argument("--seconds", type=float, default=60.0, metavar="S", help="how long they perform")
    parser.add_argument("--rate", type=float, default=20.0, metavar="N", help="updates a second, from each")
    parser.add_argument("--seed", type=int, default=0, metavar="N")
    parser.add_argument("--json", action="store_true")


def run(arguments: argparse.Namespace) -> None:
    for name, (least, most) in _RANGES.items():
        if not least <= getattr(arguments, name) <= most:
            raise TheaterError(f"--{name} is out of range. Give a number from {least} to {most}.")
    sent = crowd(arguments.link, arguments.size, arguments.seconds, arguments.rate, arguments.seed)
    print(json.dumps(sent) if arguments.json else "\n".join(f"{name}: {value}" for name, value in sent.items()))
