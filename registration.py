"""Everything that Blender must know about, in the order of the Theater tab.

Each module lists its `CLASSES`, and may have `register` and `unregister` for properties, menus and handlers.
None of them imports numpy until it is used, which keeps Blender's start fast.
"""

from types import ModuleType

import bpy

from .addon import internet, production, subtitles
from .addon.behaviour import properties as behaviour_properties
from .addon.blocking import properties as blocking_properties
from .addon.cast import properties as cast_properties
from .addon.controls import properties as control_properties
from .addon.devices import properties as device_properties
from .addon.gestures import properties as gesture_properties
from .addon.live import guards, pictures, showing
from .addon.playing import properties as playing_properties
from .addon.remote import properties as remote_properties
from .addon.rigs import properties as rig_properties
from .addon.rules import properties as rule_properties
from .addon.stage import properties as stage_properties
from .addon.storyboard import properties as paper_properties
from .addon.takes import hooks as take_hooks
from .addon.takes import properties as take_properties
from .addon.voices import properties as voice_properties
from .operators import (
    audience,
    behaviour,
    blocking,
    bvh,
    cast,
    controls,
    cues,
    desk,
    devices,
    equipment,
    film,
    gestures,
    play,
    playing,
    programs,
    projector,
    rehearse,
    remote,
    replay,
    rigs,
    rules,
    scripts,
    settings,
    stage,
    storyboard,
    takes,
    trackers,
    voices,
    walking,
)
from .panels import audience as audience_panels
from .panels import behaviour as behaviour_panels
from .panels import blocking as blocking_panels
from .panels import bvh as bvh_panels
from .panels import cast as cast_panels
from .panels import controls as control_panels
from .panels import devices as device_panels
from .panels import film as film_panels
from .panels import gestures as gesture_panels
from .panels import internet as internet_panels
from .panels import play as play_panels
from .panels import playing as playing_panels
from .panels import programs as program_panels
from .panels import rehearse as rehearse_panels
from .panels import remote as remote_panels
from .panels import rigs as rig_panels
from .panels import rules as rule_panels
from .panels import scripts as script_panels
from .panels import stage as stage_panels
from .panels import storyboard as storyboard_panels
from .panels import takes as take_panels
from .panels import talk as talk_panels
from .panels import voices as voice_panels
from .panels import walking as walking_panels

MODULES: tuple[ModuleType, ...] = (
    production,
    stage_properties,
    cast_properties,
    rig_properties,
    gesture_properties,
    device_properties,
    control_properties,
    blocking_properties,
    playing_properties,
    rule_properties,
    behaviour_properties,
    voice_properties,
    paper_properties,
    remote_properties,
    take_properties,
    showing,
    internet,
    subtitles,
    pictures,
    guards,
    take_hooks,
    play,
    scripts,
    rules,
    stage,
    cast,
    rigs,
    voices,
    gestures,
    bvh,
    blocking,
    cues,
    behaviour,
    storyboard,
    rehearse,
    desk,
    audience,
    projector,
    programs,
    playing,
    settings,
    equipment,
    walking,
    devices,
    controls,
    trackers,
    takes,
    replay,
    film,
    remote,
    play_panels,
    script_panels,
    stage_panels,
    rule_panels,
    cast_panels,
    voice_panels,
    rig_panels,
    gesture_panels,
    blocking_panels,
    behaviour_panels,
    storyboard_panels,
    rehearse_panels,
    internet_panels,
    talk_panels,
    audience_panels,
    playing_panels,
    walking_panels,
    device_panels,
    control_panels,
    program_panels,
    remote_panels,
    take_panels,
    film_panels,
    bvh_panels,
)


def register() -> None:
    for module in MODULES:
        for cls in module.CLASSES:
            bpy.utils.register_class(cls)
        if hasattr(module, "register"):
            module.register()


def unregister() -> None:
    for module in reversed(MODULES):
        if hasattr(module, "unregister"):
            module.unregister()
        for cls in reversed(module.CLASSES):
            bpy.utils.unregister_class(cls)
