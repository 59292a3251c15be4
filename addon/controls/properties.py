"""Learned controls and trackers, saved with the scene. Saving them opens no port, and admits no one."""

import json
from typing import TYPE_CHECKING, Any

import bpy
from bpy.props import (
    BoolProperty,
    CollectionProperty,
    EnumProperty,
    FloatVectorProperty,
    IntProperty,
    PointerProperty,
    StringProperty,
)

from ...storyboards.choices import TRACKED_PARTS, VMC_PORT
from ..live.fields import LIVE, actor_field, pass_on, role_of

if TYPE_CHECKING:
    from ...storyboards.controls import Binding, Controls

_PARTS = [
    ("FACE", "Face", "Expressions, lips and eyes", 1),
    ("HEAD", "Head", "The neck and the head", 2),
    ("ARMS", "Arms", "The trunk, the arms and the fingers", 4),
    ("LEGS", "Legs", "The hips and legs, while the actor stands still. Leave it off for a performer at a desk", 8),
]


_RANGE: dict[str, Any] = {
    "size": 3,
    "description": "What the control sends at its low end, at rest, and at its high end",
}


class TheaterControl(bpy.types.PropertyGroup):
    actor: actor_field("The actor whom this control plays")
    sender: StringProperty(name="Phone", description="The IP address that this control is taken from", **LIVE)
    address: StringProperty(name="Address", description="The OSC address that the control sends", **LIVE)
    verb: StringProperty(options={"HIDDEN"})
    subject: StringProperty(options={"HIDDEN"})  # a Binding's `name`
    prefix: StringProperty(default="[]", options={"HIDDEN"})  # JSON
    axes: IntProperty(min=0, max=2, options={"HIDDEN"})
    gradual: BoolProperty(options={"HIDDEN"})
    first: FloatVectorProperty(name="Range", **_RANGE, **LIVE)
    second: FloatVectorProperty(name="Second Range", **_RANGE, **LIVE)
    flip_first: BoolProperty(name="Flip", description="Reverse the control's first value", **LIVE)
    flip_second: BoolProperty(name="Flip", description="Reverse the control's second value", **LIVE)
    swapped: BoolProperty(name="Swap X and Y", description="For a pad that sends up-and-down first", **LIVE)


class TheaterTracker(bpy.types.PropertyGroup):
    actor: actor_field("The actor whom this tracker moves")
    parts: EnumProperty(
        name="Parts",
        description="What the tracker moves",
        items=_PARTS,
        options={"ENUM_FLAG"},
        default=set(TRACKED_PARTS),
        update=pass_on,
    )
    sender: StringProperty(name="From", description="The tracker's IP address. Empty means this computer", **LIVE)
    port: IntProperty(
        name="Port",
        description="The port that the tracker's app sends VMC to. Two apps on one computer need a port each",
        default=VMC_PORT,
        min=1024,
        max=65535,
        **LIVE,
    )


class TheaterControls(bpy.types.PropertyGroup):
    learned: CollectionProperty(type=TheaterControl)
    learned_index: IntProperty(name="Control", description="The control shown below", options=set())
    trackers: CollectionProperty(type=TheaterTracker)


def active_control(scene: bpy.types.Scene) -> TheaterControl | None:
    learned, index = scene.theater_controls.learned, scene.theater_controls.learned_index
    return learned[index] if 0 <= index < len(learned) else None


def controls_of(scene: bpy.types.Scene) -> "Controls":
    from ...storyboards.controls import Controls, Tracker

    saved = scene.theater_controls
    trackers = (
        Tracker(role, tuple(sorted(tracker.parts)), tracker.sender.strip(), tracker.port)
        for tracker in saved.trackers
        if (role := role_of(tracker))
    )
    return Controls(tuple(_binding(control) for control in saved.learned if role_of(control)), tuple(trackers))


def _binding(control: TheaterControl) -> "Binding":
    from ...storyboards.controls import Binding

    ranges = ((control.first, control.flip_first), (control.second, control.flip_second))
    return Binding(
        sender=control.sender.strip(),
        address=control.address,
        role=role_of(control),
        verb=control.verb,
        name=control.subject,
        prefix=tuple(json.loads(control.prefix)),
        axes=tuple(axis[:][:: -1 if flipped else 1] for axis, flipped in ranges[: control.axes]),
        gradual=control.gradual,
        swapped=control.swapped,
    )


CLASSES = (TheaterControl, TheaterTracker, TheaterControls)


def register() -> None:
    bpy.types.Scene.theater_controls = PointerProperty(type=TheaterControls)


def unregister() -> None:
    del bpy.types.Scene.theater_controls
