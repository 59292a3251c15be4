"""A program's socket to the rehearsal. It blocks, and mends itself; see rehearsal/server/programs.py for the rules.

One thread does all the reading and writing, and answers pings while the program is busy. websockets' threaded client
reads in one thread and writes in another, which a TLS connection does not always survive.
"""

import asyncio
import json
import logging
import os
import secrets
import socket
import ssl
import threading
import time
from collections.abc import Callable, Coroutine
from contextlib import ExitStack, suppress
from functools import cache
from typing import Any, TypeVar

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidHandshake, InvalidStatus
from websockets.frames import CloseCode

from ..errors import TheaterError
from ..rehearsal import wire
from ..rehearsal.admission.access import is_far
from ..rehearsal.remote.address import address_of

Message = dict[str, Any]
T = TypeVar("T")
_OPENING_SECONDS = 60.0  # a hosted production starts with its first client
_PING, _PING_ANSWERED = 4.0, 5.0
_RETRY_AFTER = 0.25
_LOST = (OSError, ConnectionClosed, InvalidHandshake)
_QUIET = logging.Logger("websockets", logging.CRITICAL)  # a lost line is mended, and needs no traceback


@cache
def _background(_process: int) -> asyncio.AbstractEventLoop:
    """One for each process, since a forked one inherits no thread."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="Virtual Theater", daemon=True).start()
    return loop


class _Direct(connect):
    def process_redirect(self, exc: Exception) -> Exception:
        """The key goes only where the link says."""
        return exc


class Connection:
    def __init__(self, link: str, name: str, patience: float, certificate: str | None) -> None:
        self._address, self._patience, self._tls = address_of(link), patience, None
        if self._address.secure:
            try:
                self._tls = ssl.create_default_context(cafile=certificate)
            except OSError as error:
                raise TheaterError(f"{certificate} is no certificate. Give the host's PEM file.") from error
        self._place, self._loop = self._address.place, _background(os.getpid())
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
            self._persist(lambda: self._await(self._socket.send(text)))

    def close(self) -> None:
        self._closed = True
        self._await(self._socket.close())

    def _await(self, work: Coroutine[Any, Any, T]) -> T:
        future = asyncio.run_coroutine_threadsafe(work, self._loop)
        try:
            return future.result()
        finally:
            future.cancel()  # after Ctrl-C

    def _exchange(self, request: str | bytes) -> Message:
        try:
            return json.loads(self._await(_answer(self._socket, request)))
        except KeyboardInterrupt:
            self._await(self._socket.close())  # or this answer would be taken for the next request's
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
            failing.pop_all()
        return self._await(self._greet(line, seconds))

    async def _greet(self, line: socket.socket, seconds: float) -> ClientConnection:
        opened = await _Direct(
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
        with ExitStack() as failing:
            failing.callback(opened.transport.abort)
            try:
                await asyncio.wait_for(_answer(opened, json.dumps(self._hello | {"roles": self.roles})), seconds)
            except ConnectionClosed as closed:
                if closed.rcvd and closed.rcvd.code == CloseCode.POLICY_VIOLATION:
                    raise TheaterError(closed.rcvd.reason) from None
                raise
            failing.pop_all()
        return opened


async def _answer(line: ClientConnection, request: str | bytes) -> str | bytes:
    await line.send(request)
    return await line.recv()
