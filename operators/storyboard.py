"""Putting the play on paper."""

import bpy
from bpy.props import EnumProperty, StringProperty

from ..addon.headless.chores import STORYBOARD
from ..addon.versions import RELATIVE_PATH
from ..errors import TheaterError
from .base import TheaterOperator

SHEETS = {
    "index.html": ("Storyboard", "Open the storyboard in your browser, to read or print"),
    "sides.html": ("Sides", "Open each actor's own lines, actions and notes in your browser, to read or print"),
    "cues.csv": ("Cues", "Open the cue sheet in your spreadsheet program"),
}


class THEATER_OT_make_storyboard(TheaterOperator):
    """Write the storyboard, the actors' sides and the cue sheet. You can work on while the pictures are rendered"""

    bl_idname = "theater.make_storyboard"
    bl_label = "Make Storyboard"
    bl_options: set[str] = set()
    directory: StringProperty(
        subtype="DIR_PATH", options={"SKIP_SAVE", *RELATIVE_PATH}, description="The folder; if empty, the panel's"
    )

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        cls.poll_message_set("A storyboard is being made" if STORYBOARD.running else "Import or write a script first")
        return bool(context.scene.theater.script) and not STORYBOARD.running

    def run(self, context: bpy.types.Context) -> None:
        from ..addon.storyboard.needs import folder_of, require_play
        from ..storyboards.sheets.files import check_folder

        folder = folder_of(context.scene, self.directory)
        require_play(context.scene)
        check_folder(folder)
        STORYBOARD.start(folder, scene=context.scene.name, folder=folder)


class THEATER_OT_cancel_storyboard(TheaterOperator):
    """Stop making the storyboard. An earlier one stays as it was"""

    bl_idname = "theater.cancel_storyboard"
    bl_label = "Cancel Storyboard"
    bl_options = {"INTERNAL"}

    def run(self, context: bpy.types.Context) -> None:
        STORYBOARD.cancel()


class THEATER_OT_open_sheet(TheaterOperator):
    """Open one of the sheets"""

    bl_idname = "theater.open_sheet"
    bl_label = "Open Sheet"
    bl_options = {"INTERNAL"}
    sheet: EnumProperty(items=[(name, *about) for name, about in SHEETS.items()], description="Which sheet")

    @classmethod
    def description(cls, context: bpy.types.Context, properties: bpy.types.OperatorProperties) -> str:
        return SHEETS[properties.sheet][1]

    def run(self, context: bpy.types.Context) -> None:
        if not STORYBOARD.made or not (STORYBOARD.made / self.sheet).is_file():
            raise TheaterError("That sheet is not there. Press Make Storyboard.")
        bpy.ops.wm.path_open(filepath=str(STORYBOARD.made / self.sheet))


CLASSES = (THEATER_OT_make_storyboard, THEATER_OT_cancel_storyboard, THEATER_OT_open_sheet)
unregister = STORYBOARD.cancel
