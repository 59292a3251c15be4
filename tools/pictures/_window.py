"""Photographs a real Blender window. Runs outside Blender, whose own screenshots are black on a virtual screen."""

import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from virtual_theater.cli.extension import PACKAGE

_PREPARE = """
from bl_ext.user_default.virtual_theater import registration
from bl_ext.user_default.virtual_theater.addon.live import current, session
bpy.data.batch_remove(bpy.data.objects)
scene, space = bpy.context.scene, bpy.context.space_data
scene.theater.osc_port = scene.theater.web_port = 0
space.overlay.show_overlays = space.show_region_toolbar = space.show_gizmo_navigate = False
"""
_ARRANGE = """
# A panel can only be opened or closed from Python by registering it anew.
panels = [c for module in registration.MODULES for c in module.CLASSES if issubclass(c, bpy.types.Panel)]
for panel in reversed(panels):
    if panel.is_registered:
        bpy.utils.unregister_class(panel)
for panel in panels:
    name = panel.__name__.removeprefix("THEATER_PT_")
    panel.bl_options = set() if name in {opened!r} else {{"DEFAULT_CLOSED"}}
    if name.startswith({shown!r}):
        bpy.utils.register_class(panel)
"""
# A picture in the manual should not show the address of the computer that made it.
_FACE_THE_STAGE = """
bpy.app.timers.unregister(session.tick)
current.status |= {"addresses": ["192.168.1.20"], "http_port": 8780, "osc_port": 9000, "trouble": "", "frozen": False}
space.show_object_viewport_mesh = True
view = space.region_3d
view.view_perspective, view.view_rotation = "PERSP", (0.76, 0.65, 0, 0)
view.view_location, view.view_distance = (1.0, 0, 1.2), 7.2
bpy.app.timers.register(session.tick, first_interval=600)
"""


def prepare(window: Any, opened: Sequence[str], shown: tuple[str, ...] = ("",)) -> None:
    """An empty scene, with only the panels whose names start as `shown` does."""
    window.run(_PREPARE)
    arrange_panels(window, opened, shown)


def arrange_panels(window: Any, opened: Sequence[str], shown: tuple[str, ...] = ("",)) -> None:
    window.run(_ARRANGE.format(opened=opened, shown=shown))
    window.show_theater_tab()


def face_the_stage(window: Any) -> None:
    """Holds a rehearsal still, and shows it from the house."""
    window.run(_FACE_THE_STAGE)


def side_by_side(pictures: Sequence[Path], name: str) -> None:
    sheet = ["-tile", "x1", "-geometry", "+12+12", "-background", "#d8d2dc", "-quality", "85"]
    subprocess.run(["montage", *pictures, *sheet, PACKAGE / "docs/images" / name], check=True)


def photograph(window: Any, name: str, crop: str) -> None:
    picture = PACKAGE / "docs/images" / name
    # With its timer gone, a rehearsal holds still for the slow redraws.
    window.run("current.running() and bpy.app.timers.unregister(session.tick)")
    window.run("bpy.context.preferences.system.viewport_aa = 'FXAA'")
    window.screenshot(picture)
    subprocess.run(["mogrify", "-crop", crop, "+repage", picture], check=True)
