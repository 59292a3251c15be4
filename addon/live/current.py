"""The running rehearsal, as panels and operators see it. Importing this costs nothing."""

from typing import Any

status: dict[str, Any] = {}  # the server's newest report; empty when no rehearsal runs


def running() -> bool:
    return bool(status)


def send(message: dict[str, Any]) -> None:
    """To the server, as the director: `{"type": "devices", "do": ...}` reaches `Devices.request`."""


def command(role: str, verb: str, *values: str | float) -> None:
    send({"type": "command", "role": role, "verb": verb, "values": values})


def production_changed() -> None:
    """Has the rehearsal take in an edit at once. Does nothing when none runs."""
