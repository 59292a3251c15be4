"""The Walking Devices panel."""

from pathlib import Path
from typing import Any

import bpy
import bpy.utils.previews

from ..addon.devices.properties import SOURCES, TheaterDevice, active_device, report_on
from ..addon.live import current
from ..addon.live.fields import role_of
from .base import TheaterPanel, paragraph

_ICONS = {source: icon for source, _, _, icon, _ in SOURCES}
INSTRUCTIONS = {"stand": "Stand still, facing the screen.", "march": "March on the spot, left leg first."}


class _Plot:
    """The icon that holds the live plot. It is painted again only when the server has sent a new one."""

    def __init__(self) -> None:
        self._previews: Any = None
        self._points: list[Any] = []

    def icon(self, points: list[Any]) -> int:
        from ..addon.devices import plot

        if self._previews is None:
            self._previews = bpy.utils.previews.new()
            self._previews.new("plot").image_size = (plot.SIZE, plot.SIZE)
        preview = self._previews["plot"]
        if points != self._points:
            self._points = points
            preview.image_pixels.foreach_set(plot.pixels(points))
        return preview.icon_id

    def free(self) -> None:
        if self._previews is not None:
            bpy.utils.previews.remove(self._previews)
        self._previews, self._points = None, []


_plot = _Plot()


class THEATER_MT_ports(bpy.types.Menu):
    """The serial ports of this computer"""

    bl_label = "Ports"

    def draw(self, context: bpy.types.Context) -> None:
        draw_ports(self.layout, "theater.choose_port")


def draw_ports(layout: Any, operator: str) -> None:
    from ..rehearsal.walkers.ports import list_ports

    ports = list_ports()
    for port, usb_name in ports:
        text = f"{port} ({usb_name})" if usb_name else port
        layout.operator(operator, text=text, translate=False).port = port
    if not ports:
        layout.label(text="No ports. Plug the device in, with a cable that carries data")


class THEATER_UL_devices(bpy.types.UIList):
    def draw_item(self, context: Any, layout: Any, data: Any, device: Any, icon: int, owner: Any, name: str) -> None:
        role = role_of(device)
        row = layout.row()
        row.alert = not role or bool(report_on(device).get("problem"))
        row.label(text=device.actor.name if role else "No actor", icon=_ICONS[device.source], translate=False)
        layout.prop(device, "enabled", text="")


class THEATER_PT_devices(TheaterPanel):
    bl_label = "Walking Devices"
    bl_parent_id = "THEATER_PT_apps"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: bpy.types.Context) -> None:
        layout, scene = self.layout, context.scene
        _offer_phones(layout, scene)
        if not scene.theater_devices:
            layout.operator_menu_enum("theater.add_device", "source", icon="ADD")
            return
        row = layout.row()
        row.template_list("THEATER_UL_devices", "", scene, "theater_devices", scene, "theater_device_index", rows=2)
        buttons = row.column(align=True)
        buttons.operator_menu_enum("theater.add_device", "source", text="", icon="ADD")
        buttons.operator("theater.remove_device", text="", icon="REMOVE")
        if not (device := active_device(scene)):
            return
        layout.prop(device, "actor", text="")
        _draw_source(layout, context, device)
        if report := report_on(device):
            _draw_buttons(layout, context, device, report)
            _draw_signals(layout, context, report)
        elif not current.running():
            paragraph(layout, context, "It connects in a rehearsal.", "INFO")


class THEATER_PT_device_settings(TheaterPanel):
    bl_label = "Fine Tuning"
    bl_parent_id = "THEATER_PT_devices"
    bl_options = {"DEFAULT_CLOSED"}

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        return active_device(context.scene) is not None

    def draw(self, context: bpy.types.Context) -> None:
        layout, device = self.layout, active_device(context.scene)
        layout.prop(device, "source", text="")
        layout.prop(device, "gain", slider=True)
        column = layout.column(align=True)
        column.label(text="The screen is:")
        column.row().prop(device, "facing", expand=True)
        layout.prop(device, "reverse_turns")
        if report_on(device).get("calibrated"):
            _button(layout, "forget_calibration", "Forget Calibration", "TRASH")


def _offer_phones(layout: bpy.types.UILayout, scene: bpy.types.Scene) -> None:
    listed = {device.phone for device in scene.theater_devices if device.source == "PHONE"}
    for report in current.status.get("devices", ()):
        if "phone" in report and report["phone"] not in listed:
            add = layout.operator("theater.add_device", text=f"Add Phone {report['phone']}", icon="ADD")
            add.source, add.phone, add.role = "PHONE", report["phone"], report["role"]


def _draw_source(layout: bpy.types.UILayout, context: bpy.types.Context, device: TheaterDevice) -> None:
    match device.source:
        case "SERIAL":
            row = layout.row(align=True)
            row.prop(device, "port", text="", placeholder="Choose a port")
            row.menu("THEATER_MT_ports", text="", icon="DOWNARROW_HLT")
        case "PHONE":
            layout.prop(device, "phone", text="", placeholder="The phone's IP address")
            report = report_on(device)
            if not (report.get("sending") or report.get("problem")):
                paragraph(layout, context, "Press Invite Phones, have the app send here, and admit it.", "INFO")
        case "LOG":
            layout.prop(device, "log", text="")
        case "SIMULATOR":
            column = layout.column(align=True)
            column.prop(device, "marching", toggle=True, icon="PAUSE" if device.marching else "PLAY")
            for name in ("step_rate", "lift", "heading"):
                column.prop(device, name, slider=True)


def _draw_signals(layout: bpy.types.UILayout, context: bpy.types.Context, report: dict[str, Any]) -> None:
    if report["problem"] not in ("", current.message):
        paragraph(layout.box(), context, report["problem"], "ERROR")
    newest = next(filter(None, reversed(report["plot"])), None)
    if not newest:
        return
    column = layout.column(align=True)
    column.template_icon(_plot.icon(report["plot"]), scale=8)
    left, right, heading, _ = newest
    for square, text in (
        ("01", f"{'Thigh' if 'phone' in report else 'Left hip'} {left:.0f}"),
        ("04", "" if "phone" in report else f"Right hip {right:.0f}"),
        ("03", f"{report['speed']:.1f} m/s, {report['step_rate']} steps/min"),
        ("09", f"Heading {round(heading) % 360}°"),
    ):
        if text:
            column.label(text=text, icon=f"COLORSET_{square}_VEC")
    if report["skipped"]:
        column.label(text=f"Bad lines skipped: {report['skipped']}", icon="INFO")


def _draw_buttons(
    layout: bpy.types.UILayout, context: bpy.types.Context, device: TheaterDevice, report: dict[str, Any]
) -> None:
    if calibrating := report.get("calibrating"):
        box = layout.box()
        paragraph(box, context, INSTRUCTIONS[calibrating["part"]])
        row = box.row(align=True)
        row.scale_y = 2
        row.progress(factor=calibrating["progress"], text=calibrating["part"].title())
        _button(row, "cancel_calibration", "", "X")
        return
    column = layout.column(align=True)
    if device.source == "LOG":
        _button(column, "replay", "Replay", "PLAY")
        return
    if device.source != "SIMULATOR":
        done = report["calibrated"]
        _button(column, "calibrate", "Calibrate Again" if done else "Calibrate", "CHECKMARK" if done else "TRACKER")
    if report["recording"]:
        _button(column, "stop_recording", "Stop Recording", "SNAP_FACE")
    elif not report["problem"]:
        _button(column, "record", "Record Log", "REC")
    if report["recorded"] and not report["recording"]:
        log = Path(report["recorded"])
        column.operator("wm.path_open", text=log.name, icon="FILE_FOLDER", translate=False).filepath = str(log.parent)


def _button(layout: bpy.types.UILayout, action: str, text: str, icon: str) -> None:
    layout.operator("theater.control_device", text=text, icon=icon).action = action


CLASSES = (THEATER_MT_ports, THEATER_UL_devices, THEATER_PT_devices, THEATER_PT_device_settings)


def unregister() -> None:
    _plot.free()
