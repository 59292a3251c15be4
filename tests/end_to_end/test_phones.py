"""Six phones and an OSC client play the interview against a real Blender window."""

import subprocess
import time
from pathlib import Path

import pytest
from browsing import LANDSCAPE, Fingers, chromium
from playwright.sync_api import expect
from virtual_theater.rehearsal.takes.reading import read_events
from window import blender_window

PREPARE = """
from bl_ext.user_default.virtual_theater.addon.live import current, overlay
from bl_ext.user_default.virtual_theater.rehearsal.admission.keys import Keys
bpy.ops.theater.load_example(name="interview")
scene = bpy.context.scene
bpy.context.space_data.overlay.show_overlays = bpy.context.space_data.show_gizmo = False
scene.theater.osc_port = scene.theater.web_port = 0
bpy.ops.theater.start_rehearsal()
bpy.ops.theater.invite_phones()
def joint(actor, name):
    stand_in = bpy.data.objects["~" + actor]
    return stand_in.matrix_world @ stand_in.pose.bones[name].head
def press(key, window=0, **more):
    for kind, value in (("MOUSEMOVE", "NOTHING"), (key, "PRESS"), (key, "RELEASE")):
        bpy.context.window_manager.windows[window].event_simulate(kind, value, x=150, y=250, **more)
"""


def assemble(window, phones):
    """Returns the pages by role, the director's page, and the OSC client, who is the third evaluator."""
    window.draw_lightly()
    window.run(PREPARE)
    window.until("current.status['invited'] and current.code_shown")
    status, directors_key = window.run("current.status, Keys(current.session.production_id).director")
    url, key = f"http://127.0.0.1:{status['http_port']}/", status["company_key"]
    pages = {
        "interviewer": phones.cast(url, key, "interviewer", "Ada"),
        "applicant": phones.cast(url, key, "applicant", "Maya", size=LANDSCAPE),
        "evaluator_1": phones.cast(url, key, "evaluator_1", "Jo"),
    }
    director, early, late = phones.open(url, directors_key), phones.cast(url, key, "evaluator_2"), phones.open(url)
    (visitor,) = window.until("current.status['door']")
    window.show_theater_tab()
    window.run("bpy.context.space_data.show_region_ui = False")  # it has been drawn once, with the door and the code
    window.run(f"bpy.ops.theater.admit(sender={visitor['sender']!r}, asked='evaluator_2')")
    expect(early.locator("#casting")).to_be_visible()
    expect(late.locator("#my-roles")).to_contain_text("Evaluator 2")

    def oscsend(address, *values):
        command = ["oscsend", "127.0.0.1", str(status["osc_port"]), f"/theater/evaluator_3/{address}", *values]
        subprocess.run(command, check=True)

    oscsend("emotion/cunning")
    return pages | {"evaluator_2": late}, director, oscsend


def perform(pages, oscsend, finished, seconds=120):
    """Each performer does only what their phone shows."""
    deadline = time.monotonic() + seconds
    while not finished():
        assert time.monotonic() < deadline
        for role, page in pages.items():
            told = page.evaluate("document.getElementById('announcer').textContent")
            if "Pick a score" in told:
                page.locator("#show-score").tap()
                if role == "evaluator_1":
                    oscsend("cards", "i", "31")
            elif told:
                page.evaluate("document.querySelectorAll('#business :not(.done)').forEach(one => one.click())")
                page.locator("#speak").tap()
            if told:
                expect(page.locator("#announcer")).not_to_have_text(told)
        time.sleep(0.05)


@pytest.mark.once
def test_six_phones_and_an_osc_client_play_the_interview():
    with blender_window(700, 500, ["--enable-event-simulate"]) as window, chromium() as phones:
        pages, director, oscsend = assemble(window, phones)
        expect(director.locator("#holders [data-role=evaluator_3]")).to_contain_text("This computer")
        before = window.run("joint('Applicant', 'Hips').y")
        thumb = Fingers(pages["applicant"])
        thumb.press("#walk", 0, -0.4)
        window.until(f"joint('Applicant', 'Hips').y < {before} - 0.2")
        thumb.lift("#walk")

        beats = window.run("[beat.text for beat in current.session.bundle.score.beats]")
        first = next(number for number, text in enumerate(beats) if "Judges?" in text)
        window.run(f"current.command('', 'restart', {first + 1})")
        director.get_by_role("button", name="GO", exact=True).tap()
        window.until("current.status['play']['waiting_for'] and not current.code_shown")
        tags = window.run("[tag[2:5] for tag in overlay.tags(bpy.context.region)]")
        assert ["Interviewer", "Ada", True] in tags and ["Applicant", "Maya", False] in tags
        perform(pages, oscsend, lambda: window.run(f"current.status['play']['place'] > {first + 2}"))
        assert window.run("sorted(current.session.link.snapshot['actors']['cards'])")[-3:] == [32, 51, 51]
        phones.hang_up()

        window.run("bpy.ops.theater.choose_mover(name='Evaluator 3'); press('ESC')")
        window.redraw()
        window.run("bpy.ops.theater.steer_actor('INVOKE_DEFAULT'); press('ONE'); press('THREE', shift=True)")
        window.run("press('TAB'); press('TAB'); press('TAB'); press('TAB')")
        window.until("bpy.context.object.name == 'Evaluator 2'")
        window.run("bpy.ops.theater.say(words='Bravo, bravo!')")
        window.until("['Bravo, bravo!'] in [tag.words for tag in overlay.tags(bpy.context.region)]")
        window.redraw()
        window.run("bpy.ops.theater.open_projector(); press('ESC', window=1)")
        window.until("len(bpy.context.window_manager.windows) == 1")
        take = window.run("take = current.status['take']; bpy.ops.theater.stop_rehearsal(); take")

    events = read_events(Path(take))
    assert [event.args[0] for event in events if event.verb == "say"][:2] == [beats[first], beats[first + 2]]
    given = [(event.role, event.verb, *event.args[:1]) for event in events if event.source == "performer"]
    assert {("interviewer", "line"), ("applicant", "line"), ("evaluator_3", "emotion", "angry")} <= set(given)
    assert any(one[:2] == ("evaluator_3", "gesture") for one in given)
