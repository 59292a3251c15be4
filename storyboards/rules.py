"""Props with rules, and the house rules round them, as data."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Effect:
    when: str
    emotion: str = ""
    gesture: str = ""
    remarks: tuple[str, ...] = ()  # taken in turn
    gait: str = ""


@dataclass(frozen=True)
class State:
    name: str
    off: bool = False  # nothing to enjoy, and passed over by a change that names no state
    sound: str = ""  # played over and over
    shows: str = ""  # an object that is seen only in this state


@dataclass(frozen=True)
class Who:
    """Only these roles, or everyone but them."""

    only: bool = False
    roles: tuple[str, ...] = ()

    def admits(self, role: str) -> bool:
        return (role in self.roles) == self.only


@dataclass(frozen=True)
class PropRule:
    """A prop with states is enjoyed from within its reach. One without is picked up, used and put back."""

    prop: str
    states: tuple[State, ...] = ()
    users: Who = Who()
    changers: Who = Who()
    capacity: int = 0  # how many may enjoy it at once; 0 for any number
    reach: float = 3.0
    remote: bool = False  # changed from anywhere, not at its controls
    limit: int = 0  # uses that an actor can take; 0 for any number
    effects: tuple[Effect, ...] = ()


@dataclass(frozen=True)
class Rules:
    props: tuple[PropRule, ...] = ()
    posted: tuple[str, ...] = ()  # roles that stay where they open
    talking_reach: float = 2.0
    effects: tuple[Effect, ...] = ()
