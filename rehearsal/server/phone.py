"""One page's connection, and what is known of the phone behind it."""

import json
from collections import deque
from dataclasses import dataclass, field
from typing import Any

from ..stage_door import Quota
from .foyer import Visitor
from .post import Post

Message = dict[str, Any]
QUOTA = 120  # messages a second; two pads send 60 at most
SILENCE = 2.0  # seconds, or three missed heartbeats
LONGEST_NAME = 24
_OUTBOX = 128
_DECODER = json.JSONDecoder(parse_int=lambda digits: int(digits[:18]), parse_constant=lambda _: None)
_ENCODER = json.JSONEncoder(separators=(",", ":"))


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


def encoded(message: Message) -> str:
    return _ENCODER.encode(message)


def parsed(text: str | bytes) -> Message:
    try:
        text = text if isinstance(text, str) else text.decode()
        message = _DECODER.decode(text)
        # An escape can carry half a character, or a null one, and neither Blender nor OSC can.
        if "\\u" in text and b"\\u0000" in json.dumps(message, ensure_ascii=False).encode():
            return {}
    except (ValueError, RecursionError):
        return {}
    return message if isinstance(message, dict) else {}
