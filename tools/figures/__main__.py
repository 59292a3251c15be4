import sys
from pathlib import Path

import numpy as np

from . import archive
from .accessories import accessories, marker
from .bottoms import Bottoms
from .decimation import decimated
from .hair import Hair
from .head import Head, flush
from .makehuman import BONES, MakeHuman
from .mesh import Array, Mesh, join
from .model import Binder, Binding, Model, Piece
from .shoes import shoes
from .skull import Skull
from .tops import Tops


def wardrobe(model: Model) -> dict[str, list[Piece]]:
    head, tops = Head(model), Tops(model)
    parts = head.parts() | tops.parts() | Bottoms(model, tops).parts() | shoes(model) | accessories(model)
    return parts | Hair(model, Skull(head.outside)).parts()


def simplified(piece: Piece) -> Mesh:
    return piece.simple if isinstance(piece.simple, Mesh) else decimated(piece.mesh, piece.simple)


def records(pieces: list[tuple[Mesh, Binder]], paints: list[str]) -> tuple[Array, Array]:
    """One part's points and faces. New paints join the list."""
    pieces = [(mesh, bind) for mesh, bind in pieces if len(mesh.faces)]
    mesh = join(*(mesh for mesh, _ in pieces))
    binding = Binding(*map(np.vstack, zip(*(bind(mesh) for mesh, bind in pieces))))
    points, faces = np.zeros(len(mesh.points), archive.POINT), np.zeros(len(mesh.faces), archive.FACE)
    points["position"], points["anchors"], points["shares"] = mesh.points, binding.anchors, binding.shares
    points["bones"], points["weights"] = archive.strongest_bones(binding.skin)
    points["flush"] = 255 * flush(mesh.points)
    names, slots = np.unique(mesh.paints, return_inverse=True)
    paints += [name for name in names.tolist() if name not in paints]
    faces["corners"], faces["paint"] = mesh.faces, np.array([paints.index(name) for name in names])[slots]
    return points, faces


def build(wheel: Path, out: Path) -> None:
    model = Model(MakeHuman(wheel))
    marks = model.derive(2 * len(BONES), model.source.bone_ends)
    levels = {name: [(piece.mesh, piece.bind) for piece in pieces] for name, pieces in marker(model).items()}
    for name, pieces in wardrobe(model).items():
        levels[name] = [(piece.mesh, piece.bind) for piece in pieces]
        levels[f"simple {name}"] = [(simplified(piece), piece.bind) for piece in pieces if piece.simple]
    paints: list[str] = []
    points, faces = {}, {}
    for name, level in levels.items():
        points[name], faces[name] = records(level, paints)
    # Only the anchors that something follows are kept, so nothing of the covered body reaches the file.
    used = np.r_[marks, np.setdiff1d(np.concatenate([rows["anchors"] for rows in points.values()]), marks)]
    slots = np.zeros(used.max() + 1, int)
    slots[used] = np.arange(len(used))
    for rows in points.values():
        rows["anchors"] = slots[rows["anchors"]]
    morphs = {name: archive.sparse(moves[used]) for name, moves in model.moves().items()}
    tables = {"points": points, "faces": faces, "morphs": morphs}
    archive.save(out, tables, marks=model.ends, anchor_count=len(used), paints=paints)


build(Path(sys.argv[1]), Path(sys.argv[2]))
