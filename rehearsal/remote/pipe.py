"""One TCP connection, with TLS where its address asks for it, from the look-up of the name onward."""

import errno
import ipaddress
import select
import socket
import ssl
import subprocess
import sys
import time
from collections.abc import Generator
from contextlib import suppress
from functools import cache

from ...errors import TheaterError
from ..admission.access import is_far
from ..processes.launching import WINDOWLESS
from .address import Address

CONNECTING_SECONDS = 6.0  # for each of a name's addresses
_LOOKING_SECONDS, _BUSY_SECONDS = 15.0, 1.0
_MOST_AT_ONCE = 8 << 20  # bytes in one poll
_NOT_YET = (BlockingIOError, ssl.SSLWantReadError, ssl.SSLWantWriteError)
_LOOK_UP = "import socket, sys; print(*(one[4][0] for one in socket.getaddrinfo(sys.argv[1], 0, type=1)[:8]))"
_found: dict[str, list[str]] = {}  # each name's addresses, until they fail
_trust = cache(ssl.create_default_context)  # Blender points $SSL_CERT_FILE at the authorities that it ships


class LostError(TheaterError):
    """A failure that another try may get past."""


class Pipe:
    def __init__(self, address: Address) -> None:
        self.is_open, self.ended = False, False
        self.heard = self._polled = time.monotonic()
        self.outgoing = bytearray()
        self._address = address
        self._socket: socket.socket | None = None
        self._opening = self._open()

    def exchange(self) -> bytes:
        """Sends what it can, and returns what has come. The other end's last words come before `ended` is set."""
        # While Blender was too busy to ask, the other end had nothing to answer.
        self.heard += max(time.monotonic() - self._polled - _BUSY_SECONDS, 0.0)
        self._polled = time.monotonic()
        if not self.is_open:
            self.is_open = next(self._opening, True)
            self.heard = time.monotonic()
        received = bytearray()
        if self.is_open and self._socket:
            self.flush()
            try:
                while len(received) < _MOST_AT_ONCE and not self.ended:
                    data = self._socket.recv(1 << 20)
                    received += data
                    self.heard, self.ended = time.monotonic(), not data
            except _NOT_YET:
                pass
            except OSError:
                self.ended = True
        return bytes(received)

    def flush(self) -> None:
        with suppress(OSError):  # the rest goes at the next exchange, which also finds out if it has ended
            while self.outgoing and self.is_open and self._socket:
                del self.outgoing[: self._socket.send(self.outgoing[: 1 << 20])]

    def close(self) -> None:
        self._opening.close()
        if self._socket:
            self._socket.close()

    def _open(self) -> Generator[bool]:
        address, fault = self._address, 0
        if address.host not in _found:
            yield from _look_up(address.host)
        candidates = _found.pop(address.host)
        for candidate in candidates:
            if not address.secure and is_far(candidate):
                raise TheaterError("This link is not encrypted, so its key would cross the internet. Ask for https.")
            fault = yield from self._connect(candidate)
            if not fault:
                _found[address.host] = [candidate]
                break
        if fault == errno.ECONNREFUSED:
            raise LostError(f"No rehearsal is open at {address.place}. Ask the director to start it and invite you.")
        if fault:
            raise LostError(f"{address.place} does not answer. Check your network; a firewall may be in the way.")
        if address.secure:
            yield from self._secure()

    def _connect(self, host: str) -> Generator[bool, None, int]:
        """Returns the error's number, or 0."""
        if self._socket:
            self._socket.close()
        try:
            line = self._socket = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET)
            line.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            line.setblocking(False)
            with suppress(BlockingIOError):
                line.connect((host, self._address.port))
        except OSError as error:
            return error.errno or errno.ETIMEDOUT
        deadline = time.monotonic() + CONNECTING_SECONDS
        while not any(select.select([], [line], [line], 0)):
            if time.monotonic() > deadline:
                return errno.ETIMEDOUT
            yield False
        return line.getsockopt(socket.SOL_SOCKET, socket.SO_ERROR)

    def _secure(self) -> Generator[bool]:
        assert self._socket
        plain, host, deadline = self._socket, self._address.host, time.monotonic() + 2 * CONNECTING_SECONDS
        try:
            line = self._socket = _trust().wrap_socket(plain, server_hostname=host, do_handshake_on_connect=False)
            while time.monotonic() < deadline:
                with suppress(*_NOT_YET):
                    return line.do_handshake()
                yield False
        except ssl.SSLCertVerificationError as error:
            flaw = error.verify_message.rstrip(".")
            raise TheaterError(f"The certificate of {host} is not trusted ({flaw}). Tell the director.") from error
        except OSError as error:
            raise LostError(f"{self._address.place} does not speak https. Check the link with the director.") from error
        raise LostError(f"{self._address.place} has stopped answering. Check your network.")


def _look_up(host: str) -> Generator[bool]:
    """In another process, since the system's resolver blocks."""
    with suppress(ValueError):
        _found[host] = [str(ipaddress.ip_address(host))]
        return
    command, deadline = [sys.executable, "-I", "-S", "-c", _LOOK_UP, host], time.monotonic() + _LOOKING_SECONDS
    quiet = subprocess.DEVNULL
    with subprocess.Popen(
        command, stdin=quiet, stdout=subprocess.PIPE, stderr=quiet, creationflags=WINDOWLESS
    ) as asking:
        try:
            while asking.poll() is None and time.monotonic() < deadline:
                yield False
        finally:
            asking.kill()
        addresses = asking.communicate()[0].decode().split()
    if not addresses:
        raise LostError(f"No computer is known as {host}. Check the link, and your network.")
    _found[host] = sorted(addresses, key=lambda address: ":" in address)  # our own server listens on IPv4
