"""A slow and obvious BVH reader, with matrices, to judge ours by."""

from pathlib import Path

import numpy as np

LIMB_NAMES = {
    "cmu_cgspeed": "{side}Arm {side}ForeArm {side}Hand {side}UpLeg {side}Leg {side}Foot",
    "animdraw": "{side}Shoulder {side}Elbow {side}Wrist {side}Hip {side}Knee {side}Ankle",
    "bandai": "UpperArm_{S} LowerArm_{S} Hand_{S} UpperLeg_{S} LowerLeg_{S} Foot_{S}",
    "makehuman": "upperarm01.{S} lowerarm01.{S} wrist.{S} upperleg01.{S} lowerleg01.{S} foot.{S}",
    "cmu_daz": "{s}Shldr {s}ForeArm {s}Hand {s}Thigh {s}Shin {s}Foot",
}
LIMB_NAMES |= dict.fromkeys(("fair", "rokoko", "theater"), LIMB_NAMES["cmu_cgspeed"])
LIMB_NAMES |= dict.fromkeys(("qavimator", "sl_"), LIMB_NAMES["cmu_daz"])
FILES = """animdraw_jumping_jacks.bvh bandai_walk_normal.bvh cmu_cgspeed_05_20_dance.bvh cmu_cgspeed_12_03_walk.bvh
cmu_cgspeed_walk.bvh cmu_daz_05_20_dance.bvh fair_dab_zup.bvh makehuman_tpose.bvh qavimator_TPose.bvh
qavimator_jump.avm rokoko_jesse_dance.bvh sl_avatar_bow.bvh sl_avatar_walk.bvh""".split()  # noqa: SIM905


def joints_in(path, adding=False):
    """Each joint's position (frames, 3), by name."""
    header, _, motion = Path(path).read_text().partition("MOTION")
    lines = motion.strip().split("\n")
    rows = [line.split() for line in lines[2 : 2 + int(lines[0].split()[1])]]
    columns = iter(np.array(rows, dtype=float).T)
    still = np.tile(np.eye(4), (len(rows), 1, 1))
    stack, found, name = [still], {}, None
    for word, *rest in filter(None, map(str.split, header.split("\n"))):
        if word in ("ROOT", "JOINT", "End"):
            name, local = " ".join(rest), still.copy()
            stack.append(None)
        elif word == "OFFSET":
            local[:, :3, 3] = [float(value) for value in rest]
        elif word == "CHANNELS":
            for channel, values in zip(rest[1:], columns):
                axis = "XYZ".index(channel[0])
                if channel.endswith("position"):
                    local[:, axis, 3] = values + (local[:, axis, 3] if adding and found else 0)
                    continue
                turn, i, j = still.copy(), (axis + 1) % 3, (axis + 2) % 3
                turn[:, i, i] = turn[:, j, j] = np.cos(np.radians(values))
                turn[:, j, i], turn[:, i, j] = np.sin(np.radians(values)), -np.sin(np.radians(values))
                local = local @ turn
            stack[-1] = stack[-2] @ local
            found[name] = stack[-1][:, :3, 3]
        elif word == "}":
            stack.pop()
    return found


def on_stage(path):
    """The joints of one of the shared files, or of one of ours, with Z up."""
    joints = joints_in(path, adding=path.name.startswith("makehuman"))
    if path.name.startswith(("makehuman", "fair")):
        return joints
    return {name: points[:, [0, 2, 1]] * (1, -1, 1) for name, points in joints.items()}


def limbs(joints, kind="theater"):
    """The directions (frames, 8, 3) of upper arms, forearms, thighs and shins."""
    pattern = next(names for prefix, names in LIMB_NAMES.items() if kind.startswith(prefix))
    bones = []
    for side in ("Left", "Right"):
        points = [joints[name] for name in pattern.format(side=side, S=side[0], s=side[0].lower()).split()]
        bones += [points[start + 1] - points[start] for start in (0, 1, 3, 4)]
    bones = np.stack(bones, axis=1)
    return bones / np.linalg.norm(bones, axis=-1, keepdims=True)


def degrees_apart(first, second, turn_to_fit=False):
    if turn_to_fit:
        flat = (first[..., 0] - 1j * first[..., 1]) * (second[..., 0] + 1j * second[..., 1])
        turned = (first[..., 0] + 1j * first[..., 1]) * np.exp(1j * np.angle(flat.sum()))
        first = np.stack([turned.real, turned.imag, first[..., 2]], axis=-1)
    return np.degrees(np.arccos(np.clip((first * second).sum(-1), -1, 1)))
