"""The phones' screens, and the director's Blender, during the interview."""

import tempfile
from pathlib import Path

from _window import face_the_stage, photograph, prepare, side_by_side
from browsing import chromium
from window import blender_window

_START = """
from bl_ext.user_default.virtual_theater.rehearsal.admission.keys import Keys
bpy.ops.theater.load_example(name="interview")
scene = bpy.context.scene
scene.theater.osc_port = scene.theater.web_port = 0
space.show_object_viewport_mesh = False
bpy.ops.theater.start_rehearsal()
"""

with blender_window(1400, 1000) as window, chromium() as phones, tempfile.TemporaryDirectory() as folder:
    prepare(window, opened=["rehearse", "phones", "company"], shown=("rehearse", "phone", "company", "screen"))
    window.run(_START)
    status, directors_key = window.run("current.status, Keys(current.session.production_id).director")
    url, key = f"http://127.0.0.1:{status['http_port']}/", status["company_key"]
    applicant = phones.cast(url, key, "applicant", "Maya", scale=1.5)
    judge = phones.open(url, key, scale=1.5)
    judge.locator("#casting .my-name").fill("Jo")
    judge.screenshot(path=Path(folder, "1.png"))
    judge.locator("#roles [data-role=evaluator_1]").click()
    director = phones.open(url, directors_key, scale=1.5)
    phones.open(url).locator("#door .my-name").fill("Sam")
    director.locator("[data-verb=go]").click()
    applicant.locator("#prompter.now").wait_for()
    applicant.locator("#gestures [data-gesture=wave]").click()
    applicant.wait_for_timeout(500)
    for number, page in enumerate((applicant, judge, director), start=2):
        page.screenshot(path=Path(folder, f"{number}.png"))
    side_by_side(sorted(Path(folder).iterdir()), "phones.jpg")

    window.run("bpy.ops.theater.invite_phones(); current.code_shown = False")
    window.run("current.command('applicant', 'gesture', 'cross_arms'); current.command('applicant', 'line')")
    window.until("current.session.speaking() and not current.command('', 'freeze')")
    window.until("current.status['frozen']")
    face_the_stage(window)
    phones.hang_up()
    photograph(window, "desk.jpg", "1150x820+4+80")
