"""Turns a gesture's intent into a clip for one body."""

import numpy as np

from .. import quat
from ..body import Body
from ..clip import Clip
from ..gait.legs import seated_hips
from ..quat import Array, X, Y, Z
from ..skeleton import JOINTS
from . import legs
from .arms import ARM_JOINTS, Arms
from .hands import FINGER_JOINTS
from .intent import AXES, Foot, Gesture, Pairing
from .legs import LEG_JOINTS, SIDE_AXES
from .places import CHEST, HEAD, SEAT_HEIGHT, STAGE, WAIST, Desk, Places, arm_length, chest_depth
from .score import FPS, Score, score

_STEP_HEIGHT = 0.05  # in leg lengths
_NECK = np.outer([0, 0, 0, 0.1, 0.4, 0.5], X)  # how a look up or down at a partner is shared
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
    places, step, glance = Places(body, desk), 0.0, 0.0
    if pairing := gesture.pairing:
        apart, closest = spacing(pairing, body, partner or body)
        places.meet(body, partner or body, apart, closest)
        step = (apart - closest) / 2
        glance = 0.7 * np.arctan2(body.height - (partner or body).height, apart)
        gesture = (reply and pairing.reply) or gesture
    written = score(gesture, seated, seated and desk is not None)
    count = len(written.hands)
    rotations = quat.identity(len(written.turns), len(JOINTS))
    rotations[:, :STAGE] = quat.from_vector(written.turns + glance * written.engaged[:, None, None] * _NECK)

    shift = written.shift * AXES * body.leg_length - step * written.close[:, None] * Y
    feet = written.feet.copy()
    feet[..., 1] -= step * written.steps / body.leg_length
    feet[..., 2] += _STEP_HEIGHT * np.sin(np.pi * written.steps)
    if written.seated:
        shift[:, 2], feet[:] = _sitting(body)
    trunk = _trunk(body, rotations[:, :STAGE], shift)
    if not written.seated and written.mask[LEG_JOINTS[0, 0]]:
        lift = np.maximum(-_lowest(trunk, places), 0.0)
        shift[:, 2] += lift
        trunk[:, :STAGE, 2, 3] += lift[:, None]

    hips = body.joints[LEG_JOINTS[:, 0]] @ trunk[:, 0, :3, :3].swapaxes(1, 2) + trunk[:, None, 0, :3, 3]
    rows = slice(None) if written.mask[0] else slice(count)  # legs that stay still are needed only for the keys
    rotations[rows, LEG_JOINTS], thighs = legs.solve(body, hips[rows], rotations[rows, 0], feet[rows])
    if not written.mask[0]:
        rotations[:, LEG_JOINTS] = rotations[0, LEG_JOINTS]
    carriers, targets = _targets(written, places, body, hips[:count], thighs[:count])
    if written.at_desk.any():
        # A desk is where it is, whatever the length of the arms, so the back makes up the difference.
        lean = _lean_to_desk(written, places, body, trunk, targets) * written.at_desk
        for joint, share in ((WAIST, 1.0), (HEAD, -0.6)):
            rotations[:, joint] = quat.multiply(quat.about(X, lean * share), rotations[:, joint])
        trunk = _trunk(body, rotations[:, :STAGE], shift)
    splines = (written.splines["wrists"], written.splines["hands"])
    arms, fingers = Arms(body, places).solve(written.hands, carriers, targets, trunk, splines)
    rotations[count:, ARM_JOINTS], rotations[count:, FINGER_JOINTS] = arms, fingers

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


def _sitting(body: Body) -> tuple[float, list[float]]:
    """How far the hips drop onto an ordinary chair, and where the feet go."""
    return float(seated_hips(np.array(SEAT_HEIGHT), body.leg_length) - body.leg_length), legs.numbers(
        Foot((0.01, 0.5, 0), knee="forward up")
    )


def _trunk(body: Body, rotations: Array, shift: Array) -> Array:
    """Matrices (rows, 7, 4, 4) that move T-pose points with each of the trunk's joints, and with the stage."""
    matrices = np.tile(np.eye(4), (len(shift), STAGE + 1, 1, 1))
    turns, joints = quat.to_matrix(rotations), body.joints[:STAGE]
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


def _targets(written: Score, places: Places, body: Body, hips: Array, thighs: Array) -> tuple[Array, Array]:
    """The carrier (keys, 2) and the T-pose point (keys, 2, 3) for each hand, as if both were left hands."""
    hip, knee = body.joints[LEG_JOINTS[0, :2]]
    thigh = places.marks["thigh"] - hip
    points = np.array([thigh + 0.1 * (knee - hip), (knee - hip) + 0.7 * thigh * Y + 0.03 * Z])
    on_legs = (hips + quat.rotate(thighs, points[:, None, None] * (Y + Z))) * SIDE_AXES
    carriers, targets = np.zeros((len(hips), 2), dtype=int), np.zeros((len(hips), 2, 3))
    for key, pair in enumerate(written.hands):
        for side, hand in enumerate(pair):
            if hand.at in ("thigh", "knee"):
                carriers[key, side], point = STAGE, on_legs[int(hand.at == "knee"), key, side]
            else:
                carriers[key, side], point = places.named[hand.at]
            size = places.shared_size if hand.at == "between" else places.size
            targets[key, side] = point + (X - Y + Z) * hand.by * 0.01 * size
    return carriers, targets
