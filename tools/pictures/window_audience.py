"""The spectator's page, the performer's view, and the director's Audience panel, during the interview."""

import tempfile
from pathlib import Path

from _window import face_the_stage, photograph, prepare, side_by_side
from browsing import LANDSCAPE, PORTRAIT, chromium, draw, turn
from serving import eventually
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
    face_the_stage(window)
    phones.hang_up()
    photograph(window, "audience_panel.jpg", "1150x620+4+80")
