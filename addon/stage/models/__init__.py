"""One function for each model of the catalogue. Each draws into a shape, at any width, depth and height."""

from collections.abc import Callable

from ..shapes import Shape
from . import cabinets, household, props, scenery, seats

DRAW: dict[str, Callable[[Shape, float, float, float], None]] = {
    draw.__name__: draw for module in (cabinets, household, props, scenery, seats) for draw in module.MODELS
}
