"""What stage cues need: sounds and OSC destinations."""

from pathlib import Path

import bpy
from bpy.props import IntProperty, StringProperty
from bpy_extras.io_utils import ImportHelper

from ..errors import TheaterError
from ..storyboards.names import slug
from .base import (
    Outcome,
    TheaterOperator,
)


class THEATER_OT_add_sound(TheaterOperator, ImportHelper):
    """Choose a sound file for sound cues to play"""

    bl_idname = "theater.add_sound"
    bl_label = "Add Sound"
    filter_glob: StringProperty(default="*.wav;*.mp3;*.ogg;*.flac;*.aif;*.aiff;*.m4a", options={"HIDDEN"})

    def run(self, context: bpy.types.Context) -> None:
        path = Path(bpy.path.abspath(self.filepath))
        if not path.is_file() or not slug(path.stem):
            raise TheaterError(f"There is no sound file '{path.name}'. Choose one, with letters in its name.")
        sound = bpy.data.sounds.load(str(path), check_existing=True)
        sound.use_fake_user = True
        self.report({"INFO"}, f"Cue it with [[sound {slug(path.stem)}]]")


class THEATER_OT_remove_sound(TheaterOperator):
    """Take this sound out of the production. Its file stays"""

    bl_idname = "theater.remove_sound"
    bl_label = "Remove Sound"
    name: StringProperty(options={"HIDDEN"})

    def run(self, context: bpy.types.Context) -> None:
        if sound := bpy.data.sounds.get(self.name):
            bpy.data.sounds.remove(sound)


class THEATER_OT_approve_destination(TheaterOperator):
    """Let OSC cues go to a computer or a desk. This is kept on your computer, not in the play"""

    bl_idname = "theater.approve_destination"
    bl_label = "Approve a Destination"
    bl_options: set[str] = set()
    name: StringProperty(name="Name", default="qlab", description="What cues call it, as in [[osc qlab /go]]")
    host: StringProperty(name="Address", default="127.0.0.1", description="Its IP address. 127.0.0.1 is this computer")
    port: IntProperty(name="Port", default=53000, min=1, max=65535, description="The UDP port that it listens on")

    def invoke(self, context: bpy.types.Context, event: bpy.types.Event) -> Outcome:
        return context.window_manager.invoke_props_dialog(self)

    def run(self, context: bpy.types.Context) -> None:
        from ..rehearsal.playing.destinations import approve

        approve(self.name, self.host, self.port)


class THEATER_OT_withdraw_destination(TheaterOperator):
    """Send no more OSC cues there"""

    bl_idname = "theater.withdraw_destination"
    bl_label = "Withdraw"
    bl_options: set[str] = set()
    name: StringProperty(options={"HIDDEN"})

    def run(self, context: bpy.types.Context) -> None:
        from ..rehearsal.playing.destinations import withdraw

        withdraw(self.name)


CLASSES = (
    THEATER_OT_add_sound,
    THEATER_OT_remove_sound,
    THEATER_OT_approve_destination,
    THEATER_OT_withdraw_destination,
)
