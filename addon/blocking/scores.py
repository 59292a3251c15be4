"""The scene's script as a score."""

from typing import TYPE_CHECKING

import bpy

from ..scripts import script_of

if TYPE_CHECKING:
    from ...storyboards.blocking.model import Score
    from ...storyboards.scripts.model import Script

_last: "tuple[Script, Score] | None" = None


def score_of(scene: bpy.types.Scene) -> "Score":
    """The same object for as long as the text stays the same."""
    global _last
    script = script_of(scene)
    if not _last or _last[0] is not script:
        from ...storyboards.blocking.reading import score

        _last = script, score(script)
    return _last[1]
