"""Where a link leads, and the key that it carries."""

import re
from dataclasses import dataclass, field
from urllib.parse import parse_qs, urlsplit

from ...errors import TheaterError

_SCHEMES = {"http": False, "ws": False, "https": True, "wss": True}
_LINK = re.compile(r"(?i)\b(?:http|ws)s?://[^\s<>\"']+")
_NO_LINK = "That is no link to a rehearsal. Paste the director's whole link, which begins with http."
_NO_KEY = "This link has no key. Paste the director's whole link, with the part after the #."


@dataclass(frozen=True)
class Address:
    host: str
    port: int
    key: str = field(repr=False)
    secure: bool = False
    base: str = ""  # the production's own path, without a slash at its end

    @property
    def place(self) -> str:
        """As the Host header has it."""
        host = f"[{self.host}]" if ":" in self.host else self.host
        return host if self.port == (443 if self.secure else 80) else f"{host}:{self.port}"

    def socket_url(self, path: str) -> str:
        return f"{'wss' if self.secure else 'ws'}://{self.place}{self.base}{path}"


def address_of(text: str) -> Address:
    """The link may stand among the words of the message that it came in."""
    try:
        parts = urlsplit(max(_LINK.findall(text[:4096]), key=lambda link: "key=" in link))
        secure, host = _SCHEMES[parts.scheme], (parts.hostname or "").encode("idna").decode()
        port, base = parts.port or (443 if secure else 80), parts.path.removesuffix("/watch").rstrip("/")
    except ValueError as error:
        raise TheaterError(_NO_LINK) from error
    if not (re.fullmatch(r"[\w.:-]+", host) and re.fullmatch(r"[!-~]*", base)):
        raise TheaterError(_NO_LINK)
    if not (key := re.match(r"[A-Za-z0-9]+", "".join(parse_qs(parts.fragment).get("key", ())))):
        raise TheaterError(_NO_KEY)
    return Address(host, port, key[0].lower(), secure, base)
