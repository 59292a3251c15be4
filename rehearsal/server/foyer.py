"""Bounds on web connections that have shown no key yet: how many, how long, and how much they may send."""

import asyncio
from collections import Counter
from collections.abc import Callable
from typing import Any

from websockets.asyncio.server import ServerConnection
from websockets.http11 import Response

CAPACITY = 192  # a class opens six each to load the page; Windows can watch only 512 sockets in all
SECONDS = 8.0
LARGEST_GREETING = 32 * 1024
_TLS = b"\x16"
_PIECE = 64 * 1024
_SECONDS_A_PIECE = 30.0


class Foyer:
    def __init__(self, noticed: Callable[[str, str], None]) -> None:
        """`noticed` is told an address and what came from it: "web", "https" or "osc on web"."""
        self.noticed = noticed
        self._deadlines: dict[Visitor, asyncio.TimerHandle] = {}

    def __contains__(self, visitor: "Visitor") -> bool:
        return visitor in self._deadlines

    def enter(self, visitor: "Visitor", seconds: float = SECONDS) -> None:
        """When full, the address with the most connections loses its oldest, so a flood shuts out only itself."""
        self.leave(visitor)
        visitor.received = 0
        if len(self._deadlines) >= CAPACITY:
            crowd = Counter(one.address for one in self._deadlines).most_common(1)[0][0]
            self._eject(next(one for one in self._deadlines if one.address == crowd))
        self._deadlines[visitor] = asyncio.get_running_loop().call_later(seconds, self._eject, visitor)

    def leave(self, visitor: "Visitor") -> None:
        if deadline := self._deadlines.pop(visitor, None):
            deadline.cancel()

    def _eject(self, visitor: "Visitor") -> None:
        self.leave(visitor)
        visitor.transport.abort()


class Visitor(ServerConnection):
    def __init__(self, *arguments: Any, foyer: Foyer, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.address = ""
        self.path = ""
        self.rank = ""  # of the key in its Authorization header
        self._foyer = foyer
        self._greeted = False
        self.received = 0  # since it entered the foyer

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self.address = (transport.get_extra_info("peername") or ("",))[0]
        self._foyer.enter(self)

    def data_received(self, data: bytes) -> None:
        if not self._greeted:
            self._greeted = True
            kind = "https" if data[:1] == _TLS else "web" if data[:1].isalpha() else "osc on web"
            self._foyer.noticed(self.address, kind)
            if kind != "web":  # at once, so that a browser that tried https first goes on to http
                self.transport.abort()
                return
        self.received += len(data)
        if self.received > LARGEST_GREETING and self in self._foyer:
            self.transport.abort()
        else:
            super().data_received(data)

    async def answer(self, response: Response) -> None:
        """In pieces, for as long as it keeps reading; websockets itself would cut a large file short."""
        whole = memoryview(response.serialize())
        for start in range(0, len(whole), _PIECE):
            if self.transport.is_closing():
                break
            self._foyer.enter(self, _SECONDS_A_PIECE)
            self.transport.write(whole[start : start + _PIECE])
            await self.drain()
            await asyncio.sleep(0)  # a fast reader must not hold up a step
        self.transport.close()
        await self.connection_lost_waiter

    def connection_lost(self, exc: Exception | None) -> None:
        self._foyer.leave(self)
        super().connection_lost(exc)
