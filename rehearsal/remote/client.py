"""A remote Blender's two lines: the stream that shows the stage, and the one that a phone has, to play by."""

import json
import secrets
import time
from collections.abc import Callable
from typing import Any

from .. import wire
from ..streaming.receiver import Receiver
from .address import Address
from .line import Line
from .pipe import LostError

SILENCE = 5.0  # seconds; the stream has twenty messages in each
_RETRY_AFTER = 1.0
_HEARTBEAT = 0.7
_LARGEST_NEWS = 1 << 20
_KEPT = ("production", "company", "feedback")
Message = dict[str, Any]


class _Redialled:
    """A line that comes back by itself. `trouble` says why it is down."""

    def __init__(self, address: Address, path: str, opened: Callable[[], None]) -> None:
        self.trouble = ""
        self.has_been_open = self.is_open = False
        self._dial: Callable[[], Line] = lambda: Line(address, path, SILENCE)
        self._opened, self._due = opened, 0.0
        self._line: Line | None = None

    def poll(self) -> list[str | bytes]:
        if not self._line and time.monotonic() < self._due:
            return []
        line = self._line = self._line or self._dial()
        try:
            messages = line.poll()
        except LostError as loss:
            self.close()
            self.trouble, self._due = str(loss), time.monotonic() + _RETRY_AFTER
            self.has_been_open |= line.answered
            return []
        if (line.is_open or messages) and not self.is_open:
            self.has_been_open = self.is_open = True
            self._opened()
        self.trouble = "" if messages else self.trouble
        return messages

    def send(self, message: str | bytes) -> None:
        if self._line:
            self._line.send(message)

    def close(self) -> None:
        if self._line:
            self._line.close()
        self._line, self.is_open = None, False


class Client:
    """`poll` raises TheaterError where trying again cannot help, and for any failure before the first answer."""

    def __init__(self, address: Address, name: str = "") -> None:
        self.address, self._name = address, name
        self.receiver = Receiver()
        self.rank = ""  # director, company or audience, once the server has said
        self.told: dict[str, Message] = {kind: {} for kind in _KEPT}  # the newest of each, as a phone has them
        self._stream = _Redialled(address, wire.REMOTE_PATH, self.receiver.connected)
        self._controls = _Redialled(address, wire.PAGE_PATH, self._greet)
        self._token = secrets.token_hex(16)
        self._pinged = 0.0
        self._delay: int | None = None

    @property
    def trouble(self) -> str:
        return self._stream.trouble

    @property
    def can_play(self) -> bool:
        return self._controls.is_open and not self._controls.trouble

    @property
    def roles(self) -> list[str]:
        return self.told["company"].get("roles", [])

    def poll(self) -> list[Message]:
        """The news, in order."""
        now, stream, receiver = time.monotonic(), self._stream, self.receiver
        for message in stream.poll():
            receiver.receive(message, now)
        if stream.trouble and not stream.has_been_open:
            raise LostError(stream.trouble)
        for answer in receiver.outgoing() if stream.is_open else ():
            stream.send(answer)
        news = receiver.advance(now)
        self.rank = next((one["rank"] for one in news if one["type"] == "status" and "rank" in one), self.rank)
        return news + self._play(now) if self.rank in ("director", "company") else news

    def send(self, message: Message) -> None:
        """Whatever a phone's page may send."""
        self._controls.send(json.dumps(message))

    def take(self, role: str) -> None:
        """In place of any that it holds. With none, it only watches."""
        for held in self.roles:
            if held != role:
                self.send({"type": "leave", "role": held})
        if role:
            self.send({"type": "claim", "role": role})

    def close(self) -> None:
        self.take("")
        self._stream.close()
        self._controls.close()

    def _greet(self) -> None:
        """With its roles, so that it has them again in the next take."""
        hello = {"token": self._token, "key": self.address.key, "name": self._name, "roles": self.roles}
        self.send({"type": "hello", **hello})

    def _play(self, now: float) -> list[Message]:
        news = []
        for text in self._controls.poll():
            message: Message = json.loads(text) if isinstance(text, str) and len(text) < _LARGEST_NEWS else {}
            match message:
                case {"type": kind} if kind in _KEPT and message != self.told[kind]:
                    self.told[kind] = message
                    news.append(message)
                case {"type": "pong", "at": float(at)}:
                    self._delay = round((now - at) * 1000)
                case {"type": "notice"}:
                    news.append(message)
                case {"type": "door"}:
                    self.told["company"] = {}
                    news.append({"type": "notice", "text": "The director has taken this Blender out of the company."})
        if now - self._pinged > _HEARTBEAT:
            self._pinged = now
            self.send({"type": "ping", "at": now, "delay": self._delay})
        return news
