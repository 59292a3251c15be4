"""OSC over TCP. Connections are read just before each step, which is as soon as anything can take effect."""

import socket
import time
from collections.abc import Callable
from contextlib import suppress

from ....errors import TheaterError
from ...admission.stage_door import ROLE_QUOTA, StageDoor, is_local
from ...osc.framing import Stream
from ...world import STEP
from .intake import Intake
from .peers import Peer

MOST_CONNECTIONS = 64
MOST_FROM_ONE_HOST = 16
_CHUNK = 16_384
_UNSENT = 65_536  # bytes; an app that reads nothing misses its feedback


class _Connection:
    def __init__(self, line: socket.socket, host: str, source_port: int) -> None:
        line.setblocking(False)
        with suppress(OSError):  # it may have closed already
            line.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            line.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
        self.line, self._stream, self._unsent = line, Stream(), bytearray()
        self.peer = Peer(f"tcp {host}:{source_port}", host, source_port, line.getsockname()[1], self._send, is_tcp=True)
        self.credit = 0.0  # messages. Past its quota a connection waits, and so loses nothing

    def next_packet(self) -> bytes | None:
        """Raises EOFError once it has closed, and all that it sent has been read."""
        if (packet := self._stream.next_packet()) is not None:
            return packet
        try:
            data = self.line.recv(_CHUNK)
        except BlockingIOError:
            return None
        except OSError as error:
            raise EOFError from error
        if not data:
            raise EOFError
        self._stream.feed(data)
        return self._stream.next_packet()

    def flush(self) -> None:
        if self._unsent:
            with suppress(OSError):
                del self._unsent[: self.line.send(self._unsent)]

    def _send(self, packet: bytes, _port: int) -> None:
        if len(self._unsent) < _UNSENT:
            self._unsent += self._stream.frame(packet)
            self.flush()


class Connections:
    def __init__(self, intake: Intake, door: StageDoor, dismiss: Callable[[list[str]], None]) -> None:
        self._intake, self._door, self._dismiss = intake, door, dismiss
        self._open: list[_Connection] = []

    def accept(self, listener: socket.socket) -> None:
        for _ in range(MOST_CONNECTIONS):
            try:
                line, (host, port) = listener.accept()
            except OSError:
                return
            self._open.append(_Connection(line, host, port))
            rivals = [one for one in self._open if one.peer.host == host]
            if len(rivals) > MOST_FROM_ONE_HOST or len(self._open) > MOST_CONNECTIONS:
                # The oldest with no role makes way, and the newcomer has none, so a performer never does.
                crowd = rivals if len(rivals) > MOST_FROM_ONE_HOST else self._open
                self._close(next(one for one in crowd if not self._door.roles_of(one.peer.sender)))

    def read(self, budget: float) -> bool:
        """Returns whether the time ran out first."""
        more = False
        for connection in list(self._open):
            connection.flush()
            try:
                more |= self._read(connection, time.perf_counter() + budget / len(self._open))
            except EOFError:
                self._close(connection)
            except TheaterError as fault:
                self._intake.refuse(connection.peer, fault)
                self._close(connection)
        return more

    def close(self, keep_local: bool = False) -> None:
        for connection in list(self._open):
            if not (keep_local and is_local(connection.peer.host)):
                self._close(connection)

    def _read(self, connection: _Connection, deadline: float) -> bool:
        connection.credit = min(connection.credit + ROLE_QUOTA * STEP, 2 * ROLE_QUOTA)
        while connection.credit > 0 and (packet := connection.next_packet()) is not None:
            messages = self._intake.receive(packet, connection.peer)
            connection.credit -= 0 if is_local(connection.peer.host) else max(messages, 1)
            if time.perf_counter() > deadline:
                return True
        return False

    def _close(self, connection: _Connection) -> None:
        self._open.remove(connection)
        connection.line.close()
        sender = connection.peer.sender
        self._intake.settle()  # or its last `walk` would come after the halt
        self._dismiss(self._door.roles_of(sender))
        self._door.leave(sender)
