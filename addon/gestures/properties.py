"""What the editor stores in the .blend: a gesture's settings on its Action, and the work in hand on the scene."""

import json
from typing import Any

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

from ..cast.properties import actors
from . import controls, handles, shelf, watch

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


def _reshape(settings: Any, context: bpy.types.Context) -> None:
    _apply("reshape", settings, context)


def _exaggerate(settings: Any, context: bpy.types.Context) -> None:
    _apply("exaggerate", settings, context)


def _keep_pace(settings: Any, context: bpy.types.Context) -> None:
    _apply("keep_pace", settings, context)


def _apply_mask(settings: Any, context: bpy.types.Context) -> None:
    _apply("apply_mask", settings, context)


def _apply(work: str, settings: Any, context: bpy.types.Context) -> None:
    if settings.binding:
        from . import editing, shaping

        getattr(shaping, work)(settings.id_data)
        if settings.id_data == context.scene.theater_gestures.draft:
            editing.redraw(context.scene)
        _replay(settings, context)


def _replay(_settings: Any, context: bpy.types.Context) -> None:
    if context.scene.theater_gestures.preview:
        watch.renew_preview_soon()


def _choose_parts(settings: Any, _context: bpy.types.Context) -> None:
    settings.parts = set(settings.noted("posed"))


def _suggest_range(settings: Any, context: bpy.types.Context) -> None:
    """From the first pose that is not plain standing to the last."""
    if frames := settings.noted("telling"):
        if not settings.is_property_set("loop_end"):
            settings.loop_start, settings.loop_end = frames[0], frames[-1]
        if not settings.is_property_set("hold_frame"):
            settings.hold_frame = frames[-1]
    _replay(settings, context)


def _prop_names(_moment: Any, context: bpy.types.Context, _typed: str) -> list[str]:
    from ..stage.plan import prop_objects

    return sorted(prop_objects(context.scene))


def _amount(name: str, description: str, least: float = -1.0, update: Any = _reshape) -> Any:
    return FloatProperty(name=name, description=description, min=least, max=1.0, subtype="FACTOR", update=update)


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
    prop: StringProperty(name="Prop", description="The name of a prop on the stage", search=_prop_names)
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
    stock: StringProperty(default="{}", options={"HIDDEN"})  # see shaping.take_stock

    interpolation: EnumProperty(
        name="Curve",
        description="How the body moves from pose to pose",
        items=(
            ("LINEAR", "Linear", "At an even speed, with a sharp turn at each pose", 1),
            ("CATMULL_ROM", "Catmull-Rom", "Smoothly through every pose", 2),
            ("KOCHANEK_BARTELS", "Kochanek-Bartels", "Smoothly, with tension, continuity and bias to adjust", 3),
            ("DRAWN", "As Drawn", "Along the curves as they are in Blender's Graph Editor", 0),
        ),
        default="DRAWN",
        update=_reshape,
    )
    tension: _amount("Tension", "Higher slows down at each pose; lower sweeps through it")
    continuity: _amount("Continuity", "Away from zero, the motion changes direction abruptly at each pose")
    bias: _amount("Bias", "Higher carries the motion on past each pose; lower turns toward the next pose early")
    exaggeration: _amount(
        "Exaggeration", "Make the poses of the upper body and face larger or smaller", update=_exaggerate
    )
    anticipation: _amount("Anticipation", "Wind up the other way before each move from rest", 0.0)
    follow_through: _amount("Follow-Through", "Swing past each stop and settle back, the hands last", 0.0)
    speed: FloatProperty(
        name="Speed",
        description="Play faster or slower. The keys move closer together or further apart",
        default=1.0,
        min=0.1,
        max=4.0,
        update=_keep_pace,
    )
    plant_feet: BoolProperty(
        name="Plant Feet",
        description="A foot that is in the same place in two poses stays there between them",
        default=True,
        update=_reshape,
    )
    # How much of these two settings the keys already show.
    keyed_exaggeration: FloatProperty(options={"HIDDEN"})
    keyed_speed: FloatProperty(default=1.0, options={"HIDDEN"})

    automatic_mask: BoolProperty(
        name="Only What Is Posed",
        description="Take over just the body parts that you posed. The others go on walking, sitting or gesturing",
        default=True,
        update=_choose_parts,
    )
    parts: EnumProperty(
        name="Body Parts",
        description="What the gesture takes over",
        items=PARTS,
        options={"ENUM_FLAG"},
        update=_apply_mask,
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
        update=_suggest_range,
    )
    loop_start: FloatProperty(
        name="From", description="The first frame of the loop", precision=0, step=100, update=_replay
    )
    loop_end: FloatProperty(name="To", description="The last frame of the loop", precision=0, step=100, update=_replay)
    hold_frame: FloatProperty(
        name="At Frame", description="The frame to wait at", precision=0, step=100, update=_replay
    )
    # Times have no unit, because Blender 5.2 reads its own "500 ms" back as 500 s.
    ease_in: FloatProperty(
        name="Ease In (s)",
        description="Seconds to blend in from whatever the actor was doing",
        default=0.3,
        min=0.0,
        max=5.0,
        update=_replay,
    )
    ease_out: FloatProperty(
        name="Ease Out (s)",
        description="Seconds to blend back to whatever the actor was doing",
        default=0.3,
        min=0.0,
        max=5.0,
        update=_replay,
    )
    ease_overlaps: BoolProperty(
        name="Move While Easing In",
        description="Start moving at once. Otherwise the actor eases all the way into the first pose before going on",
        update=_replay,
    )
    gaze: FloatProperty(
        name="Keep Looking",
        description="How far the actor goes on looking at their target while the gesture has the head",
        min=0.0,
        max=1.0,
        subtype="FACTOR",
    )
    button: StringProperty(
        name="Variant Of",
        description="Gestures with the same name here share one button, which plays a different one each time",
    )
    moments: CollectionProperty(type=THEATER_Moment)

    def noted(self, what: str) -> list[Any]:
        return json.loads(self.stock).get(what, [])


def _row(state: Any) -> int:
    return bpy.data.actions.find(state.chosen.name) if state.chosen else -1


def _choose_row(state: Any, row: int) -> None:
    state.chosen = bpy.data.actions[row]


class THEATER_GestureEditor(bpy.types.PropertyGroup):
    chosen: PointerProperty(type=bpy.types.Action)
    # Blender keeps Actions sorted by name, so a stored row would come to mean another.
    row: IntProperty(name="Gesture", description="Double-click to rename it", get=_row, set=_choose_row)
    # The editor works on a copy, so that a rehearsal never plays half an edit and Cancel can drop it.
    draft: PointerProperty(type=bpy.types.Action)
    original: PointerProperty(type=bpy.types.Action)
    title: StringProperty(name="Name", description="What performers call the gesture")
    preview: PointerProperty(type=bpy.types.Action)
    previewed: PointerProperty(type=bpy.types.Action)  # none for one of the library's
    timeline: StringProperty(options={"HIDDEN"})  # as it was before; see loan.py
    limits: BoolProperty(
        name="Joint Limits", description="Stop each joint that you turn where a human one would stop", default=True
    )
    controls: PointerProperty(type=controls.THEATER_PoseControls)


class THEATER_Loan(bpy.types.PropertyGroup):
    """What an actor gets back when the editor has finished with them."""

    pose: StringProperty(options={"HIDDEN"})  # empty unless the editor has this actor
    action: PointerProperty(type=bpy.types.Action)
    face: PointerProperty(type=bpy.types.Action)


def gestures() -> list[bpy.types.Action]:
    return [action for action in bpy.data.actions if action.theater_gesture.is_gesture]


def being_edited(scene: bpy.types.Scene) -> set[str]:
    """The names of the actors that the editor is using."""
    return {actor.name for actor in actors(scene) if actor.theater_loan.pose}


CLASSES = (
    THEATER_Moment,
    THEATER_Gesture,
    controls.THEATER_PoseControls,
    THEATER_GestureEditor,
    THEATER_Loan,
)


def register() -> None:
    bpy.types.Action.theater_gesture = PointerProperty(type=THEATER_Gesture)
    bpy.types.Scene.theater_gestures = PointerProperty(type=THEATER_GestureEditor)
    bpy.types.Object.theater_loan = PointerProperty(type=THEATER_Loan)
    bpy.types.WindowManager.theater_library = EnumProperty(
        name="Gesture", description="A gesture that every production has", items=shelf.items
    )
    handles.register()
    watch.start()


def unregister() -> None:
    watch.stop()
    handles.unregister()
    shelf.clear()
    del bpy.types.WindowManager.theater_library
    del bpy.types.Object.theater_loan
    del bpy.types.Scene.theater_gestures
    del bpy.types.Action.theater_gesture
