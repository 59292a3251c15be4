"""A production whose scenery is a few glowing boxes, so that a page draws it quickly and a colour tells each apart."""

import json
import struct
from dataclasses import replace

import numpy as np
from serving import BUNDLE
from virtual_theater.animations.reference import REFERENCE
from virtual_theater.animations.skeleton import INDEX, JOINTS, PARENTS
from virtual_theater.rehearsal.voices import sounds
from virtual_theater.storyboards import scenery
from virtual_theater.storyboards.blocking.reading import score
from virtual_theater.storyboards.ground_plan import GroundPlan, Piece
from virtual_theater.storyboards.production import Production
from virtual_theater.storyboards.rules import PropRule, Rules, State
from virtual_theater.storyboards.scenery import Actor, Camera, Channel, Index, Lamp, Thing
from virtual_theater.storyboards.scripts.fountain import parse
from virtual_theater.storyboards.voices import Voices, wording

COLOURS = {
    "dress": (1, 0, 0),
    "gown": (0, 1, 0),
    "head": (1, 1, 0),
    "curtain": (1, 0, 1),
    "screen": (0, 1, 1),
    "bell": (0, 0, 1),
    "wall": (1, 1, 1),  # the one that only lamps light
}
GREETING = "Good <b>evening</b>, and welcome."
SCRIPT = f"""
ANN
{GREETING}

[[scene night]] [[light blackout 0s]] [[sound gong]] [[Mrs. Hale: switch television]]

MRS. HALE
The butler did it.

ANN
No!

[[curtain close 0s]]
"""
GONG = sounds.encode(np.sin(np.arange(2000) / 3), 8000)
RECORDING = sounds.encode(np.sin(np.arange(12_000) / 5), 8000)
_CORNERS = np.array([(x, y, z) for x in (-1, 1) for y in (-1, 1) for z in (-1, 1)], float)
_FACES = np.array([0, 1, 3, 2, 4, 6, 7, 5, 0, 4, 5, 1, 2, 3, 7, 6, 0, 2, 6, 4, 1, 5, 7, 3]).reshape(6, 4)
_FACING_UPSTAGE = np.array([[1, 0, 0, 0], [0, 0, -1, -7], [0, 1, 0, 1.2], [0, 0, 0, 1]], float)


class _Model:
    def __init__(self):
        self.data, self.gltf = b"", {name: [] for name in ("accessors", "bufferViews", "meshes", "materials")}
        joints = REFERENCE.joints
        self.nodes = [
            {
                "name": f"a0_{name}",
                "translation": (joints[at] - joints[PARENTS[at]] * bool(at)).tolist(),
                "children": [child for child in range(1, len(JOINTS)) if PARENTS[child] == at],
            }
            for at, name in enumerate(JOINTS)
        ] + [{"name": "a0", "children": [0]}]
        binds = np.tile(np.eye(4), (len(JOINTS), 1, 1))
        binds[:, 3, :3] = -joints
        self.gltf["skins"] = [{"joints": list(range(len(JOINTS))), "inverseBindMatrices": self.keep(binds, "MAT4")}]

    def keep(self, values, kind, whole=False):
        raw = np.asarray(values, "<u2" if whole else "<f4").tobytes()
        self.gltf["bufferViews"].append({"buffer": 0, "byteOffset": len(self.data), "byteLength": len(raw)})
        accessor = {"bufferView": len(self.gltf["accessors"]), "count": len(values), "type": kind}
        limits = {"min": [-9] * 3, "max": [9] * 3} if kind == "VEC3" else {}
        self.gltf["accessors"].append(accessor | limits | {"componentType": 5123 if whole else 5126})
        self.data += raw
        return accessor["bufferView"]

    def box(self, name, middle, half, joint=None):
        corners = (_CORNERS * half + middle)[_FACES[:, [0, 1, 2, 0, 2, 3]].ravel()]
        attributes, number = {"POSITION": self.keep(corners, "VEC3")}, len(self.gltf["meshes"])
        mesh = {"primitives": [{"attributes": attributes, "material": number}]}
        if joint:
            attributes["JOINTS_0"] = self.keep([(INDEX[joint], 0, 0, 0)] * 36, "VEC4", whole=True)
            attributes["WEIGHTS_0"] = self.keep([(1, 0, 0, 0)] * 36, "VEC4")
        if name == "head":  # a smile makes it four times as wide
            mesh["primitives"][0]["targets"] = [{"POSITION": self.keep((corners - middle) * (3, 0, 0), "VEC3")}]
            mesh["extras"] = {"targetNames": ["mouthSmileLeft"]}
        paint = {"baseColorFactor": [*COLOURS[name], 1], "metallicFactor": 0}
        self.gltf["materials"].append(
            {"pbrMetallicRoughness": paint, "emissiveFactor": COLOURS[name] if name != "wall" else [0] * 3}
        )
        self.gltf["meshes"].append(mesh)
        if joint:  # as Blender has it
            self.nodes[len(JOINTS)]["children"].append(len(self.nodes))
        self.nodes.append({"name": name, "mesh": number} | ({"skin": 0} if joint else {}))

    def glb(self):
        scene = {"nodes": [at for at, node in enumerate(self.nodes) if at >= len(JOINTS) and "skin" not in node]}
        parts = {
            "asset": {"version": "2.0"},
            "nodes": self.nodes,
            "scenes": [scene],
            "buffers": [{"byteLength": len(self.data)}],
        }
        text = json.dumps(self.gltf | parts).encode()
        text += b" " * (-len(text) % 4)
        body = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(self.data), b"BIN") + self.data
        return struct.pack("<4sII", b"glTF", 2, 12 + len(body)) + body


def miniature():
    """Ann stands at x = -1, facing the house, a metre in front of a wall."""
    model, head = _Model(), REFERENCE.joints[INDEX["Head"]]
    for name in ("dress", "gown"):
        model.box(name, (0, 0, 0.7), (0.25, 0.3, 0.6), "Hips")
    model.box("head", head + np.array([0, 0, 0.08]), (0.16, 0.2, 0.16), "Head")
    model.box("curtain", (4, 0, 2), (4, 0.05, 2))
    model.box("screen", (2, 0.5, 1.5), (0.4, 0.1, 0.3))
    model.box("bell", (0, 0, 0.15), (0.15,) * 3)
    model.box("wall", (0, 1.1, 1.5), (3, 0.1, 1.5))
    here, aside = tuple(np.eye(4).ravel()), np.eye(4)
    aside[:2, 3] = -4, -2
    always, front = {"day": here, "night": here}, tuple(_FACING_UPSTAGE.ravel())
    things = (
        Thing("dress", "Dress", {"day": here}, role="ann"),
        Thing("gown", "Gown", {"night": here}, role="ann"),
        Thing("head", "Head", always, role="ann"),
        Thing("curtain", "Curtain", dict.fromkeys(always, tuple(aside.ravel())), curtain=True),
        Thing("screen", "Screen", always, state_of="television", states=("on",)),
        Thing("bell", "Bell", always, prop="bell"),
        Thing("wall", "Wall", always),
    )
    glb = model.glb()
    index = Index(
        model=scenery.digest(glb),
        sounds={"gong": scenery.digest(GONG)},
        things=things,
        actors={"ann": Actor("a0", "Ann")},
        channels={"Sun": Channel(5.0, 1.0, (1.0, 1.0, 1.0))},
        looks={"blackout": {"Sun": (0.0, 1.0, 1.0, 1.0)}},
        lamps=(Lamp("Sun", "SUN", front, settings=tuple(always)),),
        cameras={"house": Camera(front, 40.0)},
        camera="house",
        curtain=0.1,
        seats=(((-1.0, -7.0, 1.2), (1.0, -7.0, 1.2)),),
    )
    pieces = (Piece("bell", "prop", (0.5, -1.0, 0.0)), Piece("television", "prop", (2.0, 0.5, 1.2), fixed=True))
    plan = GroundPlan(pieces=pieces)
    bundle = replace(
        BUNDLE,
        plan=plan,
        settings={"day": plan, "night": plan},
        setting="day",
        score=score(parse(SCRIPT)),
        looks=("blackout",),
        sounds=("gong",),
        voices=Voices(recordings={"ann": {wording(GREETING): scenery.digest(RECORDING)}}),
        has_curtain=True,
        rules=Rules(
            props=(PropRule("television", states=(State("Off", off=True), State("On")), reach=9.0, remote=True),)
        ),
    )
    return Production(bundle, scenery.pack(index, [glb, GONG, RECORDING]))
