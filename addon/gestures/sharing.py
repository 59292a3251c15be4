"""Gestures pass between productions as ordinary .blend files, with their settings, faces, sounds and thumbnails."""

import hashlib
from dataclasses import replace
from pathlib import Path

import bpy

from ...animations.clip import Clip
from ...errors import TheaterError
from ...storyboards.folders import is_same_file, settings_folder
from ...storyboards.packing import MISSHAPEN, pack, unpack
from .. import versions
from . import binding, editing, shaping
from .clips import LONGEST, clip_of, production_gestures

_FASTEST = 10_000  # frames a second, as in a BVH file


def write(path: Path, actions: list[bpy.types.Action]) -> None:
    if not actions:
        raise TheaterError("There are no gestures to share yet. Make one first.")
    if is_same_file(path, bpy.data.filepath):
        raise TheaterError("That is the file you are working in. Choose another name.")
    for action in actions:
        _check_length(action.name, action)
    sounds = {moment.sound for action in actions for moment in action.theater_gesture.moments if moment.sound}
    loose = [sound for sound in sounds if not sound.packed_file and Path(bpy.path.abspath(sound.filepath)).is_file()]
    for sound in loose:
        sound.pack()
    try:
        bpy.data.libraries.write(str(path), set(actions), path_remap="ABSOLUTE", fake_user=True, compress=True)
    except RuntimeError as error:
        raise TheaterError(f"{path.name} could not be written. Choose a folder that you may write to.") from error
    finally:
        for sound in loose:
            sound.unpack(method="REMOVE")


def read(scene: bpy.types.Scene, path: Path) -> tuple[int, int]:
    """Adds the file's gestures. Returns how many were new, and how many were here already."""
    if is_same_file(path, bpy.data.filepath):
        raise TheaterError("That is the file you are working in. Choose another production's.")
    here = {_identity(clip) for clip in production_gestures(scene)[0].values()}
    before = {*bpy.data.actions, *bpy.data.sounds}
    try:
        with bpy.data.libraries.load(str(path)) as (offered, taken):
            names = list(offered.actions)
            taken.actions = names.copy()
    except OSError as error:
        raise TheaterError(f"{path.name} is not a .blend file that this Blender can read. Choose another.") from error
    found = [
        (name, action) for name, action in zip(names, taken.actions) if action and action.theater_gesture.is_gesture
    ]
    try:
        clips = {name: _playable(name, action, path) for name, action in found}
    except TheaterError:
        bpy.data.batch_remove({*bpy.data.actions, *bpy.data.sounds} - before)
        raise
    new = [(name, action) for name, action in found if _identity(clips[name]) not in here]
    kept = {action for _, action in new} | {action.theater_gesture.face for _, action in new}
    kept |= {moment.sound for _, action in new for moment in action.theater_gesture.moments}
    bpy.data.batch_remove({*bpy.data.actions, *bpy.data.sounds} - before - kept)
    if not found:
        raise TheaterError(f"{path.name} has no gestures. Choose a file that was saved with some.")
    for _, action in new:
        action.theater_gesture.is_gesture = False
        for moment in action.theater_gesture.moments:
            if moment.sound and moment.sound.packed_file:
                _unpack(moment.sound)
    for name, action in new:
        editing.publish(scene, action, editing.unused_name(name))
    return len(new), len(found) - len(new)


def _check_length(name: str, action: bpy.types.Action) -> None:
    both = (action, "OBJECT"), (action.theater_gesture.face, "KEY")
    keyed = [one for one, kind in both if one and len(versions.curves_of(one, kind))]
    frames = sorted(frame for one in keyed for frame in one.curve_frame_range)
    if frames and frames[-1] - frames[0] > LONGEST * action.theater_gesture.fps + 1:
        raise TheaterError(
            f"The gesture '{name}' has keys from frame {frames[0]:,.0f} to {frames[-1]:,.0f}, but may last only "
            f"{LONGEST // 60} minutes. Delete the stray keys where it was made."
        )


def _playable(name: str, action: bpy.types.Action, path: Path) -> Clip:
    """Tries all that a rehearsal would do with it, since one that fails there would stop every rehearsal."""
    _check_length(name, action)
    damaged = TheaterError(f"The gesture '{name}' in {path.name} is damaged. Ask for the file to be made again.")
    try:
        binding.of_gesture(action).check()
        if not action.theater_gesture.fps <= _FASTEST:
            raise damaged
        shaping.take_stock(action)
        unpack(Clip, pack(clip := clip_of(action), squeeze=False))
    except (TheaterError, ArithmeticError, *MISSHAPEN):
        raise damaged from None
    return clip


def _unpack(sound: bpy.types.Sound) -> None:
    """Rehearsals and films play a sound from its file, so it is given one among the user's own."""
    contents = sound.packed_file.data
    kind = Path(sound.filepath).suffix.lower()
    file = (
        settings_folder()
        / "sounds"
        / (hashlib.sha256(contents).hexdigest()[:16] + (kind if kind in bpy.path.extensions_audio else ""))
    )
    file.parent.mkdir(exist_ok=True)
    file.write_bytes(contents)
    sound.filepath = str(file)
    sound.unpack(method="REMOVE")


def _identity(clip: Clip) -> bytes:
    """Sounds are left out, since Blender renames one that it already has."""
    return pack(replace(clip, moments=tuple(moment for moment in clip.moments if moment[1] != "sound")), squeeze=False)
