"""The web port: a page of addresses for anyone, and the live link for whoever has the director's key."""

import asyncio
import json
import socket
from collections import deque
from contextlib import suppress
from dataclasses import replace
from http import HTTPStatus
from typing import TYPE_CHECKING, Any

from websockets.asyncio.server import Server, ServerConnection, serve
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response

from ...storyboards.packing import pack
from ...storyboards.reference import address_page
from .. import wire
from ..keys import matches
from ..stage_door import is_local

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

    async def listen(self, listener: socket.socket) -> None:
        self._servers.append(
            await serve(
                self._attend,
                sock=listener,
                process_request=self._screen,
                origins=[None],
                compression=None,
                ping_interval=None,  # a busy Blender answers late, and must not be dropped for it
                close_timeout=0.2,
                max_size=wire.LARGEST_MESSAGE,
                server_header=None,
            )
        )

    def stop_listening(self) -> None:
        """Clients that are already linked stay."""
        self._servers[-1].server.close()

    def publish(self, news: list[dict[str, Any]], status: dict[str, Any] | None) -> None:
        """After each step. A slow client misses snapshots, and holds no one else up."""
        for client in self._clients:
            client.news += news
            client.status = status or client.status
            client.behind.set()

    def _screen(self, connection: ServerConnection, request: Request) -> Response | None:
        if request.path == "/":
            response = connection.respond(HTTPStatus.OK, address_page())
            del response.headers["Content-Type"]
            response.headers["Content-Type"] = "text/html; charset=utf-8"
            return response
        if request.path != wire.PATH:
            return connection.respond(HTTPStatus.NOT_FOUND, "There is no such page.\n")
        shown = "".join(request.headers.get_all("Authorization")).removeprefix("Bearer ")
        if not matches(shown, self._rehearsal.door.keys.director):
            return connection.respond(HTTPStatus.FORBIDDEN, "This needs the director's key.\n")
        return None

    async def _attend(self, connection: ServerConnection) -> None:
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
