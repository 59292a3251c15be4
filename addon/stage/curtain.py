"""The working curtain. It moves by Delta Scale, which can be keyed and needs no add-on to play."""

import bpy

from ...animations.easing import ease
from ...errors import TheaterError
from ..production import scene_fps
from . import parts
from .venue import SIDES

GATHERED = 0.25  # the width of an open half, as a share of a closed one


def halves(scene: bpy.types.Scene) -> list[bpy.types.Object]:
    return [half for side in SIDES if (half := parts.find(scene, f"{side} Curtain"))]


def require(scene: bpy.types.Scene) -> None:
    if not halves(scene):
        raise TheaterError("This stage has no curtain. Build a proscenium, a thrust or a black box.")


def opening(scene: bpy.types.Scene) -> float:
    """From 0, closed, to 1, open."""
    return next(((1 - half.delta_scale.x) / (1 - GATHERED) for half in halves(scene)), 1.0)


def draw(scene: bpy.types.Scene, share: float) -> None:
    for half in halves(scene):
        half.delta_scale.x = 1 - (1 - GATHERED) * share


def between(start: float, end: float, share: float) -> float:
    """A moment of a move, which starts and ends gently."""
    return start + (end - start) * float(ease(share))


def key_move(scene: bpy.types.Scene, share: float, frame: float, seconds: float) -> None:
    require(scene)
    start = opening(scene)
    for at, value in ((frame + max(1.0, seconds * scene_fps(scene)), share), (frame, start)):
        draw(scene, value)
        for half in halves(scene):
            half.keyframe_insert("delta_scale", index=0, frame=at)
