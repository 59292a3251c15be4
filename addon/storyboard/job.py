"""The storyboard that is being made in the background, as the panel sees it."""

from pathlib import Path
from typing import TYPE_CHECKING

import bpy

from ...errors import TheaterError
from ..screens import redraw_views

if TYPE_CHECKING:
    from ..background import Background

_WATCH_SECONDS = 0.5

running: "Background | None" = None
outcome = ""
made: Path | None = None  # the folder, once its sheets are written
_folder = Path()


def start(scene: bpy.types.Scene, folder: Path) -> None:
    from ..background import Background

    global running, made, _folder
    function, advice = "addon.storyboard.printing:print_file", "Try Ground Plans Only."
    running, made, _folder = Background(function, advice, scene=scene.name, folder=folder), None, folder
    bpy.app.timers.register(_watch, first_interval=_WATCH_SECONDS, persistent=True)


def wait() -> None:
    """For scripts, since a Blender with no window runs no timers."""
    running.process.wait()
    _watch()
    if not made:
        raise TheaterError(outcome)


def end(how: str) -> None:
    global running, outcome
    if running:
        running.close()
    if bpy.app.timers.is_registered(_watch):
        bpy.app.timers.unregister(_watch)
    running, outcome = None, how
    redraw_views()


def _watch() -> float | None:
    global made
    try:
        if running.finished():
            made = _folder
            end(f"Saved in {made}")
    except TheaterError as failure:
        end(str(failure))
    redraw_views()
    return _WATCH_SECONDS if running else None
