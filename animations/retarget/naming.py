"""What a bone's name says about it, in the vocabularies of common rigs and capture systems."""

import re
from functools import lru_cache
from typing import NamedTuple

# Words that name different bones in different rigs (arm, shoulder, leg, hip) are left to the bone's place.
_WORDS = {
    "Hips": "hips hip pelvis",
    "Neck": "neck lowerneck",
    "Head": "head",
    "Shoulder": "clavicle collar clav collarbone",
    "Arm": "upperarm uparm armupper shldr humerus bicep",
    "ForeArm": "forearm lowerarm lowarm armlower elbow radius",
    "Hand": "hand wrist",
    "UpLeg": "upleg upperleg legupper thigh femur",
    "Leg": "lowerleg lowleg leglower shin calf knee tibia",
    "Foot": "foot ankle",
    "ToeBase": "toe toes toebase ball",
    "Thumb": "thumb",
    "Index": "index",
    "Middle": "middle mid",
    "Ring": "ring",
    "Pinky": "pinky little pinkie small",
    "arm": "arm",
    "leg": "leg",
}
_PARTS = {word: part for part, words in _WORDS.items() for word in words.split()}
_SIDES = {"l": "Left", "left": "Left", "lft": "Left", "r": "Right", "right": "Right", "rgt": "Right"}
_HELPERS = {"ik", "pole", "target", "mch", "ctrl", "roll", "twist", "tweak", "vis", "wgt", "share", "adj", "sec"}
_ENDS = {"end", "nub", "top", "tip", "site", "effector"}
_SPLIT = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")


class Meaning(NamedTuple):
    side: str  # "Left", "Right" or ""
    part: str  # a key of _WORDS, or ""
    end: bool  # it only marks where its parent ends
    palm: bool


@lru_cache(maxsize=4096)
def meaning(name: str) -> Meaning:
    words = [word.lower() for word in _SPLIT.findall(re.split(r"[:|]", name)[-1])]
    side = next((_SIDES[word] for word in words if word in _SIDES), "")
    words = [word for word in words if word not in _SIDES]
    for index, word in enumerate(words):
        # "lfemur" and "lefthand" have nothing between the side and the part.
        for prefix, named in _SIDES.items():
            if not side and word not in _PARTS and word.startswith(prefix) and word[len(prefix) :] in _PARTS:
                side, words[index] = named, word[len(prefix) :]
    pairs = [first + second for first, second in zip(words, words[1:])]  # noqa: RUF007
    # The last word is the most exact: LeftHandIndex1 is no hand.
    part = next((_PARTS[word] for word in (*pairs, *reversed(words)) if word in _PARTS), "")
    end = not _ENDS.isdisjoint(words)
    palm = not {"inhand", "metacarpal", "palm", "carpal", "meta"}.isdisjoint([*words, *pairs])
    return Meaning(side, "" if end or not _HELPERS.isdisjoint(words) else part, end, palm)
