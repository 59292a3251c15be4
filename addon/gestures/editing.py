"""Opening a gesture in the editor, and saving or dropping it."""

import bpy
import numpy as np

from ...animations.clip import Clip
from ...animations.editing import reach
from ...animations.editing.stance import standing
from ...errors import TheaterError
from ...storyboards.names import slug
from .. import versions
from ..live import current, sweep
from ..production import scene_fps
from . import binding, clips, loan, puppet, shaping, thumbnails
from .keys import Keys
from .properties import gestures

POSE_GAP = 0.5  # seconds from one new pose to the next
_NAME_BYTES = 58  # Blender's 63, less room for " face"


def blank(scene: bpy.types.Scene, actor: bpy.types.Object, name: str) -> bpy.types.Action:
    action = bpy.data.actions.new(name)
    clips.bind(actor, action, scene_fps(scene))
    _give_face(action)
    return action


def _give_face(action: bpy.types.Action) -> None:
    settings = action.theater_gesture
    settings.face = settings.face or bpy.data.actions.new(f"{action.name} face")
    versions.curves_of(action, create=True)
    versions.curves_of(settings.face, "KEY", create=True)


def copy_of(action: bpy.types.Action) -> bpy.types.Action:
    copy = action.copy()
    settings = copy.theater_gesture
    settings.is_gesture = copy.use_fake_user = False
    settings.face = settings.face and settings.face.copy()
    _give_face(copy)
    return copy


def discard(action: bpy.types.Action) -> None:
    face = action.theater_gesture.face
    bpy.data.actions.remove(action)
    if face and not any(other.theater_gesture.face == face for other in bpy.data.actions):
        bpy.data.actions.remove(face)


def unused_name(name: str) -> str:
    taken = {slug(action.name) for action in gestures()}
    names = (name if number == 1 else f"{name} {number}" for number in range(1, len(taken) + 2))
    return next(candidate for candidate in names if slug(candidate) not in taken)


def new(scene: bpy.types.Scene, actor: bpy.types.Object) -> None:
    """Starts with the actor standing, and the timeline ready for the first pose."""
    _check_ready(scene, actor)
    draft = blank(scene, actor, "Draft")
    Keys(draft, writable=True).write(np.ones(1), standing())
    settings = draft.theater_gesture
    settings.interpolation, settings.ease_in, settings.ease_out = "CATMULL_ROM", 0.2, 0.5
    _open(scene, actor, draft, unused_name("My Gesture"))
    go_to(scene, 1 + gap(scene))


def edit(scene: bpy.types.Scene, actor: bpy.types.Object, action: bpy.types.Action, as_copy: bool = False) -> None:
    _check_ready(scene, actor)
    scene.theater_gestures.original = None if as_copy else action
    _open(scene, actor, copy_of(action), unused_name(action.name) if as_copy else action.name)


def edit_clip(scene: bpy.types.Scene, actor: bpy.types.Object, name: str, clip: Clip) -> None:
    _check_ready(scene, actor)
    _open(scene, actor, from_clip(scene, actor, clip), unused_name(name))


def from_clip(scene: bpy.types.Scene, actor: bpy.types.Object, clip: Clip) -> bpy.types.Action:
    action = blank(scene, actor, "Draft")
    clips.key_as_poses(action, reach.embodied(clip, binding.of_gesture(action).body), clip.fps)
    clips.take_settings(action, clip)
    return action


def check_free(scene: bpy.types.Scene) -> None:
    if scene.theater_gestures.draft:
        raise TheaterError(f"'{scene.theater_gestures.title}' is still open. Save it or cancel it first.")


def _check_ready(scene: bpy.types.Scene, actor: bpy.types.Object) -> None:
    check_free(scene)
    if scene.theater_gestures.preview:
        close(scene)
    puppet.check_posable(actor)


def _open(scene: bpy.types.Scene, actor: bpy.types.Object, draft: bpy.types.Action, title: str) -> None:
    state = scene.theater_gestures
    state.draft, state.title = draft, title
    put_on(scene, actor)
    actor.show_in_front = False  # bones would crowd the handles
    go_to(scene, next(iter(draft.theater_gesture.noted("telling")), 1))


def put_on(scene: bpy.types.Scene, actor: bpy.types.Object) -> None:
    """Shows the draft on this actor, ready to be posed."""
    state = scene.theater_gestures
    loan.wear(scene, actor, state.draft)
    if state.preview:
        discard(state.preview)
        loan.silence(scene)
    shaping.follow_edits(state.draft)
    shaping.rebind(state.draft, binding.of_actor(actor))
    shaping.keep_pace(state.draft, scene_fps(scene))
    current.production_changed()  # a rehearsal now stops hiding the actor
    sweep.wake_collections()
    actor.hide_set(False)
    loan.set_mode(actor, "POSE")
    redraw(scene)


def gap(scene: bpy.types.Scene) -> int:
    return max(round(POSE_GAP * scene_fps(scene)), 1)


def go_to(scene: bpy.types.Scene, frame: float) -> None:
    frame = round(frame, 3)
    scene.frame_set(int(frame // 1), subframe=frame % 1)


def redraw(scene: bpy.types.Scene) -> None:
    """Poses the actor from the draft's keys."""
    state, actor = scene.theater_gestures, loan.borrowed(scene)
    if actor and state.draft and not state.preview:
        puppet.show(actor, binding.of_gesture(state.draft), standing())
        fit_timeline(scene)
        go_to(scene, scene.frame_current_final)


def fit_timeline(scene: bpy.types.Scene) -> None:
    first, last = scene.theater_gestures.draft.theater_gesture.noted("span") or (1, 1)
    loan.loop_over(scene, first, last + gap(scene))


def close(scene: bpy.types.Scene) -> None:
    """Drops the draft and the preview."""
    state = scene.theater_gestures
    loan.give_back(scene)
    for action in filter(None, (state.preview, state.draft)):
        discard(action)
    state.original = state.previewed = None
    current.production_changed()


def save(scene: bpy.types.Scene, name: str) -> None:
    state = scene.theater_gestures
    draft, original = state.draft, state.original
    shaping.follow_edits(draft)
    check_name(name, original)
    check_posed(draft)
    loan.give_back(scene)
    state.draft = None
    if original:
        if face := original.theater_gesture.face:
            face.user_remap(draft.theater_gesture.face)
            bpy.data.actions.remove(face)
        original.theater_gesture.face = None
        original.user_remap(draft)
        bpy.data.actions.remove(original)
    publish(scene, draft, name)
    close(scene)


def check_name(name: str, keeping: bpy.types.Action | None) -> None:
    if not slug(name) or len(name.encode()) > _NAME_BYTES:
        raise TheaterError(f"A gesture's name needs 1 to {_NAME_BYTES} letters or digits. Type another.")
    if any(slug(action.name) == slug(name) and action != keeping for action in gestures()):
        raise TheaterError(f"There is already a gesture called '{name}'. Type another name, or edit that one.")


def check_posed(action: bpy.types.Action) -> None:
    if not action.theater_gesture.noted("posed"):
        raise TheaterError("Every pose is plain standing, so there is nothing to save. Move a hand first.")


def publish(scene: bpy.types.Scene, action: bpy.types.Action, name: str) -> None:
    """Makes the Action a gesture of the production, under exactly this name."""
    settings, name = action.theater_gesture, name.strip()
    if (namesake := bpy.data.actions.get((name, None))) and namesake != action:
        namesake.name = f"{name}.001"
    action.name, action.use_fake_user, settings.is_gesture = name, True, True
    if settings.face:
        settings.face.name = f"{name} face"
    thumbnails.paint(action.preview_ensure(), clips.clip_of(action))
    scene.theater_gestures.chosen = action
    current.production_changed()
