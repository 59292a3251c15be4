"""One moment of a rehearsal in four places, and the panel of the Blender that has joined it."""

import subprocess
import tempfile
from pathlib import Path

from _window import photograph
from apart import Company, company, rehearse
from browsing import draw
from virtual_theater.cli.extension import PACKAGE
from window import Window

_RENDER = """
space.show_object_viewport_mesh, space.region_3d.view_perspective = True, "CAMERA"
render, camera = bpy.context.scene.render, bpy.context.scene.camera.data
render.resolution_x, render.resolution_y, render.resolution_percentage, render.filepath = 750, 342, 100, {!r}
camera.lens, camera.shift_y = camera.lens * 1.7, -0.085
bpy.ops.render.opengl(write_still=True)
camera.lens, camera.shift_y = camera.lens / 1.7, 0
space.show_object_viewport_mesh = False
"""
_TITLES = ("The director's Blender", "A performer's Blender", "A performer's phone", "A spectator's browser")


def four_places(everyone: Company, scratch: Path) -> None:
    everyone.director.run("current.command('', 'freeze')")  # off again, since it covers the pages with a notice
    everyone.visitor.until("not current.status['frozen']")
    files = [scratch / f"{number}.png" for number in range(4)]
    for window, file in zip((everyone.director, everyone.visitor), files):
        window.run(_RENDER.format(str(file)))
    for page, canvas, file in zip((everyone.performer, everyone.spectator), ("#sight", "#picture"), files[2:]):
        page.evaluate("window.painting = true")
        draw(page, 0.5, canvas)
        page.screenshot(path=file, timeout=0)
        page.evaluate("window.painting = false")
    labelled = [part for title, file in zip(_TITLES, files) for part in ("-label", title, file)]
    sheet = ["-font", "DejaVu-Sans", "-tile", "2x", "-geometry", "+8+8", "-background", "#d8d2dc", "-quality", "85"]
    subprocess.run(["montage", "-pointsize", "18", *labelled, *sheet, PACKAGE / "docs/images/apart.jpg"], check=True)


def panel(visitor: Window) -> None:
    visitor.open_panels("join")
    visitor.show_theater_tab()
    visitor.run("bpy.app.timers.unregister(visit.tick); current.message = ''; space.show_region_toolbar = False")
    visitor.run("space.show_object_viewport_mesh = True")
    photograph(visitor, "join.jpg", "900x620+4+80")


with tempfile.TemporaryDirectory() as folder, company(Path(folder), (1100, 800), "FULL") as four:
    rehearse(four)
    four_places(four, Path(folder))
    panel(four.visitor)
