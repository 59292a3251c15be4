"""The scene's script as a score."""

from typing import TYPE_CHECKING

import bpy

from ...errors import TheaterError
from ..scripts import script_of

if TYPE_CHECKING:
    from ...storyboards.blocking.model import Beat, Score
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


def chosen(scene: bpy.types.Scene) -> int:
    """The number of the chosen beat, which cuts in the script may have left past the end."""
    if not (count := len(score_of(scene).beats)):
        raise TheaterError("There is no line to block. Import or write a script in the Play panel.")
    return min(scene.theater_blocking.line, count - 1)


def chosen_beat(scene: bpy.types.Scene) -> "Beat":
    return score_of(scene).beats[chosen(scene)]
