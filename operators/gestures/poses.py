"""Posing the actor while a gesture is being edited."""

import functools
from typing import Any

import bpy
from bpy.props import BoolProperty, EnumProperty, FloatVectorProperty
from mathutils import Vector

from ...addon.gestures import framing, loan
from ...addon.gestures.handles import HANDLES
from ...errors import TheaterError
from ...storyboards.names import title
from ..base import TheaterOperator
from .choosing import UNLISTED

_WHEEL = {"WHEELUPMOUSE": 0.03, "WHEELDOWNMOUSE": -0.03}  # metres a notch, away from the viewer


@functools.cache
def _choices(names: tuple[str, ...]) -> list[tuple[str, str, str]]:
    """Kept, because Blender needs the strings alive."""
    return [(name, title(name), "") for name in names]


def _hand_shapes(_operator: Any, _context: bpy.types.Context) -> list[tuple[str, str, str]]:
    from ...animations.gestures.hands import SHAPES

    return _choices(SHAPES)


def _emotions(_operator: Any, _context: bpy.types.Context) -> list[tuple[str, str, str]]:
    from ...animations.face import EMOTIONS

    return _choices(EMOTIONS)


class PoseOperator(TheaterOperator):
    bl_options = {"UNDO"}

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        cls.poll_message_set("Press New Gesture or Edit first")
        return bool(context.scene.theater_gestures.draft)

    @property
    def posing(self) -> Any:
        from ...addon.gestures import posing

        return posing


class THEATER_OT_drag_handle(PoseOperator):
    """Move a hand, a foot, the head or the hips. The body follows, within its limits"""

    bl_idname = "theater.drag_handle"
    bl_label = "Drag"
    bl_options = {"UNDO", "BLOCKING"}

    handle: EnumProperty(items=[(name, title(name), "") for name in HANDLES], options=UNLISTED)
    location: FloatVectorProperty(name="Location", description="Where on the stage it goes", subtype="TRANSLATION")

    @classmethod
    def description(cls, _context: bpy.types.Context, properties: bpy.types.OperatorProperties) -> str:
        return HANDLES[properties.handle][2]

    def run(self, context: bpy.types.Context) -> None:
        from ...addon.gestures.dragging import Drag

        drag = Drag(context.scene, self.handle)
        drag.move(self.location)
        drag.finish()

    def invoke(self, context: bpy.types.Context, event: bpy.types.Event) -> set[str]:
        from ...addon.gestures.dragging import Drag

        if context.screen.is_animation_playing:
            bpy.ops.screen.animation_cancel(restore_frame=False)
        try:
            self._drag = Drag(context.scene, self.handle)
        except TheaterError as error:
            self.report({"ERROR"}, str(error))
            return {"CANCELLED"}
        self._target, self._moved = Vector(self._drag.start), False
        self._mouse = Vector((event.mouse_x, event.mouse_y))
        context.workspace.status_text_set("Wheel: nearer or further    Shift: finely    Esc: put it back")
        context.window_manager.modal_handler_add(self)
        return {"RUNNING_MODAL"}

    def modal(self, context: bpy.types.Context, event: bpy.types.Event) -> set[str]:
        if event.type == "MOUSEMOVE" or event.type in _WHEEL:
            self._follow(context, event)
        elif event.type == "LEFTMOUSE" and event.value == "RELEASE":
            context.workspace.status_text_set(None)
            if self._moved:
                self._drag.finish()
            return {"FINISHED"}
        elif event.type in ("ESC", "RIGHTMOUSE"):
            context.workspace.status_text_set(None)
            self._drag.cancel()
            return {"CANCELLED"}
        return {"RUNNING_MODAL"}

    def _follow(self, context: bpy.types.Context, event: bpy.types.Event) -> None:
        from bpy_extras.view3d_utils import region_2d_to_location_3d, region_2d_to_vector_3d

        region, view = context.region, context.region_data
        corner, mouse = Vector((region.x, region.y)), Vector((event.mouse_x, event.mouse_y))
        was, now = (region_2d_to_location_3d(region, view, at - corner, self._target) for at in (self._mouse, mouse))
        away = region_2d_to_vector_3d(region, view, mouse - corner)
        step = (now - was + away * _WHEEL.get(event.type, 0.0)) * (0.2 if event.shift else 1.0)
        self._mouse = mouse
        if step.length:
            self._target, self._moved = self._target + step, True
            self._drag.move(self._target, away)


class THEATER_OT_key_pose(PoseOperator):
    """Keep this pose, and go on half a second to make the next"""

    bl_idname = "theater.key_pose"
    bl_label = "Key Pose"

    def run(self, context: bpy.types.Context) -> None:
        self.posing.key_pose(context.scene)


class THEATER_OT_step_pose(PoseOperator):
    """Go to the neighbouring pose"""

    bl_idname = "theater.step_pose"
    bl_label = "Go to Pose"

    forward: BoolProperty(options=UNLISTED)

    def run(self, context: bpy.types.Context) -> None:
        self.posing.step(context.scene, self.forward)


class THEATER_OT_delete_pose(PoseOperator):
    """Remove the pose on this frame"""

    bl_idname = "theater.delete_pose"
    bl_label = "Delete Pose"

    def run(self, context: bpy.types.Context) -> None:
        self.posing.delete_pose(context.scene)


class THEATER_OT_reset_pose(PoseOperator):
    """Make this pose plain standing again"""

    bl_idname = "theater.reset_pose"
    bl_label = "Stand"

    def run(self, context: bpy.types.Context) -> None:
        self.posing.reset_pose(context.scene)


class THEATER_OT_copy_pose(PoseOperator):
    """Remember this pose, to paste on another frame or in another gesture"""

    bl_idname = "theater.copy_pose"
    bl_label = "Copy Pose"
    bl_options = {"INTERNAL"}

    def run(self, context: bpy.types.Context) -> None:
        self.posing.copy_pose(context.scene)


class THEATER_OT_paste_pose(PoseOperator):
    """Put the copied pose on this frame"""

    bl_idname = "theater.paste_pose"
    bl_label = "Paste Pose"

    def run(self, context: bpy.types.Context) -> None:
        self.posing.paste_pose(context.scene)


class THEATER_OT_mirror_pose(PoseOperator):
    """Swap or match the two sides of the body"""

    bl_idname = "theater.mirror_pose"
    bl_label = "Mirror"

    how: EnumProperty(
        name="Mirror",
        description="What is mirrored",
        items=(
            ("RIGHT", "Right onto Left", "The left limbs and face do what the right ones do"),
            ("LEFT", "Left onto Right", "The right limbs and face do what the left ones do"),
            ("POSE", "Flip This Pose", "Left and right change places in this pose"),
            ("GESTURE", "Flip the Gesture", "Left and right change places in every pose"),
        ),
        default="POSE",
    )

    def run(self, context: bpy.types.Context) -> None:
        self.posing.mirror_pose(context.scene, self.how)


class _ShapeHand(PoseOperator):
    side = 0

    def run(self, context: bpy.types.Context) -> None:
        self.posing.shape_hand(context.scene, self.side, self.shape)


class THEATER_OT_shape_left_hand(_ShapeHand):
    """Give the left hand a shape in this pose"""

    bl_idname = "theater.shape_left_hand"
    bl_label = "Left Hand"
    side = 0

    shape: EnumProperty(name="Shape", description="How the fingers are held", items=_hand_shapes)


class THEATER_OT_shape_right_hand(_ShapeHand):
    """Give the right hand a shape in this pose"""

    bl_idname = "theater.shape_right_hand"
    bl_label = "Right Hand"
    side = 1

    shape: EnumProperty(name="Shape", description="How the fingers are held", items=_hand_shapes)


class THEATER_OT_key_face(PoseOperator):
    """Give the face an expression in this pose"""

    bl_idname = "theater.key_face"
    bl_label = "Expression"

    emotion: EnumProperty(name="Expression", description="What the face shows", items=_emotions)

    def run(self, context: bpy.types.Context) -> None:
        self.posing.show_emotion(context.scene, self.emotion)


class THEATER_OT_view_pose(PoseOperator):
    """Look at the actor from this side. Handles move across the screen, so the side view moves them forward and back"""

    bl_idname = "theater.view_pose"
    bl_label = "View the Actor"
    bl_options = {"INTERNAL"}

    side: EnumProperty(items=[(side, title(side), "") for side in framing.TURNS], options=UNLISTED)

    def run(self, context: bpy.types.Context) -> None:
        if actor := loan.borrowed(context.scene):
            framing.look_at(context, actor, self.side)


class THEATER_OT_show_actor_alone(PoseOperator):
    """Hide the set and the other actors while you pose, or bring them back"""

    bl_idname = "theater.show_actor_alone"
    bl_label = "Show the Actor Alone"
    bl_options = {"INTERNAL"}

    def run(self, context: bpy.types.Context) -> None:
        if context.area and context.area.type == "VIEW_3D":
            framing.show_alone(context, loan.borrowed(context.scene), not context.space_data.local_view)


CLASSES = (
    THEATER_OT_drag_handle,
    THEATER_OT_key_pose,
    THEATER_OT_step_pose,
    THEATER_OT_delete_pose,
    THEATER_OT_reset_pose,
    THEATER_OT_copy_pose,
    THEATER_OT_paste_pose,
    THEATER_OT_mirror_pose,
    THEATER_OT_shape_left_hand,
    THEATER_OT_shape_right_hand,
    THEATER_OT_key_face,
    THEATER_OT_view_pose,
    THEATER_OT_show_actor_alone,
)
