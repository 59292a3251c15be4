"""The pages' files, and which requests may have them."""

import ipaddress
import re
import socket
from http import HTTPStatus
from pathlib import Path

from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from ...storyboards.reference import address_page

_FOLDER = Path(__file__).parents[1] / "pages"
# Not from `mimetypes`: some Windows registries call .js text/plain, and browsers then refuse the modules.
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_HOST = re.compile(r"([a-z0-9._-]{1,253})(:[0-9]{1,5})?")
_POLICY = "default-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "


class Site:
    def __init__(self) -> None:
        # Read once and looked up by name, so that no request's text is ever used as a path.
        self._files = {
            f"/{file.name}": (_TYPES[file.suffix], file.read_bytes())
            for file in _FOLDER.iterdir()
            if file.suffix in _TYPES
        }
        self._files["/"] = self._files["/index.html"]
        computer = socket.gethostname().lower()
        self._names = {"localhost", computer, f"{computer.partition('.')[0]}.local"}

    def refusal(self, request: Request) -> Response | None:
        """A page from elsewhere gives its own Origin; one that has rebound its name to us gives that as the Host."""
        host = " ".join(request.headers.get_all("Host")).lower()
        if not (parts := _HOST.fullmatch(host)) or not (parts[1] in self._names or _is_address(parts[1])):
            return plain(HTTPStatus.FORBIDDEN, "Open this page by the address that the director shows.")
        if [origin.lower() for origin in request.headers.get_all("Origin")] not in ([], [f"http://{host}"]):
            return plain(HTTPStatus.FORBIDDEN, "Only the theater's own page may connect.")
        return None

    def page(self, request: Request) -> Response:
        path = request.path.partition("?")[0]
        if path == "/osc":
            return _response(HTTPStatus.OK, "text/html", address_page().encode(), "style-src 'unsafe-inline'")
        if path not in self._files:
            return plain(HTTPStatus.NOT_FOUND, "There is no such page.")
        # Older Safari does not count a WebSocket as 'self'.
        allowed = (
            f"script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self' ws://{request.headers['Host']}"
        )
        return _response(HTTPStatus.OK, *self._files[path], f"{allowed}; require-trusted-types-for 'script'")


def plain(status: HTTPStatus, text: str) -> Response:
    return _response(status, "text/plain", f"{text}\n".encode())


def _response(status: HTTPStatus, kind: str, body: bytes, allowed: str = "") -> Response:
    headers = {
        "Content-Type": f"{kind}; charset=utf-8",
        "Content-Length": str(len(body)),
        "Content-Security-Policy": _POLICY + allowed,
        "X-Content-Type-Options": "nosniff",
        "Referrer-Policy": "no-referrer",
        "Cache-Control": "no-store",
        "Connection": "close",
    }
    return Response(status.value, status.phrase, Headers(headers), body)


def _is_address(name: str) -> bool:
    try:
        ipaddress.IPv4Address(name)
    except ValueError:
        return False
    return True
