"""The stream to remote Blenders, from a real server."""

from contextlib import closing
from dataclasses import replace

import pytest
from serving import BUNDLE, eventually, serving
from virtual_theater.benchmarks.networks.onlooker import Onlooker
from virtual_theater.rehearsal import wire
from virtual_theater.storyboards.controls import Controls, Tracker
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect


def said(onlooker):
    onlooker.poll()
    return [news["text"] for news in onlooker.news if news["type"] == "say"]


def test_a_remote_blender_watches_returns_learns_nothing_private_and_is_revoked(tmp_path):
    bundle = replace(BUNDLE, controls=Controls(trackers=(Tracker("ann", sender="192.0.2.77", port=0),)))
    with serving(tmp_path, bundle=bundle) as server, closing(server.link()) as director:
        port = server.first_line["http_port"]
        with pytest.raises(InvalidStatus):
            Onlooker("127.0.0.1", port, "wrong")
        leeds = Onlooker("127.0.0.1", port, server.keys["audience"])
        eventually(lambda: leeds.poll().snapshot is not None)
        server.send("ann/gesture", "wave")
        server.send("ann/gesture", "no such gesture")
        server.send("ann/say", "One.")
        eventually(lambda: said(leeds) and leeds.receiver.snapshot["actors"]["gesture_clip"].any())

        leeds.socket.close()
        server.send("ann/say", "Two.")
        eventually(lambda: any(news.get("text") == "Two." for news in director.poll()))
        leeds.dial()
        eventually(lambda: said(leeds) == ["One.", "Two."])
        eventually(lambda: leeds.poll() and any(news["type"] == "status" for news in leeds.news))

        status = [news for news in leeds.news if news["type"] == "status"][-1]
        assert status["rank"] == "audience" and status["play"]["beats"] == 3
        assert {news["type"] for news in leeds.news} <= {"say", "status", "voice"}
        for secret in (server.keys["director"], server.keys["company"], str(tmp_path), "127.0.0.1"):
            assert secret.encode() not in b"".join(leeds.heard)
        shown = leeds.receiver.bundle
        assert (shown.controls, shown.production_id, shown.score.beats) == (Controls(), "", ())

        director.send({"type": "revoke"})
        with pytest.raises(ConnectionClosed):
            eventually(lambda: not leeds.poll())


def test_revoking_cuts_a_distant_directors_link_before_it_hears_the_new_keys(tmp_path):
    with (
        serving(tmp_path, "--host=127.0.0.1", "--public-url=https://theater.example/") as server,
        closing(server.link()) as director,
    ):
        url, old = f"ws://127.0.0.1:{server.first_line['http_port']}{wire.PATH}", server.keys["company"]
        through_a_proxy = {"Authorization": f"Bearer {server.keys['director']}", "X-Forwarded-For": "192.168.1.9"}
        with connect(url, additional_headers=through_a_proxy, proxy=None, max_size=None) as distant:
            distant.recv(15)
            director.send({"type": "revoke"})
            with pytest.raises(ConnectionClosed):
                for _ in range(10_000):
                    told = distant.recv(15)
                    assert isinstance(told, bytes) or "company_key" not in told or old in told
        eventually(lambda: any(news.get("company_key", old) != old for news in director.poll()))
