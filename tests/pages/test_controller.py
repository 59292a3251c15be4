"""The web controller in a real Chromium, against a real `theater serve`."""
# ruff: noqa: E501 (lines of JavaScript)

import zlib

import pytest
from browsing import LANDSCAPE, PORTRAIT, Fingers, lock, turn
from playwright.sync_api import expect
from serving import eventually

PAINTED = "canvas => canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean)"
MISFITS = """() => [...document.querySelectorAll("#controller :is(button, input, .pad, canvas)")]
    .filter(one => one.offsetParent && !one.closest("#targets, #verbs, #phrases, #business"))
    .filter(one => {
        const {left, top, right, bottom, height} = one.getBoundingClientRect();
        const covered = !one.closest("button, .pad, section").contains(document.elementFromPoint((left + right) / 2, (top + bottom) / 2));
        const nameless = !one.closest("[aria-hidden]") && !(one.textContent || one.ariaLabel);
        return left < 0 || top < 0 || right > innerWidth + 1 || bottom > innerHeight + 1 || height < 30 || covered || nameless;
    }).map(one => one.outerHTML.slice(0, 80))"""


def join(phones, server, role, name="", **options):
    return phones.cast(server.first_line["url"], server.keys["company"], role, name, **options)


def did(server, *command):
    return eventually(lambda: [given for given in server.commands() if given[: len(command)] == command])


def test_two_thumbs_and_a_gesture_at_once_then_a_lock_and_a_reload(phones, server):
    page = join(phones, server, "ann")
    assert "key" not in page.url
    tiles = page.locator("#gestures .tile span")
    expect(tiles).to_have_text(["Salute", "My Hail", "Wave", "Nod", "Shake Head", "Shrug", "Point", "Laugh"])
    for picture in ("#gestures [data-gesture=my_hail] canvas", "#mirror", "#plan"):
        eventually(lambda picture=picture: page.locator(picture).evaluate(PAINTED))

    fingers = Fingers(page)
    fingers.press("#walk", 0, -0.4)
    fingers.press("#gaze", 0.8, 0)
    fingers.press("#gestures [data-gesture=wave]")
    expect(page.locator("#doing")).to_have_text("Wave")
    expect(page.locator("#left")).to_contain_text(" s")
    fingers.lift("#gestures [data-gesture=wave]")
    fingers.lift("#gaze")
    did(server, "ann", "gaze", 0, 0)
    assert did(server, "ann", "gesture") == [("ann", "gesture", "wave")]
    assert did(server, "ann", "gaze")[0][2:] == pytest.approx((1, 0), abs=0.03)
    walks = did(server, "ann", "walk")
    assert len(walks) > 1 and walks[-1][2:] == pytest.approx((0, -0.5), abs=0.03), "the first thumb is still down"

    link = server.link()

    def status():
        return eventually(lambda: [news for news in link.poll() if news["type"] == "status"])[-1]

    lock(page)
    eventually(lambda: status()["company"][0]["signal"] == "away" and link.snapshot["actors"]["speed"][0] < 0.02)
    assert link.snapshot["actors"]["position"][0, 1] > -3.5, "it stopped short of the edge"
    lock(page, False)
    eventually(lambda: status()["company"][0]["signal"].endswith("ms"))
    link.close()

    page.locator("#open-library").click()
    page.locator("#edit-palette").click()
    page.locator("#find").fill("bow")
    page.locator("#shelves [data-gesture=bow]").click()
    page.reload()
    page.locator("#gestures [data-gesture=bow]").tap()
    assert did(server, "ann", "gesture", "bow") == [("ann", "gesture", "bow")]


def test_one_phone_doubles_and_a_guest_scores_and_html_stays_text(phones, server):
    url = server.first_line["url"]
    page = join(phones, server, "ann", "<img src=x>")
    page.locator("#open-menu").click()
    page.locator("#recast").click()
    page.locator("#apps summary").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="TouchOSC").click()
    assert server.keys["roles"]["ann"].encode() in zlib.decompress(download.value.path().read_bytes())
    page.locator("#roles [data-role=mrs_hale]").click()
    expect(page.locator("#my-roles button")).to_have_count(2)
    page.get_by_role("button", name="Mrs. Hale", exact=True).click()  # the role in hand: on to the next

    director, guest = phones.open(url, server.keys["director"]), phones.open(url, size=(360, 560))
    director.get_by_role("button", name="Admit").click()
    expect(guest.locator("#roles [data-role=ann]")).to_be_disabled()
    expect(guest.locator("#roles [data-role=ann]")).to_contain_text("Played by <img src=x>")
    guest.locator("#roles [data-role=guest]").click()
    expect(guest.locator("#line")).to_contain_text("You are a judge")

    expect(page.locator("#line")).to_have_text("<b>First</b> of all.")
    expect(page.locator("#notes")).to_have_text("<i>slower</i>")
    expect(director.locator("#holders [data-role=ann]")).to_contain_text("<img src=x>")
    for one in (page, director, guest):
        assert one.locator("u, s, img[src=x], #script i, #line b").count() == 0
    for one, size in ((guest, (360, 560)), (guest, (568, 320)), (page, LANDSCAPE), (page, PORTRAIT)):
        turn(one, size)
        assert one.evaluate(MISFITS) == []

    director.get_by_role("button", name="GO", exact=True).click()
    page.get_by_role("button", name="Sit on chair").click()
    page.locator("#speak").click()
    expect(page.locator("#my-roles [aria-current=true]")).to_contain_text("Mrs. Hale")
    expect(page.locator("#announcer")).to_have_text("Your turn. Second.")
    page.locator("#speak").click()
    expect(guest.locator("#prompter")).to_have_class("now")
    guest.get_by_role("button", name="One more").click()
    guest.get_by_role("button", name="Hold up 51").click()
    expect(guest.locator("#show-score")).to_have_text("Put my cards down")

    page.locator("#open-menu").click()
    page.get_by_label("Learn my lines").check()
    page.locator("#menu .close").click()
    expect(page.locator("#line")).to_contain_text("hidden")
    page.locator("#line").click()
    expect(page.locator("#line")).to_have_text("T___.")
    assert "Third" not in page.locator("#prompter").text_content()

    director.get_by_role("button", name="Freeze all").click()
    expect(guest.locator("#held-up")).to_contain_text("Freeze")
    director.get_by_role("button", name="Reset").click()
    director.get_by_role("button", name="Reset the stage").click()
    expect(guest.locator("#held-up")).to_be_hidden()
    assert server.stop() == [
        ("", "go"),
        ("ann", "sit", "chair"),
        ("ann", "line"),
        ("mrs_hale", "line"),
        ("guest", "cards", 51),
        ("", "freeze"),
        ("", "freeze"),
        ("", "restart", 1),
    ]


def test_a_laptop_plays_by_keyboard_plan_and_gamepad(phones, server):
    page = join(phones, server, "ann", size=(1100, 700), touch=False)
    for key in ("1", "Shift+Digit2", "Space", "d", "x", "t"):
        page.keyboard.press(key, delay=40)
    page.keyboard.type("wasd 1\n")
    page.get_by_role("tab", name="Move").click()
    page.get_by_role("button", name="Props").click()
    page.get_by_role("button", name="Bell").click()
    page.locator("#plan").click()
    assert did(server, "ann", "move")[0][2:] == pytest.approx((0, 0), abs=0.5)
    assert [given[1:] for given in server.commands() if given[1] not in ("walk", "move", "typing")] == [
        ("gesture", "salute"),
        ("emotion", "happy"),
        ("line",),
        ("stop",),
        ("say", "wasd 1"),
        ("use", "bell"),
    ]
    assert did(server, "ann", "walk")[0] == ("ann", "walk", 1, 0)
    # No browser can be given a gamepad from outside, so the page is handed one in the standard mapping.
    page.evaluate("""() => {
        navigator.getGamepads = () => [null, {axes: [0, -1, 0.5, 0], buttons: [0, 0, 1].map(pressed => ({pressed}))}];
        dispatchEvent(new Event("gamepadconnected"));
    }""")
    assert did(server, "ann", "walk", 0, 1) and did(server, "ann", "gaze", 0.5, 0)
    assert did(server, "ann", "gesture", "wave") == [("ann", "gesture", "wave")]


def test_an_admitted_phone_says_what_is_wrong_and_is_back_for_the_next_take(phones, host):
    with host() as first:
        url, port = first.first_line["url"], first.first_line["http_port"]
        page = phones.open(url, "last weeks key")
        expect(page.locator("#door-reason")).to_contain_text("no longer works")
        link = first.link()
        (visitor,) = eventually(lambda: [one for news in link.poll() for one in news.get("door", ())][:1])
        link.send({"type": "admit", "sender": visitor["sender"], "role": "mrs_hale"})
        expect(page.locator("#line")).to_have_text("Second.")
        link.close()

        foreign = phones.open(f"http://rebound.test:{port}/", first.keys["director"])
        expect(foreign.locator("body")).to_contain_text("by the address that the director shows")
        foreign.route("http://rebound.test/", lambda route: route.fulfill(body="A page from elsewhere"))
        foreign.goto("http://rebound.test/")
        attempt = "url => new Promise(done => Object.assign(new WebSocket(url), {onopen: () => done(true), onerror: () => done(false)}))"
        assert [one.evaluate(attempt, f"ws://127.0.0.1:{port}/play") for one in (foreign, page)] == [False, True]
        first.stop()
    expect(page.locator("#lost-title")).to_have_text("The rehearsal has stopped")
    with host(f"--http-port={port}") as second:
        expect(page.locator("#lost")).to_be_hidden()
        page.locator("#gestures [data-gesture=nod]").tap()
        did(second, "mrs_hale", "gesture", "nod")
