"""The Stage panel's buttons."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import bpy
from bpy.props import BoolProperty, EnumProperty, FloatVectorProperty, StringProperty

from ..addon.cast.properties import active_actor, actors
from ..addon.stage.catalogue import MAX_SIZE, MODELS, VIEWS
from ..addon.stage.properties import selected_piece
from ..errors import TheaterError
from ..storyboards.names import title
from .base import TheaterOperator


def _select(context: bpy.types.Context, obj: bpy.types.Object) -> None:
    if context.mode == "OBJECT" and obj.name in context.view_layer.objects:
        for other in context.selected_objects:
            other.select_set(False)
        obj.select_set(True)
        context.view_layer.objects.active = obj


class THEATER_OT_build_stage(TheaterOperator):
    """Build the venue with its marks, lights and cameras. Your own objects and edits are kept"""

    bl_idname = "theater.build_stage"
    bl_label = "Build Stage"

    restore: BoolProperty(
        name="Put Back Deleted Parts",
        description="Also build the parts of the venue that you deleted",
        options={"SKIP_SAVE"},
    )

    def run(self, context: bpy.types.Context) -> None:
        from ..addon.stage.building import build_stage

        if kept := build_stage(context.scene, self.restore):
            self.report({"INFO"}, f"Kept as you changed them: {', '.join(kept)}")


class THEATER_OT_add_piece(TheaterOperator):
    """Add furniture, scenery or a prop"""

    bl_idname = "theater.add_piece"
    bl_label = "Add to Stage"

    model: EnumProperty(
        name="Piece", description="What to add", items=[(key, title(key), model.about) for key, model in MODELS.items()]
    )
    name: StringProperty(name="Name", description="What scripts and performers call it", options={"SKIP_SAVE"})
    size: FloatVectorProperty(
        name="Size",
        description="Width, depth and height; 0 is the usual",
        subtype="XYZ_LENGTH",
        min=0.0,
        max=MAX_SIZE,
        options={"SKIP_SAVE"},
    )

    @classmethod
    def description(cls, context: bpy.types.Context, properties: Any) -> str:
        return MODELS[properties.model].about

    def invoke(self, context: bpy.types.Context, event: bpy.types.Event) -> Any:
        if self.model != "box":
            return self.execute(context)
        self.size = MODELS["box"].size
        return context.window_manager.invoke_props_dialog(self)

    def run(self, context: bpy.types.Context) -> None:
        from ..addon.stage.furniture import add_piece
        from ..addon.stage.placing import spot_for

        size = [side or usual for side, usual in zip(self.size, MODELS[self.model].size)]
        spot = spot_for(context.scene, self.model, size, context.view_layer.objects.active)
        _select(context, add_piece(context.scene, self.model, self.name, spot, 0.0, size))


class THEATER_OT_fit_to_wall(TheaterOperator):
    """Move this piece to the nearest wall or flat. A door or a window goes into it"""

    bl_idname = "theater.fit_to_wall"
    bl_label = "Fit to Wall"

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        return selected_piece(context) is not None and bool(selected_piece(context).theater_piece.model)

    def run(self, context: bpy.types.Context) -> None:
        from ..addon.stage.furniture import fit_to_wall

        fit_to_wall(context.scene, selected_piece(context))


class THEATER_OT_load_ground_plan(TheaterOperator):
    """Lay a picture of the ground plan on the floor, to build over. It never shows in renders"""

    bl_idname = "theater.load_ground_plan"
    bl_label = "Load Plan Picture"

    filepath: StringProperty(
        name="File", description="A scan or drawing, with downstage at its foot", subtype="FILE_PATH"
    )
    filter_image: BoolProperty(default=True, options={"HIDDEN"})
    filter_folder: BoolProperty(default=True, options={"HIDDEN"})

    def invoke(self, context: bpy.types.Context, event: bpy.types.Event) -> set[str]:
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def run(self, context: bpy.types.Context) -> None:
        from ..addon.stage.tracing import lay_picture

        _select(context, lay_picture(context.scene, Path(bpy.path.abspath(self.filepath))))


class Gradual(TheaterOperator):
    """A change that takes the panel's Seconds when clicked, and no time from a script. Esc stops it where it is."""

    newest: dict[str, object] = {}  # a second press takes over from the first

    def change(self, scene: bpy.types.Scene) -> Callable[[bpy.types.Scene, float], None]:
        """Returns what shows the change at a share from 0 to 1."""
        raise NotImplementedError

    def run(self, context: bpy.types.Context) -> None:
        self.change(context.scene)(context.scene, 1.0)

    def invoke(self, context: bpy.types.Context, event: bpy.types.Event) -> set[str]:
        self._seconds, self._scene = context.scene.theater_stage.seconds, context.scene.name
        try:
            self._show = self.change(context.scene)
        except TheaterError:
            return self.execute(context)  # which reports it
        self._start = Gradual.newest[self.bl_idname] = time.monotonic()
        self._timer = context.window_manager.event_timer_add(1 / 30, window=context.window)
        context.window_manager.modal_handler_add(self)
        return {"RUNNING_MODAL"}

    def modal(self, context: bpy.types.Context, event: bpy.types.Event) -> set[str]:
        over = event.type == "ESC" or Gradual.newest[self.bl_idname] != self._start or context.scene.name != self._scene
        if not over and event.type == "TIMER":
            share = min(1.0, (time.monotonic() - self._start) / max(self._seconds, 1e-6))
            self._show(context.scene, share)
            over = share == 1.0
        if over:
            self.cancel(context)
        return {"FINISHED", "PASS_THROUGH"} if over else {"PASS_THROUGH"}

    def cancel(self, context: bpy.types.Context) -> None:
        context.window_manager.event_timer_remove(self._timer)


def _look_field() -> Any:
    return StringProperty(name="Look", description="Its name; empty for the one chosen", options={"SKIP_SAVE"})


def _chosen_look(scene: bpy.types.Scene) -> str:
    stage = scene.theater_stage
    if not 0 <= stage.active_look < len(stage.looks):
        raise TheaterError("No look is chosen. Click one in the list, or save one.")
    return stage.looks[stage.active_look].name


class THEATER_OT_go_to_look(Gradual):
    """Fade the lights to this look now"""

    bl_idname = "theater.go_to_look"
    bl_label = "Go to Look"

    name: _look_field()

    def change(self, scene: bpy.types.Scene) -> Callable[[bpy.types.Scene, float], None]:
        from ..addon.stage import looks

        start, end = looks.current(scene), looks.saved(scene, self.name or _chosen_look(scene))
        return lambda scene, share: looks.show(scene, looks.between(start, end, share))


class THEATER_OT_key_look(TheaterOperator):
    """Key a fade to this look in the timeline, starting at the current frame"""

    bl_idname = "theater.key_look"
    bl_label = "Key Fade"

    name: _look_field()

    def run(self, context: bpy.types.Context) -> None:
        from ..addon.stage.looks import key_fade

        scene = context.scene
        key_fade(scene, self.name or _chosen_look(scene), scene.frame_current, scene.theater_stage.seconds)


class THEATER_OT_save_look(TheaterOperator):
    """Save the lights as they are now. A look of the same name is replaced"""

    bl_idname = "theater.save_look"
    bl_label = "Save Look"

    name: StringProperty(name="Name", description="What to call this look", default="New Look")

    def invoke(self, context: bpy.types.Context, event: bpy.types.Event) -> Any:
        return context.window_manager.invoke_props_dialog(self)

    def run(self, context: bpy.types.Context) -> None:
        from ..addon.stage.looks import save

        save(context.scene, self.name)
        stage = context.scene.theater_stage
        stage.active_look = stage.looks.find(self.name.strip())


class THEATER_OT_remove_look(TheaterOperator):
    """Remove this look from the list. The lights stay as they are"""

    bl_idname = "theater.remove_look"
    bl_label = "Remove Look"

    def run(self, context: bpy.types.Context) -> None:
        _chosen_look(context.scene)
        stage = context.scene.theater_stage
        stage.looks.remove(stage.active_look)
        stage.active_look = max(0, min(stage.active_look, len(stage.looks) - 1))


def _open_field() -> Any:
    return BoolProperty(name="Open", description="Open the curtain, rather than close it", default=True)


class THEATER_OT_move_curtain(Gradual):
    """Open or close the curtain now"""

    bl_idname = "theater.move_curtain"
    bl_label = "Move Curtain"

    open: _open_field()

    def change(self, scene: bpy.types.Scene) -> Callable[[bpy.types.Scene, float], None]:
        from ..addon.stage import curtain

        curtain.require(scene)
        start, end = curtain.opening(scene), float(self.open)
        return lambda scene, share: curtain.draw(scene, start + (end - start) * share**2 * (3 - 2 * share))


class THEATER_OT_key_curtain(TheaterOperator):
    """Key this move of the curtain in the timeline, starting at the current frame"""

    bl_idname = "theater.key_curtain"
    bl_label = "Key Curtain"

    open: _open_field()

    def run(self, context: bpy.types.Context) -> None:
        from ..addon.stage.curtain import key_move

        key_move(context.scene, float(self.open), context.scene.frame_current, context.scene.theater_stage.seconds)


class THEATER_OT_use_camera(TheaterOperator):
    """Look through this camera, and render with it"""

    bl_idname = "theater.use_camera"
    bl_label = "Use Camera"

    view: EnumProperty(name="Camera", description="Which camera", items=[(key, *view) for key, view in VIEWS.items()])

    @classmethod
    def description(cls, context: bpy.types.Context, properties: Any) -> str:
        return VIEWS[properties.view][1]

    def run(self, context: bpy.types.Context) -> None:
        from ..addon.stage.parts import required

        scene, controls = context.scene, context.scene.theater_stage.controls
        camera = required(scene, f"{VIEWS[self.view][0]} Camera")
        field = {"CLOSE_UP": "speaker", "EYES": "eyes"}.get(self.view)
        if field and not getattr(controls, field):
            actor = active_actor(context) or next(iter(actors(scene)), None)
            if not actor:
                raise TheaterError("This camera follows an actor, and there is none. Add one in the Cast panel.")
            setattr(controls, field, actor.name)
        scene.camera = camera
        if context.area and context.area.type == "VIEW_3D":
            context.space_data.region_3d.view_perspective = "CAMERA"


class THEATER_OT_key_speaker(TheaterOperator):
    """Key a cut to this speaker at the current frame, for the close-up and the follow spot"""

    bl_idname = "theater.key_speaker"
    bl_label = "Key Speaker"

    def run(self, context: bpy.types.Context) -> None:
        from ..addon.stage.following import key_speakers

        scene = context.scene
        actor = next((a for a in actors(scene) if a.name == scene.theater_stage.controls.speaker), None)
        if not actor:
            raise TheaterError("No speaker is chosen. Pick an actor beside Speaker first.")
        key_speakers(scene, [(scene.frame_current, actor, None)])


class THEATER_OT_face_stage(TheaterOperator):
    """Leave the camera and look at the stage from the house, free to orbit"""

    bl_idname = "theater.face_stage"
    bl_label = "Free View"
    bl_options = {"REGISTER"}

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        return bool(context.area and context.area.type == "VIEW_3D")

    def run(self, context: bpy.types.Context) -> None:
        from ..addon.stage import building, viewing

        viewing.solid_look(context.space_data.shading)
        viewing.face_stage(context.space_data, building.venue_of(context.scene))


CLASSES = (
    THEATER_OT_build_stage,
    THEATER_OT_add_piece,
    THEATER_OT_fit_to_wall,
    THEATER_OT_load_ground_plan,
    THEATER_OT_go_to_look,
    THEATER_OT_key_look,
    THEATER_OT_save_look,
    THEATER_OT_remove_look,
    THEATER_OT_move_curtain,
    THEATER_OT_key_curtain,
    THEATER_OT_use_camera,
    THEATER_OT_key_speaker,
    THEATER_OT_face_stage,
)
