"""One production of a host: its name, its keys and its OSC port, all of which last from one start to the next."""

import hashlib
import socket
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from ...errors import TheaterError
from ...storyboards.folders import read_settings, write_settings
from ..admission.keys import Keys
from ..server import ports

_PORTS_TRIED = 512
_SETTINGS = "hosted_ports"


@dataclass(frozen=True)
class Listing:
    name: str  # in its address
    identity: str
    file: Path  # a production file, read afresh at each start
    roles: tuple[str, ...]

    def every_key(self) -> set[str]:
        """Read each time, since they may have been revoked."""
        keys = Keys(self.identity)
        return {*keys.shared().values(), *map(keys.role, self.roles)}


def identity_of(place: str) -> str:
    """By where it is kept, not by what the file says: a copy of a production must not open with the same keys."""
    return hashlib.sha256(f"hosted {place}".encode(errors="replace")).hexdigest()[:32]


def open_osc_ports(listings: list[Listing], host: str, first: int) -> list[socket.socket]:
    """Each has the port that it had before, so that layouts go on working. A new one gets the next from `first`."""
    if not first:
        return [ports.open_osc(host, 0) for _ in listings]
    known: dict[str, int] = {}
    with suppress(ValueError, TypeError, OverflowError):
        known = {name: int(port) for name, port in read_settings(_SETTINGS).items()}
    opened = []
    for listing in listings:
        name = f"{listing.identity} from {first}"
        opened.append(ports.open_osc(host, known[name]) if name in known else _next_free(host, first, known))
        known[name] = opened[-1].getsockname()[1]
    write_settings(_SETTINGS, known)
    return opened


def _next_free(host: str, first: int, known: dict[str, int]) -> socket.socket:
    for port in range(first, first + _PORTS_TRIED + len(known)):
        if port not in known.values():
            with suppress(TheaterError):
                return ports.open_osc(host, port)
    return ports.open_osc(host, first)  # which says what is wrong
