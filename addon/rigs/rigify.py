"""Generated Rigify rigs are posed through their FK controls, as an animator would, so the whole rig keeps working."""

from typing import Any

from ...animations.skeleton import SIDES

# A joint's control, and the bone that shows where the joint really is, even under IK. The controls of the lower
# back turn the pelvis about the waist, so that stretch moves with the hips.
_TRUNK = {
    "Hips": ("torso", "spine"),
    "Spine1": ("spine_fk.002", "spine.002"),
    "Spine2": ("spine_fk.003", "spine.003"),
    "Neck": ("neck", "spine.004"),
    "Head": ("head", "spine.006"),
}
_LIMBS = {"Arm": "upper_arm", "ForeArm": "forearm", "Hand": "hand", "UpLeg": "thigh", "Leg": "shin", "Foot": "foot"}
_FINGERS = {"Thumb": "thumb", "Index": "f_index", "Middle": "f_middle", "Ring": "f_ring", "Pinky": "f_pinky"}
_SETTINGS = {"IK_FK": 1.0, "FK_limb_follow": 0.0, "neck_follow": 1.0, "head_follow": 1.0}


def is_rigify(armature: Any) -> bool:
    bones = armature.pose.bones
    named = all(name in bones for name in ("torso", "upper_arm_fk.L", "ORG-upper_arm.L"))
    return named and len(bones["ORG-upper_arm.L"].constraints) > 0


def _bones(armature: Any) -> dict[str, tuple[str, str]]:
    bones, table = armature.data.bones, dict(_TRUNK)
    if "spine_fk.003" not in bones:
        table["Spine2"] = ("chest", "spine.003")
    for side in SIDES:
        mark = f".{side[0]}"
        table[f"{side}Shoulder"] = (f"shoulder{mark}",) * 2
        table[f"{side}ToeBase"] = (f"toe_fk{mark}" if f"toe_fk{mark}" in bones else f"toe{mark}", f"toe{mark}")
        table |= {side + part: (f"{name}_fk{mark}", name + mark) for part, name in _LIMBS.items()}
        for finger, name in _FINGERS.items():
            table |= {f"{side}Hand{finger}{n}": (f"{name}.0{n}{mark}",) * 2 for n in (1, 2, 3)}
    return {joint: pair for joint, pair in table.items() if pair[0] in bones}


def controls(armature: Any) -> dict[str, str]:
    """By joint."""
    return {joint: control for joint, (control, _) in _bones(armature).items()}


def followers(armature: Any, prefix: str) -> dict[str, str]:
    """By control, its `ORG-` or `DEF-` bone."""
    bones = armature.data.bones
    return {control: prefix + name for control, name in _bones(armature).values() if prefix + name in bones}


def settings(armature: Any) -> list[tuple[str, str, float]]:
    """The bones' custom properties, and the values at which each control simply carries the next."""
    return [(bone.name, key, value) for bone in armature.pose.bones for key, value in _SETTINGS.items() if key in bone]
