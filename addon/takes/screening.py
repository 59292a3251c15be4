"""The take that is being replayed, as panels see it. Importing this costs nothing."""

from typing import TYPE_CHECKING

from ..live import current

if TYPE_CHECKING:
    from .replay import Replay

replay: "Replay | None" = None


def showing() -> "Replay | None":
    """A paused replay has no timer to notice that a rehearsal, a bake or the blocking has taken the stage."""
    if replay and not replay.has_the_stage():
        replay.close()
    return replay


def end() -> None:
    """Gives the stage back."""
    from ..live import sweep

    if ended := showing():
        ended.close()
        if not current.viewer():
            sweep.sweep()
