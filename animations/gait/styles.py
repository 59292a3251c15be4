"""Ways of walking. Importing this costs nothing, so menus can list them."""

from typing import NamedTuple


class Style(NamedTuple):
    summary: str
    speed: float  # metres a second, for an average adult on an errand
    facing: float | None = 0.0  # radians from the way it goes; None keeps the heading


STYLES = {
    "normal": Style("An everyday walk", 1.2),
    "brisk": Style("Quick and upright, with swinging arms", 1.65),
    "weary": Style("Slow and stooped, with dragging feet", 0.65),
    "drunk": Style("Weaving and swaying, with the feet wide apart", 0.75),
    "run": Style("A run", 2.8),
    "backward": Style("Walk backward", 0.6, 3.141592653589793),
    "sidestep": Style("Keep facing the same way, stepping sideways or back as needed", 0.8, None),
}

# The styles that also change the body's bearing. Each is a field of the state, from 0 to 1.
MANNERS = ("brisk", "weary", "drunk")
