"""Writes BVH text in the strict layout that every reader accepts, Second Life's among them."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

import numpy as np

from ...errors import TheaterError
from ..quat import Array
from .document import Bvh

_LARGEST = 1e9
_BATCH = 32_768  # numbers formatted at once, so that the work stays in the processor's cache


def write(bvh: Bvh, path: Path) -> None:
    """An older file of that name is replaced only once the new one is whole."""
    if not path.parent.is_dir():
        raise TheaterError(f"The folder {path.parent} does not exist. Create it, or choose another.")
    if path.is_dir():
        raise TheaterError(f"{path} is a folder. Give a file name that ends in .bvh.")
    partial = path.with_name(f".{path.name}.part")
    try:
        with partial.open("wb") as file:
            file.writelines(encode(bvh))
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def encode(bvh: Bvh) -> Iterator[bytes]:
    header = ["HIERARCHY", *_hierarchy(bvh), "MOTION", f"Frames: {len(bvh)}", f"Frame Time: {bvh.frame_time:.9f}", ""]
    yield "\n".join(header).encode()
    step = max(_BATCH // bvh.values.shape[1], 1)
    for start in range(0, len(bvh), step):
        yield _rows(bvh.values[start : start + step])


def _hierarchy(bvh: Bvh) -> Iterator[str]:
    def offset(vector: Array) -> str:
        return "OFFSET {:z.6f} {:z.6f} {:z.6f}".format(*vector.tolist())

    opened: list[int] = []
    for index, joint in enumerate(bvh.joints):
        tabs = "\t" * len(opened)
        yield f"{tabs}{'JOINT' if opened else 'ROOT'} {joint.name}"
        yield f"{tabs}{{"
        yield f"{tabs}\t{offset(joint.offset)}"
        yield f"{tabs}\t" + " ".join(["CHANNELS", str(len(joint.channels)), *joint.channels])
        opened.append(index)
        following = bvh.joints[index + 1].parent if index + 1 < len(bvh.joints) else -1
        while opened and opened[-1] != following:
            end, tabs = bvh.joints[opened.pop()].end, "\t" * len(opened)
            if end is not None:
                yield from (f"{tabs}\tEnd Site", f"{tabs}\t{{", f"{tabs}\t\t{offset(end)}", f"{tabs}\t}}")
            yield f"{tabs}}}"


@cache
def _pieces() -> tuple[Array, Array, Array]:
    """Four bytes of text for each group of three digits; zero bytes are padding."""

    def table(texts: list[str]) -> Array:
        return np.array(texts, dtype="S4").view(np.uint32)

    groups = range(1000)
    whole = [*(f"{n}" for n in groups), *(f"-{n}" for n in groups), *(f"{n:03}" for n in groups), ""]
    return table(whole), table([f".{n:03}" for n in groups]), table([f"{n:03}{end}" for end in " \n" for n in groups])


def _rows(values: Array) -> bytes:
    """Six decimals, looked up three digits at a time: several times faster than formatting each number."""
    largest = np.abs(values).max()
    if not largest < _LARGEST:
        raise TheaterError("The motion holds a number that is infinite or absurdly large. Check its keys and scale.")
    whole_text, first_decimals, last_decimals = _pieces()
    millionths = np.rint(np.multiply(values, 1e6, order="C", dtype=float)).astype(np.int64)
    sign = (millionths < 0) * 1000
    digits = np.abs(millionths)
    groups = -(-len(str(int(largest + 1))) // 3)
    text = np.empty((*values.shape, groups + 2), dtype=np.uint32)
    for place in reversed(range(groups + 2)):
        higher = digits // 1000
        group = digits - higher * 1000
        if place == groups + 1:
            group[:, -1] += 1000
            text[..., place] = last_decimals[group]
        elif place == groups:
            text[..., place] = first_decimals[group]
        else:
            group += np.where(higher > 0, 2000, sign)
            text[..., place] = whole_text[group if place == groups - 1 else np.where(digits > 0, group, -1)]
        digits = higher
    return text.tobytes().translate(None, b"\0")
