"""What Render Film and Export Performance show, so that no one need bake first."""

from pathlib import Path

import bpy

from ...storyboards.names import slug
from ..takes import listing

TIMELINE, TAKE, PLAY = "TIMELINE", "TAKE", "PLAY"
BAKED_TRIM = "theater_baked_trim"  # on the scene: the trim marks that the take had when it was baked


def subject_of(scene: bpy.types.Scene) -> str:
    """The timeline if the chosen take is in it, else that take, else the play as it is blocked, if there is one."""
    production = scene.theater
    if production.baked_take and _stem(production.take) in ("", production.baked_take):
        return TIMELINE
    return TAKE if production.take else PLAY if production.script else ""


def name_of(scene: bpy.types.Scene) -> str:
    """For its files."""
    production, listed = scene.theater, listing.chosen(scene)
    name = (listed and listed.name) or _stem(production.take) or production.baked_take or production.title
    return slug(name)[:80] or "performance"


def _stem(take: str) -> str:
    """Windows would read Blender's `//` as a network share."""
    return Path(bpy.path.basename(take)).stem


def free_path(path: Path) -> Path:
    """`path`, or with a number added if something is there."""
    found, number = path, 1
    while found.exists():
        number += 1
        found = path.with_name(f"{path.stem}_{number}{path.suffix}")
    return found
