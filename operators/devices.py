"""Adding walking devices, and calibrating and recording them during a rehearsal."""

import bpy
from bpy.props import EnumProperty, StringProperty

from ..addon.cast.properties import active_actor, actors
from ..addon.devices.properties import SOURCES, active_device, report_on
from ..addon.live import current
from ..addon.live.fields import role_of
from ..errors import TheaterError
from ..storyboards.names import slug
from .base import LiveOperator, TheaterOperator

_ACTIONS = [
    ("calibrate", "Calibrate", "Ten seconds: stand facing the screen, then march on the spot, left leg first"),
    ("cancel_calibration", "Cancel", "Stop calibrating, and keep the earlier calibration"),
    ("forget_calibration", "Forget Calibration", "Take this device's readings as plain degrees again"),
    ("record", "Record Log", "Write this device's samples to a sensor log, which can be replayed"),
    ("stop_recording", "Stop Recording", "Close the sensor log"),
    ("replay", "Replay", "Play the sensor log from its start"),
]


class THEATER_OT_add_device(TheaterOperator):
    """Let a performer walk an actor by marching on the spot"""

    bl_idname = "theater.add_device"
    bl_label = "Add Device"
    bl_options = {"UNDO"}

    source: EnumProperty(name="Source", description="Where the samples come from", items=SOURCES)
    phone: StringProperty(options={"HIDDEN", "SKIP_SAVE"})
    role: StringProperty(options={"HIDDEN", "SKIP_SAVE"})

    def run(self, context: bpy.types.Context) -> None:
        from ..rehearsal.walkers.ports import list_ports

        scene, devices = context.scene, context.scene.theater_devices
        free = [actor for actor in actors(scene) if all(device.actor != actor for device in devices)]
        if not free:
            raise TheaterError("A device needs an actor of its own. Press Add Actor, or remove another device.")
        chosen = next((actor for actor in free if slug(actor.name) == self.role), active_actor(context))
        taken = {device.port for device in devices}
        device = devices.add()
        device.source, device.phone, device.actor = self.source, self.phone, chosen if chosen in free else free[0]
        if self.source == "SERIAL":
            device.port = next((port for port, usb_name in list_ports() if usb_name and port not in taken), "")
        scene.theater_device_index = len(devices) - 1


class _DeviceOperator(TheaterOperator):
    bl_options = {"UNDO", "INTERNAL"}

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        cls.poll_message_set("Add a device first")
        return active_device(context.scene) is not None


class THEATER_OT_remove_device(_DeviceOperator):
    """Take this device out of the production. Its calibration is kept"""

    bl_idname = "theater.remove_device"
    bl_label = "Remove Device"

    def run(self, context: bpy.types.Context) -> None:
        scene = context.scene
        scene.theater_devices.remove(scene.theater_device_index)
        scene.theater_device_index = max(scene.theater_device_index - 1, 0)
        current.production_changed()


class THEATER_OT_choose_port(_DeviceOperator):
    """Read the device from this port"""

    bl_idname = "theater.choose_port"
    bl_label = "Choose Port"

    port: StringProperty(options={"HIDDEN"})

    def run(self, context: bpy.types.Context) -> None:
        active_device(context.scene).port = self.port


class THEATER_OT_control_device(LiveOperator):
    """Calibrate, record or replay the chosen device"""

    bl_idname = "theater.control_device"
    bl_label = "Control Device"
    bl_options = {"INTERNAL"}

    action: EnumProperty(items=_ACTIONS, options={"HIDDEN"})

    @classmethod
    def description(cls, context: bpy.types.Context, properties: bpy.types.OperatorProperties) -> str:
        return next(tip for action, _, tip in _ACTIONS if action == properties.action)

    def run(self, context: bpy.types.Context) -> None:
        device = active_device(context.scene)
        if not device or not report_on(device):
            raise TheaterError("This device is not connected. Choose its actor and where it is plugged in.")
        if self.action == "calibrate":
            current.message = ""  # so that any message from now on is about this calibration
        current.send({"type": "devices", "do": self.action, "role": role_of(device)})


CLASSES = (THEATER_OT_add_device, THEATER_OT_remove_device, THEATER_OT_choose_port, THEATER_OT_control_device)
