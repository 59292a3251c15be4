"""Turns the records into the manual's page, and finds what failed or was never timed."""

import json
import os
import platform
from collections.abc import Iterable, Iterator
from pathlib import Path

from virtual_theater.cli.extension import PACKAGE
from virtual_theater.cli.main import COMMANDS

from .records import Record, Records
from .sizes import SIZES, TAKE_SECONDS

_OPERATORS = {
    "build": "Staging a script",
    "stage": "Stage",
    "cast": "Cast",
    "gestures": "Gestures",
    "blocking": "Blocking",
    "rehearsal": "Rehearsing",
    "takes": "Takes",
    "film": "Baking, film and paper",
    "scripts": "Scripts",
}
IN_BLENDER = ("build", "blocking", "stage", "cast", "gestures", "rehearsal", "panels", "takes", "film", "scripts")
PARTS = (*IN_BLENDER, "commands", "pages")
_UNTIMED = {
    "They open another program": "watch_here open_controller open_room_page open_sheet open_film",
    "They store the path of Piper, which is not installed with the add-on": "find_piper find_piper_voices",
    "It lasts as long as the line that it speaks": "hear_voice",
    "It takes the projector window's keys for as long as that is open": "project",
    "It is a measurement itself": "bench",
}
_LONGEST_DRAW_MS, _PANELS_LISTED, _QUICK_MS = 2.0, 8, 100
_METHOD = """# Timings

How long every operator, panel, command and page takes, on a usual production and on one ten times its size.

```sh
python3 tools/dev.py timings                  # everything; rewrites this page
python3 tools/dev.py timings blocking pages   # only these parts
python3 tools/dev.py timings cast --size large --keep DIR --profile
```

The parts are {parts}.

A whole run fails if anything is refused, is missing from it, leaves a timer running, or draws a panel in over 2 ms
with the real play. It needs Xvfb and Chromium. `theater bench startup` times enabling the add-on and Start Rehearsal.

## Method

{sizes}

The script is generated from a seed, with six roles in each scene, and staged by Stage This Play. In each take the whole
cast walks and gestures for {seconds} s, while lines are spoken. The motion file has 52 joints and 120 frames a second.

Each figure is one run by the wall clock, in milliseconds, from Blender {blender} on {cores} {machine} cores.
Operators run in a real window whose viewport draws only skeletons. Their time includes the undo step, Blender's update
of the scene, and any module that they are the first to import. Work that shows its progress or goes on in the
background has a second figure in brackets: the longest time for which the window did not answer. An operator that only
sends a request to the server is timed until it is sent.
"""


def _read(root: Path, size: str, *parts: str) -> list[Record]:
    return [record for part in parts for record in Records(root / size, part).read()]


def _about(root: Path) -> dict[str, list[str]]:
    return json.loads((root / "usual/blender.json").read_text("utf-8"))


def faults(root: Path, whole: bool) -> list[str]:
    sizes = (*SIZES, "play")
    found = [f"{one.name} ({size}): {one.fault}" for size in sizes for one in _read(root, size, *PARTS) if one.fault]
    slow = [one for one in _read(root, "play", "panels") if one.ms > _LONGEST_DRAW_MS]
    found += [f"The panel {one.name} takes {one.ms:.1f} ms to draw" for one in slow]
    if whole:
        known = {*_about(root)["operators"], *COMMANDS, *(page.name for page in PACKAGE.glob("rehearsal/pages/*.html"))}
        known -= set(" ".join(_UNTIMED.values()).split())
        for size in SIZES:
            timed = {one.name.partition(",")[0] for one in _read(root, size, *_OPERATORS, "commands", "pages")}
            found += [f"{name} ({size}) was not timed" for name in sorted(known - timed)]
    return found


def _table(heading: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    heading = list(heading)
    return "\n".join(f"| {' | '.join(map(str, row))} |" for row in (heading, ["---"] * len(heading), *rows))


def _cell(record: Record | None) -> str:
    if not record or record.fault:
        return "**failed**" if record else ""
    return ("<1" if record.ms < 1 else f"{record.ms:,.0f}") + (
        "" if record.frozen_ms is None else f" ({record.frozen_ms:,.0f})"
    )


def _named(name: str) -> str:
    first, comma, case = name.partition(",")
    return name if " " in first else f"`{first}`{comma}{case}"


def _section(root: Path, title: str, part: str, kind: str) -> Iterator[str]:
    """The slowest first. Quick operators share a paragraph."""
    usual, large = ({one.name: one for one in _read(root, size, part)} for size in SIZES)
    names = sorted(usual, key=lambda name: -large.get(name, usual[name]).ms)
    pairs = {name: (usual[name], large.get(name)) for name in names}
    quick = [name for name, pair in pairs.items() if all(one and not one.fault and one.ms < _QUICK_MS for one in pair)]
    yield f"## {title}"
    rows = [(_named(name), *map(_cell, pair)) for name, pair in pairs.items() if name not in quick]
    if rows:
        yield _table((kind, "Usual", "Large"), rows)
    if quick:
        figures = (f"{_named(name)} {' / '.join(map(_cell, pairs[name]))}" for name in quick)
        yield f"Under {_QUICK_MS} ms, as usual / large: {'; '.join(figures)}."


def _panels(root: Path) -> Iterator[str]:
    columns = [{one.name: one for one in _read(root, size, "panels")} for size in ("play", *SIZES)]
    idle = [one for column in columns for one in column.values() if one.name.startswith("idle ")]
    names = {name for column in columns for name in column if not name.startswith("idle ")}
    times = {name: [column[name].ms if name in column else 0.0 for column in columns] for name in sorted(names)}
    yield "## Panels"
    yield (
        "Processor time of a panel's `draw`, as the median of five redraws with every panel open. Each has its\n"
        "slowest state: idle, editing a gesture, rehearsing or baked. The real play is *The Importance of Being\n"
        f"Earnest*, staged. These are the slowest of the {len(names)} that were drawn."
    )
    slowest = sorted(times, key=lambda name: -max(times[name]))[:_PANELS_LISTED]
    rows = ((_named(name), *(f"{ms:.2f}" if ms else "" for ms in times[name])) for name in slowest)
    yield _table(("Panel", "Real play", "Usual", "Large"), rows)
    left = ", ".join(one.fault for one in idle if one.fault) or "none"
    yield f"Timers left running after loading, a preview, a rehearsal and a bake: {left}."


def page(root: Path) -> str:
    heading = ("", "Roles", "Speeches", "Sets", "Furniture and props", "Own gestures", "Takes", "Motion file, minutes")
    sizes = _table(heading, ((name.title(), *(f"{n:,}" for n in vars(size).values())) for name, size in SIZES.items()))
    machine = {"blender": _about(root)["version"], "cores": os.cpu_count(), "machine": platform.machine()}
    blocks = [_METHOD.format(parts=", ".join(PARTS), sizes=sizes, seconds=TAKE_SECONDS, **machine).rstrip()]
    for part, title in _OPERATORS.items():
        blocks += _section(root, title, part, "Operator")
    blocks += [*_panels(root), *_section(root, "Commands", "commands", "`theater`")]
    blocks += _section(root, "Pages, in Chromium with an empty cache", "pages", "Page")
    untimed = ((", ".join(map(_named, names.split())), why) for why, names in _UNTIMED.items())
    return "\n\n".join([*blocks, "## Not timed", _table(("What", "Why"), untimed)]) + "\n"
