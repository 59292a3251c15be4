"""Puts one of the file's sounds in the timeline."""

from pathlib import Path
from typing import Any

import bpy

from .. import versions
from ..voices.packed import file_of


def lay_sound(scene: bpy.types.Scene, sound: bpy.types.Sound, channel: int, frame: int) -> Any:
    """Returns the strip, or None where the sound is not packed and its file has gone."""
    if not Path(file := file_of(sound)).is_file():
        return None
    own = set(bpy.data.sounds)  # newer Blenders reuse one of these where older ones load the file again
    strip = versions.strips_of(scene).new_sound(sound.name, file, channel, frame)
    # A strip can only be made from a file, and a packed sound's is just a copy in this computer's cache.
    loaded, strip.sound = strip.sound, sound
    if loaded not in own:
        bpy.data.sounds.remove(loaded)
    return strip
