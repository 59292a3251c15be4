"""Importing to an Action and exporting from one, beside Blender's own BVH add-on."""

import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import addon_utils
import bpy

from ..animations.bvh import reading
from .bvh_files import samples
from .figure import Figure, faster

_PEER = "Blender's BVH add-on"


def measure(data: str) -> list[Figure]:
    with tempfile.TemporaryDirectory() as scratch:
        out = str(Path(scratch, "out.bvh"))
        return [figure for label, path in samples(Path(data), Path(scratch)) for figure in _compare(label, path, out)]


def _best(load: Callable[[], object], save: Callable[[], object], repeats: int) -> tuple[float, float]:
    """Each run has an empty scene."""
    loads: list[float] = []
    saves: list[float] = []
    for _ in range(repeats):
        bpy.data.batch_remove([*bpy.data.objects, *bpy.data.armatures, *bpy.data.actions])
        for work, times in ((load, loads), (save, saves)):
            start = time.perf_counter()
            work()
            times.append((time.perf_counter() - start) * 1000)
    return min(loads), min(saves)


def _compare(label: str, path: Path, out: str) -> list[Figure]:
    addon_utils.enable("io_anim_bvh")
    frames = len(reading.read(path))
    repeats, times = 2 if frames > 5000 else 7, 5 if frames >= 1000 else 2
    ours = _best(
        lambda: bpy.ops.theater.import_bvh(filepath=str(path), retarget=False),
        lambda: bpy.ops.theater.export_bvh(filepath=out, skeleton="SOURCE"),
        repeats,
    )
    theirs = _best(
        lambda: bpy.ops.import_anim.bvh(filepath=str(path)),
        lambda: bpy.ops.export_anim.bvh(filepath=out, frame_start=1, frame_end=frames),
        repeats,
    )
    return [
        faster(f"{work} BVH, {label}", mine, peer, times, _PEER)
        for work, mine, peer in zip(("Import", "Export"), ours, theirs)
    ]
