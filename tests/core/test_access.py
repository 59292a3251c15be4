"""Certificates and proxies. Far addresses are only ever named in a header; all traffic stays on loopback."""

import http.client
import json
import ssl
import subprocess

import pytest
from hosting import certificate, trusting
from phoning import calling_at
from serving import eventually, serving
from virtual_theater.errors import TheaterError
from virtual_theater.rehearsal.admission.access import Access, is_far, public_url
from virtual_theater.rehearsal.server import ports
from websockets.sync.client import connect

pytestmark = pytest.mark.once
FAR = "93.184.216.34"


def fetch(port, path="/", context=None, **headers):
    kind = http.client.HTTPSConnection if context else http.client.HTTPConnection
    connection = kind("127.0.0.1", port, timeout=15, **({"context": context} if context else {}))
    connection.request("GET", path, headers={name.replace("_", "-"): value for name, value in headers.items()})
    with connection.getresponse() as response:
        response.body = response.read()
    connection.close()
    return response


def refusal(*settings):
    with pytest.raises(TheaterError) as refused:
        Access(*map(str, settings)).tls()
    return str(refused.value)


def test_a_bad_certificate_is_named(tmp_path):
    (pem, key), (_, other) = certificate(tmp_path), certificate(tmp_path, "other")
    locked, old, torn, both = (tmp_path / name for name in ("locked.key", "old.pem", "torn.pem", "both.pem"))
    subprocess.run(["openssl", "pkey", "-in", key, "-aes128", "-passout", "pass:word", "-out", locked], check=True)
    subprocess.run(["openssl", "x509", "-in", pem, "-key", key, "-days", "0", "-out", old], check=True)
    torn.write_text(pem.read_text()[:200] + "\n-----END CERTIFICATE-----\n")
    both.write_bytes((key.read_bytes() + pem.read_bytes()).replace(b"\n", b"\r\n"))

    assert Access("https://localhost/", str(pem), str(key)).tls() and Access("", str(both)).tls()
    assert "other.key is not the key of site.pem" in refusal("", pem, other)
    assert "locked.key needs a password" in refusal("", pem, locked)
    assert "site.key holds no certificate" in refusal("", key, pem)
    assert "site.pem holds no private key" in refusal("", pem)
    assert "There is no certificate at" in refusal("", tmp_path, key)
    assert "no certificate. Give both" in refusal("", "", key)
    assert "damaged" in refusal("", torn, key)
    assert "is not for example.org" in refusal("https://example.org/", pem, key)
    assert "begins with https://" in refusal("http://localhost/", pem, key)

    def has_expired():
        try:
            Access("", str(old), str(key)).tls()
        except TheaterError as refused:
            return "has expired" in str(refused)

    eventually(has_expired)


def test_public_addresses_and_ports():
    assert public_url(" Example.org ") == public_url("HTTPS://example.org:443/") == "https://example.org/"
    assert public_url("http://hall.local:8780/our/Stage") == "http://hall.local:8780/our/Stage/"
    for bad in ("ftp://a.org", "https://a.org/#key=x", "https://me@a.org", "https://a.org/../b", "a.org:0", "a b"):
        with pytest.raises(TheaterError, match="not a plain web address"):
            public_url(bad)
    assert is_far(FAR) and not any(map(is_far, ("192.168.1.4", "100.100.1.1", "127.0.0.1", "fe80::1", "")))
    assert all("unencrypted" in refusal(f"http://{name}/") for name in ("example.org", FAR))
    for near in (Access("http://hall.local/"), Access("http://10.0.0.4/"), Access("http://a.org/", unencrypted=True)):
        assert near.tls() is None
    for host, port, advice in (("192.0.2.77", 0, "not an IPv4 address of this"), ("127.0.0.1", 70000, "no port 70000")):
        with pytest.raises(TheaterError, match=advice):
            ports.open_tcp(host, port, "web")


def test_one_port_serves_https_and_sends_http_there(tmp_path):
    pem, key = certificate(tmp_path)
    modern = ssl.create_default_context(cafile=pem)
    with serving(tmp_path, f"--certificate={pem}", f"--private-key={key}") as server:
        port, url = server.first_line["http_port"], server.first_line["url"]
        assert url == f"https://127.0.0.1:{port}/" == fetch(port).headers["Location"]
        large = fetch(port, "/three/three.core.js", modern)
        assert len(large.body) == int(large.headers["Content-Length"]) > 300_000
        assert fetch(port, "/three/three.core.js", modern, If_None_Match=large.headers["ETag"]).status == 304
        assert fetch(port, "/", modern, Origin=f"http://127.0.0.1:{port}").status == 403
        assert fetch(server.first_line["local_port"]).status == 200
        with pytest.raises(ssl.SSLError):
            fetch(port, "/", ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT))
        with calling_at(url, "director", {"ssl": trusting(pem)}, key=server.keys["director"]) as director:
            assert director.until("desk", lambda desk: "does not trust the certificate" in desk["trouble"])
            director.send(type="code")
            assert director.until("code")["url"] == f"{url}#key={server.keys['company']}"


def test_behind_a_proxy_nobody_is_this_computer_or_sends_a_key_in_the_clear(tmp_path):
    with serving(tmp_path, "--public-url=https://example.org/stage/", "--uninvited") as server:
        port, keys = server.first_line["http_port"], server.keys
        assert server.first_line["url"] == "https://example.org/stage/"

        def ask(port, request, wanted):
            shown = {"Authorization": f"Bearer {keys['director']}"}
            with connect(f"ws://127.0.0.1:{port}/link", proxy=None, additional_headers=shown, max_queue=None) as link:
                link.send(json.dumps(request))
                return any(wanted in text for text in link if isinstance(text, str))

        assert fetch(port).status == 503
        assert ask(server.first_line["local_port"], {"type": "invite", "open": True}, '"invited": true')
        assert ask(port, {"type": "devices", "do": "connect", "devices": []}, "did not understand")

        for path in ("/stage/", "/"):
            assert fetch(port, path, Host="example.org", Origin="https://example.org").status == 200
        assert fetch(port, Origin="https://example.org").status == 200  # a proxy that gives its own Host
        assert fetch(port, Host="example.org", Origin="https://example.net").status == 403
        assert fetch(port, Host="example.net", X_Forwarded_Host="example.org").status == 403
        assert fetch(port, X_Forwarded_For=FAR, X_Forwarded_Proto="https").status == 200
        assert b"not encrypted" in fetch(port, X_Forwarded_For=f"10.0.0.1, {FAR}", X_Forwarded_Proto="http").body

        proxied = {"additional_headers": {"X-Forwarded-For": f"127.0.0.1, {FAR}"}}
        with calling_at(f"http://127.0.0.1:{port}/stage/", "ann", proxied, key=keys["company"]) as ann:
            ann.send(type="layout", app="touchosc", role="ann", gestures=[])
            assert "unencrypted" in ann.until("notice")["text"]
