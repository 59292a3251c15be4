"""A program's socket to the rehearsal. It blocks, and mends itself; see rehearsal/server/programs.py for the rules."""

import json
import logging
import secrets
import socket
import ssl
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import Any, TypeVar

from websockets.exceptions import ConnectionClosed, InvalidHandshake, InvalidStatus
from websockets.frames import CloseCode
from websockets.sync.client import ClientConnection, connect

from ..errors import TheaterError
from ..rehearsal import wire
from ..rehearsal.access import is_far
from ..rehearsal.remote.address import address_of

Message = dict[str, Any]
T = TypeVar("T")
_OPENING_SECONDS = 60.0  # a hosted production starts with its first client
_PING, _PING_ANSWERED = 4.0, 5.0
_RETRY_AFTER = 0.25
_LOST = (OSError, ConnectionClosed, InvalidHandshake)
_QUIET = logging.Logger("websockets", logging.CRITICAL)  # a lost line is mended, and needs no traceback


class Connection:
    def __init__(self, link: str, name: str, patience: float, certificate: str | None) -> None:
        self._address, self._patience, self._tls = address_of(link), patience, None
        if self._address.secure:
            try:
                self._tls = ssl.create_default_context(cafile=certificate)
            except OSError as error:
                raise TheaterError(f"{certificate} is no certificate. Give the host's PEM file.") from error
            # The library reads in a thread of its own, which now and then trips over TLS 1.3's session tickets.
            self._tls.maximum_version = ssl.TLSVersion.TLSv1_2
        self._place = self._address.place
        self._hello = {"key": self._address.key, "token": secrets.token_hex(16), "name": name}
        self._number, self._lock, self._closed = 0, threading.RLock(), False
        self.roles: list[str] = []  # claimed again from a server that has forgotten them, such as the next take's
        try:
            self._socket = self._open(_OPENING_SECONDS)
        except _LOST as error:
            reason = error.response.body.decode(errors="replace") if isinstance(error, InvalidStatus) else error
            raise TheaterError(
                f"Cannot reach the rehearsal at {self._place} ({str(reason).strip():.120}). Check that it is running."
            ) from error

    def ask(self, message: Message, picture: bytes | None = None) -> Any:
        """Done exactly once, in order. Returns the answer, or raises the refusal."""
        with self._lock:
            self._number += 1
            text = json.dumps(message | {"number": self._number}, default=float)
            request = text if picture is None else b"\n".join((text.encode(), picture))
            reply = self._persist(lambda: self._exchange(request))
        if "refusal" in reply:
            raise TheaterError(reply["refusal"])
        return reply["answer"]

    def stream(self, message: Message) -> None:
        """For a value that the next one replaces. It waits for no answer."""
        text = json.dumps(message, default=float)
        with self._lock:
            self._persist(lambda: self._socket.send(text))

    def close(self) -> None:
        self._closed = True
        self._socket.close()

    def _exchange(self, request: str | bytes) -> Message:
        try:
            self._socket.send(request)
            return json.loads(self._socket.recv())
        except KeyboardInterrupt:
            self._socket.close(CloseCode.NORMAL_CLOSURE)  # or this answer would be taken for the next request's
            raise

    def _persist(self, attempt: Callable[[], T]) -> T:
        deadline = None
        while not self._closed:
            with suppress(*_LOST):
                if deadline:
                    self._socket = self._open(max(deadline - time.monotonic(), _RETRY_AFTER))
                return attempt()
            if deadline:
                time.sleep(_RETRY_AFTER)
            deadline = deadline or time.monotonic() + self._patience
            if time.monotonic() > deadline:
                raise TheaterError(f"The rehearsal at {self._place} has gone. Start it again, and then this program.")
        raise TheaterError("This connection is closed. Connect again.")

    def _open(self, seconds: float) -> ClientConnection:
        line = socket.create_connection((self._address.host, self._address.port), min(seconds, _PING_ANSWERED))
        with ExitStack() as failing:
            failing.enter_context(line)
            if not self._tls and is_far(line.getpeername()[0]):
                raise TheaterError("That link is not encrypted, and its key would cross the internet. Ask for https.")
            line.settimeout(None)
            opened = failing.enter_context(
                connect(
                    self._address.socket_url(wire.DRIVE_PATH),
                    sock=line,
                    ssl=self._tls,
                    additional_headers={"Authorization": f"Bearer {self._address.key}"},  # wakes a hosted production
                    compression=None,
                    open_timeout=seconds,
                    ping_interval=_PING,
                    ping_timeout=_PING_ANSWERED,
                    close_timeout=1,
                    logger=_QUIET,
                    max_size=wire.LARGEST_MESSAGE,
                )
            )
            try:
                opened.send(json.dumps(self._hello | {"roles": self.roles}))
                opened.recv(seconds)
            except ConnectionClosed as closed:
                if closed.rcvd and closed.rcvd.code == CloseCode.POLICY_VIOLATION:
                    raise TheaterError(closed.rcvd.reason) from None
                raise
            failing.pop_all()
        return opened
