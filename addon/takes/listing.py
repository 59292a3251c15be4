"""The production's takes, as the panel lists them. Drawing only asks for a look at the folders; a timer takes it."""

import time
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import bpy

from ...errors import TheaterError
from ..live import current
from ..production import takes_folder
from ..screens import redraw_views

if TYPE_CHECKING:
    from ...rehearsal.takes.shelf import Entry

_FRESH = 2.0  # seconds for which a look holds good
_SLICE = 0.03  # seconds of reading between two chances for Blender to answer the user

entries: "list[Entry]" = []  # newest first
deleted: "list[Entry]" = []
_rows: dict[Path, int] = {}
_known: "dict[Path, tuple[tuple[int, int], Entry]]" = {}
_asked: tuple[object, ...] = ()
_looked = 0.0
_looking: Iterator[None] | None = None


def chosen_path(scene: bpy.types.Scene) -> Path | None:
    return _resolved(bpy.path.abspath(scene.theater.take)) if scene.theater.take else None


@lru_cache(maxsize=64)
def _resolved(path: str) -> Path:
    return Path(path).resolve()


def chosen_row(scene: bpy.types.Scene) -> int:
    return _rows.get(chosen_path(scene) or Path(), -1)


def chosen(scene: bpy.types.Scene) -> "Entry | None":
    return entries[row] if (row := chosen_row(scene)) >= 0 else None


def required(scene: bpy.types.Scene) -> "Entry":
    """The chosen take as it is now, for an operator."""
    if not (path := chosen_path(scene)):
        raise TheaterError("There is no take yet. Rehearse first, or choose a .take file.")
    if (entry := current_entry(path)).problem:
        raise TheaterError(entry.problem)
    return entry


def want(context: bpy.types.Context) -> None:
    """From `draw`."""
    global _asked, _looking
    scene, production = context.scene, context.scene.theater
    asked = scene.session_uid, bpy.data.filepath, production.identity, production.takes_folder, production.take
    asked = (*asked, current.running(), len(context.window_manager.theater_takes.rows) == len(entries))
    if asked != _asked or not (_looking or current.running() or time.monotonic() - _looked < _FRESH):
        _asked, _looking = asked, None
        if not bpy.app.timers.is_registered(_look_on):
            bpy.app.timers.register(_look_on, persistent=True)


def refresh(scene: bpy.types.Scene) -> None:
    """All at once."""
    global _looking
    _looking = None
    for _ in _look(scene.name):
        pass


def update(path: Path) -> None:
    """After a change to one take."""
    _known.pop(path, None)
    if path in _rows:
        entries[_rows[path]] = current_entry(path)
    redraw_views()


def stop() -> None:
    if bpy.app.timers.is_registered(_look_on):
        bpy.app.timers.unregister(_look_on)


def _look_on() -> float | None:
    global _looking
    _looking, until = _looking or _look(bpy.context.scene.name), time.monotonic() + _SLICE
    for _ in _looking:
        if time.monotonic() > until:
            return 0.01
    _looking = None
    # A take that was growing a moment ago may turn out to have been cut short.
    return _FRESH if not current.running() and (entry := chosen(bpy.context.scene)) and entry.recording else None


def _look(scene_name: str) -> Iterator[None]:
    global _looked
    from ...storyboards.folders import recordings_folder

    scene = bpy.data.scenes[scene_name]
    production, own, picked = scene.theater, takes_folder(scene).resolve(), chosen_path(scene)
    identity, title = production.identity, production.title
    # The second has those that were recorded before the file was first saved.
    folders = dict.fromkeys([own, recordings_folder().resolve()])
    files = [path for folder in folders for path in sorted(folder.glob("*.take"), reverse=True)]
    binned = [path for folder in folders for path in folder.glob("deleted/*.take")]
    found = {}
    for path in dict.fromkeys([*([picked] if picked and picked.is_file() else []), *files, *binned]):
        entry = current_entry(path)
        nameless = entry.production_id in ("", bpy.data.filepath) and entry.title == title
        unreadable = not entry.roles and own in path.parents
        if path == picked or (identity and entry.production_id == identity) or nameless or unreadable:
            found[path] = entry
        yield
    ordered = sorted(found.values(), key=lambda entry: (entry.began, entry.path.stem), reverse=True)
    gone = set(binned)
    _publish([one for one in ordered if one.path not in gone], [one for one in ordered if one.path in gone])
    _looked = time.monotonic()


def current_entry(path: Path) -> "Entry":
    from ...rehearsal.takes.shelf import Entry, entry_of

    if current.running() and Path(current.status.get("take", "")) == path:
        return Entry(path, time.time(), recording=True)
    try:
        status = path.stat()
    except OSError:
        return entry_of(path)
    stamp, known = (status.st_mtime_ns, status.st_size), _known.get(path)
    if not known or known[0] != stamp or known[1].recording or known[1].problem:
        known = _known[path] = stamp, entry_of(path)
    return known[1]


def _publish(kept: "list[Entry]", binned: "list[Entry]") -> None:
    rows = bpy.context.window_manager.theater_takes.rows
    if (kept, binned, len(rows)) == (entries, deleted, len(kept)):
        return
    entries[:], deleted[:] = kept, binned
    _rows.clear()
    _rows.update((entry.path, row) for row, entry in enumerate(kept))
    rows.clear()
    for row in range(len(kept)):
        rows.add().row = row
    redraw_views()
