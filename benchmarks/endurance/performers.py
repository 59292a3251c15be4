"""The endurance run's performers. Each is a thread that works a pad, gives triggers, and notes which took effect."""

import json
import math
import os
import random
import select
import socket
import threading
import time
import tty
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from ...rehearsal import osc
from ...rehearsal.admission.keys import Keys
from ...rehearsal.osc.framing import Stream
from ...rehearsal.walkers.marching import march
from ...rehearsal.walkers.samples import encode
from ..networks.namespaces import Host

Trigger = tuple[str, tuple[str | float, ...]]
_EMOTIONS = ("happy", "angry", "fear", "surprise", "disgust", "teasing", "cunning")
_TRIGGERS: list[Trigger] = [("gesture", (name,)) for name in ("wave", "nod", "shrug", "applaud")]
_TRIGGERS += [("say", (line,)) for line in ("Good evening.", "Who goes there?")]
_PAD_INTERVAL, _PATIENCE = 0.05, 2.0
_SERIALS = 2**16


class Venue(NamedTuple):
    address: str
    osc_port: int
    web_port: int
    keys: Keys


@dataclass
class Pair:
    """Any trigger, and then an emotion whose strength is a serial number, by which both are found in the take."""

    triggers: list[Trigger]
    sent: float
    confirmed: bool = False


class Player(threading.Thread):
    def __init__(self, role: str, seed: int) -> None:
        super().__init__(daemon=True)
        self.role, self.chance = role, random.Random(f"{seed} {role}")
        self.absent = self.babbling = self.finished = False


class Performer(Player):
    """It comes back by itself, as apps and pages do, but asks for its role again only where it has to."""

    def __init__(self, role: str, seed: int, host: Host, venue: Venue) -> None:
        super().__init__(role, seed)
        self.pairs: list[Pair] = []
        self.hangs_up = True  # when it is absent; if not it only falls silent, as when Wi-Fi fails
        self.joined = False
        self._host, self._venue = host, venue
        self._emotion, self._tries = 0, 0

    def run(self) -> None:
        with self._host.inside():
            while not self.finished:
                with suppress(OSError, EOFError, WebSocketException), ExitStack() as line:
                    if not self.absent:
                        self._open(line)
                        self._perform()
                time.sleep(0.3)

    def _perform(self) -> None:
        while not (self.finished or (self.absent and self.hangs_up)):
            if self.absent:
                time.sleep(_PAD_INTERVAL)
                continue
            if self.babbling:
                self.babbling = False
                self._babble(self.chance.randbytes(self.chance.randrange(1, 900)))
            emotion = _EMOTIONS[self._emotion % len(_EMOTIONS)]
            mark: Trigger = ("emotion", (emotion, 1 - (len(self.pairs) + 1) / _SERIALS))
            pair, first_try = Pair([self.chance.choice(_TRIGGERS), mark], time.monotonic()), not self._tries
            self.pairs.append(pair)
            self._tries += 1
            for verb, values in pair.triggers:
                self._send(verb, *values)
            if self._work_the_pad(_PATIENCE, self._confirmation(emotion)):
                pair.confirmed = first_try  # after several, there is no telling which one was seen
                self._emotion, self._tries = self._emotion + 1, 0
            self._work_the_pad(self.chance.uniform(0.3, 2.0), lambda _: False)

    def _work_the_pad(self, seconds: float, until: Callable[[Any], bool]) -> bool:
        deadline = time.monotonic() + seconds
        while (now := time.monotonic()) < deadline and not self.absent:
            turn = now + len(self.role) + sum(self.role.encode())
            self._send("walk", 0.5 * math.cos(turn), 0.5 * math.sin(turn))
            time.sleep(_PAD_INTERVAL)
            if any([until(message) for message in self._receive()]):  # noqa: C419 (all are read)
                return True
        return False

    def _open(self, line: ExitStack) -> None:
        raise NotImplementedError

    def _send(self, verb: str, *values: str | float) -> None:
        raise NotImplementedError

    def _babble(self, garbage: bytes) -> None:
        raise NotImplementedError

    def _receive(self) -> list[Any]:
        raise NotImplementedError

    def _confirmation(self, emotion: str) -> Callable[[Any], bool]:
        """An OSC app sees its emotion in the feedback."""
        return lambda message: message.address.endswith("/emotion") and message.values[0] == emotion


class UdpApp(Performer):
    def _open(self, line: ExitStack) -> None:
        self._socket = line.enter_context(self._connected())
        self._join()

    def _connected(self) -> socket.socket:
        line = socket.socket(type=socket.SOCK_DGRAM)
        line.connect((self._venue.address, self._venue.osc_port))
        return line

    def _join(self) -> None:
        while not (self.joined or self.finished):
            self._send("join", self._venue.keys.role(self.role))
            time.sleep(0.3)
            self.joined = bool(self._receive())

    def _send(self, verb: str, *values: str | float) -> None:
        self._babble(osc.encode(f"/theater/{self.role}/{verb}", *values))

    def _babble(self, garbage: bytes) -> None:
        self._socket.send(garbage)

    def _receive(self) -> list[Any]:
        messages: list[Any] = []
        while select.select([self._socket], [], [], 0)[0]:
            for packet in self._packets(self._socket.recv(65_536)):
                messages += osc.decode(packet)
        return messages

    def _packets(self, data: bytes) -> list[bytes]:
        return [data]


class TcpApp(UdpApp):
    def _connected(self) -> socket.socket:
        self._stream, self.joined = Stream(), False
        return socket.create_connection((self._venue.address, self._venue.osc_port), timeout=30)

    def _babble(self, garbage: bytes) -> None:
        self._socket.sendall(self._stream.frame(garbage))

    def _packets(self, data: bytes) -> list[bytes]:
        if not data:
            raise EOFError
        self._stream.feed(data)
        return list(iter(self._stream.next_packet, None))


class Page(Performer):
    def _open(self, line: ExitStack) -> None:
        url = f"ws://{self._venue.address}:{self._venue.web_port}/play"
        self._line = line.enter_context(connect(url, proxy=None, max_queue=None, ping_interval=None, close_timeout=0.1))
        key = "" if self.joined else self._venue.keys.company
        self._tell(type="hello", token=f"the phone of {self.role}".ljust(16), name=f"Phone {self.role}", key=key)
        if not self.joined:
            self._tell(type="claim", role=self.role)
        while self.role not in json.loads(self._line.recv(30)).get("roles", ()):
            pass
        self.joined = True

    def _tell(self, **message: object) -> None:
        self._line.send(json.dumps(message))

    def _send(self, verb: str, *values: str | float) -> None:
        self._tell(type="command", role=self.role, verb=verb, values=values)

    def _babble(self, garbage: bytes) -> None:
        self._line.send(garbage)

    def _receive(self) -> list[Any]:
        messages = []
        with suppress(TimeoutError):
            while True:
                messages.append(json.loads(self._line.recv(0)))
        return messages

    def _confirmation(self, emotion: str) -> Callable[[Any], bool]:
        """A page's ping is answered after all that it sent before."""
        number, self._tries = len(self.pairs), 0
        self._tell(type="ping", at=number, delay=None)
        return lambda message: message["type"] == "pong" and message["at"] == number


class Walker(Player):
    """A walking device on a pty. `port` is a link to it, as /dev/serial/by-id has."""

    def __init__(self, role: str, seed: int, port: Path) -> None:
        super().__init__(role, seed)
        self._port = port

    def run(self) -> None:
        while not self.finished:
            if not self.absent:
                self._march()
            time.sleep(0.1)

    def _march(self) -> None:
        ours, theirs = os.openpty()
        tty.setraw(theirs)
        os.set_blocking(ours, False)
        self._port.symlink_to(os.ttyname(theirs))
        began = time.monotonic()
        for sample in march(24 * 3600.0):
            if self.absent or self.finished:
                break
            time.sleep(max(began + sample.time - time.monotonic(), 0))
            line = encode(sample._replace(heading=sample.time * 60 % 360))
            with suppress(BlockingIOError):  # no server is reading
                os.write(ours, self.chance.randbytes(len(line)) if self.babbling else line)
        self._port.unlink()
        os.close(ours)
        os.close(theirs)
