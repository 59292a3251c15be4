"""A production's keys and links, for whoever hands them out."""

from collections.abc import Iterable
from typing import Any

from ..rehearsal.admission.invitation import audience_url, join_url
from ..rehearsal.admission.keys import Keys


def keys_of(keys: Keys, roles: Iterable[str]) -> dict[str, Any]:
    return keys.shared() | {"roles": {role: keys.role(role) for role in roles}}


def links(name: str, url: str, keys: Keys) -> str:
    """Each link has a line to itself, to be copied whole."""
    rows = {
        "For the director alone. It opens the desk:": join_url(url, keys.director),
        "For the company, in a browser or in Blender:": join_url(url, keys.company),
        "For the audience:": audience_url(url, keys.audience),
        "For programs that move props and show pictures:": join_url(url, keys.crew),
    }
    return "\n".join([name, *(f"  {whose}\n    {link}" for whose, link in rows.items()), ""])
