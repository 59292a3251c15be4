"""Takes Blender through the parts that are asked for, and lets it run its timers and draw while they wait."""

import compileall
import json
import os
import time
import traceback
from collections.abc import Callable
from pathlib import Path

import bpy
from bl_ext.user_default.virtual_theater import registration

from ..sizes import SIZES
from . import editing, live, panels, production, recorded
from .stopwatch import Stopwatch, Waits

_PATIENCE = 600  # seconds
_PARTS: dict[str, Callable[[Stopwatch], Waits | None]] = {
    "build": production.build,
    "play": production.real_play,
    "stage": editing.stage,
    "cast": editing.cast,
    "gestures": editing.gestures,
    "blocking": editing.blocking,
    "rehearsal": live.rehearsal,
    "panels": panels.panels,
    "takes": recorded.takes,
    "film": recorded.film,
    "scripts": editing.scripts,
}


def _tour(folder: Path, parts: list[str], profile: bool) -> Waits:
    compileall.compile_dir(Path(registration.__file__).parent, quiet=1)  # which users wait for only once
    operators = [name.removeprefix("THEATER_OT_") for name in dir(bpy.types) if name.startswith("THEATER_OT_")]
    about = {"operators": operators, "version": bpy.app.version_string}
    (folder / "blender.json").write_text(json.dumps(about), "utf-8")
    # With no graphics card, one picture of the stage would outlast most operators.
    for switch in bpy.context.space_data.bl_rna.properties.keys():  # type: ignore[union-attr]  # noqa: SIM118
        if switch.startswith("show_object_viewport_") and not switch.endswith("armature"):
            setattr(bpy.context.space_data, switch, False)
    for part in parts:
        yield from _PARTS[part](Stopwatch(folder, part, SIZES.get(folder.name, SIZES["usual"]), profile)) or ()


def start(folder: str, parts: list[str], profile: bool) -> None:
    tour, deadline = _tour(Path(folder), parts, profile), time.monotonic() + _PATIENCE
    awaited: Callable[[], object] = lambda: True  # noqa: E731

    def advance() -> float:
        nonlocal awaited, deadline
        window = bpy.context.window_manager.windows[0]  # type: ignore[union-attr]
        area = next(area for area in window.screen.areas if area.type == "VIEW_3D")
        region = next(region for region in area.regions if region.type == "WINDOW")
        try:
            with bpy.context.temp_override(window=window, area=area, region=region):
                if awaited():
                    awaited, deadline = next(tour), time.monotonic() + _PATIENCE
                elif time.monotonic() > deadline:
                    tour.throw(TimeoutError())  # type: ignore[attr-defined]
        except StopIteration:
            os._exit(0)
        except Exception:
            traceback.print_exc()
            os._exit(1)
        return 0.01

    bpy.app.timers.register(advance, first_interval=0.1, persistent=True)
