"""Keeps the company's place in the script."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from ..errors import TheaterError
from ..storyboards.commands import Command

if TYPE_CHECKING:
    from .world import World


class Prompter:
    def __init__(self, world: "World") -> None:
        self._world = world
        self.place = 0  # the next line to be spoken
        self.verbs: dict[str, Callable[..., None]] = {"line": self._speak, "go": self._speak, "back": self._back}

    def _speak(self, role: str) -> None:
        """That role's next line, or anyone's for the director."""
        lines = self._world.bundle.lines
        place = next((at for at in range(self.place, len(lines)) if role in ("", lines[at].role)), None)
        if place is None:
            raise TheaterError(f"The script has no more lines for {role or 'anyone'}. Go back, or use 'say'.")
        self.place = place + 1
        self._world.obey(Command(lines[place].role, "say", (lines[place].text,)), "world")

    def _back(self, _role: str) -> None:
        self.place = max(self.place - 1, 0)

    def step(self, dt: float) -> None:
        """The script waits for its performers."""

    def restage(self) -> None:
        self.place = min(self.place, len(self._world.bundle.lines))
