"""`theater take`"""

import argparse
import json
from pathlib import Path

from ..rehearsal.takes.reading import read_events


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a .take")
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(arguments: argparse.Namespace) -> None:
    events = read_events(arguments.file)
    if arguments.json:
        print(json.dumps({"events": [event._asdict() for event in events]}))
        return
    for event in events:
        # Quoted, so that a performer's text cannot steer the terminal.
        values = " ".join(repr(value) if isinstance(value, str) else f"{value:.4g}" for value in event.args)
        print(f"{event.time:8.2f}  {event.source:9}  {event.role or 'director':16} {event.verb} {values}".rstrip())
