"""Sends the posture stream to the pages that draw the stage."""

import itertools
from dataclasses import dataclass
from typing import TYPE_CHECKING

from websockets.asyncio.server import ServerConnection, broadcast

from ...storyboards.bundle import Bundle
from .. import snapshot
from ..streaming.postures import STEPS_PER_FRAME, Projector
from ..streaming.sight import Sight
from .phone import Message

if TYPE_CHECKING:
    from .rehearsal import Rehearsal

# A page says which frame it has had, since the system's buffers, and a proxy's, would hide a backlog from us.
_LONGEST_LAG = 180  # steps


@dataclass
class _Viewer:
    sight: Sight
    stream: int = 0  # none while it waits for the page to catch up
    sent: int = 0  # steps
    received: int = 0


class Postures:
    def __init__(self, rehearsal: "Rehearsal") -> None:
        self._rehearsal = rehearsal
        self._viewers: dict[ServerConnection, _Viewer] = {}
        self._streams = itertools.count(1)
        self._bundle: Bundle | None = None

    def look(self, connection: ServerConnection, message: Message) -> None:
        """A page's `view` message. The first one starts its stream, and one that says `off` ends it."""
        if message.get("off"):
            self.leave(connection)
            return
        sight, received = Sight.read(message), message.get("received")
        viewer = self._viewers.setdefault(connection, _Viewer(sight))
        viewer.sight = sight
        if isinstance(received, int):
            viewer.received = max(received, viewer.received)

    def leave(self, connection: ServerConnection) -> None:
        self._viewers.pop(connection, None)

    def step(self) -> None:
        rehearsal, step = self._rehearsal, self._rehearsal.world.steps
        if step % STEPS_PER_FRAME:
            return
        for connection, viewer in self._viewers.items():
            if viewer.sent - viewer.received > _LONGEST_LAG or connection.paused:
                viewer.stream = 0
            elif not viewer.stream and viewer.received >= viewer.sent:
                viewer.stream, viewer.received = next(self._streams), step
        ready = {connection: viewer for connection, viewer in self._viewers.items() if viewer.stream}
        if not ready:
            return
        if rehearsal.shown_bundle is not self._bundle:
            self._bundle, self._projector = rehearsal.shown_bundle, Projector(rehearsal.shown_bundle)
        sights = {viewer.stream: viewer.sight for viewer in ready.values()}
        state = snapshot.restore(rehearsal.shown_state, self._bundle)
        messages = self._projector.frame(step, state, rehearsal.world.clips, sights)
        for connection, viewer in ready.items():
            viewer.sent = step
            for message in messages[viewer.stream]:
                broadcast([connection], message)
