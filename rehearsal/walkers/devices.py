"""The server's walking devices: serial ports, and phones' sensors over OSC."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ...errors import TheaterError
from .logs import read_log
from .samples import Decoder
from .sources import Looped, Plugged

if TYPE_CHECKING:
    from ..world import World


@dataclass
class _Device:
    role: str
    source: Plugged | Looped
    decoder: Decoder = field(default_factory=Decoder)
    problem: str = ""


class Devices:
    def __init__(self, world: "World") -> None:
        self._world = world
        self._devices: list[_Device] = []

    def request(self, message: dict[str, Any]) -> None:
        """The director's JSON. `{"do": "connect", "devices": [{"port": ..., "role": ...}]}` replaces the set."""
        self.close()
        for wanted in message.get("devices", ()):
            try:
                log = wanted.get("log")
                source = Looped(read_log(Path(log)).samples, log) if log else Plugged(wanted["port"])
                self._devices.append(_Device(wanted["role"], source))
            except TheaterError as error:
                self._world.notify(wanted["role"], str(error))

    def sensor(self, sender: str, role: str, address: str, values: Sequence[object]) -> bool:
        """An OSC message outside /theater, from an admitted sender (role "" if it has none). Was it ours?"""
        return False

    def poll(self) -> None:
        """Called before each step. Never blocks."""
        for device in self._devices:
            try:
                for sample in device.decoder.feed(device.source.read(self._world.steps / 60)):
                    self._world.walkers.feed(device.role, sample)
                    device.problem = ""
            except TheaterError as error:
                if not device.problem:
                    device.problem = str(error)
                    device.decoder.interrupt()
                    self._world.notify(device.role, device.problem)

    def status(self) -> list[dict[str, Any]]:
        """JSON for the director's panel, asked for ten times a second."""
        return [{"role": d.role, "problem": d.problem, "skipped": d.decoder.skipped} for d in self._devices]

    def close(self) -> None:
        for device in self._devices:
            device.source.close()
        self._devices = []
