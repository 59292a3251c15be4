"""Builds the production that the other parts work on, and the files that they read."""

import math
import os
import shutil
from dataclasses import replace
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from bl_ext.user_default.virtual_theater.addon.blocking.scores import score_of
from bl_ext.user_default.virtual_theater.addon.bundling import Bundler
from bl_ext.user_default.virtual_theater.addon.cast.properties import actors
from bl_ext.user_default.virtual_theater.addon.cast.selection import select
from bl_ext.user_default.virtual_theater.addon.gestures import editing
from bl_ext.user_default.virtual_theater.addon.stage.furniture import add_piece
from bl_ext.user_default.virtual_theater.animations.bvh import reading, writing
from bl_ext.user_default.virtual_theater.animations.gestures.library import NAMES, solve
from bl_ext.user_default.virtual_theater.animations.reference import REFERENCE
from bl_ext.user_default.virtual_theater.benchmarks.company import keep_busy
from bl_ext.user_default.virtual_theater.rehearsal import snapshot
from bl_ext.user_default.virtual_theater.rehearsal.takes.recorder import Recorder
from bl_ext.user_default.virtual_theater.rehearsal.voices import sounds
from bl_ext.user_default.virtual_theater.rehearsal.walkers.logs import write_log
from bl_ext.user_default.virtual_theater.rehearsal.walkers.marching import march
from bl_ext.user_default.virtual_theater.rehearsal.world import STEPS_PER_SECOND, World
from bl_ext.user_default.virtual_theater.storyboards.commands import Command

from ..sizes import TAKE_SECONDS, script
from .stopwatch import Stopwatch

context: Any = bpy.context
theater: Any = bpy.ops.theater  # type: ignore[attr-defined]
_MODELS = ("chair", "bottle", "plant", "stool", "glass", "lamp", "mark")


def choose_actor(number: int = 0) -> Any:
    select(context, actor := actors(context.scene)[number])
    return actor


def build(watch: Stopwatch) -> None:
    scene, size = context.scene, watch.size
    _clear(watch)
    scene.theater_stage.width, scene.theater_stage.depth = (side * math.sqrt(size.roles / 6) ** 0.8 for side in (10, 6))
    Path(watch.file("play.fountain")).write_text(script(size), "utf-8")
    watch.press("import_script", filepath=watch.file("play.fountain"))
    watch.press("stage_play")
    for number in range(size.pieces - sum(bool(thing.theater_piece.model) for thing in scene.objects)):
        place = (number % 20 * 0.9 - scene.theater_stage.width / 2 + 1, 2 - number // 20 * 1.6, 0)
        add_piece(scene, _MODELS[number % len(_MODELS)], "", place)
    actor = choose_actor()
    for name in NAMES[: size.gestures]:
        editing.edit_clip(scene, actor, f"My {name}", solve(name, REFERENCE))
        editing.save(scene, f"My {name}")
    _write_files(watch)
    _save(watch)
    pieces = sum(bool(thing.theater_piece.model) for thing in scene.objects)
    print(len(actors(scene)), "actors,", len(score_of(scene).beats), "beats,", pieces, "pieces", flush=True)


def real_play(watch: Stopwatch) -> None:
    _clear(watch)
    theater.import_script(filepath=os.environ["THEATER_TIMED_PLAY"])
    theater.stage_play()
    _save(watch)


def _clear(watch: Stopwatch) -> None:
    bpy.data.batch_remove(bpy.data.objects)
    shutil.rmtree(watch.file("takes"), ignore_errors=True)
    production = context.scene.theater
    production.osc_port, production.web_port, production.takes_folder = 0, 0, watch.file("takes")


def _save(watch: Stopwatch) -> None:
    bpy.ops.wm.save_as_mainfile(filepath=watch.file("play.blend"), compress=False)


def _write_files(watch: Stopwatch) -> None:
    minutes = watch.size.motion_minutes
    theater.export_bvh(filepath=watch.file("motion.bvh"), gesture="wave", fps=120)
    bvh = reading.read(Path(watch.file("motion.bvh")))
    values = np.resize(bvh.values, (minutes * 7200, bvh.values.shape[1]))
    writing.write(replace(bvh, values=values), Path(watch.file("motion.bvh")))
    write_log(Path(watch.file("walk.csv")), march(minutes * 60))
    Path(watch.file("bell.wav")).write_bytes(sounds.encode(np.sin(np.arange(22050 * 3) / 8) / 2, 22050))
    bpy.data.images.new("Plan", 1024, 1024).save_render(watch.file("plan.png"))
    shutil.move(_record(watch, 1), watch.file("second.take"))
    shutil.move(_record(watch, TAKE_SECONDS), watch.file("busy.take"))
    for number in range(watch.size.takes):
        context.scene.theater.take = shutil.copy(watch.file("busy.take"), watch.file(f"takes/take {number}.take"))


def _record(watch: Stopwatch, seconds: int) -> Path:
    """The whole cast is on stage, and walks and gestures while the first lines are spoken."""
    bundle = Bundler().bundle(context.scene)
    places = ((number % 10 * 0.9 - 4, number // 10 * 0.75 - 2.5, 0.0) for number in range(len(bundle.roles)))
    roles = tuple(replace(role, position=place) for role, place in zip(bundle.roles, places))
    world = World(replace(bundle, roles=roles, score=type(bundle.score)()))
    recorder = Recorder(watch.folder / "takes", "Busy")
    speeches = (beat for beat in bundle.score.beats if beat.roles)

    def obey(order: Command) -> None:
        if order.verb != "say":
            world.obey(order._replace(role=roles[int(order.role[1:])].slug), "performer")

    for step in range(seconds * STEPS_PER_SECOND):
        if step % (2 * STEPS_PER_SECOND) == 0:
            keep_busy(len(roles), step // STEPS_PER_SECOND, obey)
            speech = next(speeches)
            world.obey(Command(speech.roles[0], "say", (speech.text,)), "performer")
        events, world.events, world.notices = world.events, [], []
        recorder.record(world, snapshot.capture(world), events)
        world.step()
    recorder.close()
    return recorder.path
