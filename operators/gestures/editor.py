"""Opening, saving and deleting whole gestures."""

import bpy
from bpy.props import BoolProperty, StringProperty

from ...addon.gestures import framing
from ...addon.gestures.properties import gestures
from ...addon.live import current
from ...storyboards.names import slug
from ..base import TheaterOperator
from .choosing import UNLISTED, chosen_actor, in_hand, solved
from .watching import set_playing


class THEATER_OT_new_gesture(TheaterOperator):
    """Make a gesture by posing the selected actor. Every actor can then play it"""

    bl_idname = "theater.new_gesture"
    bl_label = "New Gesture"

    def run(self, context: bpy.types.Context) -> None:
        from ...addon.gestures import editing

        set_playing(context, False)
        editing.new(context.scene, actor := chosen_actor(context))
        framing.open_editor(context, actor)


class THEATER_OT_edit_gesture(TheaterOperator):
    """Open the gesture in the editor, on the selected actor"""

    bl_idname = "theater.edit_gesture"
    bl_label = "Edit"

    name: StringProperty(options=UNLISTED)
    library: BoolProperty(options=UNLISTED)
    as_copy: BoolProperty(options=UNLISTED)

    @classmethod
    def description(cls, _context: bpy.types.Context, properties: bpy.types.OperatorProperties) -> str:
        copying = properties.library or properties.as_copy
        return "Make a gesture of your own that starts as a copy of this one" if copying else ""

    def run(self, context: bpy.types.Context) -> None:
        from ...addon.gestures import editing, puppet

        scene, actor = context.scene, chosen_actor(context)
        set_playing(context, False)
        if self.library:
            title, clip = solved(self.name, actor)
            editing.edit_clip(scene, actor, f"My {title}", clip)
        elif scene.theater_gestures.draft and not self.name:
            puppet.check_posable(actor)
            editing.put_on(scene, actor)
        else:
            editing.edit(scene, actor, in_hand(context, self.name), self.as_copy)
        framing.open_editor(context, actor)


class THEATER_OT_save_gesture(TheaterOperator):
    """Keep the keyed poses as a gesture that any actor can play, even in a rehearsal that is running"""

    bl_idname = "theater.save_gesture"
    bl_label = "Save as Gesture"
    bl_options = {"UNDO"}
    bl_property = "name"

    name: StringProperty(name="Name", description="What performers call the gesture", options={"SKIP_SAVE"})

    def invoke(self, context: bpy.types.Context, _event: bpy.types.Event) -> set[str]:
        if self.name or context.scene.theater_gestures.draft:
            return self.execute(context)
        return set(context.window_manager.invoke_props_dialog(self))

    def run(self, context: bpy.types.Context) -> None:
        from ...addon.gestures import capture, editing, posing

        scene, state = context.scene, context.scene.theater_gestures
        set_playing(context, False)
        if state.draft:
            posing.keep_unkeyed(scene)
            editing.save(scene, self.name or state.title)
        else:
            editing.close(scene)
            capture.save(scene, chosen_actor(context), self.name or editing.unused_name("My Gesture"))
        framing.look_back(context)
        self.report({"INFO"}, f"Saved. Performers play it as gesture/{slug(state.chosen.name)}")


class THEATER_OT_cancel_gesture(TheaterOperator):
    """Close the editor and drop what was changed since it was opened"""

    bl_idname = "theater.cancel_gesture"
    bl_label = "Cancel"

    def run(self, context: bpy.types.Context) -> None:
        from ...addon.gestures import editing

        set_playing(context, False)
        editing.close(context.scene)
        framing.look_back(context)


class THEATER_OT_delete_gesture(TheaterOperator):
    """Remove the gesture from the production"""

    bl_idname = "theater.delete_gesture"
    bl_label = "Delete Gesture"

    name: StringProperty(options=UNLISTED)

    def run(self, context: bpy.types.Context) -> None:
        from ...addon.gestures import editing

        editing.check_free(context.scene)
        action = in_hand(context, self.name)
        editing.close(context.scene)
        editing.discard(action)
        context.scene.theater_gestures.chosen = next(iter(gestures()), None)
        current.production_changed()


CLASSES = (
    THEATER_OT_new_gesture,
    THEATER_OT_edit_gesture,
    THEATER_OT_save_gesture,
    THEATER_OT_cancel_gesture,
    THEATER_OT_delete_gesture,
)
