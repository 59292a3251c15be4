"""Learning the controls of performers' own layouts."""

from typing import Any

import bpy
from bpy.props import EnumProperty, StringProperty

from ..addon.cast.properties import active_or_first_actor, actors, actors_by_role
from ..addon.controls import live
from ..addon.controls.properties import active_control
from ..addon.live import current
from ..errors import TheaterError
from ..storyboards.choices import LEARNABLE
from ..storyboards.names import known
from .base import LiveOperator, Outcome, TheaterOperator

_ACTIONS = [(name, live.describe(name, ""), verb.summary) for name, verb in LEARNABLE.items()]


def _forget_name(operator: Any, _context: bpy.types.Context) -> None:
    operator.name = ""


class THEATER_OT_learn_control(LiveOperator):
    """Choose an action, then work any control of any OSC layout to bind it"""

    bl_idname = "theater.learn_control"
    bl_label = "Learn"

    actor: StringProperty(
        name="Actor",
        description="Whom the control plays",
        search=lambda _self, context, _text: [actor.name for actor in actors(context.scene)],
    )
    action: EnumProperty(name="Action", description="What the control does", items=_ACTIONS, update=_forget_name)
    name: StringProperty(
        name="Which",
        description="The gesture, place or words. For Walk and Gaze, leave it empty unless the control is one fader",
        search=lambda self, _context, _text: live.choices(self.action),
        options={"SKIP_SAVE"},
    )

    def invoke(self, context: bpy.types.Context, event: bpy.types.Event) -> Outcome:
        if self.actor not in context.scene.objects:
            self.actor = getattr(active_or_first_actor(context), "name", "")
        return context.window_manager.invoke_props_dialog(self, confirm_text="Listen")

    def draw(self, context: bpy.types.Context) -> None:
        self.layout.use_property_split = True
        self.layout.prop(self, "actor")
        self.layout.prop(self, "action")
        hints = {"walk": "A pad", "gaze": "A pad", "say": "What the control sends"}
        if LEARNABLE[self.action].kind == "name" or self.action in hints:
            self.layout.prop(self, "name", placeholder=hints.get(self.action, ""))

    def run(self, context: bpy.types.Context) -> None:
        role = known("role", self.actor, actors_by_role(context.scene))
        name = self.name.strip() if self.action == "say" else ""
        if LEARNABLE[self.action].kind == "name" or (self.name and self.action in ("walk", "gaze")):
            if not self.name.strip():
                raise TheaterError("This action needs a name. Choose one under Which.")
            name = known("choice", self.name, live.choices(self.action))
        live.learn(role, self.action, name)


class THEATER_OT_stop_learning(LiveOperator):
    """Stop listening for a control"""

    bl_idname = "theater.stop_learning"
    bl_label = "Cancel"
    bl_options = {"INTERNAL"}

    def run(self, context: bpy.types.Context) -> None:
        live.stop_learning()


class _ControlOperator(TheaterOperator):
    bl_options = {"UNDO", "INTERNAL"}

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        cls.poll_message_set("Learn a control first")
        return active_control(context.scene) is not None


class THEATER_OT_forget_control(_ControlOperator):
    """Unbind this control"""

    bl_idname = "theater.forget_control"
    bl_label = "Forget Control"

    def run(self, context: bpy.types.Context) -> None:
        saved = context.scene.theater_controls
        saved.learned.remove(saved.learned_index)
        saved.learned_index = max(saved.learned_index - 1, 0)
        current.production_changed()


class THEATER_OT_move_controls(_ControlOperator):
    """Give all of this phone's controls to the address that holds the role now, as when the network has changed"""

    bl_idname = "theater.move_controls"
    bl_label = "Move Controls"

    sender: StringProperty(options={"HIDDEN"})

    def run(self, context: bpy.types.Context) -> None:
        chosen = active_control(context.scene)
        was = (chosen.sender, chosen.actor)
        for control in context.scene.theater_controls.learned:
            if (control.sender, control.actor) == was:
                control.sender = self.sender


class THEATER_OT_clear_monitor(LiveOperator):
    """Empty the monitor"""

    bl_idname = "theater.clear_monitor"
    bl_label = "Clear"
    bl_options = {"INTERNAL"}

    def run(self, context: bpy.types.Context) -> None:
        live.ask("clear_monitor")


CLASSES = (
    THEATER_OT_learn_control,
    THEATER_OT_stop_learning,
    THEATER_OT_forget_control,
    THEATER_OT_move_controls,
    THEATER_OT_clear_monitor,
)
