"""Making, saving, playing and sharing whole gestures."""

from pathlib import Path
from typing import TYPE_CHECKING

import bpy
from bpy.props import BoolProperty, EnumProperty, IntProperty, StringProperty
from bpy_extras.io_utils import ExportHelper, ImportHelper

from ...addon.cast.properties import active_actor, actors
from ...addon.gestures import framing, loan
from ...addon.gestures.properties import gestures
from ...addon.live import current
from ...errors import TheaterError
from ...storyboards.names import known, slug
from ..base import TheaterOperator

if TYPE_CHECKING:
    from ...animations.clip import Clip

_UNLISTED = {"HIDDEN", "SKIP_SAVE"}


def _actor(context: bpy.types.Context) -> bpy.types.Object:
    cast = actors(context.scene)
    if actor := active_actor(context) or loan.borrowed(context.scene) or (len(cast) == 1 and cast[0]):
        return actor
    raise TheaterError("Select an actor first, here or in the Cast panel." if cast else "Add an actor in Cast first.")


def in_hand(context: bpy.types.Context, name: str = "") -> bpy.types.Action:
    """The gesture of that name, or else the one being edited, or else the one chosen in the list."""
    state = context.scene.theater_gestures
    if name:
        own = {slug(action.name): action for action in gestures()}
        return own[known("gesture", name, own)]
    if not (state.draft or state.chosen):
        raise TheaterError("Choose a gesture in the list first.")
    return state.draft or state.chosen


def _solved(name: str, actor: bpy.types.Object) -> tuple[str, "Clip"]:
    from ...addon.rigs.landmarks import measured_body
    from ...addon.rigs.rig import Rig
    from ...animations.gestures import library

    name = known("gesture", name, library.NAMES)
    return library.GESTURES[name].title, library.solve(name, measured_body(actor, Rig(actor)))


def _set_playing(context: bpy.types.Context, playing: bool) -> None:
    if context.screen and not bpy.app.background and context.screen.is_animation_playing != playing:
        bpy.ops.screen.animation_play()


class THEATER_OT_new_gesture(TheaterOperator):
    """Make a gesture by posing the selected actor. Every actor can then play it"""

    bl_idname = "theater.new_gesture"
    bl_label = "New Gesture"

    def run(self, context: bpy.types.Context) -> None:
        from ...addon.gestures import editing

        _set_playing(context, False)
        editing.new(context.scene, actor := _actor(context))
        framing.look_at(context, actor)


class THEATER_OT_edit_gesture(TheaterOperator):
    """Open the gesture in the editor, on the selected actor"""

    bl_idname = "theater.edit_gesture"
    bl_label = "Edit"

    name: StringProperty(options=_UNLISTED)
    library: BoolProperty(options=_UNLISTED)
    as_copy: BoolProperty(options=_UNLISTED)

    @classmethod
    def description(cls, _context: bpy.types.Context, properties: bpy.types.OperatorProperties) -> str:
        copying = properties.library or properties.as_copy
        return "Make a gesture of your own that starts as a copy of this one" if copying else ""

    def run(self, context: bpy.types.Context) -> None:
        from ...addon.gestures import editing, puppet

        scene, actor = context.scene, _actor(context)
        _set_playing(context, False)
        if self.library:
            title, clip = _solved(self.name, actor)
            editing.edit_clip(scene, actor, f"My {title}", clip)
        elif scene.theater_gestures.draft and not self.name:
            puppet.check_posable(actor)
            editing.put_on(scene, actor)
        else:
            editing.edit(scene, actor, in_hand(context, self.name), self.as_copy)
        framing.look_at(context, actor)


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
        _set_playing(context, False)
        if state.draft:
            posing.keep_unkeyed(scene)
            editing.save(scene, self.name or state.title)
        else:
            editing.close(scene)
            capture.save(scene, _actor(context), self.name or editing.unused_name("My Gesture"))
        framing.look_back(context)
        self.report({"INFO"}, f"Saved. Performers play it as gesture/{slug(state.chosen.name)}")


class THEATER_OT_cancel_gesture(TheaterOperator):
    """Close the editor and drop what was changed since it was opened"""

    bl_idname = "theater.cancel_gesture"
    bl_label = "Cancel"

    def run(self, context: bpy.types.Context) -> None:
        from ...addon.gestures import editing

        _set_playing(context, False)
        editing.close(context.scene)
        framing.look_back(context)


class THEATER_OT_delete_gesture(TheaterOperator):
    """Remove the gesture from the production"""

    bl_idname = "theater.delete_gesture"
    bl_label = "Delete Gesture"

    name: StringProperty(options=_UNLISTED)

    def run(self, context: bpy.types.Context) -> None:
        from ...addon.gestures import editing

        editing.check_free(context.scene)
        action = in_hand(context, self.name)
        editing.close(context.scene)
        editing.discard(action)
        context.scene.theater_gestures.chosen = next(iter(gestures()), None)
        current.production_changed()


class THEATER_OT_preview_gesture(TheaterOperator):
    """Watch the selected actor play the gesture as they would in a rehearsal"""

    bl_idname = "theater.preview_gesture"
    bl_label = "Preview"

    name: StringProperty(options=_UNLISTED)
    library: BoolProperty(options=_UNLISTED)

    def run(self, context: bpy.types.Context) -> None:
        from ...addon.gestures import clips, posing, preview, shaping

        scene = context.scene
        actor = (scene.theater_gestures.draft and loan.borrowed(scene)) or _actor(context)
        posing.keep_unkeyed(scene)
        if self.library:
            action, (title, clip) = None, _solved(self.name, actor)
        else:
            action = in_hand(context, self.name)
            shaping.follow_edits(action)
            title, clip = action.name, clips.clip_of(action)
        if actor != loan.borrowed(scene):
            framing.look_at(context, actor)
        preview.start(scene, actor, clip, title)
        scene.theater_gestures.previewed = action
        _set_playing(context, True)


class THEATER_OT_stop_preview(TheaterOperator):
    """Stop the preview, and put the actor back as they were"""

    bl_idname = "theater.stop_preview"
    bl_label = "Stop Preview"

    def run(self, context: bpy.types.Context) -> None:
        from ...addon.gestures import preview

        _set_playing(context, False)
        preview.stop(context.scene)
        if not context.scene.theater_gestures.draft:
            framing.look_back(context)


class THEATER_OT_play_gesture(TheaterOperator):
    """Have the selected actor play the gesture in the rehearsal"""

    bl_idname = "theater.play_gesture"
    bl_label = "Play"
    bl_options = {"INTERNAL"}

    name: StringProperty(options=_UNLISTED)

    def run(self, context: bpy.types.Context) -> None:
        if not current.running():
            raise TheaterError("No rehearsal is running. Start one, or press Preview.")
        current.command(slug(_actor(context).name), "gesture", slug(self.name or in_hand(context).name))


class THEATER_OT_add_moment(TheaterOperator):
    """Have the actor take a prop, put it down or make a sound at the current frame"""

    bl_idname = "theater.add_moment"
    bl_label = "Add Prop or Sound"

    kind: EnumProperty(items=[(kind, kind.title(), "") for kind in ("TAKE", "RELEASE", "SOUND")], options=_UNLISTED)

    def run(self, context: bpy.types.Context) -> None:
        settings = in_hand(context).theater_gesture
        first, last = settings.noted("span") or (1, 1)
        moment = settings.moments.add()
        moment.kind, moment.frame = self.kind, min(max(context.scene.frame_current, first), last)


class THEATER_OT_remove_moment(TheaterOperator):
    """Remove this prop or sound from the gesture"""

    bl_idname = "theater.remove_moment"
    bl_label = "Remove Prop or Sound"

    index: IntProperty(options=_UNLISTED)

    def run(self, context: bpy.types.Context) -> None:
        in_hand(context).theater_gesture.moments.remove(self.index)


class THEATER_OT_choose_sound(TheaterOperator, ImportHelper):
    """Choose the file of this sound"""

    bl_idname = "theater.choose_sound"
    bl_label = "Choose Sound"

    index: IntProperty(options=_UNLISTED)
    filter_sound: BoolProperty(default=True, options={"HIDDEN"})
    filter_folder: BoolProperty(default=True, options={"HIDDEN"})

    def run(self, context: bpy.types.Context) -> None:
        file, moments = Path(bpy.path.abspath(self.filepath)), in_hand(context).theater_gesture.moments
        if not file.is_file() or file.suffix.lower() not in bpy.path.extensions_audio:
            raise TheaterError(f"{file.name} is not a sound file. Choose a WAV, OGG, FLAC or MP3.")
        if not 0 <= self.index < len(moments):
            raise TheaterError("Press Add Prop or Sound first.")
        moments[self.index].sound = bpy.data.sounds.load(str(file), check_existing=True)


class THEATER_OT_export_gestures(TheaterOperator, ExportHelper):
    """Write gestures to a small .blend file, for another production to take in"""

    bl_idname = "theater.export_gestures"
    bl_label = "Share Gestures"
    bl_options = {"REGISTER"}

    filename_ext = ".blend"
    filter_glob: StringProperty(default="*.blend", options={"HIDDEN"})
    only_chosen: BoolProperty(name="Only the Chosen One", description="Leave out the other gestures in the list")

    def invoke(self, context: bpy.types.Context, event: bpy.types.Event) -> set[str]:
        # Blender would offer the name of the production's own file.
        self.filepath = self.filepath or "gestures.blend"
        return set(super().invoke(context, event))

    def run(self, context: bpy.types.Context) -> None:
        from ...addon.gestures import sharing

        chosen = context.scene.theater_gestures.chosen
        shared = [action for action in gestures() if action == chosen or not self.only_chosen]
        sharing.write(Path(bpy.path.abspath(self.filepath)), shared)


class THEATER_OT_import_gestures(TheaterOperator, ImportHelper):
    """Take in the gestures of another production, or of a shared file"""

    bl_idname = "theater.import_gestures"
    bl_label = "Take In Gestures"

    filter_glob: StringProperty(default="*.blend", options={"HIDDEN"})

    def run(self, context: bpy.types.Context) -> None:
        from ...addon.gestures import sharing

        new, present = sharing.read(context.scene, Path(bpy.path.abspath(self.filepath)))
        self.report({"INFO"}, f"Gestures added: {new}" + (f". Already here: {present}" if present else ""))


CLASSES = (
    THEATER_OT_new_gesture,
    THEATER_OT_edit_gesture,
    THEATER_OT_save_gesture,
    THEATER_OT_cancel_gesture,
    THEATER_OT_delete_gesture,
    THEATER_OT_preview_gesture,
    THEATER_OT_stop_preview,
    THEATER_OT_play_gesture,
    THEATER_OT_add_moment,
    THEATER_OT_remove_moment,
    THEATER_OT_choose_sound,
    THEATER_OT_export_gestures,
    THEATER_OT_import_gestures,
)
