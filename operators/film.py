"""Baking and filming takes."""

from pathlib import Path

import bpy
from bpy.props import StringProperty
from bpy_extras.io_utils import ExportHelper

from ..addon.chores import FILM
from ..addon.versions import RELATIVE_PATH
from ..errors import TheaterError
from .base import BetweenRehearsals, LongOperator, Steps, TheaterOperator


def clear_for_baking(context: bpy.types.Context) -> None:
    from ..addon.gestures import preview

    if context.scene.theater_gestures.draft:
        raise TheaterError("A gesture is still being edited. Save it or cancel it, then bake.")
    preview.stop(context.scene)
    context.view_layer.update()


class THEATER_OT_bake_take(BetweenRehearsals, LongOperator):
    """Put the take in the timeline as ordinary Actions. Your own animation is set aside, not overwritten"""

    bl_idname = "theater.bake_take"
    bl_label = "Bake Take"
    bl_options = {"UNDO"}
    filepath: StringProperty(
        subtype="FILE_PATH", options={"SKIP_SAVE", *RELATIVE_PATH}, description="The take; if empty, the panel's"
    )

    def steps(self, context: bpy.types.Context) -> Steps:
        from ..addon.baking import bake

        take = self.filepath or context.scene.theater.take
        if not take:
            raise TheaterError("There is no take yet. Rehearse first, or choose a .take file.")
        clear_for_baking(context)
        return bake(context.scene, Path(bpy.path.abspath(take)))


class THEATER_OT_put_take_away(TheaterOperator):
    """Take the baked take out of the timeline and bring your own animation back. Its Actions stay in the file"""

    bl_idname = "theater.put_take_away"
    bl_label = "Put Take Away"

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        cls.poll_message_set("No take is baked")
        return bool(context.scene.theater.baked_take)

    def run(self, context: bpy.types.Context) -> None:
        from ..addon.set_aside import put_take_away

        put_take_away(context.scene)


class THEATER_OT_render_film(TheaterOperator, ExportHelper):
    """Render the timeline as an MP4 with subtitles, in the background"""

    bl_idname = "theater.render_film"
    bl_label = "Render Film"
    bl_options: set[str] = set()
    filename_ext = ".mp4"
    filter_glob: StringProperty(default="*.mp4", options={"HIDDEN"})

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        cls.poll_message_set("A film is being rendered" if FILM.running else "Bake a take first")
        return bool(context.scene.theater.baked_take) and not FILM.running

    def run(self, context: bpy.types.Context) -> None:
        from ..addon.gestures import preview

        preview.stop(context.scene)
        target = Path(bpy.path.ensure_ext(bpy.path.abspath(self.filepath), ".mp4")).absolute()
        FILM.start(target, scene=context.scene.name, target=target)


class THEATER_OT_cancel_film(TheaterOperator):
    """Stop rendering the film"""

    bl_idname = "theater.cancel_film"
    bl_label = "Cancel Film"
    bl_options = {"INTERNAL"}

    def run(self, context: bpy.types.Context) -> None:
        FILM.cancel()


CLASSES = (THEATER_OT_bake_take, THEATER_OT_put_take_away, THEATER_OT_render_film, THEATER_OT_cancel_film)
unregister = FILM.cancel
