"""Baking a take, beside Blender's own `keyframe_insert`."""

import tempfile
from pathlib import Path

from ..addon.baking import bake
from ..addon.bundling import Bundler
from ..rehearsal import snapshot
from ..rehearsal.takes.recorder import Recorder
from ..rehearsal.world import STEPS_PER_SECOND, World
from .company import company, keep_busy
from .figure import Figure, best_ms, faster

_BAKED_SECONDS = 60
_INSERTED_FRAMES = 24


def measure(data: str) -> list[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        return [_baking(Path(folder))]


def _baking(folder: Path) -> Figure:
    scene = company(6, "FULL")
    world, recorder = World(Bundler().bundle(scene)), Recorder(folder, "bench")
    for step in range(_BAKED_SECONDS * STEPS_PER_SECOND):
        if step % (2 * STEPS_PER_SECOND) == 0:
            keep_busy(6, step // STEPS_PER_SECOND, world.obey)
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
