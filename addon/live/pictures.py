"""Programs' pictures in the 3D view. They are drawn over the stage, so that no material of the user's is touched."""

import time
from typing import TYPE_CHECKING, Any

import bpy

from ..doubles import STAND_IN
from ..screens import redraw_views

if TYPE_CHECKING:
    from ...rehearsal.keeping.link import Link
    from ...rehearsal.pictures import Picture

CLASSES: tuple[type[bpy.types.Operator], ...] = ()
_SHARE = 0.2  # of Blender's time, at most, for decoding
_handles: list[Any] = []


class Shown:
    def __init__(self) -> None:
        self.link: Link | None = None
        self.pictures: dict[str, Picture] = {}  # those that are decoded, by surface
        self.stand_ins: dict[str, str] = {}  # by role
        self.next_decoding = 0.0


shown = Shown()


def image_of(surface: str) -> bpy.types.Image | None:
    return next((image for image in bpy.data.images if image.get(STAND_IN) == surface), None)


def show(link: "Link", stand_ins: dict[str, str]) -> None:
    """At each tick. It decodes one picture at most: the one that has waited longest."""
    shown.link, shown.stand_ins = link, stand_ins
    for surface in shown.pictures.keys() - link.pictures.keys():
        del shown.pictures[surface]
        if image := image_of(surface):
            bpy.data.images.remove(image)
        redraw_views()
    waiting = [picture for surface, picture in link.pictures.items() if shown.pictures.get(surface) is not picture]
    if waiting and (began := time.monotonic()) >= shown.next_decoding:
        turns = {surface: turn for turn, surface in enumerate(shown.pictures)}
        _decode(min(waiting, key=lambda picture: turns.get(picture.surface, -1)))
        shown.next_decoding = began + (time.monotonic() - began) / _SHARE
        redraw_views()


def put_away() -> None:
    shown.link, shown.pictures = None, {}
    for image in [image for image in bpy.data.images if STAND_IN in image]:
        bpy.data.images.remove(image)


def _decode(picture: "Picture") -> None:
    """Into an image that nothing uses, and that is therefore never saved."""
    if not (image := image_of(picture.surface)):
        image = bpy.data.images.new(".Theater picture", 1, 1)
        image[STAND_IN] = picture.surface
    image.pack(data=picture.data, data_len=len(picture.data))
    image.source = "FILE"
    image.buffers_free()
    image.gl_free()
    image.size[0]  # asking decodes it now, while the clock runs
    shown.pictures.pop(picture.surface, None)
    shown.pictures[picture.surface] = picture


def _draw() -> None:
    if shown.pictures and shown.link and shown.link.snapshot is not None:
        from .projection import project

        for surface, picture in shown.pictures.items():
            # Not `has_data`: Blender frees an image that was not drawn for a while, and asking its size reads it again.
            if (image := image_of(surface)) and image.size[0]:
                project(image, picture, shown.link, shown.stand_ins.get(surface, ""))


def register() -> None:
    _handles.append(bpy.types.SpaceView3D.draw_handler_add(_draw, (), "WINDOW", "POST_VIEW"))


def unregister() -> None:
    bpy.types.SpaceView3D.draw_handler_remove(_handles.pop(), "WINDOW")
