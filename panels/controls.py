"""The OSC Controls, OSC Monitor and Trackers panels."""

from typing import Any

import bpy

from ..addon.controls import live
from ..addon.controls.properties import TheaterControl, TheaterTracker, active_control
from ..addon.live import current
from ..addon.live.fields import role_of
from .base import TheaterPanel, paragraph

_HERE = "127.0.0.1"


class _Subpanel(TheaterPanel):
    bl_parent_id = "THEATER_PT_apps"
    bl_options = {"DEFAULT_CLOSED"}


class THEATER_UL_controls(bpy.types.UIList):
    def draw_item(self, context: Any, layout: Any, data: Any, control: Any, icon: int, owner: Any, name: str) -> None:
        row = layout.row()
        row.alert = not role_of(control)
        shape = ("RADIOBUT_ON", "ARROW_LEFTRIGHT", "ORIENTATION_VIEW")[control.axes * control.gradual]
        row.label(text=live.describe(control.verb, control.subject), icon=shape, translate=False)
        row.label(text=control.actor.name if role_of(control) else "No actor", translate=False)


class THEATER_PT_controls(_Subpanel):
    bl_label = "OSC Controls"

    def draw(self, context: bpy.types.Context) -> None:
        layout, saved = self.layout, context.scene.theater_controls
        if lesson := live.lesson():
            _draw_lesson(layout.box(), context, lesson)
        else:
            layout.operator("theater.learn_control", text="Learn...", icon="EYEDROPPER")
        if not saved.learned:
            return
        layout.template_list("THEATER_UL_controls", "", saved, "learned", saved, "learned_index", rows=3)
        if control := active_control(context.scene):
            _draw_control(layout, control)


def _draw_lesson(layout: bpy.types.UILayout, context: bpy.types.Context, lesson: dict[str, Any]) -> None:
    how = "move the control to all its limits, then let go" if lesson["gradual"] else "press the control"
    paragraph(layout, context, f"{lesson['label']}: {how}.", "REC")
    if found := lesson["found"]:
        column = layout.column(align=True)
        column.label(text=found["address"], translate=False)
        for low, _, high in found["axes"]:
            column.label(text=f"{low:.3g} to {high:.3g}", translate=False)
    elif current.status["waiting"]:
        paragraph(layout, context, "A phone is at the stage door. Admit it first.", "QUESTION")
    layout.operator("theater.stop_learning")


def _draw_control(layout: bpy.types.UILayout, control: TheaterControl) -> None:
    column = layout.column(align=True)
    row = column.row(align=True)
    row.prop(control, "actor", text="")
    row.operator("theater.forget_control", text="", icon="TRASH")
    column.prop(control, "sender", text="", icon="URL")
    column.prop(control, "address", text="")
    holder = current.status.get("admitted", {}).get(role_of(control), "")
    host = holder.removeprefix("tcp ").partition(":")[0]
    if host not in ("", control.sender) and " " not in host:
        layout.operator("theater.move_controls", text=f"Move to {host}", icon="FORWARD").sender = host
    column = layout.column(align=True)
    for axis in ("first", "second")[: control.axes * control.gradual]:
        row = column.row(align=True)
        row.prop(control, axis, text="")
        row.prop(control, f"flip_{axis}", text="", icon="ARROW_LEFTRIGHT")
    if control.axes == 2:
        layout.prop(control, "swapped")


class THEATER_PT_monitor(_Subpanel):
    bl_label = "OSC Monitor"

    def draw(self, context: bpy.types.Context) -> None:
        layout, report = self.layout, live.report()
        if not report:
            paragraph(layout, context, "In a rehearsal, this shows what arrives.", "INFO")
            return
        _draw_port_problem(layout, context, current.status["osc_port"])
        if not report["monitor"]:
            paragraph(layout, context, f"Nothing has arrived on port {current.status['osc_port']}.", "INFO")
            return
        sender, column = None, layout.column()
        for entry in report["monitor"]:
            if entry["sender"] != sender:
                sender, column = entry["sender"], layout.box().column(align=True)
                name = {"": "Not admitted", _HERE: "This computer"}.get(sender, sender)
                column.label(text=name, icon="URL", translate=False)
            _draw_entry(column, context, entry)
        layout.operator("theater.clear_monitor")


def _draw_entry(layout: bpy.types.UILayout, context: bpy.types.Context, entry: dict[str, Any]) -> None:
    if entry["address"]:
        row = layout.split(factor=0.82)
        text = f"{entry['address'].removeprefix('/theater/')}  {entry['values']}"
        row.label(text=text, icon="CANCEL" if entry["ignored"] else "CHECKMARK", translate=False)
        count = row.row()
        count.active, count.alignment = False, "RIGHT"
        count.label(text=str(entry["count"]) if entry["count"] < 1000 else f"{entry['count'] // 1000}k")
    if entry["outcome"]:
        outcome = layout.column()
        outcome.alert, outcome.active = entry["ignored"], entry["ignored"]
        paragraph(outcome, context, entry["outcome"], "BLANK1")


def _draw_port_problem(layout: bpy.types.UILayout, context: bpy.types.Context, port: int) -> bool:
    problem = dict(live.report().get("port_problems", ())).get(port)
    if problem:
        paragraph(layout, context, problem, "ERROR")
    return bool(problem)


class THEATER_PT_trackers(_Subpanel):
    bl_label = "Trackers"

    def draw(self, context: bpy.types.Context) -> None:
        layout = self.layout
        for index, tracker in enumerate(context.scene.theater_controls.trackers):
            box = layout.box().column()
            row = box.row(align=True)
            row.prop(tracker, "actor", text="")
            row.operator("theater.remove_tracker", text="", icon="TRASH").index = index
            box.row(align=True).prop(tracker, "parts")
            row = box.row(align=True)
            row.prop(tracker, "sender", text="", placeholder="This computer")
            row.prop(tracker, "port", text="")
            if live.report() and role_of(tracker):
                _draw_tracking(box, context, tracker, index)
        if recorded := live.report().get("recorded"):
            layout.operator("theater.save_recording", text=f"Save {recorded['seconds']} s as Gesture...", icon="ACTION")
        layout.operator("theater.add_tracker", icon="ADD")


def _draw_tracking(layout: bpy.types.UILayout, context: bpy.types.Context, tracker: TheaterTracker, index: int) -> None:
    report, role = live.report(), role_of(tracker)
    ports, senders = (tracker.port, current.status["osc_port"]), (tracker.sender.strip() or _HERE,)
    senders += (current.status["admitted"].get(role),)
    heard = [
        one for one in report["trackers"] if one["role"] == role and one["port"] in ports and one["sender"] in senders
    ]
    if not heard:
        if not _draw_port_problem(layout, context, tracker.port):
            paragraph(layout, context, f"Waiting for VMC on port {tracker.port}.", "INFO")
        for sender, port in report["idle_trackers"]:
            if port in ports and sender != _HERE:
                button = layout.operator("theater.let_tracker_in", text=f"Let In {sender}", icon="CHECKMARK")
                button.index, button.sender = index, sender
        return
    layout.label(text="Bones: {bones}, expressions: {expressions}".format(**heard[0]), icon="CHECKMARK")
    if not heard[0]["readable"]:
        paragraph(layout, context, "Only the face is used. Have the app send normalized bones, as for VRM 0.", "ERROR")
    seconds = report["recording"]["seconds"] if report["recording"].get("role") == role else None
    text = "Record Gesture" if seconds is None else f"Ready... {-seconds}" if seconds < 0 else f"Stop ({seconds} s)"
    row = layout.row()
    row.enabled = seconds is not None or not report["recording"]
    row.operator("theater.record_tracker", text=text, icon="REC", depress=seconds is not None).index = index


CLASSES = (THEATER_UL_controls, THEATER_PT_controls, THEATER_PT_monitor, THEATER_PT_trackers)
