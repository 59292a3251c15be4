"""Staging a full-length play, jumping about in it, and changing a cue."""

import random
import statistics
from pathlib import Path

import bpy

from ..addon import scripts
from ..addon.blocking import scores
from .figure import Figure, at_most, best_ms

_PLAYS = {
    "Earnest": "earnest_844.txt",
    "A Midsummer Night's Dream": "midsummer_1514.txt",
    "Ubu Roi": "ubu_roi_16884.txt",
}


def measure(data: str) -> list[Figure]:
    figures = []
    for title, file in _PLAYS.items():
        if (path := Path(data) / "plays" / file).is_file():
            figures += _play(title, path)
    return figures


def _play(title: str, path: Path) -> list[Figure]:
    bpy.ops.wm.read_homefile(use_empty=True)
    theater, scene = bpy.ops.theater, bpy.context.scene
    theater.import_script(filepath=str(path))
    staging = best_ms(theater.stage_play, repeats=1)
    count = len(scores.score_of(scene).beats)
    lines = [count - 1, *random.Random(1).sample(range(count), 19)]
    jumps = [best_ms(lambda line=line: theater.go_to_line(line=line), repeats=1) for line in lines]
    edits = [best_ms(lambda: theater.edit_cue(verb="pause", what="1s"), repeats=1) for _ in range(3)]
    return [
        at_most(f"Stage This Play, {title}", staging / 1000, 15, "s"),
        at_most(f"Slowest of 20 jumps to a line, {title}", max(jumps), 200, "ms"),
        at_most(f"Adding a cue, {title}", statistics.median(edits), 500, "ms"),
        at_most(f"The panel's look at the script, {title}", best_ms(lambda: scripts.script_of(scene)), 1, "ms"),
    ]
