"""How performers' own OSC layouts and trackers map onto the cast."""

from dataclasses import dataclass

from .choices import TRACKED_PARTS, VMC_PORT

Axis = tuple[float, float, float]  # what a control sends at its low end, at rest, and at its high end


@dataclass(frozen=True)
class Binding:
    """One learned control. It gives no right: its sender must still hold the role."""

    sender: str  # an IP address
    address: str
    role: str
    verb: str
    name: str = ""
    prefix: tuple[str | float, ...] = ()  # the arguments that tell this control from others at its address
    axes: tuple[Axis, ...] = ()  # for the arguments after those; a button is off at the low end
    gradual: bool = False  # a fader or a pad, not a button
    swapped: bool = False  # a pad that sends y first


@dataclass(frozen=True)
class Tracker:
    role: str
    parts: tuple[str, ...] = TRACKED_PARTS
    sender: str = ""  # this computer, if empty
    port: int = VMC_PORT


@dataclass(frozen=True)
class Controls:
    bindings: tuple[Binding, ...] = ()
    trackers: tuple[Tracker, ...] = ()
