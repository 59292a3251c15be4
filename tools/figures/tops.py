"""Everything worn above the waist. Each garment is cut from the dummy, then trimmed."""

import numpy as np

from .decimation import decimated
from .form import ARM, AXIS, along_limb, girth, joints_of
from .head import crew_neck, scoop_neck
from .mesh import Array, Field, Mesh, circle, curve, grid, join, level, ramp, steps, through, unit, vectors
from .model import Model, Piece
from .trimmings import DRESS_WAIST, WAIST, above, below, belt, buttons, edged, in_front, outside, patch

_CHEST = np.array([0.0, -0.01, 1.3])
_TRUNK = 520  # triangles at the simple level


def _evened(cloth: Mesh, where: Array) -> Mesh:
    """Takes the kinks out of an edge that was cut across the collarbones."""
    start, end = cloth.border[where[cloth.border].all(axis=1)].T
    before, after = start[np.argsort(end)], end[np.argsort(start)]
    points, edge = cloth.points.copy(), np.sort(start)
    for _ in range(3):
        points[edge] = (points[before] + 2 * points[edge] + points[after]) / 4
    return cloth.at(points)


class Tops:
    def __init__(self, model: Model) -> None:
        self._model = model
        self._arm = joints_of(model.ends, ARM)
        self.fitted, self._easy, self._loose = (model.dummy(drape) for drape in (0.25, 0.45, 0.7))
        x, _, z = self.fitted.points.T
        belted = (ramp(z, 1.13, 1.04) * (np.abs(x) < 0.22))[:, None]
        self._easy = self._easy.at(self._easy.points + belted * (self.fitted.points - self._easy.points))
        skin = model.group("body", "skin")
        self._skin = skin.only(skin.centres[:, 2] > 0.8)
        self._neck = skin.only((np.abs(skin.centres - (0.0, -0.02, 1.42)) / (0.12, 0.08, 0.06)).max(axis=1) < 1)
        self.cloth: dict[str, Mesh] = {}  # each garment's outer surface, for an apron to lie on

    def parts(self) -> dict[str, list[Piece]]:
        garments = (self.suit, self.shirt, self.sweater, self.dress, self.robe, self.waistcoat)
        hands = self._skin.only(self._along(self._skin.centres) > 1.84)
        arms = self._skin.only(self._along(self._skin.centres) > 0.42)
        arms = arms.lifted(-0.006 * ramp(self._along(arms.points), 0.56, 0.42))
        forearms = self._skin.only(self._along(self._skin.centres) > 1.5)
        return {
            **{garment.__name__: garment() for garment in garments},
            "hands": [self._limbs(hands)],
            "forearms": [self._limbs(forearms)],
            "arms": [self._limbs(arms)],
        }

    def _limbs(self, skin: Mesh) -> Piece:
        left = skin.only(skin.centres[:, 0] > 0)
        arm = self._along(left.points) < 1.98
        fine = decimated(left, 900 + 2 * int(arm.sum()), arm)
        return Piece(fine.paired(), self._model.on_skin, decimated(fine, 130 + int(arm.sum()) // 5).paired())

    def _along(self, points: Array) -> Array:
        """From 0 at the shoulder to 2 at the wrist."""
        x, _, z = points.T
        return np.where((np.abs(x) > 0.215) & (z > 0.8), along_limb(points, self._arm)[0], 0.0)

    def _sleeve(self, length: float) -> Field:
        return lambda x, y, z: (length - self._along(vectors(x, y, z))) * 0.24

    def _eased(self, dummy: Mesh, trunk: dict[float, float], sleeve: dict[float, float]) -> Mesh:
        """Stands the cloth off the dummy: by height on the trunk, and by length along the arms."""
        dummy = dummy.only(dummy.centres[:, 2] > 0.76)
        x, _, z = dummy.points.T
        arm = ramp(np.abs(x), 0.19, 0.25)
        ease = (1 - arm) * through(z, trunk) + arm * through(self._along(dummy.points), sleeve)
        return dummy.lifted(ease * ramp(crew_neck(*dummy.points.T), 0.005, -0.035))

    def _pieces(self, name: str, cloth: Mesh, *trimmings: Mesh, bold: Mesh | None = None) -> list[Piece]:
        """The `bold` trimming is the one that the simple level keeps."""
        self.cloth[name] = cloth
        bind = self._model.on_form
        pieces = [Piece(cloth, bind, _TRUNK), Piece(join(*trimmings), bind)]
        return [*pieces, Piece(bold, bind, decimated(bold.lifted(0.004), 110))] if bold else pieces

    def _band(self, cloth: Mesh, paint: str, lift: float, *fields: Field) -> Mesh:
        band = cloth.kept(*fields).painted(paint).lifted(lift)
        return join(band, band.rim(paint, lift + 0.012))

    def _collar(self, cloth: Mesh, paint: str) -> Mesh:
        """A turned-down collar: it rises on the neck, then falls to two points."""
        shares = steps(11)
        angles = np.radians(4 + 176 * shares)
        heights = through(shares, {0.0: 1.392, 0.2: 1.412, 0.5: 1.436, 0.75: 1.447, 1.0: 1.45})
        top = self._neck.hit(vectors(0.0, -0.025, heights), level(angles))[0]
        hem = [(0.036, -0.088, 1.356), (0.064, -0.052, 1.392), (0.07, -0.005, 1.413), (0.045, 0.03, 1.418)]
        fall, home = cloth.hit(_CHEST, curve([*hem, (0.0, 0.038, 1.418)], shares) - _CHEST)
        fall += 0.005 * unit(fall - _CHEST)
        out = level(angles)
        rows = [top - 0.002 * out - (0, 0, 0.002), top + 0.005 * out, (top + fall) / 2 + 0.006 * out, fall]
        collar = grid(np.array(rows), paint, home=np.array([top, top, (top + home) / 2, home])).paired()
        return edged(collar, f"{paint} shade", 0.005)

    def _neckband(self, cloth: Mesh) -> Mesh:
        out = level(circle(24))
        heights = 1.416 + 0.022 * out[:, 1] + 0.006 * out[:, 0] ** 2
        top = self._neck.hit(vectors(0.0, -0.025, heights), out)[0]
        base, home = cloth.hit(_CHEST, top + 0.014 * out - (0.0, 0.0, 0.02) - _CHEST)
        rows = [top - 0.003 * out, top + 0.007 * out, base + 0.006 * unit(base - _CHEST), base + 0.001 * out]
        return grid(np.array(rows), "trim", True, np.array([top, top, home, home]))

    def _tie(self, cloth: Mesh) -> Mesh:
        blade = [(0.007, 1.368), (0.016, 1.32), (0.022, 1.27), (0.025, 1.22), (0.026, 1.17), (0.004, 1.125)]
        knot = [(0.009, 1.39), (0.014, 1.381), (0.007, 1.362)]
        pieces = [
            patch(cloth, np.array(line) * (-1, 1), line, rows, lift, "accent")
            for line, rows, lift in ((blade, 11, 0.003), (knot, 3, 0.009))
        ]
        return edged(join(*pieces), "accent", 0.006)

    def _lapels(self, cloth: Mesh, opening: dict[float, float]) -> Mesh:
        """Notched lapels, and the collar that joins them behind the neck."""
        heights = np.array([1.335, 1.3, 1.26, 1.22, 1.18, 1.14, 1.1])
        inner = vectors(through(heights, opening) - 0.002, heights)
        outer = [
            (0.108, 1.322),
            (0.099, 1.29),
            (0.086, 1.255),
            (0.07, 1.218),
            (0.052, 1.18),
            (0.03, 1.14),
            (0.004, 1.1),
        ]
        lapel = patch(cloth, inner, outer, 7, 0.007, "trim")
        near = [(0.05, -0.1, 1.335), (0.058, -0.07, 1.378), (0.066, -0.03, 1.41), (0.06, 0.012, 1.422)]
        near += [(0.034, 0.033, 1.424), (0.0, 0.037, 1.424)]
        far = [(0.094, -0.088, 1.342), (0.098, -0.055, 1.377), (0.1, -0.02, 1.398), (0.085, 0.028, 1.398)]
        far += [(0.045, 0.05, 1.394), (0.0, 0.054, 1.393)]
        first, last = (curve(line, steps(11)) for line in (near, far))
        points, home = cloth.hit(_CHEST, np.array([first, (first + last) / 2, last]) - _CHEST)
        lifts = np.array([0.007 + 0.009 * ramp(steps(11), 0.1, 0.5), 0.007 + 0.004 * steps(11), 0.006 + 0 * steps(11)])
        collar = grid(points + lifts[..., None] * unit(points - _CHEST), "trim", home=home).facing((0, 0, 1))
        return join(lapel, collar).paired()

    def _tubular(self, cloth: Mesh, height: float) -> Mesh:
        """Below the hips a jacket goes round both legs at once."""
        x, y, z = (cloth.points - AXIS).T
        angles = np.arctan2(x, -y)
        wanted = girth(cloth.only(np.abs(cloth.centres[:, 0]) < 0.25), np.array([height]), angles)[0]
        return cloth.at(
            cloth.points
            + (ramp(z, height + 0.03, height - 0.02) * np.maximum(wanted - np.hypot(x, y), 0) * (np.abs(x) < 0.25))[
                :, None
            ]
            * level(angles)
        )

    def suit(self) -> list[Piece]:
        opening = {1.0: -0.04, 1.1: 0.0, 1.335: 0.052, 1.42: 0.062}
        whole = self._eased(
            self._loose,
            {0.85: 0.012, 1.05: 0.006, 1.25: 0.004},
            {0.0: 0.001, 0.25: 0.002, 0.6: 0.007, 1.0: 0.007, 2.0: 0.005},
        )
        x, _, z = whole.points.T
        pads = 0.008 * ramp(np.abs(x), 0.1, 0.2) * ramp(np.abs(x), 0.28, 0.21) * ramp(z, 1.31, 1.37)
        whole = self._tubular(whole.at(whole.points + vectors(0.0, 0.0, pads)), 0.88)
        cutaway = in_front({0.82: 0.075, 0.86: 0.034, 0.9: 0.015, 0.95: 0.0, 1.1: -0.04})
        cloth = whole.kept(outside(crew_neck, -0.012), self._sleeve(1.9), above(0.835), outside(cutaway))
        cloth = cloth.dyed("shirt", in_front(opening))
        cuffs = self._band(self._loose, "shirt", 0.0, outside(self._sleeve(1.85)), self._sleeve(1.98))
        flaps = patch(whole, [(0.075, 0.965), (0.077, 0.935)], [(0.14, 0.968), (0.143, 0.938)], 2, 0.005, "top")
        welt = patch(whole, [(0.092, 1.238), (0.092, 1.226)], [(0.137, 1.243), (0.137, 1.231)], 2, 0.004, "trim")
        seam = patch(whole, [(-0.001, 1.1), (-0.001, 0.95)], [(0.001, 1.1), (0.001, 0.95)], 7, 0.0015, "seams")
        lapels = self._lapels(whole, opening)
        tie = self._tie(whole).kept(in_front({z: half + 0.008 for z, half in opening.items()}))
        trimmings = [cloth.rim("seams", 0.018), cuffs, edged(join(flaps.paired(), welt), "seams", 0.004), seam]
        trimmings += [lapels.rim("seams", 0.009, 0.002), buttons(whole, [1.085, 1.02], 0.009, 0.002, "seams")]
        return self._pieces("suit", cloth, *trimmings, bold=join(lapels, tie, self._collar(whole, "shirt")))

    def _shirt(self, paint: str) -> tuple[Mesh, Mesh, Mesh]:
        """The whole cloth, the shirt cut from it, and its cuffs."""
        bloused = {0.98: -0.012, WAIST + 0.005: -0.002, 1.05: 0.006, 1.25: 0.002}
        whole = self._eased(
            self._easy, bloused, {0.0: 0.0, 0.25: 0.0, 0.6: 0.005, 1.6: 0.004, 1.78: 0.002, 1.86: -0.003}
        ).painted(paint)
        cloth = whole.kept(outside(crew_neck, -0.012), self._sleeve(1.97), above(WAIST - 0.015))
        return whole, cloth, self._band(cloth, paint, 0.003, outside(self._sleeve(1.78)))

    def shirt(self) -> list[Piece]:
        whole, cloth, cuffs = self._shirt("top")
        placket = patch(whole, [(-0.011, 1.385), (-0.011, WAIST)], [(0.011, 1.385), (0.011, WAIST)], 15, 0.002, "top")
        pocket = patch(whole, [(0.05, 1.27), (0.052, 1.2)], [(0.112, 1.27), (0.11, 1.2)], 4, 0.0025, "top")
        studs = buttons(whole, np.linspace(1.355, 1.06, 6), 0.005, 0.002, "shirt")
        trimmings = edged(join(placket, pocket), "top shade", 0.003)
        return self._pieces("shirt", cloth, cuffs, trimmings, studs, bold=self._collar(whole, "top"))

    def waistcoat(self) -> list[Piece]:
        whole, shirt, cuffs = self._shirt("shirt")
        snug = self._eased(self._easy, {0.95: 0.012, 1.05: 0.011, 1.25: 0.008}, {0.0: 0.008})

        def armhole(x: Array, y: Array, z: Array) -> Array:
            return through(z, {1.15: 0.22, 1.19: 0.175, 1.23: 0.142, 1.3: 0.128, 1.4: 0.135}) - np.abs(x)

        def hem(x: Array, y: Array, z: Array) -> Array:
            return z - 0.975 + through(np.abs(x), {0.0: 0.0, 0.03: 0.04, 0.13: 0.0}) * (y < 0)

        opening = outside(in_front({1.1: -0.04, 1.2: 0.0, 1.33: 0.05, 1.42: 0.075}))
        vest = snug.kept(armhole, hem, opening, outside(crew_neck, 0.012))
        hidden = np.min([field(*shirt.points.T) for field in (armhole, opening, outside(crew_neck, 0.012))], axis=0)
        shirt = shirt.only(hidden[shirt.faces].min(axis=1) < 0.015)
        wing = patch(whole, [(0.003, 1.384), (0.003, 1.374)], [(0.036, 1.388), (0.036, 1.358)], 3, 0.016, "accent")
        knot = patch(whole, [(-0.006, 1.386), (-0.006, 1.371)], [(0.006, 1.386), (0.006, 1.371)], 2, 0.02, "accent")
        welts = patch(snug, [(0.055, 1.065), (0.055, 1.053)], [(0.11, 1.07), (0.11, 1.058)], 2, 0.003, "seams")
        studs = buttons(snug, np.linspace(1.185, 1.0, 5), 0.0065, 0.001, "brass")
        bold = join(edged(join(wing.paired(), knot), "accent", 0.008), self._collar(whole, "shirt"))
        trimmings = (cuffs, vest.rim("seams", 0.012), welts.paired(), studs)
        cloth, *others = self._pieces("waistcoat", join(vest, shirt), *trimmings, bold=bold)
        return [Piece(cloth.mesh, cloth.bind, decimated(join(vest.lifted(0.005), shirt), _TRUNK)), *others]

    def sweater(self) -> list[Piece]:
        trunk = {0.9: 0.007, 0.95: 0.009, 0.99: 0.013, 1.1: 0.007, 1.25: 0.004}
        whole = self._eased(
            self._loose, trunk, {0.0: 0.001, 0.25: 0.001, 0.6: 0.006, 1.65: 0.007, 1.8: 0.001, 1.9: -0.004}
        )
        cloth = whole.kept(outside(crew_neck, -0.002), self._sleeve(1.98), above(0.91))
        cloth = cloth.dyed("trim", below(0.95)).dyed("trim", outside(self._sleeve(1.8)))
        neckband = self._neckband(whole)
        return self._pieces("sweater", cloth, cloth.rim("seams", 0.014), neckband)

    def dress(self) -> list[Piece]:
        whole = self._eased(self.fitted, {1.05: 0.0, 1.3: 0.003}, {0.0: 0.003, 0.6: 0.007})
        cloth = whole.kept(outside(scoop_neck), self._sleeve(0.66), above(DRESS_WAIST - 0.01))
        cloth = _evened(cloth, scoop_neck(*cloth.points.T) > -0.001)
        binding = self._band(cloth, "trim", 0.002, lambda x, y, z: scoop_neck(x, y, z) + 0.011)
        cuffs = self._band(cloth, "trim", 0.002, outside(self._sleeve(0.58)))
        sash = belt(whole, DRESS_WAIST - 0.018, DRESS_WAIST + 0.018, 0.006, "accent")
        return self._pieces("dress", cloth, cloth.rim("seams", 0.012), binding, cuffs, bold=sash)

    def robe(self) -> list[Piece]:
        trunk = {DRESS_WAIST: -0.002, 1.1: 0.01, 1.3: 0.007}
        whole = self._eased(self._easy, trunk, {0.0: 0.006, 1.0: 0.012, 2.0: 0.034})
        cloth = whole.kept(outside(crew_neck, -0.01), self._sleeve(1.9), above(DRESS_WAIST - 0.01))
        cloth = cloth.dyed("accent", outside(self._sleeve(1.76)))
        opening = in_front({1.2: -0.04, 1.29: 0.0, 1.42: 0.06})

        def collar(x: Array, y: Array, z: Array) -> Array:
            return np.maximum(np.minimum(opening(x, y, z) + 0.03, z - 1.25), crew_neck(x, y, z) + 0.018)

        cloth = cloth.dyed("accent", collar).dyed("shirt", opening)
        edges = [(0.026, 1.345), (-0.019, 1.25), (-0.1, 1.07)], [(0.055, 1.345), (0.013, 1.25), (-0.068, 1.06)]
        overlap = patch(whole, *edges, 13, 0.003, "accent")
        sash = belt(whole, DRESS_WAIST - 0.028, DRESS_WAIST + 0.028, 0.007, "accent")
        sleeves = cloth.only(np.abs(cloth.centres[:, 0]) > 0.3).rim("seams", 0.048)
        lining = sleeves.only(self._along(sleeves.centres) > 1.7)
        return self._pieces("robe", cloth, lining, overlap.rim("accent", 0.005), bold=join(overlap, sash))
