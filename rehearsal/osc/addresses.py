"""What an address under /theater/ asks for."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from ...errors import TheaterError
from ...storyboards.commands import ANIMATE, DIRECTOR_VERBS, Command, command

ROOT = "/theater/"
ERROR = ROOT + "error"
FEEDBACK = "feedback"
LONGEST_ADDRESS = 512
_WILDCARD = re.compile(r"[*?\[\]{}]")


class Address(NamedTuple):
    """`/theater/ROLE@KEY/VERB/NAME`, where the key and the names are optional."""

    role: str  # empty for the director
    key: str
    verb: str
    names: tuple[str, ...]

    def command(self, role: str, values: Sequence[object]) -> Command | None:
        """A button's release is no command."""
        if not self.names:
            return command(role, self.verb, values)
        if self.verb == ANIMATE and len(self.names) <= 2:
            return command(role, self.verb, [*self.names, *values])
        # An address that holds all of its own values, such as cards/85, is a button too.
        return None if list(values) == [0] else command(role, self.verb, [*self.names, *values])


def is_ours(address: str) -> bool:
    return address[: len(ROOT)].lower() == ROOT


def feedback_address(role: str, topic: str) -> str:
    return f"{ROOT}{role}/{FEEDBACK}/{topic}"


@lru_cache(4096)
def read(address: str) -> Address:
    if len(address) > LONGEST_ADDRESS:
        raise TheaterError(f"An address has at most {LONGEST_ADDRESS} letters. Send long text as an argument.")
    if _WILDCARD.search(address):
        raise TheaterError("Addresses with wildcards are not followed. Name one role and one command.")
    first, *rest = address[len(ROOT) :].rstrip("/").split("/")
    if not rest and first.lower() in DIRECTOR_VERBS:
        return Address("", "", first.lower(), ())
    role, _, key = first.partition("@")
    if role.lower() == ANIMATE:
        return Address("", key, ANIMATE, tuple(rest))
    if not role or not rest:
        raise TheaterError("That address has no role or no command. Send, for example, /theater/ROLE/gesture/bow.")
    return Address(role, key, rest[0].lower(), tuple(rest[1:]))
