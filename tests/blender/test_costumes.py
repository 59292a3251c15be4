"""Clothes on bodies in motion."""

import sys
from pathlib import Path

import bpy
import numpy as np
import pytest
from bl_ext.user_default.virtual_theater.addon.cast.actors import add_actor, restyle
from mathutils import Vector
from mathutils.bvhtree import BVHTree

sys.path.append(str(Path(__file__).resolve().parents[2] / "tools/pictures"))
from _fittings import strike

BODIES = [
    {"sex": 0.0, "age": 20, "weight": -1.0, "muscle": -0.5, "chest": 1.0, "hips": 1.0, "leg_length": 1.0},
    {"sex": 1.0, "age": 80, "weight": 1.0, "muscle": 0.5, "belly": 1.0, "neck_thickness": 1.0, "leg_length": -1.0},
]
COSTUMES = [
    {"top": "SUIT", "bottom": "TROUSERS", "shoes": "FLATS"},
    {"top": "SWEATER", "bottom": "SKIRT", "shoes": "SHOES"},
    {"top": "SHIRT", "bottom": "LONG_SKIRT", "apron": True},
    {"top": "WAISTCOAT", "bottom": "TROUSERS", "apron": True},
    {"top": "DRESS", "shoes": "BOOTS"},
    {"top": "ROBE"},
]


def cut_ends_of_skin(mesh):
    """The points where the skin stops under the clothes: the first to show if a body comes through them."""
    skin = [face for face in mesh.polygons if mesh.materials[face.material_index]["theater_paint"] == "skin"]
    every = np.sort([edge for face in mesh.polygons for edge in face.edge_keys])
    edges, counts = np.unique(every, axis=0, return_counts=True)
    return np.intersect1d(edges[counts == 1], [point for face in skin for point in face.vertices]).tolist()


def exposed(actor, ends):
    graph = bpy.context.evaluated_depsgraph_get()
    clothes = BVHTree.FromObject(next(c for c in actor.children if c["theater_part"] == "Body"), graph)
    found = []
    for part, indices in ends.items():
        vertices = part.evaluated_get(graph).data.vertices
        for point in (vertices[index] for index in indices):
            if not clothes.ray_cast(point.co + 0.0005 * point.normal, point.normal)[0]:
                found.append(tuple(round(value, 2) for value in part.data.vertices[point.index].co))
    return found


@pytest.mark.parametrize("costume", COSTUMES, ids=lambda costume: costume["top"])
@pytest.mark.once
def test_no_skin_comes_through_on_any_body_in_any_pose(costume):
    actor = add_actor("Model", 1, hair="BALD", beard=False, **costume)
    ends = {part: cut_ends_of_skin(part.data) for part in actor.children}
    assert all(ends.values())
    shown = {}
    for number, body in enumerate(BODIES):
        restyle(actor, body)
        for doing in ("standing", "walking", "seated", "reaching"):
            strike(actor, doing)
            actor.update_tag()
            shown[number, doing] = exposed(actor, ends)
    assert {key: found for key, found in shown.items() if found} == {}


@pytest.mark.parametrize("body", [{"sex": 0.0, "eye_size": 0.5, "eye_opening": 1.0}, {"sex": 1.0, "eye_opening": -1.0}])
def test_eyes_show_until_a_blink_covers_them(body):
    actor = add_actor("Model", 2, **body)
    face = next(child for child in actor.children if child["theater_part"] == "Face")
    paints = [face.data.materials[polygon.material_index]["theater_paint"] for polygon in face.data.polygons]

    def eye_seen():
        graph = bpy.context.evaluated_depsgraph_get()
        tree = BVHTree.FromObject(face, graph)
        middle = face.evaluated_get(graph).data.polygons[paints.index("pupil")].center
        starts = [middle + Vector((x, -0.1, z)) for x in (-0.005, 0.0, 0.005) for z in np.linspace(-0.01, 0.01, 60)]
        hits = [paints[tree.ray_cast(start, (0, 1, 0))[2]] for start in starts]
        return sum(paint in ("pupil", "iris", "iris rim", "eye white") for paint in hits)

    assert eye_seen() > 40
    actor.theater_actor.face.blink = 1.0
    assert eye_seen() == 0
