"""The production's walking devices. Saving them opens nothing: only a rehearsal's server opens a port."""

from typing import Any

import bpy
from bpy.props import CollectionProperty, EnumProperty, PointerProperty, StringProperty

from ...storyboards.names import slug


class TheaterDevice(bpy.types.PropertyGroup):
    actor: PointerProperty(type=bpy.types.Object, name="Actor", description="The actor whom this device walks")
    source: EnumProperty(
        name="Source",
        description="Where the samples come from",
        items=[("SERIAL", "Serial Device", "", 0), ("LOG", "Sensor Log", "", 3)],
    )
    port: StringProperty(name="Port", description="The serial port that the device is plugged into")
    log: StringProperty(name="Log", description="A recorded sensor log to replay", subtype="FILE_PATH")


def connections(scene: bpy.types.Scene) -> list[dict[str, Any]]:
    """The devices of a "connect" request."""
    return [
        {"role": slug(device.actor.name)}
        | ({"log": bpy.path.abspath(device.log)} if device.source == "LOG" else {"port": device.port})
        for device in scene.theater_devices
        if device.actor
    ]


CLASSES = (TheaterDevice,)


def register() -> None:
    bpy.types.Scene.theater_devices = CollectionProperty(type=TheaterDevice)  # type: ignore[func-returns-value]


def unregister() -> None:
    del bpy.types.Scene.theater_devices
