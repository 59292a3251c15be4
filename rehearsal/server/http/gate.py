"""The way in at a web port: who a visitor really is, and whether its request may be heard at all."""

import ipaddress
import logging
import re
import socket
from collections.abc import Awaitable, Callable
from functools import partial
from http import HTTPStatus
from typing import Any
from urllib.parse import urlsplit

from websockets.asyncio.server import Server, serve
from websockets.http11 import Request, Response

from ... import wire
from ...admission.access import Access, is_far
from ...admission.stage_door import is_local
from .foyer import Foyer, Porch, Visitor
from .routes import header, plain, redirect

UNKNOWN = "an unknown address"
FORWARDING = ("X-Forwarded-For", "X-Forwarded-Proto", "X-Forwarded-Host", "X-Real-IP", "Forwarded", "Via")
_HOST = re.compile(r"([a-z0-9._-]{1,253})(:[0-9]{1,5})?")
_PATH = re.compile(r"/[!-~]*")
_IN_THE_CLEAR = "This link is not encrypted, so your key would be open to the internet. Ask for an https link."


class Gate:
    def __init__(
        self,
        access: Access,
        noticed: Callable[[str, str], None],
        route: Callable[[Visitor, Request], Awaitable[Response | None]],
        attend: Callable[[Visitor], Awaitable[None]],
    ) -> None:
        """`route` answers a request, or returns None to open a WebSocket for `attend`."""
        # Anyone can open the web port and say nonsense; that is not news.
        logging.getLogger("websockets").setLevel(logging.CRITICAL)
        self.foyer = Foyer(noticed)
        self._access, self._route, self._attend = access, route, attend
        self._tls, self._public = access.tls(), urlsplit(access.public_url)
        computer = socket.gethostname().lower()
        self._names = {"localhost", computer, f"{computer.partition('.')[0]}.local", self._public.hostname}

    async def listen(self, listener: socket.socket, private: bool = False) -> Server:
        """A `private` port is one that no proxy or tunnel has been told of."""

        def connection(*arguments: Any, **options: Any) -> Porch:
            return Porch(Visitor(*arguments, foyer=self.foyer, **options), self.foyer, self._tls)

        return await serve(
            self._attend,  # type: ignore[arg-type]
            sock=listener,
            process_request=partial(self._screen, private or not self._access),
            create_connection=connection,  # type: ignore[arg-type]
            compression=None,
            open_timeout=None,  # the foyer keeps the time
            ping_interval=None,  # a busy Blender answers late, and must not be dropped for it
            close_timeout=0.2,
            max_size=wire.LARGEST_PAGE_MESSAGE,
            server_header=None,
        )

    async def _screen(self, private: bool, visitor: Visitor, request: Request) -> Response | None:
        if is_local(visitor.address) and (not private or any(name in request.headers for name in FORWARDING)):
            self._see_through_proxy(visitor, request)
        # A proxy may leave the public path on, or take it off.
        path, base = request.path.partition("?")[0], self._public.path or "/"
        visitor.path = path[len(base) - 1 :] if path.startswith(base) else path
        response = self._refusal(visitor, request) or await self._route(visitor, request)
        if response:
            await visitor.answer(response)
        return response

    def _see_through_proxy(self, visitor: Visitor, request: Request) -> None:
        """Only a proxy on this computer is believed, and only in what it added itself, which comes last."""
        visitor.address, visitor.relayed = UNKNOWN, True
        if self._tls:  # whatever passed it on could not read it, so the headers are the visitor's own
            return
        claimed, scheme = (header(request, name).rpartition(",")[2].strip() for name in FORWARDING[:2])
        visitor.secure = (scheme.lower() or self._public.scheme) in ("https", "wss")
        if (address := _address(claimed)) and not address.is_loopback:
            visitor.address = str(address)

    def _refusal(self, visitor: Visitor, request: Request) -> Response | None:
        """A page from elsewhere gives its own Origin; one that has rebound its name to us gives that as the Host."""
        host, noticed = header(request, "Host").lower(), partial(self.foyer.noticed, visitor.address)
        parts = _HOST.fullmatch(host)
        if not (parts and (parts[1] in self._names or _address(parts[1])) and _PATH.fullmatch(request.path)):
            noticed("unknown name" if visitor.relayed else "web")
            return plain(HTTPStatus.FORBIDDEN, "Open this page by the address that the director shows.")
        origins = [f"{'https' if visitor.secure else 'http'}://{host}"]
        origins += [f"{self._public.scheme}://{self._public.netloc}"] * bool(self._public.netloc)
        if "Origin" in request.headers and header(request, "Origin").lower() not in origins:
            return plain(HTTPStatus.FORBIDDEN, "Only the theater's own page may connect.")
        if not visitor.secure and not is_local(visitor.address):
            if self._tls:
                return redirect(f"https://{host}{request.path}")
            # The page is refused too, so a browser never comes to send its key.
            if is_far(visitor.address) and not self._access.unencrypted:
                noticed("in the clear")
                return plain(HTTPStatus.FORBIDDEN, _IN_THE_CLEAR)
        noticed("web")
        return None


def _address(text: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        address = ipaddress.ip_address(text.partition("%")[0])
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address
