"""The recipe in docs/hosting.md, read from that page and run on loopback with a certificate made here."""

import re
import shlex
import socket
import ssl
import subprocess
import textwrap
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
from hosting import certificate, hosting, repertory
from playwright.sync_api import expect
from serving import eventually, theater
from virtual_theater.rehearsal.streaming.receiver import Receiver
from virtual_theater.rehearsal.takes.reading import read_events
from websockets.sync.client import connect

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
def test_the_nginx_recipe_carries_a_page_and_a_blenders_link(tmp_path, phones):
    plays, (pem, key) = repertory(tmp_path, "Hamlet", "Lear"), certificate(tmp_path, names=f"DNS:{NAME}")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    ours = {"/srv/theater/productions": plays, "theater.example.org": f"{NAME}:{port}"}
    command = shlex.split(from_the_recipe(r"ExecStart=theater serve (.*?)\n", ours | {"/srv/theater": tmp_path}))
    printed = theater(*shlex.split(from_the_recipe(r"sudo -Hu theater theater (.*?)\n", ours))).stdout
    _, company, audience = re.findall(r"https://\S+", printed)[:3]

    with hosting(tmp_path, *command, "--http-port=0", "--osc-port=0") as host:
        changes = {"listen 443": f"listen 127.0.0.1:{port}", "theater.example.org": NAME}
        changes |= {"/etc/ssl/theater/fullchain.pem": pem, "/etc/ssl/theater/privkey.pem": key}
        server = from_the_recipe(r"```nginx\n(.*?)```", changes | {":8780": f":{host.first_line['http_port']}"})
        with nginx(tmp_path, server):
            page = phones.open(company, ignore_https_errors=True)
            page.locator("#roles [data-role=ann]").click()
            assert page.evaluate("isSecureContext") and page.title() == "The Play of Hamlet"

            receiver, news = Receiver(), []
            with connect(
                f"wss://{NAME}:{port}/stage/hamlet/remote",
                sock=socket.create_connection(("127.0.0.1", port)),
                ssl=ssl.create_default_context(cafile=pem),
                additional_headers={"Authorization": f"Bearer {audience.partition('#key=')[2]}"},
            ) as link:

                def listen_until(condition):
                    while not condition():
                        for message in receiver.outgoing():
                            link.send(message)
                        receiver.receive(link.recv(15), time.monotonic())
                        news.extend(one.get("text") for one in receiver.advance(time.monotonic()))

                receiver.connected()
                listen_until(lambda: receiver.snapshot is not None)
                page.evaluate("import('./line.js').then(line => line.command('say', 'Who is there?'))")
                listen_until(lambda: "Who is there?" in news)
            assert receiver.bundle.title == "The Play of Hamlet"

            # This browser keeps Hamlet's key, and Lear is neither given it nor woken.
            page.goto(host.plays["lear"]["url"])
            expect(page.locator("#door")).to_contain_text("You have knocked")
            phones.hang_up()
    assert not host.started("lear")
    (take,) = (tmp_path / "takes/hamlet").iterdir()
    assert [event.args for event in read_events(take) if event.source == "performer"] == [("Who is there?",)]
