"""Bounds on web connections that have shown no key yet: how many, how long, and how much they may send."""

import asyncio
import ssl
import time
from asyncio.sslproto import SSLProtocol
from collections import Counter
from collections.abc import AsyncIterator, Callable
from typing import Any, cast

from websockets.http11 import Response

from ...admission.stage_door import Quota
from .express import Express

CAPACITY = 192  # a class opens six each to load the page; Windows can watch only 512 sockets in all
SECONDS = 8.0
LARGEST_GREETING = 32 * 1024
_TLS = b"\x16"
_PIECE = 64 * 1024
_SECONDS_A_PIECE = 30.0


class Foyer:
    def __init__(self, noticed: Callable[[str, str], None]) -> None:
        """`noticed` is told an address and what came from it: "web", or one of the causes in trouble.py."""
        self.noticed = noticed
        self._deadlines: dict[Visitor | Porch, asyncio.TimerHandle] = {}

    def __contains__(self, visitor: "Visitor") -> bool:
        return visitor in self._deadlines

    def enter(self, visitor: "Visitor | Porch", seconds: float = SECONDS) -> None:
        """When full, the address with the most connections loses its oldest, so a flood shuts out only itself."""
        self.leave(visitor)
        visitor.received = 0
        if len(self._deadlines) >= CAPACITY:
            crowd = Counter(one.address for one in self._deadlines).most_common(1)[0][0]
            self._eject(next(one for one in self._deadlines if one.address == crowd))
        self._deadlines[visitor] = asyncio.get_running_loop().call_later(seconds, self._eject, visitor)

    def leave(self, visitor: "Visitor | Porch") -> None:
        if deadline := self._deadlines.pop(visitor, None):
            deadline.cancel()

    def _eject(self, visitor: "Visitor | Porch") -> None:
        self.leave(visitor)
        visitor.transport.abort()


class Visitor(Express):
    def __init__(self, *arguments: Any, foyer: Foyer, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.address = ""  # its own, even behind a proxy; never this computer's if it came through one
        self.secure = False  # whether TLS covers its way here
        self.relayed = False
        self.path = ""
        self.rank = ""  # of the key in its Authorization header
        self._foyer = foyer
        self.received = 0  # since it entered the foyer

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self.address, self.secure = _address(transport), bool(transport.get_extra_info("sslcontext"))
        self._foyer.enter(self)

    def data_received(self, data: bytes) -> None:
        self.received += len(data)
        if self.received > LARGEST_GREETING and self in self._foyer:
            self.transport.abort()
        else:
            super().data_received(data)

    async def paced(self, quota: Quota) -> AsyncIterator[str | bytes]:
        """Its messages. Waiting slows a flood at its source, and drops no trigger."""
        async for message in self:
            while not quota.allows(time.monotonic()):
                await asyncio.sleep(1 / quota.rate)
            yield message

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


class Porch(asyncio.Protocol):
    """A connection until its first byte shows what it speaks, so that one port serves both https and http."""

    def __init__(self, visitor: Visitor, foyer: Foyer, tls: ssl.SSLContext | None) -> None:
        self._visitor, self._foyer, self._tls = visitor, foyer, tls
        self.received = 0

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport, self.address = cast(asyncio.Transport, transport), _address(transport)
        self._foyer.enter(self)

    def data_received(self, data: bytes) -> None:
        if data[:1].isalpha():
            self._foyer.leave(self)
            self.transport.set_protocol(self._visitor)
            self._visitor.connection_made(self.transport)
            self._visitor.data_received(data)
        elif data[:1] == _TLS and self._tls and len(data) <= LARGEST_GREETING:
            # Not `start_tls`, which cannot be given bytes that have been read already.
            loop, greeted = asyncio.get_running_loop(), asyncio.Future[None]()
            greeted.add_done_callback(self._greeted)
            layer = SSLProtocol(loop, self._visitor, self._tls, greeted, server_side=True)
            self.transport.set_protocol(layer)
            layer.connection_made(self.transport)
            layer.get_buffer(len(data))[: len(data)] = data
            layer.buffer_updated(len(data))
        else:  # at once, so that a browser that tried https first goes on to http
            self._foyer.noticed(self.address, "https" if data[:1] == _TLS else "osc on web")
            self.transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self._foyer.leave(self)

    def _greeted(self, greeted: "asyncio.Future[None]") -> None:
        self._foyer.leave(self)
        if isinstance(greeted.exception(), ssl.SSLError):
            self._foyer.noticed(self.address, "distrust")


def _address(transport: asyncio.BaseTransport) -> str:
    return (transport.get_extra_info("peername") or ("",))[0]
