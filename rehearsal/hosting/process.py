"""What runs in a hosted production's own process."""

import asyncio
import os
import socket
import sys
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, replace
from multiprocessing.connection import Connection
from pathlib import Path

from ...errors import TheaterError
from ...storyboards import production
from ..admission.access import Access
from ..server import ports, running
from .listing import Listing

CLOSING_SECONDS = 15.0
_PULSE = 0.25


@dataclass(frozen=True)
class Terms:
    listing: Listing
    takes: Path
    access: Access
    linger: float  # seconds after its last client


def main(terms: Terms, osc: socket.socket, web: socket.socket, host: Connection) -> None:
    """It tells `host` that it is alive, and ends when that closes, however the host went."""
    ports.inherited |= {"OSC": osc, "web": web}
    osc.setblocking(False)
    try:
        _serve(terms, osc.getsockname(), host)
    except (TheaterError, OSError) as error:
        reason = error if isinstance(error, TheaterError) else f"Cannot read {terms.listing.file}. Put it back."
        sys.exit(f"{terms.listing.name}: {reason}")


def _serve(terms: Terms, osc_place: tuple[str, int], host: Connection) -> None:
    read = production.read(terms.listing.file)
    hosted = replace(read, bundle=replace(read.bundle, production_id=terms.listing.identity))
    rehearsal = running.rehearsal_of(hosted, *osc_place, 0, terms.takes, terms.access)

    def pulse(attended: float) -> None:
        now = time.monotonic()
        attended = now if rehearsal.web.attended else max(attended, rehearsal.intake.heeded)
        if now - attended > terms.linger:
            rehearsal.stopping = True
        with suppress(OSError):
            host.send_bytes(b"")
        asyncio.get_running_loop().call_later(_PULSE, pulse, attended)

    def wait_for_the_host() -> None:
        with suppress(EOFError, OSError):
            host.recv_bytes()
        # Even one that is stuck must not outlive the host.
        last_resort = threading.Timer(CLOSING_SECONDS, os._exit, [1])
        last_resort.daemon = True
        last_resort.start()

    running.run(rehearsal, lambda: pulse(time.monotonic()), wait_for_the_host)
