"""Where OSC cues may go. Scripts come from others, so a cue only names a destination, and the director says on
her own computer where that is."""

import ipaddress

from ...errors import TheaterError
from ...storyboards.folders import read_settings, write_settings
from ...storyboards.names import slug

Address = tuple[str, int]
MOST = 32
_SETTINGS = "osc_destinations"


def approved() -> dict[str, Address]:
    """A damaged file approves nothing."""
    try:
        return {name: _checked(*address) for name, address in read_settings(_SETTINGS).items()}
    except (ValueError, TypeError, OverflowError, TheaterError):
        return {}


def approve(name: str, host: str, port: int) -> None:
    if not 0 < len(slug(name)) <= 40:
        raise TheaterError("A destination needs a short name, such as qlab, for cues to call it by. Type one.")
    destinations = approved() | {slug(name): _checked(host, port)}
    if len(destinations) > MOST:
        raise TheaterError(f"There are already {MOST} destinations. Remove one first.")
    write_settings(_SETTINGS, destinations)


def withdraw(name: str) -> None:
    write_settings(_SETTINGS, {other: address for other, address in approved().items() if other != name})


def address_of(name: str) -> Address:
    """A cue may leave the name out while there is only one destination."""
    destinations = approved()
    if not name and len(destinations) == 1:
        return next(iter(destinations.values()))
    if not name and destinations:
        raise TheaterError(f"An OSC cue with no destination was not sent. Write 'osc {min(destinations)} /...'.")
    if name not in destinations:
        what = f"'{name}' is not" if name else "no destination is"
        raise TheaterError(f"An OSC cue was not sent: {what} approved on this computer. Approve it under OSC Cues.")
    return destinations[name]


def _checked(host: str, port: int) -> Address:
    """Numbers only: looking a name up could stall the rehearsal, and its answer could change."""
    host = str(host).strip()
    try:
        address = ipaddress.IPv4Address("127.0.0.1" if host.lower() == "localhost" else host)
    except ValueError:
        raise TheaterError(f"'{host[:40]}' is not an IP address. Type four numbers, as in 192.168.1.20.") from None
    if address.is_multicast or address.is_unspecified or address.is_reserved or not 0 < int(port) < 65536:
        raise TheaterError(f"{address}, port {port}, is not one computer's address. Type the one that its app shows.")
    return str(address), int(port)
