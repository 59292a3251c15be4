"""Starting a rehearsal, the live tick and baking, beside Blender's own floor."""

import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import bpy
import numpy as np

from ..addon.baking import bake
from ..addon.bundling import Bundler
from ..addon.cast.actors import add_actor
from ..addon.headless import open_play
from ..addon.live import current, session
from ..rehearsal import snapshot
from ..rehearsal.takes.recorder import Recorder
from ..rehearsal.world import STEPS_PER_SECOND, World
from ..storyboards.commands import Command
from .figure import Figure, at_most, best_ms, faster

_BAKED_SECONDS = 60
_INSERTED_FRAMES = 24


def measure(data: str) -> list[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        return [_start(folder), *_tick(folder, 12, "FULL"), *_tick(folder, 100, "SIMPLE"), _baking(Path(folder))]


def _started(scene: bpy.types.Scene, folder: str) -> float:
    scene.theater.osc_port, scene.theater.web_port, scene.theater.takes_folder = 0, 0, folder
    return best_ms(lambda: session.start(scene), repeats=1)


def _start(folder: str) -> Figure:
    scene, times = open_play("interview"), []
    for _ in range(3):
        times.append(_started(scene, folder))
        session.stop()
    return at_most("Start Rehearsal, the interview", min(times), 1000, "ms")


def _company(size: int, detail: str) -> bpy.types.Scene:
    bpy.ops.wm.read_homefile(use_empty=True)
    for number in range(size):
        add_actor(f"a{number}", detail=detail).location = (number % 10 * 0.9 - 4, number // 10 * 0.75 - 3.4, 0)
    bpy.context.view_layer.update()
    return bpy.context.scene  # type: ignore[return-value]


def _keep_busy(size: int, second: int, obey: Callable[[Command], None]) -> None:
    for number in range(size):
        obey(Command(f"a{number}", "walk", (0.4 if second // 2 % 2 else -0.4, 0.0)))
        obey(Command(f"a{number}", "gesture", (("wave", "shrug", "applaud")[(number + second) % 3],)))
        obey(Command(f"a{number}", "say", ("Walking, gesturing and speaking, all at once.",)))


def _tick(folder: str, size: int, detail: str) -> list[Figure]:
    _started(_company(size, detail), folder)
    try:
        _keep_busy(size, 0, lambda given: current.command(given.role, given.verb, *given.args))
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


def _baking(folder: Path) -> Figure:
    scene = _company(6, "FULL")
    world, recorder = World(Bundler().bundle(scene)), Recorder(folder, "bench")
    for step in range(_BAKED_SECONDS * STEPS_PER_SECOND):
        if step % (2 * STEPS_PER_SECOND) == 0:
            _keep_busy(6, step // STEPS_PER_SECOND, world.obey)
        recorder.record(world, snapshot.capture(world), [])
        world.step()
    recorder.close()

    def insert_keys() -> None:
        for frame in range(_INSERTED_FRAMES):
            for bone in scene.objects["a0"].pose.bones:
                bone.rotation_quaternion.x = frame / 100
                bone.keyframe_insert("rotation_quaternion", frame=frame)

    inserting = best_ms(insert_keys, repeats=1) * 6 * _BAKED_SECONDS * scene.render.fps / _INSERTED_FRAMES
    ours = best_ms(lambda: list(bake(scene, recorder.path)), repeats=1)
    return faster("Bake a minute of six actors", ours, inserting, 10, "keyframe_insert (scaled from one second)")
