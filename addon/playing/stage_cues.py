"""What light, curtain and camera cues show at any moment. The live view and the bake both ask here."""

from collections.abc import Callable, Sequence
from typing import TypeVar

import bpy
from mathutils import Quaternion, Vector

from ...animations.quat import Array
from ...rehearsal.playing.stagecraft import Fade
from ...storyboards.names import slug
from .. import doubles
from ..stage import curtain, looks
from ..stage.cameras import close_up, eye_line
from ..stage.catalogue import FULL
from ..stage.lights import aimed, channels

State = TypeVar("State")
Values = dict[tuple[bpy.types.ID, str], tuple[float, ...]]  # by owner and property
Reader = Callable[[bpy.types.ID, str], tuple[float, ...]]  # gives a property as the director left it


def light_values(scene: bpy.types.Scene, fades: Sequence[Fade], now: float, own: Reader) -> Values:
    lights, names = channels(scene), {slug(look.name) for look in scene.theater_stage.looks}
    left = {
        name: (own(light, "energy")[0] / light.get(FULL, 1.0), *own(light, "color")) for name, light in lights.items()
    }
    levels = _moment(fades, now, lambda name: left | looks.saved(scene, name) if name in names else left, looks.between)
    values: Values = {}
    for name, light in lights.items():
        values[light, "energy"], values[light, "color"] = (levels[name][0] * light.get(FULL, 1.0),), levels[name][1:]
    return values


def curtain_values(scene: bpy.types.Scene, fades: Sequence[Fade], now: float, own: Reader) -> Values:
    values: Values = {}
    for half in curtain.halves(scene):
        left, *others = own(half, "delta_scale")
        widths = {"open": curtain.GATHERED, "close": 1.0, "": left}
        width = _moment(fades, now, widths.__getitem__, curtain.between)
        values[half, "delta_scale"] = (width, *others)
    return values


FADED = {"light": light_values, "curtain": curtain_values}


def _moment(
    fades: Sequence[Fade], now: float, state_of: Callable[[str], State], between: Callable[[State, State, float], State]
) -> State:
    """A fade starts from wherever the one before has got to."""
    state = state_of("")
    for (start, name, seconds), until in zip(fades, [*(fade[0] for fade in fades[1:]), now]):
        if start <= now:
            elapsed = min(until, now) - start
            state = state_of(name) if elapsed >= seconds else between(state, state_of(name), elapsed / seconds)
    return state


def new_follower(scene: bpy.types.Scene, camera: bpy.types.Object) -> bpy.types.Object:
    """A camera like that one, free to follow an actor."""
    follower = bpy.data.objects.new(f"~{camera.name}", camera.data)
    follower.rotation_mode = "QUATERNION"
    return doubles.enlist(scene, follower)


def following(
    view: str, camera: bpy.types.Object, head: Array, heading: float, at_the_cut: float
) -> tuple[Vector, Quaternion]:
    """Where a camera is that is `on` an actor. A close-up keeps the side that suited the heading at the cut."""
    if view == "close_up":
        return close_up(head, at_the_cut)[:2]
    if view == "eyes":
        eyes = eye_line(tuple(head), heading)
        return eyes.translation, aimed(eyes.translation, eyes @ Vector((0, -1, 0))).to_quaternion()
    at = camera.matrix_world.translation
    return at, aimed(at, tuple(head)).to_quaternion()
