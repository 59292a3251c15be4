"""A hosted production as the host sees it: asleep, or a process."""

import multiprocessing
import socket
import sys
import time
from contextlib import suppress
from multiprocessing.process import BaseProcess

from ...errors import TheaterError
from ..admission.keys import Keys
from ..admission.stage_door import is_local
from ..osc import addresses, packets
from ..server import ports
from . import process

_REST_SECONDS = 2.0  # after a failure, so that a broken production is not started over and over
_SILENT_SECONDS = 60.0  # then it is taken to be stuck
_PACKETS_A_LOOK = 64
_SPAWN = multiprocessing.get_context("spawn")  # a fork would inherit every other production's connections


class HostedWorld:
    def __init__(self, terms: process.Terms, osc: socket.socket) -> None:
        """`osc` stays open here, so that nobody takes the port, and the packet that wakes it is not lost."""
        self.terms, self.listing, self.osc = terms, terms.listing, osc
        self.port = 0  # its web port on loopback, while it runs
        self._process: BaseProcess | None = None
        self._rested = 0.0

    def wake(self) -> None:
        if self._process or time.monotonic() < self._rested:
            return
        self._key = Keys(self.listing.identity).director
        try:
            self._line, theirs = _SPAWN.Pipe()
            # It listens already, so the first client simply waits for its answer.
            with theirs, ports.open_tcp(ports.LOOPBACK, 0, "web") as web:
                child = _SPAWN.Process(target=process.main, args=(self.terms, self.osc, web, theirs))
                child.start()
                self._process, self.port, self._heard = child, web.getsockname()[1], time.monotonic()
        except (OSError, TheaterError):
            self._fail("could not be started, since this computer is short of memory or of open files")
        else:
            self._tell(f"started, as process {child.pid}")

    def look(self) -> None:
        """Several times a second."""
        if not self._process:
            self._listen_for_osc()
        elif not self._process.is_alive():
            self.wait()
        elif not self._line.closed:
            with suppress(EOFError, OSError):
                while self._line.poll():
                    self._line.recv_bytes()
                    self._heard = time.monotonic()
            if Keys(self.listing.identity).director != self._key:  # revoked: those who are inside must go too
                self.end()
        if self._process and time.monotonic() - self._heard > _SILENT_SECONDS:
            self._process.kill()

    def end(self) -> None:
        if self._process:
            self._line.close()

    def wait(self) -> None:
        if not (child := self._process):
            return
        child.join(process.CLOSING_SECONDS)
        child.kill()
        child.join()
        self._line.close()
        self._process, self.port = None, 0
        if child.exitcode:
            self._fail("stopped on a fault. What it recorded is kept, and its next client starts it again")
        else:
            self._tell("ended")
        child.close()

    def _fail(self, what: str) -> None:
        self._rested = time.monotonic() + _REST_SECONDS
        self._tell(what)

    def _tell(self, what: str) -> None:
        with suppress(OSError):
            print(f"{self.listing.name}: {what}", file=sys.stderr, flush=True)

    def _listen_for_osc(self) -> None:
        """While it rests, packets are dropped: a gesture that comes late is worse than none."""
        keys: set[str] = set()
        for _ in range(_PACKETS_A_LOOK):
            try:
                packet, (sender, _port) = self.osc.recvfrom(65_536, socket.MSG_PEEK)
                keys = keys or self.listing.every_key()
                if time.monotonic() >= self._rested and _calls(packet, sender, keys):
                    self.wake()
                    return
                self.osc.recv(65_536)
            except BlockingIOError:
                return
            except ConnectionError:  # Windows reports here that an earlier reply found no listener
                with suppress(OSError):
                    self.osc.recv(65_536)


def _calls(packet: bytes, sender: str, keys: set[str]) -> bool:
    """Whether it is a command from this computer, or one that carries a key."""
    with suppress(TheaterError):
        for _, (address, values) in packets.timed(packet)[:8]:
            if addresses.is_ours(address) and address != addresses.ERROR:
                shown = (addresses.read(address).key, *values[:2])
                if is_local(sender) or any(isinstance(key, str) and key.strip().lower() in keys for key in shown):
                    return True
    return False
