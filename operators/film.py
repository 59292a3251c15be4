"""Baking, filming and exporting takes."""

from pathlib import Path

import bpy
from bpy.props import BoolProperty, StringProperty
from bpy_extras.io_utils import ExportHelper

from ..addon.film import subject
from ..addon.headless.chores import EXPORT, FILM
from ..addon.versions import RELATIVE_PATH
from ..errors import TheaterError
from .base import BetweenRehearsals, LongOperator, Outcome, Steps, TheaterOperator


def clear_for_baking(context: bpy.types.Context) -> None:
    from ..addon.gestures import preview

    if context.scene.theater_gestures.draft:
        raise TheaterError("A gesture is still being edited. Save it or cancel it first.")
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
        from ..addon.baking.takes import bake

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
        from ..addon.baking.set_aside import put_take_away

        put_take_away(context.scene)


class _OfThePerformance(BetweenRehearsals):
    """Starts a chore, which bakes in its own copy of the file whatever is not in the timeline yet."""

    bl_options: set[str] = set()
    chore = FILM

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        if not super().poll(context):
            return False
        cls.poll_message_set("It is being made" if cls.chore.running else "Rehearse or choose a take first")
        return bool(subject.subject_of(context.scene)) and not cls.chore.running

    def start(self, context: bpy.types.Context, target: Path, **arguments: object) -> None:
        from ..rehearsal.takes.reading import opened

        scene = context.scene
        take = scene.theater.take and bpy.path.abspath(scene.theater.take)
        if subject.subject_of(scene) == subject.TAKE:
            with opened(Path(take)):  # refused before a second Blender starts
                pass
        clear_for_baking(context)
        self.chore.start(target, scene=scene.name, take=take, target=target, **arguments)


def _usual_folder() -> Path:
    return Path(bpy.data.filepath).parent if bpy.data.filepath else Path.home()


class THEATER_OT_render_film(_OfThePerformance, ExportHelper):
    """Make an MP4 of the chosen take, with sound and subtitles, while you work on. It need not be baked"""

    bl_idname = "theater.render_film"
    bl_label = "Render Film"
    filename_ext = ".mp4"
    filter_glob: StringProperty(default="*.mp4", options={"HIDDEN"})

    def invoke(self, context: bpy.types.Context, event: bpy.types.Event) -> Outcome:
        if not self.properties.is_property_set("filepath", ghost=False):
            folder = Path(self.filepath).parent if self.filepath else _usual_folder()
            self.filepath = str(subject.free_path(folder / f"{subject.name_of(context.scene)}.mp4"))
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def run(self, context: bpy.types.Context) -> None:
        if not self.filepath:
            raise TheaterError("Choose a file to write.")
        self.start(context, Path(bpy.path.ensure_ext(bpy.path.abspath(self.filepath), ".mp4")).absolute())


class THEATER_OT_export_performance(_OfThePerformance):
    """Save the chosen take for other programs, in a new folder: a BVH file for each actor, and everything as glTF"""

    bl_idname = "theater.export_performance"
    bl_label = "Export Performance"
    chore = EXPORT
    directory: StringProperty(subtype="DIR_PATH", description="Where the new folder is made")
    filter_folder: BoolProperty(default=True, options={"HIDDEN"})
    bvh: BoolProperty(name="BVH", default=True, description="Each actor's motion, with one origin and one clock")
    gltf: BoolProperty(name="glTF", default=True, description="Bodies, faces, props, stage and cameras in one file")

    def invoke(self, context: bpy.types.Context, event: bpy.types.Event) -> Outcome:
        self.directory = self.directory or str(_usual_folder())
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def run(self, context: bpy.types.Context) -> None:
        formats = ["BVH"] * self.bvh + ["GLTF"] * self.gltf
        if not formats or not self.directory:
            raise TheaterError("Choose a folder, and tick BVH, glTF or both.")
        folder = Path(bpy.path.abspath(self.directory), subject.name_of(context.scene)).absolute()
        self.start(context, subject.free_path(folder), formats=formats)


class THEATER_OT_cancel_film(TheaterOperator):
    """Stop making it. No file is left or changed"""

    bl_idname = "theater.cancel_film"
    bl_label = "Cancel"
    bl_options = {"INTERNAL"}
    export: BoolProperty(options={"HIDDEN", "SKIP_SAVE"})

    def run(self, context: bpy.types.Context) -> None:
        (EXPORT if self.export else FILM).cancel()


class THEATER_OT_open_film(TheaterOperator):
    """Play the film, or show the exported files"""

    bl_idname = "theater.open_film"
    bl_label = "Open It"
    bl_options = {"INTERNAL"}
    export: BoolProperty(options={"HIDDEN", "SKIP_SAVE"})

    def run(self, context: bpy.types.Context) -> None:
        if not ((made := (EXPORT if self.export else FILM).made) and made.exists()):
            raise TheaterError("It has been moved or deleted. Make it again.")
        bpy.ops.wm.path_open(filepath=str(made))


CLASSES = (
    THEATER_OT_bake_take,
    THEATER_OT_put_take_away,
    THEATER_OT_render_film,
    THEATER_OT_export_performance,
    THEATER_OT_cancel_film,
    THEATER_OT_open_film,
)


def unregister() -> None:
    FILM.cancel()
    EXPORT.cancel()
