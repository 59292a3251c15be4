import json
import math
import socket
import struct
import time
import urllib.request
from dataclasses import replace

import pytest
from serving import BUNDLE, eventually, serving, theater
from tracker import bundle
from virtual_theater.errors import TheaterError
from virtual_theater.rehearsal import osc
from virtual_theater.rehearsal.keeping.link import Link
from virtual_theater.rehearsal.takes.reading import read_take

BOW = osc.encode("/theater/ann/gesture/bow")


@pytest.fixture
def server(tmp_path):
    with serving(tmp_path) as running:
        yield running


@pytest.mark.once
def test_3000_triggers_at_1000_a_second_all_reach_the_take_in_order(server):
    gestures = ("bow", "wave", "nod")
    sent = [("ann", "say", f"line {n}") if n % 2 else ("mrs_hale", "gesture", gestures[n % 3]) for n in range(3000)]
    start = time.monotonic()
    for number, (role, verb, value) in enumerate(sent):
        time.sleep(max(start + number / 1000 - time.monotonic(), 0))
        server.send(f"{role}/{verb}", value)
    server.stop()
    events = json.loads(theater("take", server.take, "--json").stdout)["events"]
    assert [(e["role"], e["verb"], *e["args"]) for e in events if e["source"] == "performer"] == sent
    assert [e["time"] for e in events] == sorted(e["time"] for e in events)


@pytest.mark.once
def test_no_packet_stops_the_server_or_moves_anyone(server):
    nested = BOW
    for _ in range(700):
        nested = bundle(nested)
    hostile = [
        b"",
        BOW[:-3],
        osc.encode("/theater/ann/walk", 1.0, 1.0)[:-4],
        b"/theater/ann/say\0\0\0\0,cs\0\0\0\0xhi\0\0",
        b"/theater/ann/say\0\0\0\0,s\0\0\xff\xfe\0\0",
        bundle() + struct.pack(">i", -4),
        nested,
        osc.encode("/theater/*/gesture/bow"),
        osc.encode("/theater/ann/walk", math.nan, 0.0),
        osc.encode("/theater/ann/gesture/bow", math.nan),
        b"/" * 60_000,
    ]
    for packet in hostile:
        server.send_packet(packet)
        assert server.refusal().endswith(".")
    server.send_packet(bundle(BOW, timetag=2**64 - 1))
    assert server.stop() == [("ann", "gesture", "bow")]


@pytest.mark.once
def test_refusals_say_what_to_do(server):
    server.send("anne/gesture/bow")
    assert server.refusal() == "There is no role 'anne'. Use a name such as: ann."
    server.send("ann/gesture/boww")
    assert "bow" in server.refusal().split(":")[1]
    server.send("ann/dance")
    assert "no command 'dance'" in server.refusal()
    assert server.stop() == []


@pytest.mark.once
def test_names_ignore_case_and_a_release_fires_nothing(server):
    server.send("Mrs. Hale/Gesture/BOW", 1.0)
    server.send("mrs_hale/gesture/bow", 0.0)
    server.send("ann/gesture", "wave")
    assert [(role, verb, name.lower()) for role, verb, name in server.stop()] == [
        ("mrs_hale", "gesture", "bow"),
        ("ann", "gesture", "wave"),
    ]


@pytest.mark.once
def test_a_continuous_control_keeps_its_newest_value_and_its_place_before_a_trigger(server):
    walks = [osc.encode("/theater/ann/walk", x, 0.0) for x in (0.25, 0.5, 1.0)]
    server.send_packet(bundle(*walks, osc.encode("/theater/ann/stop")))
    assert server.stop() == [("ann", "walk", 1.0, 0.0), ("ann", "stop")]


@pytest.mark.once
def test_the_director_needs_her_key_with_each_message_even_here(server):
    server.send("go", server.keys["company"])
    assert "director" in server.refusal()
    server.send("restart", server.keys["director"], 2)
    server.send("go")
    assert "director" in server.refusal()
    server.send("ann/line")
    server.send("ann/join", server.keys["roles"]["ann"])
    assert server.stop() == [("", "restart", 2), ("ann", "line")]
    assert [event.args for event in read_take(server.take).events if event.verb == "say"] == [("Third.",)]
    recorded = server.take.read_bytes()
    assert not any(key.encode() in recorded for key in (server.keys["director"], server.keys["roles"]["ann"]))


def test_the_link_needs_the_directors_key_and_follows_edits(server):
    with pytest.raises(TheaterError):
        Link("127.0.0.1", server.first_line["http_port"], server.keys["company"])
    with urllib.request.urlopen(server.first_line["url"] + "osc") as page:
        assert b"/theater/ROLE/gesture/NAME" in page.read()
    link = server.link()
    link.send(replace(BUNDLE, roles=BUNDLE.roles[1:]))
    eventually(lambda: link.poll() is not None and link.snapshot is not None and len(link.bundle.roles) == 1)
    assert link.snapshot["actors"]["position"].tolist() == [[1.0, 0.0, 0.0]]
    link.close()
    server.stop()
    assert [len(stretch.bundle.roles) for stretch in read_take(server.take).stretches] == [2, 1]


@pytest.mark.once
def test_a_killed_server_loses_under_half_a_second(server):
    server.send("ann/say", "Remember me.")
    link = server.link()
    eventually(lambda: link.poll() is not None and link.snapshot["time"] > 1.0)
    server.process.kill()
    server.process.wait()
    assert server.commands() == [("ann", "say", "Remember me.")]
    assert read_take(server.take).duration > link.snapshot["time"] - 0.5
    with pytest.raises(TheaterError, match="has hung up"):
        link.poll()
    link.close()


@pytest.mark.once
def test_a_busy_port_is_one_plain_line_and_leaves_no_take(tmp_path, server):
    second = theater("serve", tmp_path / "play.bundle", "--takes", tmp_path / "second", "--osc-port", server.port)
    assert second.returncode == 1
    assert second.stderr.count("\n") == 1
    assert f"Port {server.port} is in use" in second.stderr
    assert not (tmp_path / "second").exists()
    server.stop()
    with socket.socket(type=socket.SOCK_DGRAM) as freed:
        freed.bind(("127.0.0.1", server.port))
