"""Starting and ending gestures."""

from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ..world import World


class Gesturing:
    def __init__(self, world: "World") -> None:
        self._world = world
        self.verbs: dict[str, Callable[..., None]] = {}

    def step(self, dt: float) -> None: ...

    def restage(self) -> None: ...

    def release(self, role: str) -> None:
        """Ends the actor's gestures."""

    def names(self) -> list[str]:
        """Every gesture that can be played: the director's, then the library's."""
        return []
