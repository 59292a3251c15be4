"""A figure as it is shown from afar: one simple surface on half the bones, with still fingers and a jaw for a face."""

import json
from functools import lru_cache
from typing import Any, NamedTuple

import bpy
import numpy as np

from ...animations import quat, skeleton
from ...animations.body import straighten
from ...animations.gait.arms import RELAXED
from ...animations.gestures.hands import FINGER_JOINTS
from ...animations.quat import Array
from ...animations.skeleton import JOINTS, PARENTS, both
from ...errors import TheaterError
from .actors import look_of
from .figure import Figure, Surface, surface
from .looks import Look
from .materials import PAINT
from .meshes import PARTS
from .presets import checked
from .properties import LOOK_SETTINGS
from .wardrobe import body_parts, face_parts

KEPT = np.setdiff1d(np.arange(len(JOINTS)), FINGER_JOINTS)
_LEVER = 1.0  # metres from the chin to the jaw's hinge: so far that turning it slides it, as the face unit does
BONES = (*(JOINTS[joint] for joint in KEPT), "Jaw")
ABOVE = np.array([-1, *np.searchsorted(KEPT, PARENTS[KEPT[1:]]), BONES.index("Head")])
_BONE_OF = np.searchsorted(KEPT, np.arange(len(JOINTS)))
_BONE_OF[FINGER_JOINTS] = _BONE_OF[both("Hand")][:, None]


LIKENESS = "theater_likeness"  # on an actor who is a copy of a figure, as a remote Blender's are
_REMODELLED = 0.03  # metres; a part is further than that from its look only if the director has changed it
_SAMPLED = 16  # one point in so many tells


class Distant(NamedTuple):
    surface: Surface
    points: Array  # (points, 3), at rest
    weights: Array  # (points, bones), up to 255
    joints: Array  # (bones, 3)
    turns: Array  # (52, 4), from each joint's rest to the T-pose
    gape: float  # radians that the jaw turns about X when the mouth is wide open
    parts: dict[int, tuple[list[str], Array]]  # of the whole figure, by signature: its paints and some of its points


def likeness(actor: bpy.types.Object, clothes: Look | None = None) -> str:
    """A figure's look and scale as text, or "" for the user's own character."""
    if not actor.theater_actor.is_figure:
        return str(actor.get(LIKENESS, ""))
    return json.dumps([look_of(actor) | checked(clothes or {}), actor.matrix_world.to_scale().z])


def read(text: str) -> tuple[Look, float] | None:
    """A likeness may have come from another computer."""
    try:
        look, scale = json.loads(text)
        look = checked(look)
        return (look, float(scale)) if look.keys() == LOOK_SETTINGS.keys() and 1e-3 < scale < 1e3 else None
    except (TheaterError, ValueError, TypeError, AttributeError, RecursionError):
        return None


def worn(family: list[bpy.types.Object], model: Distant) -> dict[str, bpy.types.Material]:
    """The materials by paint, if the family is just that figure, with nothing added, hidden or remodelled."""
    shown = [part for part in family if not (part.hide_viewport or part.hide_get())]
    parts = [part for part in shown if part.type == "MESH" and len(part.modifiers) == 1]
    if len(family) != 3 or {part.data.get(PARTS) for part in parts} != model.parts.keys():
        return {}
    materials: dict[str, bpy.types.Material] = {}
    for part in parts:
        (paints, expected), points = model.parts[part.data[PARTS]], np.empty((len(part.data.vertices), 3), np.float32)
        part.data.attributes["position"].data.foreach_get("vector", points.ravel())
        alike = len(part.material_slots) == len(paints) and points[::_SAMPLED].shape == expected.shape
        if not alike or np.abs(points[::_SAMPLED] - expected).max() > _REMODELLED:
            return {}
        materials |= {paint: slot.material for paint, slot in zip(paints, part.material_slots)}
    return materials


def plain_likeness(family: list[bpy.types.Object]) -> str:
    """The likeness of an actor whom it describes wholly, materials and all. For another it is empty."""
    found = read(text := likeness(family[0]))
    materials = worn(family, distant(found[0])).values() if found else ()
    return text if materials and all(material and PAINT in material for material in materials) else ""


def distant(look: Look) -> Distant:
    return _distant(tuple(look.items()))


@lru_cache(maxsize=512)  # the stand-ins are made again after every edit, undo and save
def _distant(settings: tuple[tuple[str, Any], ...]) -> Distant:
    look = dict(settings)
    figure = Figure(look)
    turns = straighten(figure.joints, figure.tips)[1]
    parts = {
        one.signature: (one.paints, figure.positions(one)[::_SAMPLED].copy()) for one in (figure.body, figure.face)
    }
    look = look | {"detail": "MARKER" if look["detail"] == "MARKER" else "SIMPLE"}
    whole = surface(body_parts(look) + face_parts(look))
    bones, shares = whole.points["bones"], whole.points["weights"].astype(float)
    points = _with_relaxed_fingers(figure.positions(whole), bones, shares / 255, figure.joints, turns)

    opening = figure.moves(whole, "jawOpen")
    jaw = opening[quat.length(opening).argmax()]
    follows = np.clip(opening @ jaw / max(jaw @ jaw, 1e-9), 0.0, 1.0)
    weights = np.zeros((len(points), len(BONES)))
    np.add.at(weights, (np.arange(len(points))[:, None], _BONE_OF[bones]), shares * (1 - follows[:, None]))
    weights[:, -1] = 255 * follows
    hinge = points[follows.argmax()] + _LEVER * quat.normalized(quat.cross(quat.X, jaw))
    joints, gape = np.vstack([figure.joints[KEPT], hinge]), float(quat.length(jaw)[0]) / _LEVER
    return Distant(whole, points, np.minimum(weights.round(), 255).astype(np.uint8), joints, turns, gape, parts)


def _with_relaxed_fingers(points: Array, bones: Array, shares: Array, joints: Array, turns: Array) -> Array:
    curled, fingers = quat.identity(len(JOINTS)), FINGER_JOINTS
    curled[fingers] = quat.multiply(quat.inverse(turns[PARENTS[fingers]]), quat.multiply(RELAXED, turns[fingers]))
    world = skeleton.world_rotations(curled)
    places = skeleton.joint_positions(world, joints[0], joints)
    rows = np.flatnonzero(np.isin(bones, fingers).any(axis=1))
    carriers, before = bones[rows], points[rows, None]
    moves = places[carriers] + quat.rotate(world[carriers], before - joints[carriers]) - before
    points[rows] += (moves * shares[rows, :, None]).sum(axis=1)
    return points
