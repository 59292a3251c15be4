"""The Takes panel's fields. They hold nothing themselves: each reads the list, and writes to the take's file."""

from functools import partial
from typing import Any

import bpy
from bpy.props import BoolProperty, CollectionProperty, FloatProperty, IntProperty, PointerProperty, StringProperty

from ...errors import TheaterError
from . import history, listing, screening


def _edit(fields: Any, deed: history.Deed) -> None:
    """A field cannot report, so the panel shows its refusal."""
    panel = bpy.context.window_manager.theater_takes
    panel.problem = ""
    try:
        history.relabel(fields.id_data, deed)
    except (TheaterError, OSError) as refusal:
        panel.problem = str(refusal)


def _text_field(key: str, name: str, description: str, longest: int) -> Any:
    def read(fields: Any) -> str:
        return str(getattr(listing.chosen(fields.id_data), key, ""))

    def write(fields: Any, text: str) -> None:
        from ...rehearsal.takes.shelf import label

        _edit(fields, partial(label, **{key: text.strip()}))

    return StringProperty(name=name, description=description, get=read, set=write, maxlen=longest)


def _mark_field(which: int, name: str, description: str) -> Any:
    def read(fields: Any) -> float:
        return entry.marks[which] if (entry := listing.chosen(fields.id_data)) else 0.0

    def write(fields: Any, seconds: float) -> None:
        from ...rehearsal.takes.shelf import mark

        marks = [fields.start, fields.end]
        marks[which] = seconds
        _edit(fields, lambda path: mark(path, *marks))

    return FloatProperty(
        name=name, description=description, get=read, set=write, min=0.0, step=10, precision=1, options=set()
    )


def _choose(fields: Any, row: int) -> None:
    if 0 <= row < len(listing.entries) and row != fields.chosen:
        screening.end()
        bpy.context.scene.theater.take, fields.problem = str(listing.entries[row].path), ""


def _position(_fields: Any) -> float:
    return 100 * replay.time / (replay.length or 1.0) if (replay := screening.replay) else 0.0


def _scrub(_fields: Any, percent: float) -> None:
    if replay := screening.showing():
        replay.seek(replay.length * percent / 100)


class TheaterTakeRow(bpy.types.PropertyGroup):
    row: IntProperty(options={"HIDDEN"})


class TheaterTakes(bpy.types.PropertyGroup):
    rows: CollectionProperty(type=TheaterTakeRow)
    chosen: IntProperty(
        name="Take",
        description="The take to replay, redo, bake and export",
        get=lambda _: listing.chosen_row(bpy.context.scene),
        set=_choose,
    )
    problem: StringProperty(options={"HIDDEN"})
    position: FloatProperty(
        name="Position",
        description="Drag to go through the take",
        subtype="PERCENTAGE",
        min=0.0,
        max=100.0,
        precision=0,
        get=_position,
        set=_scrub,
    )


class TheaterChosenTake(bpy.types.PropertyGroup):
    """On the scene, since Blender makes no undo step for a field of the window manager."""

    title: _text_field("name", "Name", "What this take is called in the list. It is kept in the take's file", 400)
    notes: _text_field("notes", "Notes", "Your notes on this take. They are kept in the take's file", 8000)
    start: _mark_field(0, "Start", "The second at which the take starts. What comes before is kept, but left out")
    end: _mark_field(1, "End", "The second at which the take ends. What comes after is kept, but left out")
    edits: IntProperty(options={"HIDDEN"})  # see history.py


class TheaterRoleChoice(bpy.types.PropertyGroup):
    ticked: BoolProperty(name="Role", description="Whether this role is one of them")


CLASSES = (TheaterTakeRow, TheaterTakes, TheaterChosenTake, TheaterRoleChoice)


def register() -> None:
    bpy.types.WindowManager.theater_takes = PointerProperty(type=TheaterTakes)
    bpy.types.Scene.theater_take = PointerProperty(type=TheaterChosenTake)


def unregister() -> None:
    listing.stop()
    del bpy.types.WindowManager.theater_takes, bpy.types.Scene.theater_take
