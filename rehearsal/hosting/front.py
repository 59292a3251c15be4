"""The one web port of a host. It gives out the pages itself, and passes everything else on by name.

Only a key wakes a production. A name that sleeps and a name that does not exist get the same answers.
"""

import asyncio
import json
import socket
import time
from contextlib import suppress
from http import HTTPStatus
from typing import Any
from urllib.parse import unquote, urlsplit

from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode
from websockets.http11 import Request, Response

from ..admission.access import Access
from ..admission.keys import Keys
from ..server.company.phone import sender_of
from ..server.http.foyer import Visitor
from ..server.http.gate import Gate
from ..server.http.routes import NO_KEY, bearer, plain, redirect
from ..server.http.site import Site
from ..server.messages import parsed
from .relay import relay
from .worlds import HostedWorld

_LOOK_SECONDS = 0.1
_WAKING_SECONDS = 30.0


class FrontDoor:
    def __init__(self, access: Access) -> None:
        self.worlds: dict[str, HostedWorld] = {}
        self.stopping = False
        self._site = Site()
        self._gate = Gate(access, lambda _address, _kind: None, self._route, self._attend)

    async def run(self, listener: socket.socket) -> None:
        """Until `stopping` is set, and every take is closed."""
        await self._gate.listen(listener)
        try:
            while not self.stopping:
                for world in self.worlds.values():
                    world.look()
                await asyncio.sleep(_LOOK_SECONDS)
        finally:
            for world in self.worlds.values():
                world.end()
            for world in self.worlds.values():
                world.wait()

    def _split(self, visitor: Visitor) -> tuple[HostedWorld | None, str]:
        name, slash, rest = visitor.path[1:].partition("/")
        return self.worlds.get(unquote(name).lower()), slash + rest

    async def _route(self, visitor: Visitor, request: Request) -> Response | None:
        world, path = self._split(visitor)
        if visitor.path == "/":
            return plain(HTTPStatus.OK, "This is a Virtual Theater. Open the link that your director gave you.")
        if not path:
            return redirect(f"./{visitor.path[1:]}/")
        if page := self._site.page(path, request):
            return page
        shown = bearer(request).strip().lower()
        if world and shown and not world.port and shown in world.listing.every_key():
            world.wake()
        elif not (world and world.port):
            # A page shows its key in its first message.
            return None if "Upgrade" in request.headers and not shown else plain(HTTPStatus.FORBIDDEN, NO_KEY)
        if world.port:
            foyer, base = self._gate.foyer, urlsplit(world.terms.access.public_url).path
            foyer.enter(visitor, _WAKING_SECONDS)  # once the production answers, its own foyer takes over
            await relay(visitor, request, base + path[1:], world.port, lambda: foyer.leave(visitor))
        return plain(HTTPStatus.SERVICE_UNAVAILABLE, "The production is not running just now. Try again soon.")

    async def _attend(self, visitor: Visitor) -> None:
        """A page at a production that sleeps. It is sent away to come back as soon as there is a stage door."""
        world, _ = self._split(visitor)
        with suppress(ConnectionClosed):
            hello = parsed(await visitor.recv())
            if world and _is_keyed(hello, world):
                world.wake()
            else:
                door = json.dumps({"type": "door", "reason": "wrong key" if hello.get("key") else "no key"})
                while not (world and world.port):
                    await visitor.send(door)
                    await visitor.recv()
            await visitor.close(CloseCode.TRY_AGAIN_LATER)


def _is_keyed(hello: dict[str, Any], world: HostedWorld) -> bool:
    if str(hello.get("key")).strip().lower() in world.listing.every_key():
        return True
    return Keys(world.listing.identity).honours(hello.get("pass"), sender_of(str(hello.get("token"))), time.time())
