"""The tailor's dummy: MakeHuman's bodysuit with the anatomy smoothed away, and room at the arms and legs."""

import numpy as np

from .makehuman import BONES
from .mesh import MIRROR, Array, Mesh, circle, level, ramp, through, unit

AXIS = np.array([0.0, -0.025, 0.0])  # the trunk's upright
_SHOULDER_HEIGHT = 1.32
_LEVELS = np.linspace(0.8, 1.3, 21)
_ANGLES = circle(48)
# Radii by the distance from the shoulder to the wrist (0 to 2), and from the hip to the ankle.
_SLEEVE = {0.3: 0.047, 1.0: 0.043, 1.5: 0.038, 2.0: 0.029}
_TROUSER_LEG = {0.4: 0.086, 1.0: 0.069, 1.4: 0.064, 2.0: 0.058}
ARM, LEG = ("LeftArm", "LeftForeArm", "LeftHand"), ("LeftUpLeg", "LeftLeg", "LeftFoot")


def joints_of(ends: Array, limb: tuple[str, ...]) -> Array:
    return ends[[BONES.index(bone) for bone in limb]]


def along_limb(points: Array, joints: Array) -> tuple[Array, Array]:
    """How far along a limb each point is (1 at its middle joint), and the nearest place on its bones."""
    flip = np.where(points[:, :1] < 0, MIRROR, 1.0)
    upper, lower = np.diff(joints, axis=0)
    offsets = points * flip - joints[1]
    first, second = np.minimum(offsets @ upper / (upper @ upper), 0), np.maximum(offsets @ lower / (lower @ lower), 0)
    return 1 + first + second, (joints[1] + first[:, None] * upper + second[:, None] * lower) * flip


def girth(mesh: Mesh, heights: Array, angles: Array) -> Array:
    """How far a tape measure round the mesh lies from the axis (heights, angles)."""
    start, end = mesh.points[mesh.edges.T] - AXIS
    slant = np.cos(angles[:, None] - _ANGLES)
    radii = []
    for height in heights:
        cut = (start[:, 2] <= height) & (end[:, 2] > height)
        share = (height - start[cut, 2:]) / (end[cut, 2:] - start[cut, 2:])
        reach = ((start[cut] + share * (end[cut] - start[cut])) @ level(_ANGLES).T).max(axis=0)
        radii.append((reach / np.maximum(slant, 1e-3)).min(axis=1))
    return np.array(radii)


def _taut(radii: Array) -> Array:
    """Cloth stretched from top to bottom bridges every hollow."""
    radii = radii.copy()
    for _ in range(150):
        radii[1:-1] = np.maximum(radii[1:-1], (radii[:-2] + radii[2:]) / 2)
    return radii


def sampled(table: Array, rows: Array, turns: Array) -> Array:
    """A table whose columns go once round, read between its entries. Both coordinates run from 0 to 1."""
    down, around = np.clip(rows, 0, 0.99999) * (len(table) - 1), turns % 1.0 * table.shape[1]
    row, column = down.astype(int), around.astype(int)
    left, right = (
        table[row, c % table.shape[1]] * (1 - down % 1) + table[row + 1, c % table.shape[1]] * (down % 1)
        for c in (column, column + 1)
    )
    return left + (right - left) * (around % 1)


class Form:
    def __init__(self, suit: Mesh, skin: Array) -> None:
        self.suit = suit
        arm_bones = [any(word in bone for word in ("Arm", "Hand")) for bone in BONES]
        self._arm = skin[:, arm_bones].sum(axis=1)
        x, _, z = suit.points.T
        self._free = np.maximum(ramp(z, 1.39, 1.33), ramp(np.abs(x), 0.08, 0.14)) * ramp(np.abs(x), 0.44, 0.4)
        self._free *= ramp(z, 0.12, 0.2)

    def softened(self, moves: Array) -> Array:
        return self.suit.relaxed(moves, self._free, 8)

    def tailored(self, points: Array, ends: Array, drape: float) -> Array:
        """The dummy for one body. At a `drape` of 1, cloth falls straight from the chest to the hips."""
        scale = _SHOULDER_HEIGHT / joints_of(ends, ARM)[0, 2]
        points, ends = self.suit.relaxed(points * scale, self._free, 6), ends * scale
        points = self._trunk(points, drape)
        points = self._shoulders(points, joints_of(ends, ARM))
        points = self._seat(points)
        points = self._limb(points, joints_of(ends, ARM), _SLEEVE, ramp(self._arm, 0.5, 0.95))
        points = self._limb(points, joints_of(ends, LEG), _TROUSER_LEG, ramp(self.suit.points[:, 2], 0.8, 0.66))
        return self.suit.relaxed(points, self._free, 4) / scale

    def _trunk(self, points: Array, drape: float) -> Array:
        trunk = self.suit.at(points).only(self._arm[self.suit.faces].mean(axis=1) < 0.35)
        radii = girth(trunk, _LEVELS, _ANGLES)
        radii += drape * (_taut(radii) - radii)
        for _ in range(2):
            radii[1:-1] = (radii[:-2] + 2 * radii[1:-1] + radii[2:]) / 4
            radii = (np.roll(radii, 1, axis=1) + 2 * radii + np.roll(radii, -1, axis=1)) / 4
        x, y, z = (points - AXIS).T
        angles = np.arctan2(x, -y)
        wanted = sampled(radii, (z - _LEVELS[0]) / np.ptp(_LEVELS), angles / (2 * np.pi))
        top = 1.3 - 0.07 * ramp(np.abs(x), 0.08, 0.14)
        share = ramp(z, 0.79, 0.9) * ramp(z - top, 0.0, -0.07) * ramp(self._arm, 0.5, 0.1)
        return points + (share * (wanted - np.hypot(x, y)))[:, None] * level(angles)

    def _shoulders(self, points: Array, arm: Array) -> Array:
        """Lowering an arm drags the shoulder down and out, so it is cut square and lean."""
        out, up = np.abs(points[:, 0]) - arm[0, 0], points[:, 2] - arm[0, 2]
        along, bone = along_limb(points, arm)
        offsets = points - bone
        excess = np.clip(np.linalg.norm(offsets, axis=1) - 0.046, 0.0, 0.02)
        lean = excess * ramp(along, -0.05, 0.2) * ramp(along, 0.8, 0.5) * ramp(offsets[:, 2], -0.03, 0.02) * (out > 0)
        points = points - lean[:, None] * unit(offsets)
        points[:, 2] += ramp(up, 0.0, 0.05) * through(out, {-0.11: 0.0, -0.06: -0.002, 0.02: 0.002, 0.08: 0.0})
        return points

    def _seat(self, points: Array) -> Array:
        """Trousers hang from the seat, and their fork lies below the body's."""
        x, y, z = self.suit.points.T
        near = ramp(z, 0.6, 0.76) * ramp(z, 0.9, 0.82) * (np.abs(x) < 0.25)
        points = points.copy()
        points[:, 2] -= 0.025 * near * ramp(np.abs(x), 0.07, 0.0)
        points[:, 1] += 0.018 * near * ramp(y, -0.02, 0.05)
        for _ in range(6):
            points += 0.5 * (near * ramp(np.abs(x), 0.12, 0.05))[:, None] * (self.suit.averaged(points) - points)
        return points

    def _limb(self, points: Array, joints: Array, radii: dict[float, float], share: Array) -> Array:
        along, bone = along_limb(points, joints)
        wanted = bone + unit(points - bone) * through(along, radii)[:, None]
        share = share * ramp(along, 0.15, 0.7) * (0.65 + 0.35 * ramp(along, 0.8, 1.4))
        return points + share[:, None] * (wanted - points)
