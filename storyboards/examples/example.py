"""What an example play is made of."""

import importlib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ..names import known
from . import NAMES


@dataclass(frozen=True)
class Placed:
    """An actor, or a piece of furniture."""

    name: str
    position: tuple[float, float, float]
    degrees: float = 0.0  # its heading
    model: str = ""
    look: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Demonstration:
    """What the scripted performers of `theater demo` do."""

    seconds: float
    messages: tuple[tuple[Any, ...], ...]  # when, an address under /theater/, and its values
    walker: str  # the role that wears the walking device
    march: tuple[tuple[float, float, float], ...]  # seconds, steps a minute, compass heading


@dataclass(frozen=True)
class Example:
    name: str
    title: str
    furniture: tuple[Placed, ...]
    cast: tuple[Placed, ...]
    demonstration: Demonstration

    @property
    def script(self) -> str:
        return Path(__file__).with_name(f"{self.name}.fountain").read_text("utf-8")


def example(name: str) -> Example:
    return importlib.import_module(f".{known('example', name, NAMES)}", __package__).EXAMPLE
