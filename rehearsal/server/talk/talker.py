"""One page's connection for voices."""

import secrets
from collections import deque
from dataclasses import dataclass, field

from ...admission.stage_door import Quota
from ...voices.live import Cushion, Timekeeper
from ..http.foyer import Visitor

QUOTA = 60  # messages a second; a microphone sends 25
_BACKLOG = 32 * 1024  # bytes, past which a slow listener misses sound
_HOPELESS = 1024 * 1024


@dataclass(eq=False)
class Talker:
    """Its `standing` is "company", "guest", "audience", "room", or "" once it is out.

    A guest holds a role without being of the company, and is never told another's address.
    """

    connection: Visitor
    sender: str
    key: object
    heard: float
    watching: bool = False  # a spectator's page, which never talks
    standing: str = ""
    number: int = field(default_factory=lambda: secrets.randbits(31))  # unlike any that a page knew in the last take
    microphone: bool = False
    wanted: str = ""  # the role that it says it plays
    role: str = ""  # the one whose lips it moves
    silenced: bool = False  # by the director
    warned: bool = False  # its owner has been shown that voices are recorded
    direct: frozenset[int] = frozenset()  # those whom it hears over WebRTC
    told: str = ""
    kept: float = 0.0  # when its sound last went into the take
    levels: deque[tuple[float, float]] = field(default_factory=deque)  # with the take's time for each
    quota: Quota = field(default_factory=lambda: Quota(QUOTA))
    timekeeper: Timekeeper = field(default_factory=Timekeeper)
    cushion: Cushion = field(default_factory=Cushion)

    @property
    def speaks(self) -> bool:
        return self.microphone and self.standing in ("company", "guest") and not self.silenced

    def send(self, message: str | bytes) -> None:
        """Never waits."""
        backlog = self.connection.transport.get_write_buffer_size()
        if backlog > _HOPELESS:
            self.connection.transport.abort()
        elif isinstance(message, str) or backlog < _BACKLOG:
            self.connection.send_now([message])
