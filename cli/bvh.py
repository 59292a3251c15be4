"""`theater bvh`"""

import argparse
import json
from dataclasses import asdict
from pathlib import Path

from ..animations.bvh import exporting, reading
from ..animations.bvh.layout import UNITS
from ..errors import TheaterError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", metavar="IN", type=Path, help="a .bvh, .avm, .take or .blend, or a library gesture")
    parser.add_argument("out", metavar="OUT", type=Path, help="the .bvh file, or a folder for a file per role")
    parser.add_argument(
        "--skeleton",
        type=str.lower,
        choices=("source", "theater", "secondlife"),
        help="source keeps the joints, units and axes (default for a BVH file; otherwise theater)",
    )
    parser.add_argument("--fps", type=float, default=0.0, help="frames a second (default: as it is)")
    parser.add_argument("--units", choices=UNITS, help="default: m, or the source's")
    parser.add_argument("--up", type=str.upper, choices=("Y", "Z"), help="default: Y, or the source's")
    parser.add_argument("--in-place", action="store_true", help="keep the hips over the origin")
    parser.add_argument(
        "--fingers", action=argparse.BooleanOptionalAction, help="Second Life's Bento joints (default: if shaped)"
    )
    parser.add_argument("--role", default="", help="one role of a take or .blend (default: the whole cast)")
    parser.add_argument("--gesture", default="", help="a gesture of a .blend")
    parser.add_argument("--action", default="", help="an action of a .blend (default: each actor's own)")
    parser.add_argument("--force", action="store_true", help="replace the roles' files from an earlier export")
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(arguments: argparse.Namespace) -> None:
    source, out, kind = arguments.source, arguments.out, arguments.source.suffix.lower()
    is_motion_file = kind not in (".take", ".blend") and (bool(kind) or source.is_file())
    skeleton = (arguments.skeleton or ("source" if is_motion_file else "theater")).upper()
    options = exporting.Options(
        skeleton,
        arguments.fps,
        arguments.units or "",
        arguments.up or "",
        arguments.in_place,
        arguments.fingers,
        arguments.force,
    )
    if (arguments.gesture or arguments.action) and kind != ".blend":
        raise TheaterError("--gesture and --action choose from a .blend file. Give one as IN.")
    if kind in (".take", ".blend"):
        if not source.is_file():
            raise TheaterError(f"There is no file {source}. Check its name and folder.")
        if not out.suffix:
            out.mkdir(parents=True, exist_ok=True)
    report = _export(arguments, options, kind, is_motion_file)
    print(json.dumps({"report": report}) if arguments.json else "\n".join(report))


def _export(arguments: argparse.Namespace, options: exporting.Options, kind: str, is_motion_file: bool) -> list[str]:
    # Each kind of source needs its own heavy modules, and only a .blend needs Blender.
    source, out = arguments.source, arguments.out
    if is_motion_file:
        return exporting.save_converted(exporting.role_path(out, source.stem, True), reading.read(source), options)
    if kind == ".blend":
        from .profile import own_profile

        choices = {name: getattr(arguments, name) for name in ("role", "action", "gesture")}
        files = {"blend": source.resolve(), "out": out.resolve()}
        return own_profile().call("addon.bvh.exporting:export_file", options=asdict(options), **files, **choices)
    if kind == ".take":
        from ..rehearsal.takes.bvh import export_take

        roles = [arguments.role] if arguments.role else []

        return [line for lines in export_take(source, out, options, roles) for line in lines]
    from ..animations.gestures import library
    from ..animations.reference import REFERENCE
    from ..storyboards.names import known

    name = known("file or library gesture", source.name, library.NAMES)
    return exporting.save_clip(exporting.role_path(out, name, True), REFERENCE, library.solve(name, REFERENCE), options)
