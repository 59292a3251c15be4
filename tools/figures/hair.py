"""Hair styles. Each is a cap with the style's volume, under sculpted locks that show how it is combed."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from .decimation import decimated
from .mesh import Array, Mesh, circle, curve, grid, join, ramp, steps, through, tube, turned, unit, vectors, welded
from .model import Model, Piece, at_home, bone, reskinned
from .skull import CENTRE, Skull, angles, bearing, hairline, hat_band

Volume = Callable[[Array, Array], Array]  # the hair's depth at each bearing
_CROWN = bearing(180, 58)
_ROWS = 8
# Loose hair's guides on the left, from the brow to the back of the head.
_PARTED = [
    [(0, 30), (26, 26), (46, 15), (57, 0)],
    [(0, 58), (48, 50), (70, 27), (78, 0)],
    [(0, 88), (98, 60), (106, 30), (108, 0)],
    [(180, 68), (150, 50), (143, 25), (142, 0)],
    [(180, 58), (180, 40), (180, 20), (180, 0)],
]


def _scatter(count: int) -> Array:
    """Evenly over the scalp."""
    index = np.arange(count) + 0.5
    around, up = index * 137.508 % 360, np.degrees(np.arcsin(1 - 2 * index / count))
    return bearing(around, up)[up > hairline(around) + 4]


def _combed(guides: Sequence[Sequence[tuple[float, float]]], count: int, rows: int = _ROWS) -> Array:
    """Paths (count, rows, 3) that fan out between guides, each a few bearings from root to tip."""
    knots = np.array([bearing(*np.array(guide).T) for guide in guides])
    return unit(curve(curve(knots, steps(count)).swapaxes(0, 1), steps(rows) ** 1.25).swapaxes(0, 1))


def _both_sides(paths: Array) -> Array:
    return np.concatenate([paths, paths * (-1, 1, 1)])


def _short(top: float, sides: float, front: float = 0.0) -> Volume:
    def volume(around: Array, up: Array) -> Array:
        quiff = front * ramp(np.abs(around), 65, 15) * ramp(up, 85, 48)
        depth = sides + (top - sides) * ramp(up, 0, 45) + quiff
        return 0.001 + depth * (1 - np.clip(1 - (up - hairline(around)) / 20, 0, 1) ** 2.5) * (
            0.45 + 0.55 * ramp(up, -40, 0)
        )

    return volume


class Hair:
    def __init__(self, model: Model, skull: Skull) -> None:
        self._skull = skull
        self._random = np.random.RandomState(3)  # the one generator whose numbers numpy promises to keep

        def skin(points: Array, _: Array) -> Array:
            """Hair that hangs down the back stays with the back."""
            head, chest = ramp(points[:, 2:], 1.42, 1.52), ramp(points[:, 2:], 1.47, 1.37)
            return head * bone("Head") + (1 - head) * (chest * bone("Spine2") + (1 - chest) * bone("Neck"))

        self._bind = reskinned(model.on_skin, skin)

    def parts(self) -> dict[str, list[Piece]]:
        parts = {}
        for style in (self.crop, self.side_part, self.swept, self.receding, self.curly, self.bob, self.long):
            mass, locks = style()
            parts[style.__name__] = self._pieces(mass, locks)
            parts[f"{style.__name__} under a hat"] = self._pieces(self._hatted(mass), self._hatted(locks))
        for name, gathered, height in (("ponytail", self._tail, 22), ("bun", self._bun, 42)):
            mass, locks = self._tied(height)
            parts[name] = self._pieces(join(mass, gathered(height)), locks)
            mass, locks = map(self._hatted, self._tied(-22))
            parts[f"{name} under a hat"] = self._pieces(join(mass, gathered(-22)), locks)
        return parts

    def _pieces(self, mass: Mesh, locks: Mesh) -> list[Piece]:
        simple = decimated(mass.painted("hair").lifted(0.003), len(mass.faces) // 2)
        return [Piece(mass, self._bind, simple), Piece(locks, self._bind)]

    def _hatted(self, hair: Mesh) -> Mesh:
        over = hair.points[:, 2] - hat_band(hair.points[:, 1])
        pressed = self._skull.at(hair.points - CENTRE, 0.003)
        proud = np.linalg.norm(hair.points - CENTRE, axis=1) > np.linalg.norm(pressed - CENTRE, axis=1)
        hair = hair.at(hair.points + (ramp(over, -0.035, -0.002) * proud)[:, None] * (pressed - hair.points))
        return hair.only((hair.points[:, 2] - hat_band(hair.points[:, 1]))[hair.faces].min(axis=1) < 0.004)

    def _cap(self, volume: Volume) -> Mesh:
        half = np.array([0, 11, 22, 31, 38, 44, 48, 56, 64, 69, 76, 81, 92, 104, 113, 120, 128, 139, 150, 165])
        around = np.r_[half, 180, -half[:0:-1]]
        shares = np.array([0.0, 0.18, 0.36, 0.52, 0.66, 0.78, 0.88, 0.96, 1.0])[:, None]
        return welded(self._shell(bearing(around, 90 + (hairline(around) - 90) * shares), volume, closed=True))

    def _shell(self, directions: Array, volume: Volume, closed: bool) -> Mesh:
        heights = volume(*angles(directions))
        heights[-1] = -0.0005
        return grid(self._skull.at(directions, heights), "hair shade", closed, self._skull.at(directions))

    def _laid(self, paths: Array, volume: Volume, width: float, relief: float = 0.004) -> Mesh:
        return self._locks(self._skull.at(paths, volume(*angles(paths))), self._skull.at(paths), width, relief)

    def _locks(self, paths: Array, homes: Array, width: float, relief: float) -> Mesh:
        """A pointed, ridged strip along each path."""
        shares = steps(paths.shape[1])
        along = unit(np.gradient(paths, axis=1))
        across = unit(np.cross(paths - vectors(0.0, CENTRE[1], np.minimum(paths[..., 2], CENTRE[2])), along))
        out = np.cross(along, across)
        size = self._random.uniform(0.85, 1.15, (len(paths), 1))
        half = (width * size * through(shares, {0.0: 0.5, 0.25: 0.9, 0.6: 1.0, 0.85: 0.8, 1.0: 0.22}))[..., None] / 2
        rise = (relief * size**2 * through(shares, {0.0: 0.1, 0.2: 0.9, 0.7: 1.0, 1.0: 0.3}))[..., None]
        ribs = np.stack([paths - half * across, paths + (rise + 0.001) * out, paths + half * across], axis=2)
        ribs[:, :, ::2] -= (half**2 / 0.12 * out)[:, :, None]  # the edges follow the head's curve
        ribs += (0.0012 * np.sin(np.pi * shares) - 0.0004)[:, None, None] * out[:, :, None]
        paints = self._random.choice(["hair", "hair", "hair light"], len(paths))
        return join(*(grid(rib, paint, home=home[:, None]) for rib, paint, home in zip(ribs, paints, homes)))

    def _tufts(self, roots: Array, flow: Array, length: float) -> Array:
        """Short paths that stop at the hairline."""
        flow = unit(flow + self._random.normal(0, 0.12, roots.shape))
        flow = unit(flow - roots * (flow * roots).sum(axis=1, keepdims=True))
        around, up = angles(roots[:, None] + flow[:, None] * (steps(4)[:, None] - 0.35) * length)
        return bearing(around, np.maximum(up, hairline(around) - 2))

    def _sides(self, volume: Volume, highest: float) -> Mesh:
        roots = _scatter(170)
        around, up = angles(roots)
        roots = roots[(up < highest) & (np.abs(around) > 52)]
        return self._laid(self._tufts(roots, np.array([0.0, 0.6, -1.0]), 0.5), volume, 0.022, 0.0022)

    def crop(self) -> tuple[Mesh, Mesh]:
        volume, roots = _short(0.008, 0.004, 0.002), _scatter(230)
        return self._cap(volume), self._laid(self._tufts(roots, unit(roots - _CROWN), 0.45), volume, 0.021, 0.003)

    def side_part(self) -> tuple[Mesh, Mesh]:
        full = _short(0.013, 0.007, 0.01)

        def volume(around: Array, up: Array) -> Array:
            x, y, z = np.moveaxis(bearing(around, up), -1, 0)
            return full(around, up) * (
                1 - 0.7 * np.exp(-(((x - 0.42) / 0.13) ** 2)) * ramp(z, 0.2, 0.5) * ramp(y, 0.6, 0.3)
            )

        over = [[(30, 31), (4, 32), (-26, 28), (-52, 16)], [(38, 48), (-4, 56), (-48, 42), (-74, 12)]]
        over += [[(90, 65), (-70, 84), (-98, 50), (-108, 14)], [(146, 48), (185, 52), (-152, 30), (-150, -2)]]
        down = [[(34, 32), (46, 26), (58, 15), (70, 2)], [(75, 61), (86, 45), (96, 27), (106, 8)]]
        down += [[(140, 47), (142, 32), (146, 15), (150, -4)], [(160, 48), (180, 35), (188, 15), (188, -6)]]
        paths = np.concatenate([_combed(over, 19), _combed(down, 14)])
        return self._cap(volume), join(self._laid(paths, volume, 0.022), self._sides(volume, 14))

    def swept(self) -> tuple[Mesh, Mesh]:
        volume = _short(0.012, 0.006, 0.016)
        front = [[(2, 28), (3, 48), (6, 72), (170, 78)], [(30, 27), (36, 45), (68, 62), (140, 56)]]
        front += [[(50, 16), (68, 26), (100, 30), (138, 22)]]
        back = [[(20, 80), (172, 70), (177, 38), (178, 4)], [(85, 48), (120, 42), (146, 22), (158, -6)]]
        paths = _both_sides(np.concatenate([_combed(front, 10, 9), _combed(back, 6, 9)]))
        return self._cap(volume), join(self._laid(paths, volume, 0.021, 0.005), self._sides(volume, 14))

    def receding(self) -> tuple[Mesh, Mesh]:
        def upper(around: Array) -> Array:
            return through(np.abs(around), {58: 2, 66: 17, 90: 27, 180: 22})

        def volume(around: Array, up: Array) -> Array:
            return 0.001 + _short(0.008, 0.008)(around, up) * ramp(upper(around) - up, 0, 14)

        half = np.array([58, 64, 69, 76, 81, 92, 104, 113, 120, 128, 139, 150, 165])
        around = np.r_[half, 180, -half[::-1]]
        band = bearing(around, upper(around) + (hairline(around) - upper(around)) * steps(7)[:, None])
        roots = _scatter(260)
        around, up = angles(roots)
        roots = roots[(up < upper(around) - 5) & (np.abs(around) > 66)]
        tufts = self._tufts(roots, np.array([0.0, 0.8, -1.0]), 0.45)
        return self._shell(band, volume, closed=False), self._laid(tufts, volume, 0.018, 0.003)

    def curly(self) -> tuple[Mesh, Mesh]:
        volume, roots = _short(0.027, 0.02), _scatter(290)
        curls = []
        for root, depth in zip(roots, volume(*angles(roots))):
            radius = (0.008 + 0.28 * depth) * self._random.uniform(0.85, 1.2)
            profile = [(0.0, 0.62 * radius), (0.68 * radius, 0.36 * radius), (1.05 * radius, -0.3 * radius)]
            paint = self._random.choice(["hair", "hair", "hair light"])
            axis = root + self._random.normal(0, 0.15, 3)
            curls.append(at_home(turned(self._skull.at(root, depth), axis, profile, 6, paint), self._skull.at(root)))
        return self._cap(volume), join(*curls)

    def _falling(self, count: int, hang: Callable[[Array, Array, Array], Array]) -> tuple[Array, Array]:
        """Paths on the left, from a centre parting over the ear and then as `hang` says, and their homes."""
        paths = _combed(_PARTED, count, 7)
        over = self._skull.at(paths, through(steps(7), {0.0: 0.005, 0.17: 0.012, 0.6: 0.016, 1.0: 0.018}))
        fall = hang(over[:, -1:], steps(count)[:, None], steps(7)[1:])
        homes = self._skull.at(paths)
        return np.concatenate([over, fall], axis=1), np.concatenate([homes, homes[:, -1:].repeat(6, axis=1)], axis=1)

    def _loose(self, hang: Callable[[Array, Array, Array], Array], ragged: float) -> tuple[Mesh, Mesh]:
        points, homes = self._falling(13, hang)
        points[:, -1] += 0.25 * (points[:, -2] - points[:, -1])
        sheet = welded(grid(points.swapaxes(0, 1), "hair shade", home=homes.swapaxes(0, 1)).paired())
        points, homes = map(_both_sides, self._falling(21, hang))
        points[:, -2:, 2] += self._random.uniform(-ragged, ragged, (len(points), 1)) * (0.5, 1.0)
        lining = sheet.only(sheet.centres[:, 2] < 1.64).lifted(-0.002).flipped()
        return join(self._cap(_short(0.002, 0.002)), sheet, lining), self._locks(points, homes, 0.023, 0.004)

    def bob(self) -> tuple[Mesh, Mesh]:
        def hang(start: Array, back: Array, down: Array) -> Array:
            swell = 1 + 0.3 * down - 0.46 * down**3
            return (
                CENTRE
                + (start - CENTRE) * vectors(swell, 1 + (swell - 1) * back, 0)
                + vectors(0, 0, -down * (0.118 - 0.015 * back))
            )

        mass, locks = self._loose(hang, 0.003)
        fringe = _combed(
            [[(-30, 62), (-40, 38), (-47, 8)], [(0, 66), (-2, 38), (-3, 9)], [(30, 62), (40, 38), (47, 8)]], 13, 6
        )

        def volume(around: Array, up: Array) -> Array:
            return through(up, {8: 0.005, 30: 0.011, 50: 0.012, 66: 0.006})

        under = unit(curve(fringe[::2].swapaxes(0, 1), 0.94 * steps(6)))
        sheet = grid(self._skull.at(under, volume(*angles(under))), "hair shade", home=self._skull.at(under))
        return join(mass, sheet), join(locks, self._laid(fringe, volume, 0.02, 0.003))

    def long(self) -> tuple[Mesh, Mesh]:
        def hang(start: Array, back: Array, down: Array) -> Array:
            # It passes behind the shoulders, and lies on the back.
            drop = down * through(back, {0.0: 0.16, 0.3: 0.19, 0.55: 0.26, 1.0: 0.28})
            end = vectors(
                through(back, {0.0: 0.086, 0.3: 0.11, 0.6: 0.085, 1.0: 0.0}),
                through(back, {0.0: -0.062, 0.25: 0.01, 0.45: 0.088, 1.0: 0.102}),
                0,
            )
            wave = 0.004 * np.sin(drop * 48)
            return (
                start
                + (end - start) * vectors(ramp(drop, -0.03, 0.2), ramp(drop, 0.02, 0.22), 0)
                + vectors(wave * (1 - back), wave * back, -drop)
            )

        return self._loose(hang, 0.012)

    def _tied(self, height: float) -> tuple[Mesh, Mesh]:
        """Drawn back to a knot, under two wings that frame the face from a side parting."""
        volume, knot = _short(0.011, 0.008, 0.002), (180.0, height)
        guides: list[list[tuple[float, float]]] = [
            [(2, 30), (4, 62), (174, 70 + height / 3), knot],
            [(38, 28), (58, 48), (125, 36 + height / 2), knot],
            [(62, -4), (92, 10), (135, 6 + height / 2), knot],
            [(116, -32), (132, -20 + height / 5), (156, height * 0.7 - 8), knot],
            [(174, -52), (175, -35 + height / 3), (177, height * 0.7 - 12), knot],
        ]
        wide = [
            [(20, 30), (-12, 23), (-46, 10), (-70, -8), (-92, -2)],
            [(26, 58), (-25, 56), (-70, 38), (-100, 20), (-128, 12)],
        ]
        narrow = [
            [(20, 30), (40, 21), (56, 7), (72, -8), (92, -2)],
            [(26, 58), (58, 48), (84, 33), (106, 19), (128, 12)],
        ]
        wings = np.concatenate([_combed(wide, 8, 10), _combed(narrow, 6, 10)])
        heights = volume(*angles(wings)) + 0.005 * np.abs(np.sin(np.pi * steps(10))) ** 0.5
        framing = self._locks(self._skull.at(wings, heights), self._skull.at(wings), 0.021, 0.003)
        back = self._laid(_both_sides(_combed(guides, 15, 9)), volume, 0.023, 0.003)
        return self._cap(volume), join(back, framing)

    def _ridged(self, path: Array, radii: Array, root: Array) -> Mesh:
        strands = tube(path, radii[:, None] * (1 + 0.11 * np.cos(8 * circle(16))), 16, "hair")
        return at_home(
            replace(strands, paints=np.resize(["hair", "hair", "hair light", "hair shade"], len(strands.faces))), root
        )

    def _tail(self, height: float) -> Mesh:
        root, out = self._skull.at(bearing(180, height)), bearing(180, height + 12)
        knots = root + np.array([(0, 0, 0), 0.035 * out, (0, 0.062, -0.025), (0, 0.062, -0.1), (0, 0.058, -0.19)])
        radii = through(steps(13), {0.0: 0.017, 0.15: 0.014, 0.4: 0.027, 0.65: 0.026, 0.85: 0.016, 1.0: 0.002})
        band = turned(root, out, [(0.012, 0.024), (0.019, 0.022), (0.02, 0.012), (0.014, 0.008)], 10, "accent")
        return join(self._ridged(curve(knots, steps(13)), radii, root), at_home(band, root))

    def _bun(self, height: float) -> Mesh:
        root, out = self._skull.at(bearing(180, height)), bearing(180, height + 8)
        turns = np.linspace(0.45, np.pi, 9)
        return self._ridged(root + out * (0.028 - 0.029 * np.cos(turns))[:, None], 0.039 * np.sin(turns), root)
