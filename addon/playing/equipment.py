"""What stage cues can name, and who is watching."""

from functools import lru_cache
from pathlib import PurePath

import bpy

from ...storyboards.names import slug
from ..doubles import STAND_IN
from ..stage import parts
from ..stage.building import venue_of
from ..stage.venue import Venue
from ..voices.properties import SPEECH

_EYE_LEVEL = 1.2  # metres above a seat's floor


def cameras(scene: bpy.types.Scene) -> dict[str, bpy.types.Object]:
    """Ours by their view, as in `close_up`, and the director's own by name."""
    found = (obj for obj in scene.objects if obj.type == "CAMERA" and STAND_IN not in obj)
    return {slug(obj[parts.PART].removesuffix(" Camera") if parts.PART in obj else obj.name): obj for obj in found}


def sounds() -> dict[str, bpy.types.Sound]:
    """By name, less any ending such as .wav."""
    return {slug(PurePath(sound.name).stem): sound for sound in reversed(bpy.data.sounds) if SPEECH not in sound}


def sound_named(name: str) -> bpy.types.Sound | None:
    return bpy.data.sounds.get(name) or sounds().get(slug(name))


def boards(scene: bpy.types.Scene) -> tuple[tuple[float, float], ...]:
    return tuple(venue_of(scene).boards()) if scene.theater_stage.parts else ()


def spectators(scene: bpy.types.Scene) -> tuple[tuple[tuple[float, float, float], ...], ...]:
    return _eyes(venue_of(scene)) if scene.theater_stage.parts else ()


@lru_cache(maxsize=1)
def _eyes(venue: Venue) -> tuple[tuple[tuple[float, float, float], ...], ...]:
    return tuple(
        tuple((round(x, 2), round(y, 2), round(z + _EYE_LEVEL, 2)) for x, y, z, _ in row) for row in venue.seats()
    )
