"""Getting about the stage."""

from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ..world import World


class Movement:
    def __init__(self, world: "World") -> None:
        self._world = world
        self.verbs: dict[str, Callable[..., None]] = {}

    def step(self, dt: float) -> None: ...

    def restage(self) -> None: ...

    def stride(self, role: str, speed: float, heading: float) -> None:
        """A walking device's wish, in metres a second along a stage heading. It holds until changed."""

    def halt(self, role: str) -> None:
        """Drops whatever walk or errand the actor is on."""
