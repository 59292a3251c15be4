"""Spoken lines are packed in the .blend, so that it sounds the same on every computer."""

from pathlib import Path

import bpy

from ...rehearsal.voices import sounds
from .properties import SPEECH

_cached: dict[tuple[int, int], str] = {}


def pack(sound: bpy.types.Sound, name: str) -> bpy.types.Sound:
    sound.pack()
    sound.name, sound.filepath, sound[SPEECH] = name, f"//voices/{Path(sound.filepath).name}", True
    return sound


def digest_of(sound: bpy.types.Sound) -> str:
    """Puts a copy in the cache, where the rehearsal finds it."""
    key = sound.session_uid, sound.packed_file.size
    if key not in _cached or not sounds.path_of(_cached[key]).exists():
        _cached[key] = sounds.keep(sound.packed_file.data)
    return _cached[key]


def file_of(sound: bpy.types.Sound) -> str:
    return str(sounds.path_of(digest_of(sound))) if sound.packed_file else bpy.path.abspath(sound.filepath)
