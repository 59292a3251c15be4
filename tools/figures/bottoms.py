"""Trousers, skirts and aprons."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from .decimation import decimated
from .form import AXIS, LEG, along_limb, girth, joints_of
from .head import crew_neck
from .mesh import Array, Mesh, circle, grid, join, level, ramp, through, vectors, welded
from .model import Binder, Model, Piece, adjusted, bone, reskinned
from .tops import Tops
from .trimmings import DRESS_WAIST, WAIST, above, below, belt, edged, patch

_HIPS = 0.86  # cloth follows the body down to here, and hangs below
_KNEE = 0.486
_COVERED = 0.965  # a jacket or a sweater hides all above
_LINING = ((1.0, 1.0, 0.0), (0.98, 0.8, 0.01), (0.95, 0.0, 0.025))  # shares of width and depth, and a rise


@dataclass(frozen=True)
class _Cut:
    hem: float
    flare: float  # at the hem, in metres
    folds: float  # their depth
    give: float  # the half width of the cloth that is shared between the legs


_STRAIGHT, _FLARED, _LONG = _Cut(0.44, 0.004, 0.0, 0.06), _Cut(0.4, 0.06, 0.011, 0.07), _Cut(0.085, 0.085, 0.014, 0.075)


class Bottoms:
    def __init__(self, model: Model, tops: Tops) -> None:
        self._model, self._tops = model, tops
        self._dummy = tops.fitted.only(np.abs(tops.fitted.centres[:, 0]) < 0.24).painted("bottom")
        self._hips = self._dummy.only((self._dummy.centres[:, 2] > 0.75) & (self._dummy.centres[:, 2] < 1.15))

        def leg_stretch(field: Array) -> Array:
            hip, _, ankle = joints_of(model.source.bone_ends(field), LEG)
            return (ankle - hip)[None] * (0.0, 1.0, 1.0)

        stretch = int(model.derive(1, leg_stretch)[0])
        self._hanging = adjusted(model.on_form, stretch, lambda mesh: (mesh.home - mesh.points)[:, 2] / 0.807)

    def parts(self) -> dict[str, list[Piece]]:
        parts = {"belt": [self._belt()], "legs": [self._legs(0.57)], "ankles": [self._legs(0.23)]}
        parts |= {"insteps": [self._legs(0.13)], "socks": [self._legs(0.13, "dark")]}
        for suffix, top in (("", WAIST), (" covered", _COVERED)):
            parts["trousers" + suffix] = self._trousers(top)
            parts["skirt" + suffix] = self._skirt(_STRAIGHT, top, "bottom")
            parts["long_skirt" + suffix] = self._skirt(_LONG, top, "bottom")
        parts["dress skirt"] = self._skirt(_FLARED, DRESS_WAIST, "top")
        parts["robe skirt"] = self._skirt(_LONG, DRESS_WAIST, "top")
        parts |= {
            f"apron on {name}": self._bib(cloth, 0.012 if name == "suit" else 0.007)
            for name, cloth in self._tops.cloth.items()
        }
        for name, cut in (("trousers", _STRAIGHT), ("skirt", _STRAIGHT), ("dress", _FLARED), ("long_skirt", _LONG)):
            parts[f"apron over {name}"] = [self._apron(cut, 0.014)]
            if name != "dress":
                parts[f"apron over {name} covered"] = [self._apron(cut, 0.028)]
        return parts

    def _belt(self) -> Piece:
        strap = belt(self._hips, WAIST - 0.022, WAIST + 0.006, 0.005, "leather")
        left, right = [[(x, WAIST + 0.008), (x, WAIST - 0.024)] for x in (-0.018, 0.018)]
        buckle = edged(patch(self._hips, left, right, 2, 0.009, "brass"), "brass", 0.005)
        return Piece(
            join(strap, buckle), self._model.on_form, decimated(strap.only(np.arange(32, 64)).lifted(0.004), 24)
        )

    def _legs(self, top: float, paint: str = "skin") -> Piece:
        skin = self._model.group("body", paint)
        x, y, z = skin.centres.T
        leg = skin.only((x > 0) & (z < top) & (z > (0.022 if paint == "skin" else 0.055)) & (y > -0.16))
        leg = leg.lifted(-0.014 * ramp(leg.points[:, 2], max(top - 0.09, 0.13), max(top - 0.01, 0.2)))
        leg = decimated(leg, int(top * 1300), leg.points[:, 2] > 0.12)
        return Piece(leg.paired(), self._model.on_skin, decimated(leg, 10 + int(top * 80)).paired())

    def _trousers(self, top: float) -> list[Piece]:
        cloth = self._dummy.kept(below(top), above(0.15))
        _, y, z = cloth.points.T
        _, axis = along_limb(cloth.points, joints_of(self._model.ends, LEG))
        offsets = cloth.points - axis
        crease = np.exp(-((offsets[:, 0] / 0.02) ** 2)) * ramp(z, 0.8, 0.65) * np.sign(offsets[:, 1])
        # The legs are let down over the shoes, a little further at the heel.
        drop = np.clip((0.36 - z) / 0.21, 0, 1) * through(y, {-0.08: 0.072, 0.03: 0.11})
        cloth = cloth.at(
            cloth.points
            + vectors(
                -0.12 * offsets[:, 0] * ramp(z, 0.7, 0.4),
                0.006 * crease + 0.16 * offsets[:, 1] * ramp(z, 0.4, 0.15),
                -drop,
            )
        )
        hems = cloth.rim("bottom shade", 0.025)
        bind = self._model.on_form
        return [Piece(cloth, bind, 230), Piece(hems.only(hems.centres[:, 2] < 0.3), bind)]

    def _hung(self, cut: _Cut, heights: Array, angles: Array, ease: Array | float, folds: float) -> tuple[Array, Array]:
        """Points on a skirt (heights, angles, 3), and their homes."""
        on_body = np.maximum(heights, _HIPS)
        home = self._hips.hit(AXIS + vectors(0.0, 0.0, on_body[:, None]), level(angles))[1]
        radii = girth(self._hips, on_body, angles)
        widest = girth(self._dummy, np.array([_HIPS, 0.8, 0.74]), angles).max(axis=0)
        radii += ramp(heights, _HIPS + 0.01, 0.76)[:, None] * (widest - radii)
        fall = np.clip((0.84 - heights) / (0.84 - cut.hem), 0, 1)[:, None]
        # Most of the fullness goes to the sides and the back, or it would stand up from a seated lap.
        fullness = through(np.cos(angles), {-1.0: 0.7, 0.0: 1.0, 1.0: 0.3})
        waves = np.cos(12 * angles + 0.9 * np.sin(5 * angles))
        radii += ease + cut.flare * fall * fullness + folds * fall**0.7 * waves
        return AXIS + radii[..., None] * level(angles) + vectors(0.0, 0.0, heights[:, None]), home

    def _on_legs(self, cut: _Cut) -> Binder:
        def skin(points: Array, on_body: Array) -> Array:
            x, y, z = points.T[..., None]
            if cut.hem > 0.3:
                z = z + 0.06 * ramp(y, -0.05, 0.03) * ramp(z, 0.7, 0.6)  # sat on, the back stays with the thighs
            left, shin = ramp(x, -cut.give, cut.give), ramp(z, _KNEE + 0.07, _KNEE - 0.07)
            legs = [shin * bone(f"{side}Leg") + (1 - shin) * bone(f"{side}UpLeg") for side in ("Left", "Right")]
            return on_body + ramp(z, 0.9, 0.74) * (left * legs[0] + (1 - left) * legs[1] - on_body)

        return reskinned(self._hanging, skin)

    def _heights(self, top: float, hem: float) -> Array:
        rows = np.array([1.02, 0.98, 0.94, 0.9, 0.86, 0.82, 0.77, 0.7, 0.62, 0.56, 0.52, 0.485, 0.45, 0.41, 0.3, 0.19])
        return np.r_[top, rows[(rows < top - 0.015) & (rows > hem + 0.015)], hem]

    def _skirt(self, cut: _Cut, top: float, paint: str) -> list[Piece]:
        heights = self._heights(top, cut.hem)
        points, home = self._hung(cut, heights, circle(60 if cut.folds else 36), 0.001, cut.folds)
        few = np.unique(np.r_[0, np.abs(heights[:, None] - (0.9, 0.77, 0.54, 0.43)).argmin(axis=0), len(heights) - 1])
        coarse, coarse_home = self._hung(cut, heights[few], circle(14), 0.001, 0.0)
        # A lining closes the skirt just inside its hem, since there is no body above that.
        middle = points[-1].mean(axis=0)
        lining = np.array([middle + (points[-1] - middle) * (w, d, 1) + (0, 0, up) for w, d, up in _LINING])
        bind = self._on_legs(cut)
        return [
            Piece(grid(points, paint, True, home), bind, grid(coarse, paint, True, coarse_home)),
            Piece(grid(lining, f"{paint} shade", True, home[-1]), bind),
        ]

    def _bib(self, cloth: Mesh, lift: float) -> list[Piece]:
        trunk = cloth.only((np.abs(cloth.centres[:, 0]) < 0.21) & (cloth.centres[:, 2] > 0.98))
        edge = np.array([(0.096, 1.27), (0.098, 1.2), (0.105, 1.13), (0.118, DRESS_WAIST + 0.005)])
        lines = [edge * (share, 1) for share in (-1.0, -0.5, 0.0, 0.5, 1.0)]
        bib = join(*(patch(trunk, left, right, 8, lift, "apron") for left, right in pairwise(lines)))

        def from_neck(x: Array, y: Array, z: Array) -> Array:
            behind = ramp(y, -0.05, 0.01)
            return (1 - behind) * np.abs(x) + behind * (0.066 - crew_neck(x, y, z))

        strap = trunk.kept(above(1.26), lambda *p: from_neck(*p) - 0.078, lambda *p: 0.096 - from_neck(*p))
        strap = strap.kept(lambda x, y, z: np.maximum(-y, z - 1.34)).painted("apron").lifted(lift - 0.001)
        tie = belt(trunk, DRESS_WAIST, DRESS_WAIST + 0.024, lift, "apron")
        whole = join(welded(bib), strap, tie)
        return [Piece(whole, self._model.on_form, decimated(join(welded(bib), strap).lifted(0.005), 90))]

    def _apron(self, cut: _Cut, ease: float) -> Piece:
        angles = np.radians(np.linspace(-62, 62, 13))
        heights = self._heights(DRESS_WAIST + 0.012, 0.55)
        points, home = self._hung(
            cut, heights, angles, (ease + 0.5 * cut.folds) * (1 - 0.45 * ramp(heights, 1.0, 1.06))[:, None], 0.004
        )
        cloth = grid(points, "apron", home=home)
        simple = grid(points[::2, ::3], "apron", home=home[::2, ::3]).lifted(0.006)
        return Piece(join(cloth, cloth.rim("apron", 0.003), cloth.lifted(-0.003).flipped()), self._on_legs(cut), simple)
