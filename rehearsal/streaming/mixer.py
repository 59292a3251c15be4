"""Puts each client's frame together from the strands that it needs. In a server, an assistant process does this."""

from typing import Any, NamedTuple

import numpy as np

from ...animations.quat import Array
from . import messages
from .channels import Company
from .coding import Coder
from .sight import Sight, nearness

# These count frames, of which there are twenty a second.
_LINGER = 40  # for which an actor who has left the view is still sent, since starting again is dear
_AT_REST = 40  # after which an actor out of view is sent too, since that then costs nothing
_REVIEW = 5


class Request(NamedTuple):
    number: int
    company: Company
    leg: Array
    snapshot: Array
    sights: dict[int, list[tuple[Any, ...]]]  # by stream; one that was not in the last request starts with a key


class Mixer:
    def __init__(self) -> None:
        self._number, self._company = -1, Company((), ())
        self._coder = Coder(self._company)
        self._following: dict[int, bytes] = {}  # a flag for each strand
        self._kept_until: dict[int, Array] = {}  # the frame, for each actor

    def frames(self, request: Request) -> dict[int, bytes]:
        if (request.number, request.company) != (self._number + 1, self._company):
            self._coder, self._following, self._kept_until = Coder(request.company), {}, {}
        self._number, self._company = request.number, request.company
        coder, following = self._coder, self._following
        running = coder.running.copy()
        coder.advance(request.snapshot, request.leg)
        wanted = following
        due = request.number % _REVIEW == 0 or coder.cut.any() or (running != coder.running).any()
        if due or following.keys() != request.sights.keys():
            wanted = self._following = self._choose(request)
        changes = {stream: (following.get(stream, b""), flags) for stream, flags in wanted.items()}
        made = {change: self._frame(*change) for change in set(changes.values())}
        return {stream: made[change] for stream, change in changes.items()}

    def _choose(self, request: Request) -> dict[int, bytes]:
        coder, views = self._coder, list(request.sights.values())
        near = nearness([Sight(*sight) for view in views for sight in view], request.snapshot["actors"]["position"])
        seen = np.logical_or.reduceat(np.isfinite(near), np.cumsum([0, *map(len, views[:-1])]))
        never = np.zeros(len(request.leg), int)
        kept = np.array([self._kept_until.get(stream, never) for stream in request.sights])
        kept[seen] = request.number + _LINGER
        self._kept_until = dict(zip(request.sights, kept))
        wanted = np.tile(coder.running, (len(views), 1))
        for kind in ("detail", "track"):
            wanted[:, coder.strands[kind].numbers] &= (kept > request.number) | (coder.quiet >= _AT_REST)
        return {stream: flags.tobytes() for stream, flags in zip(request.sights, wanted)}

    def _frame(self, before: bytes, now: bytes) -> bytes:
        coder, following, wanted = self._coder, np.frombuffer(before, bool), np.frombuffer(now, bool)
        if not before:
            return b"".join([messages.KEY, messages.NUMBER.pack(self._number), *coder.keys(np.flatnonzero(wanted))])
        parts = [messages.FRAME, *coder.corrections[following & wanted].tolist()]
        if before != now:
            parts += [*coder.keys(np.flatnonzero(wanted & ~following)), *coder.endings[following & ~wanted]]
        return b"".join(parts)


_the_assistants = Mixer()


def frames(request: Request) -> dict[int, bytes]:
    """For an assistant, whose process keeps one mixer between calls."""
    return _the_assistants.frames(request)
