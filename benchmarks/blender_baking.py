"""Baking ten minutes of six busy actors, beside Blender's own `keyframe_insert`."""

import random
import tempfile
from pathlib import Path

import bpy
import numpy as np

from ..addon import versions
from ..addon.bundling import Bundler
from ..addon.rigs.faces import face_keys
from ..animations.face import EMOTIONS
from ..rehearsal import snapshot
from ..rehearsal.takes.recorder import Recorder
from ..rehearsal.world import STEPS_PER_SECOND, World
from ..storyboards.commands import Command
from .company import company
from .figure import Figure, at_most, best_ms, faster

_ACTORS, _SECONDS = 6, 600
_GESTURES = ("wave", "shrug", "applaud", "point", "nod")
_LINE = "Walking, gesturing and speaking, all at once."


def measure(data: str) -> list[Figure]:
    scene = company(_ACTORS, "FULL")
    with tempfile.TemporaryDirectory() as folder:
        return measure_take(scene, record(scene, Path(folder), _SECONDS))


def measure_take(scene: bpy.types.Scene, take: Path) -> list[Figure]:
    frames = _SECONDS * scene.render.fps + 1
    # Each call costs more as its curve grows, so the middle of the ten minutes stands for them all.
    into_empty, into_half = (_inserting(scene, keys) * _ACTORS * frames for keys in (0, frames // 2))
    ours = best_ms(lambda: bpy.ops.theater.bake_take(filepath=str(take)), repeats=1)
    assert scene.frame_end == frames
    sizes = []
    for _ in range(2):
        bpy.ops.wm.save_as_mainfile(filepath=str(file := take.with_suffix(".blend")), copy=True, compress=False)
        sizes.append(file.stat().st_size / 1e6)
        bpy.data.batch_remove(bpy.data.actions)
    name = "Bake ten minutes of six actors"
    return [
        faster(name, ours, into_half, 10, "keyframe_insert, scaled from a second at the five-minute mark"),
        faster(name, ours, into_empty, 10, "keyframe_insert, scaled from the first second"),
        at_most("Their Actions, in an uncompressed .blend", sizes[0] - sizes[1], 300, "MB"),
    ]


def _inserting(scene: bpy.types.Scene, keys: int) -> float:
    """Milliseconds to key one actor's bones, place and face at a frame, after so many. The pose comes free."""
    actor = scene.objects["a0"]
    (face,) = face_keys(actor)
    channels = [(bone, "rotation_quaternion") for bone in actor.pose.bones] + [(actor.pose.bones[0], "location")]
    channels += [(block, "value") for block in face.key_blocks[1:]]

    def insert(frames: range) -> None:
        for frame in frames:
            for owner, name in channels:
                owner.keyframe_insert(name, frame=frame)

    insert(range(1))
    for animated in (actor, face):
        for curve in versions.curves_of(animated.animation_data.action, animated.id_type):
            curve.keyframe_points.add(keys)
            curve.keyframe_points.foreach_set("co", np.repeat(np.arange(keys + 1, dtype=np.float32), 2))
    each = best_ms(lambda: insert(range(keys + 1, keys + 1 + scene.render.fps)), repeats=1) / scene.render.fps
    bpy.data.batch_remove(bpy.data.actions)
    return each


def record(scene: bpy.types.Scene, folder: Path, seconds: int) -> Path:
    """No one rests: every three seconds each actor turns a new way, starts a gesture and a line, and changes mood."""
    world, recorder, dice = World(Bundler().bundle(scene)), Recorder(folder, "bench"), random.Random(1)
    for step in range(seconds * STEPS_PER_SECOND + 1):
        turn, moment = divmod(step, STEPS_PER_SECOND // 2)
        if moment == 0 and turn % _ACTORS < len(world.actors):
            role, (x, y, _) = f"a{turn % _ACTORS}", world.actors["position"][turn % _ACTORS]
            way = complex(dice.uniform(-3, 3) - x, dice.uniform(-2, 2) - y)
            way *= dice.uniform(0.4, 0.9) / abs(way)
            world.obey(Command(role, "walk", (way.real, way.imag)))
            world.obey(Command(role, "gesture", (dice.choice(_GESTURES),)))
            world.obey(Command(role, "emotion", (dice.choice(list(EMOTIONS)),)))
            world.obey(Command(role, "say", (_LINE,)))
        events, world.events = world.events, []
        recorder.record(world, snapshot.capture(world), events)
        world.step()
    recorder.close()
    return recorder.path
