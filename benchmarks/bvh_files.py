"""The files that the BVH benchmarks use."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from ..animations.bvh import reading, writing

_REAL = ("sl_avatar_bow", "animdraw_jumping_jacks", "cmu_cgspeed_walk", "cmu_cgspeed_05_20_dance")


def samples(data: Path, scratch: Path) -> Iterator[tuple[str, Path]]:
    """Real files from short to long, then the last one repeated to ten minutes at 30 frames a second."""
    paths = [path for name in _REAL if (path := data / f"bvh/{name}.bvh").is_file()]
    for path in paths:
        bvh = reading.read(path)
        yield f"{len(bvh):,} frames", path
    if paths:
        long = replace(bvh, values=np.resize(bvh.values[1::4], (18_000, bvh.values.shape[1])), frame_time=1 / 30)
        writing.write(long, scratch / "long.bvh")
        yield "ten minutes", scratch / "long.bvh"
