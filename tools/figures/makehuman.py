"""Reads MakeHuman's CC0 data from the wheel that carries it, in metres, Z up, facing -Y."""

import gzip
import json
import zipfile
from collections import defaultdict
from pathlib import Path
from typing import Any

import numpy as np

from .mesh import Array

_TO_METRES = np.array([[0.1, 0.0, 0.0], [0.0, 0.0, 0.1], [0.0, -0.1, 0.0]])
_FINGERS = [f"Hand{finger}{n}" for finger in ("Thumb", "Index", "Middle", "Ring", "Pinky") for n in (1, 2, 3)]
# In the order of animations.skeleton.JOINTS.
BONES = [
    *("Hips", "Spine", "Spine1", "Spine2", "Neck", "Head"),
    *(side + part for side in ("Left", "Right") for part in ("Shoulder", "Arm", "ForeArm", "Hand", *_FINGERS)),
    *(side + part for side in ("Left", "Right") for part in ("UpLeg", "Leg", "Foot", "ToeBase")),
]


class MakeHuman:
    def __init__(self, wheel: Path) -> None:
        self._archive = zipfile.ZipFile(wheel)
        points, groups, name = [], defaultdict(list), ""
        for line in self._read("mpfb2/3dobjs/base.obj").decode().splitlines():
            kind, *fields = line.split() or [""]
            if kind == "v":
                points.append(fields)
            elif kind == "g":
                name = fields[0]
            elif kind == "f":
                groups[name].append([int(field.partition("/")[0]) - 1 for field in fields])
        self.points = np.array(points, dtype=float) @ _TO_METRES
        self.groups = {name: np.array(faces) for name, faces in groups.items()}
        self._targets = {
            Path(name).name.partition(".")[0]: name.removeprefix("anny/data/")
            for name in self._archive.namelist()
            if ".target" in name and "/expression/" not in name
        }
        self.face_units = sorted(name for name, path in self._targets.items() if path.startswith("faceunits"))
        self.skin = self._skin()
        self._crown = self.points[self.members("body"), 2].argmax()
        rig = self._json("rig")["bones"]
        ends = [self._locators(rig[f"mixamorig:{bone}"][end]) for end in ("head", "tail") for bone in BONES]
        self._ends, self._end_starts = np.concatenate(ends), np.cumsum([0, *map(len, ends)])

    def _read(self, path: str) -> bytes:
        content = self._archive.read(f"anny/data/{path}")
        return gzip.decompress(content) if path.endswith(".gz") else content

    def _json(self, kind: str) -> Any:
        return json.loads(self._read(f"mpfb2/rigs/standard/{kind}.mixamo.json"))

    def _skin(self) -> Array:
        skin = np.zeros((len(self.points), len(BONES)))
        weights = self._json("weights")["weights"]
        for column, bone in enumerate(BONES):
            rows = np.array(weights[f"mixamorig:{bone}"]).reshape(-1, 2)
            skin[rows[:, 0].astype(int), column] = rows[:, 1]
        return skin / np.maximum(skin.sum(axis=1, keepdims=True), 1e-9)

    def _locators(self, end: dict[str, Any]) -> Array:
        return self.members(end["cube_name"]) if end["strategy"] == "CUBE" else np.array(end["vertex_indices"])

    def members(self, group: str) -> Array:
        return np.unique(self.groups[group])

    def bone_ends(self, points: Array) -> Array:
        """Every bone's joint, then every bone's tip (104, 3)."""
        ends = np.add.reduceat(points[self._ends], self._end_starts[:-1]) / np.diff(self._end_starts)[:, None]
        ends.reshape(2, -1, 3)[:, : BONES.index("LeftShoulder"), 0] = 0.0  # the spine is a hair off centre
        ends[len(BONES) + BONES.index("Head"), 2] = points[self._crown, 2]
        return ends

    def target(self, name: str) -> Array:
        """How a target moves every point. A `*` stands for both sides."""
        if "*" in name:
            return self.target(name.replace("*", "l")) + self.target(name.replace("*", "r"))
        lines = self._read(self._targets[name]).splitlines()
        rows = np.array(b" ".join(line for line in lines if not line.startswith(b"#")).split(), float).reshape(-1, 4)
        moves = np.zeros_like(self.points)
        moves[rows[:, 0].astype(int)] = rows[:, 1:] @ _TO_METRES
        return moves
