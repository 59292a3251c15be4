"""The production bundle: all that a rehearsal needs, with no Blender data in it."""

from dataclasses import dataclass, field, replace

from ..animations.body import Body
from ..animations.clip import Clip
from .blocking.model import Score
from .controls import Controls
from .ground_plan import GroundPlan
from .markup.model import Correction, Term
from .rules import Rules
from .voices import Voices


@dataclass(frozen=True)
class Role:
    slug: str
    name: str
    body: Body
    position: tuple[float, float, float] = (0.0, 0.0, 0.0)
    heading: float = 0.0
    mode: str = "hybrid"  # or "manual" or "automatic": how much the actor does unasked
    liveliness: float = 0.5  # from 0 to 1: how much the hands join in speech


@dataclass(frozen=True)
class Bundle:
    title: str = "Untitled"
    production_id: str = ""
    roles: tuple[Role, ...] = ()
    plan: GroundPlan = field(default_factory=GroundPlan)
    gestures: dict[str, Clip] = field(default_factory=dict)  # the director's own; they outrank the library's
    variants: dict[str, tuple[str, ...]] = field(default_factory=dict)  # one button that picks among gestures
    score: Score = field(default_factory=Score)
    settings: dict[str, GroundPlan] = field(default_factory=dict)  # each scene's own set; the play opens in the first
    setting: str = ""  # the one that `plan` is
    looks: tuple[str, ...] = ()  # what stage cues may name
    cameras: tuple[str, ...] = ()
    sounds: tuple[str, ...] = ()
    has_curtain: bool = False
    boards: tuple[tuple[float, float], ...] = ()  # the convex part of the floor that the audience sees
    seats: tuple[tuple[tuple[float, float, float], ...], ...] = ()  # the spectators' eyes, row by row
    seed: int = 0  # of all that actors do unasked
    terms: tuple[Term, ...] = ()  # the domain knowledge
    corrections: tuple[Correction, ...] = ()  # of the marks on lines
    controls: Controls = field(default_factory=Controls)
    rules: Rules = field(default_factory=Rules)
    voices: Voices = field(default_factory=Voices)

    def in_setting(self, name: str) -> "Bundle":
        """Unchanged if it has no setting of that name."""
        if name == self.setting or name not in self.settings:
            return self
        return replace(self, setting=name, plan=self.settings[name])
