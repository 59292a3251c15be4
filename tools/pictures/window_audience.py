"""The spectator's page, the performer's view, and the director's Audience panel, during the interview."""

import subprocess
import tempfile
from pathlib import Path

from _window import photograph, prepare
from browsing import LANDSCAPE, PORTRAIT, chromium, draw, turn
from serving import eventually
from virtual_theater.cli.extension import PACKAGE
from window import blender_window

_START = """
bpy.ops.theater.load_example(name="interview")
scene = bpy.context.scene
scene.theater.osc_port = scene.theater.web_port = 0
space.show_object_viewport_mesh = False
bpy.ops.theater.start_rehearsal()
bpy.ops.theater.invite_audience()
"""
_LINE = "Good morning. I have come about the job, and I am told that there is only the one."
# A picture in the manual should not show the address of the computer that made it.
_POSE = """
bpy.app.timers.unregister(session.tick)
current.status |= {"addresses": ["192.168.1.20"], "http_port": 8780, "frozen": False}
space.show_object_viewport_mesh = True
view = space.region_3d
view.view_perspective, view.view_rotation = "PERSP", (0.76, 0.65, 0, 0)
view.view_location, view.view_distance = (1.0, 0, 1.2), 7.2
bpy.app.timers.register(session.tick, first_interval=600)
"""


def side_by_side(pictures: list[Path], name: str) -> None:
    sheet = ["-tile", "x1", "-geometry", "+12+12", "-background", "#d8d2dc", "-quality", "85"]
    subprocess.run(["montage", *pictures, *sheet, PACKAGE / "docs/images" / name], check=True)


with blender_window(1400, 800) as window, chromium() as phones, tempfile.TemporaryDirectory() as folder:
    shots = [Path(folder, f"{number}.png") for number in range(4)]
    prepare(window, opened=["rehearse", "audience"], shown=("rehearse", "audience"))
    window.run(_START)
    window.until("current.house_open")
    status = window.run("current.status")
    url = f"http://127.0.0.1:{status['local_port']}/"
    window.run("current.command('applicant', 'goto', 'center')")
    page = phones.open(f"{url}watch", status["audience_key"], size=(1100, PORTRAIT[1]))
    eventually(lambda: page.evaluate("wanted.length"), 300)  # Blender makes the scenery first
    page.locator("#open-more").click()
    page.locator("#name").fill("Sam")
    page.locator("#volunteer").check()
    page.keyboard.press("Escape")
    window.run(f"current.command('applicant', 'emotion', 'happy'); current.command('applicant', 'say', {_LINE!r})")
    page.locator("#subtitles p").wait_for()
    window.run("current.command('', 'freeze')")
    page.evaluate("document.querySelector('#aside').hidden = true")
    for shot, size, view in ((shots[0], None, "The whole stage"), (shots[1], PORTRAIT, "Close-up")):
        if size:
            turn(page, size)
        page.locator("#open-views").click()
        page.get_by_role("button", name=view).click()
        draw(page)
        page.mouse.move(5, 5)
        page.screenshot(path=shot, timeout=120_000)
    side_by_side(shots[:2], "audience.jpg")

    window.run("current.command('', 'freeze'); current.command('applicant', 'understudy')")
    actor = phones.cast(url, status["company_key"], "applicant")
    actor.locator("#next-view").click()
    draw(actor, canvas="#sight")
    actor.screenshot(path=shots[2])
    turn(actor, LANDSCAPE)
    actor.locator("#next-view").click()
    window.run("current.command('applicant', 'gesture', 'plead')")
    actor.wait_for_timeout(700)
    window.run("current.command('', 'freeze')")
    actor.evaluate("document.querySelector('#held-up').style.visibility = 'hidden'")
    draw(actor, canvas="#sight")
    actor.screenshot(path=shots[3])
    side_by_side(shots[2:], "audience_performer.jpg")

    for _ in range(2):
        phones.open(f"{url}watch", status["audience_key"])
    window.until("current.status['house']['size'] == 3")
    page.evaluate("setInterval(() => document.querySelector('#applaud').click(), 600)")
    window.until("current.status['house']['applause']")
    window.run(_POSE)
    phones.hang_up()
    photograph(window, "audience_panel.jpg", "1150x620+4+80")
