"""Reading and writing BVH without Blender, beside pybvh."""

import tempfile
from pathlib import Path

from ..animations.bvh import reading, writing
from .bvh_files import samples
from .figure import Figure, best_ms, faster


def measure(data: str) -> list[Figure]:
    with tempfile.TemporaryDirectory() as scratch:
        out = Path(scratch, "out.bvh")
        return [figure for label, path in samples(Path(data), Path(scratch)) for figure in _compare(label, path, out)]


def _compare(label: str, path: Path, out: Path) -> list[Figure]:
    import pybvh

    ours, theirs = reading.read(path), pybvh.read_bvh_file(path)
    reads = best_ms(lambda: reading.read(path)), best_ms(lambda: pybvh.read_bvh_file(path))
    writes = best_ms(lambda: writing.write(ours, out), 3), best_ms(lambda: pybvh.write_bvh_file(theirs, out), 3)
    return [faster(f"Read BVH, {label}", *reads, 1, "pybvh"), faster(f"Write BVH, {label}", *writes, 1, "pybvh")]
