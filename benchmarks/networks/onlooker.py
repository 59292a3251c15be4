"""A remote Blender's link, without the Blender."""

import time
from contextlib import suppress
from typing import Any

from websockets.sync.client import connect

from ...rehearsal import wire
from ...rehearsal.streaming.receiver import Receiver


class Onlooker:
    def __init__(self, host: str, port: int, key: str) -> None:
        self.receiver = Receiver()
        self.news: list[dict[str, Any]] = []
        self.heard: list[str | bytes] = []
        self._address, self._headers = f"ws://{host}:{port}{wire.REMOTE_PATH}", {"Authorization": f"Bearer {key}"}
        self.dial()

    def dial(self) -> None:
        self.socket = connect(
            self._address,
            additional_headers=self._headers,
            proxy=None,
            ping_interval=None,
            max_queue=None,
            close_timeout=0,
        ).__enter__()
        self.receiver.connected()

    def poll(self) -> Receiver:
        with suppress(TimeoutError):
            while True:
                self.heard.append(self.socket.recv(0))
                self.receiver.receive(self.heard[-1], time.monotonic())
        self.now = time.monotonic()
        self.news += self.receiver.advance(self.now)
        for message in self.receiver.outgoing():
            self.socket.send(message)
        return self.receiver
