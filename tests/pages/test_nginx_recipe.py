"""The recipe in docs/hosting.md, read from that page and run on loopback with a certificate made here."""

import re
import shlex
import socket
import subprocess
import textwrap
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from hosting import certificate, hosting, repertory
from playwright.sync_api import expect
from serving import eventually
from virtual_theater.cli.main import main
from virtual_theater.rehearsal.remote import pipe
from virtual_theater.rehearsal.remote.address import address_of
from virtual_theater.rehearsal.remote.client import Client
from virtual_theater.rehearsal.takes.reading import read_events

RECIPE = (Path(__file__).parents[2] / "docs/hosting.md").read_text("utf-8")
NAME = "rebound.test"  # the one name that the tests' Chromium resolves, to this computer


def from_the_recipe(pattern, changes):
    text = textwrap.dedent(re.search(pattern, RECIPE, re.DOTALL)[1])
    for written, ours in changes.items():
        assert written in text
        text = text.replace(written, str(ours))
    return text


@contextmanager
def nginx(folder, server):
    spools = "".join(f"{kind}_temp_path {folder};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    whole = f"daemon off; master_process off; pid nginx.pid; events {{}} http {{ access_log off; {spools} {server} }}"
    (folder / "nginx.conf").write_text(whole)
    command = ["nginx", "-p", folder, "-c", "nginx.conf", "-e", "stderr"]
    with subprocess.Popen(command) as process:
        try:
            eventually((folder / "nginx.pid").exists)  # written once it listens
            yield
        finally:
            process.terminate()


@pytest.mark.once
def test_the_nginx_recipe_carries_a_page_and_a_blenders_link(tmp_path, phones, capsys, monkeypatch):
    plays, (pem, key) = repertory(tmp_path, "Hamlet", "Lear"), certificate(tmp_path, names=f"DNS:{NAME},IP:127.0.0.1")
    monkeypatch.setenv("SSL_CERT_FILE", str(pem))
    pipe._trust.cache_clear()
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    ours = {"/srv/theater/productions": plays, "theater.example.org": f"{NAME}:{port}"}
    command = shlex.split(from_the_recipe(r"ExecStart=theater serve (.*?)\n", ours | {"/srv/theater": tmp_path}))
    main(shlex.split(from_the_recipe(r"sudo -Hu theater theater (.*?)\n", ours)))
    _, company, audience = re.findall(r"https://\S+", capsys.readouterr().out)[:3]

    with hosting(tmp_path, *command, "--http-port=0", "--osc-port=0") as host:
        changes = {"listen 443": f"listen 127.0.0.1:{port}", "theater.example.org": NAME}
        changes |= {"/etc/ssl/theater/fullchain.pem": pem, "/etc/ssl/theater/privkey.pem": key}
        server = from_the_recipe(r"```nginx\n(.*?)```", changes | {":8780": f":{host.first_line['http_port']}"})
        with nginx(tmp_path, server):
            page = phones.open(company, ignore_https_errors=True)
            page.locator("#roles [data-role=ann]").click()
            assert page.evaluate("isSecureContext") and page.title() == "The Play of Hamlet"

            link = Client(address_of(audience.replace(NAME, "127.0.0.1")))
            with closing(link):
                eventually(lambda: (link.poll(), link.receiver.snapshot)[1] is not None)
                page.evaluate("import('./company/line.js').then(line => line.command('say', 'Who is there?'))")
                eventually(lambda: "Who is there?" in [one.get("text") for one in link.poll()])
            assert link.address.secure and link.receiver.bundle.title == "The Play of Hamlet"

            # This browser keeps Hamlet's key, and Lear is neither given it nor woken.
            page.goto(host.plays["lear"]["url"])
            expect(page.locator("#door")).to_contain_text("You have knocked")
            phones.hang_up()
    assert not host.started("lear")
    (take,) = (tmp_path / "takes/hamlet").iterdir()
    assert [event.args for event in read_events(take) if event.source == "performer"] == [("Who is there?",)]
