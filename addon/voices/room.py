"""The page that records the room. Blender has no microphone, but a browser gives one to a page from this computer."""

from typing import Any

import bpy

from ..live import current, showing

_RETURN_SECONDS = 2  # in which the page of the last take finds this one
_offered = ""  # once for a production, until the switch is ticked again, so that a page which was closed stays closed


def open_page() -> None:
    from ...rehearsal.admission.keys import Keys

    key = Keys(current.session.production_id).room
    bpy.ops.wm.url_open(url=f"{showing.local_url()}talk-room#key={key}")


def follow(scene: bpy.types.Scene, status: dict[str, Any]) -> None:
    global _offered
    place = f"{showing.local_url()} {current.session.production_id}"
    if not scene.theater_voices.record_room:
        _offered = ""
    elif _offered != place and status["seconds"] >= _RETURN_SECONDS and not bpy.app.background:
        _offered = place
        if not status["talk"]["room_page"]:
            open_page()
