"""Named points on a body's surface, in the T-pose. Of a pair, only the left one is kept.

Each is where a ray from inside the body leaves the skin and clothes. Where there is no mesh to ask, the
skeleton gives an estimate.
"""

from typing import NamedTuple

import numpy as np

from .body import Body
from .quat import Array, X, Y, Z
from .reference import REFERENCE
from .skeleton import INDEX


class _Ray(NamedTuple):
    carrier: str  # the joint that the point moves with
    level: float  # from the hip joints (0) to the shoulder joints (1), or from the head joint (0) to the crown (1)
    direction: Array
    usual: float  # how far out the surface is on the reference body
    aside: float = 0.0


_RAYS = {
    "crown": _Ray("Head", 0.5, Z, 0.1),
    "forehead": _Ray("Head", 0.66, -Y, 0.112),
    "eye": _Ray("Head", 0.42, -Y, 0.108, 0.03),
    "nose": _Ray("Head", 0.24, -Y, 0.135),
    "mouth": _Ray("Head", 0.07, -Y, 0.122),
    "chin": _Ray("Head", -0.08, -Y, 0.112),
    "cheek": _Ray("Head", 0.16, -Y, 0.085, 0.045),
    "ear": _Ray("Head", 0.36, X, 0.08),
    "head_back": _Ray("Head", 0.5, Y, 0.085),
    "collar": _Ray("Spine2", 1.06, -Y, 0.065),
    "heart": _Ray("Spine2", 0.88, -Y, 0.115, 0.03),
    "chest": _Ray("Spine2", 0.72, -Y, 0.145, 0.06),
    "chest_side": _Ray("Spine2", 0.66, X, 0.15),
    "chest_back": _Ray("Spine2", 0.78, Y, 0.095, 0.06),
    "belly": _Ray("Spine", 0.3, -Y, 0.125),
    "belly_side": _Ray("Spine", 0.34, X, 0.145),
    "belly_back": _Ray("Spine", 0.34, Y, 0.07, 0.04),
    "hip": _Ray("Hips", 0.08, -Y, 0.11),
    "hip_top": _Ray("Hips", 0.16, X, 0.165),
    "hip_side": _Ray("Hips", -0.04, X, 0.19),
    "hip_back": _Ray("Hips", 0.0, Y, 0.115, 0.07),
}
CARRIERS = {name: INDEX[ray.carrier] for name, ray in _RAYS.items()} | {"thigh": INDEX["LeftUpLeg"]}
_ON_HEAD = np.array([ray.carrier == "Head" for ray in _RAYS.values()])
_LEVEL, _DIRECTION, _USUAL, _ASIDE = (np.array(column) for column in list(zip(*_RAYS.values()))[1:])
_LAYERS = 0.035  # clothes lie within this of what is under them; a surface further out is an arm or the like


def of(body: Body) -> dict[str, Array]:
    """Every landmark: the body's own, and estimates of those it lacks. The body may be a stack."""
    if CARRIERS.keys() <= body.landmarks.keys():
        return body.landmarks
    origins, usual = _rays(body)
    return _named(body, origins + usual[..., None] * _DIRECTION) | body.landmarks


def measure(body: Body, triangles: Array) -> dict[str, Array]:
    """Landmarks on a mesh (triangles, 3, 3) whose trunk and head stand where the body's do."""
    origins, distances = _rays(body)
    corners = np.ascontiguousarray(triangles.transpose(1, 2, 0))  # numpy is slow along a short axis
    low, high = corners.min(axis=0).T, corners.max(axis=0).T
    for index, (origin, direction) in enumerate(zip(origins, _DIRECTION)):
        u, v = np.flatnonzero(direction == 0).tolist()
        near = (low[:, u] <= origin[u]) & (high[:, u] >= origin[u]) & (low[:, v] <= origin[v])
        hits = _hits(triangles[near & (high[:, v] >= origin[v])] - origin, direction, u, v)
        hits = hits[(hits > 0.5 * distances[index]) & (hits < 3.0 * distances[index])]
        if len(hits):
            beside_an_arm = direction[0] and not _ON_HEAD[index]
            distances[index] = hits[hits < hits.min() + _LAYERS].max() if beside_an_arm else hits.max()
    return _named(body, origins + distances[:, None] * _DIRECTION)


def _hits(triangles: Array, direction: Array, u: int, v: int) -> Array:
    """How far along an axis through the origin each triangle is met, for those that are."""
    following, last = np.roll(triangles, -1, axis=1), np.roll(triangles, 1, axis=1)
    areas = following[..., u] * last[..., v] - following[..., v] * last[..., u]
    total = areas.sum(axis=1)
    met = (np.abs(total) > 1e-12) & (areas * total[:, None] >= 0).all(axis=1)
    return (areas[met] * (triangles[met] @ direction)).sum(axis=1) / total[met]


def _spans(body: Body) -> tuple[Array, Array]:
    """The two ends (..., rays, 3) of the line, up the trunk or the head, from which each ray starts."""
    joints, on_head = body.joints[..., None, :, :], _ON_HEAD[:, None]
    low = np.where(on_head, joints[..., INDEX["Head"], :], joints[..., INDEX["LeftUpLeg"], :])
    high = np.where(on_head, body.tips[..., None, INDEX["Head"], :], joints[..., INDEX["LeftArm"], :])
    return low * (Y + Z), high * (Y + Z)


def _rays(body: Body) -> tuple[Array, Array]:
    (low, high), (usual_low, usual_high) = _spans(body), _spans(REFERENCE)
    scale = (high - low)[..., 2] / (usual_high - usual_low)[..., 2]
    return low + (high - low) * _LEVEL[:, None] + (_ASIDE * scale)[..., None] * X, _USUAL * scale


def _named(body: Body, points: Array) -> dict[str, Array]:
    named = dict(zip(_RAYS, np.moveaxis(points, -2, 0)))
    # Legs rest at any angle, so no ray finds them; a thigh's girth follows that of the hips.
    middle = (body.joints[..., INDEX["LeftUpLeg"], :] + body.joints[..., INDEX["LeftLeg"], :]) / 2
    return named | {"thigh": middle - 0.48 * named["hip_side"][..., :1] * Y}
