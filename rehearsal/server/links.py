"""The Blenders' links. The director's gets the exact state at every step; a remote one gets the thrifty stream."""

import asyncio
import json
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode

from ...errors import TheaterError
from ...storyboards.packing import pack
from .. import snapshot, wire
from ..admission.keys import matches
from ..admission.stage_door import is_local
from ..processes.assistant import Assistant
from ..streaming import mixer
from ..streaming.postures import STEPS_PER_FRAME
from ..streaming.sender import Feed, Round, Sender
from .http.foyer import Visitor
from .http.routes import HOUSE_CLOSED, bearer

if TYPE_CHECKING:
    from .rehearsal import Rehearsal

MOST_REMOTES = 300
_MOST_NEWS = 100_000  # waiting for the director's Blender, which may be rendering for an hour
_MOST_MIXING = 100  # frames that the assistant may owe, after which some are left out
_MOST_SAID = 200  # messages from a remote Blender between two frames; it sends about one a second


class _Director:
    def __init__(self) -> None:
        self.behind = asyncio.Event()
        self.news: list[dict[str, Any]] = []
        self.status: dict[str, Any] | None = None


class Links:
    def __init__(self, rehearsal: "Rehearsal") -> None:
        self._rehearsal = rehearsal
        self._directors: dict[Visitor, _Director] = {}
        self._remotes: dict[Visitor, Feed] = {}
        self._keys: dict[Visitor, str] = {}
        self._said: dict[Visitor, int] = {}
        self._assistant, self._mixing = Assistant(), 0
        self._sender = Sender(rehearsal.world)

    def publish(self, news: list[dict[str, Any]], status: dict[str, Any] | None) -> None:
        """After each step. Nothing here waits for a client, so a slow one holds no one else up."""
        rehearsal = self._rehearsal
        for connection, director in self._directors.items():
            if len(director.news) > _MOST_NEWS or not self._may_direct(connection):
                connection.transport.abort()
                continue
            director.news += news
            director.status = status or director.status
            director.behind.set()
        self._sender.tell(news, status and status | {"scenery": rehearsal.library.index})
        if status and self._remotes:
            revoked = {key for key in set(self._keys.values()) if not rehearsal.door.lets_watch(key)}
            for connection in (one for one, key in self._keys.items() if key in revoked):
                self._remotes[connection].lost = True
        if rehearsal.world.steps % STEPS_PER_FRAME == 1:
            with rehearsal.guard():
                self._stream()

    def close(self) -> None:
        self._assistant.close()

    def _stream(self) -> None:
        bundle, self._said = self._rehearsal.shown_bundle, {}
        for connection, feed in self._remotes.items():
            if feed.lost:
                connection.transport.abort()
        if self._mixing > _MOST_MIXING:
            self._sender.skip()
            return
        state = snapshot.restore(self._rehearsal.shown_state, bundle)
        if due := self._sender.prepare(bundle, state, list(self._remotes.values())):
            self._mixing += 1
            mixed = asyncio.wrap_future(self._assistant.ask(mixer.frames, due.request))
            mixed.add_done_callback(partial(self._deliver, due))

    def _deliver(self, due: Round, mixed: "asyncio.Future[dict[int, bytes]]") -> None:
        self._mixing -= 1
        frames = {}
        with self._rehearsal.guard():
            frames = {} if mixed.cancelled() else mixed.result()
        told = due.deliver(frames)
        for connection, feed in self._remotes.items():
            if feed in told:
                connection.send_now(told[feed])

    async def attend_remote(self, connection: Visitor) -> None:
        assert connection.request
        key = bearer(connection.request)
        if not self._rehearsal.door.lets_watch(key):
            await connection.close(CloseCode.POLICY_VIOLATION, HOUSE_CLOSED)
            return
        if len(self._remotes) >= MOST_REMOTES:
            full = f"This rehearsal already has {MOST_REMOTES} Blenders. Try again later."
            await connection.close(CloseCode.TRY_AGAIN_LATER, full)
            return
        feed = self._remotes[connection] = Feed(connection.rank)
        self._keys[connection], self._rehearsal.library.wanted = key, True
        try:
            async for message in connection:
                self._said[connection] = said = self._said.get(connection, 0) + 1
                if said > _MOST_SAID or isinstance(message, str):
                    raise TheaterError("This link is for watching, and takes nothing else.")
                feed.hear(message)
        except TheaterError as refusal:
            await connection.close(CloseCode.POLICY_VIOLATION, str(refusal))
        except ConnectionClosed:
            pass
        finally:
            del self._remotes[connection], self._keys[connection]

    async def attend_director(self, connection: Visitor) -> None:
        director = self._directors[connection] = _Director()
        informing = asyncio.create_task(self._inform(connection, director))
        try:
            with suppress(ConnectionClosed):
                async for message in connection:
                    if self._may_direct(connection):
                        await self._rehearsal.desk.handle(message, is_local(connection.address))
        finally:
            del self._directors[connection]
            informing.cancel()

    def _may_direct(self, connection: Visitor) -> bool:
        """Only this computer's link outlasts its key, since a director is told the new ones."""
        assert connection.request
        return is_local(connection.address) or matches(bearer(connection.request), self._rehearsal.door.keys.director)

    async def _inform(self, connection: Visitor, director: _Director) -> None:
        """One that is slow misses snapshots, but no news."""
        rehearsal, bundle, clips = self._rehearsal, None, 0
        pictures: dict[str, bytes] = {}
        with suppress(ConnectionClosed):
            while await director.behind.wait():
                director.behind.clear()
                # Gathered in one go, since the world moves on at every await.
                messages: list[str | bytes] = []
                if rehearsal.shown_bundle is not bundle:
                    bundle = rehearsal.shown_bundle
                    messages.append(wire.BUNDLE + pack(replace(bundle, gestures={})))
                messages += [wire.CLIP + pack(clip, squeeze=False) for clip in rehearsal.world.clips[clips:]]
                clips = len(rehearsal.world.clips)
                messages += rehearsal.world.driving.pictures.news(pictures)
                messages.append(wire.SNAPSHOT + rehearsal.shown_state)
                messages += map(json.dumps, filter(None, [*director.news, director.status]))
                director.news, director.status = [], None
                for message in messages:
                    await connection.send(message)
