"""The web port: the pages, their sockets, and the live link for a Blender that has the director's key."""

import asyncio
import json
import socket
import time
from collections import deque
from contextlib import suppress
from dataclasses import replace
from functools import partial
from http import HTTPStatus
from typing import TYPE_CHECKING, Any

from websockets.asyncio.server import Server, ServerConnection, serve
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response

from ...storyboards.packing import pack
from .. import wire
from ..keys import matches
from ..stage_door import is_local
from .foyer import Foyer, Visitor
from .phones import Phones
from .site import Site, plain

if TYPE_CHECKING:
    from .rehearsal import Rehearsal

_NEWS_KEPT = 256


class _Client:
    def __init__(self) -> None:
        self.behind = asyncio.Event()
        self.news: deque[dict[str, Any]] = deque(maxlen=_NEWS_KEPT)
        self.status: dict[str, Any] | None = None


class Web:
    def __init__(self, rehearsal: "Rehearsal") -> None:
        self._rehearsal = rehearsal
        self._clients: set[_Client] = set()
        self._servers: list[Server] = []
        self._site = Site()
        self._foyer = Foyer(self._noticed)
        self._strays: socket.socket | None = None
        self.phones = Phones(rehearsal, self._foyer)

    async def listen(self, listener: socket.socket) -> None:
        self._servers.append(
            await serve(
                self._attend,
                sock=listener,
                process_request=self._screen,
                create_connection=partial(Visitor, foyer=self._foyer),  # type: ignore[arg-type]
                compression=None,
                ping_interval=None,  # a busy Blender answers late, and must not be dropped for it
                close_timeout=0.2,
                max_size=wire.LARGEST_PAGE_MESSAGE,
                server_header=None,
            )
        )
        self._watch_for_strays(listener.getsockname())

    def stop_listening(self) -> None:
        """Clients that are already linked stay."""
        self._servers[-1].server.close()
        if self._strays:
            asyncio.get_running_loop().remove_reader(self._strays)
            self._strays.close()
            self._strays = None

    def publish(self, news: list[dict[str, Any]], status: dict[str, Any] | None) -> None:
        """After each step. A slow client misses snapshots, and holds no one else up."""
        for client in self._clients:
            client.news += news
            client.status = status or client.status
            client.behind.set()
        if self.phones.present:  # after the Blenders, whose picture is the one that everybody watches
            asyncio.get_running_loop().call_soon(self._serve_phones)

    def _serve_phones(self) -> None:
        with self._rehearsal.guard():
            self.phones.step()

    def _noticed(self, address: str, kind: str) -> None:
        self._rehearsal.desk.trouble.notice(address, kind, time.monotonic())

    def _watch_for_strays(self, place: tuple[str, int]) -> None:
        """The web port's number is the one on show, so OSC apps get pointed at it. Nothing is read or answered."""
        strays = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)

        def notice() -> None:
            with suppress(OSError):
                self._noticed(strays.recvfrom(65_536)[1][0], "osc on web")

        try:
            strays.bind(place)
        except OSError:
            strays.close()
            return
        strays.setblocking(False)
        self._strays = strays
        asyncio.get_running_loop().add_reader(strays, notice)

    def _screen(self, connection: ServerConnection, request: Request) -> Response | None:
        if refusal := self._site.refusal(request):
            return refusal
        if request.path == wire.PAGE_PATH:
            return None
        if request.path != wire.PATH:
            return self._site.page(request)
        shown = "".join(request.headers.get_all("Authorization")).removeprefix("Bearer ")
        if not matches(shown, self._rehearsal.door.keys.director):
            return plain(HTTPStatus.FORBIDDEN, "This needs the director's key.")
        # Before any frame is read, since the first may be a whole production.
        connection.protocol.max_message_size = wire.LARGEST_MESSAGE
        return None

    async def _attend(self, connection: ServerConnection) -> None:
        assert isinstance(connection, Visitor) and connection.request
        if connection.request.path == wire.PAGE_PATH:
            await self.phones.attend(connection)
            return
        self._foyer.leave(connection)
        client = _Client()
        self._clients.add(client)
        informing = asyncio.create_task(self._inform(connection, client))
        try:
            with suppress(ConnectionClosed):
                async for message in connection:
                    await self._rehearsal.desk.handle(message, is_local(connection.remote_address[0]))
        finally:
            self._clients.remove(client)
            informing.cancel()

    async def _inform(self, connection: ServerConnection, client: _Client) -> None:
        rehearsal, bundle, clips = self._rehearsal, None, 0
        with suppress(ConnectionClosed):
            while await client.behind.wait():
                client.behind.clear()
                # Gathered in one go, since the world moves on at every await.
                messages: list[str | bytes] = []
                if rehearsal.shown_bundle is not bundle:
                    bundle = rehearsal.shown_bundle
                    messages.append(wire.BUNDLE + pack(replace(bundle, gestures={})))
                messages += [wire.CLIP + pack(clip) for clip in rehearsal.world.clips[clips:]]
                clips = len(rehearsal.world.clips)
                messages.append(wire.SNAPSHOT + rehearsal.shown_state)
                messages += map(json.dumps, filter(None, [*client.news, client.status]))
                client.news.clear()
                client.status = None
                for message in messages:
                    await connection.send(message)
