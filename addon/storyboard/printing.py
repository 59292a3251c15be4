"""From a production to its sheets. It changes the open file, so it runs in a Blender of its own."""

from pathlib import Path

import bpy

from ...rehearsal.playing.prompt_book import prompt_book, shots, subjects
from ...storyboards.sheets.files import check_folder, write_sheets
from ..baking.set_aside import put_take_away
from ..blocking.picture import put_away
from ..headless.jobs import announce
from ..headless.tasks import open_play, open_scene
from ..playing.plays import walkthrough_of
from ..scripts import script_of
from .needs import require_play
from .photographer import Photographer


def print_play(play: str, title: str | None, folder: str, pictures: str | None, look: str | None) -> list[str]:
    """For the command line. What is not given is as the file's panel has it."""
    scene = open_play(play, title)
    paper = scene.theater_paper
    paper.pictures, paper.look = pictures or paper.pictures, look or paper.look
    return _print(scene, Path(folder))


def print_file(file: str, scene: str, folder: str) -> list[str]:
    return _print(open_scene(file, scene), Path(folder))


def _print(scene: bpy.types.Scene, folder: Path) -> list[str]:
    require_play(scene)
    check_folder(folder)
    put_away(scene)
    if scene.theater.baked_take:
        put_take_away(scene)
    play, paper = walkthrough_of(scene), scene.theater_paper
    chosen = [] if paper.pictures == "NONE" else shots(play, gestures=paper.pictures == "GESTURES")
    wanted, taken, percent = subjects(play, chosen), {}, -1
    photographer = Photographer(scene, play, paper.look)
    for done, beat in enumerate(wanted):
        if (reached := done * 20 // len(wanted) * 5) > percent:
            announce(f"Rendering {len(wanted)} pictures: {(percent := reached)}%")
        taken[beat] = photographer.beat(beat, wanted[beat])
    names = {slug: role.name for slug, role in script_of(scene).roles.items()}
    book = prompt_book(play, [taken[beat] for beat in chosen], names)
    return [str(path) for path in write_sheets(book, folder)]
