"""Works out when each line comes. That needs the whole play marked through, so a long one is done between redraws."""

import time
from collections.abc import Iterator
from typing import TYPE_CHECKING

import bpy

from ..live import current
from ..screens import redraw_views

if TYPE_CHECKING:
    from ...rehearsal.playing.walkthrough import Walkthrough
    from .listing import Listing

_SLICE, _UNNOTICED = 0.03, 0.25  # seconds
_work: Iterator[float] = iter(())


def wind(listing: "Listing", walk: "Walkthrough") -> None:
    global _work
    _work = _timing(listing, walk)
    if bpy.app.background:  # which has no timers
        for _ in _work:
            pass
    elif not bpy.app.timers.is_registered(_advance):
        bpy.app.timers.register(_advance, first_interval=_SLICE)


def catch_up(walk: "Walkthrough", number: int) -> None:
    """Marks as far as a line that is wanted now. No panel can be redrawn meanwhile, so the pointer counts."""
    pointer, patience = bpy.context.window_manager, time.monotonic() + _UNNOTICED
    pointer.progress_begin(0, 1)
    try:
        for share in walk.marking(number + 1):
            if time.monotonic() > patience:
                pointer.progress_update(share)
    finally:
        pointer.progress_end()


def stop() -> None:
    if bpy.app.timers.is_registered(_advance):
        bpy.app.timers.unregister(_advance)


def _timing(listing: "Listing", walk: "Walkthrough") -> Iterator[float]:
    yield from walk.marking()
    timing = walk.timing()
    listing.starts = (*timing.starts, timing.total)
    redraw_views()


def _advance() -> float | None:
    """A rehearsal needs the time more."""
    until = time.monotonic() + _SLICE
    for _ in () if current.viewer() else _work:
        if time.monotonic() > until:
            return 0.01
    return None
