"""How this computer is reached from afar. It is kept in the user's settings, since a .blend goes to other computers."""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import bpy
from bpy.props import BoolProperty, PointerProperty, StringProperty

from ..errors import TheaterError

if TYPE_CHECKING:
    from ..rehearsal.admission.access import Access

_UNSET = {"enabled": False, "public_url": "", "certificate": "", "private_key": "", "unencrypted": False}
_FILES = ("certificate", "private_key")


@cache
def _saved() -> dict[str, Any]:
    """A damaged file opens nothing."""
    from ..storyboards.folders import read_settings

    found = read_settings("internet")
    if not found.keys() >= _UNSET.keys():
        return dict(_UNSET)
    return {name: found[name] if type(found[name]) is type(unset) else unset for name, unset in _UNSET.items()}


def _kept(name: str) -> dict[str, Any]:
    def keep(_self: object, value: Any) -> None:
        from ..storyboards.folders import write_settings

        _saved.cache_clear()  # another Blender may have changed the rest
        _saved()[name] = str(Path(bpy.path.abspath(value)).absolute()) if value and name in _FILES else value
        write_settings("internet", _saved())

    return {"get": lambda _self: _saved()[name], "set": keep}


class TheaterInternet(bpy.types.PropertyGroup):
    enabled: BoolProperty(
        name="Over the Internet",
        description="Let people elsewhere join, by a tunnel, a proxy or a certificate. It is kept on this computer",
        **_kept("enabled"),
    )
    public_url: StringProperty(
        name="Public Address",
        description="The https address of your tunnel, proxy or this computer. Links and codes carry it",
        **_kept("public_url"),
    )
    certificate: StringProperty(
        name="Certificate",
        subtype="FILE_PATH",
        description="A PEM file, for this computer to serve https itself. Leave it empty with a tunnel or a proxy",
        **_kept("certificate"),
    )
    private_key: StringProperty(
        name="Private Key", subtype="FILE_PATH", description="The certificate's key", **_kept("private_key")
    )
    unencrypted: BoolProperty(
        name="Allow Unencrypted",
        description="Let people on other networks join by plain http. Anyone on the way can then read their keys",
        **_kept("unencrypted"),
    )


def access() -> "Access":
    from ..rehearsal.admission.access import Access, public_url

    _saved.cache_clear()
    saved = _saved()
    if not saved["enabled"]:
        return Access()
    if not any(saved[name] for name in ("public_url", *_FILES, "unencrypted")):
        raise TheaterError("Over the Internet has no public address or certificate. Give one, or untick it.")
    unencrypted = saved["unencrypted"] and not saved["certificate"]  # the panel then hides it
    return Access(public_url(saved["public_url"]), saved["certificate"], saved["private_key"], unencrypted)


CLASSES = (TheaterInternet,)


def register() -> None:
    bpy.types.WindowManager.theater_internet = PointerProperty(type=TheaterInternet)


def unregister() -> None:
    del bpy.types.WindowManager.theater_internet
