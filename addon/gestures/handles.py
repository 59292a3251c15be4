"""The coloured dots by which an actor is posed. They are drawn over the view and add nothing to the scene."""

import math
from typing import Any

import bpy
from mathutils import Matrix, Vector

from . import loan

_LEFT, _RIGHT, _MIDDLE = (0.1, 0.6, 1.0), (1.0, 0.3, 0.25), (1.0, 0.8, 0.1)
# The colour, the radius in pixels, and what dragging it does.
HANDLES = {
    "HEAD": (_MIDDLE, 11, "Drag the head to bow or lean"),
    "LOOK": ((0.3, 0.9, 0.4), 7, "Drag to where the head should face"),
    "HIPS": (_MIDDLE, 11, "Drag the hips to crouch, sway or jump. The feet stay put"),
    **{
        f"{side.upper()}_{part}": (colour, radius, about.format(side))
        for side, colour in (("left", _LEFT), ("right", _RIGHT))
        for part, radius, about in (
            ("HAND", 11, "Drag the {} hand. The arm follows"),
            ("ELBOW", 6, "Swing the {} elbow. The hand stays put"),
            ("FOOT", 11, "Drag the {} foot. The leg follows"),
            ("KNEE", 6, "Swing the {} knee. The foot stays put"),
        )
    },
}
_RIM = [(math.cos(step * math.tau / 24), math.sin(step * math.tau / 24), 0.0) for step in range(25)]
_DISC = [point for step in range(24) for point in ((0.0, 0.0, 0.0), _RIM[step], _RIM[step + 1])]


class THEATER_GT_handle(bpy.types.Gizmo):
    bl_idname = "THEATER_GT_handle"
    __slots__ = ("disc", "on_screen", "radius")

    def setup(self) -> None:
        self.disc, self.on_screen, self.radius = self.new_custom_shape("TRIS", _DISC), None, 0.0

    def draw(self, _context: bpy.types.Context) -> None:
        self.draw_custom_shape(self.disc)

    def test_select(self, _context: bpy.types.Context, location: tuple[int, int]) -> int:
        return 0 if self.on_screen and (self.on_screen - Vector(location)).length <= self.radius + 3 else -1


class THEATER_GGT_handles(bpy.types.GizmoGroup):
    bl_label = "Gesture Handles"
    bl_space_type = "VIEW_3D"
    bl_region_type = "WINDOW"
    bl_options = {"PERSISTENT", "SHOW_MODAL_ALL", "SCALE"}

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        state = context.scene.theater_gestures
        return bool(state.draft and not state.preview and loan.borrowed(context.scene))

    def setup(self, _context: bpy.types.Context) -> None:
        for handle, (colour, _, _) in HANDLES.items():
            dot: Any = self.gizmos.new(THEATER_GT_handle.bl_idname)
            dot.target_set_operator("theater.drag_handle").handle = handle
            dot.color, dot.alpha, dot.color_highlight, dot.alpha_highlight = colour, 0.75, (1.0, 1.0, 1.0), 0.95
            dot.use_draw_modal, dot.use_draw_scale = True, False

    def draw_prepare(self, context: bpy.types.Context) -> None:
        from bpy_extras.view3d_utils import location_3d_to_region_2d

        from .dragging import handle_positions

        places = handle_positions(loan.borrowed(context.scene), context.scene.theater_gestures.draft)
        for dot, (handle, (_, radius, _)) in zip(self.gizmos, HANDLES.items()):
            at = places.get(handle)
            dot.on_screen = at is not None and location_3d_to_region_2d(context.region, context.region_data, at)
            dot.hide = not dot.on_screen
            if dot.on_screen:
                dot.radius = radius * context.preferences.system.ui_scale
                dot.matrix_basis = Matrix.Translation(dot.on_screen.to_3d()) @ Matrix.Scale(dot.radius, 4)


register, unregister = bpy.utils.register_classes_factory((THEATER_GT_handle, THEATER_GGT_handles))
