"""Carries a visitor's bytes to and from a production's process, without reading them."""

import asyncio
from collections.abc import Callable
from typing import cast

from websockets.datastructures import Headers
from websockets.http11 import Request

from ..server.http.foyer import Visitor
from ..server.http.gate import FORWARDING
from ..server.ports import LOOPBACK

_STALLED_SECONDS = 60.0
_CONNECTING_SECONDS = 10.0
_REPLACED = {name.lower() for name in (*FORWARDING, "Host", "Origin")}  # the front door has checked the last two


class _End(asyncio.Protocol):
    """What one end receives, the other sends. One that cannot keep up slows only its own partner."""

    def __init__(self, partner: asyncio.Transport, spoke: Callable[[], None] | None = None) -> None:
        self._partner, self._spoke = partner, spoke
        self._loop = asyncio.get_running_loop()
        self._patience: asyncio.TimerHandle | None = None
        self.lost = self._loop.create_future()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)

    def data_received(self, data: bytes) -> None:
        if self._spoke:
            self._spoke()
            self._spoke = None
        if not self._partner.is_closing():
            self._partner.write(data)

    def pause_writing(self) -> None:
        self._patience = self._loop.call_later(_STALLED_SECONDS, self._transport.abort)
        if not self._partner.is_closing():
            self._partner.pause_reading()

    def resume_writing(self) -> None:
        if self._patience:
            self._patience.cancel()
        if not self._partner.is_closing():
            self._partner.resume_reading()

    def connection_lost(self, exc: Exception | None) -> None:
        if not self._partner.is_closing():
            self._partner.close()
        self.lost.set_result(None)


async def relay(visitor: Visitor, request: Request, path: str, port: int, answered: Callable[[], None]) -> None:
    """Until either hangs up. Nothing is sent to the visitor if the process cannot be reached."""
    headers = Headers((name, value) for name, value in request.headers.raw_items() if name.lower() not in _REPLACED)
    headers["Host"], headers["X-Forwarded-For"] = LOOPBACK, visitor.address
    headers["X-Forwarded-Proto"] = "https" if visitor.secure else "http"
    greeting, near = Request(path, headers).serialize(), visitor.transport
    try:
        async with asyncio.timeout(_CONNECTING_SECONDS):
            far, far_end = await asyncio.get_running_loop().create_connection(
                lambda: _End(near, answered), LOOPBACK, port
            )
    except OSError:
        return
    if near.is_closing():
        far.close()
        return
    near_end = _End(far)
    near_end.connection_made(near)
    near.set_protocol(near_end)
    far.write(greeting)
    await asyncio.wait([near_end.lost, far_end.lost], return_when=asyncio.FIRST_COMPLETED)
    await asyncio.wait([near_end.lost], timeout=_STALLED_SECONDS)  # for what is still on its way
    if not near_end.lost.done():
        near.abort()
    visitor.connection_lost(None)
