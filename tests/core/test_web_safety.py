"""What the web port refuses. Everything is sent to a server that the test starts, on loopback or in a namespace."""

import asyncio
import http.client
import json
import socket
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest
from phoning import calling
from serving import serving
from virtual_theater.rehearsal import osc
from virtual_theater.rehearsal.admission.keys import Keys
from virtual_theater.rehearsal.server.company import phone, phones
from virtual_theater.rehearsal.server.http import foyer
from virtual_theater.rehearsal.takes.reading import read_events

pytestmark = pytest.mark.once

UPGRADE = {"Connection": "Upgrade", "Upgrade": "websocket", "Sec-WebSocket-Version": "13"}
UPGRADE["Sec-WebSocket-Key"] = "AAAAAAAAAAAAAAAAAAAAAA=="


@pytest.fixture
def server(tmp_path):
    with serving(tmp_path) as running:
        running.web = running.first_line["http_port"]
        yield running


def fetch(server, path, **headers):
    connection = http.client.HTTPConnection("127.0.0.1", server.web, timeout=15)
    connection.request("GET", path, headers=headers)
    response = connection.getresponse()
    connection.close()
    return response


def is_closed(connection, seconds=15):
    connection.settimeout(seconds)
    try:
        return connection.recv(1) == b""
    except ConnectionError:
        return True
    except TimeoutError:
        return False


def test_foreign_pages_are_refused_and_strangers_are_bounded(server):
    here, rebound = f"127.0.0.1:{server.web}", f"rebound.test:{server.web}"
    assert "script-src 'self';" in fetch(server, "/").headers["Content-Security-Policy"]
    assert fetch(server, "/play", **UPGRADE, Origin=f"http://{here}").status == 101
    for origin in ("http://elsewhere.test", "null", "http://127.0.0.1:1"):
        assert fetch(server, "/play", **UPGRADE, Origin=origin).status == 403
    assert fetch(server, "/play", **UPGRADE, Host=rebound, Origin=f"http://{rebound}").status == 403
    assert [fetch(server, path).status for path in ("/../keys.py", "/%2e%2e/keys.py", "//state.js")] == [404] * 3

    with ExitStack() as stack:
        ann = stack.enter_context(calling(server.web, "ann", key=server.keys["company"]))
        ann.claim("ann")

        def open_socket(source="127.0.0.1"):
            return stack.enter_context(socket.create_connection(("127.0.0.1", server.web), 15, (source, 0)))

        bystander = open_socket()
        crowd = [open_socket("127.0.0.2") for _ in range(foyer.CAPACITY + 10)]
        assert is_closed(crowd[0], foyer.SECONDS / 2) and not is_closed(bystander, 0.05)
        bystander.sendall(b"GET / HTTP/1.1\r\n" + (b"X: " + b"x" * 4000 + b"\r\n") * 9)
        assert is_closed(bystander, foyer.SECONDS / 2)
        with calling(server.web, "large", name="x" * 20_000) as large:
            assert large.until("door") is None
        with calling(server.web, "chatty") as chatty:
            chatty.until("door")
            for nonsense in ("[" * 5000, "null", '{"type": []}', '{"type": "ping", "at": NaN}', b"\xff"):
                chatty.connection.send(nonsense)
            assert chatty.settle()
        for text in ("half a \ud83c", "a \0 null", "Still here."):
            ann.command("ann", "say", text)
        assert ann.settle()
    assert server.stop() == [("ann", "say", "Still here.")]


def test_a_stranger_who_says_nothing_is_shown_out():
    async def wait_in_the_foyer():
        room, loop = foyer.Foyer(lambda *_: None), asyncio.get_running_loop()
        ours, theirs = socket.socketpair()
        with theirs:
            visitor = type("Silent", (asyncio.Protocol,), {"address": "a"})()
            visitor.transport, _ = await loop.create_connection(lambda: visitor, sock=ours)
            room.enter(visitor, 0.01)
            theirs.setblocking(False)
            return await asyncio.wait_for(loop.sock_recv(theirs, 1), 15), visitor in room

    assert asyncio.run(wait_in_the_foyer()) == (b"", False)


def test_a_pass_is_for_one_page_for_a_day_and_until_revoked():
    keys = Keys("play")
    day_pass = keys.day_pass("web a", 1000)
    assert keys.honours(day_pass, "web a", 999)
    refused = [(day_pass, "web b", 0), (day_pass, "web a", 1001), ("9" + day_pass, "web a", 0), (None, "web a", 0)]
    assert not any(keys.honours(*case) for case in refused)
    keys.renew()
    assert not keys.honours(day_pass, "web a", 0)


def test_the_desk_reassigns_mutes_removes_and_names_a_wrong_port(server):
    def holders(desk):
        return [one["who"] for one in desk["company"]]

    with (
        calling(server.web, "director", key=server.keys["director"]) as director,
        calling(server.web, "maya", key=server.keys["company"], name="Maya\n\u202e") as maya,
        calling(server.web, "jo", key=server.keys["roles"]["mrs_hale"], name="Jo") as jo,
    ):
        jo.send(type="claim", role="ann")
        assert jo.until("notice"), "a role's key gives that role alone"
        maya.claim("ann")
        desk = director.until("desk", lambda desk: holders(desk) == ["Maya", "Jo"])
        director.send(type="reassign", role="ann", to="mrs_hale")
        director.until("desk", lambda desk: holders(desk) == ["Jo", "Maya"])
        director.send(type="mute", role="mrs_hale", muted=True)
        assert list(director.until("desk", lambda desk: desk["company"][1]["muted"])["play"]["held"]) == ["ann"]
        maya.command("mrs_hale", "say", "muted")
        assert "muted" in maya.until("notice")["text"]
        director.send(type="remove", sender=desk["company"][0]["sender"])
        assert maya.until("door")["reason"] == "removed"
        with calling(server.web, "maya", key=server.keys["company"], roles=["mrs_hale"]) as again:
            assert again.until("door")["reason"] == "removed"
        for request in ("revoke", "invite", "devices"):
            director.send(type=request, open=True)
            assert "did not understand" in director.until("notice")["text"], "those are for Blender alone"
        server.phone.sendto(osc.encode("/theater/ann/stand"), ("127.0.0.1", server.web))
        assert f"port {server.port}" in director.until("desk", lambda desk: "Wrong port" in desk["trouble"])["trouble"]
        jo.command("ann", "say", "swapped")
        jo.settle()
        link = server.link()
        link.send({"type": "revoke"})
        assert jo.until("door") and director.until("door")
        link.close()
    assert server.stop() == [("ann", "say", "swapped")]


# Three pages and a guesser, all behind the second namespace's one address.
CLASSROOM = """
import json, sys, time
from phoning import calling
port, key, flood = int(sys.argv[1]), sys.argv[2], int(sys.argv[3])
found = {}
def page(token, **hello):
    return calling(port, token, "192.0.2.1", **hello)
with page("ann", key=key) as ann, page("hale", key=key) as hale, page("stranger") as stranger:
    ann.claim("ann"), hale.claim("mrs_hale")
    for role, verb in (("ann", "line"), ("", "go")):
        stranger.command(role, verb)
    for kind in ("claim", "layout", "picture", "watch", "admit", "code"):
        stranger.send(type=kind, role="ann", name="bow", app="touchosc", gestures=[], sender="web")
    stranger.settle()
    found["stranger"] = sorted({message["type"] for message in stranger.heard})

    hale.command("ann", "say", "not mine"), hale.command("", "go"), hale.send(type="claim", role="ann")
    hale.send(type="layout", app="touchosc", role="ann", gestures=[]), hale.send(type="mute", role="ann", muted=True)
    found["refusals"] = len([hale.until("notice") for _ in range(5)])
    found["leaked"] = [message for message in hale.heard if message["type"] in ("desk", "layout")]

    started, found["guesses"] = time.monotonic(), 0
    for number in range(40):
        with page(f"guess {number}", key=f"guess {number}") as guesser:
            found["guesses"] += bool(guesser.until("door"))
    found["guessing"] = time.monotonic() - started
    with page("ann") as reloaded:
        found["back"] = reloaded.until("company")["roles"]
        for number in range(flood):
            hale.command("mrs_hale", "say", f"flood {number}")
        reloaded.command("ann", "say", "playing on"), reloaded.settle()
    hale.settle()
print(json.dumps(found))
"""


def test_from_another_host_only_a_roles_holder_moves_it_and_floods_are_slowed(tmp_path, theatre_and_phone):
    theatre, classroom = theatre_and_phone
    flood = 3 * phone.QUOTA
    with serving(tmp_path, "--host=192.0.2.1", prefix=theatre.prefix) as server:
        arguments = map(str, (server.first_line["http_port"], server.keys["company"], flood))
        command = [*classroom.prefix, sys.executable, "-c", CLASSROOM, *arguments]
        found = json.loads(subprocess.check_output(command, cwd=Path(__file__).parents[1]))
        said = [(role, text) for role, _, text in server.stop()]
    assert found["stranger"] == ["door", "pong"]
    assert (found["refusals"], found["leaked"], found["back"]) == (5, [], ["ann"])
    assert 0 < found["guesses"] <= phones.GREETINGS * (2 + found["guessing"])
    assert said.index(("ann", "playing on")) < flood
    said.remove(("ann", "playing on"))
    assert said == [("mrs_hale", f"flood {number}") for number in range(flood)]
    times = [event.time for event in read_events(server.take)]
    assert times[-1] - times[0] > 0.8
