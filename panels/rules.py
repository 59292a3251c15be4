"""The rules of the selected prop, and the house rules."""

from typing import Any

import bpy

from ..addon.cast.properties import actors_by_role
from .base import TheaterPanel, fields, paragraph


def _roles(layout: Any, context: bpy.types.Context, owner: Any, *names: str) -> None:
    from ..addon.rules.data import roles_in

    fields(layout, owner, *names)
    cast = actors_by_role(context.scene)
    if strangers := [role for role in roles_in(getattr(owner, names[-1])) if role not in cast]:
        paragraph(layout, context, f"No actor is called {', '.join(strangers)}.", "ERROR")


def _entries(layout: Any, entries: Any, kind: str, heading: str, *names: str) -> None:
    for index, entry in enumerate(entries):
        box = layout.box()
        row = box.row(align=True)
        row.prop(entry, heading, text="")
        remove = row.operator("theater.remove_rule", text="", icon="X")
        remove.kind, remove.index = kind, index
        fields(box, entry, *names)
    layout.operator("theater.add_rule", text="Add State" if kind == "STATE" else "Add Effect", icon="ADD").kind = kind


class THEATER_PT_prop_rules(TheaterPanel):
    bl_label = "Prop Rules"
    bl_parent_id = "THEATER_PT_stage"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: bpy.types.Context) -> None:
        layout, prop = self.layout, context.object
        if not prop or prop.theater_piece.kind != "PROP":
            paragraph(layout, context, "Select a prop to give it rules.")
            return
        rules = prop.theater_rules
        layout.prop(rules, "enabled", text=f"{prop.name} Has Rules", translate=False)
        if not rules.enabled:
            return
        _roles(layout, context, rules, "users_are", "users")
        if rules.states:
            _roles(layout, context, rules, "changers_are", "changers")
        fields(layout, rules, *(("remote", "capacity", "reach") if rules.states else ("limit",)))
        _entries(layout, rules.states, "STATE", "name", "off", "sound", "shows")
        _entries(layout, rules.effects, "EFFECT", "when", "emotion", "gesture", "remarks", "gait")


class THEATER_PT_house_rules(TheaterPanel):
    bl_label = "House Rules"
    bl_parent_id = "THEATER_PT_stage"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: bpy.types.Context) -> None:
        house = context.scene.theater_house_rules
        _roles(self.layout, context, house, "talking_reach", "posted")
        _entries(self.layout, house.effects, "HOUSE", "when", "emotion", "gesture", "remarks", "gait")


CLASSES = (THEATER_PT_prop_rules, THEATER_PT_house_rules)
