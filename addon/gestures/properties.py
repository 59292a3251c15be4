"""A gesture's settings, kept on its Action."""

import bpy
from bpy.props import (
    BoolProperty,
    CollectionProperty,
    EnumProperty,
    FloatProperty,
    IntProperty,
    PointerProperty,
    StringProperty,
)

PARTS = (
    ("HEAD", "Head", "The neck and head", 1),
    ("FACE", "Face", "The expression", 2),
    ("TORSO", "Torso", "The spine", 4),
    ("LEGS", "Legs", "The hips, legs and feet", 8),
    ("RIGHT_ARM", "Right Arm", "From the right shoulder to the wrist", 16),
    ("LEFT_ARM", "Left Arm", "From the left shoulder to the wrist", 32),
    ("RIGHT_FINGERS", "Right Fingers", "The shape of the right hand", 64),
    ("LEFT_FINGERS", "Left Fingers", "The shape of the left hand", 128),
)


class THEATER_Moment(bpy.types.PropertyGroup):
    frame: FloatProperty(name="Frame", description="When it happens", precision=0, step=100)
    kind: EnumProperty(
        name="Kind",
        description="What happens",
        items=(
            ("TAKE", "Take Prop", "A prop comes into a hand", 0),
            ("RELEASE", "Put Down", "A hand puts down what it holds", 1),
            ("SOUND", "Sound", "A sound plays", 2),
        ),
    )
    prop: StringProperty(name="Prop", description="The name of a prop on the stage")
    hand: EnumProperty(
        name="Hand",
        description="Which hand",
        items=(("RIGHT", "Right", "The right hand", 1), ("LEFT", "Left", "The left hand", 0)),
        default="RIGHT",
    )
    sound: PointerProperty(name="Sound", description="The sound to play", type=bpy.types.Sound)


class THEATER_Gesture(bpy.types.PropertyGroup):
    is_gesture: BoolProperty(options={"HIDDEN"})
    binding: StringProperty(options={"HIDDEN"})  # see binding.Binding
    fps: FloatProperty(default=24.0, min=0.01, options={"HIDDEN"})  # of the Action's frames, whatever the scene's
    face: PointerProperty(type=bpy.types.Action)  # shape keys need an Action of their own

    automatic_mask: BoolProperty(
        name="Only What Is Posed",
        description="Take over just the body parts that you posed. The others go on walking, sitting or gesturing",
        default=True,
    )
    parts: EnumProperty(
        name="Body Parts", description="What the gesture takes over", items=PARTS, options={"ENUM_FLAG"}
    )
    priority: IntProperty(
        name="Priority",
        description="Where two gestures want the same body part, the higher priority has it",
        default=2,
        min=0,
        max=4,
    )
    ending: EnumProperty(
        name="Plays",
        description="Whether the gesture ends by itself",
        items=(
            ("ONCE", "Once", "Play to the end, then let go", 0),
            ("LOOP", "Loop", "Repeat a range of frames until the performer stops it", 1),
            ("HOLD", "Hold", "Wait at one frame until the performer stops it", 2),
        ),
    )
    loop_start: FloatProperty(name="From", description="The first frame of the loop", precision=0, step=100)
    loop_end: FloatProperty(name="To", description="The last frame of the loop", precision=0, step=100)
    hold_frame: FloatProperty(name="At Frame", description="The frame to wait at", precision=0, step=100)
    ease_in: FloatProperty(
        name="Ease In",
        description="Seconds to blend in from whatever the actor was doing",
        default=0.3,
        min=0.0,
        max=5.0,
        unit="TIME_ABSOLUTE",
    )
    ease_out: FloatProperty(
        name="Ease Out",
        description="Seconds to blend back to whatever the actor was doing",
        default=0.3,
        min=0.0,
        max=5.0,
        unit="TIME_ABSOLUTE",
    )
    button: StringProperty(
        name="Variant Of",
        description="Gestures with the same name here share one button, which plays a different one each time",
    )
    moments: CollectionProperty(type=THEATER_Moment)


def gestures() -> list[bpy.types.Action]:
    return [action for action in bpy.data.actions if action.theater_gesture.is_gesture]


def being_edited(scene: bpy.types.Scene) -> set[str]:
    """The names of the actors that the editor is using."""
    return set()


CLASSES = (THEATER_Moment, THEATER_Gesture)


def register() -> None:
    bpy.types.Action.theater_gesture = PointerProperty(type=THEATER_Gesture)


def unregister() -> None:
    del bpy.types.Action.theater_gesture
