"""A page's WebSocket, without the browser."""

import json
import time
from contextlib import contextmanager, suppress

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect


class Caller:
    def __init__(self, connection):
        self.connection, self.heard = connection, []

    def send(self, **message):
        self.connection.send(json.dumps(message))

    def command(self, role, verb, *values):
        self.send(type="command", role=role, verb=verb, values=values)

    def until(self, kind, wanted=lambda message: True, seconds=15):
        """The next such message, or None if the server hangs up first."""
        deadline = time.monotonic() + seconds
        with suppress(ConnectionClosed):
            while True:
                self.heard.append(json.loads(self.connection.recv(deadline - time.monotonic())))
                if self.heard[-1]["type"] == kind and wanted(self.heard[-1]):
                    return self.heard[-1]
        return None

    def settle(self):
        """Returns once the server has dealt with all that was sent."""
        self.send(type="ping", at=0, delay=None)
        return self.until("pong")

    def claim(self, role):
        self.send(type="claim", role=role)
        return self.until("company", lambda company: role in company["roles"])


@contextmanager
def calling(port, token, host="127.0.0.1", **hello):
    with calling_at(f"http://{host}:{port}/", token, **hello) as caller:
        yield caller


@contextmanager
def calling_at(base, token, options=None, path="play", **hello):
    """`options` are for the connection, such as `ssl`."""
    url = base.replace("http", "ws", 1) + path
    with connect(url, proxy=None, max_queue=None, close_timeout=0.2, **options or {}) as connection:
        caller = Caller(connection)
        caller.send(type="hello", token=token.ljust(16), **hello)
        yield caller
