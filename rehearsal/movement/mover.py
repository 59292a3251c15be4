"""One actor's notes: where it is, and what it is trying to do."""

import math
from collections.abc import Generator
from dataclasses import dataclass, field

from ...animations.gait.curves import AVERAGE_LEG
from ...animations.gait.styles import STYLES
from ...animations.quat import Array
from ...storyboards.ground_plan import Piece

# An errand runs a little at each step of the world, setting its actor's wishes, and fails with TheaterError.
Errand = Generator[None, None, None]


@dataclass
class Control:
    """A pad's or a walking device's wish, which holds until it is changed or `until` passes."""

    velocity: complex
    until: float
    heading: float | None = None  # a device also says which way to face


@dataclass
class Perch:
    """A seat that an actor has claimed, and how far down onto it the actor is."""

    seat: Piece
    height: float  # of the cushion, above the feet
    hips: complex  # the floor under them, once seated
    feet: complex
    entry: complex  # where the actor stands before and after: at `feet`, unless a table leaves no room
    progress: float = 0.0
    sitting: bool = False  # which way it is going


@dataclass(eq=False)
class Mover:
    slug: str
    name: str
    row: int
    leg: float
    feet: Array  # of footwork.FEET
    at: complex = 0j  # between the feet
    heading: float = 0.0
    velocity: complex = 0j
    spin: float = 0.0
    dodge: complex = 1 + 0j
    style: str = "normal"
    mood: float = 1.0  # an emotion quickens or slows the walk
    held: bool = False
    control: Control | None = None
    errand: Errand | None = None
    route: list[complex] = field(default_factory=list)
    perch: Perch | None = None
    partner: "Mover | None" = None  # the one whom it may come close to
    pressing: int = 0  # steps for which it claims the right of way
    attending: bool = False  # its errand is only to wait for its partner
    yielding: bool = False  # its errand is only to make room, or to turn to someone
    sudden: bool = False  # a device's speed is smooth already, and is followed at once

    # Wishes last for one step.
    wish: complex = 0j
    bend: complex = 1  # the factor by which its route will soon have turned that wish
    room: float = math.inf  # the length of the way that is left
    face: float | None = None  # None faces the way it goes
    squeezing: bool = False  # between a chair and a table, closer than it otherwise goes
    blunt: bool = False  # in a jam, it does not steer round others
    reaching: bool = False

    def rest(self) -> None:
        self.wish, self.bend, self.room, self.face = 0j, 1, math.inf, None
        self.squeezing = self.blunt = self.reaching = False
        self.pressing = max(self.pressing - 1, 0)

    @property
    def cruise(self) -> float:
        return STYLES[self.style].speed * self.mood * math.sqrt(self.leg / AVERAGE_LEG)

    @property
    def seated(self) -> bool:
        return self.perch is not None and (self.perch.progress > 0 or self.perch.sitting)

    @property
    def hips(self) -> complex:
        if self.perch is None or not self.perch.progress:
            return self.at
        back = min(self.perch.progress / 0.85, 1.0)
        return self.at + (self.perch.hips - self.perch.feet) * back * back * (3 - 2 * back)

    @property
    def middle(self) -> complex:
        """What others keep away from: the knees of someone sitting count too."""
        return (self.at + self.hips) / 2

    @property
    def still(self) -> bool:
        if self.perch and self.perch.progress != self.perch.sitting:
            return False
        return (
            abs(self.velocity) < 0.02
            and abs(self.spin) < 0.1
            and bool(self.feet["beat"] >= 1 and min(self.feet["cycle"]) >= 1)
        )

    def turn_to(self, heading: float) -> float:
        return math.remainder(heading - self.heading, math.tau)

    def head_for(self, goal: complex, left: float, speed: float) -> None:
        """Wishes to go toward `goal`, slowing in time to stop after `left` metres."""
        way = goal - self.at
        self.wish = way / (abs(way) + 1e-9) * min(speed, math.sqrt(2.6 * left), 6.0 * left)
        self.room = left
