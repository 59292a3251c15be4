"""Editing the lists in a prop's rules and in the house rules."""

from itertools import count
from typing import Any

import bpy
from bpy.props import EnumProperty, IntProperty

from ..errors import TheaterError
from .base import TheaterOperator

_LISTS = [("STATE", "State", ""), ("EFFECT", "Effect", ""), ("HOUSE", "House Effect", "")]


def _entries(context: bpy.types.Context, kind: str) -> Any:
    if kind == "HOUSE":
        return context.scene.theater_house_rules.effects
    if not context.object or context.object.theater_piece.kind != "PROP":
        raise TheaterError("Rules belong to a prop. Select one first.")
    return context.object.theater_rules.states if kind == "STATE" else context.object.theater_rules.effects


class THEATER_OT_add_rule(TheaterOperator):
    """Add one to this list"""

    bl_idname = "theater.add_rule"
    bl_label = "Add Rule"
    bl_options = {"UNDO"}
    kind: EnumProperty(items=_LISTS, options={"HIDDEN"})

    def run(self, context: bpy.types.Context) -> None:
        entries = _entries(context, self.kind)
        names = (f"{self.kind.title()} {number}" for number in count(len(entries) + 1))
        entries.add().name = next(name for name in names if name not in entries)  # states are told apart by name


class THEATER_OT_remove_rule(TheaterOperator):
    """Remove this from the list"""

    bl_idname = "theater.remove_rule"
    bl_label = "Remove Rule"
    bl_options = {"UNDO"}
    kind: EnumProperty(items=_LISTS, options={"HIDDEN"})
    index: IntProperty(min=0, options={"HIDDEN"})

    def run(self, context: bpy.types.Context) -> None:
        _entries(context, self.kind).remove(self.index)


CLASSES = (THEATER_OT_add_rule, THEATER_OT_remove_rule)
