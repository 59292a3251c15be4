"""Which of MakeHuman's targets make up each setting of a look."""

from collections.abc import Iterator

import numpy as np

from .makehuman import MakeHuman
from .mesh import Array, ramp

_ANCESTRIES = {"african": "african", "asian": "asian", "european": "caucasian"}
_SEXES = ("female", "male")

# A target's name ends in one of two words, `decr` and `incr` unless they are given: the slider's two ends.
_SLIDERS: dict[str, dict[str, float]] = {
    "shoulders": {"measure-shoulder-dist": 0.8},
    "chest": {"measure-bust-circ": 0.7},
    "belly": {"stomach-pregnant": 0.35, "measure-waist-circ": 0.7},
    "hips": {"hip-scale-horiz": 0.6},
    "torso_length": {"torso-scale-vert": 0.5},
    "neck_length": {"measure-neck-height": 0.6},
    "neck_thickness": {"measure-neck-circ": 0.8},
    "arm_length": {"measure-upperarm-length": 0.5, "measure-lowerarm-length": 0.5},
    "hand_size": {"*-hand-scale": 0.6},
    "leg_length": {"upperlegs-height": 0.5, "lowerlegs-height": 0.5},
    "head_size": {"head-scale-horiz": 0.4, "head-scale-vert": 0.4, "head-scale-depth": 0.4},
    "head_width": {"head-scale-horiz": 0.5},
    "head_length": {"head-scale-vert": 0.5},
    "head_shape": {"head oval square": 0.8},
    "forehead": {"forehead-trans backward forward": 0.6},
    "cheeks": {"*-cheek-volume": 0.8},
    "cheekbones": {"*-cheek-bones": 0.8},
    "eye_size": {"*-eye-scale": 0.8},
    "eye_opening": {"*-eye-height2": 0.6},
    "eye_spacing": {"*-eye-trans in out": 0.6},
    "eye_tilt": {"*-eye-corner1 down up": 0.8},
    "eye_bags": {"*-eye-bag": 1.6},
    "brow_height": {"eyebrows-trans down up": 0.6},
    "brow_thickness": {},
    "ear_size": {"*-ear-scale": 0.8},
    "ear_angle": {"*-ear-flap": 0.8},
    "ear_lobes": {"*-ear-lobe": 1.0},
    "ear_tips": {"*-ear-shape round pointed": 0.8},
    "nose_size": {"nose-scale-vert": 0.6, "nose-scale-depth": 0.7, "nose-scale-horiz": 0.3},
    "nose_width": {"nose-scale-horiz": 0.8},
    "nose_bridge": {"nose-curve concave convex": 0.8, "nose-hump": 0.4},
    "nose_tip": {"nose-point down up": 0.8},
    "nostrils": {"nose-flaring": 0.9},
    "mouth_width": {"mouth-scale-horiz": 0.7},
    "lip_fullness": {"mouth-upperlip-volume": 0.8, "mouth-lowerlip-volume": 0.8},
    "mouth_height": {"mouth-trans down up": 0.4},
    "mouth_corners": {"mouth-angles down up": 0.6},
    "chin_width": {"chin-width": 0.9},
    "chin_length": {"chin-height": 0.7},
    "chin_jut": {"chin-prominent": 0.8},
    "jaw": {"chin-bones": 0.8},
    "jowls": {"neck-double": 0.9},
}

# A face must read from the stalls, so everyone's head, eyes and mouth are a little larger than life.
# Shoulders are narrowed, since sleeves widen them again.
_STYLE = {
    "head-scale-horiz-incr": 0.42,
    "head-scale-vert-incr": 0.36,
    "head-scale-depth-incr": 0.25,
    "*-eye-scale-incr": 0.9,
    "*-eye-height2-incr": 0.1,
    "*-eye-bag-decr": 0.4,
    "mouth-scale-horiz-incr": 0.25,
    "mouth-angles-up": 0.45,
    "measure-shoulder-dist-decr": 0.55,
    "torso-vshape-decr": 0.25,
    "measure-neck-height-incr": 0.3,
    "*-ear-flap-decr": 0.3,
}


_STYLE_BY_SEX = {
    "female": {
        "measure-shoulder-dist-decr": 0.35,
        "measure-neck-height-incr": 0.45,
        "measure-neck-circ-decr": 0.35,
        "head-oval": 0.3,
        "chin-bones-decr": 0.55,
        "*-cheek-volume-incr": 0.15,
        "head-invertedtriangular": 0.2,
        "*-eye-scale-incr": 1.1,
        "chin-width-decr": 0.25,
        "nose-scale-horiz-decr": 0.15,
        "hip-scale-horiz-decr": 0.15,
    },
    "male": {
        "chin-prominent-incr": 0.15,
        "torso-scale-horiz-decr": 0.15,
        "torso-muscle-dorsi-decr": 0.25,
        "torso-vshape-decr": 0.1,
        "measure-waist-circ-decr": 0.3,
        "measure-shoulder-dist-decr": 0.35,
    },
}

# MakeHuman's heaviest figure is no Falstaff.
_STOUT = {
    "measure-waist-circ-incr": 0.7,
    "torso-scale-depth-incr": 0.35,
    "head-fat-incr": 0.5,
    "hip-scale-depth-incr": 0.2,
}
_GAINS = {"noseSneer": 1.35, "mouthUpperUp": 1.4, "mouthFrown": 1.2, "eyeBlink": 1.06}


def _mixed(source: MakeHuman, weights: dict[str, float]) -> Array:
    return np.sum([weight * source.target(name) for name, weight in weights.items()], axis=0)


def style(source: MakeHuman, sex: str) -> Array:
    return _mixed(source, _STYLE | _STYLE_BY_SEX[sex])


def people(source: MakeHuman) -> Iterator[tuple[str, Array]]:
    """Whole adults, whose shares add up to one in any look."""
    for sex in _SEXES:
        for age in ("young", "old"):
            average = f"{sex}-{age}-averagemuscle-averageweight"
            shared = source.target(f"universal-{average}") + 0.5 * source.target(f"{average}-idealproportions")
            for ancestry, theirs in _ANCESTRIES.items():
                yield f"{ancestry} {sex} {age}", shared + source.target(f"{theirs}-{sex}-{age}")


def adjustments(source: MakeHuman) -> Iterator[tuple[str, Array]]:
    for sex in _SEXES:
        for sign, end in zip("-+", ("min", "max")):
            fat = source.target(f"universal-{sex}-young-averagemuscle-{end}weight")
            yield f"weight{sign} {sex}", fat if sign == "-" else 1.3 * fat + _mixed(source, _STOUT)
            yield f"muscle{sign} {sex}", source.target(f"universal-{sex}-young-{end}muscle-averageweight")
    for slider, targets in _SLIDERS.items():
        for side, sign in enumerate("-+"):
            moves = 0.0 * source.points
            for description, weight in targets.items():
                stem, *ends = description.split()
                moves += weight * source.target(f"{stem}-{(ends or ('decr', 'incr'))[side]}")
            yield slider + sign, moves


def face_unit(source: MakeHuman, name: str, points: Array) -> Array:
    """A face unit, played up where it is too slight for a stage. Brows tell most, by their slant."""
    moves = source.target(name) * _GAINS.get(name.removesuffix("Left").removesuffix("Right"), 1.0)
    x, y, z = points.T
    brow = ramp(z, 1.56, 1.57) * ramp(z, 1.625, 1.58) * ramp(y, -0.1, -0.125)
    inner = brow * ramp(np.abs(x), 0.052, 0.002)
    side = ramp(x, -0.006, 0.006) if name.endswith("Left") else ramp(x, 0.006, -0.006)
    if name == "browInnerUp":
        moves[:, 2] += 0.009 * inner - 0.004 * brow
    elif name.startswith("browDown"):
        moves[:, 2] += side * (0.002 * brow - 0.0058 * inner)
    elif name.startswith("browOuterUp"):
        moves[:, 2] += 0.0035 * side * brow
    return moves
