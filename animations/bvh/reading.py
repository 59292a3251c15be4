"""Reads BVH and QAvimator files as programs really write them. Every refusal names its line."""

import math
import re
import warnings
from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path
from typing import TextIO

import numpy as np

from ...decoding import encoding_of
from ...errors import TheaterError
from ..progress import Work, finished
from ..quat import Array
from .document import MAX_VALUES, POSITIONS, ROTATIONS, Bvh, Joint

_VALUES_AT_ONCE = 500_000
MAX_MEGABYTES, MAX_JOINTS = 500, 2000
_CHANNELS = {name.lower(): name for name in (*POSITIONS, *ROTATIONS, "Xscale", "Yscale", "Zscale")}
_OPENING = re.compile(r"\s*(HIERARCHY|ROOT\s)", re.IGNORECASE)
_NAMED = re.compile(r"(?:^|(?<=[\s{}]))(ROOT|JOINT|End\s+Site)(?:\s+|$|(?=\{))([^{]*)", re.IGNORECASE)
_FRAMES = re.compile(r"frames\s*:?\s*(\S+)", re.IGNORECASE)
_FRAME_TIME = re.compile(r"frame\s*time\s*:?\s*(\S+)", re.IGNORECASE)
_PADDING = " \t\r\n\0\x1a\ufeff"


class _Broken(Exception):
    def __init__(self, line: int, problem: str) -> None:
        super().__init__(f"line {max(line, 1)}: {problem}")


def read(path: Path) -> Bvh:
    return finished(reading(path))


def reading(path: Path) -> Work[Bvh]:
    if not path.is_file():
        raise TheaterError(f"There is no file {path}. Check its name and folder.")
    size = path.stat().st_size
    if size > MAX_MEGABYTES * 1_000_000:
        raise TheaterError(f"{path.name} is larger than the limit of {MAX_MEGABYTES} MB. Split it or shorten it.")
    # The frames are streamed, since decoding them first would be slower than other readers.
    with path.open("rb") as raw:
        encoding = encoding_of(raw.read(1 << 17))
    try:
        with path.open(encoding=encoding or "utf-8", errors="replace") as file:
            return (yield from _parse(file, size))
    except _Broken as error:
        raise TheaterError(f"{path.name}, {error}. Mend that line, or export the file again.") from None


class _Header:
    """The words before the frames. A joint's name is one word, whatever it holds."""

    def __init__(self, file: TextIO) -> None:
        self.line = 0
        self._file = file
        self._words: list[str] = []

    def next_line(self, expected: str) -> str:
        while text := self._file.readline():
            self.line += 1
            if text := text.strip(_PADDING):
                return text
        raise _Broken(self.line, f"the file ends where {expected} should be")

    def begin(self) -> None:
        """Passes over a title or comments."""
        while self.line < 200 and (text := self._file.readline().lstrip("\ufeff")):
            self.line += 1
            if _OPENING.match(text):
                return self._split(text)
        raise _Broken(1, "a BVH file starts with HIERARCHY, and this one does not")

    def _split(self, text: str) -> None:
        def plain(part: str) -> list[str]:
            return part.replace("{", " { ").replace("}", " } ").split()

        parts = iter(_NAMED.split(text))
        words = plain(next(parts))
        for keyword, name, rest in zip(parts, parts, parts):
            words += [keyword.split()[0], name.strip(), *plain(rest)]
        self._words = words[::-1]

    def word(self, expected: str) -> str:
        while not self._words:
            if not (text := self.next_line(expected)).startswith(("#", "//")):
                self._split(text)
        return self._words.pop()

    def expect(self, keyword: str) -> None:
        if (word := self.word(keyword)).upper() != keyword:
            raise _Broken(self.line, f"found {word[:30]!r} where {keyword} should be")

    def offset(self) -> Array:
        if len(self._words) < 3:
            raise _Broken(self.line, "OFFSET needs three numbers")
        return np.array([_number(self._words.pop(), self.line) for _ in range(3)])

    def channels(self) -> tuple[str, ...]:
        count, listed = self.word("the number of channels"), []
        while self._words and self._words[-1].lower() in _CHANNELS:
            listed.append(_CHANNELS[self._words.pop().lower()])
        if self._words and self._words[-1].upper() not in ("}", "JOINT", "END", "OFFSET"):
            raise _Broken(self.line, f"{self._words[-1][:30]!r} is no channel, as Xposition and Zrotation are")
        if count != str(len(listed)) or len(set(listed)) < len(listed):
            raise _Broken(self.line, f"CHANNELS promises {count[:9]} and lists {len(set(listed))} different ones")
        return tuple(listed)

    def setting(self, pattern: re.Pattern[str], label: str) -> float:
        text = self.next_line(f"'{label}'")
        if not (found := pattern.match(text)):
            raise _Broken(self.line, f"found {text[:30]!r} where '{label}' and a number should be")
        return _number(found[1], self.line)


def _number(word: str, line: int) -> float:
    try:
        value = float(word.replace(",", "."))
    except ValueError:
        value = math.nan
    if not abs(value) < 1e9:
        raise _Broken(line, f"{word[:30]!r} is not a usable number")
    return value


def _joints(header: _Header) -> Iterator[tuple[int, Joint]]:
    """Each joint with its number, as its block closes."""
    opened: list[tuple[int, str, dict[str, Array | tuple[str, ...]]]] = []
    count = 0
    while (word := header.word("} or MOTION").upper()) != "MOTION" or opened or not count:
        if word == ("JOINT" if opened else "ROOT"):
            if count == MAX_JOINTS:
                raise _Broken(header.line, f"there are more joints than the limit of {MAX_JOINTS}")
            opened.append((count, header.word("a name") or f"Joint{count}", {}))
            count += 1
            header.expect("{")
        elif opened and word == "OFFSET":
            opened[-1][2]["offset"] = header.offset()
        elif opened and word == "CHANNELS":
            opened[-1][2]["channels"] = header.channels()
        elif opened and word == "END":
            header.word("{")
            header.expect("{")
            header.expect("OFFSET")
            opened[-1][2].setdefault("end", header.offset())
            header.expect("}")
        elif opened and word == "}":
            index, name, parts = opened.pop()
            if "offset" not in parts:
                raise _Broken(header.line, f"the joint {name[:40]} ends without an OFFSET")
            yield index, Joint(name, opened[-1][0] if opened else -1, **parts)  # type: ignore[arg-type]
        elif word != "HIERARCHY" or count:
            wanted = f"JOINT or the }} of {opened[-1][1][:40]}" if opened else "MOTION" if count else "ROOT"
            raise _Broken(header.line, f"found {word[:30]!r} where {wanted} should be")


def _parse(file: TextIO, size: int) -> Work[Bvh]:
    header = _Header(file)
    header.begin()
    joints = tuple(joint for _, joint in sorted(_joints(header), key=lambda numbered: numbered[0]))
    width = sum(len(joint.channels) for joint in joints)
    if not width:
        raise _Broken(header.line, "no joint has any CHANNELS")
    declared = int(header.setting(_FRAMES, "Frames:"))
    frame_time = header.setting(_FRAME_TIME, "Frame Time:")
    if not 1e-4 <= frame_time <= 60:
        raise _Broken(header.line, f"Frame Time is {frame_time:g}, but must be the seconds from one frame to the next")
    start = file.tell()
    values, trailer = yield from _regular_frames(file, width, min(declared, size // width, MAX_VALUES // width))
    if values is None:
        file.seek(start)
        values, trailer = yield from _frames_one_by_one(file, width, header.line, declared)
    notes = () if len(values) == declared else (f"The file promises {declared} frames and holds {len(values)}.",)
    loop = re.search(r"LoopIn:\s*(\d{1,9})\s+LoopOut:\s*(\d{1,9})", trailer)
    repeated = (int(loop[1]), int(loop[2])) if loop and int(loop[1]) < int(loop[2]) < len(values) else None
    return Bvh(joints, values, frame_time, repeated, notes)


def _regular_frames(file: TextIO, width: int, count: int) -> Work[tuple[Array | None, str]]:
    """The fast way, for a file that holds just what it promises."""
    values, filled, at_once = np.empty((max(count, 1), width)), 0, max(_VALUES_AT_ONCE // width, 1)
    while filled < len(values):
        try:
            with warnings.catch_warnings(action="ignore"):
                rows = np.loadtxt(file, comments=None, ndmin=2, max_rows=min(at_once, len(values) - filled))
        except ValueError:
            return None, ""
        if not rows.size:
            break
        if rows.shape[1] != width:
            return None, ""
        values[filled : filled + len(rows)] = rows
        filled += len(rows)
        yield filled / len(values)
    values, trailer = values[:filled], file.read().strip(_PADDING)
    whole = filled and np.vdot(values, values) < 1e18
    return values if whole and (not trailer or _is_project(trailer)) else None, trailer


def _is_project(trailer: str) -> bool:
    """QAvimator lists each joint's key frames after the motion, each list starting with its length."""
    rows = [line.split() for line in trailer.split("\n", 40)[:40] if line.strip()]
    lists = list(takewhile(lambda words: not words[0][0].isalpha(), rows))
    return len(lists) > 1 and all(words[0] == str(len(words) - 1) for words in lists)


def _frames_one_by_one(file: TextIO, width: int, last_line: int, declared: int) -> Work[tuple[Array, str]]:
    """Takes wrong frame counts, decimal commas and frames that wrap over lines, and finds the line at fault."""
    rows: list[Array] = []
    pending: list[float] = []
    began, wraps, trailer = last_line, False, ""
    for line, text in enumerate(iter(file.readline, ""), last_line + 1):
        words = text.strip(_PADDING).split()
        if not words or words[0].startswith(("#", "//")):
            continue
        lists_keys = rows and not wraps and words[0] == str(len(words) - 1) and len(words) != width
        if lists_keys and _is_project(trailer := text + file.read()):  # if not, this line is refused below
            break
        began = began if pending else line
        pending += (_number(word, line) for word in words)
        wraps |= not rows and len(pending) < width
        if len(pending) == width:
            rows.append(np.array(pending))
            pending = []
            yield len(rows) / max(declared, len(rows))
        elif len(pending) > width or not wraps:
            pending = pending[: -len(words)] or pending
            break
        if len(rows) * width > MAX_VALUES:
            raise _Broken(line, f"the motion passes the limit of {MAX_VALUES:,} numbers")
    if pending:
        raise _Broken(began, f"this frame has {len(pending)} numbers, but the joints have {width} channels")
    if not rows:
        raise _Broken(last_line, "no frames follow")
    return np.array(rows), trailer
