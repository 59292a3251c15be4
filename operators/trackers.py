"""Setting up and recording trackers."""

from typing import Any

import bpy
from bpy.props import IntProperty, StringProperty

from ..addon.cast.properties import active_or_first_actor, actors_by_role
from ..addon.controls import live
from ..addon.live import current
from ..addon.live.fields import role_of
from ..errors import TheaterError
from ..storyboards.choices import VMC_PORT
from ..storyboards.names import known
from .base import LiveOperator, Outcome, TheaterOperator


class THEATER_OT_add_tracker(TheaterOperator):
    """Let a body or face tracker that speaks VMC move an actor"""

    bl_idname = "theater.add_tracker"
    bl_label = "Add Tracker"
    bl_options = {"UNDO"}

    def run(self, context: bpy.types.Context) -> None:
        trackers = context.scene.theater_controls.trackers
        actor = active_or_first_actor(context)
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

    def invoke(self, context: bpy.types.Context, event: bpy.types.Event) -> Outcome:
        from ..addon.gestures import editing

        self.name = editing.unused_name("Tracked")
        return context.window_manager.invoke_props_dialog(self)

    def run(self, context: bpy.types.Context) -> None:
        from ..addon.gestures import editing

        scene, recorded = context.scene, live.report()["recorded"]
        editing.check_name(self.name, None)
        company = actors_by_role(scene)
        actor = company[known("role", recorded["role"], company)]
        action = editing.from_clip(scene, actor, current.session.link.clips[recorded["clip"]])
        editing.publish(scene, action, self.name)
        self.report({"INFO"}, f"'{action.name}' is now in the Gestures panel.")


CLASSES = (
    THEATER_OT_add_tracker,
    THEATER_OT_remove_tracker,
    THEATER_OT_let_tracker_in,
    THEATER_OT_record_tracker,
    THEATER_OT_save_recording,
)
