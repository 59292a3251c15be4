"""The production bundle: all that a rehearsal needs, with no Blender data in it."""

from dataclasses import dataclass, field

from ..animations.body import Body
from ..animations.clip import Clip
from .ground_plan import GroundPlan


@dataclass(frozen=True)
class Role:
    slug: str
    name: str
    body: Body
    position: tuple[float, float, float] = (0.0, 0.0, 0.0)
    heading: float = 0.0


@dataclass(frozen=True)
class Line:
    role: str
    text: str


@dataclass(frozen=True)
class Bundle:
    title: str = "Untitled"
    production_id: str = ""
    roles: tuple[Role, ...] = ()
    plan: GroundPlan = field(default_factory=GroundPlan)
    gestures: dict[str, Clip] = field(default_factory=dict)  # the director's own; they outrank the library's
    variants: dict[str, tuple[str, ...]] = field(default_factory=dict)  # one button that picks among gestures
    lines: tuple[Line, ...] = ()
