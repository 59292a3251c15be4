"""A window with nothing but the stage, for a projector."""

import time

import bpy

from ..addon.live import current, pictures
from ..addon.screens import redraw_views
from ..errors import TheaterError
from .base import Outcome, TheaterOperator

_HINT = "Space: GO    Q: the phones' code    F: full screen or a movable window    Esc: close"
_HINT_SECONDS = 6.0


class THEATER_OT_open_projector(TheaterOperator):
    """Show the stage alone, full screen, through the scene's camera. There, F lets you move it to another display"""

    bl_idname = "theater.open_projector"
    bl_label = "Projector View"
    bl_options: set[str] = set()

    def run(self, context: bpy.types.Context) -> None:
        from ..addon.stage.viewing import solid_look

        if not (context.area and context.area.type == "VIEW_3D"):
            raise TheaterError("The projector view needs a window. Press the button in the Theater tab.")
        shading = context.space_data.shading.type
        bpy.ops.wm.window_new()
        window = context.window_manager.windows[-1]
        area = window.screen.areas[0]
        area.ui_type = "VIEW_3D"
        space = area.spaces.active
        space.shading.type, space.shading.background_type = shading, "WORLD"
        solid_look(space.shading)
        for switch in space.overlay.bl_rna.properties:
            if switch.identifier.startswith("show_"):
                setattr(space.overlay, switch.identifier, False)
        space.show_gizmo = False
        region = next(region for region in area.regions if region.type == "WINDOW")
        with context.temp_override(window=window, area=area, region=region):
            space.show_region_ui = space.show_region_toolbar = False
            space.show_region_tool_header = space.show_region_header = False
            if context.scene.camera:
                space.region_3d.view_perspective = "CAMERA"
            bpy.ops.wm.window_fullscreen_toggle()
            bpy.ops.theater.project("INVOKE_DEFAULT")


class THEATER_OT_project(bpy.types.Operator):
    """Keep the projector's window framed, and take its keys"""

    bl_idname = "theater.project"
    bl_label = "Project"
    bl_options = {"INTERNAL"}

    def invoke(self, context: bpy.types.Context, event: bpy.types.Event) -> Outcome:
        self._size, self._opened, self._area = (0, 0), time.monotonic(), context.area.as_pointer()
        self._timer = context.window_manager.event_timer_add(0.25, window=context.window)
        current.hints[self._area] = [_HINT]
        context.window_manager.modal_handler_add(self)
        return {"RUNNING_MODAL"}

    def modal(self, context: bpy.types.Context, event: bpy.types.Event) -> set[str]:
        key = event.type if event.value == "PRESS" and not event.is_repeat else ""
        if key == "ESC" or not context.area:
            self.cancel(context)
            _close_later(context.window.as_pointer())
            return {"FINISHED"}
        if key == "F":
            bpy.ops.wm.window_fullscreen_toggle()
        elif key == "SPACE":
            current.command("", "go")
        elif key == "Q":
            current.code_shown = not current.code_shown
            redraw_views()
        if time.monotonic() - self._opened > _HINT_SECONDS and current.hints.pop(self._area, None):
            context.area.tag_redraw()
        # With overlays off altogether, EEVEE keeps no depth, and programs' pictures would not show.
        needed = bool(pictures.shown.pictures) and context.space_data.shading.type in ("MATERIAL", "RENDERED")
        if context.space_data.overlay.show_overlays != needed:
            context.space_data.overlay.show_overlays = needed
        size = (context.area.width, context.area.height)
        if size != self._size and context.space_data.region_3d.view_perspective == "CAMERA":
            self._size = size
            if context.scene.camera:
                bpy.ops.view3d.view_center_camera()
        # A stray click or key on the projector must not edit the scene.
        return {"PASS_THROUGH"} if event.type.startswith(("TIMER", "WINDOW")) else {"RUNNING_MODAL"}

    def cancel(self, context: bpy.types.Context) -> None:
        current.hints.pop(self._area, None)
        context.window_manager.event_timer_remove(self._timer)


def _close_later(pointer: int) -> None:
    """A window cannot be freed while it is handling an event."""

    def close() -> None:
        for window in list(bpy.context.window_manager.windows):
            if window.as_pointer() == pointer:
                with bpy.context.temp_override(window=window):
                    bpy.ops.wm.window_close()

    bpy.app.timers.register(close)


CLASSES = (THEATER_OT_open_projector, THEATER_OT_project)
