"""A remote Blender's lines and downloads, and the scenery's files, against real servers."""

import io
import json
import socket
import ssl
import struct
import zipfile
from contextlib import closing

import pytest
from hosting import certificate
from hypothesis import given
from hypothesis import strategies as st
from serving import BUNDLE, eventually, serving, theater
from virtual_theater.errors import TheaterError
from virtual_theater.rehearsal import wire
from virtual_theater.rehearsal.remote import pipe
from virtual_theater.rehearsal.remote.address import Address, address_of
from virtual_theater.rehearsal.remote.client import Client
from virtual_theater.rehearsal.remote.download import Download, contents
from virtual_theater.storyboards import production, scenery

pytestmark = pytest.mark.once


def glb(**model):
    text = json.dumps(model).encode()
    return struct.pack("<4sIII4s", b"glTF", 2, 20 + len(text), len(text), b"JSON") + text


MODEL = glb(nodes=[{"name": "n" * 3_000_000}])
SCENERY = scenery.pack(scenery.Index(model=scenery.digest(MODEL)), [MODEL])


def until(condition, *clients):
    return eventually(lambda: [client.poll() for client in clients] and condition())


def failure(link):
    with closing(Client(address_of(link))) as client, pytest.raises(TheaterError) as refusal:
        until(lambda: False, client)
    return str(refusal.value)


def fetched(address, digest):
    with closing(Download(address, digest)) as download:
        return contents(eventually(download.poll), digest)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("http://192.0.2.7:8780/#key=abc234", Address("192.0.2.7", 8780, "abc234")),
        (" Join at <https://Example.org/pub/watch#key=ABC>.\n", Address("example.org", 443, "abc", True, "/pub")),
        ("See http://a.test/ and wss://[::1]:9/x/#key=k.", Address("::1", 9, "k", True, "/x")),
    ],
)
def test_a_link_is_found_in_what_was_pasted(text, expected):
    assert address_of(text) == expected and expected.key not in repr(expected).split("'")


@given(st.text(), st.sampled_from(["", "http://", "https://a.test/"]), st.sampled_from(["", "#key=k"]))
def test_any_other_text_is_refused_or_cannot_reach_a_header(text, start, end):
    try:
        address = address_of(start + text + end)
    except TheaterError:
        return
    assert all("!" <= letter <= "~" for letter in address.socket_url("/") + address.key)


def test_a_visitor_plays_over_tls_and_each_failure_is_explained(tmp_path, monkeypatch):
    pem, key = certificate(tmp_path, names="DNS:localhost")
    with serving(tmp_path, "--certificate", pem, "--private-key", key) as server:
        port, keys = server.first_line["http_port"], server.keys
        link = f"https://localhost:{port}/#key="
        assert "is not trusted" in failure(link + keys["company"])
        monkeypatch.setattr(pipe, "_trust", lambda: ssl.create_default_context(cafile=pem))
        assert "mismatch" in failure(link.replace("localhost", "127.0.0.1") + keys["company"])
        assert "refused this link" in failure(link + "wrong")

        ann, rival, guest = clients = [
            Client(address_of(link + keys[rank]), name) for rank, name in zip(["company"] * 2 + ["audience"], "ABC")
        ]
        until(lambda: ann.told["company"] and rival.told["company"] and guest.rank == "audience", *clients)
        ann.take("ann")
        until(lambda: ann.roles == ["ann"], *clients)
        rival.take("ann")
        eventually(lambda: any("is taken" in news.get("text", "") for news in rival.poll()))
        rival.take("mrs_hale")
        until(lambda: rival.roles, *clients)
        for client, role in ((guest, "ann"), (ann, "ann"), (rival, "mrs_hale")):
            client.send({"type": "command", "role": role, "verb": "use", "values": ["bell"]})
        until(lambda: all(one.receiver.snapshot["actors"]["held"].any() for one in clients), *clients)
        assert [(one.receiver.snapshot["actors"]["held"] > 0).sum() for one in clients] == [1, 1, 1]
        ann.close()
        until(lambda: rival.told["company"]["holders"] == {"mrs_hale": "B"}, rival)
        assert sorted(server.stop()) == [("ann", "use", "bell"), ("mrs_hale", "use", "bell")]
    until(lambda: "No rehearsal is open" in rival.trouble, rival)
    rival.close()
    guest.close()


def test_a_spectator_waits_for_the_house_to_open_but_leaves_when_its_key_is_revoked(tmp_path):
    with serving(tmp_path) as server, closing(server.link()) as director:

        def house(is_open):
            director.send({"type": "house", "open": is_open})
            eventually(lambda: any(news.get("house", {}).get("open") is is_open for news in director.poll()))

        house(False)
        with closing(Client(Address("127.0.0.1", server.first_line["http_port"], server.keys["audience"]))) as guest:
            until(lambda: "The house is not open yet" in guest.trouble, guest)
            house(True)
            until(lambda: guest.rank == "audience" and not guest.trouble, guest)
            director.send({"type": "revoke"})
            with pytest.raises(TheaterError, match="refused this link"):
                until(lambda: False, guest, director)


def test_something_that_is_no_rehearsal_is_named_and_never_waited_for():
    with socket.create_server(("127.0.0.1", 0)) as other:
        link = f"http://127.0.0.1:{other.getsockname()[1]}/#key=k"
        with closing(Client(address_of(link))) as client:
            assert not any(client.poll() for _ in range(20))
            with other.accept()[0] as line, pytest.raises(TheaterError, match="did not answer as a rehearsal"):
                line.sendall(b"SSH-2.0-other\r\n")
                until(lambda: False, client)
    assert "No rehearsal is open" in failure(link)


def test_only_key_holders_fetch_the_scenery(tmp_path):
    with serving(tmp_path) as server, closing(server.link()) as director:
        address = address_of(f"{server.first_line['url']}#key={server.keys['audience']}")
        with closing(Client(address)) as client:
            until(lambda: any(news.get("scenery_wanted") for news in director.poll()), client)
            director.send(wire.SCENERY + SCENERY)
            listed = until(lambda: [news for news in client.poll() if news.get("scenery")], director)
        index = scenery.read_index(fetched(address, listed[0]["scenery"]))
        assert fetched(address, index.model) == MODEL
        with pytest.raises(TheaterError, match="refused"):
            fetched(Address(address.host, address.port, "wrong"), index.model)
        with pytest.raises(TheaterError, match="404"):
            fetched(address, "0" * 32)
        with closing(Download(address, index.model, largest=100)) as large, pytest.raises(TheaterError, match="over"):
            eventually(large.poll)


@pytest.mark.parametrize(
    ("model", "reason"),
    [
        (glb(buffers=[{"uri": "beside.bin"}]), "outside"),
        (glb(images=[{"uri": "beside.png"}]), "outside"),
        (glb(extensionsUsed=["KHR_draco_mesh_compression"]), "outside"),
        (glb(accessors=[{"count": 10**10}, {"count": -(10**10)}]), "too large"),
        (glb(accessors=[7]), "damaged"),
        (glb()[:-1], "damaged"),
    ],
)
def test_a_model_that_is_not_whole_in_itself_is_refused(model, reason):
    with pytest.raises(TheaterError, match=reason):
        scenery.check_model(model)


def test_a_damaged_production_file_is_refused_in_one_line(tmp_path):
    path = tmp_path / "Play.production"
    production.write(path, production.Production(BUNDLE, SCENERY))
    assert production.read(path).scenery == SCENERY
    path.write_bytes(path.read_bytes()[:-40])
    assert "not a whole production file" in theater("serve", path).stderr
    for index in ({"format": 1, "model": "../secrets"}, {"format": 1, "things": [3]}, [], {"format": 2}):
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("index.json", json.dumps(index))
        with pytest.raises(TheaterError, match=r"damaged|newer"):
            scenery.gzipped(packed.getvalue())
