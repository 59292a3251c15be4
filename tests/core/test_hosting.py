"""Several productions behind one port. Everything is sent to a host that the test starts, on loopback."""

import json
import os
import signal
import socket
import sys
import urllib.error
import urllib.request
from pathlib import Path

import pytest
from hosting import certificate, hosting, repertory, trusting
from phoning import calling_at
from serving import eventually
from virtual_theater.cli.main import main
from virtual_theater.rehearsal import osc
from virtual_theater.rehearsal.hosting.listing import Listing, open_osc_ports
from virtual_theater.rehearsal.hosting.worlds import _calls
from virtual_theater.rehearsal.takes.reading import read_events
from websockets.sync.client import connect

pytestmark = pytest.mark.once


def commands(play):
    takes = sorted(Path(play["takes"]).glob("*.take"), key=lambda take: take.stat().st_mtime)
    return [[(e.role, e.verb, *e.args) for e in read_events(take) if e.source == "performer"] for take in takes]


def status(link):
    return next(news for text in link if isinstance(text, str) and (news := json.loads(text))["type"] == "status")


def lives(process_id):
    state = Path(f"/proc/{process_id}/stat")
    return state.exists() and state.read_text().rpartition(") ")[2][0] != "Z"


@pytest.mark.skipif(sys.platform != "linux", reason="it watches processes in /proc")
def test_productions_start_for_keys_end_whole_and_never_harm_each_other(tmp_path):
    plays, (pem, key) = repertory(tmp_path, "Hamlet", "Чайка"), certificate(tmp_path)
    (plays / "torn.production").write_bytes(b"PK")
    tls, browser = (
        {"ssl": trusting(pem)},
        urllib.request.build_opener(urllib.request.HTTPSHandler(context=trusting(pem))),
    )
    options = ["--osc-port=0", "--http-port=0", "--linger=3", f"--certificate={pem}", f"--private-key={key}"]

    def link(play):
        shown = {"Authorization": f"Bearer {play['keys']['director']}"}
        url = play["url"].replace("http", "ws") + "link"
        return connect(url, proxy=None, additional_headers=shown, max_queue=None, close_timeout=0.2, **tls)

    with hosting(tmp_path, plays, *options) as host, socket.socket(type=socket.SOCK_DGRAM) as app:
        hamlet, gull, nothing = host.plays["hamlet"], host.plays["чайка"], host.first_line["url"] + "lear/"
        assert len(host.plays) == 2 and host.says("torn: left out. torn.production is not a whole production file")

        # A stranger cannot tell a production from a name that is none, and wakes nothing, even with another's key.
        assert browser.open(hamlet["url"][:-1]).read() == browser.open(nothing).read()
        assert b"amlet" not in browser.open(host.first_line["url"]).read()
        for url in (hamlet["url"], nothing):
            with calling_at(url, "stranger", tls, key=gull["keys"]["company"]) as stranger:
                assert stranger.until("door") == {"type": "door", "reason": "wrong key"}
            with pytest.raises(urllib.error.HTTPError, match="403"):
                browser.open(url + "scenery/index")
        assert not host.started("hamlet") and not host.started("чайка")

        # The packet that wakes one is obeyed. A page's key wakes the other, and the page comes back by itself.
        app.sendto(osc.encode("/theater/ann/say", "First words"), ("127.0.0.1", gull["osc_port"]))
        host.says("чайка: started")
        with link(gull) as director:
            with calling_at(hamlet["url"], "ann", tls, key=hamlet["keys"]["company"]) as ann:
                assert ann.until("company") is None
            with calling_at(hamlet["url"], "ann", tls, key=hamlet["keys"]["company"]) as ann:
                assert ann.until("production")["title"] == "The Play of Hamlet"
                ann.claim("ann")
            with calling_at(hamlet["url"], "ann", tls, key=hamlet["keys"]["company"]) as ann:  # a reload
                assert ann.until("company")["roles"] == ["ann"]

                # No one who came by the front door is this computer.
                assert status(director)["url"] == gull["url"]
                director.send(json.dumps({"type": "invite", "open": True}))
                assert any("did not understand" in text for text in director if isinstance(text, str))

                eventually(lambda: commands(gull) == [[("ann", "say", "First words")]])
                os.kill(host.started("чайка")[0], signal.SIGSTOP)
                ann.command("ann", "say", "Last words")
                assert ann.settle()
                os.kill(host.started("чайка")[0], signal.SIGKILL)
                assert host.says("чайка: stopped on a fault") and ann.settle()
                stranger = calling_at(hamlet["url"], "stranger", tls)
                assert stranger.__enter__().until("door")

        # A stranger at the door does not keep it alive.
        assert host.says("hamlet: ended") and len(host.started("hamlet")) == 1
        stranger.__exit__(None, None, None)
        assert commands(hamlet) == [[("ann", "say", "Last words")]]
        assert len(list(Path(hamlet["takes"]).iterdir())) == 1

        with link(hamlet) as director:
            assert status(director)["osc_port"] == hamlet["osc_port"]
            host.process.kill()
            eventually(lambda: not lives(host.started("hamlet")[1]))
        assert len(list(Path(hamlet["takes"]).iterdir())) == 2  # closed, with no journal beside it


def test_osc_from_elsewhere_wakes_only_with_a_key():
    def wakes(*message, sender="192.0.2.9"):
        return _calls(osc.encode(*message), sender, {"abcdefgh2345"})

    assert wakes("/theater/ann@abcdefgh2345/stand") and wakes("/theater/ann/join", " ABCDEFGH2345")
    assert wakes("/theater/ann/stand", sender="127.0.0.1")
    assert not wakes("/theater/ann/stand") and not wakes("/theater/ann@wrong/join", "wrong")
    assert not wakes("/ping", sender="127.0.0.1") and not _calls(b"\xff", "127.0.0.1", set())


def test_osc_ports_stay_with_their_productions():
    with socket.socket(type=socket.SOCK_DGRAM) as other_program:
        other_program.bind(("127.0.0.1", 0))
        first = other_program.getsockname()[1]

        def ports_of(*names):
            opened = open_osc_ports([Listing(name, name, Path(), ()) for name in names], "127.0.0.1", first)
            found = [one.getsockname()[1] for one in opened]
            for one in opened:
                one.close()
            return dict(zip(names, found))

        before, after = ports_of("hamlet", "lear"), ports_of("cymbeline", "lear")
    assert after["lear"] == before["lear"] and len({first, after["cymbeline"], *before.values()}) == 4


def test_links_last_until_revoked_and_mistakes_are_named(tmp_path, capsys):
    plays = repertory(tmp_path, "Hamlet", "Lear")

    def serve(*arguments):
        main(["serve", *map(str, arguments), "--public-url=Example.org:443/stage"])
        printed = capsys.readouterr()
        return printed.err or [line.strip() for line in printed.out.splitlines() if "://" in line]

    links = serve(plays, "--links")
    assert len(set(links)) == 8 and links[2].startswith("https://example.org/stage/hamlet/watch#key=")
    renewed = serve(plays, "--revoke", "Lear")
    assert serve(plays, "--links") == links[:4] + renewed and not set(renewed) & set(links)
    assert "Say whose keys" in serve(plays, "--revoke")
    assert "both have the address lear" in serve(plays, plays / "Lear.production", "--links")
    assert "holds no play" in serve(tmp_path, "--links")
    assert "no play or folder 'pbu'" in serve("pub", "pbu", "--links")
