"""A second process, for work that would make a step late. It ends when its standard input closes.

Calls and results are pickled over its own pipes, which nothing else can write to.
"""

import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from io import BufferedReader
from typing import Any, TypeVar, cast

from ...errors import TheaterError
from .launching import WINDOWLESS, command_to_run

T = TypeVar("T")
_DEFERENCE = 5  # a step wakes its assistants, which would otherwise take the processor from it


class Assistant:
    """Starts at its first call, and again after it has died."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self.deaths = 0  # with each, it forgets whatever it was keeping
        self._line = ThreadPoolExecutor(1)

    def ask(self, function: Callable[..., T], *args: object) -> Future[T]:
        """Calls are made in order, with the arguments as they are now."""
        return self._line.submit(self._call, pickle.dumps((function, args), pickle.HIGHEST_PROTOCOL))

    def close(self) -> None:
        self._line.shutdown(wait=False, cancel_futures=True)
        if process := self._process:
            process.kill()
        self._line.shutdown()
        self._dismiss()

    def _call(self, call: bytes) -> Any:
        if not self._process:
            pipe, command = subprocess.PIPE, command_to_run("rehearsal.processes.assistant")
            self._process = subprocess.Popen(command, stdin=pipe, stdout=pipe, creationflags=WINDOWLESS)
        assert self._process.stdin and self._process.stdout
        try:
            self._process.stdin.write(call)
            self._process.stdin.flush()
            result, fault = pickle.load(self._process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            self.deaths += 1
            self._dismiss()
            raise TheaterError("A part of the rehearsal server stopped, and was started again. Carry on.") from error
        if fault:
            raise fault
        return result

    def _dismiss(self) -> None:
        if process := self._process:
            self._process = None
            process.kill()
            process.communicate()


def main(_arguments: list[str]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the whole family, and is the server's to act on
    if sys.platform != "win32":
        os.nice(_DEFERENCE)
    calls = cast(BufferedReader, sys.stdin.buffer)
    answer: tuple[Any, Exception | None]
    while calls.peek(1):
        function, args = pickle.load(calls)
        try:
            answer = function(*args), None
        except Exception as fault:
            answer = None, fault
        sys.stdout.buffer.write(pickle.dumps(answer, pickle.HIGHEST_PROTOCOL))
        sys.stdout.buffer.flush()
