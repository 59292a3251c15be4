"""What a VMC app sends, written out from the protocol's description in Unity's space (left-handed, Y up, Z forward)."""

import math
import struct

from pythonosc.osc_message_builder import OscMessageBuilder

LIMBS = ("Shoulder", "UpperArm", "LowerArm", "Hand", "UpperLeg", "LowerLeg", "Foot", "Toes")
BONES = ("Hips", "Spine", "Chest", "Neck", "Head", *(side + limb for side in ("Left", "Right") for limb in LIMBS))


def message(address, *values):
    builder = OscMessageBuilder(address)
    for value in values:
        builder.add_arg(value)
    return builder.build().dgram


def bundle(*packets, timetag=1):
    return b"#bundle\0" + struct.pack(">Q", timetag) + b"".join(struct.pack(">i", len(p)) + p for p in packets)


def turn(axis, degrees):
    half = math.radians(degrees) / 2
    return (*(math.sin(half) * (axis == one) for one in "xyz"), math.cos(half))


def frame(shapes=(), elbow=(-0.25, 0.0, 0.0), **turns):
    """One bundle, with every bone that is not named in the T-pose."""
    places = {"LeftLowerArm": elbow}
    bones = [
        message("/VMC/Ext/Bone/Pos", bone, *places.get(bone, (0.0, 0.1, 0.0)), *turns.get(bone, (0.0, 0.0, 0.0, 1.0)))
        for bone in dict.fromkeys([*BONES, *turns])
    ]
    faces = [message("/VMC/Ext/Blend/Val", name, weight) for name, weight in dict(shapes).items()]
    return bundle(message("/VMC/Ext/OK", 1), *bones, *faces, message("/VMC/Ext/Blend/Apply"))


# The avatar's left is -X, so this raises its left arm straight up, and lets its right arm hang.
ARM_UP = {"LeftUpperArm": turn("z", -90), "RightUpperArm": turn("z", -75)}
