"""Takes as a director keeps them: listed, labelled, trimmed, deleted and brought back."""

import itertools
import re
import sqlite3
import time
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from ...errors import TheaterError
from ...storyboards.blocking.model import Score
from ...storyboards.speech import SPOKEN
from ..world import STEP
from . import journal
from .following import followed, said_in
from .format import ABOUT, OPEN, RESTARTED
from .reading import about, events_where, last_step, opened, staging_at, trim_of
from .trimming import WHOLE, Trim

BIN = "deleted"  # a folder beside the takes
LONGEST_NAME, LONGEST_NOTES, BEST = 100, 2000, 5
_STILL = 2.0  # seconds after which a take that has not grown is no longer being recorded
_SHORTEST = 6  # steps between two marks
_STAMP = re.compile(r"\d{4}-\d\d-\d\d_\d\d-\d\d-\d\d")


@dataclass(frozen=True)
class Entry:
    path: Path
    began: float  # as time.time() has it
    production_id: str = ""
    title: str = ""
    name: str = ""
    notes: str = ""
    rating: int = 0
    last: int = 0  # step
    trim: Trim = WHOLE
    scenes: tuple[str, ...] = ()
    roles: tuple[str, ...] = ()
    played: tuple[str, ...] = ()  # by performers
    redone: tuple[str, ...] = ()
    recording: bool = False
    recovered: bool = False
    problem: str = ""  # why it cannot be read

    @property
    def labels(self) -> dict[str, str | int]:
        """What `label` takes to make a take as this one is."""
        trim = {"first": self.trim.first, "last": 0 if self.trim.last == WHOLE.last else self.trim.last}
        return {"name": self.name, "notes": self.notes, "rating": self.rating, **trim}

    @property
    def marks(self) -> tuple[float, float]:
        return self.trim.start, min(self.trim.last, self.last) * STEP

    @property
    def seconds(self) -> float:
        return self.marks[1] - self.marks[0]

    @property
    def whole_seconds(self) -> float:
        return self.last * STEP


def entry_of(path: Path) -> Entry:
    """A file that cannot be read gets one too, which says why."""
    began = _began(path)
    try:
        with opened(path) as database:
            notes, last = about(database), last_step(database)
            recording = _is_growing(path, database)
            if last < 0 and not recording:
                raise TheaterError(f"{path.name} ended before anything was recorded. Delete it.")
            if last < 0:
                return Entry(path, began, recording=True)
            bundle, trim = staging_at(database, last)[0], trim_of(database)
            query = "SELECT DISTINCT role FROM events WHERE source = 'performer'"
            played = {role for (role,) in database.execute(query)}
            events = events_where(database, "verb IN (?, ?, ?)", *SPOKEN, RESTARTED)
            cut_short = bool(notes.get("unfinished")) or any(event.verb == RESTARTED for event in events)
            lines = [line for line in said_in(events) if line.end > trim.start and line.start < trim.end]
            roles = tuple(role.slug for role in bundle.roles)
            return Entry(
                path,
                min(max(float(notes.get("began") or began), 86400.0), 2.0**33),
                bundle.production_id,
                bundle.title,
                str(notes.get("name") or "")[:LONGEST_NAME],
                str(notes.get("notes") or "")[:LONGEST_NOTES],
                min(max(int(notes.get("rating") or 0), 0), BEST),
                last,
                trim,
                _scenes(bundle.score, [line.beat for line in followed(lines, bundle.score)]),
                roles,
                tuple(role for role in roles if role in played),
                tuple(str(notes.get("redone") or "").split()),
                recording,
                cut_short and not recording,
            )
    except (TheaterError, OSError) as refusal:
        return Entry(path, began, problem=str(refusal))


def label(path: Path, **notes: str | int) -> None:
    """Writes into the table `about`; see format.py."""
    began = int(_began(path))
    with opened(path) as database:
        if _is_growing(path, database):
            raise TheaterError(_growing(path))
        database.execute(ABOUT)
        database.executemany("INSERT INTO about VALUES (?, ?)", ({"began": began} | about(database) | notes).items())
        database.execute("COMMIT")
        journal.fold(path)  # so that the one file is the whole take


def mark(path: Path, start: float, end: float) -> None:
    """Trims the take to these seconds of the whole."""
    with opened(path) as database:
        whole = last_step(database)
    first, last = (round(min(max(seconds / STEP, 0), whole)) for seconds in (start, end))
    if last - first < min(_SHORTEST, whole):
        raise TheaterError("That would leave nothing of the take. Put its start before its end.")
    label(path, first=first, last=0 if last == whole else last)


def delete(path: Path) -> Path:
    """Into the bin, from where it can be brought back."""
    return _move(path, path.parent / BIN)


def bring_back(path: Path) -> Path:
    return _move(path, path.parent.parent)


def destroy(path: Path) -> None:
    for file in _files(path):
        file.unlink(missing_ok=True)


def _move(path: Path, folder: Path) -> Path:
    if entry_of(path).recording:
        raise TheaterError(_growing(path))
    names = itertools.chain([path.name], (f"{path.stem}_{number}{path.suffix}" for number in itertools.count(2)))
    target = next(folder / name for name in names if not (folder / name).exists())
    try:
        folder.mkdir(exist_ok=True)
        for file in _files(path):
            file.rename(folder / file.name.replace(path.name, target.name, 1))
    except OSError as error:
        raise TheaterError(f"{path.name} cannot be moved ({error.strerror}). Check its folder.") from error
    return target


def _files(path: Path) -> list[Path]:
    """The take, then whatever a crash left beside it: our journal, and SQLite's."""
    return [path, *filter(Path.exists, (journal.beside(path), path.with_name(f"{path.name}-journal")))]


def _scenes(score: Score, beats: list[int]) -> tuple[str, ...]:
    numbers = dict.fromkeys(score.beats[beat].scene for beat in beats if beat >= 0 and score.scenes)
    return tuple(filter(None, (score.scenes[number].title for number in numbers)))


def _began(path: Path) -> float:
    """For a take that does not say."""
    with suppress(ValueError, IndexError, OverflowError, OSError):
        return datetime.strptime(_STAMP.findall(path.stem)[-1], "%Y-%m-%d_%H-%M-%S").timestamp()
    return path.stat().st_mtime if path.is_file() else time.time()


def _is_growing(path: Path, database: sqlite3.Connection) -> bool:
    return about(database).get("unfinished") == OPEN and abs(time.time() - path.stat().st_mtime) < _STILL


def _growing(path: Path) -> str:
    return f"{path.name} is still being recorded. Stop its rehearsal first."
