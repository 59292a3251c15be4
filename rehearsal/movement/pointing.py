"""What a click in the view asks of an actor."""

from collections.abc import Sequence

from ...storyboards.commands import Value
from ...storyboards.ground_plan import GroundPlan, point
from .floor import Box, Boxes


def pointed_at(plan: GroundPlan, origin: Sequence[float], direction: Sequence[float]) -> tuple[Value, ...] | None:
    """The verb and its values for a ray: `sit` on a seat, or `move` to a platform or the floor. None for the sky."""

    def at_height(height: float) -> complex | None:
        along = (height - origin[2]) / direction[2] if direction[2] < -1e-6 else -1.0
        return point(origin) + along * point(direction) if along >= 0 else None

    for piece in sorted(
        plan.of_kind("seat", "platform").values(), key=lambda piece: -piece.position[2] - piece.size[2]
    ):
        at = at_height(piece.position[2] + piece.size[2])
        if at is not None and Boxes([Box.of(piece)]).margins(at)[0] <= 0:
            return ("sit", piece.slug) if piece.kind == "seat" else ("move", at.real, at.imag)
    at = at_height(0.0)
    return None if at is None else ("move", at.real, at.imag)
