"""Changes the script's cues, and notices what the director has cut or renamed since the last change."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import TYPE_CHECKING

import bpy

from .. import scripts
from ..cast.properties import actors_by_role

if TYPE_CHECKING:
    from ...storyboards.blocking.editing import Edit
    from ...storyboards.blocking.revising import Revision


@lru_cache(maxsize=1)
def _revision(old: str, new: str, edited: bool) -> "Revision":
    from ...storyboards.blocking.revising import revise

    return revise(scripts.parsed(old), new, scripts.parsed(new), edited)


def pending(scene: bpy.types.Scene) -> "Revision | None":
    """What `settle` would do, if that is anything."""
    known, text = scene.theater_blocking.known_script, scene.theater.script
    if not known or not text or known == (now := text.as_string()):
        return None
    revision = _revision(known, now, True)
    return revision if revision.orphaned or revision.renamed else None


def settle(scene: bpy.types.Scene) -> None:
    """Puts the cues of cut lines back into the script as orphans, and has cues and actors follow a renamed role."""
    if revision := pending(scene):
        _adopt(scene, revision)
    elif scene.theater.script:
        scene.theater_blocking.known_script = scene.theater.script.as_string()


def is_another_play(scene: bpy.types.Scene, fountain: str) -> bool:
    """Than the one that is cast here: most of its actors would have no role, even under a new name."""
    cast = actors_by_role(scene).keys() & scripts.script_of(scene).roles.keys()
    left = cast - scripts.parsed(fountain).roles.keys()
    if 2 * len(left) <= len(cast):
        return False
    return 2 * len(left - _revision(scripts.text_of(scene).as_string(), fountain, False).renamed.keys()) > len(cast)


def carry_over(scene: bpy.types.Scene, earlier: str) -> "Revision":
    """Gives a newly imported script the cues of the one before it, if they are the same play."""
    revision = _revision(earlier, scripts.text_of(scene).as_string(), False)
    _adopt(scene, revision)
    return revision


def _adopt(scene: bpy.types.Scene, revision: "Revision") -> None:
    _write(scene, revision.text)
    scripts.rename_actors(scene, revision.renamed)


def _write(scene: bpy.types.Scene, fountain: str) -> None:
    text = scripts.text_of(scene)
    if fountain != text.as_string():
        scripts.rewrite(text, fountain)
    scene.theater_blocking.known_script = text.as_string()


@contextmanager
def editing(scene: bpy.types.Scene) -> Iterator["Edit"]:
    """Nothing is written if the block raises."""
    from ...storyboards.blocking.editing import Edit

    settle(scene)
    edit = Edit(scripts.text_of(scene).as_string(), scripts.script_of(scene))
    yield edit
    _write(scene, edit.text())
