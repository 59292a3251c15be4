"""The running rehearsal, as panels and operators see it. Importing this costs nothing."""

import time
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from ..remote.visit import Visit
    from .session import Session
    from .viewer import Viewer

LONGEST_LOG = 100


class Entry(NamedTuple):
    clock: str
    text: str
    times: int

    def __str__(self) -> str:
        return f"{self.clock}  {self.text}" + f" ({self.times} times)" * (self.times > 1)


session: "Session | None" = None
visit: "Visit | None" = None  # to a rehearsal on another computer; never beside a session
status: dict[str, Any] = {}  # the server's newest report; empty when no rehearsal runs
message = ""  # the newest problem, for the Rehearse panel
log: list[Entry] = []  # of the newest rehearsal's faults and what came of them, oldest first
invited = False  # it lasts from take to take, until another file is opened
house_open = False  # so does this
code_shown = False
address = ""  # of this computer's, the one in the QR code
hints: dict[int, list[str]] = {}  # the keys that work in an area, by its pointer


def running() -> bool:
    return session is not None


def viewer() -> "Viewer | None":
    return session or visit


def note(text: str) -> None:
    """Adds to the log. What is said again and again takes one line, so that it pushes nothing else out."""
    times = log.pop().times if log and log[-1].text == text else 0
    log.append(Entry(time.strftime("%H:%M:%S"), text, times + 1))
    del log[:-LONGEST_LOG]


def send(request: dict[str, Any]) -> None:
    """To the server, as the director: `{"type": "devices", "do": ...}` reaches `Devices.request`."""
    if session:
        session.link.send(request)
    elif visit:
        visit.client.send(request)


def command(role: str, verb: str, *values: str | float) -> None:
    send({"type": "command", "role": role, "verb": verb, "values": values})


def production_changed() -> None:
    """Has the rehearsal take in an edit at once. Does nothing when none runs."""
    if session:
        session.next_review = 0.0
