"""`python3 tools/dev.py timings [PART...]`. A whole run writes docs/timings.md."""

import argparse
import os
import sys
import tempfile
from pathlib import Path

from virtual_screen import virtual_screen
from virtual_theater.cli.extension import PACKAGE
from virtual_theater.cli.profile import own_profile

from . import outside, report
from .sizes import SIZES

_PLAY = PACKAGE.parent / "shared/data/plays/earnest_844.txt"
_NEEDED = {"rehearsal": "play.production", "film": "sheets"}  # what commands and pages read, by the part that makes it


def _in_blender(folder: Path, parts: list[str], profile: bool) -> int:
    """The production is built by a Blender of its own, so that the other parts meet it as a file just opened."""
    failed = 0
    if "build" in parts or not (folder / "play.blend").exists():
        failed = _tour(folder, ["build" if folder.name in SIZES else "play"], profile)
    rest = [part for part in parts if part != "build"]
    return _tour(folder, rest, profile, str(folder / "play.blend")) if rest and not failed else failed


def _tour(folder: Path, parts: list[str], profile: bool, *file: str) -> int:
    code = f"import sys; sys.path += {[str(PACKAGE / 'tools'), str(PACKAGE / 'tests')]!r}"
    code += f"\nfrom timings.inside import tour; tour.start({str(folder)!r}, {parts!r}, {profile})"
    with virtual_screen(800, 500) as geometry:
        return own_profile().open([*geometry, *file, "--python-expr", code])


def main() -> int:
    parser = argparse.ArgumentParser(prog="timings", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(report.PARTS))
    parser.add_argument("--size", choices=[*SIZES, "play"], help="only this production")
    parser.add_argument("--play", type=Path, default=_PLAY, help="a full-length script, for the panels")
    parser.add_argument(
        "--keep", type=Path, metavar="DIR", help="keep productions and results here, and use them again"
    )
    parser.add_argument("--profile", action="store_true", help="leave a cProfile file there for each operator")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(report.PARTS):
        parser.error(f"there is no part {unknown.pop()}")
    parts, failed = [part for part in report.PARTS if part in (arguments.parts or report.PARTS)], 0
    outdoors = set(parts) - set(report.IN_BLENDER)
    with tempfile.TemporaryDirectory() as scratch:
        root = (arguments.keep or Path(scratch)).resolve()
        os.environ |= {"THEATER_HOME": str(root / "home"), "THEATER_TIMED_PLAY": str(arguments.play.resolve())}
        for size in [arguments.size] if arguments.size else [*SIZES, "play"]:
            (folder := root / size).mkdir(parents=True, exist_ok=True)
            if size not in SIZES:
                failed |= "panels" in parts and arguments.play.is_file() and _in_blender(folder, ["panels"], False)
                continue
            wanted = {*parts, *(part for part, file in _NEEDED.items() if outdoors and not (folder / file).exists())}
            inside = [part for part in report.IN_BLENDER if part in wanted]
            failed |= _in_blender(folder, inside, arguments.profile)
            if "commands" in parts:
                outside.commands(folder)
            if "pages" in parts:
                outside.pages(folder)
        faults = report.faults(root, whole := not (arguments.parts or arguments.size))
        if whole:
            (PACKAGE / "docs/timings.md").write_text(report.page(root), "utf-8")
    print(*faults, sep="\n", file=sys.stderr)
    return int(bool(failed or faults))
