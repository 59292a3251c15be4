"""OSC packets to commands. python-osc trusts its input, so every packet is checked before it sees one."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from pythonosc import osc_message
from pythonosc.osc_message_builder import OscMessageBuilder

from ..errors import TheaterError
from ..storyboards.commands import DIRECTOR_VERBS, Command, command

ROOT = "/theater/"
ERROR = ROOT + "error"
LARGEST_PACKET = 16_384
DEEPEST_BUNDLE = 8
_BUNDLE = b"#bundle\0"
_BUNDLE_HEAD = 16  # the marker and a timetag
# The fewest bytes that each readable type takes. python-osc reads a missing float as 0.
_SIZES = dict(zip(b"ifsrmhdtTFN[]", (4, 4, 4, 4, 4, 8, 8, 8, 0, 0, 0, 0, 0)))
_SYNONYMS = bytes.maketrans(b"SI", b"sT")  # OSC 1.1's symbol and impulse
_WILDCARD = re.compile(r"[*?\[\]{}]")


class Message(NamedTuple):
    address: str
    values: Sequence[object]


def decode(packet: bytes, depth: int = 0) -> list[Message]:
    """The packet's messages in order, or none of them. Timetags are ignored: everything happens on arrival."""
    if len(packet) > LARGEST_PACKET:
        raise _damaged(f"is over {LARGEST_PACKET} bytes")
    if not packet.startswith(_BUNDLE):
        return [_message(packet)]
    if depth == DEEPEST_BUNDLE:
        raise _damaged(f"nests bundles more than {DEEPEST_BUNDLE} deep")
    messages, start = [], _BUNDLE_HEAD
    while start != len(packet):
        size = int.from_bytes(packet[start : start + 4], "big", signed=True)
        if size <= 0 or start + 4 + size > len(packet):
            raise _damaged("has a bundle of impossible size")
        messages += decode(packet[start + 4 : start + 4 + size], depth + 1)
        start += 4 + size
    return messages


def _message(packet: bytes) -> Message:
    if not packet.startswith(b"/") or len(packet) % 4:
        raise _damaged("is cut short, or is not OSC")
    start = (packet.find(b"\0") + 4) & ~3
    if 0 < start < len(packet):
        end = packet.find(b"\0", start)
        tags = packet[start + 1 : end].translate(_SYNONYMS)
        if packet[start : start + 1] != b"," or end < 0 or not _SIZES.keys() >= set(tags):
            raise _damaged("has a value of a type that cannot be read")
        if ((end + 4) & ~3) + sum(map(_SIZES.__getitem__, tags)) > len(packet):
            raise _damaged("is cut short")
        packet = packet[: start + 1] + tags + packet[end:]
    try:
        parsed = osc_message.OscMessage(packet)
    except UnicodeDecodeError as error:
        raise _damaged("has text that is not UTF-8") from error
    except (osc_message.ParseError, OverflowError) as error:
        raise _damaged("is cut short") from error
    return Message(parsed.address, parsed.params)


def _damaged(fault: str) -> TheaterError:
    return TheaterError(f"A packet was ignored because it {fault}. Check that the app sends plain OSC over UDP.")


def is_ours(message: Message) -> bool:
    return message.address[: len(ROOT)].lower() == ROOT


def to_command(message: Message) -> Command | None:
    """Reads `/theater/ROLE/VERB/NAME`. A button's release is no command."""
    if _WILDCARD.search(message.address):
        raise TheaterError("Addresses with wildcards are not followed. Name one role and one command.")
    first, *rest = message.address[len(ROOT) :].rstrip("/").split("/")
    if not rest and first.lower() in DIRECTOR_VERBS:
        return command("", first.lower(), message.values)
    if not first or not rest:
        raise TheaterError("That address has no role or no command. Send, for example, /theater/ROLE/gesture/bow.")
    # An address that holds all of its own values, such as cards/85, is a button too.
    if rest[1:] and list(message.values) == [0]:
        return None
    return command(first, rest[0].lower(), [*rest[1:], *message.values])


def encode(address: str, *values: str | float) -> bytes:
    builder = OscMessageBuilder(address)
    for value in values:
        builder.add_arg(value)
    return builder.build().dgram
