"""Turns a look into arrays: a skeleton, a face and a body. `tools/figures` makes the data that this reads.

Every part is modelled once, on an average adult. Each of its points follows up to four anchors, and a morph
or a face unit says how the anchors move.
"""

import zlib
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

import numpy as np

from ...animations.face import UNITS
from ...animations.quat import Array
from ...animations.skeleton import INDEX, JOINTS
from ...errors import TheaterError
from .looks import ANCESTRIES, SLIDERS, Look
from .wardrobe import body_parts, face_parts

DATA = Path(__file__).with_name("figures.npz")
_YOUNG, _OLD = 25, 90  # the ages at which MakeHuman's figures are modelled


@cache
def data() -> dict[str, Array]:
    if not DATA.exists():
        raise TheaterError("The actors' figures are missing from this copy of the add-on. Install it again.")
    with np.load(DATA) as archive:
        return dict(archive)


@cache
def _spans(table: str) -> dict[str, slice]:
    ends = data()[f"{table}_ends"].tolist()
    return {name: slice(*span) for name, *span in zip(data()[f"{table}_names"].tolist(), [0, *ends], ends)}


def _rows(table: str, name: str) -> Array:
    return data()[table][_spans(table)[name]]


@dataclass(frozen=True, eq=False)
class Surface:
    """Some parts joined into one mesh."""

    signature: int  # differs when the faces or the skin weights do, also between releases
    points: Array  # records: position, anchors, shares, bones, weights, flush
    corners: Array  # (faces, 4); a triangle repeats its last corner
    paints: list[str]  # the materials' names
    slots: Array  # (faces,), into the paints

    def follow(self, moves: Array) -> Array:
        """How the points move when the anchors do."""
        return np.einsum("nk,nkd->nd", self.points["shares"], moves.take(self.points["anchors"], axis=0))


@lru_cache(maxsize=16)
def surface(parts: tuple[str, ...]) -> Surface:
    points, faces = ([_rows(table, part) for part in parts] for table in ("points", "faces"))
    starts = np.cumsum([0, *map(len, points)])
    corners = np.concatenate([rows["corners"].astype(np.int32) + start for rows, start in zip(faces, starts)])
    paints, slots = np.unique(np.concatenate(faces)["paint"], return_inverse=True)
    joined = np.concatenate(points)
    signature = zlib.crc32(corners.tobytes() + slots.astype("u1").tobytes() + joined["weights"].tobytes()) >> 1
    return Surface(signature, joined, corners, data()["paints"][paints].tolist(), slots.astype(np.int32))


def _moves(weights: dict[str, float]) -> Array:
    moves = np.zeros((int(data()["anchor_count"]), 3), np.float32)
    for name, weight in weights.items():
        if weight:
            rows = _rows("morphs", name)
            moves[rows["anchor"]] += rows["move"] * np.float32(weight * data()["morph_unit"])
    return moves


@lru_cache(maxsize=4)
def face_units(face: Surface) -> Array:
    """How each unit moves the face (52, points, 3)."""
    return np.array([face.follow(_moves({unit: 1.0})) for unit in UNITS])


def morph_weights(look: Look) -> dict[str, float]:
    sexes = {"female": 1.0 - look["sex"], "male": look["sex"]}
    old = max(look["age"] - _YOUNG, 0) / (_OLD - _YOUNG)
    shares = np.array([look[name] for name in ANCESTRIES]) + 1e-6
    weights = {"eyeliner": look["eyeliner"]}
    for sex, part in sexes.items():
        for ancestry, share in zip(ANCESTRIES, shares / shares.sum()):
            weights[f"{ancestry} {sex} young"] = part * share * (1.0 - old)
            weights[f"{ancestry} {sex} old"] = part * share * old
    for group, sliders in SLIDERS.items():
        for name in sliders:
            morph, amount = name + ("+" if look[name] > 0 else "-"), abs(look[name])
            if group == "Build":
                weights |= {f"{morph} {sex}": amount * part for sex, part in sexes.items()}
            else:
                weights[morph] = amount
    return weights


class Figure:
    """One person at rest, at full height, with the soles on the floor."""

    def __init__(self, look: Look) -> None:
        self._moves = _moves(morph_weights(look))
        marks = data()["marks"] + self._moves[: len(data()["marks"])]
        self.scale = float(look["height"] / marks[len(JOINTS) + INDEX["Head"], 2])
        self.joints, self.tips = self._placed(marks).reshape(2, len(JOINTS), 3)
        # The lids of a wider eye have further to go.
        wider = 0.22 * look["eye_opening"] + 0.15 * look["eye_size"] + 0.05 * (1 - look["sex"])
        self._reach = 1.0 + max(wider, -0.1) * np.char.startswith(UNITS, "eyeBlink")
        self.body, self.face = surface(body_parts(look)), surface(face_parts(look))

    def face_moves(self) -> Array:
        """How each face unit moves this face (52, points, 3)."""
        return face_units(self.face) * (self.scale * self._reach)[:, None, None].astype(np.float32)

    def moves(self, mesh: Surface, unit: str) -> Array:
        return self._placed(mesh.follow(_moves({unit: 1.0})))

    def _placed(self, points: Array) -> Array:
        return (points * self.scale).astype(np.float32)

    def positions(self, mesh: Surface) -> Array:
        return self._placed(mesh.points["position"] + mesh.follow(self._moves))
