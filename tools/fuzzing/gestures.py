"""The target for shared gestures, inside Blender. The .blend stays whole, since Blender is its reader, not we."""

import json
import math
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

import bpy
from bl_ext.user_default.virtual_theater.addon import versions
from bl_ext.user_default.virtual_theater.addon.cast.actors import add_actor
from bl_ext.user_default.virtual_theater.addon.gestures import clips, editing, sharing
from bl_ext.user_default.virtual_theater.animations.gestures import library
from bl_ext.user_default.virtual_theater.animations.reference import REFERENCE
from bl_ext.user_default.virtual_theater.errors import TheaterError
from bl_ext.user_default.virtual_theater.storyboards.packing import pack, unpack

from . import mutations
from .running import Plan, fuzz, set_caps

_NUMBERS = ("fps", "speed", "priority", "loop_start", "loop_end", "hold_frame", "ease_in", "ease_out", "gaze")


def _spoil(dice: Random, action: Any) -> None:
    settings, curve = action.theater_gesture, dice.choice(list(versions.curves_of(action)))
    number, name = dice.choice(mutations.NUMBERS), dice.choice(("binding", "binding", "stock"))
    settings.ending = dice.choice(("ONCE", "LOOP", "HOLD"))
    with suppress(SystemError), suppress(ValueError, TypeError, OverflowError):  # what Blender would not store
        match dice.randrange(7):
            case 0:
                setattr(settings, dice.choice(_NUMBERS), number)
            case 1:
                setattr(settings, name, mutations.text(dice, getattr(settings, name)))
            case 2 | 3:
                setattr(settings, name, json.dumps(mutations.tree(dice, json.loads(getattr(settings, name)))))
            case 4:
                # A key far away makes a gesture of twenty minutes, which is allowed, and takes seconds to read.
                curve.keyframe_points[-1].co = dice.choice((-5, 0.001, 500, math.nan)), number
            case 5:
                curve.data_path, curve.array_index = mutations.text(dice, curve.data_path), dice.randrange(9)
            case _:
                settings.moments.add().frame, action.name = number, dice.choice(mutations.WORDS)


def _case(sound: Any, file: Path, dice: Random) -> None:
    before, action = set(bpy.data.actions), editing.copy_of(sound)
    action.theater_gesture.is_gesture = True
    _spoil(dice, action)
    bpy.data.libraries.write(str(file), {action}, fake_user=True)
    editing.discard(action)
    try:
        try:
            sharing.read(bpy.context.scene, file)
        except TheaterError:
            assert set(bpy.data.actions) == before, "a refused file left something behind"
            raise
        for added in set[Any](bpy.data.actions) - before:
            assert all(isinstance(added.theater_gesture.noted(what), list) for what in ("posed", "frames")), "stock"
        for clip in clips.production_gestures(bpy.context.scene)[0].values():
            try:
                unpack(type(clip), pack(clip, squeeze=False))
            except TheaterError as error:
                raise AssertionError("no rehearsal would start") from error
    finally:
        bpy.data.batch_remove(set(bpy.data.actions) - before)


def main(plan: Plan, folder: str) -> None:
    scene = bpy.context.scene
    sound = editing.from_clip(scene, add_actor("Ann"), library.solve("nod", REFERENCE))
    set_caps()
    sys.exit(fuzz(plan, partial(_case, sound, Path(folder, "gestures.blend")), TheaterError))
