"""Keeps a director's server running. One that dies or hangs is replaced by another, which goes on from there."""

import sqlite3
import time
from collections.abc import Generator
from contextlib import suppress
from pathlib import Path
from typing import Any

from ...errors import TheaterError
from ...storyboards.bundle import Bundle
from ..admission.access import Access
from ..admission.keys import Keys
from ..remote.pipe import LostError
from ..server.ports import LOOPBACK
from ..takes import journal
from .child import ChildServer
from .link import Link

HUNG_AFTER = 10.0  # seconds of silence from a server, which speaks 60 times a second
MOST_TRIES, STEADY_AFTER = 3, 10.0  # a server that lasts so many seconds was a success
_BETWEEN_TRIES = 0.5  # seconds, for a port to come free


class Keeper:
    def __init__(self, bundle: Bundle, takes: Path, osc_port: int, web_port: int, access: Access | None = None) -> None:
        self._production_id = bundle.production_id
        self.server = ChildServer(bundle, takes, osc_port, web_port, access)
        self._restart: Generator[None] | None = None
        self._tries = 0
        self._opened = time.monotonic()
        try:
            self.link = self._new_link()
        except (TheaterError, OSError):
            self.server.stop()
            raise

    @property
    def restarting(self) -> bool:
        return self._restart is not None

    def poll(self, bundle: Bundle, invited: bool) -> list[dict[str, Any]]:
        """The link's news, with a "lost" and a "restarted" of our own. It never waits. Raises when it gives up.

        The arguments are for a new server. Its `link` is a new one too.
        """
        if self._restart:
            if next(self._restart, True) is None:
                return []
            self._restart, self._opened = None, time.monotonic()
            return [{"type": "restarted"}]
        try:
            news = self.link.poll()
        except LostError:
            return self._replace(bundle, invited, hung=False)
        if self.link.silence > HUNG_AFTER:
            return self._replace(bundle, invited, hung=True)
        if news and time.monotonic() - self._opened > STEADY_AFTER:
            self._tries = 0
        return news

    def stop(self, takes: Path, unsaved: bool = False) -> str:
        """Returns what went wrong, if anything did. A take that is `unsaved` gets the time to be copied to `takes`."""
        if self._restart:
            self._restart.close()
        if self.link.silence > HUNG_AFTER / 2:
            self.server.kill()
        last_words = self.server.stop(takes, unsaved)
        self.link.close()
        with suppress(sqlite3.Error, OSError):  # readers find the side file's triggers all the same
            journal.fold(Path(self.server.whereabouts["take"]))
        return last_words

    def _replace(self, bundle: Bundle, invited: bool, hung: bool) -> list[dict[str, Any]]:
        self.link.close()
        self._restart = self._try_again(bundle, invited, self.server.kill())
        return [{"type": "lost", "hung": hung}]

    def _new_link(self, wait: bool = True) -> Link:
        key = Keys(self._production_id).director
        return Link(LOOPBACK, self.server.whereabouts["local_port"], key, wait)

    def _try_again(self, bundle: Bundle, invited: bool, last_words: str) -> Generator[None]:
        while self._tries < MOST_TRIES:
            due = time.monotonic() + _BETWEEN_TRIES * self._tries
            self._tries += 1
            while time.monotonic() < due:
                yield
            link = None
            try:
                yield from self.server.start_again(bundle, invited)
                link = self._new_link(wait=False)
                yield from link.opening()
                self.link, link = link, None
                return
            except (TheaterError, OSError) as failure:
                last_words = self.server.kill() or str(failure)
            finally:
                if link:
                    link.close()
        raise TheaterError(
            f"The rehearsal server stopped, and {MOST_TRIES} new ones did not last, so the rehearsal has ended. "
            f"Its take is saved. {last_words or 'Press Start Rehearsal to try again.'}"
        )
