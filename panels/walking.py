"""The Move an Actor panel, and its menus of marks, seats, entrances, props and styles."""

import bpy

from ..addon.cast.properties import active_actor, actors
from ..addon.live import current
from ..operators.walking import THEATER_OT_steer_actor, active_role
from ..storyboards.names import title
from .base import TheaterPanel

_TALLEST_FURNITURE = 2.2  # anything taller is scenery


def _command(layout: bpy.types.UILayout, text: str, verb: str, target: str = "", icon: str = "NONE") -> None:
    button = layout.operator("theater.move_actor", text=text, icon=icon, translate=not target)
    button.verb, button.target = verb, target


def _names(context: bpy.types.Context, group: str) -> list[str]:
    from ..addon.stage.plan import tagged
    from ..animations.face import EMOTIONS
    from ..animations.gait.styles import STYLES
    from ..animations.gestures.library import GROUPS

    viewer = current.viewer()
    bundle = viewer.bundle
    if group == "Styles":
        return list(STYLES)
    if group == "Emotions":
        return list(EMOTIONS)
    if group == "Palette":
        return viewer.palette(active_role(context))
    if group == "My Own":
        return viewer.own_gestures()
    if group in GROUPS:
        return list(GROUPS[group])
    if group == "House":
        return ["audience"]
    if group == "Actors":
        return [role.slug for role in bundle.roles if role.slug != active_role(context)]
    if group == "Furniture":
        # The plan also has a sofa's arms and a platform's steps.
        whole = current.visit.pieces() if current.visit else tagged(context.scene)
        pieces = bundle.plan.of_kind("obstacle", "platform").values()
        return [piece.slug for piece in pieces if piece.slug in whole and piece.size[2] < _TALLEST_FURNITURE]
    return list(bundle.plan.of_kind(group.lower().removesuffix("s")))


class CommandMenu(bpy.types.Menu):
    verb: str
    groups: tuple[str, ...]

    def draw(self, context: bpy.types.Context) -> None:
        if not current.viewer():
            return
        from ..animations.gestures.library import GROUPS
        from ..rehearsal.feedback import gesture_title

        headings = (*self.groups, *(GROUPS if self.verb == "gesture" else ()))
        groups = {group: names for group in headings if (names := _names(context, group))}
        row = self.layout.row()
        if not groups:
            row.label(text=f"There are no {self.groups[0].lower()} to choose")
        for group, names in groups.items():
            column = row.column()
            if len(groups) > 1:
                column.label(text=group)
                column.separator()
            for name in names:
                text = gesture_title(current.viewer().bundle, name) if self.verb == "gesture" else title(name)
                _command(column, text, self.verb, name)


def _menu(verb: str, label: str, tooltip: str, *groups: str) -> type[CommandMenu]:
    settings = {"__doc__": tooltip, "bl_label": label, "verb": verb, "groups": groups}
    return type(f"THEATER_MT_move_{verb}", (CommandMenu,), settings)


_MENUS = (
    _menu("goto", "Go To", "Walk to a mark, an actor or a piece of furniture", "Marks", "Actors", "Furniture"),
    _menu("face", "Face", "Turn on the spot", "House", "Actors", "Marks", "Furniture"),
    _menu("sit", "Sit", "Walk to a seat and sit down", "Seats"),
    _menu("enter", "Enter", "Come on through an entrance", "Entrances"),
    _menu("exit", "Exit", "Go off through an entrance", "Entrances"),
    _menu("use", "Pick Up", "Walk to a prop and pick it up, or use it where it stands", "Props"),
    _menu("give", "Give To", "Hand the prop to another actor", "Actors"),
    _menu("gait", "Style", "Choose a way of walking", "Styles"),
    _menu("gesture", "Gesture", "Play a gesture", "Palette", "My Own"),
    _menu("emotion", "Emotion", "Show an emotion", "Emotions"),
)


class THEATER_MT_movers(bpy.types.Menu):
    """The actor to move"""

    bl_label = "Choose an Actor"

    def draw(self, context: bpy.types.Context) -> None:
        for actor in actors(context.scene):
            self.layout.operator("theater.choose_mover", text=actor.name, translate=False).name = actor.name


class THEATER_PT_walking(TheaterPanel):
    bl_label = "Move an Actor"
    bl_parent_id = "THEATER_PT_rehearse"
    bl_options = {"DEFAULT_CLOSED"}

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        return current.running()

    def draw(self, context: bpy.types.Context) -> None:
        actor = active_actor(context)
        self.layout.menu("THEATER_MT_movers", text=actor.name if actor else "Choose an Actor", icon="USER")
        if actor:
            draw_controls(self.layout)


def draw_controls(layout: bpy.types.UILayout) -> None:
    layout.operator("theater.steer_actor", icon="MOUSE_LMB", depress=THEATER_OT_steer_actor.steering)
    grid = layout.grid_flow(row_major=True, columns=2, even_columns=True, align=True)
    for verb in ("goto", "face", "sit", "stand", "enter", "exit", "use", "put", "give", "gait", "gesture", "emotion"):
        if verb in ("stand", "put"):
            _command(grid, "Stand" if verb == "stand" else "Put Down", verb)
        else:
            grid.menu(f"THEATER_MT_move_{verb}")
    _command(grid, "Next Line", "line")
    grid.operator("theater.say", text="Say...")
    _command(layout, "Stop", "stop", icon="PAUSE")


CLASSES = (*_MENUS, THEATER_MT_movers, THEATER_PT_walking)
