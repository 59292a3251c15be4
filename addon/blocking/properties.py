"""What the .blend stores of the Blocking panel. The cues themselves are in the script."""

from typing import Any

import bpy
from bpy.props import BoolProperty, CollectionProperty, EnumProperty, IntProperty, PointerProperty, StringProperty

from ...errors import TheaterError
from . import clock
from .listing import count_rows


def _show(blocking: Any, _context: bpy.types.Context) -> None:
    from . import picture

    blocking.message = ""
    try:
        picture.show(blocking.id_data)
    except TheaterError as refusal:
        blocking.message = str(refusal)


def _go_to_finding(desk: Any, context: bpy.types.Context) -> None:
    if 0 <= desk.finding < len(desk.findings):
        context.scene.theater_blocking.line = desk.findings[desk.finding].line


class TheaterBlocking(bpy.types.PropertyGroup):
    line: IntProperty(
        name="Line", description="Choose a line to see its stage picture", min=0, update=_show, options=set()
    )
    moment: EnumProperty(
        name="Show",
        description="Which moment of the line the stage picture shows",
        items=[
            ("START", "Start", "Where everyone is as the line starts", 0),
            ("END", "End", "Where everyone is once the line's cues are done", 1),
        ],
        default="END",
        update=_show,
        options=set(),
    )
    paths: BoolProperty(
        name="Paths", description="Draw this line's moves on the floor", default=True, update=_show, options=set()
    )
    timing: EnumProperty(
        name="Move",
        description="When a new move that you Set is made",
        items=[
            ("BEFORE", "Before", "The line waits for the move", 0),
            ("DURING", "During", "The move is made while the line is spoken", 1),
            ("AFTER", "After", "The move follows the line", 2),
        ],
        default="DURING",
        options=set(),
    )
    known_script: StringProperty(options={"HIDDEN"})  # as it was at the last change of cues, to tell what was cut
    message: StringProperty(options={"HIDDEN"})


class TheaterBlockingRow(bpy.types.PropertyGroup):
    """Blender's lists need an item for each row. What a row says comes from the script."""


class TheaterFinding(bpy.types.PropertyGroup):
    line: IntProperty(options={"HIDDEN"})
    kind: StringProperty(options={"HIDDEN"})
    message: StringProperty(options={"HIDDEN"})


class TheaterBlockingDesk(bpy.types.PropertyGroup):
    """What is worked out again each time that a file is opened."""

    rows: CollectionProperty(type=TheaterBlockingRow)
    findings: CollectionProperty(type=TheaterFinding)
    finding: IntProperty(name="Finding", description="Choose one to jump to its line", update=_go_to_finding)
    checked: StringProperty(options={"HIDDEN"})  # which text the findings are of


CLASSES = (TheaterBlocking, TheaterBlockingRow, TheaterFinding, TheaterBlockingDesk)


def register() -> None:
    bpy.types.Scene.theater_blocking = PointerProperty(type=TheaterBlocking)
    bpy.types.WindowManager.theater_blocking = PointerProperty(type=TheaterBlockingDesk)


def unregister() -> None:
    clock.stop()
    if bpy.app.timers.is_registered(count_rows):
        bpy.app.timers.unregister(count_rows)
    del bpy.types.WindowManager.theater_blocking, bpy.types.Scene.theater_blocking
