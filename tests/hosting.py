"""A real `theater serve` with several productions, and certificates for it."""

import json
import re
import ssl
import subprocess
from contextlib import contextmanager
from dataclasses import replace

from serving import BUNDLE, THEATER, eventually
from virtual_theater.storyboards import production


def certificate(folder, name="site", names="DNS:localhost,IP:127.0.0.1"):
    """Signed by itself, so that no authority is asked. Returns its file and its key's."""
    pem, key = folder / f"{name}.pem", folder / f"{name}.key"
    command = ["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes"]
    command += ["-subj", f"/CN={name}", "-addext", f"subjectAltName={names}", "-out", pem, "-keyout", key]
    subprocess.run(command, check=True, capture_output=True)
    return pem, key


def trusting(pem):
    """For threaded clients, which can lose a request to the session tickets that follow a TLS 1.3 handshake."""
    context = ssl.create_default_context(cafile=pem)
    context.maximum_version = ssl.TLSVersion.TLSv1_2
    return context


def repertory(folder, *names):
    """Copies of one production, as Save As makes them: they share its id."""
    (folder / "plays").mkdir()
    for name in names:
        made = production.Production(replace(BUNDLE, title=f"The Play of {name}"))
        production.write(folder / "plays" / f"{name}.production", made)
    return folder / "plays"


class Host:
    def __init__(self, process, log):
        self.process, self.log = process, log
        self.first_line = json.loads(process.stdout.readline() or log.read_text())
        self.plays = {row["name"]: row for row in self.first_line["productions"]}

    def started(self, name):
        """The ids of its processes so far."""
        return list(map(int, re.findall(rf"^{name}: started, as process (\d+)", self.log.read_text(), re.MULTILINE)))

    def says(self, line):
        return eventually(lambda: line in self.log.read_text())


@contextmanager
def hosting(folder, *arguments):
    command = [*THEATER, "serve", *arguments, "--takes", folder / "takes", "--show-keys", "--until-input-closes"]
    with (
        (folder / "log").open("w") as log,
        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=log, text=True) as process,
    ):
        yield Host(process, folder / "log")
    assert "Traceback" not in (folder / "log").read_text()
