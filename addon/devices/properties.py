"""The production's walking devices. Saving them opens nothing: only a rehearsal's server opens a port."""

import math
from typing import Any

import bpy
from bpy.props import (
    BoolProperty,
    CollectionProperty,
    EnumProperty,
    FloatProperty,
    IntProperty,
    StringProperty,
)

from ..live import current
from ..live.fields import LIVE, actor_field, pass_on, role_of
from ..versions import RELATIVE_PATH

SOURCES = [
    ("SERIAL", "Serial Device", "Sensors on both hips and a compass, on a serial port", "PLUGIN", 0),
    ("PHONE", "Phone", "A phone in a trouser pocket that runs ZIG SIM, GyrOSC or Sensors2OSC", "URL", 1),
    ("SIMULATOR", "Simulator", "A modelled performer, to try walking in place with no hardware", "ARMATURE_DATA", 2),
    ("LOG", "Sensor Log", "Replay a recorded log", "FILE_TEXT", 3),
]


class TheaterDevice(bpy.types.PropertyGroup):
    actor: actor_field("The actor whom this device walks")
    enabled: BoolProperty(name="Use", description="Open this device during a rehearsal", default=True, **LIVE)
    source: EnumProperty(name="Source", description="Where the samples come from", items=SOURCES, **LIVE)
    port: StringProperty(name="Port", description="The serial port that the device is plugged into", **LIVE)
    phone: StringProperty(name="Phone", description="The phone's IP address, as shown when it starts to send", **LIVE)
    log: StringProperty(
        name="Log",
        description="A sensor log, replayed once when the rehearsal starts",
        subtype="FILE_PATH",
        options=RELATIVE_PATH,
        update=pass_on,
    )
    gain: FloatProperty(
        name="Speed",
        description="How much ground this performer's steps cover; 1 is a natural walk",
        default=1.0,
        min=0.25,
        max=3.0,
        **LIVE,
    )
    facing: EnumProperty(
        name="Screen Is",
        description="Which way the actor faces while the performer faces the screen",
        items=[
            ("AUDIENCE", "Audience", "The performer plays to the screen", 0),
            ("UPSTAGE", "Upstage", "The performer walks into the picture, so left and right match the screen's", 1),
        ],
        **LIVE,
    )
    reverse_turns: BoolProperty(
        name="Reverse Turns",
        description="For a compass worn upside down, which turns the actor left when the performer turns right",
        **LIVE,
    )
    marching: BoolProperty(name="March", description="Have the modelled performer march on the spot", **LIVE)
    step_rate: IntProperty(name="Steps a Minute", description="How fast to march", default=100, min=50, max=160, **LIVE)
    lift: FloatProperty(
        name="Knee Lift",
        description="How far each thigh comes up",
        subtype="ANGLE",
        default=math.radians(45),
        min=math.radians(15),
        max=math.radians(80),
        **LIVE,
    )
    heading: FloatProperty(
        name="Turn",
        description="Which way the modelled performer faces: 0 is the screen, and more turns to the right",
        subtype="ANGLE",
        soft_min=-math.pi,
        soft_max=math.pi,
        **LIVE,
    )


def active_device(scene: bpy.types.Scene) -> TheaterDevice | None:
    devices, index = scene.theater_devices, scene.theater_device_index
    return devices[index] if 0 <= index < len(devices) else None


def report_on(device: TheaterDevice) -> dict[str, Any]:
    """What the running rehearsal says of it, if anything."""
    role = device.enabled and role_of(device)
    return next((report for report in current.status.get("devices", ()) if role and report["role"] == role), {})


def connections(scene: bpy.types.Scene) -> list[dict[str, Any]]:
    """The devices of a "connect" request."""
    return [
        {
            "role": role,
            "off": not device.enabled,
            "gain": device.gain,
            "facing": 180 if device.facing == "UPSTAGE" else 0,
            "reversed": device.reverse_turns,
            **_source(device),
        }
        for device in scene.theater_devices
        if (role := role_of(device))
    ]


def _source(device: TheaterDevice) -> dict[str, Any]:
    match device.source:
        case "PHONE":
            return {"phone": device.phone.strip()}
        case "LOG":
            return {"log": device.log and bpy.path.abspath(device.log)}
        case "SIMULATOR":
            lift, heading = math.degrees(device.lift), math.degrees(device.heading)
            return {"simulator": True, "rate": device.step_rate * device.marching, "lift": lift, "heading": heading}
    return {"port": device.port.strip()}


CLASSES = (TheaterDevice,)


def register() -> None:
    bpy.types.Scene.theater_devices = CollectionProperty(type=TheaterDevice)
    bpy.types.Scene.theater_device_index = IntProperty(
        name="Device", description="The device shown below", options=set()
    )


def unregister() -> None:
    del bpy.types.Scene.theater_devices
    del bpy.types.Scene.theater_device_index
