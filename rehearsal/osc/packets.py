"""OSC packets to messages. python-osc trusts its input, so every packet is checked before it sees one."""

import re
import struct
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from pythonosc import osc_message
from pythonosc.osc_message_builder import OscMessageBuilder

from ...errors import TheaterError

LARGEST_PACKET = 16_384
DEEPEST_BUNDLE = 8
AT_ONCE = 1  # the timetag that means "on arrival"
_BUNDLE = b"#bundle\0"
_BUNDLE_HEAD = 16  # the marker and a timetag
_NTP_EPOCH = 2_208_988_800  # seconds from 1900 to 1970
# The fewest bytes that each readable type takes. python-osc reads a missing float as 0.
_SIZES = dict(zip(b"ifsrmhdtTFN[]", (4, 4, 4, 4, 4, 8, 8, 8, 0, 0, 0, 0, 0)))
_SYNONYMS = bytes.maketrans(b"SI", b"sT")  # OSC 1.1's symbol and impulse
_USUAL_HEAD = re.compile(rb"(/[ -~]{0,200})(\0{1,4}),(s?)([ifd]{0,16})")


class Message(NamedTuple):
    address: str
    values: Sequence[Any]


def decode(packet: bytes) -> list[Message]:
    return [message for _, message in timed(packet)]


def timed(packet: bytes, timetag: int = AT_ONCE, depth: int = 0) -> list[tuple[int, Message]]:
    """The packet's messages in order, each with its timetag, or none of them."""
    if len(packet) > LARGEST_PACKET:
        raise damaged(f"is over {LARGEST_PACKET} bytes")
    if packet[:8] != _BUNDLE:
        return [(timetag, _usual(packet) or _checked(packet))]
    if depth == DEEPEST_BUNDLE:
        raise damaged(f"nests bundles more than {DEEPEST_BUNDLE} deep")
    # An inner bundle is never due before the one that holds it.
    timetag = max(timetag, int.from_bytes(packet[8:_BUNDLE_HEAD]))
    messages, start = [], _BUNDLE_HEAD
    while start != len(packet):
        size = int.from_bytes(packet[start : start + 4], signed=True)
        if size <= 0 or start + 4 + size > len(packet):
            raise damaged("has a bundle of impossible size")
        messages += timed(packet[start + 4 : start + 4 + size], timetag, depth + 1)
        start += 4 + size
    return messages


def unix_time(timetag: int, now: float) -> float:
    """Timetags start again from zero in 2036, so the nearest reading is taken."""
    seconds = timetag / 2**32 - _NTP_EPOCH
    return seconds + round((now - seconds) / 2**32) * 2**32


def _usual(packet: bytes) -> Message | None:
    """Numbers, perhaps after a name: what pads and trackers stream. Their address and types are read only once."""
    shape = _shape(packet[: packet.find(b"\0", packet.find(b","))][:256])
    if shape is None:
        return None
    address, start, named, size, unpack = shape
    end = len(packet) - size
    if not named:
        return Message(address, [*unpack(packet, start)]) if end == start else None
    name = packet[start : packet.find(b"\0", start)]
    if end != start + (len(name) + 4 & ~3) or packet[end - 1] or not name.isascii():
        return None
    return Message(address, [name.decode(), *unpack(packet, end)])


@lru_cache(4096)
def _shape(head: bytes) -> tuple[str, int, bool, int, Callable[[bytes, int], tuple[Any, ...]]] | None:
    found = _USUAL_HEAD.fullmatch(head)
    if not found or found.end(2) % 4:
        return None
    numbers = struct.Struct(b">" + found[4])
    return found[1].decode(), len(head) + 4 & ~3, bool(found[3]), numbers.size, numbers.unpack_from


def _checked(packet: bytes) -> Message:
    if not packet.startswith(b"/") or len(packet) % 4:
        raise damaged("is cut short, or is not OSC")
    start = (packet.find(b"\0") + 4) & ~3
    if 0 < start < len(packet):
        end = packet.find(b"\0", start)
        tags = packet[start + 1 : end].translate(_SYNONYMS)
        if packet[start : start + 1] != b"," or end < 0 or not _SIZES.keys() >= set(tags):
            raise damaged("has a value of a type that cannot be read")
        if ((end + 4) & ~3) + sum(map(_SIZES.__getitem__, tags)) > len(packet):
            raise damaged("is cut short")
        packet = packet[: start + 1] + tags + packet[end:]
    try:
        parsed = osc_message.OscMessage(packet)
    except UnicodeDecodeError as error:
        raise damaged("has text that is not UTF-8") from error
    except (osc_message.ParseError, OverflowError) as error:
        raise damaged("is cut short") from error
    return Message(parsed.address, parsed.params)


def damaged(fault: str) -> TheaterError:
    return TheaterError(f"A packet was ignored because it {fault}. Check that the app sends plain OSC.")


def encode(address: str, *values: str | float) -> bytes:
    builder = OscMessageBuilder(address)
    for value in values:
        builder.add_arg(value)
    return builder.build().dgram
