"""The pages' files. They are the same for every production, so anyone may have them."""

from pathlib import Path

from websockets.http11 import Request, Response

from ....storyboards.reference import address_page
from .routes import File, header

_FOLDER = Path(__file__).parents[2] / "pages"
# Not from `mimetypes`: some Windows registries call .js text/plain, and browsers then refuse the modules.
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_ALLOWED = (
    "script-src 'self'; style-src 'self'; img-src 'self' blob: data:; media-src blob:; "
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
        self._files |= {name.removesuffix(".html"): file for name, file in self._files.items()}
        self._files["/"] = self._files["/index"]

    def page(self, path: str, request: Request) -> Response | None:
        if path == "/osc":
            return File(address_page().encode(), "text/html").answer(request, "style-src 'unsafe-inline'")
        file = self._files.get(path)
        return file.answer(request, _ALLOWED.format(host=header(request, "Host"))) if file else None
