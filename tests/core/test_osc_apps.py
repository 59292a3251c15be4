"""TCP, timetags, feedback and the monitor."""

import math
import socket
import subprocess
import time
from contextlib import closing, suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pythonosc import slip
from pythonosc.osc_message import OscMessage
from receiving import HERE, OTHER, PHONE, Receiving
from serving import eventually, serving
from tracker import bundle
from virtual_theater.errors import TheaterError
from virtual_theater.rehearsal import osc
from virtual_theater.rehearsal.osc import monitor, packets, schedule
from virtual_theater.rehearsal.osc.framing import Stream
from virtual_theater.rehearsal.server.osc.connections import MOST_FROM_ONE_HOST
from virtual_theater.rehearsal.takes.reading import read_events

FRAMINGS = {"length": lambda packet: len(packet).to_bytes(4) + packet, "slip": slip.encode}


def timetag(ahead):
    return int((time.time() + ahead + 2_208_988_800) * 2**32) % 2**64


def say(text, role="ann"):
    return osc.encode(f"/theater/{role}/say", text)


@given(
    st.from_regex(r"/[a-z/,]{0,9}", fullmatch=True),
    st.lists(st.text("ab,é", max_size=5), max_size=1),
    st.lists(st.integers(-(2**31) + 1, 2**31 - 1) | st.floats(width=32, allow_nan=False), max_size=8),
)
def test_the_quick_way_reads_what_python_osc_reads(address, name, numbers):
    packet = osc.encode(address, *name, *numbers)
    assert osc.decode(packet) == [(address, OscMessage(packet).params)]


@given(st.sampled_from(list(FRAMINGS)), st.lists(st.binary(min_size=1, max_size=9), max_size=4), st.integers(1, 30))
def test_a_stream_gives_the_same_packets_however_it_is_cut(framing, tails, size):
    sent = [b"/\xc0\xdb" + tail for tail in tails]
    data, stream, read = b"".join(map(FRAMINGS[framing], sent)), Stream(), []
    for start in range(0, len(data), size):
        stream.feed(data[start : start + size])
        read += iter(stream.next_packet, None)
    assert read == sent
    assert b"".join(map(stream.frame, read)) == data


@pytest.mark.parametrize("data", [b"POST / HTTP/1.1", b"\0\xff\0\0", b"/" * 40_000, b"\xc0/a\xdbx\xc0"], ids=len)
def test_a_stream_that_is_not_osc_or_has_no_end_is_refused(data):
    def read():
        stream = Stream()
        stream.feed(data)
        stream.next_packet()

    with pytest.raises(TheaterError):
        read()


@pytest.mark.once
def test_tcp_needs_a_key_in_either_framing_and_a_closed_connection_stops_its_actor(tmp_path):
    with serving(tmp_path) as server, closing(server.link()) as link:

        def connect():
            return socket.create_connection(("127.0.0.1", server.port), timeout=15)

        def speed():
            link.poll()
            return link.snapshot["actors"]["speed"][0]

        expected = []
        for name, frame in FRAMINGS.items():
            with connect() as line, connect() as keyless:
                line.sendall(frame(say("too soon")) + frame(osc.encode("/theater/ann/join", "a guess")))
                line.sendall(frame(osc.encode("/theater/ann/join", server.keys["company"])) + frame(say(name)))
                line.sendall(frame(say("not mine", "mrs_hale")) + frame(osc.encode("/theater/ann/walk", 0.0, 1.0)))
                stream, heard = Stream(), {}
                while "/theater/ann/feedback/line" not in heard:
                    stream.feed(line.recv(4096))
                    heard |= dict(osc.decode(packet)[0] for packet in iter(stream.next_packet, None))
                assert "does not hold" in heard["/theater/error"][0]
                keyless.sendall(frame(say("keyless")))
                eventually(lambda: speed() > 0.3)
                keyless.setblocking(False)
                with pytest.raises(BlockingIOError):
                    keyless.recv(1)
            eventually(lambda: speed() == 0, seconds=5)
            expected += [("ann", "say", name), ("ann", "walk", 0.0, 1.0)]

        url, key = f"osc.tcp://127.0.0.1:{server.port}", server.keys["roles"]["mrs_hale"]
        subprocess.run(["oscsend", url, f"/theater/mrs_hale@{key}/available", "i", "0"], check=True)
        eventually(lambda: speed() == 0 and link.snapshot["actors"]["unavailable"].tolist() == [0, 1])

        # Idle connections make way for new ones, and never push a performer out.
        with connect() as performer:
            performer.sendall(slip.encode(say("held", f"mrs_hale@{key}")))
            assert performer.recv(1)
            idle = [connect() for _ in range(MOST_FROM_ONE_HOST + 2)]
            with suppress(ConnectionError):
                assert idle[0].recv(1) == b""
            performer.sendall(b"".join(slip.encode(say(f"line {n}", "mrs_hale")) for n in range(300)))
            expected += [("mrs_hale", "available", 0.0), ("mrs_hale", "say", "held")]
            expected += [("mrs_hale", "say", f"line {n}") for n in range(300)]
            eventually(lambda: len(server.commands()) >= len(expected))
            for line in idle:
                line.close()

        server.send_packet(bundle(say("later"), say("later still"), timetag=timetag(1.5)))
        server.send_packet(bundle(say("wrong clock"), timetag=timetag(3600)))
        server.send_packet(bundle(say("overdue"), timetag=timetag(-3600)))
        expected += [("ann", "say", text) for text in ("wrong clock", "overdue", "later", "later still")]
        eventually(lambda: len(server.commands()) >= len(expected))
        assert server.stop() == expected
        times = {event.args: event.time for event in read_events(server.take)}
        assert times["later",] - times["overdue",] > 0.1
        assert key.encode() not in server.take.read_bytes()


def test_timetags_are_read_on_both_sides_of_2036():
    for now in (1.8e9, 2.2e9):
        assert packets.unix_time(int(now + 2 + 2_208_988_800) % 2**32 << 32, now) == now + 2


def test_the_schedule_is_bounded_and_forgets_a_sender_who_lost_the_role(monkeypatch):
    server, now = Receiving(), time.time()
    monkeypatch.setattr(time, "time", lambda: now)
    server.door.admit(PHONE, "ann", time.monotonic())
    server.send_packet(PHONE, bundle(*[say("x")] * (schedule.MOST_WAITING + 1), timetag=timetag(0.3)))
    assert "fewer ahead" in server.replies[0][3]
    server.door.leave(PHONE)
    now += 1
    assert server.commands() == []


def test_a_bad_value_among_a_pads_good_ones_is_refused_and_the_newest_good_one_counts():
    server = Receiving()
    for values in [(0.25, 0.0), (7, 0), (math.nan, 0.0), ("a", "b"), (0.5,)]:
        server.send(HERE, "/theater/ann/walk", *values)
    assert len(server.replies) == 3
    assert server.commands() == [("ann", "walk", 1.0, 0.0)]


def test_feedback_goes_to_who_holds_the_role_at_its_own_port_and_the_usual_one():
    server = Receiving()

    def told(topic, port=9000):
        return [reply[3] for reply in server.replies if reply[1:3] == (port, f"/theater/mrs_hale/feedback/{topic}")]

    server.send(OTHER, "/theater/mrs_hale@guess/hello", 9001)
    server.send(HERE, "/theater/ann/emotion/happy")
    server.send(PHONE, f"/theater/mrs_hale@{server.door.keys.role('mrs_hale')}/gesture/nod", 1.0)
    server.step(90)
    assert {reply[:2] for reply in server.replies} == {(PHONE, 50000), (PHONE, 9000)}
    assert (told("cue"), told("line"), told("turn")) == (["Ann: First."], ["Second."], [0.0])
    assert "nod" in told("gesture")
    assert len(told("progress")) > 5
    assert told("progress") == sorted(told("progress"))

    server.send(HERE, "/theater/ann/line")
    server.send(PHONE, "/theater/mrs_hale/hello", 9001)
    server.send(PHONE, "/theater/mrs_hale/gesture/noddd")
    server.send(PHONE, "/theater/mrs_hale/feedback/line", "an echo")
    server.step(150)
    assert told("turn", 9001)[-1] == 1.0
    assert told("status", 9001)[-1].startswith("There is no gesture 'noddd'")
    assert sum(reply[1:3] == (9001, osc.ERROR) for reply in server.replies) == 1

    server.door.remove(PHONE)
    server.replies.clear()
    server.send(PHONE, f"/theater/mrs_hale@{server.door.keys.role('mrs_hale')}/hello")
    server.step(130)
    assert server.replies == []


def test_the_monitor_says_why_and_is_bounded_and_shows_no_key_and_no_strangers_words():
    server = Receiving()
    key = server.door.keys.role("ann")
    server.send(HERE, "/1/push1", 1.0)
    server.send(HERE, f"/theater/ann@{key}/jion", key)
    server.send(OTHER, "/rude", "words")
    for number in range(40):
        server.send(HERE, f"/theater/ann/cards/{number}")
    for _ in range(1000):
        server.send(HERE, "/theater/ann/walk", 0.5, 0.0)
    rows = {row["address"]: row for row in server.intake.status()["monitor"]}
    assert len(rows) == monitor.ROWS_SHOWN
    assert (rows["/theater/ann/walk"]["count"], rows["/theater/ann/walk"]["values"]) == (1000, "0.5 0")
    assert "Press Learn" in rows["/1/push1"]["outcome"]
    assert "no command 'jion'" in rows["/theater/ann/jion"]["outcome"]
    assert f"{OTHER} is not admitted" in rows[""]["outcome"]
    assert not any(word in str(rows) for word in (key, "rude"))
