"""OSC cues go only where the director has said, on this computer."""

import socket

import pytest
from playing import play
from serving import eventually, serving
from virtual_theater.errors import TheaterError
from virtual_theater.rehearsal import osc
from virtual_theater.rehearsal.playing import destinations
from virtual_theater.storyboards.folders import settings_folder

pytestmark = pytest.mark.once

SCRIPT = """[[osc desk /blackout]] [[osc qlab /cue/1/start 2 0.5 "act one"]]

ANN
One. [[osc qlab /late, on GO]]
"""


def test_a_served_play_waits_for_go_and_sends_only_to_what_is_approved(tmp_path):
    with socket.socket(type=socket.SOCK_DGRAM) as qlab:
        qlab.bind(("127.0.0.1", 0))
        qlab.settimeout(15)
        destinations.approve("QLab", *qlab.getsockname())
        with serving(tmp_path, bundle=play(SCRIPT)) as server:
            link, heard = server.link(), []

            def hears(words):
                return eventually(lambda: heard.extend(link.poll()) or words in str(heard))

            hears("'state': 'standby'")
            server.send("go", server.keys["director"])
            (message,) = osc.decode(qlab.recv(4096))
            assert (message.address, list(message.values)) == ("/cue/1/start", [2, 0.5, "act one"])
            hears("'desk' is not approved")
            hears("'state': 'go'")
            destinations.withdraw("qlab")
            server.send("go", server.keys["director"])
            hears("'qlab' is not approved")
            link.close()
        qlab.setblocking(False)
        with pytest.raises(BlockingIOError):
            qlab.recv(4096)


@pytest.mark.parametrize("address", [("desk", 53000), ("", 53000), ("1.2.3", 1), ("0.0.0.0", 1), ("127.0.0.1", 0)])
def test_what_is_not_one_computers_address_is_not_approved(address):
    with pytest.raises(TheaterError, match="address"):
        destinations.approve("desk", *address)
    assert not destinations.approved()


def test_a_cue_with_no_name_goes_only_to_a_lone_destination():
    destinations.approve("one", "localhost", 9)
    assert destinations.address_of("") == ("127.0.0.1", 9)
    destinations.approve("two", "127.0.0.1", 10)
    with pytest.raises(TheaterError, match="no destination"):
        destinations.address_of("")


@pytest.mark.parametrize(
    "damage", [b"", b"\xff\xfe", b"[1]", b'{"a": 3}', b'{"a": ["x", 1]}', b'{"a": ["127.0.0.1", 1e999]}']
)
def test_a_damaged_file_approves_nothing(damage):
    (settings_folder() / "osc_destinations.json").write_bytes(damage)
    assert not destinations.approved()
