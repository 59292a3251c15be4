"""Reads one serial device for a remote Blender, and sends it JSON: each sample, the device's status, and notices."""

import json
import queue
import socket
import sys
import threading
import time
from typing import Any

from ...errors import TheaterError
from . import Fitting
from .kinds import SerialDevice
from .samples import Sample

_POLL, _REPORT = 0.005, 0.2  # seconds
_CLOSEST = 0.018  # between samples that are passed on, since a performer's line has a quota


class _Relay:
    """All that a device needs of a world."""

    device: SerialDevice

    def __init__(self, port: int) -> None:
        self.walkers = self
        self._socket, self._blender = socket.socket(type=socket.SOCK_DGRAM), ("127.0.0.1", port)
        self._passed = 0.0

    def send(self, message: object) -> None:
        self._socket.sendto(json.dumps(message).encode(), self._blender)

    def feed(self, _role: str, sample: Sample, _fitting: Fitting) -> None:
        if abs(sample.time - self._passed) >= _CLOSEST:
            self._passed = sample.time
            self.send([round(value, 2) for value in sample[1:]])

    def gait_of(self, _role: str) -> tuple[float, float]:
        return 0.0, 0.0

    def notify(self, _role: str, text: str) -> None:
        if text != self.device.problem:  # which the status has
            self.send(text)


def main(arguments: list[str]) -> None:
    """Until its standard input closes. Each line there asks for a calibration."""
    relay: Any = _Relay(int(arguments[1]))
    device = relay.device = SerialDevice(relay, "performer", time.monotonic(), arguments[0])
    asked: queue.SimpleQueue[str] = queue.SimpleQueue()
    listening = threading.Thread(target=lambda: list(map(asked.put, sys.stdin)), daemon=True)
    listening.start()
    reported = 0.0
    while listening.is_alive():
        time.sleep(_POLL)
        now = time.monotonic()
        device.poll(now)
        try:
            if not asked.empty() and asked.get():
                device.calibrate(now)
        except TheaterError as refusal:
            relay.send(str(refusal))
        if now - reported > _REPORT:
            reported = now
            relay.send({name: value for name, value in device.status(now).items() if name != "plot"})
