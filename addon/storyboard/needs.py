"""What a storyboard needs, checked before any slow work."""

from pathlib import Path

import bpy

from ...errors import TheaterError
from ...storyboards.folders import recordings_folder
from ...storyboards.names import slug
from ..blocking.scores import score_of
from ..cast.properties import actors


def require_play(scene: bpy.types.Scene) -> None:
    if not score_of(scene).beats:
        raise TheaterError("There is no script to print. Import or write one, or load an example.")
    if not actors(scene):
        raise TheaterError("The play has no actors yet. Press Stage This Play first.")


def folder_of(scene: bpy.types.Scene, chosen: str = "") -> Path:
    chosen = chosen or scene.theater_paper.folder
    if chosen.startswith("//") and not bpy.data.filepath:
        raise TheaterError("The folder is beside the .blend, which is not saved yet. Save it, or choose another.")
    if chosen:
        return Path(bpy.path.abspath(chosen)).absolute()
    beside = Path(bpy.data.filepath).parent if bpy.data.filepath else recordings_folder().parent
    return beside / f"{slug(scene.theater.title)[:60] or 'untitled'}_storyboard"
