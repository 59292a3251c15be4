"""The average adult on whom every part is modelled, and the anchors through which parts follow other bodies.

A `field` says how each of MakeHuman's points moves. Anchors are those points, followed by derived ones.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from . import morphs
from .form import LEG, Form, joints_of
from .makehuman import BONES, MakeHuman
from .mesh import Array, Mesh, made, ramp

_FRAME = np.vstack([np.zeros(3), 0.1 * np.eye(3)])
_DRAPES = {"female": 0.35, "male": 0.7}  # women's clothes are cut closer to the waist
_EYE_TURN = 1.7  # the face units turn an eye by only 15 degrees


class Binding(NamedTuple):
    anchors: Array  # (n, 4)
    shares: Array  # (n, 4)
    skin: Array  # (n, 52)


Binder = Callable[[Mesh], Binding]


@dataclass(frozen=True)
class Piece:
    mesh: Mesh
    bind: Binder
    simple: int | Mesh = 0  # at the simple level: this many triangles of it, or another mesh


def bone(name: str) -> Array:
    return np.eye(len(BONES))[BONES.index(name)]


def reskinned(bind: Binder, skin: Callable[[Array, Array], Array]) -> Binder:
    """`skin` makes new weights from the points and their old ones."""

    def bound(mesh: Mesh) -> Binding:
        binding = bind(mesh)
        return binding._replace(skin=skin(mesh.points, binding.skin))

    return bound


def adjusted(bind: Binder, anchor: int, share: Callable[[Mesh], Array]) -> Binder:
    """Also follows one more anchor, in the slot that a surface's three leave free."""

    def bound(mesh: Mesh) -> Binding:
        binding = bind(mesh)
        binding.anchors[:, 3], binding.shares[:, 3] = anchor, share(mesh)
        return binding

    return bound


def foot_skin(points: Array) -> Array:
    toe, shin = ramp(points[:, 1:2], -0.125, -0.17), ramp(points[:, 2:], 0.06, 0.13)
    left, right = (
        toe * bone(f"{side}ToeBase") + (1 - toe) * (shin * bone(f"{side}Leg") + (1 - shin) * bone(f"{side}Foot"))
        for side in ("Left", "Right")
    )
    return np.where(points[:, :1] > 0, left, right)


class Model:
    def __init__(self, source: MakeHuman) -> None:
        self.source = source
        self._derived: list[Callable[[Array], Array]] = []
        self._anchor_count = len(source.points)
        self._knobs: dict[str, tuple[int, Array]] = {}
        self._people = {name: source.points + moves for name, moves in morphs.people(source)}
        self._average = np.mean([points for name, points in self._people.items() if "young" in name], axis=0)
        self._soles = np.flatnonzero(self._average[:, 2] < self._average[source.groups["body"]][..., 2].min() + 0.006)
        self._soles = np.intersect1d(self._soles, source.members("body"))
        standing = self._average - (0.0, 0.0, self._average[self._soles, 2].min())
        self._legs = np.clip(standing[:, 0] / 0.03, -1, 1) * np.maximum(0.875 - standing[:, 2], 0)
        self._legs *= np.abs(standing[:, 0]) < 0.35
        self.points = self._stood(self._average)
        self.ends = source.bone_ends(self.points)
        self.skin = source.skin.copy()
        feet = self.points[:, 2] < 0.13
        self.skin[feet] = foot_skin(self.points[feet])
        self._suit = source.members("helper-tights")
        self.form = Form(self.group("helper-tights", "top"), self.skin[self._suit])
        self.skin[self._suit] = self._spread(self.skin[self._suit])
        self._sexes = {
            sex: np.mean([self._stood(p) for name, p in self._people.items() if f" {sex} young" in name], axis=0)
            for sex in ("female", "male")
        }
        self._forms = {sex: self._tailored(points, _DRAPES[sex]) for sex, points in self._sexes.items()}
        self.points[self._suit] = np.mean(list(self._forms.values()), axis=0)
        self.on_skin, self.on_form = self.surface("body"), self.surface("helper-tights")

    def _stood(self, points: Array) -> Array:
        """On the floor, with the feet under the hips: skirts and trousers are cut for legs that hang."""
        hip, _, ankle = joints_of(self.source.bone_ends(points), LEG)
        points = points - (0.0, 0.0, points[self._soles, 2].min())
        points[:, 0] -= self._legs * (ankle[0] - hip[0]) / 0.807
        return points

    def _spread(self, skin: Array) -> Array:
        """Cloth bends in wider curves than skin does."""
        x, _, z = self.form.suit.points.T
        freedom = (ramp(np.abs(x), 0.42, 0.36) * np.maximum(ramp(z, 1.38, 1.33), ramp(np.abs(x), 0.09, 0.14)))[:, None]
        for _ in range(3):
            skin = skin + 0.6 * freedom * (self.form.suit.averaged(skin) - skin)
        return skin

    def _tailored(self, points: Array, drape: float) -> Array:
        return self.form.tailored(points[self._suit], self.source.bone_ends(points), drape)

    def dummy(self, drape: float) -> Mesh:
        points = np.mean([self._tailored(points, drape) for points in self._sexes.values()], axis=0)
        return self.group("helper-tights", "top").at(points)

    def group(self, name: str, paint: str) -> Mesh:
        used, faces = np.unique(self.source.groups[name], return_inverse=True)
        return made(self.points[used], faces.reshape(-1, 4), paint)

    def derive(self, count: int, moves: Callable[[Array], Array]) -> Array:
        """Adds anchors whose moves are worked out from a field."""
        self._derived.append(moves)
        self._anchor_count += count
        return np.arange(self._anchor_count - count, self._anchor_count)

    def knob(self, moves: dict[str, tuple[float, float, float]]) -> int:
        """An anchor that only the named morphs move."""
        anchor = int(self.derive(1, lambda _: np.zeros((1, 3)))[0])
        self._knobs |= {name: (anchor, np.array(move)) for name, move in moves.items()}
        return anchor

    def surface(self, group: str) -> Binder:
        """Binds each point to the place nearest to its home on one of MakeHuman's surfaces."""
        members, triangles = self.source.members(group), self.group(group, "").triangles
        order = np.argsort(triangles.ravel(), kind="stable")
        starts = np.searchsorted(triangles.ravel()[order], np.arange(len(members) + 1))
        touching = order[np.minimum(starts[:-1, None] + np.arange(8), starts[1:, None] - 1)] // 3
        points = self.points[members]

        def bound(mesh: Mesh) -> Binding:
            near = np.flatnonzero(((points > mesh.home.min(0) - 0.06) & (points < mesh.home.max(0) + 0.06)).all(axis=1))
            scores = np.c_[mesh.home, np.ones(len(mesh.home))] @ np.c_[points, -(points**2).sum(1) / 2][near].T
            options = triangles[touching[near[scores.argmax(axis=1)]]]
            shares, distances = _nearest_within(points[options], mesh.home[:, None])
            best = np.arange(len(options)), distances.argmin(axis=1)
            anchors, padding = members[options[best]], ((0, 0), (0, 1))
            skin = np.einsum("nk,nkb->nb", shares[best], self.skin[anchors])
            return Binding(np.pad(anchors, padding, "edge"), np.pad(shares[best], padding), skin)

        return bound

    def frame(self, members: Array, skin: Callable[[Array], Array]) -> Binder:
        """Binds to the way that some points move, turn and stretch as a whole."""
        centre = self.points[members].mean(axis=0)
        fit = np.c_[_FRAME, np.ones(4)] @ np.linalg.pinv(np.c_[self.points[members] - centre, np.ones(len(members))])
        anchors = self.derive(4, lambda field: fit @ field[members])

        def bound(mesh: Mesh) -> Binding:
            offsets = (mesh.points - centre) / 0.1
            weights = np.broadcast_to(skin(mesh.points), (len(offsets), len(BONES)))
            return Binding(np.tile(anchors, (len(offsets), 1)), np.c_[1 - offsets.sum(axis=1), offsets], weights)

        return bound

    def _with_whole_feet(self, field: Array) -> Array:
        """Feet only stretch, so that they stay inside their shoes and soles stay flat."""
        body = self.source.members("body")
        for side in (1, -1):
            low = np.flatnonzero((self.points[:, 2] < 0.16) & (side * self.points[:, 0] > 0.01))
            foot = np.intersect1d(low[self.points[low, 2] < 0.08], body)
            offsets, whole = self.points[foot] - self.points[foot].mean(axis=0), field[foot].mean(axis=0)
            stretch = (offsets * field[foot]).sum(axis=0) / (offsets**2).sum(axis=0)
            moves = whole + stretch * (self.points[low] - self.points[foot].mean(axis=0))
            moves[:, 2] = stretch[2] * self.points[low, 2]
            field[low] += ramp(self.points[low, 2:], 0.16, 0.08) * (moves - field[low])
        return field

    def fields(self) -> dict[str, Array]:
        source, fields = self.source, {}
        styles = {sex: morphs.style(source, sex) for sex in self._sexes}
        for name, points in self._people.items():
            sex = name.split()[1]
            points = self._stood(points + styles[sex])
            own = self.form.softened((points - self._sexes[sex])[self._suit])
            points[self._suit] = self._forms[sex] + own
            fields[name] = self._with_whole_feet(points - self.points)
        standing = self._stood(self._average)
        for name, moves in morphs.adjustments(source):
            if moves[self._suit].any():
                moves = self._with_whole_feet(self._stood(self._average + moves) - standing)
                moves[self._suit] = self.form.softened(moves[self._suit])
            fields[name] = moves
        eyes = np.r_[source.members("helper-l-eye"), source.members("helper-r-eye")]
        for name in source.face_units:
            fields[name] = morphs.face_unit(source, name, self.points)
            fields[name][eyes] *= _EYE_TURN if name.startswith("eyeLook") else 0.0
        return fields

    def moves(self) -> dict[str, Array]:
        """How every anchor moves for each morph and face unit."""
        moves = {name: np.vstack([f, *(derived(f) for derived in self._derived)]) for name, f in self.fields().items()}
        for name, (anchor, move) in self._knobs.items():
            moves.setdefault(name, np.zeros((self._anchor_count, 3)))[anchor] = move
        return moves


def _nearest_within(corners: Array, points: Array) -> tuple[Array, Array]:
    """The shares of each triangle's corners in a place near each point, and how near that is."""
    first, second, offset = (p - corners[..., 0, :] for p in (corners[..., 1, :], corners[..., 2, :], points))
    aa, ab, bb, ao, bo = (
        np.einsum("...d,...d", a, b)
        for a, b in ((first, first), (first, second), (second, second), (first, offset), (second, offset))
    )
    area = np.maximum(aa * bb - ab * ab, 1e-24)
    u, v = (bb * ao - ab * bo) / area, (aa * bo - ab * ao) / area
    shares = np.maximum(np.stack([1 - u - v, u, v], axis=-1), 0.0)
    shares /= shares.sum(axis=-1, keepdims=True)
    return shares, np.linalg.norm(np.einsum("...k,...kd->...d", shares, corners) - points, axis=-1)


def at_home(mesh: Mesh, home: Array) -> Mesh:
    return replace(mesh, home=np.broadcast_to(home, mesh.points.shape))
