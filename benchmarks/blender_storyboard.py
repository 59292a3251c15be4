"""Printing a one-act play and a full-length one, with draft pictures."""

import tempfile
from functools import partial
from pathlib import Path

import bpy

from .figure import Figure, at_most, best_ms

# Each play's file, its title if the file is a collection, and the seconds that it may take.
_PLAYS = {"Trifles": ("glaspell_plays_trifles_10623.txt", "Trifles", 180), "Earnest": ("earnest_844.txt", "", 600)}


def measure(data: str) -> list[Figure]:
    figures = []
    for name, (file, title, limit) in _PLAYS.items():
        if (path := Path(data) / "plays" / file).is_file():
            bpy.ops.wm.read_homefile(use_empty=True)
            bpy.ops.theater.import_script(filepath=str(path), title=title)
            bpy.ops.theater.stage_play()
            with tempfile.TemporaryDirectory() as folder:
                taken = best_ms(partial(bpy.ops.theater.make_storyboard, directory=folder), repeats=1)
            figures.append(at_most(f"Make Storyboard, {name}", taken / 1000, limit, "s"))
    return figures
