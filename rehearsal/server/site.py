"""The pages' files, and which requests may have them."""

import ipaddress
import re
import socket
from http import HTTPStatus
from pathlib import Path

from websockets.http11 import Request, Response

from ...storyboards.reference import address_page
from .routes import File, header, plain

_FOLDER = Path(__file__).parents[1] / "pages"
# Not from `mimetypes`: some Windows registries call .js text/plain, and browsers then refuse the modules.
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_HOST = re.compile(r"([a-z0-9._-]{1,253})(:[0-9]{1,5})?")
_ALLOWED = (
    "script-src 'self'; style-src 'self'; img-src 'self' blob:; media-src blob:; "
    "connect-src 'self' blob: ws://{host} wss://{host}; "  # older Safari does not count a WebSocket as 'self'
    "require-trusted-types-for 'script'"
)


class Site:
    def __init__(self) -> None:
        # Read once and looked up by name, so that no request's text is ever used as a path.
        self._files = {
            f"/{file.relative_to(_FOLDER).as_posix()}": File(file.read_bytes(), _TYPES[file.suffix])
            for file in _FOLDER.rglob("*")
            if file.suffix in _TYPES
        }
        self._files["/"] = self._files["/index.html"]
        computer = socket.gethostname().lower()
        self._names = {"localhost", computer, f"{computer.partition('.')[0]}.local"}

    def refusal(self, request: Request) -> Response | None:
        """A page from elsewhere gives its own Origin; one that has rebound its name to us gives that as the Host."""
        host = header(request, "Host").lower()
        if not (parts := _HOST.fullmatch(host)) or not (parts[1] in self._names or _is_address(parts[1])):
            return plain(HTTPStatus.FORBIDDEN, "Open this page by the address that the director shows.")
        if [origin.lower() for origin in request.headers.get_all("Origin")] not in ([], [f"http://{host}"]):
            return plain(HTTPStatus.FORBIDDEN, "Only the theater's own page may connect.")
        return None

    def page(self, path: str, request: Request) -> Response:
        if path == "/osc":
            return File(address_page().encode(), "text/html").answer(request, "style-src 'unsafe-inline'")
        if path not in self._files:
            return plain(HTTPStatus.NOT_FOUND, "There is no such page.")
        return self._files[path].answer(request, _ALLOWED.format(host=header(request, "Host")))


def _is_address(name: str) -> bool:
    try:
        ipaddress.IPv4Address(name)
    except ValueError:
        return False
    return True
