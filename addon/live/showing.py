"""What is drawn over the stage, and the QR codes that let phones in."""

from functools import lru_cache
from typing import Any

import bpy
from bpy.props import BoolProperty, EnumProperty, PointerProperty

from ..screens import redraw_views
from . import current

_PIXELS_PER_MODULE = 8
_icons: list[Any] = []


def _redraw(_self: object, _context: object) -> None:
    redraw_views()


class TheaterOverlay(bpy.types.PropertyGroup):
    names: BoolProperty(
        name="Names", default=True, update=_redraw, description="Show each role's name, and its performer's, overhead"
    )
    bubbles: BoolProperty(
        name="Bubbles", default=True, update=_redraw, description="Show the words being spoken above the speaker"
    )
    line: BoolProperty(
        name="Line", default=True, update=_redraw, description="Show the current line as a subtitle while rehearsing"
    )
    detail: EnumProperty(
        name="Detail",
        description="How finely actors are shown while rehearsing. Takes, bakes and films always have them as modelled",
        items=(
            ("AUTO", "Automatic", "The nearest in full, as many as keep the motion smooth, and the others simply"),
            ("FULL", "Full", "Everyone as modelled, and moving even when out of view, as for mirrors and shadows"),
            ("SIMPLE", "Simple", "Everyone with few faces, still fingers and only the jaw moving, for a slow computer"),
        ),
        options=set(),
    )


def address() -> str:
    """This computer may be on several networks, and the director picks the phones' one."""
    addresses = current.status["addresses"]
    return current.address if current.address in addresses else addresses[0]


def base_url() -> str:
    status = current.status
    return status["public_url"] or f"{status['url'].partition(':')[0]}://{address()}:{status['http_port']}/"


def local_url() -> str:
    """For a browser on this computer."""
    return f"http://127.0.0.1:{current.status['local_port']}/"


def join_url(key: str = "") -> str:
    from ...rehearsal.admission.invitation import join_url

    return join_url(base_url(), key or current.status["company_key"])


def audience_url(base: str = "") -> str:
    from ...rehearsal.admission.invitation import audience_url

    return audience_url(base or base_url(), current.status["audience_key"])


def typed_address() -> str:
    return base_url().removeprefix("http://").removesuffix("/")


def spaced_key() -> str:
    """In fours, for typing. The page ignores the spaces."""
    key = current.status["company_key"]
    return " ".join(key[start : start + 4] for start in range(0, len(key), 4))


@lru_cache(maxsize=4)
def code_rows(url: str) -> list[list[int]]:
    from ...rehearsal.admission.invitation import code_rows

    return code_rows(url)


def code_icon(url: str) -> int:
    import bpy.utils.previews
    import numpy as np

    if not _icons:
        _icons.append(bpy.utils.previews.new())
    if url not in _icons[0]:
        dark = np.kron(code_rows(url)[::-1], np.ones((_PIXELS_PER_MODULE,) * 2))
        icon = _icons[0].new(url)
        icon.image_size = dark.shape
        icon.image_pixels.foreach_set(np.where(dark, 0xFF000000, 0xFFFFFFFF).astype(np.uint32).view(np.int32).ravel())
    return _icons[0][url].icon_id


CLASSES = (TheaterOverlay,)


def register() -> None:
    bpy.types.Scene.theater_overlay = PointerProperty(type=TheaterOverlay)


def unregister() -> None:
    del bpy.types.Scene.theater_overlay
    if _icons:
        bpy.utils.previews.remove(_icons.pop())
