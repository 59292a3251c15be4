"""One page's connection, and what is known of the phone behind it."""

import hashlib
from collections import deque
from dataclasses import dataclass, field

from ...admission.stage_door import Quota
from ..http.foyer import Visitor
from ..messages import Message, encoded
from .post import Post

QUOTA = 120  # messages a second; two pads send 60 at most
SILENCE = 2.0  # seconds, or three missed heartbeats
LONGEST_NAME = 24
_OUTBOX = 128


@dataclass
class Guest:
    """What outlasts a connection, so that a phone that was locked or reloaded is still itself."""

    sender: str
    number: int
    name: str = ""
    member: bool = False  # may pick any free role
    day_pass: str = ""

    @property
    def who(self) -> str:
        return self.name or f"Phone {self.number}"

    def rename(self, name: str) -> None:
        self.name = plain_name(name)


@dataclass(eq=False)
class Phone:
    connection: Visitor
    post: Post
    guest: Guest
    heard: float
    director: bool = False
    inside: bool | None = None  # past the stage door; None until it has been told either way
    reason: str = "no key"  # why it is outside
    knocked: float = 0.0
    delay: int | None = None  # there and back, in milliseconds, as the page measures it
    stalled: bool = False
    watching: str = ""  # the role in its mirror
    quota: Quota = field(default_factory=lambda: Quota(QUOTA))
    pictures: dict[str, None] = field(default_factory=dict)  # asked for, and not yet sent
    _told: dict[str, str] = field(default_factory=dict)
    _outbox: dict[str, str] = field(default_factory=dict)
    _once: deque[str] = field(default_factory=lambda: deque(maxlen=_OUTBOX))

    def bars(self, now: float) -> int:
        if now - self.heard > SILENCE:
            return 0
        return 3 if (self.delay or 0) < 80 else 2 if (self.delay or 0) < 250 else 1

    def show(self, kind: str, text: str) -> None:
        """A state. It is sent only when it changes, and a slow phone gets only the newest."""
        if self._told.get(kind) != text:
            self._told[kind] = self._outbox[kind] = text
            self.post.call_for(self._deliver)

    def knows(self, kind: str) -> bool:
        return kind in self._told

    def tell(self, message: Message) -> None:
        self._once.append(encoded(message))
        self.post.call_for(self._deliver)

    def start_afresh(self) -> None:
        self._told.clear()
        self._outbox.clear()
        self.pictures.clear()

    def _deliver(self) -> bool:
        if self.connection.paused and not self.connection.transport.is_closing():
            return False
        self.connection.send_now([*self._outbox.values(), *self._once])
        self._outbox.clear()
        self._once.clear()
        return True


def plain_name(name: str) -> str:
    return " ".join("".join(filter(str.isprintable, name[: 4 * LONGEST_NAME])).split())[:LONGEST_NAME]


def sender_of(token: str) -> str:
    return "web " + hashlib.sha256(token.encode(errors="replace")).hexdigest()[:16]
