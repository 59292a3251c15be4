"""Starting a rehearsal, and the live tick beside Blender's own costs. Drawing is left out.

A real server runs beside Blender, every actor is in the camera's view and kept busy, and ticks come as the timer
asks for them. A run in which they are not is refused. Means include the reviews of the production, and a tick
counts as an update only if time has moved on.
"""

import tempfile
import time
from collections.abc import Iterator
from functools import partial
from math import radians
from pathlib import Path
from typing import NamedTuple

import bpy
import numpy as np

from ..addon.baking.takes import bake
from ..addon.cast.properties import actors
from ..addon.headless.tasks import open_play
from ..addon.live import current, session
from .company import company, keep_busy
from .figure import Figure, at_least, at_most, best_ms, faster

_WARMING_SECONDS, _MEASURED_SECONDS = 6, 6  # by the first, each gesture has been fitted to each body
_PLAYED_FRAMES = 24
_BUSY = 0.8  # of the time, at least, is spent on each of walking, gesturing and speaking; they turn back every 2 s


class Ticks(NamedTuple):
    """Milliseconds for each tick."""

    ours: list[float]
    blenders: list[float]
    rate: float  # updates a second
    in_full: float

    @property
    def whole(self) -> float:
        return float(np.mean(self.ours) + np.mean(self.blenders))


def measure(data: str) -> list[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        return [_start(folder), *_twelve(folder), *_hundred(folder)]


def _started(scene: bpy.types.Scene, folder: str) -> float:
    scene.theater.osc_port, scene.theater.web_port, scene.theater.takes_folder = 0, 0, folder
    return best_ms(lambda: session.start(scene), repeats=1)


def _start(folder: str) -> Figure:
    scene, times = open_play("interview"), []
    for _ in range(3):
        times.append(_started(scene, folder))
        session.stop()
    return at_most("Start Rehearsal, the interview", min(times), 1000, "ms")


def _twelve(folder: str) -> Iterator[Figure]:
    ticks = _rehearse(company(12, "FULL"), "FULL", folder)
    yield at_least("Updates of 12 actors at full detail", round(ticks.rate), 60, "a second")
    yield at_most(
        "Whole live tick, 12 actors at full detail, beside Blender's share",
        ticks.whole,
        1000 / 60,
        "ms",
        float(np.mean(ticks.blenders)),
    )


def _hundred(folder: str) -> Iterator[Figure]:
    scene = company(100, "FULL")
    ticks = _rehearse(scene, "AUTO", folder)
    ours, blenders = float(np.mean(ticks.ours)), float(np.mean(ticks.blenders))
    yield at_most("Our work in a tick, 100 actors", ours, 6, "ms")
    yield faster("Our work in a tick, 100 actors", ours, _bone_by_bone(scene), 1, "writing their bones one by one")
    over = f"Whole tick over Blender's own evaluation ({blenders:.3g} ms), 100 actors"
    yield at_most(over, ticks.whole / blenders, 1.35, "times")
    updates = f"Updates of 100 actors with automatic detail ({ticks.in_full:.1f} in full)"
    yield at_least(updates, ticks.rate, 30, "a second")
    slowest = float(np.percentile(np.add(ticks.ours, ticks.blenders), 99))
    yield at_most("Whole tick at the 99th percentile, 100 actors (no frame lost)", slowest, 2000 / 30, "ms")
    yield faster("Whole tick, 100 actors", ticks.whole, _baked(scene), 2, "Blender playing them baked at full detail")


def _rehearse(scene: bpy.types.Scene, detail: str, folder: str) -> Ticks:
    scene.theater_overlay.detail = detail
    scene.camera = camera = bpy.data.objects.new("Camera", bpy.data.cameras.new("Camera"))
    camera.location, camera.rotation_euler.x, camera.data.lens = (0, -11, 4), radians(73), 24
    scene.collection.objects.link(camera)
    _started(scene, folder)
    try:
        _run(_WARMING_SECONDS, 0)
        return _run(_MEASURED_SECONDS, _WARMING_SECONDS)
    finally:
        session.stop()


def _run(seconds: int, first: int) -> Ticks:
    ours, blenders, moments, live = [], [], set(), current.session
    in_full, busy = [], []
    started, second = time.perf_counter(), -1
    while (elapsed := time.perf_counter() - started) < seconds:
        if int(elapsed) // 2 * 2 > second:
            second = int(elapsed) // 2 * 2
            keep_busy(
                len(live.bundle.roles),
                first + second,
                lambda given: current.command(given.role, given.verb, *given.args),
            )
        before = time.perf_counter()
        wait = session.tick()
        between = time.perf_counter()
        bpy.context.view_layer.update()
        after = time.perf_counter()
        ours.append(1000 * (between - before))
        blenders.append(1000 * (after - between))
        moments.add(float(live.link.snapshot["time"]))
        if not live.view.troupe.seen.all():
            raise RuntimeError("An actor has left the camera's view, so the figures would be too good.")
        cast = live.link.snapshot["actors"]
        busy.append([np.abs(cast["speed"]) > 0.1, cast["gesture_clip"].any(axis=1), cast["speaking"] > 0])
        in_full.append((~live.view.troupe.simple).sum())
        time.sleep(max(before + wait - time.perf_counter(), 0.0))
    if first and (shares := np.mean(busy, axis=(0, 2))).min() < _BUSY:
        raise RuntimeError(f"The cast walked, gestured and spoke for only {shares.round(2)} of the time.")
    return Ticks(ours, blenders, len(moments) / elapsed, float(np.mean(in_full)))


def _bone_by_bone(scene: bpy.types.Scene) -> float:
    cast, turn = actors(scene), (1.0, 0.1, 0.0, 0.0)

    def write() -> None:
        for actor in cast:
            for bone in actor.pose.bones:
                bone.rotation_quaternion = turn

    return best_ms(write)


def _baked(scene: bpy.types.Scene) -> float:
    """A frame of the take that has just been rehearsed."""
    list(bake(scene, Path(scene.theater.take)))
    scene.frame_set(scene.frame_end - _PLAYED_FRAMES - 1)  # the first frame builds the relations
    frames = range(scene.frame_end - _PLAYED_FRAMES, scene.frame_end)
    return float(np.mean([best_ms(partial(scene.frame_set, frame), repeats=1) for frame in frames]))
