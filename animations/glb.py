"""Adds one animation to a binary glTF model. Blender's exporter samples its own in Python, one number at a time."""

import json
import struct
from collections import defaultdict
from pathlib import Path
from typing import Any

import numpy as np

from ..errors import TheaterError
from . import quat
from .quat import Array

_HEADER, _CHUNK = struct.Struct("<4sII"), struct.Struct("<I4s")
_FLOAT = 5126
_STILL = 2e-5  # above the noise of a chain of 32-bit matrices
_UNSET = {"translation": (0, 0, 0), "rotation": (0, 0, 0, 1), "scale": (1, 1, 1)}
_TYPES = {"translation": "VEC3", "rotation": "VEC4", "scale": "VEC3", "weights": "SCALAR"}


class Animated:
    """A model, whose nodes' frames are given a stretch at a time. What holds still takes no room."""

    def __init__(self, glb: bytes) -> None:
        size, _ = _CHUNK.unpack_from(glb, _HEADER.size)
        start = _HEADER.size + _CHUNK.size
        self.model: dict[str, Any] = json.loads(glb[start : start + size])
        self._data: list[bytes] = [glb[start + size + _CHUNK.size :]]
        self._size = len(self._data[0])
        self._channels: dict[tuple[int, str], list[Array]] = defaultdict(list)

    def move(self, nodes: list[int], matrices: Array) -> None:
        """`matrices` (frames, nodes, 4, 4) are relative to each node's parent."""
        basis = matrices[..., :3, :3]
        scale = np.linalg.norm(basis, axis=-2)
        scale[..., 0] *= np.where(np.linalg.det(basis) < 0, -1, 1)
        rotation = np.roll(quat.from_matrix(basis / np.where(scale, scale, 1)[..., None, :]), -1, axis=-1)
        for path, values in zip(_UNSET, (matrices[..., :3, 3], rotation, scale)):
            for column, node in enumerate(nodes):
                self.add(node, path, values[:, column])

    def add(self, node: int, path: str, values: Array) -> None:
        still = np.abs(values - values[0]).max() < _STILL
        kept = np.broadcast_to(values[0].astype("<f4"), values.shape) if still else values.astype("<f4")
        self._channels[node, path].append(kept)

    def save(self, path: Path, name: str, times: Array) -> None:
        clocks: dict[int, int] = {}  # by their number of keys
        samplers: list[dict[str, int]] = []
        channels = []
        while self._channels:
            (node, kind), stretches = self._channels.popitem()
            values = self._keys(node, kind, np.concatenate(stretches))
            if count := len(values):
                if count not in clocks:
                    clock = times.astype("<f4") if count == len(times) else times[[0, -1]].astype("<f4")
                    clocks[count] = self._store(clock, "SCALAR", min=[float(clock[0])], max=[float(clock[-1])])
                channels.append({"sampler": len(samplers), "target": {"node": node, "path": kind}})
                samplers.append({"input": clocks[count], "output": self._store(values, _TYPES[kind])})
        if channels:
            self.model["animations"] = [{"name": name, "samplers": samplers, "channels": channels}]
        self._write(path)

    def _keys(self, node: int, path: str, values: Array) -> Array:
        """None where the node already stands so, and two where it holds still otherwise."""
        if path == "rotation":
            values = quat.continuous(values).astype("<f4")
        if len(values) > 1 and np.abs(values - values[0]).max() >= _STILL:
            return values
        own = np.array(self.model["nodes"][node].get(path, _UNSET.get(path, np.nan)))
        alike = (own, -own) if path == "rotation" else (own,)
        return values[:0] if any(np.abs(values[0] - one).max() < _STILL for one in alike) else values[:2]

    def _store(self, values: Array, kind: str, **limits: list[float]) -> int:
        views, accessors = self.model.setdefault("bufferViews", []), self.model.setdefault("accessors", [])
        count = values.size if kind == "SCALAR" else len(values)
        accessors.append({"bufferView": len(views), "componentType": _FLOAT, "count": count, "type": kind, **limits})
        views.append({"buffer": 0, "byteOffset": self._size, "byteLength": values.nbytes})
        self._data.append(values.tobytes())
        self._size += values.nbytes
        return len(accessors) - 1

    def _write(self, path: Path) -> None:
        self.model["buffers"] = [{"byteLength": self._size}]
        text = json.dumps(self.model, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        size = _HEADER.size + 2 * _CHUNK.size + len(text) + self._size
        if size >= 2**32:
            raise TheaterError("A glTF file holds at most 4 GB. Trim the take, or export the BVH files alone.")
        with path.open("wb") as file:
            file.write(_HEADER.pack(b"glTF", 2, size) + _CHUNK.pack(len(text), b"JSON") + text)
            file.writelines([_CHUNK.pack(self._size, b"BIN\0"), *self._data])
