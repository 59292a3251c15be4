"""Changing the draft's pose at the current frame. Every change is keyed at once, so scrubbing loses nothing."""

import bpy
import numpy as np

from ...animations import face
from ...animations.editing import limits, mirror, parts
from ...animations.editing.stance import standing
from ...animations.gestures import hands
from ...animations.pose import Pose
from ...animations.skeleton import JOINTS
from ...errors import TheaterError
from . import binding, editing, loan, puppet, shaping
from .keys import Keys

_clipboard: list[Pose] = []
_TURNED = np.radians(0.2)


class Posing:
    """The draft on its actor, for the length of one change."""

    def __init__(self, scene: bpy.types.Scene) -> None:
        state, actor = scene.theater_gestures, loan.borrowed(scene)
        if not (state.draft and actor):
            raise TheaterError("No gesture is being edited. Select an actor and press New Gesture.")
        restyled = not binding.of_gesture(state.draft).matches(binding.of_actor(actor))
        if state.preview or restyled or loan.action_of(actor) != state.draft:
            editing.put_on(scene, actor)
        self.scene, self.actor, self.draft = scene, actor, state.draft
        self.bound, gesture = binding.of_gesture(self.draft), Keys(self.draft)
        self.keyed = gesture.read(np.array([scene.frame_current_final]))
        self.pose = puppet.read(actor, self.bound, self.keyed)
        self.turned = parts.angle(self.pose.rotations, self.keyed.rotations)[0] > _TURNED
        if state.limits:
            self.pose.rotations[0, self.turned] = limits.limited(self.pose.rotations[0])[self.turned]
        # Another speed or frame rate leaves poses between frames.
        self.frames, self.frame = gesture.frames(), scene.frame_current_final
        near = self.frames[np.abs(self.frames - self.frame) <= 0.5]
        self.frame = float(near[np.abs(near - self.frame).argmin()]) if len(near) else self.frame

    @property
    def unkeyed(self) -> bool:
        """Whether the actor was posed in Blender's own way since the last key."""
        shifts = self.pose.root - self.keyed.root, self.pose.face - self.keyed.face
        return bool(self.turned.any() or max(np.abs(shift).max() for shift in shifts) > 1e-3)

    def key(self, pose: Pose | None = None) -> None:
        shaping.drop_unplayable(self.draft)
        Keys(self.draft, writable=True).write(np.array([self.frame]), self.pose if pose is None else pose)
        shaping.reshape(self.draft)
        editing.redraw(self.scene)


def keep_unkeyed(scene: bpy.types.Scene) -> None:
    state = scene.theater_gestures
    if state.draft and not state.preview and loan.borrowed(scene) and (posing := Posing(scene)).unkeyed:
        posing.key()


def key_pose(scene: bpy.types.Scene) -> None:
    """After the last pose, moves on to where the next belongs."""
    posing = Posing(scene)
    posing.key()
    if not (posing.frames > posing.frame).any():
        editing.go_to(scene, round(posing.frame) + editing.gap(scene))


def step(scene: bpy.types.Scene, forward: bool) -> None:
    """To the next pose or the one before. After the last comes the place for a new one."""
    keep_unkeyed(scene)
    posing = Posing(scene)
    stops = np.append(posing.frames, np.round(posing.frames[-1:]) + editing.gap(scene))
    beyond = stops[stops > posing.frame] if forward else stops[stops < posing.frame][::-1]
    if len(beyond):
        editing.go_to(scene, beyond[0])


def delete_pose(scene: bpy.types.Scene) -> None:
    posing = Posing(scene)
    if posing.frame not in posing.frames:
        raise TheaterError("There is no pose on this frame. Go to one with the arrows.")
    if len(posing.frames) == 1:
        raise TheaterError("This is the only pose. Press Cancel to drop the gesture.")
    for track in Keys(posing.draft, writable=True).tracks:
        track.remove(posing.frame)
    shaping.reshape(posing.draft)
    editing.redraw(scene)


def space_pose(scene: bpy.types.Scene, seconds: float) -> None:
    """Puts this pose so long after the one before, and takes the later ones along."""
    keep_unkeyed(scene)
    posing = Posing(scene)
    if len(earlier := posing.frames[posing.frames < posing.frame]):
        frame = round(earlier[-1]) + max(round(seconds * posing.draft.theater_gesture.fps), 1)
        shaping.retime(posing.draft, posing.frame, shift=frame - posing.frame)
        editing.go_to(scene, frame)
        editing.redraw(scene)


def reset_pose(scene: bpy.types.Scene) -> None:
    Posing(scene).key(standing())


def copy_pose(scene: bpy.types.Scene) -> None:
    _clipboard[:] = [Posing(scene).pose]


def paste_pose(scene: bpy.types.Scene) -> None:
    if not _clipboard:
        raise TheaterError("No pose has been copied. Go to one and press Copy Pose.")
    Posing(scene).key(_clipboard[0])


def mirror_pose(scene: bpy.types.Scene, how: str) -> None:
    posing = Posing(scene)
    if how == "GESTURE":
        keep_unkeyed(scene)
        shaping.flip(posing.draft)
        editing.redraw(scene)
    else:
        posing.key(mirror.mirrored(posing.pose) if how == "POSE" else mirror.symmetric(posing.pose, how.title()))


def shape_hand(scene: bpy.types.Scene, side: int, shape: str) -> None:
    posing = Posing(scene)
    posing.pose.rotations[0, hands.FINGER_JOINTS[side]] = hands.shape(shape, side)
    posing.key()


def show_emotion(scene: bpy.types.Scene, emotion: str) -> None:
    posing = Posing(scene)
    posing.pose.face[0] = face.EMOTION_UNITS[face.EMOTIONS.index(emotion)]
    posing.key()


def set_units(scene: bpy.types.Scene, units: tuple[str, ...], weight: float) -> None:
    posing = Posing(scene)
    posing.pose.face[0, [face.UNITS.index(unit) for unit in units]] = weight
    posing.key()


def _hinge(joint: int, motion: str) -> tuple[int, int, float]:
    """The joint, the axis and the sign that a bend, a sideways turn or a twist of this joint uses."""
    name, along = JOINTS[joint], int(limits.TWIST_AXIS[joint])
    if motion == "twist":
        # A palm is turned by the forearm.
        return joint - name.endswith("Hand"), along, 1.0
    elbow, axes = name.endswith("ForeArm"), [axis for axis in range(3) if axis != along]
    return joint, axes[(motion == "sideways") != elbow], -1.0 if elbow or name.endswith("UpLeg") else 1.0


def active_joint(scene: bpy.types.Scene, actor: bpy.types.Object | None) -> int | None:
    draft, bone = scene.theater_gestures.draft, actor and actor.type == "ARMATURE" and actor.data.bones.active
    bones = binding.of_gesture(draft).bones if draft and bone else ()
    return bones.index(bone.name) if bones and bone.name in bones else None


def joint_angle(scene: bpy.types.Scene, actor: bpy.types.Object | None, motion: str) -> float:
    if (chosen := active_joint(scene, actor)) is None:
        return 0.0
    bound, (joint, axis, sign) = binding.of_gesture(scene.theater_gestures.draft), _hinge(chosen, motion)
    rotation = bound.rotations(np.array(actor.pose.bones[bound.bones[joint]].rotation_quaternion), joint)
    return sign * float(limits.to_angles(rotation, joint)[axis])


def turn_joint(scene: bpy.types.Scene, motion: str, angle: float) -> None:
    posing = Posing(scene)
    if (chosen := active_joint(scene, posing.actor)) is None:
        return
    joint, axis, sign = _hinge(chosen, motion)
    angles = limits.to_angles(posing.pose.rotations[0, joint], joint)
    angles[axis] = sign * angle
    if scene.theater_gestures.limits:
        angles[axis] = np.clip(angles[axis], limits.LEAST[joint, axis], limits.MOST[joint, axis])
    posing.pose.rotations[0, joint] = limits.from_angles(angles, joint)
    posing.key()


def hold_within_limits(scene: bpy.types.Scene, actor: bpy.types.Object) -> None:
    """Stops the bones that are being turned. Keyed poses, such as a recording's, are left as they are."""
    draft = scene.theater_gestures.draft
    bound = binding.of_gesture(draft)
    turns = puppet.read(actor, bound, standing()).rotations[0]
    allowed = limits.limited(turns)
    for joint in np.flatnonzero(parts.angle(turns, allowed) > _TURNED).tolist():
        keyed = Keys(draft).joints[joint].read(np.array([scene.frame_current_final]))[0]
        if parts.angle(turns[joint], bound.rotations(keyed, joint)) > _TURNED:
            actor.pose.bones[bound.bones[joint]].rotation_quaternion = bound.channels(allowed[joint], joint)
