"""Walking in place: hip angles in, a stride out."""

from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ..world import World


class Walkers:
    def __init__(self, world: "World") -> None:
        self._world = world
        self.verbs: dict[str, Callable[..., None]] = {}

    def step(self, dt: float) -> None: ...

    def restage(self) -> None: ...
