"""The house, under Rehearse."""

from typing import Any

import bpy

from ..addon.live import current, showing
from ..storyboards.names import title
from .base import paragraph
from .rehearse import LivePanel

_LISTED = 12


class THEATER_PT_audience(LivePanel):
    bl_label = "Audience"
    bl_parent_id = "THEATER_PT_rehearse"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: bpy.types.Context) -> None:
        layout, house = self.layout, current.status["house"]
        is_open = house["open"] and current.status["invited"]
        text = "The House Is Open" if is_open else "Invite an Audience"
        layout.operator("theater.invite_audience", text=text, icon="COMMUNITY", depress=is_open).open = not is_open
        if not is_open:
            return
        layout.template_icon(showing.code_icon(showing.audience_url()), scale=7)
        row = layout.row(align=True)
        row.operator("theater.copy_audience_link", icon="COPYDOWN")
        row.operator("theater.watch_here")
        applause = f", {house['applause']} applauding" if house["applause"] else ""
        layout.progress(text=f"{house['size']} watching{applause}", factor=house["applause"] / max(house["size"], 1))
        column = layout.column(align=True)
        for spectator in house["spectators"][:_LISTED]:
            self._draw_spectator(column, spectator)
        if house["size"] > _LISTED:
            paragraph(layout, context, "Those who raise a hand come first in this list.")

    def _draw_spectator(self, layout: bpy.types.UILayout, spectator: dict[str, Any]) -> None:
        row, sender, who = layout.row(align=True), spectator["sender"], spectator["who"]
        if role := spectator["plays"] or spectator["offered"]:
            text = f"{who}: {title(role)}" + "?" * (not spectator["plays"])
            row.operator(
                "theater.send_back", text=text, icon="LOOP_BACK", depress=True, translate=False
            ).sender = sender
        else:
            icon = "VIEW_PAN" if spectator["volunteer"] else "BLANK1"
            row.operator_menu_enum("theater.invite_up", "role", text=who, icon=icon, translate=False).sender = sender
        row.operator("theater.remove_phone", text="", icon="X").sender = sender


CLASSES = (THEATER_PT_audience,)
