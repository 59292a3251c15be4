"""Changes takes' files so that Undo and Redo reach them. The scene counts the edits, and undo sets its count back."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import bpy

from ...errors import TheaterError
from . import listing, screening

Deed = Callable[[Path], Path | None]  # one that moves the take returns its new place


@dataclass
class _Edit:
    scene_uid: int
    number: int
    path: Path
    forward: Deed
    back: Deed
    done: bool = True


_edits: list[_Edit] = []


def relabel(scene: bpy.types.Scene, deed: Deed) -> None:
    """Changes the chosen take's name, notes, stars or trim."""
    from ...rehearsal.takes.shelf import label

    entry = listing.required(scene)
    carry_out(scene, entry.path, deed, partial(label, **entry.labels))


def carry_out(scene: bpy.types.Scene, path: Path, forward: Deed, back: Deed) -> Path:
    """Returns where the take is afterwards."""
    path = _apply(path, forward)
    scene.theater_take.edits += 1
    _edits[:] = [edit for edit in _edits if edit.done]
    _edits.append(_Edit(scene.session_uid, scene.theater_take.edits, path, forward, back))
    return path


def follow() -> None:
    """After an undo or a redo. It chooses the take that changes, so that no change goes unseen."""
    scenes = {scene.session_uid: scene for scene in bpy.data.scenes}
    ours = [(scenes[edit.scene_uid], edit) for edit in _edits if edit.scene_uid in scenes]
    undone = [(scene, edit) for scene, edit in ours if edit.done and edit.number > scene.theater_take.edits]
    redone = [(scene, edit) for scene, edit in ours if not edit.done and edit.number <= scene.theater_take.edits]
    for scene, edit in (*reversed(undone), *redone):
        from ...rehearsal.takes.shelf import BIN

        edit.done = not edit.done
        try:
            edit.path = _apply(edit.path, edit.forward if edit.done else edit.back)
        except (TheaterError, OSError) as refusal:
            bpy.context.window_manager.theater_takes.problem = str(refusal)
        else:
            if edit.path.parent.name != BIN:
                scene.theater.take = str(edit.path)
    if undone or redone:
        listing.refresh(bpy.context.scene)


def forget() -> None:
    _edits.clear()


def _apply(path: Path, deed: Deed) -> Path:
    moved = deed(path)
    listing.update(path)
    if (replay := screening.showing()) and replay.path == path:
        if moved:
            screening.end()
        else:
            replay.reel.trim = listing.current_entry(path).trim
    return moved or path
