"""What the processes agree on."""

import json
from typing import Any

import numpy as np

from ...animations.body import Body
from ...animations.reference import REFERENCE
from ...storyboards.bundle import Bundle, Role
from ...storyboards.ground_plan import GroundPlan, Piece

PERFORMERS, PAGES, BLENDERS = 100, 90, 10
ARRIVAL, SECONDS = 6.0, 36.0  # for everyone to connect, and then of measuring
HALF_WIDTH = 18.0


def company() -> Bundle:
    """No two bodies are alike, so every actor's first use of a gesture has it fitted. There is furniture to avoid."""
    bodies = (Body(REFERENCE.joints * scale, REFERENCE.tips * scale) for scale in np.linspace(0.9, 1.1, PERFORMERS))
    roles = (
        Role(f"a{n}", f"A{n}", body, (n % 10 * 3 - 13.5, n // 10 * 3 - 13.5, 0.0)) for n, body in enumerate(bodies)
    )
    places = [(x, y, 0.0) for x in (-12.0, -3.0, 3.0, 12.0) for y in (-9.0, 0.0, 9.0)]
    tables = tuple(Piece(f"table_{n}", "obstacle", at, size=(1.2, 0.7, 0.75)) for n, at in enumerate(places))
    outline = tuple((x * HALF_WIDTH, y * HALF_WIDTH) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1)))
    return Bundle("Bench", "bench", tuple(roles), plan=GroundPlan(outline, tables))


def report(found: dict[str, Any]) -> None:
    print(json.dumps(found), flush=True)
