"""Bakes the play as it is blocked."""

from collections.abc import Iterator
from pathlib import Path

import bpy

from ...animations.progress import between
from ...rehearsal.playing.recording_child import record_in_child
from ...storyboards.names import known
from ..playing.plays import bundler
from .takes import bake

_RECORDING = 0.7  # its share of the time


def bake_play(scene: bpy.types.Scene, folder: Path, scene_name: str = "") -> Iterator[float]:
    """Records the understudies in the whole play, or in one scene of it, and bakes that take. Yields its progress."""
    bundle = bundler.bundle(scene)
    parts = {part.slug: range(part.start, part.stop) for part in bundle.score.scenes}
    beats = parts[known("scene", scene_name, parts)] if scene_name else range(len(bundle.score.beats))
    take = yield from between(0.0, _RECORDING, record_in_child(bundle, folder, beats))
    yield from between(_RECORDING, 1.0, bake(scene, take))
    scene.theater.take = str(take)
