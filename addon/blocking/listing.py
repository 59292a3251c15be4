"""What the Blocking panel lists. It is worked out once for each state of the script, not at each redraw."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

import bpy

from ...storyboards.times import clock
from ..screens import redraw_views
from ..scripts import script_of
from . import revisions
from .scores import score_of

if TYPE_CHECKING:
    from ...storyboards.blocking.model import Beat, Score
    from ...storyboards.blocking.revising import Revision


class Listing:
    def __init__(self, score: "Score", names: dict[str, str], stamp: str = "") -> None:
        from ...storyboards.blocking.model import ERRANDS

        self.score, self.names, self.stamp = score, names, stamp
        self.pending: Revision | None = None
        self.starts: Sequence[float] = ()  # of each beat, then the end of the play
        self.has_moves = any(cue.verb in ERRANDS for beat in score.beats for cue in beat.cues)

    def label(self, beat: "Beat", letters: int) -> str:
        who = " & ".join(self.names.get(role, role) for role in beat.roles)
        text = (f"{who}: {beat.text}" if who else f"({beat.text})" if beat.kind == "direction" else beat.text).replace(
            "\n", " "
        )
        return text[:letters] + "\u2026" * (len(text) > letters) if who or beat.text else "(Cues)"

    @cached_property
    def searchable(self) -> list[str]:
        return [
            f"{self.label(beat, 10**5)} {' '.join(cue.verb for cue in beat.cues)}".casefold()
            for beat in self.score.beats
        ]

    def clock(self, number: int) -> str:
        return f"{clock(self.starts[number])} of {clock(self.starts[-1])}" if number < len(self.starts) else ""


_shown: Listing | None = None


def shown() -> Listing:
    """The last that was worked out, for the parts of a panel that has just done so."""
    return _shown or of(bpy.context.scene)


def of(scene: bpy.types.Scene) -> Listing:
    global _shown
    earlier, score = _shown, score_of(scene)
    if earlier and earlier.score is score:
        return earlier
    names = {role: entry.name for role, entry in script_of(scene).roles.items()}
    _shown = Listing(score, names, str(hash(scene.theater.script.as_string())) if score.beats else "")
    if earlier and len(score.beats) == len(earlier.score.beats):
        _shown.starts = earlier.starts  # until the new times are known, so that the panel does not jump
    _shown.pending = revisions.pending(scene)
    return _shown


def refresh(context: bpy.types.Context) -> Listing:
    """A panel may not change data while it draws, so the list's rows are counted out just afterward."""
    listing = of(context.scene)
    is_stale = len(context.window_manager.theater_blocking.rows) != len(listing.score.beats)
    if is_stale and not bpy.app.timers.is_registered(count_rows):
        bpy.app.timers.register(count_rows)
    return listing


def count_rows() -> None:
    rows, count = bpy.context.window_manager.theater_blocking.rows, len(shown().score.beats)
    if len(rows) > count:
        rows.clear()
    for _ in range(count - len(rows)):
        rows.add()
    redraw_views()
