"""One actor's proportions on the canonical skeleton, and how any rest pose is straightened into them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TypeVar
from weakref import WeakKeyDictionary

import numpy as np

from . import quat
from .quat import Array, X, Y, Z
from .skeleton import FINGERS, INDEX, PARENTS, SIDES, below, joint_positions

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Body:
    """Positions in the T-pose: each joint, the far end of its bone, and named points on the skin.

    `stack` makes one that stands for several bodies, with a first axis of rows on every array.
    """

    joints: Array  # (52, 3)
    tips: Array  # (52, 3)
    landmarks: dict[str, Array] = field(default_factory=dict)

    @property
    def height(self) -> Array:
        return self.tips[..., INDEX["Head"], 2]

    @property
    def leg_length(self) -> Array:
        """From the hip joint to the floor."""
        return self.joints[..., INDEX["LeftUpLeg"], 2]

    def rows(self, which: int | slice | Array) -> "Body":
        return Body(self.joints[which], self.tips[which], {n: at[which] for n, at in self.landmarks.items()})


def stack(bodies: Sequence[Body]) -> Body:
    shared = [name for body in bodies[:1] for name in body.landmarks if all(name in b.landmarks for b in bodies)]
    return Body(
        np.array([body.joints for body in bodies]).reshape(-1, len(PARENTS), 3),
        np.array([body.tips for body in bodies]).reshape(-1, len(PARENTS), 3),
        {name: np.array([body.landmarks[name] for body in bodies]) for name in shared},
    )


def once_per_body(measure: Callable[[Body], T]) -> Callable[[Body], T]:
    """A cache that lasts as long as the body, since a cast is posed again and again."""
    known: WeakKeyDictionary[Body, T] = WeakKeyDictionary()
    return lambda body: known[body] if body in known else known.setdefault(body, measure(body))


def straighten(joints: Array, tips: Array) -> tuple[Body, Array]:
    """Puts an upright figure that faces -Y, with its soles on the floor, into the T-pose.

    Returns its body, and the world rotation (52, 4) that takes each bone from the given pose to the T-pose.
    """
    turns = quat.identity(len(joints))
    for side, outward in zip(SIDES, (X, -X)):
        _straighten_arm(turns, joints, tips, side, outward)
        hip, knee, ankle = (INDEX[side + part] for part in ("UpLeg", "Leg", "Foot"))
        turns[hip] = quat.between(joints[knee] - joints[hip], -Z)
        turns[knee] = quat.between(joints[ankle] - joints[knee], -Z)
    straight = joint_positions(turns, joints[0], joints)
    # Straight legs reach further than spread ones, and the soles must stay on the floor.
    ankle = INDEX["LeftFoot"]
    straight[:, 2] += joints[ankle, 2] - straight[ankle, 2]
    return Body(straight, straight + quat.rotate(turns, tips - joints)), turns


def _straighten_arm(turns: Array, joints: Array, tips: Array, side: str, outward: Array) -> None:
    shoulder, elbow, wrist = (INDEX[side + part] for part in ("Arm", "ForeArm", "Hand"))
    upper = quat.normalized(joints[elbow] - joints[shoulder])
    lower = quat.normalized(joints[wrist] - joints[elbow])
    # A clearly bent elbow shows where its hinge lies; a straight one is taken to bend forward.
    bend = lower if quat.dot(upper, lower)[0] < np.cos(np.radians(20)) else -Y
    turns[shoulder] = quat.aim(upper, bend, outward, -Y)
    turns[elbow] = _carried_to(turns[shoulder], lower, outward)

    index, middle, pinky = (joints[INDEX[f"{side}Hand{finger}1"]] for finger in ("Index", "Middle", "Pinky"))
    hand = below(f"{side}Hand")
    if quat.length(index - pinky)[0] < 1e-4:
        turns[hand] = turns[elbow]
        return
    turns[hand] = quat.aim(middle - joints[wrist], index - pinky, outward, -Y)
    for finger in FINGERS:
        direction = quat.normalized(outward - Y - 0.3 * Z) if finger == "Thumb" else outward
        for joint in (INDEX[f"{side}Hand{finger}{n}"] for n in (1, 2, 3)):
            turns[joint] = _carried_to(turns[PARENTS[joint]], tips[joint] - joints[joint], direction)


def _carried_to(parent_turn: Array, bone: Array, direction: Array) -> Array:
    return quat.multiply(quat.between(quat.rotate(parent_turn, bone), direction), parent_turn)
