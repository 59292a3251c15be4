"""What an example play is made of."""

import importlib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ..names import known
from ..rules import Rules
from . import ABOUT, NAMES
from .tunes import Tune


@dataclass(frozen=True)
class Placed:
    """An actor, or a piece of furniture."""

    name: str
    position: tuple[float, float, float]
    degrees: float = 0.0  # its heading
    model: str = ""
    look: dict[str, Any] = field(default_factory=dict)
    size: tuple[float, float, float] | None = None
    automatic: bool = False


@dataclass(frozen=True)
class Picture:
    """Flat shapes on a television's screen."""

    name: str
    television: str
    rectangles: tuple[tuple[str, float, float, float, float], ...]  # a finish; left, right, bottom, top from 0 to 1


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
    furniture: tuple[Placed, ...]
    cast: tuple[Placed, ...]
    demonstration: Demonstration
    rules: Rules = field(default_factory=Rules)
    pictures: tuple[Picture, ...] = ()
    tunes: tuple[Tune, ...] = ()

    @property
    def title(self) -> str:
        return ABOUT[self.name][0]

    @property
    def script(self) -> str:
        return Path(__file__).with_name(f"{self.name}.fountain").read_text("utf-8")


def look(sex: float, age: int, height: float, skin: str, hair: str, hair_color: str, **rest: Any) -> dict[str, Any]:
    """Leaves no hat or beard to chance."""
    plain = {"hat": "NONE", "beard": False, "moustache": False, "glasses": False, "apron": False, "bottom": "TROUSERS"}
    return plain | dict(sex=sex, age=age, height=height, skin_color=skin, hair=hair, hair_color=hair_color, **rest)


def example(name: str) -> Example:
    return importlib.import_module(f".{known('example', name, NAMES)}", __package__).EXAMPLE
