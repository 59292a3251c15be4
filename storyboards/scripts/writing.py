"""Writes a script as Fountain that reads back as an equal script."""

import re
from collections import defaultdict
from collections.abc import Iterable

from .fountain import SCENE_HEADING, TITLE_KEY
from .model import Direction, Element, Heading, Insert, Note, Script, Speech

_MARKUP = re.compile(r"[\\*]|(?<![^\W_])_|_(?![^\W_])|\[(?=\[|$)")
_PREFIXES = {"synopsis": "= ", "lyric": "~", "transition": "> ", "centered": "> "}


def write(script: Script) -> str:
    return "\n\n".join([*filter(None, [title_page(script.title_page)]), *map(_element, script.elements)]) + "\n"


def title_page(entries: Iterable[tuple[str, str]]) -> str:
    return "\n".join(f"{key}: " + _escape(value).replace("\n", "\n    ") for key, value in entries)


def boneyard(text: str) -> str:
    """Keeps `text` in the file and out of the play."""
    return "/*\n" + text.replace("*/", "* /").strip("\n") + "\n*/\n"


def cue(speakers: Iterable[str], extension: str = "", dual: bool = False) -> str:
    """The line that names the speakers."""
    names = " & ".join(_escape(name, "&()^") for name in speakers)
    forced = not names.isupper() or not names[0].isalnum() or SCENE_HEADING.match(names + " ")
    extended = f" ({_escape(extension)})" if extension else ""
    return f"{'@' if forced else ''}{names}{extended}{' ^' if dual else ''}"


def note(text: str) -> str:
    # Notes have no escapes, since cues in them are taken literally.
    return "[[" + re.sub(r"^\[|\[(?=\[)|\](?=\])", r" \g<0> ", text) + "]]"


def _escape(text: str, also: str = "") -> str:
    text = _MARKUP.sub(r"\\\g<0>", text)
    for mark in also:
        text = text.replace(mark, "\\" + mark)
    return text


def _element(element: Element) -> str:
    if isinstance(element, Speech):
        return _speech(element)
    if isinstance(element, Note):
        return note(element.text)
    if isinstance(element, Direction) and element.kind == "action":
        return _action(element)
    notes = "".join(" " + note(insert.text) for insert in element.inserts)
    text = _escape(element.text, "#=<")
    if isinstance(element, Heading):
        if element.level:
            return f"{'#' * element.level} {text}{notes}"
        number = f" #{element.number}#" if element.number else ""
        return f"{'' if SCENE_HEADING.match(text) else '.'}{text}{number}{notes}"
    assert isinstance(element, Direction)
    if element.kind == "page break":
        return "===" + notes
    return f"{_PREFIXES[element.kind]}{text}{' <' if element.kind == 'centered' else ''}{notes}"


def _by_word(element: Element) -> dict[int, list[Insert]]:
    inserts = defaultdict(list)
    for insert in element.inserts:
        inserts[insert.word].append(insert)
    return inserts


def _action(action: Direction) -> str:
    inserts, count, rows = _by_word(action), 0, []
    for row in action.text.split("\n"):
        pieces = [note(insert.text) for insert in inserts.pop(count, ())]
        for word in _escape(row).split():
            count += 1
            pieces += [word, *(note(insert.text) for insert in inserts.pop(count, ()))]
        looks_special = row[:1] in "!@#=~>." or SCENE_HEADING.match(row) or TITLE_KEY.match(row)
        looks_like_name = row.partition("(")[0].isupper() and ("\n" in action.text or row.endswith("TO:"))
        rows.append(("!" if looks_special or looks_like_name else "") + " ".join(pieces))
    return "\n".join(rows)


def _speech(speech: Speech) -> str:
    inserts, breaks = _by_word(speech), set(speech.breaks)
    rows: list[list[str]] = [[]]
    for number, word in enumerate([*_escape(speech.text, "(~").split(), ""]):
        for insert in inserts.get(number, ()):
            if insert.is_note:
                rows[-1].append(note(insert.text))
            else:
                rows += [[f"({_escape(insert.text, '()')})"], []]
        if number in breaks:
            rows.append([])
        rows[-1] += [word] if word else []
    body = "\n".join(" ".join(row) for row in rows if row)
    return f"{cue(speech.speakers, speech.extension, speech.dual)}\n{body or '()'}"
