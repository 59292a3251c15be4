"""Packets in a TCP stream: each after its length (OSC 1.0), or between SLIP markers (OSC 1.1)."""

from pythonosc import slip

from .packets import LARGEST_PACKET, damaged

_LARGEST_FRAME = 2 * LARGEST_PACKET + 2  # if SLIP escapes every byte


class Stream:
    """The first byte tells the framing: a packet's length begins with a zero, and a packet never does."""

    def __init__(self) -> None:
        self._buffer = bytearray()
        self._slip: bool | None = None

    def feed(self, data: bytes) -> None:
        if self._slip is None and data:
            # This also turns away HTTP, which any web page could aim at the port.
            if data[0] not in b"\0/#" + slip.END:
                raise damaged("is not OSC")
            self._slip = data[0] != 0
        self._buffer += data

    def next_packet(self) -> bytes | None:
        """None until one is whole. After a TheaterError the stream cannot be followed any further."""
        return self._between_markers() if self._slip else self._after_length()

    def frame(self, packet: bytes) -> bytes:
        return slip.encode(packet) if self._slip else len(packet).to_bytes(4) + packet

    def _after_length(self) -> bytes | None:
        size = int.from_bytes(self._buffer[:4])
        if size > LARGEST_PACKET:
            raise damaged(f"is over {LARGEST_PACKET} bytes")
        if len(self._buffer) < 4 + size:
            return None
        packet = bytes(self._buffer[4 : 4 + size])
        del self._buffer[: 4 + size]
        return packet

    def _between_markers(self) -> bytes | None:
        if self._buffer.startswith(slip.END):
            self._buffer = self._buffer.lstrip(slip.END)
        end = self._buffer.find(slip.END)
        if end < 0:
            if len(self._buffer) > _LARGEST_FRAME:
                raise damaged(f"is over {LARGEST_PACKET} bytes")
            return None
        frame = bytes(self._buffer[:end])
        del self._buffer[: end + 1]
        try:
            return slip.decode(frame)
        except slip.ProtocolError as error:
            raise damaged("has broken SLIP framing") from error
