"""`theater script`"""

import argparse
import json
from pathlib import Path

from ..storyboards.scripts.importing import read


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, help="Fountain, Final Draft (.fdx), Word (.docx) or plain text")
    parser.add_argument("--title", help="one play of a collection (default: all of it)")
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--json", action="store_true", help="print the roles and speeches as JSON")
    output.add_argument("--fountain", action="store_true", help="print the script as Fountain")


def run(arguments: argparse.Namespace) -> None:
    imported = read(arguments.file, arguments.title)
    script = imported.script
    if arguments.fountain:
        print(imported.text, end="")
    elif arguments.json:
        speeches = [
            {"role": speech.role, "text": speech.text} | ({"with": speech.roles[1:]} if speech.roles[1:] else {})
            for speech in script.speeches
        ]
        result = {"title": imported.title, "plays": imported.plays, "roles": list(script.roles), "speeches": speeches}
        print(json.dumps(result, indent=1))
    else:
        print(f"{imported.title}: {len(script.speeches)} speeches")
        for role in script.roles.values():
            print(f"{role.speeches:6}  {role.name}")
        if imported.plays:
            print(f"Choose one play with --title: {'; '.join(imported.plays)}")
