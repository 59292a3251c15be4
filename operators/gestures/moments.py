"""A gesture's props and sounds."""

from pathlib import Path

import bpy
from bpy.props import BoolProperty, EnumProperty, IntProperty
from bpy_extras.io_utils import ImportHelper

from ...errors import TheaterError
from ..base import TheaterOperator
from .choosing import UNLISTED, in_hand


class THEATER_OT_add_moment(TheaterOperator):
    """Have the actor take a prop, put it down or make a sound at the current frame"""

    bl_idname = "theater.add_moment"
    bl_label = "Add Prop or Sound"

    kind: EnumProperty(items=[(kind, kind.title(), "") for kind in ("TAKE", "RELEASE", "SOUND")], options=UNLISTED)

    def run(self, context: bpy.types.Context) -> None:
        settings = in_hand(context).theater_gesture
        first, last = settings.noted("span") or (1, 1)
        moment = settings.moments.add()
        moment.kind, moment.frame = self.kind, min(max(context.scene.frame_current, first), last)


class THEATER_OT_remove_moment(TheaterOperator):
    """Remove this prop or sound from the gesture"""

    bl_idname = "theater.remove_moment"
    bl_label = "Remove Prop or Sound"

    index: IntProperty(options=UNLISTED)

    def run(self, context: bpy.types.Context) -> None:
        in_hand(context).theater_gesture.moments.remove(self.index)


class THEATER_OT_choose_sound(TheaterOperator, ImportHelper):
    """Choose the file of this sound"""

    bl_idname = "theater.choose_sound"
    bl_label = "Choose Sound"

    index: IntProperty(options=UNLISTED)
    filter_sound: BoolProperty(default=True, options={"HIDDEN"})
    filter_folder: BoolProperty(default=True, options={"HIDDEN"})

    def run(self, context: bpy.types.Context) -> None:
        file, moments = Path(bpy.path.abspath(self.filepath)), in_hand(context).theater_gesture.moments
        if not file.is_file() or file.suffix.lower() not in bpy.path.extensions_audio:
            raise TheaterError(f"{file.name} is not a sound file. Choose a WAV, OGG, FLAC or MP3.")
        if not 0 <= self.index < len(moments):
            raise TheaterError("Press Add Prop or Sound first.")
        moments[self.index].sound = bpy.data.sounds.load(str(file), check_existing=True)


CLASSES = (THEATER_OT_add_moment, THEATER_OT_remove_moment, THEATER_OT_choose_sound)
