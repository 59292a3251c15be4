"""The scene's script: Fountain in a Text block, which is the one source of truth."""

from functools import lru_cache
from typing import TYPE_CHECKING

import bpy

if TYPE_CHECKING:
    from ..storyboards.scripts.model import Script


@lru_cache(maxsize=4)
def _parsed(text: str) -> "Script":
    from ..storyboards.scripts.fountain import parse

    return parse(text)


def script_of(scene: bpy.types.Scene) -> "Script":
    """The same object for as long as the text stays the same; empty where there is no script."""
    text = scene.theater.script
    return _parsed(text.as_string() if text else "")
