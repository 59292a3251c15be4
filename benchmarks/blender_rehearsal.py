"""Starting a rehearsal and the live tick, beside Blender's own floor."""

import tempfile
import time

import bpy
import numpy as np

from ..addon.headless import open_play
from ..addon.live import current, session
from .company import company, keep_busy
from .figure import Figure, at_most, best_ms


def measure(data: str) -> list[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        return [_start(folder), *_tick(folder, 12, "FULL"), *_tick(folder, 100, "SIMPLE")]


def _started(scene: bpy.types.Scene, folder: str) -> float:
    scene.theater.osc_port, scene.theater.web_port, scene.theater.takes_folder = 0, 0, folder
    return best_ms(lambda: session.start(scene), repeats=1)


def _start(folder: str) -> Figure:
    scene, times = open_play("interview"), []
    for _ in range(3):
        times.append(_started(scene, folder))
        session.stop()
    return at_most("Start Rehearsal, the interview", min(times), 1000, "ms")


def _tick(folder: str, size: int, detail: str) -> list[Figure]:
    _started(company(size, detail), folder)
    try:
        keep_busy(size, 0, lambda given: current.command(given.role, given.verb, *given.args))
        time.sleep(1.0)
        ours, blenders = [], []
        for _ in range(30):
            ours.append(best_ms(session.tick, repeats=1))
            blenders.append(best_ms(bpy.context.view_layer.update, repeats=1))
    finally:
        session.stop()
    own, floor = float(np.median(ours)), float(np.median(blenders))
    name = f"Live tick with Blender's evaluation, {size} busy actors at {detail.lower()} detail"
    return [at_most(name, own + floor, 1000 / (60 if size <= 12 else 30), "ms", baseline=floor)]
