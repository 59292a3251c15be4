"""The web port: the pages, their sockets, and the live link for a Blender that has the director's key."""

import asyncio
import json
import socket
import time
from collections import deque
from collections.abc import Awaitable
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
from ..keys import RANKS, matches
from ..stage_door import is_local
from .foyer import Foyer, Visitor
from .phones import Phones, sender_of
from .routes import NO_KEY, Download, Socket, bearer, plain
from .site import Site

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
        self.sockets = {
            wire.PAGE_PATH: Socket(self.phones.attend),
            wire.PATH: Socket(self._link, ("director",), wire.LARGEST_MESSAGE),
        }
        self.downloads: dict[str, Download] = {}  # by the first word of the path; for key-holders only
        self.downloads["scenery"] = rehearsal.library.fetch

    async def listen(self, listener: socket.socket) -> None:
        self._servers.append(
            await serve(
                self._attend,
                sock=listener,
                process_request=self._screen,
                create_connection=partial(Visitor, foyer=self._foyer),  # type: ignore[arg-type]
                compression=None,
                open_timeout=None,  # the foyer keeps the time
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

    def rank(self, shown: str) -> str:
        """Whose key it is, or "" for nobody's. A page that is inside may show its token, since it may have no key."""
        keys = self._rehearsal.door.keys
        for rank in RANKS:
            if matches(shown, getattr(keys, rank)):
                return rank
        phone = self.phones.present.get(sender_of(shown))
        return "page" if phone and phone.inside else ""

    async def _screen(self, connection: ServerConnection, request: Request) -> Response | None:
        assert isinstance(connection, Visitor)
        response = self._site.refusal(request) or await self._route(connection, request)
        if response:
            await connection.answer(response)
        return response

    async def _route(self, visitor: Visitor, request: Request) -> Response | None:
        path = visitor.path = request.path.partition("?")[0]
        folder, _, name = path[1:].partition("/")
        visitor.rank = self.rank(bearer(request))
        if entrance := self.sockets.get(path):
            if entrance.ranks and visitor.rank not in entrance.ranks:
                return plain(HTTPStatus.FORBIDDEN, NO_KEY)
            # Before any frame is read, since the first may be a whole production.
            visitor.protocol.max_message_size = entrance.largest
            return None
        if folder not in self.downloads:
            return self._site.page(path, request)
        if not visitor.rank:
            return plain(HTTPStatus.FORBIDDEN, NO_KEY)
        self._foyer.leave(visitor)
        found = self.downloads[folder](name)
        file = await found if isinstance(found, Awaitable) else found
        return file.answer(request) if file else plain(HTTPStatus.NOT_FOUND, "There is no such file.")

    async def _attend(self, connection: ServerConnection) -> None:
        assert isinstance(connection, Visitor)
        entrance = self.sockets[connection.path]
        if entrance.ranks:
            self._foyer.leave(connection)
        await entrance.attend(connection)

    async def _link(self, connection: Visitor) -> None:
        client = _Client()
        self._clients.add(client)
        informing = asyncio.create_task(self._inform(connection, client))
        try:
            with suppress(ConnectionClosed):
                async for message in connection:
                    await self._rehearsal.desk.handle(message, is_local(connection.address))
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
