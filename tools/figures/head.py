"""The head and all that moves with an expression: eyes, lashes, brows, teeth, a beard and a moustache."""

from dataclasses import replace

import numpy as np

from .decimation import decimated
from .mesh import Array, Field, Mesh, curve, grid, ramp, steps, through, turned, unit, vectors
from .model import Model, Piece, adjusted, bone

# Edges of MakeHuman's mesh, each on a loop round the mouth or the left eye, and a point inside that loop.
_LIP_LINE = (455, 7214, 707)
_LID_LINE = (6784, 6790, 7851)
_EYE_RADIUS = 0.0149
_FORWARD = (0.0, -1.0, 0.0)


def crew_neck(x: Array, y: Array, z: Array) -> Array:
    """Positive above the neckline."""
    return z - 1.411 - 0.42 * y - 0.8 * np.maximum(np.abs(x) - 0.058, 0.0)


def scoop_neck(x: Array, y: Array, z: Array) -> Array:
    depth = through(y, {-0.08: 1.338, 0.04: 1.392})
    return z - depth - 9.0 * x * x * through(y, {-0.08: 1.0, 0.04: 0.25})


def _loop(faces: Array, first: int, second: int) -> list[int]:
    loop = [first, second]
    while loop[-1] != first:
        around = faces[(faces == loop[-1]).any(axis=1)]
        behind = (around == loop[-2]).any(axis=1)
        (onward,) = set.intersection(*map(set, around[~behind].tolist())) - {loop[-1]}
        loop.append(onward)
    return loop[:-1]


def _rings(skin: Mesh, first: int, second: int, inner: int) -> Array:
    """How many edges each point is from a loop: positive inside it, and no less than -6 outside."""
    start, end = skin.edges.T
    on_loop = np.isin(np.arange(len(skin.points)), _loop(skin.faces, first, second))
    inside = np.arange(len(skin.points)) == inner
    rings = np.where(on_loop, 0, 99)
    for ring in range(1, 30):
        inside[end[inside[start] & ~on_loop[end]]] = True
        rings[end[(rings[start] == ring - 1) & (rings[end] == 99)]] = ring
    return np.where(inside, rings, -np.minimum(rings, 6))


def _either_side(skin: Mesh, rings: Array) -> Array:
    """The rings round the left eye, copied to the right one."""
    near = np.flatnonzero(rings > -6)
    mirrored = skin.points[near] * (-1, 1, 1)
    twins = (mirrored @ skin.points.T - (skin.points**2).sum(axis=1) / 2).argmax(axis=1)
    rings[twins] = rings[near]
    return rings


class Head:
    def __init__(self, model: Model) -> None:
        self._model = model
        skin = model.group("body", "skin")
        rings = _rings(skin, *_LIP_LINE)
        # The lips' inner edges overlap, so that no gleam of teeth shows in a closed mouth.
        skin = skin.lifted(0.0009 * np.isin(rings, (6, 7)))
        mouth = rings[skin.faces].mean(axis=1)
        eye = _either_side(skin, _rings(skin, *_LID_LINE))[skin.faces].mean(axis=1)
        x, y, z = skin.centres.T
        upper = z > 1.5538
        skin = skin.painted("lips", mouth > 0).painted("mouth", mouth > 6)
        skin = skin.painted("eyelids", upper & (eye > -6)).painted("lips", eye > 1)
        skin = skin.painted("lashes", upper & (eye > -1))
        head = (z > 1.29) & (np.abs(x) < 0.125) & (eye < 5)
        ear = (np.abs(x) > 0.064) & (np.hypot(y + 0.046, (z - 1.535) / 1.4) < 0.023)
        self.outside = skin.only(head & (mouth < 5))
        self.face = skin.only(head & (mouth < 5) & (y < -0.02) & (z > 1.42))
        self._plain = skin.only(head & (mouth < 7) & (eye < 1))
        fixed = np.zeros(len(skin.points), bool)
        fixed[skin.faces[head & ~ear & (mouth < 8)]] = True
        whole = replace(skin, faces=skin.faces[head], paints=skin.paints[head])
        self._skin = decimated(whole, len(whole.triangles) - 1500, fixed)
        self._lid = skin.points[_loop(skin.faces, *_LID_LINE[:2])]

    def parts(self) -> dict[str, list[Piece]]:
        return {
            "head": [self._above(crew_neck)],
            "head with bare throat": [self._above(scoop_neck)],
            "features": [*self._eyes(), self._lashes(), self._brows(), *self._mouth()],
            "beard": [self._beard()],
            "moustache": [self._moustache()],
        }

    def _above(self, neckline: Field) -> Piece:
        """The skin ends just inside the clothes, and sinks there so that it cannot come through them."""

        def trimmed(skin: Mesh) -> Mesh:
            skin = skin.only(neckline(*skin.points.T)[skin.faces].max(axis=1) > -0.012)
            return skin.lifted(-0.006 * ramp(neckline(*skin.points.T), -0.004, -0.025))

        return Piece(trimmed(self._skin), self._model.on_skin, decimated(trimmed(self._plain), 800))

    def _eyes(self) -> list[Piece]:
        pieces = []
        for side in "lr":
            members = self._model.source.members(f"helper-{side}-eye")
            centre = self._model.points[members].mean(axis=0)
            bind = self._model.frame(members, lambda _: bone("Head"))
            fine = {0: "pupil", 10.5: "iris", 22: "iris rim", 25.5: "eye white", 42: "eye white", 65: "eye white"}
            ball = _eyeball(centre, fine, 14)
            pieces.append(Piece(ball, bind, _eyeball(centre, {0: "iris rim", 25: "eye white", 58: "eye white"}, 6)))
        return pieces

    def _lashes(self) -> Piece:
        """A dark wedge along the upper lid. Eyeliner makes it deeper."""
        lid = self._lid[np.argsort(self._lid[:, 0])]
        lid = lid[lid[:, 2] >= np.interp(lid[:, 0], lid[[0, -1], 0], lid[[0, -1], 2]) - 1e-6]
        out = ramp(lid[:, 0], 0.016, 0.04)
        reach = vectors(0.0016 * out**2, -0.0012 - 0.0012 * out, 0.0003 + 0.0008 * out)
        rows = np.array([lid + np.array([0.0, 0.0004, 0.0012]), lid + reach, lid + np.array([0.0, 0.0002, -0.0003])])
        lashes = grid(rows, "lashes", home=lid).paired()
        knob = self._model.knob({"eyeliner": (0.0, -0.0012, 0.0016)})
        share = np.tile(np.r_[0.6 * out, out, 0 * out], 2)
        return Piece(lashes, adjusted(self._model.on_skin, knob, lambda _: share))

    def _brows(self) -> Piece:
        # Each knot is x, z and half the brow's depth.
        knots = [(0.01, 1.5718, 0.0018), (0.015, 1.5732, 0.003), (0.027, 1.5752, 0.0028), (0.04, 1.5752, 0.0023)]
        knots += [(0.048, 1.5725, 0.0015), (0.053, 1.569, 0.0003)]

        def brows(columns: int, across: Array, lift: Array) -> Mesh:
            x, z, half = curve(knots, steps(columns)).T
            points, home = self.face.hit(vectors(x, -0.05, z + half * across[:, None]), _FORWARD)
            return grid(points + lift[:, None, None] * unit(vectors(x * 12, -1.0, 0.0)), "brows", home=home).paired()

        def from_the_middle(mesh: Mesh) -> Array:
            x, z, _ = np.array(knots).T
            return (mesh.points[:, 2] - np.interp(np.abs(mesh.points[:, 0]), x, z)) / 0.003

        knob = self._model.knob({"brow_thickness+": (0.0, 0.0, 0.002), "brow_thickness-": (0.0, 0.0, -0.0018)})
        fine = brows(11, np.array([1.0, 0.0, -1.0]), np.array([0.0012, 0.0022, 0.0012]))
        simple = brows(4, np.array([1.2, -1.2]), np.array([0.003, 0.003]))
        return Piece(fine, adjusted(self._model.on_skin, knob, from_the_middle), simple)

    def _mouth(self) -> list[Piece]:
        model = self._model
        pieces = []
        for jaw, gum, bite, front in (("upper", 1.503, 1.4868, -0.1385), ("lower", 1.472, 1.4868, -0.1355)):
            bind = model.frame(model.source.members(f"helper-{jaw}-teeth"), lambda _: bone("Head"))
            pieces.append(Piece(_teeth(gum, bite, front, 21), bind, _teeth(gum, bite, front + 0.004, 5)))
        tongue = decimated(model.group("helper-tongue", "tongue"), 90)
        tongue = tongue.at(tongue.points - vectors(0.0, 0.0, 0.003 + 0.008 * ramp(tongue.points[:, 1], -0.125, -0.09)))
        inside = self._skin.only(self._skin.paints == "mouth")
        throat = Piece(inside.only(np.arange(0)), model.on_skin, decimated(inside, 24))
        return [*pieces, Piece(tongue, model.surface("helper-tongue")), throat]

    def _beard(self) -> Piece:
        def cheek(x: Array, y: Array, z: Array) -> Array:
            return (
                through(
                    np.abs(x),
                    {0.0: 1.4735, 0.016: 1.475, 0.027: 1.485, 0.033: 1.503, 0.055: 1.513, 0.066: 1.532, 0.07: 1.56},
                )
                - z
            )

        def throat(x: Array, y: Array, z: Array) -> Array:
            return through(z, {1.43: -0.11, 1.446: -0.085, 1.48: -0.06, 1.51: -0.064, 1.55: -0.067}) - y

        beard = self.face.only(self.face.paints == "skin").painted("hair").kept(cheek, throat)
        x, y, z = beard.points.T
        inset = np.linalg.norm(beard.points[:, None] - beard.points[beard.border[:, 0]], axis=-1).min(axis=1)
        full = (0.004 + 0.007 * ramp(z, 1.49, 1.45)) * (1 + 0.15 * np.cos(np.arctan2(x, -y - 0.04) * 26))
        beard = beard.lifted(0.0006 + full * ramp(inset, 0.0, 0.012))
        return Piece(beard, self._model.on_skin, decimated(beard.lifted(0.002), 50))

    def _moustache(self) -> Piece:
        def moustache(columns: int, across: Array, lift: Array) -> Mesh:
            knots = [(0.0, 1.503, 0.0045), (0.008, 1.5028, 0.0055), (0.02, 1.4998, 0.0056), (0.03, 1.491, 0.003)]
            x, z, half = curve(knots, steps(columns)).T
            points, home = self.face.hit(
                vectors(x + half * across[:, None] * x * 18, -0.05, z + half * across[:, None]), _FORWARD
            )
            return grid(points + vectors(0.0, -lift[:, None] * half / 0.0048, 0.0), "hair", home=home).paired()

        fine = moustache(9, np.array([1.0, 0.4, -0.6, -1.0]), np.array([0.0, 0.004, 0.0048, 0.0004]))
        return Piece(fine, self._model.on_skin, moustache(3, np.array([1.0, -1.0]), np.array([0.003, 0.004])))


def _teeth(gum: float, bite: float, front: float, columns: int) -> Mesh:
    """An arch, notched between the teeth."""
    turn = np.linspace(-1.35, 1.35, columns)
    notch = 0.0005 * (np.arange(columns) % 2 == 0)
    x, y = 0.0255 * np.sin(turn), front + 0.03 * (1 - np.cos(turn)) + notch
    edge = bite + np.sign(gum - bite) * notch + 0.0012 * turn**2
    return grid(np.array([vectors(x, y + 0.002, gum), vectors(x, y, edge)]), "teeth").facing(_FORWARD)


def _eyeball(centre: Array, zones: dict[float, str], sides: int) -> Mesh:
    """`zones` gives the paint that starts at each angle from the line of sight. The back is never seen."""
    angles = np.radians([*zones, 100])
    ball = turned(centre, _FORWARD, list(zip(_EYE_RADIUS * np.sin(angles), _EYE_RADIUS * np.cos(angles))), sides, "")
    return replace(ball, paints=np.repeat(list(zones.values()), sides))


def flush(points: Array) -> Array:
    """Where a face is ruddy, from 0 to 1: the cheeks most, then the nose and the ears."""
    spots = {(0.043, -0.122, 1.522): (0.02, 1.0), (0.0, -0.16, 1.522): (0.014, 0.45), (0.08, -0.04, 1.54): (0.02, 0.5)}
    left = np.c_[np.abs(points[:, 0]), points[:, 1:]]
    glows = [depth * np.exp(-((left - at) ** 2).sum(axis=1) / reach**2) for at, (reach, depth) in spots.items()]
    return np.max(glows, axis=0)
