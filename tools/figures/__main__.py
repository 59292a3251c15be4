import sys
from pathlib import Path

import numpy as np

from . import archive, morphs
from .makehuman import MakeHuman
from .mesh import Array


def build(wheel: Path, out: Path) -> None:
    source = MakeHuman(wheel)
    skin, tights = source.groups["body"], source.groups["helper-tights"]
    rest = source.points - (0.0, 0.0, source.points[skin][..., 2].min())
    eyes = np.vstack([source.groups["helper-l-eye"], source.groups["helper-r-eye"]])
    head = skin[rest[skin][..., 2].min(axis=1) > 1.39]
    hands = skin[np.abs(rest[skin][..., 0]).min(axis=1) > 0.4]
    levels = rest[tights][..., 2].mean(axis=1)
    paints = ["skin", "eye white", "leather", "bottom", "top"]
    parts = {
        "head": (np.vstack([head, eyes]), np.repeat([0, 1], [len(head), len(eyes)])),
        "body": (np.vstack([hands, tights]), np.r_[np.zeros(len(hands)), 2 + np.digitize(levels, (0.09, 0.95))]),
    }
    used = np.unique(np.vstack([corners for corners, _ in parts.values()]))

    def anchors(points: Array) -> Array:
        return np.vstack([source.bone_ends(points), points[source.members("joint-ground")].mean(axis=0), points[used]])

    points, faces = {}, {}
    for name, (corners, paint) in parts.items():
        members, local = np.unique(corners, return_inverse=True)
        rows = points[name] = np.zeros(len(members), archive.POINT)
        rows["position"], rows["shares"][:, 0] = rest[members], 1.0
        rows["anchors"][:, 0] = 105 + np.searchsorted(used, members)
        rows["bones"], rows["weights"] = archive.strongest_bones(source.skin[members])
        faces[name] = np.zeros(len(corners), archive.FACE)
        faces[name]["corners"], faces[name]["paint"] = local.reshape(-1, 4), paint
    moves = dict([*morphs.people(source), *morphs.adjustments(source), ("eyeliner", 0 * rest)])
    moves |= {unit: source.target(unit) for unit in source.face_units}
    tables = {"points": points, "faces": faces, "morphs": {n: archive.sparse(anchors(m)) for n, m in moves.items()}}
    archive.save(out, tables, marks=anchors(rest)[:105], anchor_count=105 + len(used), paints=paints)


build(Path(sys.argv[1]), Path(sys.argv[2]))
