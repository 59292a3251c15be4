"""What the .blend stores about the stage, its pieces and its looks."""

from math import degrees, radians
from typing import Any

import bpy
from bpy.props import (
    BoolProperty,
    CollectionProperty,
    EnumProperty,
    FloatProperty,
    FloatVectorProperty,
    IntProperty,
    PointerProperty,
    StringProperty,
)

from ..cast.properties import active_actor
from . import controls, watching
from .catalogue import LEAF, MAX_SIZE, MODELS

KINDS = (
    ("NONE", "Decoration", "Actors take no notice of it", "BLANK1", 0),
    ("OBSTACLE", "Obstacle", "Actors walk round it", "MESH_CUBE", 1),
    ("SEAT", "Seat", "Actors can sit on it, facing its front", "ANCHOR_BOTTOM", 2),
    ("PROP", "Hand Prop", "Actors can pick it up or use it", "VIEW_PAN", 3),
    ("ENTRANCE", "Entrance", "Actors come and go through it; its front faces the stage", "IMPORT", 4),
    ("MARK", "Mark", "Actors can be sent to it", "PINNED", 5),
    ("PLATFORM", "Platform", "Actors walk on top of it", "SORTSIZE", 6),
)


def selected_piece(context: bpy.types.Context) -> Any:
    """The active object, if it could be part of a set. A click on a door's leaf means the door."""
    obj = context.view_layer.objects.active
    if not obj or not obj.select_get() or obj.type in ("LIGHT", "CAMERA") or active_actor(context):
        return None
    return obj.parent if obj.parent and LEAF in obj else obj


def _rebuild(stage: Any, context: bpy.types.Context) -> None:
    if stage.parts:
        from .building import build_stage

        build_stage(stage.id_data)


def _redraw(piece: Any, context: bpy.types.Context) -> None:
    if piece.model in MODELS and piece.id_data.type == "MESH":
        from .furniture import redraw

        redraw(context.scene, piece.id_data)


def _take_seat(stage: Any, context: bpy.types.Context) -> None:
    from .building import take_seat

    take_seat(stage.id_data)


def _watch(piece: Any, context: bpy.types.Context) -> None:
    from .doors import watch

    watch(context.scene)


def _length(name: str, description: str, default: float, least: float, most: float) -> Any:
    limits = {"min": least, "max": most, "step": 10, "precision": 2}
    return FloatProperty(
        name=name, description=description, default=default, unit="LENGTH", options=set(), update=_rebuild, **limits
    )


class PieceSettings(bpy.types.PropertyGroup):
    kind: EnumProperty(name="Use", description="What this object is to the actors", items=KINDS, options=set())
    model: StringProperty(options={"HIDDEN"})
    size: FloatVectorProperty(
        name="Size",
        description="Width, depth and height. The piece is drawn again, so its legs and edges keep their thickness",
        default=(1.0, 1.0, 1.0),
        min=0.001,
        max=MAX_SIZE,
        subtype="XYZ_LENGTH",
        options=set(),
        update=_redraw,
    )
    seat_height: FloatProperty(
        name="Seat Height",
        description="The height of the cushion above the object's base",
        default=0.46,
        min=0.05,
        max=3.0,
        unit="LENGTH",
        options=set(),
    )
    fixed: BoolProperty(name="Stays Put", description="Actors use it where it stands, and walk round it", options=set())
    screen: BoolProperty(
        name="Shows Pictures", description="Let programs show pictures on its front, in a rehearsal", options=set()
    )
    spin: FloatProperty(
        name="Spin",
        description="How far it turns in a second, during a rehearsal, while no one holds it",
        min=-radians(1440),
        max=radians(1440),
        step=1000,
        subtype="ANGLE",
        options=set(),
    )
    bob: FloatProperty(
        name="Bob", description="How far it floats up, and down again", min=0, max=10, unit="LENGTH", options=set()
    )
    swing: FloatProperty(
        name="Swing",
        description="How far it swings to each side, as on a cord a metre long",
        min=0,
        max=radians(90),
        step=100,
        subtype="ANGLE",
        options=set(),
    )
    falls: BoolProperty(
        name="Falls",
        description="Whenever nothing holds it up, it drops onto the furniture or the floor below",
        options=set(),
    )
    automatic: BoolProperty(
        name="Opens by Itself",
        description="The door swings open as an actor comes near, and shuts behind them",
        default=True,
        options=set(),
        update=_watch,
    )
    label: controls.name_field()
    color: controls.color_field()

    @property
    def behaviours(self) -> tuple[tuple[str, float], ...]:
        amounts = {"spin": degrees(self.spin), "bob": self.bob, "swing": degrees(self.swing), "fall": float(self.falls)}
        return tuple((motion, amount) for motion, amount in amounts.items() if amount)

    @property
    def cushion(self) -> float:
        return MODELS[self.model].cushion or 1.0


class LookChannel(bpy.types.PropertyGroup):
    level: FloatProperty(options={"HIDDEN"})
    color: FloatVectorProperty(options={"HIDDEN"})


class Look(bpy.types.PropertyGroup):
    name: StringProperty(name="Look", description="What light cues call it. Double-click to rename")
    channels: CollectionProperty(type=LookChannel)


class StageSettings(bpy.types.PropertyGroup):
    kind: EnumProperty(
        name="Venue",
        description="Where the audience sits",
        items=(
            ("PROSCENIUM", "Proscenium", "The audience looks through an arch", 0),
            ("THRUST", "Thrust", "The audience sits on three sides", 1),
            ("ROUND", "In the Round", "The audience sits all round, and actors enter by four aisles", 2),
            ("BLACK_BOX", "Black Box", "A plain studio, with the audience at one end", 3),
        ),
        options=set(),
        update=_rebuild,
    )
    width: _length("Width", "The acting area from side to side, without the wings", 10.0, 4.0, 30.0)
    depth: _length("Depth", "The acting area from front to back, without the apron", 6.0, 3.0, 30.0)
    height: _length("Height", "The height of the opening, or of the lighting grid", 4.5, 2.8, 15.0)
    wings: _length("Wings", "The room at each side; in the round, the length of the aisles", 3.0, 1.5, 10.0)
    backstage: _length("Backstage", "The room behind the back wall", 2.0, 1.0, 10.0)
    sides: EnumProperty(
        name="Sides",
        description="What closes the stage in",
        items=(
            ("WALLS", "Walls", "Angled walls with doorways, see-through from backstage", 0),
            ("LEGS", "Legs", "An open stage, with black legs and a backcloth", 1),
        ),
        options=set(),
        update=_rebuild,
    )
    wall_angle: FloatProperty(
        name="Angle",
        description="How far the sides close in toward the back, so that every seat sees them",
        default=radians(12),
        min=0.0,
        max=radians(35),
        subtype="ANGLE",
        options=set(),
        update=_rebuild,
    )
    rows: IntProperty(
        name="Rows", description="Rows of raked seats", default=6, min=0, max=20, options=set(), update=_rebuild
    )
    parts: StringProperty(options={"HIDDEN"})  # the names of all that was built, one a line
    deleted: IntProperty(options={"HIDDEN"})
    kept: StringProperty(options={"HIDDEN"})  # what the last build left as the user had it
    looks: CollectionProperty(type=Look)
    seat_row: IntProperty(
        name="Row", description="Row 1 is nearest the stage", default=4, min=1, max=20, options=set(), update=_take_seat
    )
    seat_number: IntProperty(
        name="Seat",
        description="Seat 1 is on the audience's left",
        default=8,
        min=1,
        max=400,
        options=set(),
        update=_take_seat,
    )
    active_look: IntProperty(name="Look", description="The saved look that Go and Key use", options=set())
    seconds: FloatProperty(
        name="Seconds",
        description="How long a fade or a curtain takes",
        default=3.0,
        min=0.0,
        max=600.0,
        precision=1,
        options=set(),
    )
    controls: PointerProperty(type=controls.StageControls)


CLASSES = (controls.StageControls, PieceSettings, LookChannel, Look, StageSettings)


def register() -> None:
    bpy.types.Object.theater_piece = PointerProperty(type=PieceSettings)
    bpy.types.Scene.theater_stage = PointerProperty(type=StageSettings)
    bpy.types.Light.theater_level = controls.level_field()
    bpy.app.handlers.depsgraph_update_post.append(watching.after_edit)


def unregister() -> None:
    bpy.app.handlers.depsgraph_update_post.remove(watching.after_edit)
    del bpy.types.Object.theater_piece, bpy.types.Scene.theater_stage, bpy.types.Light.theater_level
