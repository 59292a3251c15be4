"""The 3D view, judged by its pixels."""

import base64
import io
from contextlib import closing

import numpy as np
import pytest
from browsing import Fingers, draw, lock
from miniature import COLOURS, GONG, miniature
from PIL import Image
from playwright.sync_api import expect
from serving import eventually, serving
from virtual_theater.rehearsal.voices import sounds

SMALL = (480, 270)
NO_WEBGL = """
    const usual = HTMLCanvasElement.prototype.getContext;
    HTMLCanvasElement.prototype.getContext = function (kind) { return kind === "2d" ? usual.call(this, kind) : null; };
"""
LISTENING = """
    window.played = [];
    window.read = [];
    new MutationObserver((changes) => {
        for (const { target } of changes) if (target.id === "subtitles") read.push(target.textContent);
    }).observe(document, { subtree: true, childList: true });
    const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function (...times) {
        played.push(this.buffer.duration);
        start.apply(this, times);
    };
"""


def seen(page, canvas="#picture"):
    """The columns of the picture, from 0 to 1, of each colour's pixels."""
    png = base64.b64decode(draw(page, 2.0, canvas).partition(",")[2])
    pixels = np.asarray(Image.open(io.BytesIO(png)).convert("RGB")) / 255
    found = {name: np.nonzero(np.abs(pixels - colour).max(axis=2) < 0.35)[1] for name, colour in COLOURS.items()}
    return {name: columns / pixels.shape[1] for name, columns in found.items() if len(columns) > 8}


def until_seen(page, wanted, canvas="#picture"):
    return eventually(lambda: wanted(picture := seen(page, canvas)) and picture)


def test_a_spectator_sees_and_hears_the_play_and_stays_for_the_next_take(phones, tmp_path):
    with serving(tmp_path, production=miniature()) as server:
        url, keys, port = server.first_line["url"], server.keys, server.first_line["http_port"]
        page = phones.open(f"{url}watch", keys["audience"], size=SMALL, before=LISTENING)
        page.locator("#open-views").click()
        page.get_by_role("button", name="The whole stage").click()
        opening = until_seen(page, lambda picture: set(picture) == {"dress", "head", "bell", "wall"})
        assert opening["dress"].mean() == pytest.approx(0.5 - 1 / 7 * 40 / 36, abs=0.02)
        server.send("ann/emotion/happy")
        until_seen(page, lambda picture: np.ptp(picture["head"]) > 1.6 * np.ptp(opening["head"]))

        server.send("go", keys["director"])
        server.send("ann/line")
        until_seen(page, lambda picture: set(picture) == {"gown", "head", "bell", "screen"})
        samples, rate = sounds.decode(GONG)
        played = eventually(lambda: page.evaluate("played"))
        assert any(seconds == pytest.approx(len(samples) / rate, abs=0.01) for seconds in played)
        assert max(played) > 1  # her recorded line
        eventually(lambda: page.evaluate("read.at(-1) === '' && read.join().includes('butler')"))
        assert list(filter(None, page.evaluate("read"))) == [
            "Ann Good <b>evening</b>, and welcome.",
            "Mrs. Hale The butler did it.",
        ]
        server.send("ann/line")
        until_seen(page, lambda picture: set(picture) == {"curtain"})

        lock(page)
        draw(page)
        assert page.evaluate("wanted.length") == 0
        lock(page, False)
    expect(page.locator("#aside")).to_have_text("Waiting for the theater…")

    with serving(tmp_path, f"--http-port={port}", production=miniature()):
        page.locator("#open-views").click()
        page.locator("#seats").click()
        before = until_seen(page, lambda picture: "dress" in picture)["dress"].mean()
        page.mouse.move(200, 130)
        page.mouse.down()
        page.mouse.move(296, 130)
        page.mouse.up()
        assert seen(page)["dress"].mean() - before == pytest.approx(96 / SMALL[0], abs=0.05)


def test_a_guest_goes_up_from_a_page_without_webgl_and_is_sent_back(phones, tmp_path):
    with serving(tmp_path, production=miniature()) as server:
        url, keys = server.first_line["url"], server.keys
        page, desk = phones.open(f"{url}watch", keys["audience"], before=NO_WEBGL), phones.open(url, keys["director"])
        expect(page.locator("#wait")).to_contain_text("cannot draw in 3D")
        count = desk.locator("#house-size")
        eventually(lambda: page.locator("#applaud").click() or count.text_content() == "1 watching, 1 applauding")
        page.locator("#open-more").click()
        page.locator("#name").fill("<i>Gus</i>")
        desk.locator("#spectators li", has_text="<i>Gus</i>").get_by_role("button").click()
        desk.locator("#sheet").get_by_role("button", name="Ann", exact=True).click()
        page.locator("#accept").click()
        expect(page.locator("#line")).to_contain_text("Good <b>evening</b>")
        desk.get_by_role("button", name="Send back").click()
        expect(page.locator("#size")).to_have_text("1 watching")
        desk.locator("#open-house").click()
        expect(page.locator("#wait")).to_contain_text("The house is not open")


def test_a_performer_sees_her_body_past_walls_and_walks_where_she_looks(phones, tmp_path):
    with serving(tmp_path, production=miniature()) as server, closing(server.link()) as link:
        page = phones.cast(server.first_line["url"], server.keys["company"], "ann")
        loaded = page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name).join()")
        assert "sight.js" in loaded and "three" not in loaded and "view/" not in loaded
        page.locator("#next-view").click()
        # The wall is a metre behind her, and the camera would like to be over two.
        until_seen(page, lambda picture: "head" in picture and "bell" in picture, "#sight")
        page.locator("#next-view").click()
        until_seen(page, lambda picture: "head" not in picture and "dress" in picture, "#sight")

        def ann():
            link.poll()
            return link.snapshot["actors"]["position"][0] if link.snapshot is not None else np.zeros(3)

        fingers = Fingers(page)
        fingers.press("#walk", 0, 0.8)
        eventually(lambda: ann()[1] < -0.3)  # towards the house, which she faces
        assert ann()[0] == pytest.approx(-1, abs=0.15)
        fingers.lift("#walk")
        fingers.press("#walk", 0.5, 0.6)
        eventually(lambda: ann()[0] < -1.3)  # her right is the audience's left


def test_the_picture_coarsens_on_a_slow_phone_and_recovers(phones, server):
    page = phones.open(server.first_line["url"], server.keys["company"])
    grades = page.evaluate(
        """async () => {
            const budget = new (await import("./view/budget.js")).Budget();
            return [[1 / 60, 300], [2, 1], [1 / 30, 300], [1 / 12, 120], [1 / 60, 30000]].map(([seconds, pictures]) => {
                for (let picture = 0; picture < pictures; picture++) budget.spend(seconds);
                return budget.grade;
            });
        }"""
    )
    assert grades == [0, 0, 0, 4, 0]
