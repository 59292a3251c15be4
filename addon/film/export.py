"""The timeline's whole performance, for other programs. It runs in a Blender of its own."""

import shutil
import tempfile
from collections.abc import Collection
from pathlib import Path

import bpy

from ...animations.bvh.exporting import Options
from ...errors import TheaterError
from ..bvh.exporting import export
from ..cast.properties import actors
from .captions import save_captions
from .gltf import save_gltf


def export_performance(scene: bpy.types.Scene, folder: Path, formats: Collection[str]) -> list[str]:
    """Returns the files' names. They reach the folder only once all are whole, and replace nothing."""
    with tempfile.TemporaryDirectory(dir=bpy.app.tempdir) as scratch:
        if "BVH" in formats:
            span = scene.frame_start, scene.frame_end
            list(export(Path(scratch), Options(), actors(scene), span=span))
        save_captions(scene, Path(scratch, "performance.srt"))
        if "GLTF" in formats:
            save_gltf(scene, Path(scratch, "performance.glb"))
        names = sorted(file.name for file in Path(scratch).iterdir())
        if taken := [name for name in names if (folder / name).exists()]:
            raise TheaterError(f"{folder / taken[0]} is there already. Choose an empty folder.")
        folder.mkdir(parents=True, exist_ok=True)
        for name in names:
            shutil.move(Path(scratch, name), folder / name)
    return names
