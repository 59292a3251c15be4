"""Turns a gesture's intent into a clip for one body."""

from functools import cache

import numpy as np

from .. import quat
from ..body import Body, stack
from ..clip import Clip
from ..gait import carriage
from ..gait.legs import seated_hips
from ..quat import Array, X, Y, Z
from ..reference import REFERENCE
from ..skeleton import JOINTS
from ..state import ACTOR
from . import legs
from .arms import ARM_JOINTS, Arms
from .hands import FINGER_JOINTS
from .intent import AXES, Foot, Gesture, Pairing
from .legs import LEG_JOINTS, SIDE_AXES
from .places import CHEST, HEAD, SEAT_HEIGHT, STAGE, WAIST, Desk, Places, arm_length, chest_depth
from .score import FPS, Score, score

_STEP_HEIGHT = 0.05  # in leg lengths
_NECK = np.outer([0, 0, 0, 0.1, 0.4, 0.5], X)  # how a look up or down at a partner is shared
_STOOP = np.outer([0, 0.6, 0.25, 0.15, -0.3, -0.4], X)  # the head stays nearly as it was
_LEANS = np.radians(np.arange(0, 36, 3))
_LYING_ON = ("hip_back", "chest_back", "head_back", "belly", "chest", "nose")


def spacing(pairing: Pairing, body: Body, partner: Body) -> tuple[float, float]:
    """The distance between two actors as a gesture for two begins, and once they have stepped up."""
    arm, chests = (arm_length(body) + arm_length(partner)) / 2, chest_depth(body) + chest_depth(partner)
    # Pressed against someone much taller, a face needs more room than a chest.
    face_room = min(0.25 * abs(float(body.height - partner.height)), 0.08) - 0.02
    return chests + pairing.apart * arm, chests + max(pairing.gap * arm, face_room)


def solve(
    gesture: Gesture,
    body: Body,
    seated: bool = False,
    partner: Body | None = None,
    reply: bool = False,
    desk: Desk | None = None,
) -> Clip:
    """A gesture for two is fitted to the partner, or else to a twin. With `reply`, this body is the one approached."""
    places, step, regard = Places(body, desk), 0.0, np.zeros((STAGE, 3))
    if pairing := gesture.pairing:
        partner = partner or body
        apart, closest = spacing(pairing, body, partner)
        regard = _regard(body, partner, apart, pairing.stoops and reply)
        theirs = quat.from_vector(_regard(partner, body, apart, pairing.stoops and not reply))
        places.meet(body, partner, apart, closest, _trunk(partner, theirs[None], np.zeros((1, 3)), False)[0, HEAD])
        step = (apart - closest) / 2
        gesture, seated = (reply and pairing.reply) or gesture, False
    written = score(gesture, seated, seated and desk is not None)
    count = len(written.hands)
    rotations = quat.identity(len(written.turns), len(JOINTS))
    rotations[:, :STAGE] = quat.from_vector(written.turns + written.engaged[:, None, None] * regard)

    shift, feet = _footwork(written, body, step)
    trunk = _trunk(body, rotations, shift, written.seated)
    if not written.seated and written.mask[LEG_JOINTS[0, 0]]:
        lift = np.maximum(-_lowest(trunk, places), 0.0)
        shift[:, 2] += lift
        trunk[:, :STAGE, 2, 3] += lift[:, None]

    moving = slice(None) if written.mask[0] else slice(1)  # legs that stay still are solved once
    hips = body.joints[LEG_JOINTS[:, 0]] @ trunk[:, 0, :3, :3].swapaxes(1, 2) + trunk[:, None, 0, :3, 3]
    rotations[:, LEG_JOINTS], thighs = legs.solve(body, hips[moving], rotations[moving, 0], feet[moving])
    on_thighs = (hips + quat.rotate(thighs, places.on_thigh[:, None, None])) * SIDE_AXES
    carriers, targets = _targets(written, places, on_thighs[2:])
    if written.at_desk.any():
        # A desk is where it is, whatever the length of the arms, so the back makes up the difference.
        lean = _lean_to_desk(written, places, body, trunk, targets) * written.at_desk
        for joint, share in ((WAIST, 1.0), (HEAD, -0.6)):
            rotations[:, joint] = quat.multiply(quat.about(X, lean * share), rotations[:, joint])
        trunk = _trunk(body, rotations, shift, written.seated)
    arms = Arms(body, places).solve(written, carriers, targets, trunk, on_thighs[:2, count:])
    rotations[count:, ARM_JOINTS], rotations[count:, FINGER_JOINTS] = arms

    moments = [(time, "sound", name, 0) for time, name in written.sounds]
    if gesture.prop:
        moments.insert(0, (0.0, "prop", gesture.prop, 1))
    return Clip(
        fps=FPS,
        rotations=rotations[count:].astype(np.float32),
        root=shift[count:] / body.leg_length,
        mask=written.mask,
        face=written.face if written.face.any() else None,
        priority=gesture.priority,
        loop_start=max(written.hold, 0.0),
        loop_end=written.hold,
        ease_in=0.3,
        ease_out=0.25,
        moments=tuple(moments),
        gaze=gesture.gaze,
    )


def _regard(body: Body, partner: Body, apart: float, stoops: bool) -> Array:
    """Rotation vectors (6, 3) for the trunk, that look up or down at the partner."""
    taller = float(body.height - partner.height)
    return 0.7 * np.arctan2(taller, apart) * _NECK + stoops * np.clip(1.2 * (taller - 0.15), 0.0, 0.5) * _STOOP


def _footwork(written: Score, body: Body, step: float) -> tuple[Array, Array]:
    """The hips' shift in metres, and the feet, with the step up to a partner or the drop onto an ordinary chair."""
    shift = written.shift * AXES * body.leg_length - step * written.close[:, None] * Y
    feet = written.feet.copy()
    feet[..., 1] -= step * written.steps / body.leg_length
    feet[..., 2] += _STEP_HEIGHT * np.sin(np.pi * written.steps)
    if written.seated:
        shift[:, 2] = seated_hips(np.array(SEAT_HEIGHT), body.leg_length) - body.leg_length
        feet[:] = legs.numbers(Foot((0.01, 0.45, 0), knee="forward up"))
    return shift, feet


@cache
def _slouch() -> Array:
    """The gait's turn of a sitter's hips and spine, to which playback adds a clip's."""
    sitter = np.zeros(1, ACTOR)
    sitter["seated"], sitter["seat_height"] = 1.0, SEAT_HEIGHT
    return carriage(sitter, np.zeros(1), stack([REFERENCE])).rotations[0, : CHEST + 1]


def _trunk(body: Body, rotations: Array, shift: Array, seated: bool) -> Array:
    """Matrices (rows, 7, 4, 4) that move T-pose points with each of the trunk's joints, and with the stage."""
    matrices = np.tile(np.eye(4), (len(shift), STAGE + 1, 1, 1))
    turns, joints = quat.to_matrix(rotations[:, :STAGE]), body.joints[:STAGE]
    if seated:
        turns[:, : CHEST + 1] = quat.to_matrix(_slouch()) @ turns[:, : CHEST + 1]
    matrices[:, :STAGE, :3, :3] = turns
    matrices[:, :STAGE, :3, 3] = joints - (turns @ joints[..., None])[..., 0]
    matrices[:, 0, :3, 3] += shift
    for joint in range(1, STAGE):
        matrices[:, joint] = matrices[:, joint - 1] @ matrices[:, joint]
    return matrices


def _lean_to_desk(written: Score, places: Places, body: Body, trunk: Array, targets: Array) -> float:
    """The least further bend at the waist that brings every place on the desk into easy reach."""
    keys, sides = np.nonzero([[hand.at == "desk" for hand in pair] for pair in written.hands])
    waist = (trunk[keys, WAIST] @ [*body.joints[WAIST], 1.0])[:, :3]
    shoulder = (trunk[keys, CHEST] @ [*places.shoulder, 1.0])[:, :3]
    leaning = waist + quat.rotate(quat.about(X, _LEANS[:, None]), shoulder - waist)
    reach = quat.length(targets[keys, sides] - leaning).max(axis=(1, 2))
    return float(_LEANS[np.argmin(np.maximum(reach, 1.02 * arm_length(body)))])


def _lowest(trunk: Array, places: Places) -> Array:
    """The height of whatever part of the trunk is nearest to the floor."""
    carriers, points = zip(*(places.named[name] for name in _LYING_ON))
    upward = trunk[:, list(carriers), 2]
    return ((upward[..., :3] * np.array(points)).sum(axis=-1) + upward[..., 3]).min(axis=1)


def _targets(written: Score, places: Places, on_legs: Array) -> tuple[Array, Array]:
    """The carrier (keys, 2) and the T-pose point (keys, 2, 3) for each hand, as if both were left hands."""
    carriers, targets = np.zeros((len(written.hands), 2), dtype=int), np.zeros((len(written.hands), 2, 3))
    for key, pair in enumerate(written.hands):
        for side, hand in enumerate(pair):
            if hand.at in ("thigh", "knee"):
                carriers[key, side], point = STAGE, on_legs[int(hand.at == "knee"), key, side]
            else:
                carriers[key, side], point = places.named[hand.at]
            size = places.shared_size if hand.at == "between" else places.size
            targets[key, side] = point + (X - Y + Z) * hand.by * 0.01 * size
    return carriers, targets
