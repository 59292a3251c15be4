"""The file that the add-on reads: a few long tables, each with the name and the end of every run of rows."""

from pathlib import Path
from typing import Any

import numpy as np

from .mesh import Array

POINT = np.dtype(
    [
        ("position", "f4", 3),
        ("anchors", "u2", 4),
        ("shares", "f4", 4),
        ("bones", "u1", 4),
        ("weights", "u1", 4),
        ("flush", "u1"),
    ]
)
FACE = np.dtype([("corners", "u2", 4), ("paint", "u1")])
MOVE = np.dtype([("anchor", "u2"), ("move", "i2", 3)])
MORPH_UNIT = 2e-5  # metres


def strongest_bones(skin: Array) -> tuple[Array, Array]:
    """Four bones a point, with weights that add up to 255."""
    bones = np.argsort(-skin, axis=1)[:, :4]
    weights = np.take_along_axis(skin, bones, axis=1)
    weights = np.round(weights / weights.sum(axis=1, keepdims=True) * 85) * 3
    weights[:, 0] += 255 - weights.sum(axis=1)
    return bones, weights


def sparse(moves: Array) -> Array:
    steps = np.round(moves / MORPH_UNIT)
    moving = np.flatnonzero(steps.any(axis=1))
    rows = np.zeros(len(moving), MOVE)
    rows["anchor"], rows["move"] = moving, steps[moving]
    return rows


def save(path: Path, tables: dict[str, dict[str, Array]], **arrays: Any) -> None:
    for table, runs in tables.items():
        arrays[table] = np.concatenate(list(runs.values()))
        arrays[f"{table}_names"] = np.array(list(runs))
        arrays[f"{table}_ends"] = np.cumsum([len(rows) for rows in runs.values()])
    unfinished = path.with_suffix(".part")
    with unfinished.open("wb") as file:
        np.savez_compressed(file, morph_unit=MORPH_UNIT, **arrays)
    unfinished.replace(path)
