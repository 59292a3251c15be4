"""The Virtual Motion Capture protocol: one tracker's messages as a pose and a face."""

from collections.abc import Iterator

import numpy as np

from ...animations import face, quat
from ...animations.quat import Array, Y
from ...animations.skeleton import FINGERS, INDEX, JOINTS, SIDES
from .packets import Message

PREFIX = "/VMC/"
_EYE = len(JOINTS)  # kept after the joints


def _bones() -> Iterator[tuple[str, str]]:
    yield from zip(("Hips", "Spine", "Chest", "UpperChest", "Neck", "Head"), JOINTS)
    limbs = {"Shoulder": "Shoulder", "UpperArm": "Arm", "LowerArm": "ForeArm", "Hand": "Hand"}
    limbs |= {"UpperLeg": "UpLeg", "LowerLeg": "Leg", "Foot": "Foot", "Toes": "ToeBase"}
    for side in SIDES:
        yield from ((side + theirs, side + ours) for theirs, ours in limbs.items())
        for finger in FINGERS:
            for number, segment in enumerate(("Proximal", "Intermediate", "Distal"), 1):
                yield side + finger.replace("Pinky", "Little") + segment, f"{side}Hand{finger}{number}"


def _expressions() -> Iterator[tuple[str, Array]]:
    units = dict(zip(face.UNITS, np.eye(len(face.UNITS))))
    yield from units.items()
    # Some ARKit apps write eyeBlink_L.
    yield from ((name.replace("Left", "_L").replace("Right", "_R"), unit) for name, unit in units.items())
    emotions, mouths = dict(zip(face.EMOTIONS, face.EMOTION_UNITS)), dict(zip(face.MOUTHS, face.MOUTH_UNITS))
    left, up, right, down = face.with_eyes(np.zeros((4, 52)), np.vstack([np.eye(2), -np.eye(2)]), np.zeros(4))
    presets = {
        "joy happy": emotions["happy"],
        "fun relaxed": emotions["happy"] / 2,
        "angry": emotions["angry"],
        "sorrow sad": emotions["melancholy"],
        "surprised": emotions["surprise"],
        "a aa": mouths["ah"],
        "i ih": mouths["ee"],
        "u ou": mouths["oo"],
        "e ee": mouths["eh"],
        "o oh": mouths["oh"],
        "blink": units["eyeBlinkLeft"] + units["eyeBlinkRight"],
        "blink_l blinkleft": units["eyeBlinkLeft"],
        "blink_r blinkright": units["eyeBlinkRight"],
        "lookleft": left,
        "lookup": up,
        "lookright": right,
        "lookdown": down,
    }
    yield from ((name, row) for names, row in presets.items() for name in names.split())


BONES = {theirs: INDEX[ours] for theirs, ours in _bones()} | {"LeftEye": _EYE}
_BONES = {name.lower(): joint for name, joint in BONES.items()}
_EXPRESSIONS = {name.lower(): units for name, units in _expressions()}
_SHAPES, _UNITS = {name: row for row, name in enumerate(_EXPRESSIONS)}, np.array(list(_EXPRESSIONS.values()))
_FOREARM = INDEX["LeftForeArm"]


class Avatar:
    """The newest value of everything that one tracker has sent. What it cannot read, it ignores, as VMC asks."""

    def __init__(self) -> None:
        self.bones: dict[int, list[float]] = {}  # x, y, z, then x, y, z, w, in Unity's left-handed space
        self.shapes: dict[int, float] = {}
        self._unapplied: dict[int, float] = {}

    def hear(self, message: Message) -> None:
        match message:
            case ("/VMC/Ext/Bone/Pos", [str(name), *numbers]) if name.lower() in _BONES and len(numbers) >= 7:
                try:
                    if 0.25 < sum(part * part for part in numbers[3:7]) < 4 and abs(sum(numbers[:3])) < 1e6:
                        self.bones[_BONES[name.lower()]] = numbers[:7]
                except TypeError:
                    pass
            case ("/VMC/Ext/Blend/Val", [str(name), int(weight) | float(weight), *_]):
                if name.lower() in _SHAPES and abs(weight) < 1e6:
                    # Some apps count to 100.
                    self._unapplied[_SHAPES[name.lower()]] = weight / 100 if weight > 2 else weight
            case ("/VMC/Ext/Blend/Apply", _):
                self.shapes |= self._unapplied

    @property
    def rests_in_t_pose(self) -> bool:
        """Whether its bones' axes are the world's, as ours are: the elbow then lies along the upper arm's -X."""
        x, y, z = self.bones.get(_FOREARM, (0.0, 0.0, 0.0))[:3]
        return -x >= 2 * (abs(y) + abs(z))

    def pose(self) -> tuple[Array, Array, Array | None]:
        """Rotations (52, 4), which of them it sends (52,), and its face (52,) if it sends one."""
        rotations, sent = quat.identity(_EYE + 1), np.zeros(_EYE + 1, bool)
        if self.bones:
            joints = list(self.bones)
            theirs = np.array(list(self.bones.values()), float)
            rotations[joints], sent[joints] = quat.normalized(theirs[:, [6, 3, 5, 4]] * (1, 1, 1, -1)), True
        # An avatar may have no chest or toes, and then ours must not add a bend of its own.
        sent[:4] |= sent[1]
        if not self.shapes:
            return rotations[:_EYE], sent[:_EYE], None
        # The largest, not the sum: an app may send a blink both as ARKit's and as VRM's.
        units = (_UNITS[list(self.shapes)] * np.array(list(self.shapes.values()))[:, None]).max(axis=0)
        x, _, z = quat.rotate(rotations[_EYE], -Y)
        units = np.maximum(units, face.with_eyes(np.zeros((1, 52)), np.array([[x, z]]), np.zeros(1))[0])
        return rotations[:_EYE], sent[:_EYE], np.clip(units, 0.0, 1.0)
