"""Live voices between real pages, on a network of their own."""

import subprocess
from dataclasses import replace

import numpy as np
import pytest
from browsing import Fingers
from playwright.sync_api import expect
from serving import BUNDLE, eventually, serving
from talking import envelope, give_ears, likeness, loudness, paint, spoken, switch_on, talking_chromium
from virtual_theater.benchmarks.networks import namespaces
from virtual_theater.rehearsal.admission.keys import Keys
from virtual_theater.rehearsal.takes.reading import read_take
from virtual_theater.rehearsal.takes.speech import read_speech
from virtual_theater.rehearsal.voices import live, sounds
from virtual_theater.storyboards.voices import Voices

pytestmark = pytest.mark.skipif(not namespaces.available(), reason="network namespaces need root and iproute2")
LOUD, SILENT = 0.05, 0.002


@pytest.fixture(scope="module")
def wav(tmp_path_factory):
    return spoken(tmp_path_factory.mktemp("microphone") / "sentence.wav")


@pytest.fixture(scope="module")
def stage():
    with namespaces.network("stage") as hosts:
        yield hosts["stage"]


@pytest.fixture(scope="module")
def browser(stage, wav):
    with talking_chromium(stage, wav) as phones:
        yield phones


def hears(page, way):
    eventually(lambda: (loudness(page, way) or 0) > LOUD)


def kept(server, seconds):
    """The first stretch of sound in the take, once it is so long."""
    return eventually(lambda: [one for one in read_speech(server.take) if one.end - one.start > seconds])[0]


def lips_follow_the_sentence(take, wav):
    """In the take's last stretch of sound, to within 40 ms. While a busy machine holds the page up, they are late."""
    said = list(read_speech(take))[-1]
    samples, rate = sounds.decode(said.wav)
    lips = read_take(take).stretches[0].snapshots["actors"]["lips"][:, 0].sum(axis=-1)
    heard, steps, lags = envelope(samples, rate), np.arange(len(lips)) / 60, np.arange(-20, 21) / 100
    for start in range(0, len(heard) - 100, 25):
        times = said.start + (start + np.arange(100) + 0.5) / 100
        shown = [np.interp(times + lag, steps, lips) for lag in lags]
        with np.errstate(invalid="ignore"):
            fits = np.nan_to_num(np.corrcoef(heard[start : start + 100], shown)[0, 1:])
        if fits.max() > 0.7 and abs(lags[fits.argmax()]) <= 0.04:
            return said.role == "ann" and likeness(samples, rate, wav) > 0.8
    return False


def test_a_voice_is_heard_muted_recorded_and_moves_the_lips(phones, stage, wav, tmp_path):
    with serving(tmp_path, "--host=0.0.0.0", prefix=stage.prefix) as server:
        port, key = server.first_line["http_port"], server.keys["company"]
        ann = phones.cast(f"http://127.0.0.1:{port}/", key, "ann")
        director = phones.open(f"http://{stage.address}:{port}/", server.keys["director"])
        seat = phones.open(f"http://{stage.address}:{port}/watch", server.keys["audience"])
        director.locator(".open-talk:visible").click()
        seat.locator("#unmute").dispatch_event("click")
        for page in (director, seat):
            give_ears(page)
        expect(director.locator("#microphone")).to_be_disabled()
        expect(director.locator("#microphone-note")).to_contain_text("plain http")
        expect(ann.locator("#talk")).to_be_hidden()

        switch_on(ann)
        director.locator("#record-voices").click()
        expect(ann.locator("#talk.recording #talk-state")).to_have_text("Recording your voice")
        hears(director, "direct")
        hears(seat, "relayed")
        assert not list(read_speech(server.take)), "the sign has not been on the screen"
        paint(ann)
        kept(server, 1.5)
        eventually(lambda: lips_follow_the_sentence(server.take, wav))
        ann.keyboard.press("m")
        eventually(lambda: loudness(director, "direct", 12) < SILENT and loudness(seat, "relayed", 12) < SILENT)
        # The take goes on, and its sound does not.
        eventually(lambda: read_take(server.take).duration > list(read_speech(server.take))[-1].end + 0.4)

        fingers = Fingers(ann)
        fingers.press("#talk-hold")
        hears(director, "direct")
        fingers.lift("#talk-hold")
        expect(ann.locator("#talk-state")).to_contain_text("Muted")

        firewall = "table ip router { chain in { type filter hook input priority 0; meta l4proto udp drop; }; }"
        subprocess.run([*stage.prefix, "nft", firewall], check=True)
        director.evaluate("ears.relayed = []")
        ann.keyboard.down("v")
        hears(director, "relayed")


def test_the_rooms_page_records_one_take_after_another(phones, stage, wav, tmp_path):
    bundle, page = replace(BUNDLE, voices=Voices(record_room=True)), None
    for _ in range(2):
        with serving(tmp_path, "--http-port=8780", prefix=stage.prefix, bundle=bundle) as server:
            if not page:
                page = phones.open("http://127.0.0.1:8780/talk-room", Keys(BUNDLE.production_id).room)
                expect(page.locator("#sign")).to_have_text("The microphone is off")
                page.locator("#switch").click()
            expect(page.locator("#sign")).to_contain_text("Recording the room")
            room = kept(server, 1.1)
        expect(page.locator("#sign")).to_have_text("Waiting for a take")  # the server was killed
        assert room.role == "" and likeness(*sounds.decode(room.wav), wav) > 0.6


def test_the_page_and_the_take_read_the_small_copy_alike(phones, stage, wav, tmp_path):
    samples = sounds.decode(wav.read_bytes())[0][4000 : 4000 + 1280].tolist()
    with serving(tmp_path, prefix=stage.prefix) as server:
        coded, decoded = phones.open(server.first_line["url"] + "talk-room").evaluate(
            """async samples => {
                const {encode, decode} = await import("./talk/codec.js"), coder = {value: 0, index: 0};
                const packet = [0, 640].map(at => encode(samples.slice(at, at + 640), coder))[1];
                return [[...packet], [...decode(new DataView(packet.buffer))]];
            }""",
            samples,
        )
    assert np.std(np.subtract(decoded, samples[640:])) < 0.1 * np.std(samples[640:])
    assert live.samples_of([bytes(coded)])[0, 3::3] == pytest.approx(decoded[1:-1:2], abs=1e-4)
