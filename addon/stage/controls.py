"""Fields of the Stage panel that store nothing: each reads and sets ordinary Blender data."""

from typing import Any

import bpy
from bpy.props import BoolProperty, FloatProperty, FloatVectorProperty, StringProperty

from ..cast.properties import actors
from .catalogue import FULL


def _actor_field(name: str, description: str, part: str, setter: str) -> Any:
    def read(controls: Any) -> str:
        from .parts import find

        owner = find(controls.id_data, part)
        followed = [c.target for c in owner.constraints if c.influence and getattr(c, "target", None)] if owner else []
        return followed[-1].name if followed else ""

    def write(controls: Any, value: str) -> None:
        from . import following, parts

        scene = controls.id_data
        if part in parts.built(scene):
            getattr(following, setter)(scene, next((actor for actor in actors(scene) if actor.name == value), None))

    def offer(controls: Any, context: bpy.types.Context, text: str) -> list[str]:
        return [actor.name for actor in actors(context.scene)]

    search = {"search": offer, "search_options": {"SORT"}}
    return StringProperty(name=name, description=description, get=read, set=write, options=set(), **search)


def _marks(scene: bpy.types.Scene) -> list[bpy.types.Object]:
    return [obj for obj in scene.objects if obj.theater_piece.kind in ("MARK", "ENTRANCE")]


def _name_marks(controls: Any, shown: bool) -> None:
    for obj in _marks(controls.id_data):
        obj.show_name = shown


def _picture_width(controls: Any) -> float:
    from .tracing import picture, width_share

    obj = picture(controls.id_data)
    return obj.empty_display_size * width_share(obj) * obj.scale.x if obj else 0.0


def _size_picture(controls: Any, width: float) -> None:
    from .tracing import picture

    if now := _picture_width(controls):
        picture(controls.id_data).empty_display_size *= width / now


def _curtain(controls: Any) -> float:
    from .curtain import opening

    return 100 * opening(controls.id_data)


def _draw_curtain(controls: Any, percent: float) -> None:
    from .curtain import draw

    draw(controls.id_data, percent / 100)


def percentage(name: str, description: str, read: Any, write: Any, most: float = 100.0) -> Any:
    limits = {"min": 0.0, "max": most, "soft_max": 100.0, "precision": 0, "subtype": "PERCENTAGE"}
    return FloatProperty(name=name, description=description, get=read, set=write, options=set(), **limits)


class StageControls(bpy.types.PropertyGroup):
    speaker: _actor_field(
        "Speaker", "Whom the close-up shows. A rehearsal picks whoever speaks", "Speaker", "set_speaker"
    )
    spot: _actor_field(
        "Spot On",
        "Whom the follow spot lights. Left empty, it follows the speaker",
        "Follow Spot Aim",
        "set_follow_spot",
    )
    eyes: _actor_field("Eyes Of", "The actor through whose eyes the camera looks", "Eyes Camera", "set_eyes")
    curtain: percentage("Open", "How far the curtain is open", _curtain, _draw_curtain)
    mark_names: BoolProperty(
        name="Show Mark Names",
        description="Label the marks and entrances in the viewport. Left and right are the actor's",
        get=lambda controls: any(obj.show_name for obj in _marks(controls.id_data)),
        set=_name_marks,
        options=set(),
    )
    picture_width: FloatProperty(
        name="Covers",
        description="The real distance from the picture's left edge to its right",
        min=0.5,
        max=200.0,
        unit="LENGTH",
        get=_picture_width,
        set=_size_picture,
        options=set(),
    )


def level_field() -> Any:
    def write(light: Any, percent: float) -> None:
        light.energy = light.get(FULL, 1.0) * percent / 100

    def read(light: Any) -> float:
        return 100 * light.energy / light.get(FULL, 1.0)

    return percentage("Level", "The brightness of this channel's lamps", read, write, most=400.0)


def color_field() -> Any:
    def read(piece: Any) -> Any:
        from .finishes import color_of

        return color_of(piece.id_data)

    def write(piece: Any, color: Any) -> None:
        from .finishes import repaint

        repaint(piece.id_data, color, alone=bool(piece.model))

    description = "The main colour, in Solid view and in renders"
    limits = {"subtype": "COLOR", "min": 0.0, "max": 1.0}
    return FloatVectorProperty(name="Colour", description=description, get=read, set=write, options=set(), **limits)


def name_field() -> Any:
    def write(piece: Any, name: str) -> None:
        piece.id_data.name = name
        piece.size = piece.size  # redraws the name on a box, and the digit on a card

    description = "What scripts and performers call it"
    return StringProperty(name="Name", description=description, get=lambda p: p.id_data.name, set=write, options=set())
