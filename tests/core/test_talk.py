"""Who hears whom, what a take keeps, and when, with the pages' sockets but no browser."""

import json
import struct
import time
from contextlib import ExitStack, contextmanager, suppress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from phoning import calling
from serving import eventually, serving
from virtual_theater.errors import TheaterError
from virtual_theater.rehearsal.server.talk.talk import ice_servers
from virtual_theater.rehearsal.takes.speech import read_speech
from virtual_theater.rehearsal.voices import live, sounds
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect


class Voice:
    def __init__(self, connection):
        self.connection, self.sounds, self.signals, self.news = connection, b"", [], {}

    def send(self, **message):
        self.connection.send(json.dumps(message))

    def state(self, **changes):
        self.send(type="state", **{"microphone": True, "role": "", "warned": False, "direct": []} | changes)

    def speak(self, mark, keep=True):
        """Both copies are made of the one byte."""
        number = int(time.monotonic() / live.SECONDS)
        self.connection.send(struct.pack("<IB?", number, 200, keep) + mark * (324 + 1920))
        self.listen()

    def listen(self):
        """Up to the answer to a ping. Returns the marks heard so far, or None once the server has hung up."""
        with suppress(ConnectionClosed):
            self.send(type="ping", at=0)
            while (message := self.connection.recv(15)) != '{"type":"pong","at":0}':
                if isinstance(message, bytes):
                    self.sounds += message
                elif (news := json.loads(message))["type"] == "signal":
                    self.signals.append(news)
                else:
                    self.news = news
            return self.sounds[8::332]
        return None

    def until(self, holds):
        eventually(lambda: self.listen() is not None and holds(self.news))


@contextmanager
def company(folder):
    with serving(folder) as server, ExitStack() as cleanup:
        port = server.first_line["http_port"]

        def join(token, key, role="", plays=True, **hello):
            if plays:
                page = cleanup.enter_context(calling(port, token, key=server.keys.get(key, key)))
                page.claim(role) if role else page.settle()
            socket = cleanup.enter_context(connect(f"ws://127.0.0.1:{port}/talk", proxy=None, close_timeout=0.2))
            voice = Voice(socket)
            voice.page = page if plays else None
            voice.send(token=token.ljust(16), key=server.keys.get(key, key), **hello)
            return voice

        yield server, join


@pytest.mark.once
def test_who_hears_whom_and_who_is_told_an_address(tmp_path):
    with company(tmp_path) as (server, join):
        ann, director = join("ann", "company", "ann"), join("director", "director")
        seat = join("seat", "audience", plays=False, watching=True)
        assert join("knocking", "wrong").listen() is None
        assert join("gatecrasher", "wrong", plays=False, watching=True).listen() is None
        assert join("heckler", "audience", plays=False).listen() is None
        for one in (ann, director, seat):
            one.state(role="ann")
        ann.until(lambda news: len(news["speakers"]) == 2)
        director.until(lambda news: news["role"] == "" and news["peers"] == [ann.news["me"]])
        for rubbish in (b"", b"x" * 7, b"x" * 5000, "[", '{"type": "signal", "to": []}'):
            ann.connection.send(rubbish)

        seat.speak(b"s")
        director.speak(b"d")
        ann.speak(b"a")
        assert eventually(seat.listen) == b"a" == eventually(director.listen) and eventually(ann.listen) == b"d"
        assert not seat.news["peers"]
        seat.send(type="signal", to=ann.news["me"], candidate="seat")
        ann.send(type="signal", to=seat.news["me"], candidate="for the seat")
        seat.listen()
        director.send(**{"type": "signal", "to": ann.news["me"], "candidate": "desk", "from": 1})
        ann.until(lambda _: ann.signals)
        assert [(one["from"], one["candidate"]) for one in ann.signals] == [(director.news["me"], "desk")]

        director.state(direct=[ann.news["me"]])
        director.listen()
        ann.speak(b"b")
        eventually(lambda: seat.listen() == b"ab")
        director.page.send(type="mute", role="ann", muted=True)
        ann.until(lambda news: news["silenced"])
        ann.speak(b"c")
        link = server.link()
        link.send({"type": "revoke"})
        eventually(lambda: ann.listen() is None and seat.listen() is None)
        link.close()
        assert (seat.sounds[8::332], director.sounds[8::332], seat.signals) == (b"ab", b"a", [])


def test_a_voice_is_kept_only_with_the_directors_switch_and_the_speakers_sign(tmp_path):
    with company(tmp_path) as (server, join):
        ann, director = join("ann", "company", "ann"), join("director", "director")
        ann.state(warned=True)
        ann.until(lambda news: news["speakers"] and news["role"])
        ann.page.send(type="record voices", on=True)
        ann.page.settle()
        ann.speak(b"\x01")
        director.page.send(type="record voices", on=True)
        ann.until(lambda news: news["recording"])
        ann.speak(b"\x02")
        for one in (ann, director):
            one.state(warned=True)
        ann.until(lambda news: len(news["speakers"]) == 2)
        director.speak(b"\x03")
        ann.speak(b"\x04", keep=False)
        ann.speak(b"\x05")
        eventually(lambda: list(read_speech(server.take)))
    (said,) = read_speech(server.take)  # after a kill
    assert said.role == "ann" and set(sounds.decode(said.wav)[0] * 32768) == {0x0505}


@given(st.lists(st.floats(0, 1), min_size=1, max_size=60))
def test_packets_lie_end_to_end_however_late_they_come(delays):
    keeper = live.Timekeeper()
    times = [keeper.place(900 + at, 5 + at * live.SECONDS + delay) for at, delay in enumerate([0.0, *delays])]
    assert times == pytest.approx(5 + np.arange(len(times)) * live.SECONDS)


@pytest.mark.parametrize("drift", [-3e-4, 3e-4])
def test_a_microphones_clock_does_not_drift_from_the_takes(drift):
    keeper, arrivals = live.Timekeeper(), np.arange(15_000) * live.SECONDS * (1 + drift)
    assert max(abs(keeper.place(number, now) - now) for number, now in enumerate(arrivals)) < 0.045


def test_a_voice_on_a_bad_line_waits_longer_but_never_from_within_a_phrase():
    cushion = live.Cushion()
    assert {cushion.wait(0.5 * (at % 2), 0.6 * (at % 4 == 0)) for at in range(50)} == {0.04}
    assert 0.5 <= [cushion.wait(0.0, 0.0) for _ in range(4)][-1] < 0.55
    assert [cushion.wait(0.0, 0.0) for _ in range(250)][-1] < 0.08


@given(st.binary(max_size=8), st.sampled_from([0, 1, 324, 1920, 2244]), st.binary(min_size=1, max_size=9))
def test_any_bytes_are_a_packet_that_decodes_or_none(head, size, pattern):
    packet = live.packet_in(head + (pattern * size)[:size])
    if packet and (copies := [copy for copy in (packet.small, packet.full) if copy]):
        assert np.abs(live.samples_of(copies)).max() < 1.001


def test_a_hosts_own_stun_and_turn_servers():
    assert ice_servers("") == []
    assert ice_servers(" stun:a.test:3478 turns:troupe:p@s:s@a.test:5349?transport=tcp") == [
        {"urls": "stun:a.test:3478", "username": "", "credential": ""},
        {"urls": "turns:a.test:5349?transport=tcp", "username": "troupe", "credential": "p@s:s"},
    ]
    for wrong in ("a.test", "turn:a.test"):
        with pytest.raises(TheaterError, match="THEATER_ICE"):
            ice_servers(wrong)
