"""Learning the controls of performers' own layouts, and setting up and recording trackers."""

from typing import Any

import bpy
from bpy.props import EnumProperty, IntProperty, StringProperty

from ..addon.cast.properties import active_actor, actors
from ..addon.controls import live
from ..addon.controls.properties import active_control, role_of
from ..addon.live import current
from ..errors import TheaterError
from ..storyboards.choices import LEARNABLE, ONE_WAY, VMC_PORT
from ..storyboards.names import known, slug
from .base import TheaterOperator
from .rehearse import LiveOperator

_ACTIONS = [(name, live.describe(name, ""), verb.summary) for name, verb in LEARNABLE.items()]
_PLACES = {"sit": "seat", "use": "prop", "enter": "entrance", "exit": "entrance"}


def _choices(verb: str) -> list[str]:
    """What may be named with this action, in the running rehearsal."""
    from ..animations.face import EMOTIONS
    from ..animations.gait.styles import STYLES
    from ..animations.gestures import library

    if not current.session:
        return []
    bundle = current.session.link.bundle
    pieces = [piece for plan in (bundle.plan, *bundle.settings.values()) for piece in plan.pieces]
    roles, places = [role.slug for role in bundle.roles], [piece.slug for piece in pieces]
    if verb == "gesture":
        from ..addon.gestures.clips import production_gestures

        own, variants = production_gestures(bpy.context.scene)
        return list(dict.fromkeys([*own, *variants, *library.NAMES]))
    names = {
        "emotion": EMOTIONS,
        "gait": STYLES,
        "walk": ONE_WAY,
        "gaze": ONE_WAY,
        "approach": roles,
        "give": roles,
        "goto": [*places, *roles],
        "face": ["audience", *roles, *places],
        "look": ["ahead", "audience", *roles, *places],
    }.get(verb, [piece.slug for piece in pieces if piece.kind == _PLACES.get(verb)])
    return list(dict.fromkeys(names))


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
        search=lambda self, _context, _text: _choices(self.action),
        options={"SKIP_SAVE"},
    )

    def invoke(self, context: bpy.types.Context, event: bpy.types.Event) -> Any:
        if self.actor not in context.scene.objects:
            self.actor = getattr(active_actor(context) or next(iter(actors(context.scene)), None), "name", "")
        return context.window_manager.invoke_props_dialog(self, confirm_text="Listen")

    def draw(self, context: bpy.types.Context) -> None:
        self.layout.use_property_split = True
        self.layout.prop(self, "actor")
        self.layout.prop(self, "action")
        hints = {"walk": "A pad", "gaze": "A pad", "say": "What the control sends"}
        if LEARNABLE[self.action].kind == "name" or self.action in hints:
            self.layout.prop(self, "name", placeholder=hints.get(self.action, ""))

    def run(self, context: bpy.types.Context) -> None:
        role = known("role", self.actor, [slug(actor.name) for actor in actors(context.scene)])
        name = self.name.strip() if self.action == "say" else ""
        if LEARNABLE[self.action].kind == "name" or (self.name and self.action in ("walk", "gaze")):
            if not self.name.strip():
                raise TheaterError("This action needs a name. Choose one under Which.")
            name = known("choice", self.name, _choices(self.action))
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


class THEATER_OT_add_tracker(TheaterOperator):
    """Let a body or face tracker that speaks VMC move an actor"""

    bl_idname = "theater.add_tracker"
    bl_label = "Add Tracker"
    bl_options = {"UNDO"}

    def run(self, context: bpy.types.Context) -> None:
        trackers = context.scene.theater_controls.trackers
        actor = active_actor(context) or next(iter(actors(context.scene)), None)
        if not actor:
            raise TheaterError("A tracker needs an actor. Press Add Actor first.")
        port = max((tracker.port for tracker in trackers), default=VMC_PORT - 1) + 1
        tracker = trackers.add()
        tracker.actor, tracker.port = actor, port


class _TrackerOperator(TheaterOperator):
    bl_options = {"UNDO", "INTERNAL"}

    index: IntProperty(options={"HIDDEN"})

    def tracker(self, context: bpy.types.Context) -> Any:
        trackers = context.scene.theater_controls.trackers
        if not 0 <= self.index < len(trackers):
            raise TheaterError("There is no such tracker. Press Add Tracker first.")
        return trackers[self.index]


class THEATER_OT_remove_tracker(_TrackerOperator):
    """Take this tracker out of the production"""

    bl_idname = "theater.remove_tracker"
    bl_label = "Remove Tracker"

    def run(self, context: bpy.types.Context) -> None:
        self.tracker(context)
        context.scene.theater_controls.trackers.remove(self.index)
        current.production_changed()


class THEATER_OT_let_tracker_in(_TrackerOperator):
    """Let the tracker at this address move the actor, until Blender closes. It gets no other right"""

    bl_idname = "theater.let_tracker_in"
    bl_label = "Let In"

    sender: StringProperty(options={"HIDDEN"})

    def run(self, context: bpy.types.Context) -> None:
        self.tracker(context).sender = self.sender
        live.let_in(context.scene, self.sender)


class THEATER_OT_record_tracker(_TrackerOperator, LiveOperator):
    """After three seconds, record what the tracker does, for up to a minute. Press again to stop"""

    bl_idname = "theater.record_tracker"
    bl_label = "Record Gesture"
    bl_options = {"INTERNAL"}

    def run(self, context: bpy.types.Context) -> None:
        if live.report().get("recording"):
            live.ask("stop_recording")
        else:
            live.ask("record", role=role_of(self.tracker(context)))


class THEATER_OT_save_recording(TheaterOperator):
    """Make a gesture of what was last recorded. It can be edited like any other"""

    bl_idname = "theater.save_recording"
    bl_label = "Save as Gesture"
    bl_options = {"UNDO"}

    name: StringProperty(name="Name", description="What the gesture is called", default="Tracked")

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        cls.poll_message_set("Record a tracker in a rehearsal first")
        return bool(live.report().get("recorded"))

    def invoke(self, context: bpy.types.Context, event: bpy.types.Event) -> Any:
        from ..addon.gestures import editing

        self.name = editing.unused_name("Tracked")
        return context.window_manager.invoke_props_dialog(self)

    def run(self, context: bpy.types.Context) -> None:
        from ..addon.gestures import editing

        scene, recorded = context.scene, live.report()["recorded"]
        editing.check_name(self.name, None)
        company = {slug(actor.name): actor for actor in actors(scene)}
        actor = company[known("role", recorded["role"], company)]
        action = editing.from_clip(scene, actor, current.session.link.clips[recorded["clip"]])
        editing.publish(scene, action, self.name)
        self.report({"INFO"}, f"'{action.name}' is now in the Gestures panel.")


CLASSES = (
    THEATER_OT_learn_control,
    THEATER_OT_stop_learning,
    THEATER_OT_forget_control,
    THEATER_OT_move_controls,
    THEATER_OT_clear_monitor,
    THEATER_OT_add_tracker,
    THEATER_OT_remove_tracker,
    THEATER_OT_let_tracker_in,
    THEATER_OT_record_tracker,
    THEATER_OT_save_recording,
)
