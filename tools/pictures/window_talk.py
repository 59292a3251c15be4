"""A performer's microphone, the page that records the room, and the Microphones panel."""

import tempfile
from pathlib import Path

from _window import photograph, prepare, side_by_side
from browsing import chromium
from talking import microphone, paint, spoken, switch_on
from window import blender_window

_START = """
import webbrowser
opened = []
webbrowser.open = opened.append  # in place of the desktop's own browser
bpy.ops.theater.load_example(name="interview")
scene = bpy.context.scene
scene.theater.osc_port = scene.theater.web_port = 0
scene.theater_voices.record = scene.theater_voices.record_room = True
space.show_object_viewport_mesh = False
bpy.ops.theater.start_rehearsal()
"""

# A lone performer calls nobody, so no WebRTC runs.
with (
    tempfile.TemporaryDirectory() as folder,
    chromium(*microphone(spoken(Path(folder, "voice.wav")))) as phones,
    blender_window(1000, 700) as window,
):
    prepare(window, opened=["rehearse", "microphones"], shown=("rehearse", "microphones"))
    window.run(_START)
    status, (room_url,) = window.until("opened and (current.status, opened)")
    url = f"http://127.0.0.1:{status['local_port']}/"
    applicant = phones.cast(url, status["company_key"], "applicant", scale=1.5)
    applicant.locator(".open-talk:visible").click()
    applicant.locator("#talk-warning").wait_for()
    applicant.screenshot(path=Path(folder, "1.png"))
    applicant.keyboard.press("Escape")
    switch_on(applicant)
    paint(applicant)
    room = phones.open(room_url, scale=1.5)
    room.locator("#switch").click()
    window.until("current.status['talk']['room'] and current.status['talk']['microphones']")
    applicant.screenshot(path=Path(folder, "2.png"))
    applicant.keyboard.press("m")
    applicant.screenshot(path=Path(folder, "3.png"))
    room.screenshot(path=Path(folder, "4.png"))
    pictures = sorted(Path(folder).glob("*.png"))
    side_by_side(pictures, "talking.jpg")
    window.until("current.status['talk']['room'] and not current.status['talk']['unwarned']")
    photograph(window, "microphones.jpg", "256x325+541+82")
