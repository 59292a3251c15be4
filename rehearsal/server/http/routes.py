"""What a path of the web port may lead to, and the answers that are sent over HTTP."""

import gzip
import hashlib
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import cached_property
from http import HTTPStatus

from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from ... import wire
from .foyer import Visitor

NO_KEY = "This needs a key of the production. Ask the director for a link."
HOUSE_CLOSED = "The house is not open yet. Ask the director to invite the audience."
NO_PAGE = "There is no such page."
_POLICY = "default-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "


@dataclass(frozen=True)
class Socket:
    """With `ranks`, a key of one of them must come in the Authorization header, and the visitor has left the foyer.

    Without, as for a page, which cannot send that header, `attend` asks for a key and takes it out of the foyer.
    """

    attend: Callable[[Visitor], Awaitable[None]]
    ranks: tuple[str, ...] = ()
    largest: int = wire.LARGEST_PAGE_MESSAGE


@dataclass(frozen=True)
class File:
    """Keep it while its content stays the same, since its tag and its compressed form are worked out once."""

    body: bytes
    kind: str = "application/octet-stream"

    @cached_property
    def tag(self) -> str:
        return f'W/"{hashlib.sha256(self.body).hexdigest()[:24]}"'

    @cached_property
    def zipped(self) -> bytes:
        return gzip.compress(self.body, 1)

    def answer(self, request: Request, allowed: str = "") -> Response:
        """A browser keeps its copy, but asks each time, so a revoked key or an edit counts at once."""
        headers = {"Cache-Control": "private, no-cache", "ETag": self.tag, "Vary": "Accept-Encoding"}
        if self.tag in header(request, "If-None-Match"):
            return response(HTTPStatus.NOT_MODIFIED, self.kind, b"", allowed, headers)
        if self.kind.startswith("text/") and "gzip" in header(request, "Accept-Encoding"):
            return response(HTTPStatus.OK, self.kind, self.zipped, allowed, headers | {"Content-Encoding": "gzip"})
        return response(HTTPStatus.OK, self.kind, self.body, allowed, headers)


def header(request: Request, name: str) -> str:
    return ", ".join(request.headers.get_all(name))


def bearer(request: Request) -> str:
    return header(request, "Authorization").removeprefix("Bearer ")


def plain(status: HTTPStatus, text: str) -> Response:
    return response(status, "text/plain", f"{text}\n".encode())


def redirect(url: str) -> Response:
    return response(HTTPStatus.TEMPORARY_REDIRECT, "text/plain", b"", more={"Location": url})


def response(
    status: HTTPStatus, kind: str, body: bytes, allowed: str = "", more: dict[str, str] | None = None
) -> Response:
    headers = {
        "Content-Type": kind + "; charset=utf-8" * kind.startswith("text/"),
        "Content-Length": str(len(body)),
        "Content-Security-Policy": _POLICY + allowed,
        "X-Content-Type-Options": "nosniff",
        "Referrer-Policy": "no-referrer",
        "Cache-Control": "no-store",
        "Connection": "close",
    }
    return Response(status.value, status.phrase, Headers(headers | (more or {})), body)
