"""How Solid view shows the stage."""

from typing import Any


def solid_look(shading: Any) -> None:
    """For a viewport, or for `scene.display.shading`. Culling makes the walls see-through from behind."""
    shading.show_backface_culling = True
