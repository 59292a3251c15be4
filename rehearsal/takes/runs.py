"""Finds the run of the play in a take that also holds waiting, warming up and false starts."""

from itertools import pairwise
from pathlib import Path

from ...errors import TheaterError
from ..world import Event
from .following import Said, followed, said_in
from .reading import events_where, last_step, opened, staging_at

_LEAD, _TAIL = 3.0, 2.0  # seconds before a first line that had no GO, and after the last deed
_LULL = 15.0  # seconds after the last line in which nothing is done; an exit across the stage takes less


def fullest_run(path: Path) -> tuple[float, float]:
    """Its start and end, in seconds of the whole take. Each restart begins a run; of equal ones the last is meant."""
    with opened(path) as database:
        score = staging_at(database, last_step(database))[0].score
        events = events_where(database, "verb != 'behave'")
    lines = [line for line in followed(said_in(events), score) if line.beat >= 0]
    if not lines:
        raise TheaterError("No line of the script is spoken in this take. Press Replay, and trim it by hand.")
    restarts = [event.time for event in events if event.verb == "restart"]

    def spoken(run: tuple[float, float]) -> list[Said]:
        return [line for line in lines if run[0] <= line.start < run[1]]

    runs = pairwise([0.0, *restarts, float("inf")])
    begins, ends = run = max(runs, key=lambda run: (len({line.beat for line in spoken(run)}), run))
    own, said = [event for event in events if begins <= event.time < ends], spoken(run)
    go = next((event.time for event in own if event.verb == "go" and event.time < said[-1].start), None)
    start = max(said[0].start - _LEAD, begins) if go is None else go
    return start, min(_at_rest(own, said[-1].end) + _TAIL, ends)


def _at_rest(events: list[Event], since: float) -> float:
    for event in events:
        if since < event.time < since + _LULL:
            since = event.time
    return since
