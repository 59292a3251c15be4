"""The Cast panel: who is in the play, and how each one looks."""

from typing import Any

import bpy

from ..addon.cast.looks import ANCESTRIES, FACE_GROUPS, SLIDERS, WHOLE_COSTUMES
from ..addon.cast.properties import active_actor, actors, is_actor
from ..addon.scripts import script_of
from ..storyboards.names import slug, title
from .base import AboveGestures, TheaterPanel, paragraph


class THEATER_UL_cast(bpy.types.UIList):
    def draw_item(self, context: Any, layout: Any, data: Any, item: Any, icon: int, active: Any, name: str) -> None:
        symbol = "USER" if item.theater_actor.is_figure else "ARMATURE_DATA"
        layout.prop(item, "name", text="", emboss=False, icon=symbol)

    def filter_items(self, context: Any, data: Any, name: str) -> Any:
        things, wanted = data.objects[:], self.filter_name.casefold()
        names = {row: thing.name.casefold() for row, thing in enumerate(things) if is_actor(thing)}
        shown, order = [0] * len(things), list(range(len(things)))
        # The actors change places among themselves, since the rest are not shown.
        for place, row in zip(names, sorted(names, key=names.__getitem__)):
            shown[row], order[row] = self.bitflag_filter_item * (wanted in names[row]), place
        return shown, order

    def draw_filter(self, context: Any, layout: Any) -> None:
        layout.prop(self, "filter_name", text="")


class THEATER_PT_actor_looks(bpy.types.Panel):
    """Looks saved on this computer"""

    bl_label = "Saved Looks"
    bl_space_type = "VIEW_3D"
    bl_region_type = "HEADER"

    def draw(self, context: bpy.types.Context) -> None:
        from ..addon.cast.presets import saved_looks

        for name in saved_looks():
            row = self.layout.row(align=True)
            row.operator("theater.apply_actor_look", text=title(name), translate=False).name = name
            costume = row.operator("theater.apply_actor_look", text="", icon="MOD_CLOTH")
            costume.name, costume.costume_only = name, True
            row.operator("theater.delete_actor_look", text="", icon="X").name = name
        self.layout.operator("theater.save_actor_look", icon="ADD")


class THEATER_PT_cast(AboveGestures):
    bl_label = "Cast"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: bpy.types.Context) -> None:
        layout, scene, actor = self.layout, context.scene, active_actor(context)
        count = len(cast := actors(scene))
        if count:
            rows = min(max(count, 2), 6)
            layout.template_list("THEATER_UL_cast", "", scene, "objects", scene.theater_cast, "chosen", rows=rows)
        row = layout.row(align=True)
        row.operator("theater.add_actor", icon="ADD")
        if count:
            row.operator("theater.remove_actor", text="", icon="TRASH")
        if actor and actor.theater_actor.is_figure:
            row = layout.row(align=True)
            row.operator_menu_enum("theater.randomize_actor", "what", text="Randomize")
            row.popover("THEATER_PT_actor_looks", text="Looks")
        elif count and not actor:
            paragraph(layout, context, "Click an actor to change how they look.")
        if count and scene.theater.script and (unplayed := _unplayed(scene, cast)):
            names = ", ".join(unplayed[:3]) + " and others" * (len(unplayed) > 3)
            advice = f"No actor plays {names}. Give an actor that name, or rename the role in Roles and Speeches."
            paragraph(layout.box(), context, advice, "ERROR")


def _unplayed(scene: bpy.types.Scene, company: list[bpy.types.Object]) -> list[str]:
    """Roles and actors are matched by name, so renaming an actor leaves their role with no one."""
    from ..storyboards.blocking.staging.people import COLLECTIVE

    cast, roles = {slug(actor.name) for actor in company}, script_of(scene).roles
    return [role.name for name, role in roles.items() if name not in cast and not COLLECTIVE.fullmatch(name)]


class _LookPanel(TheaterPanel):
    """Subclasses write `lay_out`."""

    bl_parent_id = "THEATER_PT_cast"
    bl_options = {"DEFAULT_CLOSED"}

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        actor = active_actor(context)
        return bool(actor and actor.theater_actor.is_figure)

    def draw(self, context: bpy.types.Context) -> None:
        self.lay_out(context, active_actor(context).theater_actor.look)

    def lay_out(self, context: bpy.types.Context, look: Any) -> None:
        raise NotImplementedError

    def together(self, owner: Any, *names: str, within: Any = None) -> None:
        column = (within or self.layout).column(align=True)
        for name in names:
            column.prop(owner, name)

    def folded(self, look: Any, heading: str, *names: str) -> None:
        header, body = self.layout.panel(f"theater_look_{heading}", default_closed=True)
        header.label(text=heading)
        if body:
            self.together(look, *names, within=body)

    def colored(self, look: Any, name: str | None, color: str, label: str = "") -> None:
        """A setting, or only a label, with its colour beside it."""
        row = self.layout.split(factor=0.7, align=True)
        if name:
            row.prop(look, name, text=label)
        else:
            row.label(text=label)
        row.prop(look, color, text="")


class THEATER_PT_cast_body(_LookPanel):
    bl_label = "Body"

    def lay_out(self, context: bpy.types.Context, look: Any) -> None:
        self.together(look, "sex", "age", "height")
        self.together(look, *SLIDERS["Build"])
        self.colored(look, None, "skin_color", "Skin")
        self.folded(look, "Proportions", *SLIDERS["Proportions"])


class THEATER_PT_cast_face(_LookPanel):
    bl_label = "Face"

    def lay_out(self, context: bpy.types.Context, look: Any) -> None:
        self.colored(look, None, "eye_color", "Eye Colour")
        self.folded(look, "Ancestry", *ANCESTRIES)
        for group in FACE_GROUPS:
            self.folded(look, group, *SLIDERS[group])


class THEATER_PT_cast_hair(_LookPanel):
    bl_label = "Hair and Make-up"

    def lay_out(self, context: bpy.types.Context, look: Any) -> None:
        self.colored(look, "hair", "hair_color")
        self.together(look, "beard", "moustache")
        self.colored(look, "lipstick", "lipstick_color", "Lipstick")
        self.colored(look, "eye_shadow", "eye_shadow_color", "Eye Shadow")
        self.together(look, "eyeliner", "blush")


class THEATER_PT_cast_costume(_LookPanel):
    bl_label = "Costume"

    def lay_out(self, context: bpy.types.Context, look: Any) -> None:
        self.colored(look, "top", "top_color")
        if look.top not in WHOLE_COSTUMES:
            self.colored(look, "bottom", "bottom_color")
        self.colored(look, "shoes", "shoe_color")
        self.colored(look, "hat", "hat_color")
        self.colored(look, "apron", "apron_color", "Apron")
        if look.top in ("SUIT", "WAISTCOAT", "ROBE"):
            self.colored(look, None, "shirt_color", "Shirt")
        self.colored(look, None, "accent_color", "Tie, Sash, Band")
        self.layout.prop(look, "glasses")


class THEATER_PT_cast_expression(_LookPanel):
    bl_label = "Try an Expression"

    def lay_out(self, context: bpy.types.Context, look: Any) -> None:
        face = look.id_data.theater_actor.face
        for choice, strength in (("emotion", "strength"), ("mouth", "mouth_strength")):
            column = self.layout.column(align=True)
            column.prop(face, choice, text="")
            column.prop(face, strength)
        self.together(face, "blink", "look_left", "look_up")
        self.layout.operator("theater.reset_face", icon="LOOP_BACK")


class THEATER_PT_cast_detail(_LookPanel):
    bl_label = "Detail"

    def lay_out(self, context: bpy.types.Context, look: Any) -> None:
        self.layout.row().prop(look, "detail", expand=True)
        self.layout.operator("theater.set_cast_detail")
        self.layout.prop(context.scene.theater_cast, "select_whole")


CLASSES = (
    THEATER_UL_cast,
    THEATER_PT_actor_looks,
    THEATER_PT_cast,
    THEATER_PT_cast_body,
    THEATER_PT_cast_face,
    THEATER_PT_cast_hair,
    THEATER_PT_cast_costume,
    THEATER_PT_cast_expression,
    THEATER_PT_cast_detail,
)
