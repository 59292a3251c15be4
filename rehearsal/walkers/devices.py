"""The server's walking devices: serial ports, and phones' sensors over OSC."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ..world import World


class Devices:
    def __init__(self, world: "World") -> None:
        self._world = world

    def request(self, message: dict[str, Any]) -> None:
        """The director's JSON. `{"do": "connect", "devices": [{"port": ..., "role": ...}]}` replaces the set."""

    def sensor(self, sender: str, role: str, address: str, values: Sequence[object]) -> bool:
        """An OSC message outside /theater, from an admitted sender (role "" if it has none). Was it ours?"""
        return False

    def poll(self) -> None:
        """Called before each step. Never blocks."""

    def status(self) -> list[dict[str, Any]]:
        """JSON for the director's panel, asked for ten times a second."""
        return []

    def close(self) -> None: ...
