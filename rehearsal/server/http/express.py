"""A WebSocket connection with short cuts for small messages, of which a full theater has thousands a second.

A message that goes through websockets' parser, queue and tasks costs three times what its meaning does.
"""

from collections.abc import Callable, Iterable
from typing import Any

from websockets.asyncio.server import ServerConnection
from websockets.frames import Frame, Opcode
from websockets.protocol import Event, State

_WHOLE_TEXT, _MASKED, _HEAD, _LONGEST = 0x81, 0x80, 6, 125
_SHORT = 512  # bytes


class Express(ServerConnection):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        # Is offered short texts that nothing is waiting ahead of. One that it declines comes from `recv` as usual.
        self.takes: Callable[[str], bool] | None = None
        self._idle = False  # `recv` is waiting, and has been given nothing
        self._unframed = 0  # bytes that the parser has had, of a frame that is not yet whole

    def send_now(self, messages: Iterable[str | bytes]) -> None:
        """In one write, without waiting. The caller sees to it that a slow line is not given too much."""
        if self.protocol.state is State.OPEN and not self.transport.is_closing():
            frames = (
                Frame(Opcode.TEXT, one.encode()) if isinstance(one, str) else Frame(Opcode.BINARY, one)
                for one in messages
            )
            self.transport.write(b"".join(frame.serialize(mask=False) for frame in frames))

    async def recv(self, decode: bool | None = None) -> Any:
        self._idle = True
        try:
            return await super().recv(decode)
        finally:
            self._idle = False

    def data_received(self, data: bytes) -> None:
        if self.takes and self._idle and not self._unframed and self.protocol.state is State.OPEN:
            while (found := _short_text(data)) and self.takes(found[0]):
                data = data[found[1] :]
            if not data:
                return
        self._unframed += len(data)
        super().data_received(data)

    def process_event(self, event: Event) -> None:
        if isinstance(event, Frame):
            size = len(event.data)
            self._unframed -= _HEAD + (0 if size <= _LONGEST else 2 if size < 65_536 else 8) + size
            self._idle &= event.opcode in (Opcode.PING, Opcode.PONG)
        else:
            self._unframed = 0
        super().process_event(event)


def _short_text(data: bytes) -> tuple[str, int] | None:
    """The first frame's text and where the frame ends, if it is all there, and is plain ASCII."""
    if len(data) < _HEAD or data[0] != _WHOLE_TEXT or not 0 <= (size := data[1] - _MASKED) <= _LONGEST + 1:
        return None
    head = _HEAD
    if size > _LONGEST:
        head, size = _HEAD + 2, int.from_bytes(data[2:4])
    if size > _SHORT or len(data) < head + size:
        return None
    mask = (data[head - 4 : head] * (size // 4 + 1))[:size]
    text = (int.from_bytes(data[head : head + size]) ^ int.from_bytes(mask)).to_bytes(size)
    return (text.decode(), head + size) if text.isascii() else None
