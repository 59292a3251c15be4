"""Each scene's own set, costumes and prop presets."""

import bpy
from bpy.props import EnumProperty, StringProperty

from ..errors import TheaterError
from .base import (
    Outcome,
    TheaterOperator,
)


def _scene_names(_self: object, context: bpy.types.Context, _text: str) -> list[str]:
    from ..addon.blocking.scores import score_of
    from ..addon.playing.settings import by_name

    return [scene.slug for scene in score_of(context.scene).scenes if scene.slug not in by_name(context.scene)]


class THEATER_OT_add_setting(TheaterOperator):
    """Give a scene a set, costumes and prop presets of its own"""

    bl_idname = "theater.add_setting"
    bl_label = "Add Setting"
    name: StringProperty(
        name="Scene",
        description="A scene of the script, which then changes to this setting by itself, or a name for scene cues",
        search=_scene_names,
        search_options={"SUGGESTION"},
    )

    def invoke(self, context: bpy.types.Context, event: bpy.types.Event) -> Outcome:
        self.name = next(iter(_scene_names(self, context, "")), "")
        return context.window_manager.invoke_props_dialog(self)

    def run(self, context: bpy.types.Context) -> None:
        from ..addon.playing import settings

        settings.show(context.scene, settings.add(context.scene, self.name).name)


class SettingOperator(TheaterOperator):
    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        cls.poll_message_set("Add a setting first")
        return bool(context.scene.theater_playing.settings)


class THEATER_OT_remove_setting(SettingOperator):
    """Remove this setting, with its own costumes and presets. Its pieces stay"""

    bl_idname = "theater.remove_setting"
    bl_label = "Remove Setting"

    def run(self, context: bpy.types.Context) -> None:
        from ..addon.playing import settings

        settings.remove(context.scene, settings.shown(context.scene))


_CHANGES = [
    ("ONLY", "Only Here", "Have the selected pieces in this setting, and in no other"),
    ("STRIKE", "Not Here", "Take the selected pieces out of this setting, and leave them in the others"),
    (
        "OWN",
        "Own Place or Costume",
        "Let the selected pieces be moved, or actors dressed, for this setting alone",
    ),
    ("SHARE", "Same Everywhere", "Have the selected pieces and actors in every setting, as they are now"),
]


class THEATER_OT_change_setting(SettingOperator):
    """Say how the selected objects differ in this setting"""

    bl_idname = "theater.change_setting"
    bl_label = "Change Setting"
    change: EnumProperty(items=_CHANGES, options={"HIDDEN"})

    @classmethod
    def description(cls, context: bpy.types.Context, properties: bpy.types.OperatorProperties) -> str:
        return next(description for change, _, description in _CHANGES if change == properties.change)

    def run(self, context: bpy.types.Context) -> None:
        from ..addon.playing import settings

        scene, name = context.scene, settings.shown(context.scene)
        chosen = list(dict.fromkeys(map(_whole, context.selected_objects)))
        actors = [thing for thing in chosen if thing.theater_actor.is_actor]
        pieces = [thing for thing in chosen if thing not in actors]
        if not (pieces or (actors and self.change in ("OWN", "SHARE"))):
            raise TheaterError("No piece of the set is selected. Click one in the viewport, or Shift-click several.")
        if self.change == "OWN":
            for actor in actors:
                settings.dress(scene, name, actor)
            for piece in pieces:
                settings.preset(scene, name, piece)
        elif self.change == "STRIKE":
            settings.strike(scene, name, pieces)
        elif self.change == "ONLY":
            settings.assign(scene, name, pieces, alone=True)
        else:
            settings.share(scene, chosen)


def _whole(thing: bpy.types.Object) -> bpy.types.Object:
    """A click on a sleeve means the actor, and one on a door's leaf the door."""
    parent = thing.parent
    if parent and thing.theater_piece.kind == "NONE" and (parent.theater_actor.is_actor or parent.theater_piece.model):
        return parent
    return thing


CLASSES = (THEATER_OT_add_setting, THEATER_OT_remove_setting, THEATER_OT_change_setting)
