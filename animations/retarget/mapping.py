"""Which bone of a skeleton is which canonical joint. Names decide where they can, and shape does the rest."""

from itertools import combinations

import numpy as np

from .. import quat
from ..quat import Array
from ..skeleton import FINGERS, INDEX, JOINTS, SIDES
from . import shape
from .naming import Meaning, meaning
from .tree import Tree

ARM, LEG = ("Arm", "ForeArm", "Hand"), ("UpLeg", "Leg", "Foot")
REQUIRED = ("Hips", *(side + part for side in SIDES for part in (*ARM, *LEG)))
Limb = tuple[int, int, int]


def missing(mapping: Array) -> list[str]:
    """The joints without which a skeleton cannot act."""
    return [name for name in REQUIRED if mapping[INDEX[name]] < 0]


def map_bones(tree: Tree) -> Array:
    """The bone (52,) for each joint, or -1."""
    meanings = [meaning(name) for name in tree.names]
    named = [_named_limb(tree, meanings, side, parts) for parts in (LEG, ARM) for side in SIDES]
    limbs = named if all(named) else [known or found for known, found in zip(named, _shaped_limbs(tree, meanings))]
    found: dict[str, int] = {}
    for limb, names in zip(limbs, ([side + part for part in parts] for parts in (LEG, ARM) for side in SIDES)):
        found.update(zip(names, limb or ()))
    if all(limbs):
        found |= _trunk(tree, meanings, found)
        for side in SIDES:
            found |= _fingers(tree, meanings, side, found[f"{side}Hand"])
            found[f"{side}ToeBase"] = _toes(tree, meanings, found[f"{side}Foot"])
    return np.array([found.get(name, -1) for name in JOINTS])


def _named_limb(tree: Tree, meanings: list[Meaning], side: str, parts: tuple[str, str, str]) -> Limb | None:
    def highest(bones: list[int], *wanted: str) -> int:
        return next((bone for part in wanted for bone in bones if meanings[bone][:2] == (side, part)), -1)

    is_arm = parts == ARM
    for last, (bone_side, part, _, _) in enumerate(meanings):
        path = tree.path(last) if (bone_side, part) == (side, parts[2]) else []
        # A hand that hangs from the root is an IK handle.
        if len(path) < 3 or highest(path, parts[2]) != last or meanings[path[-2]].side != side:
            continue
        chain = path[next(index for index, bone in enumerate(path) if meanings[bone].side == side) :]
        middle = highest(chain, parts[1], *(() if is_arm else ("leg",)))
        above = chain[: chain.index(middle)] if middle >= 0 else []
        if above:
            first = highest(above, parts[0], "arm" if is_arm else "leg")
            untwisted = [bone for bone in above if not any(w in tree.names[bone].lower() for w in ("twist", "roll"))]
            return first if first >= 0 else (untwisted or above)[-1], middle, last
        if limb := shape.limb_joints(tree, chain, is_arm, last):
            return limb
    return None


def _shaped_limbs(tree: Tree, meanings: list[Meaning]) -> list[Limb | None]:
    """The left and right legs, then the left and right arms."""
    chains = shape.limb_chains(tree)
    found = [
        shape.limb_joints(tree, chain, is_arm) for pair, is_arm in zip(chains or (), (False, True)) for chain in pair
    ]
    limbs = [limb for limb in found if limb]
    if len(limbs) < 4:
        return [None] * 4
    legs, arms = limbs[:2], limbs[2:]
    side = meanings[legs[0][0]].side
    if not (side == "Left" if side else shape.first_is_left(tree, legs, tree.fork(arms[0][0], arms[1][0]))):
        legs.reverse()
    hips, shoulders = (tree.heads[pair[0][0]] - tree.heads[pair[1][0]] for pair in (legs, arms))
    return [*legs, *(arms if hips @ shoulders > 0 else arms[::-1])]


def _trunk(tree: Tree, meanings: list[Meaning], limbs: dict[str, int]) -> dict[str, int]:
    thighs, arms = ([limbs[side + part] for side in SIDES] for part in ("UpLeg", "Arm"))
    chest, leg = tree.fork(*arms), tree.distance(limbs["LeftUpLeg"], limbs["LeftLeg"]) * 2
    from_seat = quat.length(tree.heads - tree.heads[thighs].mean(axis=0))[:, 0]
    head = next((bone for bone, said in enumerate(meanings) if said[:2] == ("", "Head")), -1)
    shoulders = tree.heads[arms].mean(axis=0)
    trunk = float(quat.length(shoulders - tree.heads[thighs].mean(axis=0))[0])
    found = {}
    if chest >= 0 and chest not in tree.path(thighs[0]):
        line = _line_to_head(tree, meanings, chest, arms, head)
        for side, arm in zip(SIDES, arms):
            between = tree.path(arm)[len(tree.path(chest)) : -1]
            named = [bone for bone in between if meanings[bone].part == "Shoulder"]
            found[f"{side}Shoulder"] = (named or between or [-1])[0]
    else:
        # Rigs exported for games often hang their limbs from the root; the spine is then the chain that rises highest.
        central = [
            bone
            for bone, said in enumerate(meanings)
            if not said.side and not said.end and from_seat[bone] < 1.4 * trunk
        ]
        rise = (tree.heads - shoulders) @ quat.normalized(shoulders - tree.heads[thighs[0]])
        line = tree.path(head if head >= 0 else max(central, key=rise.__getitem__, default=-1))
        chest = next((bone for bone in reversed(line) if rise[bone] < -0.04 * leg), -1)
    hips = tree.fork(*thighs, chest) if chest >= 0 else -1
    if hips < 0 or from_seat[hips] > 0.4 * leg:
        near = [bone for bone in (tree.fork(*thighs), *line) if bone >= 0 and from_seat[bone] < 0.4 * leg]
        hips = near[0] if near else hips
    if chest < 0:
        return {"Hips": hips}
    spine = [bone for bone in tree.path(chest) if bone not in tree.path(hips) and from_seat[bone] < 1.3 * trunk]
    if hips >= 0 and meanings[hips].part != "Hips":
        # Some rigs hang the legs from the first bone of the spine.
        pelvis = [bone for bone in tree.path(hips) if meanings[bone].part == "Hips" and from_seat[bone] < 0.4 * leg]
        hips = pelvis[-1] if pelvis else hips
    neck = line[line.index(chest) + 1 :]
    # Some rigs hang the collarbones from the neck.
    if len(spine) > 1 and meanings[chest].part == "Neck":
        neck.insert(0, spine.pop())
    found |= {"Hips": hips, **_spine(spine, from_seat / leg)}
    if neck:
        named = [
            bone for bone in neck[:-1] if meanings[bone].part == "Neck" and "dummy" not in tree.names[bone].lower()
        ]
        found |= {"Head": neck[-1], "Neck": (named or neck[:-1] or [-1])[0]}
    return found


def _line_to_head(tree: Tree, meanings: list[Meaning], chest: int, arms: list[int], head: int) -> list[int]:
    if head >= 0 and chest in tree.path(head):
        return tree.path(head)
    taken = {bone for arm in arms for bone in tree.path(arm)}
    up = quat.normalized(tree.heads[chest] - tree.heads[tree.path(chest)[-3:][0]])
    rise = (tree.heads - tree.heads[arms].mean(axis=0)) @ up
    branches = [child for child in tree.children[chest] if child not in taken]
    if not branches:
        return tree.path(chest)
    line = [max(branches, key=lambda branch: rise[[branch, *tree.below(branch)]].max())]
    # The head is where the chain fans out into a face, or the last joint before the crown.
    limit = 0.8 * tree.distance(*arms)
    while len(children := tree.children[line[-1]]) == 1 and not meanings[children[0]].end:
        if len(line) > 1 and (rise[children[0]] > limit or tree.lengths[children[0]] < 0.01 * limit):
            break
        line.append(children[0])
    return tree.path(line[-1])


def _spine(bones: list[int], heights: Array) -> dict[str, int]:
    """Three of them, evenly spread. The chest carries the arms, so a short spine fills from there."""
    if len(bones) <= 3:
        return dict(zip(((), ("Spine2",), ("Spine", "Spine2"), ("Spine", "Spine1", "Spine2"))[len(bones)], bones))
    wanted = np.array([0.3, 0.65]) * heights[bones[-1]]
    lower = min(combinations(bones[:-1][:20], 2), key=lambda two: np.abs(heights[list(two)] - wanted).sum())
    return dict(zip(("Spine", "Spine1", "Spine2"), (*lower, bones[-1])))


def _toes(tree: Tree, meanings: list[Meaning], foot: int) -> int:
    named = [bone for bone in tree.below(foot) if meanings[bone].part == "ToeBase"]
    if named:
        # Where every toe has its own bones, one of them would bend alone.
        return named[0] if sum(tree.parents[bone] not in named for bone in named) == 1 else -1
    ahead = [bone for bone in tree.chain(foot)[1:] if not meanings[bone].end and tree.lengths[bone]]
    return ahead[0] if ahead and len(tree.children[foot]) <= 2 else -1


def _fingers(tree: Tree, meanings: list[Meaning], side: str, hand: int) -> dict[str, int]:
    below = [bone for bone in tree.below(hand) if not meanings[bone].end]
    chains = {
        finger: [b for b in below if meanings[b].part == finger and (finger == "Thumb" or not meanings[b].palm)]
        for finger in FINGERS
    }
    if not any(chains.values()):
        tips = [bone for bone in below if not any(child in below for child in tree.children[bone])]
        paths = [tree.path(tip)[len(tree.path(hand)) :] for tip in tips]
        own = [[bone for bone in path if sum(bone in other for other in paths) == 1] for path in paths]
        fingers = [[bone for bone in path if not meanings[bone].palm] for path in own if len(path) > 1]
        if 3 <= len(fingers) <= 5 and all(fingers):
            chains = dict(zip(FINGERS, shape.finger_order(tree, hand, fingers)))
            for finger, chain in chains.items():
                # A fourth bone is in the palm if it is much the longest, and otherwise marks the tip.
                if finger != "Thumb" and len(chain) > 3 and tree.lengths[chain[1]] > tree.lengths[chain[0]]:
                    del chain[0]
    return {
        f"{side}Hand{finger}{number}": bone
        for finger, chain in chains.items()
        for number, bone in enumerate(chain[:3], 1)
    }
