"""Sends the posture stream to the pages that draw the stage. The posing and the coding are done in the booth."""

import itertools
from collections import deque
from collections.abc import Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from ....animations.clip import Clip
from ....animations.quat import Array
from ....storyboards.bundle import Bundle
from ...streaming.postures import STEPS_PER_FRAME, Projector, Ration
from ...streaming.sight import Sight
from ...world import STEPS_PER_SECOND
from ..http.foyer import Visitor
from ..messages import Message

if TYPE_CHECKING:
    from ..rehearsal import Rehearsal

# A page says which frame it has had, since the system's buffers, and a proxy's, would hide a backlog from us.
LONGEST_LAG = 6 * STEPS_PER_SECOND  # more than TCP takes over a packet that is lost twice on a long line
_STRAINED = 2 * STEPS_PER_SECOND
_FEWEST = 12  # actors; no ration is smaller
_SENT_AT_ONCE = 24  # a larger house gets each frame over two steps


@dataclass
class _Viewer:
    sight: Sight
    stream: int = 0  # none while it waits for the page to catch up
    sent: int = 0  # steps
    received: int = 0
    bodies: float = float("inf")  # as many as its line seems to carry


class Postures:
    def __init__(self, rehearsal: "Rehearsal") -> None:
        self._rehearsal = rehearsal
        self._viewers: dict[Visitor, _Viewer] = {}
        self._streams = itertools.count(1)
        self._coming: Future[dict[int, list[bytes]]] | None = None
        self._asked = 0  # the step
        self._outbox: deque[tuple[Visitor, int, int, list[bytes]]] = deque()
        self.detailed = float("inf")  # actors for whose fingers and faces there is time

    def look(self, connection: Visitor, message: Message) -> None:
        """A page's `view` message. The first one starts its stream, and one that says `off` ends it."""
        if message.get("off"):
            self.leave(connection)
            return
        sight, received = Sight.read(message), message.get("received")
        viewer = self._viewers.setdefault(connection, _Viewer(sight))
        viewer.sight = sight
        if isinstance(received, int):
            viewer.received = max(received, viewer.received)

    def leave(self, connection: Visitor) -> None:
        self._viewers.pop(connection, None)

    def step(self) -> None:
        step = self._rehearsal.world.steps
        if self._coming and self._coming.done():
            self._collect(step)
        self._send()
        if self._viewers and not self._coming and step // STEPS_PER_FRAME > self._asked // STEPS_PER_FRAME:
            self._ask(step)

    def _ask(self, step: int) -> None:
        bundle = self._rehearsal.shown_bundle
        for connection, viewer in self._viewers.items():
            self._review(viewer, step, connection.paused, len(bundle.roles))
        ready = [viewer for viewer in self._viewers.values() if viewer.stream]
        if not ready:
            return
        sights = {viewer.stream: tuple(viewer.sight) for viewer in ready}
        short = {viewer.stream: int(viewer.bodies) for viewer in ready if viewer.bodies < len(bundle.roles)}
        ration = Ration(int(min(self.detailed, len(bundle.roles))), short)
        self._coming, self._asked = self._rehearsal.booth.ask(_frame, step, sights, ration), step

    def _review(self, viewer: _Viewer, step: int, blocked: bool, cast: int) -> None:
        """A page that lags gets fewer actors. One far behind gets nothing until it has caught up, then the present."""
        lag = viewer.sent - viewer.received
        if not viewer.stream:
            if lag <= 0 and not blocked:
                viewer.stream, viewer.received = next(self._streams), step
        elif blocked or lag > LONGEST_LAG:
            viewer.stream = 0
        elif lag > _STRAINED:
            viewer.bodies = max(0.98 * min(viewer.bodies, cast), _FEWEST)
        else:
            viewer.bodies += 0.05

    def _collect(self, step: int) -> None:
        assert self._coming
        coming, self._coming, cast = self._coming, None, len(self._rehearsal.world.rows)
        for viewer in self._viewers.values() if coming.exception() else ():
            viewer.stream = 0  # its strands may have moved on without it
        messages = coming.result()
        late = step - self._asked > STEPS_PER_FRAME
        self.detailed = max(0.8 * min(self.detailed, cast), _FEWEST) if late else self.detailed + 0.5
        self._outbox += [
            (connection, viewer.stream, self._asked, messages[viewer.stream])
            for connection, viewer in self._viewers.items()
            if viewer.stream in messages
        ]

    def _send(self) -> None:
        for _ in range(min(len(self._outbox), max(len(self._viewers) // 2 + 1, _SENT_AT_ONCE))):
            connection, stream, step, messages = self._outbox.popleft()
            if (viewer := self._viewers.get(connection)) and viewer.stream == stream:
                viewer.sent = step
                connection.send_now(messages)


_projectors: list[Projector] = []  # in the booth: the one for its bundle


def _frame(
    bundle: Bundle, state: Array, clips: Sequence[Clip], step: int, sights: dict[int, tuple[Any, ...]], ration: Ration
) -> dict[int, list[bytes]]:
    if not _projectors or _projectors[0].bundle is not bundle:
        _projectors[:] = [Projector(bundle)]
    return _projectors[0].frame(step, state, clips, {page: Sight(*one) for page, one in sights.items()}, ration)
