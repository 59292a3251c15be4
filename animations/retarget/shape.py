"""Finds limbs by their shape, for bones whose names say nothing. It goes by lengths, so the pose hardly matters."""

from itertools import combinations

import numpy as np

from .. import quat
from .tree import Tree

Chains = tuple[list[int], list[int]]


def _pairs(tree: Tree) -> list[tuple[float, int, Chains]]:
    """Sibling chains that mirror each other: their length, their fork, and the chains. Longest first."""
    pairs = []
    for fork, children in enumerate(tree.children):
        limbs = [child for child in children if len(tree.chain(child)) >= 3]
        limbs = sorted(limbs, key=tree.reach.__getitem__, reverse=True)[:12]
        sizes = {limb: len(tree.below(limb)) for limb in limbs}
        for first, second in combinations(limbs, 2):
            long, short = tree.reach[first], tree.reach[second]
            alike = abs(sizes[first] - sizes[second]) <= 0.25 * max(sizes[first], sizes[second])
            if alike and short > 0.85 * long:
                pairs.append((short - 3 * (long - short), fork, (tree.chain(first), tree.chain(second))))
    return sorted(pairs, key=lambda pair: -pair[0])


def limb_chains(tree: Tree) -> tuple[Chains, Chains] | None:
    """Both legs and both arms, from the trunk outward, in no order of sides."""
    pairs = _pairs(tree)
    if not pairs:
        return None
    long = [pair for pair in pairs if pair[0] > 0.4 * pairs[0][0]]
    # Long hair also comes in pairs, but it hangs further from the root than arms do.
    forks = sorted({fork for _, fork, _ in long}, key=lambda fork: len(tree.path(fork)))[:2]
    if len(forks) < 2:
        return None
    legs, arms = (next(chains for _, fork, chains in long if fork == wanted) for wanted in forks)
    if forks[0] not in tree.path(forks[1]) and len(tree.below(forks[0])) > len(tree.below(forks[1])):
        return arms, legs
    return legs, arms


def limb_joints(tree: Tree, chain: list[int], is_arm: bool, last: int = -1) -> tuple[int, int, int] | None:
    """The hip, knee and ankle, or the shoulder, elbow and wrist, among a chain's bones. `last` is given if known."""
    chain = chain[:16]
    along = dict(zip(chain, np.cumsum([tree.lengths[bone] for bone in chain]).tolist()))
    whole = along[chain[-1]]
    if is_arm and last < 0:
        last = next((bone for bone in chain[2:] if len(tree.children[bone]) >= 4), -1)
    # Usual shares of the limb's length: what leads up to it, and at most what follows it.
    lead, most_beyond = (0.4, 0.45) if is_arm else (0.15, 0.3)

    def misfit(joints: tuple[int, int, int]) -> float:
        upper, lower = tree.distance(*joints[:2]), tree.distance(*joints[1:])
        if min(upper, lower) < 0.05 * whole or last not in (-1, joints[2]):
            return np.inf
        limb, beyond = upper + lower, whole - along[joints[2]]
        bend = (along[joints[2]] - along[joints[0]]) / limb - 1
        return (
            2 * abs(upper / limb - 0.52)
            + 0.5 * abs(along[joints[0]] / limb - lead)
            + max(beyond / limb - most_beyond, 0.0)
            + 5 * bend
            + 0.02 * chain.index(joints[2])
            + 0.1 * any(len(tree.children[b]) > 1 for b in chain[chain.index(joints[1]) + 1 : chain.index(joints[2])])
        )

    best = min(combinations(chain, 3), key=misfit, default=None)
    return best if best and misfit(best) < np.inf else None


def first_is_left(tree: Tree, legs: list[tuple[int, int, int]], chest: int) -> bool:
    """Toes point forward."""
    hips = tree.heads[[leg[0] for leg in legs]]
    ahead = quat.cross(hips[0] - hips[1], tree.heads[chest] - hips.mean(axis=0))
    ends = [tree.chain(ankle)[-1] for _, _, ankle in legs]
    toes = sum(
        (tree.tips if end == ankle else tree.heads)[end] - tree.heads[ankle] for end, (_, _, ankle) in zip(ends, legs)
    )
    shown = quat.dot(quat.normalized(ahead), np.asarray(toes))[0]
    return bool((shown if abs(shown) > 0.05 * tree.distance(*legs[0][:2]) else ahead @ tree.forward) > 0)


def finger_order(tree: Tree, hand: int, fingers: list[list[int]]) -> list[list[int]]:
    """From the thumb across the hand. The thumb's knuckles are nearest to the wrist."""

    def knuckles(finger: list[int]) -> list[int]:
        return finger[-3:-1] or finger

    thumb = min(fingers, key=lambda finger: np.mean([tree.distance(hand, bone) for bone in knuckles(finger)]))
    others = [finger for finger in fingers if finger is not thumb]
    return [thumb, *sorted(others, key=lambda finger: tree.distance(knuckles(thumb)[0], knuckles(finger)[0]))]
