"""Slugs: the names by which commands address roles, gestures, marks and props."""

import re
import unicodedata
from collections.abc import Collection
from functools import lru_cache

from ..errors import TheaterError

_LONGEST_REMEMBERED = 80  # letters; a name from the network may be any length


def slug(name: str) -> str:
    """`Mrs. Hale` is `mrs_hale`. Accents on Latin letters go, since many OSC apps cannot type them."""
    return _remembered(name) if len(name) <= _LONGEST_REMEMBERED else _slug(name)


def _slug(name: str) -> str:
    plain = re.sub(r"(?<=[a-z])[\u0300-\u036f]+|['\u2019]", "", unicodedata.normalize("NFKD", name.casefold()))
    kept = (char if unicodedata.category(char)[0] in "LNM" else " " for char in plain)
    return unicodedata.normalize("NFC", "_".join("".join(kept).split()))


_remembered = lru_cache(maxsize=4096)(_slug)


def title(name: str) -> str:
    return name.replace("_", " ").title()


def known(kind: str, name: str, choices: Collection[str]) -> str:
    """The slug of `name`, or an error that offers the nearest choices."""
    if name in choices:
        return name
    wanted = slug(name)
    if wanted in choices:
        return wanted
    if not choices:
        raise TheaterError(f"There is no {kind} '{wanted[:40]}': this production has none. Add one first.")
    import difflib  # only here, since Blender loads this module as it starts

    offers = difflib.get_close_matches(wanted[:40], choices, n=3) or list(choices)[:6]
    raise TheaterError(f"There is no {kind} '{wanted[:40]}'. Use a name such as: {', '.join(offers)}.")
