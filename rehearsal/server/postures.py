"""Sends the posture stream to the pages that draw the stage. An assistant does the posing and the coding."""

import itertools
from collections import deque
from concurrent.futures import Future
from dataclasses import dataclass
from typing import TYPE_CHECKING

from websockets.asyncio.server import ServerConnection, broadcast

from ...storyboards.bundle import Bundle
from ..assistant import Assistant
from ..streaming import booth
from ..streaming.postures import STEPS_PER_FRAME, Ration
from ..streaming.sight import Sight
from ..world import STEPS_PER_SECOND
from .phone import Message

if TYPE_CHECKING:
    from .rehearsal import Rehearsal

# A page says which frame it has had, since the system's buffers, and a proxy's, would hide a backlog from us.
LONGEST_LAG = 3 * STEPS_PER_SECOND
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
        self._viewers: dict[ServerConnection, _Viewer] = {}
        self._streams = itertools.count(1)
        self._assistant = Assistant()
        self._bundle: Bundle | None = None  # what the assistant has
        self._clips: set[int] = set()
        self._coming: Future[dict[int, list[bytes]]] | None = None
        self._asked = 0  # the step
        self._outbox: deque[tuple[ServerConnection, int, int, list[bytes]]] = deque()
        self.detailed = float("inf")  # actors for whose fingers and faces there is time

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

    def close(self) -> None:
        self._assistant.close()

    def step(self) -> None:
        step = self._rehearsal.world.steps
        if self._coming and self._coming.done():
            self._collect(step)
        self._send()
        # The links' turn comes first in each three steps, so the other two are free for the sending.
        if self._viewers and not self._coming and (step - 1) // STEPS_PER_FRAME > (self._asked - 1) // STEPS_PER_FRAME:
            self._ask(step)

    def _ask(self, step: int) -> None:
        world, bundle = self._rehearsal.world, self._rehearsal.shown_bundle
        for connection, viewer in self._viewers.items():
            self._review(viewer, step, connection.paused, len(bundle.roles))
        ready = [viewer for viewer in self._viewers.values() if viewer.stream]
        if not ready:
            return
        if bundle is not self._bundle:
            self._assistant.ask(booth.restage, Bundle(roles=bundle.roles, plan=bundle.plan))
        in_use = booth.clips_in_use(world.actors)
        clips = {index: None if index in self._clips else world.clips[index] for index in in_use}
        sights = {viewer.stream: tuple(viewer.sight) for viewer in ready}
        short = {viewer.stream: int(viewer.bodies) for viewer in ready if viewer.bodies < len(bundle.roles)}
        ration = Ration(int(min(self.detailed, len(bundle.roles))), short)
        self._coming = self._assistant.ask(booth.frame, step, self._rehearsal.shown_state, clips, sights, ration)
        self._bundle, self._clips, self._asked = bundle, in_use, step

    def _review(self, viewer: _Viewer, step: int, blocked: bool, cast: int) -> None:
        """A page that falls behind gets nothing until it has caught up, and then the present, with fewer actors."""
        if not viewer.stream:
            if viewer.received >= viewer.sent and not blocked:
                viewer.stream, viewer.received = next(self._streams), step
        elif blocked or viewer.sent - viewer.received > LONGEST_LAG:
            viewer.stream, viewer.bodies = 0, max(min(viewer.bodies, cast) / 2, _FEWEST)
        elif viewer.sent - viewer.received < LONGEST_LAG / 3:
            viewer.bodies += 0.05

    def _collect(self, step: int) -> None:
        assert self._coming and self._bundle
        coming, self._coming, cast = self._coming, None, len(self._bundle.roles)
        if coming.exception():
            self._bundle, self._clips = None, set()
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
                for message in messages:
                    broadcast([connection], message)
