"""Posing by dragging. Poses here are as in a Clip: the actor stands at the origin, and the root is in leg lengths."""

import numpy as np

from .. import landmarks, quat, skeleton
from ..body import Body
from ..clip import Clip
from ..ik import two_bone
from ..pose import Pose
from ..quat import Array, X, Y, Z
from ..skeleton import INDEX, PARENTS
from . import limits
from .stance import STANCE, standing

# Each handle, and the joint that it sits on.
HANDLES = {
    "HEAD": INDEX["Head"],
    "LOOK": INDEX["Head"],
    "HIPS": INDEX["Hips"],
    **{
        f"{side.upper()}_{handle}": INDEX[side + joint]
        for side in skeleton.SIDES
        for handle, joint in (("HAND", "Hand"), ("ELBOW", "ForeArm"), ("FOOT", "Foot"), ("KNEE", "Leg"))
    },
}
_CROWN, _GAZE = np.array([0.0, 0.0, 0.2]), np.array([0.0, -0.3, 0.08])
_BACK = np.array([INDEX[name] for name in ("Spine", "Spine1", "Spine2", "Neck")])
_NECK = np.array([INDEX["Neck"], INDEX["Head"]])
_SWIVELS = np.radians(np.arange(-90.0, 91.0, 3.0))
_CLEARANCE = 0.07  # metres between a wrist and the trunk
_JUMP = 0.06  # leg lengths that the hips are lifted before the feet leave the floor


def placed(body: Body, rotations: Array, root: Array) -> tuple[Array, Array]:
    """The world rotations and the positions of the joints."""
    world = skeleton.world_rotations(rotations)
    return world, skeleton.joint_positions(world, body.joints[0] + root * body.leg_length, body.joints)


def handle_positions(body: Body, pose: Pose) -> dict[str, Array]:
    world, at = placed(body, pose.rotations[0], pose.root[0])
    head = HANDLES["HEAD"]
    crown, gaze = at[head] + quat.rotate(world[head], np.array([_CROWN, _GAZE]))
    return {name: at[joint] for name, joint in HANDLES.items()} | {"HEAD": crown, "LOOK": gaze}


def dragged(body: Body, pose: Pose, handle: str, target: Array, view: Array | None = None) -> Pose:
    """The first row, with a handle as near to the target as the joints allow.

    A mouse says little about depth. Given the direction of `view`, the head and hips take the depth they need.
    """
    rotations, root, joint = pose.rotations[0].copy(), pose.root[0].copy(), HANDLES[handle]
    view = np.zeros(3) if view is None else view
    if handle == "HEAD":
        _lean(body, rotations, root, target, view)
    elif handle == "LOOK":
        _look(body, rotations, root, target)
    elif handle == "HIPS":
        root = _shift_hips(body, rotations, root, target, abs(view[1]))
    elif handle.endswith("HAND"):
        _reach_hand(body, rotations, root, joint, target)
    elif handle.endswith("FOOT"):
        world, _ = placed(body, rotations, root)
        lift = max(target[2] - body.joints[joint, 2], 0.0)
        # A foot near the floor lies flat on it, and a raised one goes with the shin.
        ahead = quat.rotate(world[joint], -Y)
        flat, ankle = quat.about(Z, np.arctan2(ahead[0], -ahead[1])), rotations[joint].copy()
        place_limb(body, rotations, root, joint, np.append(target[:2], body.joints[joint, 2] + lift), flat)
        rotations[joint] = quat.blend(rotations[joint], ankle, min(lift / 0.25, 1.0))
    else:
        world, at = placed(body, rotations, root)
        end = joint + 1
        place_limb(body, rotations, root, end, at[end], world[end] if "KNEE" in handle else None, target)
    return Pose(rotations[None], root[None], pose.face[:1])


def place_limb(
    body: Body,
    rotations: Array,
    root: Array,
    end: int,
    target: Array,
    facing: Array | None = None,
    middle_toward: Array | None = None,
) -> None:
    """Changes `rotations` to bring a wrist or ankle to the target, and to the world rotation `facing` if given.

    The elbow or knee keeps its swivel about the limb, unless it has a point to turn toward or a limit is in the way.
    """
    middle = PARENTS[end]
    top = PARENTS[middle]
    world, at = placed(body, rotations, root)
    unturn, rest_pole = quat.inverse(world[PARENTS[top]]), Y if limits.TWIST_AXIS[top] == 0 else -Y
    upper, lower = body.joints[middle] - body.joints[top], body.joints[end] - body.joints[middle]
    reach, before = quat.rotate(unturn, np.array([target, at[end]]) - at[top])
    if middle_toward is None:
        hinge = quat.rotate(rotations[top], quat.cross(upper, rest_pole))
        pole = _carried(quat.cross(hinge, before), before, reach, top)
    else:
        pole = quat.rotate(unturn, middle_toward - at[top])
    poles = quat.rotate(quat.about(quat.normalized(reach), _SWIVELS), pole)
    first, second = two_bone(upper, lower, rest_pole, np.broadcast_to(reach, poles.shape), poles)
    twist = limits.from_angles(limits.to_angles(rotations[middle], middle) * X, middle) if rest_pole[1] > 0 else None
    second = quat.multiply(quat.inverse(first), second)
    second = limits.limited(second if twist is None else quat.multiply(second, twist), middle)
    first = limits.limited(first, top)
    miss = quat.length(quat.rotate(first, upper + quat.rotate(second, lower)) - reach)[:, 0]
    if twist is not None and middle_toward is None:
        elbows = body.joints[top] + quat.rotate(rotations[PARENTS[top]], quat.rotate(first, upper))
        wrist = body.joints[top] + quat.rotate(rotations[PARENTS[top]], reach)
        miss += 0.05 * (_buried(body, elbows) + _buried(body, (elbows + wrist) / 2))
    best = np.argmin(miss + 0.004 * np.abs(_SWIVELS))
    rotations[top], rotations[middle] = first[best], second[best]
    if facing is not None:
        carried = quat.multiply(world[PARENTS[top]], quat.multiply(first[best], second[best]))
        rotations[end] = limits.limited(quat.multiply(quat.inverse(carried), facing), end)


def planted(body: Body, pose: Pose, foot: int, targets: Array, facings: Array) -> Array:
    """The hip, knee and ankle (rows, 3, 4) that put a foot back where it belongs, in each row."""
    knee, hip = foot - 1, foot - 2
    world, at = placed(body, pose.rotations, pose.root)
    upper, lower = body.joints[knee] - body.joints[hip], body.joints[foot] - body.joints[knee]
    reach = targets - at[:, hip]
    pole = quat.cross(quat.rotate(world[:, hip], quat.cross(upper, -Y)), reach)
    world[:, hip], world[:, knee] = two_bone(upper, lower, -Y, reach, pole)
    world[:, foot] = facings
    return skeleton.local_rotations(world)[:, hip : foot + 1]


def embodied(clip: Clip, body: Body) -> Pose:
    """The clip over the stance, as whole poses. Where it moves the hips and not the legs, the feet stay planted."""
    rows = len(clip.root)
    face = standing(rows).face if clip.face is None else clip.face
    pose = Pose(quat.blend(STANCE, clip.rotations, clip.mask), clip.root * clip.mask[0], face)
    for foot in skeleton.both("Foot") if clip.mask[0] else ():
        if clip.mask[foot - 2] < 0.5:
            pose.rotations[:, foot - 2 : foot + 1] = planted(body, pose, foot, body.joints[foot], quat.IDENTITY)
    return pose


def _carried(pole: Array, before: Array, after: Array, top: int) -> Array:
    """Takes a pole from one reach to another by way of the middle of the limb's range.

    So the elbow depends on where the hand is and not on how it came there, and it hangs as a real one does.
    """
    outward = X if skeleton.JOINTS[top].startswith("Left") else -X
    centre = 0.3 * outward - Y if limits.TWIST_AXIS[top] == 0 else -Z - 0.4 * Y
    carried = quat.rotate(quat.between(centre, after), quat.rotate(quat.between(before, centre), pole))
    return quat.normalized(carried)


def _reach_hand(body: Body, rotations: Array, root: Array, wrist: int, target: Array) -> None:
    arm, collar = wrist - 2, wrist - 3
    world, at = placed(body, rotations, root)
    chest = PARENTS[collar]
    length = quat.length(body.joints[wrist] - body.joints[arm])[0]

    def unposed(point: Array) -> Array:
        return body.joints[chest] + quat.rotate(quat.inverse(world[chest]), point - at[chest])

    def shrug(point: Array) -> Array:
        """The collar bone rises with a high hand, and comes forward with a far one."""
        out, back, up = (point - body.joints[arm]) / length * [np.sign(body.joints[arm, 0]), 1.0, 1.0]
        forward = np.clip(max(-2.0 * back - 1.0, -1.5 * out - 0.3), 0.0, 1.0)
        return np.radians([0.0, -24.0 * np.clip(up, 0.0, 1.0), -20.0 * forward])

    wanted = _outside(body, unposed(target), arm, length)
    angles = limits.to_angles(rotations[collar], collar) + shrug(wanted) - shrug(unposed(at[wrist]))
    rotations[collar] = limits.limited(limits.from_angles(angles, collar), collar)
    place_limb(body, rotations, root, wrist, at[chest] + quat.rotate(world[chest], wanted - body.joints[chest]))


def _girth(body: Body, height: Array) -> list[Array]:
    """The half width, the front and the back of the T-pose's legs, trunk and head, at each height."""
    marks, (knee, neck, head) = landmarks.of(body), body.joints[[INDEX["LeftLeg"], INDEX["Neck"], INDEX["Head"]]]
    sections = [
        (knee[2], knee[0] + 0.05, knee[1] - 0.06, knee[1] + 0.06),
        *((marks[n][2], marks[f"{n}_side"][0], marks[n][1], marks[f"{n}_back"][1]) for n in ("hip", "belly", "chest")),
        *((level, 0.08, head[1] - 0.12, head[1] + 0.09) for level in (neck[2] + 0.03, float(body.height))),
    ]
    levels, *columns = np.array(sections).T
    return [np.interp(height, levels, column) for column in columns]


def _buried(body: Body, points: Array) -> Array:
    """From 0, for the middle of an arm that is clear of the body, to 1."""
    x, y, z = points.T
    side, front, back = _girth(body, z)
    return np.maximum(1.0 - np.hypot(x / (side + 0.02), (2 * y - front - back) / (back - front + 0.1)), 0.0)


def _outside(body: Body, point: Array, arm: int, length: float) -> Array:
    """Moves a point on the T-pose forward, or back if it is well behind, until a wrist can be there."""
    (x, y, z), shoulder = point, body.joints[arm]
    side, front, back = _girth(body, z)
    middle, depth = (front + back) / 2, 0.0
    if z < body.height + 0.03:
        # On the far side of the body, the arm must still get round it.
        near = max(x * np.sign(shoulder[0]), 0.0)
        depth = ((back - front) / 2 + _CLEARANCE) * max(1.0 - (near / (side + 0.03)) ** 4, 0.0) ** 0.5
    if abs(y - middle) < depth:
        y = middle + depth if y > back else middle - depth
    folded = (0.5 * length) ** 2 - (x - shoulder[0]) ** 2 - (z - shoulder[2]) ** 2
    if (y - shoulder[1]) ** 2 < folded:
        y = shoulder[1] - np.sqrt(folded)
    return np.array([x, y, z])


def _shift_hips(body: Body, rotations: Array, root: Array, target: Array, balance: float) -> Array:
    """The feet stay where they are, so the hips sink as far as the legs need, unless they are lifted into a jump."""
    world, at = placed(body, rotations, root)
    feet, tops = skeleton.both("Foot"), skeleton.both("UpLeg")
    lengths = quat.length(body.joints[feet] - body.joints[tops])[:, 0]
    shift = target - at[0]
    # A crouch sits back and leans forward, which cannot be shown with a mouse from the front.
    crouched = np.clip(body.joints[0, 2] - np.array([at[0, 2], target[2]]), 0.0, 0.45)
    crouch = balance**4 * (crouched[1] - crouched[0])
    shift[1] += 0.55 * crouch
    rotations[0] = quat.multiply(rotations[0], quat.about(X, 1.2 * crouch))
    spans = at[feet] - placed(body, rotations, root)[1][tops]
    shift[:2] *= min(1.0, 0.6 * lengths[0] / max(np.hypot(*shift[:2]), 1e-9))
    apart = spans[:, :2] - shift[:2]
    highest = (spans[:, 2] + np.sqrt(np.maximum(lengths**2 - (apart**2).sum(axis=1), 0.0))).min()
    if shift[2] < highest + _JUMP * body.leg_length or target[2] < body.joints[0, 2]:
        shift[2] = min(shift[2], highest)
    shift[2] = max(shift[2], 0.12 - at[0, 2])
    root = root + shift / body.leg_length
    for foot in feet:
        grounded = np.append(at[foot, :2], body.joints[foot, 2]) if at[0, 2] > body.joints[0, 2] + 0.01 else at[foot]
        place_limb(body, rotations, root, foot, grounded, world[foot])
    return root


def _lean(body: Body, rotations: Array, root: Array, target: Array, view: Array) -> None:
    """Bends the back evenly, by a search that narrows. Hanging arms go on hanging."""
    before, _ = placed(body, rotations, root)
    angles, head = limits.to_angles(rotations[_BACK], _BACK), HANDLES["HEAD"]
    shares = limits.MOST[_BACK] * np.array([[1.0], [1.0], [1.0], [0.6]])
    grid = np.stack(np.meshgrid(*[np.linspace(-1, 1, 9)] * 2, [0.0]), axis=-1).reshape(-1, 3)
    best = np.zeros(3)
    for spread in (1.5, 0.4, 0.1, 0.025):
        bends = best + grid * spread
        tried = np.repeat(rotations[None], len(bends), axis=0)
        bent = np.clip(angles + bends[:, None] * shares, limits.LEAST[_BACK], limits.MOST[_BACK])
        tried[:, _BACK] = limits.from_angles(bent, _BACK)
        world, at = placed(body, tried, root)
        miss = at[:, head] + quat.rotate(world[:, head], _CROWN) - target
        miss -= 0.9 * view * quat.dot(miss, view)
        # From the front, a bow and a backbend look alike, and a bow is meant.
        arching = np.maximum(-bent[..., 0].sum(axis=1), 0.0)
        choice = np.argmin(quat.length(miss)[:, 0] + 0.002 * quat.length(bends)[:, 0] + 0.3 * view[1] ** 4 * arching)
        best = bends[choice]
    rotations[:] = tried[choice]
    for arm in skeleton.both("Arm"):
        if quat.rotate(before[arm], quat.normalized(body.joints[arm + 1] - body.joints[arm]))[2] < -0.9:
            hanging = quat.multiply(quat.inverse(world[choice, PARENTS[arm]]), before[arm])
            fall = quat.to_vector(quat.multiply(hanging, quat.inverse(rotations[arm])))
            # The trunk is in the way of an arm that would fall toward it.
            fall[1] *= 0.35 if fall[1] * body.joints[arm, 0] > 0 else 0.8
            rotations[arm] = limits.limited(quat.multiply(quat.from_vector(fall), rotations[arm]), arm)


def _look(body: Body, rotations: Array, root: Array, target: Array) -> None:
    world, at = placed(body, rotations, root)
    head = HANDLES["LOOK"]
    x, y, z = quat.rotate(quat.inverse(world[INDEX["Spine2"]]), target - at[head])
    pitch = np.arctan2(_GAZE[2], -_GAZE[1]) - np.arctan2(z, np.hypot(x, y))
    turn = quat.multiply(quat.about(Z, np.clip(np.arctan2(x, -y), -1.45, 1.45)), quat.about(X, pitch))
    rotations[_NECK[0]] = limits.limited(quat.blend(STANCE[_NECK[0]], turn, 0.45), _NECK[0])
    rotations[head] = limits.limited(quat.multiply(quat.inverse(rotations[_NECK[0]]), turn), head)
