"""Any skeleton, as much of it as mapping needs."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .. import quat
from ..quat import Array


@dataclass(frozen=True, eq=False)
class Tree:
    names: Sequence[str]
    parents: Sequence[int]  # -1 for a root; parents come first
    heads: Array  # (bones, 3), in any unit and with any axis up
    tips: Array  # (bones, 3), the head again where the bone's far end is unknown
    forward: Array  # the way it probably faces, should its feet not show that

    @cached_property
    def children(self) -> list[list[int]]:
        children: list[list[int]] = [[] for _ in self.names]
        for bone, parent in enumerate(self.parents):
            if parent >= 0:
                children[parent].append(bone)
        return children

    @cached_property
    def lengths(self) -> list[float]:
        """From each bone's parent to it."""
        parents = np.array(self.parents)
        return (quat.length(self.heads - self.heads[parents])[:, 0] * (parents >= 0)).tolist()

    @cached_property
    def reach(self) -> list[float]:
        """The length of the longest chain that starts at each bone."""
        reach = [0.0] * len(self.names)
        for bone in reversed(range(len(reach))):
            reach[bone] = max((self.lengths[child] + reach[child] for child in self.children[bone]), default=0.0)
        return reach

    def distance(self, first: int, second: int) -> float:
        return float(quat.length(self.heads[first] - self.heads[second])[0])

    def path(self, bone: int) -> list[int]:
        """From the root down to the bone."""
        path = []
        while bone >= 0:
            path.append(bone)
            bone = self.parents[bone]
        return path[::-1]

    def chain(self, bone: int) -> list[int]:
        """The longest chain that starts at the bone."""
        chain = [bone]
        while children := self.children[chain[-1]]:
            chain.append(max(children, key=lambda child: self.lengths[child] + self.reach[child]))
        return chain

    def below(self, bone: int) -> list[int]:
        found = list(self.children[bone])
        for descendant in found:
            found += self.children[descendant]
        return found

    def fork(self, *bones: int) -> int:
        """The lowest bone that carries all of these, or -1."""
        shared = [level[0] for level in zip(*map(self.path, bones)) if len(set(level)) == 1]
        return shared[-1] if shared else -1
