"""A walking device on this computer, for a role in a distant rehearsal. A process reads it, as the server would."""

import json
import os
import socket
import subprocess
from contextlib import suppress
from typing import Any

from ...errors import TheaterError
from ...rehearsal.processes.launching import WINDOWLESS, command_to_run, environment
from ..live import current
from ..screens import redraw_views

_READER_GONE = "The walking device is no longer being read. Choose its port again."


class WalkingDevice:
    def __init__(self, port: str) -> None:
        self.report: dict[str, Any] = {}  # as `Device.status` gives it
        self._socket = socket.socket(type=socket.SOCK_DGRAM)
        self._socket.bind(("127.0.0.1", 0))
        self._socket.setblocking(False)
        command = [*command_to_run("rehearsal.walkers.relay"), port, str(self._socket.getsockname()[1])]
        self._process = subprocess.Popen(command, env=environment(), stdin=subprocess.PIPE, creationflags=WINDOWLESS)

    def poll(self, role: str) -> None:
        with suppress(BlockingIOError):
            while True:
                match json.loads(self._socket.recv(65_536)):
                    case [*hips] if role:
                        current.command(role, "hips", *hips)
                    case str(notice):
                        current.message = notice
                    case {**report}:
                        self._show(report)
        if self._process.poll() is not None:
            self._show({"problem": _READER_GONE})

    def calibrate(self) -> None:
        try:
            os.write(self._process.stdin.fileno(), b"calibrate\n")
        except OSError as error:
            raise TheaterError(_READER_GONE) from error

    def close(self) -> None:
        self._process.kill()
        self._process.communicate()
        self._socket.close()

    def _show(self, report: dict[str, Any]) -> None:
        if report != self.report:
            self.report = report
            redraw_views()
