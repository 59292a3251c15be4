"""Save as Gesture, for poses that were keyed with Blender's own tools."""

import bpy
import numpy as np

from ...animations import quat
from ...animations.clip import Clip
from ...animations.editing import parts
from ...animations.editing.stance import STANCE, standing
from ...animations.pose import Pose
from ...animations.quat import Array, Y, Z
from ...animations.skeleton import SIDES, below
from ...errors import TheaterError
from .. import versions
from ..blocking import scores
from ..blocking.openings import BEFORE
from ..playing.plays import walkthrough_of
from ..production import scene_fps
from ..rigs.rig import Rig
from . import binding, clips, editing, keys, loan, puppet, shaping
from .binding import Binding
from .keys import Keys

_LIMBS = [joints for name, joints in parts.PARTS.items() if name != "LEGS"] + [below(f"{s}UpLeg") for s in SIDES]
_LEGS = below("LeftUpLeg") | below("RightUpLeg")
_SUNK = 0.1  # leg lengths; no seat is higher
_AS_SEATED = np.radians(3.0)
_ON_THE_SPOT = 0.75  # leg lengths; keys that start further from the actor's place are those of a take


def save(scene: bpy.types.Scene, actor: bpy.types.Object, name: str) -> None:
    """Takes the keys off the actor, so that the next ones start another gesture."""
    keyed, face = loan.action_of(actor), loan.face_action(actor)
    if not any(not curve.is_empty for curve in _curves(keyed, face)):
        raise TheaterError(f"{actor.name} has no keyed poses. Press New Gesture, or pose some bones and press I.")
    saved = keyed if keyed and keyed.theater_gesture.is_gesture else None
    editing.check_name(name, saved)
    if saved:
        shaping.follow_edits(saved)
        loan.assign(actor, None, None)
        puppet.show(actor, binding.of_actor(actor), standing())
        editing.publish(scene, saved, name)
        return

    action = keyed.copy() if keyed else bpy.data.actions.new(name)
    action.theater_gesture.face = face and face.copy()
    clips.bind(actor, action, scene_fps(scene))
    turns_only = _turns_joints_only(actor, action)
    seated = _as_seated(scene, actor) if turns_only else None
    if turns_only:
        _relax(actor, action, seated)
    else:
        editing.discard(action)
        action = _sampled(scene, actor, keyed, face)
    try:
        editing.check_posed(action)
    except TheaterError:
        editing.discard(action)
        raise
    # Keys that had to be sampled say more than the gesture does, so they stay where they are.
    if turns_only:
        loan.assign(actor, None, None)
        puppet.show(actor, binding.of_gesture(action), seated or standing())
        for spent in filter(None, (keyed, face)):
            if not spent.users:
                bpy.data.actions.remove(spent)
    editing.publish(scene, action, name)


def _curves(body: bpy.types.Action | None, face: bpy.types.Action | None) -> list[bpy.types.FCurve]:
    return [*(versions.curves_of(body) if body else ()), *(versions.curves_of(face, "KEY") if face else ())]


def _turns_joints_only(actor: bpy.types.Object, action: bpy.types.Action) -> bool:
    """Whether the curves are the whole story: no Euler angles, constraints, control bones or travel."""
    shaping.drop_unplayable(action)
    gesture = Keys(action)
    playable = {track.path for track in gesture.tracks}
    if any(curve.data_path not in playable for curve in versions.curves_of(action)):
        return False
    if not Rig(actor).is_plain or puppet.is_steered(actor):
        return False
    return bool(np.all(quat.length(gesture.read(gesture.frames()[:1]).root[:, :2]) < _ON_THE_SPOT))


def _untouched(bound: Binding, rotations: Array, limb: Array) -> Array:
    """The rows in which a whole limb is as the armature was built."""
    return parts.angle(rotations, bound.rotations(quat.identity(len(limb))))[:, limb].max(axis=1) < 1e-3


def _as_seated(scene: bpy.types.Scene, actor: bpy.types.Object) -> Pose | None:
    """The pose that the play gave an actor who is shown on a seat, unless their legs have been posed since."""
    shown = puppet.read(actor, binding.of_actor(actor), standing())
    if shown.root[0, 2] > -_SUNK or not scores.score_of(scene).beats:
        return None
    walk, in_picture = walkthrough_of(scene), BEFORE in actor
    line = scores.chosen(scene) if in_picture else 0
    pose = walk.pose(line, after=in_picture and scene.theater_blocking.moment == "END")
    rotations = pose.rotations[[[role.name for role in walk.bundle.roles].index(actor.name)]]
    rotations[:, 0] = shown.rotations[:, 0]
    seated = Pose(rotations, shown.root, standing().face)
    return seated if _still_seated(seated, shown.rotations, _LEGS).all() else None


def _still_seated(seated: Pose, rotations: Array, limb: Array) -> Array:
    return parts.angle(rotations, seated.rotations)[:, limb].max(axis=1) < _AS_SEATED


def _relax(actor: bpy.types.Object, action: bpy.types.Action, seated: Pose | None) -> None:
    """Completes each keyed limb as it looks now, and lowers it wherever it was keyed in the armature's A-pose.

    What was keyed as the seat left it was not posed either: an actor who stands would else sit on air.
    """
    gesture = Keys(action, writable=True)
    bound = gesture.bound
    shown = bound.channels(puppet.read(actor, bound, standing()).rotations[0])
    for limb in _LIMBS:
        tracks = {joint: gesture.joints[joint] for joint in np.flatnonzero(limb).tolist()}
        frames = keys.distinct([track.frames() for track in tracks.values()])
        if not len(frames):
            continue
        channels = np.tile(shown, (len(frames), 1, 1))
        for joint, track in tracks.items():
            track.unkeyed = shown[joint]
            channels[:, joint] = track.read(frames)
        untouched = _untouched(bound, bound.rotations(channels), limb)
        if seated:
            untouched |= _still_seated(seated, bound.rotations(channels), limb)
        channels[untouched] = bound.channels(STANCE)
        for joint, track in tracks.items():
            if untouched.any() or len(track.curves) < 4:
                track.write(frames, quat.continuous(channels[:, joint]))
    frames = gesture.hips.frames()
    unmoved = frames if seated else frames[~gesture.hips.read(frames).any(axis=1)]
    if seated and len(turned := gesture.joints[0].frames()):
        gesture.joints[0].write(turned, np.tile(bound.channels(STANCE)[0], (len(turned), 1)))
    gesture.hips.write(unmoved, np.tile(gesture.hips.unkeyed, (len(unmoved), 1)))
    shaping.reshape(action)


def _sampled(
    scene: bpy.types.Scene, actor: bpy.types.Object, keyed: bpy.types.Action | None, face: bpy.types.Action | None
) -> bpy.types.Action:
    """What the timeline shows, as seen from where it starts."""
    fps, rig, bound = scene_fps(scene), Rig(actor), binding.of_actor(actor)
    ends = [frame for curve in _curves(keyed, face) if not curve.is_empty for frame in curve.range()]
    if max(ends) - min(ends) > clips.LONGEST * fps:
        raise TheaterError(f"These keys run for over {clips.LONGEST // 60} minutes. Delete those you do not need.")
    pose = rig.sample(actor, keyed, np.arange(min(ends), max(ends) + 0.99))
    location, turn = binding.place_of(actor, bound)
    start = binding.off_stage(location, turn, rig.body, pose.rows(slice(1)))
    travels = any(not curve.data_path.startswith("pose.") for curve in _curves(keyed, None))
    if travels or quat.length(start.root[0, :2]) > _ON_THE_SPOT:
        ahead = quat.rotate(pose.rotations[0, 0], -Y)
        turn = quat.about(Z, np.arctan2(ahead[0], -ahead[1]))
        location = np.append((pose.root[0] - quat.rotate(turn, rig.body.joints[0]))[:2], location[2])
    pose = _lowered(bound, binding.off_stage(location, turn, rig.body, pose))
    used = parts.posed(pose)
    clip = Clip(fps, pose.rotations, pose.root, parts.mask_of(used), pose.face if "FACE" in used else None)
    action = editing.from_clip(scene, actor, clip)
    action.theater_gesture.ease_overlaps = False
    return action


def _lowered(bound: Binding, pose: Pose) -> Pose:
    """Limbs that never leave the armature's A-pose were not posed."""
    for limb in _LIMBS:
        if _untouched(bound, pose.rotations, limb).all():
            pose.rotations[:, limb] = STANCE[limb]
    if np.abs(bound.location(pose.root)).max() < 1e-4:
        pose.root[:] = 0.0
    return pose
