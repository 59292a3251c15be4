"""Saved states of the lights, and fades between them."""

from typing import Any

import bpy

from ...errors import TheaterError
from ...storyboards import names
from ..cast.looks import linear
from ..production import scene_fps
from .catalogue import FULL
from .lights import CHANNELS, channels

Levels = dict[str, tuple[float, ...]]  # by channel: level, red, green, blue

# The level and colour of each channel, in the order of CHANNELS.
_OFF, _SPOT = (0.0, "ffe2c0"), (0.0, "fff6ea")
STANDARD = {
    "Warm": ((0.85, "ffecd6"), (0.6, "ffe0b5"), (0.5, "ffd9b0"), (0.45, "dbe4ff"), (0.22, "ffe2c0"), _SPOT),
    "Daylight": ((1.0, "fffaf2"), (0.7, "eaf2ff"), (0.7, "fff3da"), (0.5, "dce9ff"), (0.15, "ffe2c0"), _SPOT),
    "Evening": ((0.35, "ffc793"), (0.5, "c9a0ff"), (1.0, "ff9a52"), (0.3, "8fa3ff"), (0.05, "ffe2c0"), _SPOT),
    "Night": ((0.3, "9db4ff"), (0.7, "7896ff"), (0.1, "8fa8ff"), (0.5, "b9d0ff"), _OFF, _SPOT),
    "Solo": ((0.03, "9db4ff"), (0.2, "7896ff"), _OFF, _OFF, _OFF, (1.0, "fff6ea")),
    "House Lights": ((0.3, "ffecd6"), (0.2, "ffe0b5"), _OFF, _OFF, (1.0, "ffe2c0"), _SPOT),
    "Blackout": (_OFF, _OFF, _OFF, _OFF, _OFF, _SPOT),
}


def current(scene: bpy.types.Scene) -> Levels:
    return {name: (light.energy / light.get(FULL, 1.0), *light.color) for name, light in channels(scene).items()}


def show(scene: bpy.types.Scene, levels: Levels) -> None:
    for name, light in channels(scene).items():
        if name in levels:
            light.energy, light.color = levels[name][0] * light.get(FULL, 1.0), levels[name][1:]


def store(look: Any, levels: Levels) -> None:
    look.channels.clear()
    for name, (level, *color) in levels.items():
        channel = look.channels.add()
        channel.name, channel.level, channel.color = name, level, color


def save(scene: bpy.types.Scene, name: str, levels: Levels | None = None) -> None:
    """Saves the lights as they are now. A look of that name is replaced."""
    if not names.slug(name):
        raise TheaterError("A look needs a name with a letter or a digit in it. Type one.")
    looks = scene.theater_stage.looks
    look = next((look for look in looks if names.slug(look.name) == names.slug(name)), None) or looks.add()
    look.name = name.strip()
    store(look, levels or current(scene))


def saved(scene: bpy.types.Scene, name: str) -> Levels:
    looks = {names.slug(look.name): look for look in scene.theater_stage.looks}
    return {
        channel.name: (channel.level, *channel.color) for channel in looks[names.known("look", name, looks)].channels
    }


def add_standard(scene: bpy.types.Scene) -> None:
    for name, settings in STANDARD.items():
        save(scene, name, {channel: (level, *linear(color)) for channel, (level, color) in zip(CHANNELS, settings)})


def between(start: Levels, end: Levels, share: float) -> Levels:
    """A moment of a fade. A dark channel has no colour to fade from or to."""
    mixed = {}
    for name in start.keys() & end.keys():
        (before, *old), (after, *new) = start[name], end[name]
        level = before + (after - before) * share
        tint = after * share / level if level > 0 else share
        mixed[name] = (level, *(a + (b - a) * tint for a, b in zip(old, new)))
    return mixed


def key_fade(scene: bpy.types.Scene, name: str, frame: float, seconds: float) -> None:
    """Keys a fade from the lights as they are now to a look."""
    start, end = current(scene), saved(scene, name)
    frames = max(1.0, seconds * scene_fps(scene))
    for at, share in ((frame, 0.0), (frame + frames, 1.0)):
        # Just inside the fade, a channel that starts or ends dark already has its lit colour.
        tints = between(start, end, min(max(share, 1e-4), 1 - 1e-4))
        show(scene, {channel: ((end if share else start)[channel][0], *tint[1:]) for channel, tint in tints.items()})
        for channel, light in channels(scene).items():
            for path in ("energy", "color") if channel in tints else ():
                light.keyframe_insert(path, frame=at)
    show(scene, start)
