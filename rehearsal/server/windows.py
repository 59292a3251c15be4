"""What a server needs on Windows, to keep time and to watch as many sockets as it does elsewhere."""

import asyncio
import select
import selectors
import sys
import time

_AT_ONCE = 500  # Python's `select` takes 512 sockets there, and fails past that
_NAP = 0.001  # seconds


class BatchSelector(selectors.SelectSelector):
    """With more sockets than one call can wait for, it looks at them a batch at a time."""

    def select(self, timeout: float | None = None) -> list[tuple[selectors.SelectorKey, int]]:
        if len(self.get_map()) <= _AT_ONCE:
            return super().select(timeout)
        keys, ready = list(self.get_map().values()), []
        for start in range(0, len(keys), _AT_ONCE):
            batch = keys[start : start + _AT_ONCE]
            reading = [key.fd for key in batch if key.events & selectors.EVENT_READ]
            writing = [key.fd for key in batch if key.events & selectors.EVENT_WRITE]
            readable, writable, failed = select.select(reading, writing, writing, 0)
            events = dict.fromkeys(readable, selectors.EVENT_READ)
            for descriptor in (*writable, *failed):
                events[descriptor] = events.get(descriptor, 0) | selectors.EVENT_WRITE
            ready += [(self.get_key(descriptor), event) for descriptor, event in events.items()]
        if not ready:
            time.sleep(_NAP if timeout is None else min(max(timeout, 0), _NAP))
        return ready


def event_loop() -> asyncio.AbstractEventLoop:
    """Windows' default loop cannot watch a UDP socket."""
    if sys.platform != "win32":
        return asyncio.SelectorEventLoop()
    loop = asyncio.SelectorEventLoop(BatchSelector())
    loop._clock_resolution = _NAP / 10  # a timer may ring this much early
    return loop


def sharpen_the_clock() -> None:
    """Waits last a multiple of 16 ms there, a whole step, and before Python 3.13 `monotonic` ticks as coarsely.

    Call it before anything notes the time.
    """
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.winmm.timeBeginPeriod(1)
        time.monotonic = time.perf_counter
