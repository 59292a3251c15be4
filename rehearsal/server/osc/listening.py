"""The OSC port, for UDP and for TCP, and the ports that trackers send to."""

import asyncio
import socket
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from functools import partial

from ....errors import TheaterError
from ...admission.stage_door import make_room
from .. import ports
from .connections import Connections
from .intake import Intake
from .peers import Peer
from .trackers import MOST_TRACKERS

_READING_BUDGET = 0.004  # seconds, so that a flood cannot hold up a step
_DRAINING_BUDGET = 4.0  # seconds of the processor's time, not of the clock's
_PEERS_KEPT = 1024
_RETRY_SECONDS = 0.5
_BUSY = "Another program has {} port {}. Close it, or choose another port."


class Datagrams:
    """One UDP socket, read in batches."""

    def __init__(self, host: str, port: int, intake: Intake) -> None:
        self.socket, self._intake = ports.open_osc(host, port), intake
        self.host, self.port = self.socket.getsockname()
        self._peers: dict[tuple[str, int], Peer] = {}

    def read(self, budget: float) -> bool:
        """Returns whether the time ran out first."""
        deadline, peers = time.perf_counter() + budget, self._peers
        while time.perf_counter() < deadline:
            try:
                packet, origin = self.socket.recvfrom(65_536)
            except BlockingIOError:
                return False
            except ConnectionError:  # Windows reports here that an earlier reply found no listener
                continue
            if origin not in peers:
                make_room(peers, _PEERS_KEPT)
                host, port = origin
                peers[origin] = Peer(host, host, port, self.port, partial(self._send, host))
            self._intake.receive(packet, peers[origin])
        return True

    def _send(self, host: str, packet: bytes, port: int) -> None:
        with suppress(OSError):
            self.socket.sendto(packet, (host, port))


class OscPorts:
    def __init__(
        self, intake: Intake, connections: Connections, guard: Callable[[], AbstractContextManager[None]]
    ) -> None:
        self._intake, self._connections, self._guard = intake, connections, guard
        self._udp: dict[int, Datagrams] = {}
        self._tcp: socket.socket | None = None
        self._loop: asyncio.AbstractEventLoop | None = None
        self._wanted: set[int] = set()
        self._retry = 0.0

    def bind(self, host: str, port: int) -> None:
        """Only UDP must be free: many other programs like TCP port 9000, and few performers need it."""
        main = Datagrams(host, port, self._intake)
        self.host, self.port, self._udp, self._wanted = main.host, main.port, {main.port: main}, set()
        self._intake.port_problems.clear()
        try:
            self._tcp = ports.open_tcp(self.host, self.port, "OSC")
        except TheaterError:
            self._intake.port_problems[self.port] = _BUSY.format("TCP", self.port) + " UDP works."
        if self.host == ports.LOOPBACK:
            self._connections.close(keep_local=True)

    def listen(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._watch(self._udp[self.port])

    def also_on(self, wanted: set[int]) -> None:
        """A port that another program has is tried again now and then."""
        wanted, now = wanted - {self.port}, time.monotonic()
        if not self._loop or (wanted == self._wanted and now < self._retry):
            return
        for port in self._wanted:
            self._intake.port_problems.pop(port, None)
            if port not in wanted:
                self._drop(port)
        for port in sorted(wanted)[:MOST_TRACKERS]:
            try:
                if port not in self._udp:
                    self._udp[port] = Datagrams(self.host, port, self._intake)
                    self._watch(self._udp[port])
            except TheaterError:
                self._intake.port_problems[port] = _BUSY.format("UDP", port)
        self._wanted, self._retry = wanted, now + _RETRY_SECONDS

    def read(self, budget: float = _READING_BUDGET) -> None:
        """Just before a step, so that nothing which has arrived waits for the next."""
        for datagrams in self._udp.values():
            self._read(datagrams, budget)
        if self._tcp:
            self._connections.accept(self._tcp)
        self._connections.read(budget)

    def drain(self) -> None:
        """Reads all that has arrived, however busy the computer is. Only a flood that never ends is cut off."""
        deadline, more = time.thread_time() + _DRAINING_BUDGET, True
        while more and time.thread_time() < deadline:
            with self._guard():
                if self._tcp:
                    self._connections.accept(self._tcp)
                more = any([self._connections.read(0.1), *(one.read(0.1) for one in self._udp.values())])

    def unbind(self) -> None:
        """TCP connections stay."""
        for port in list(self._udp):
            self._drop(port)
        if self._tcp:
            self._tcp.close()
        self._tcp = None

    def close(self) -> None:
        self.unbind()
        self._connections.close()

    def _watch(self, datagrams: Datagrams) -> None:
        assert self._loop
        self._loop.add_reader(datagrams.socket, self._read, datagrams, _READING_BUDGET)

    def _read(self, datagrams: Datagrams, budget: float) -> None:
        with self._guard():
            datagrams.read(budget)

    def _drop(self, port: int) -> None:
        if datagrams := self._udp.pop(port, None):
            if self._loop:
                self._loop.remove_reader(datagrams.socket)
            datagrams.socket.close()
