"""Ways to spoil an input while keeping enough of its shape to get past the first check."""

import copy
import io
import json
import math
import re
import zipfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from random import Random
from typing import Any
from xml.etree import ElementTree

Case = Callable[[Random], object]
Target = Callable[[Path], AbstractContextManager[Case]]  # given a scratch folder

NUMBERS: list[Any] = [0, 1, -1, 2, 53, 0.5, -0.0, 1e-30, 1e-7, 999_999, -1e5, 9e8, 2**31, 2**63, 3e38, 1e308, 10**400]
NUMBERS += [math.nan, math.inf, -math.inf]
WORDS = ["", " ", "\0", "\ud800", "é", "ß", "İ", "²", "٣", "\u202e", "\u2028", "😀", "a" * 101, "%s{0}", "\\1", "nan"]
_NUMERALS = [*map(str, NUMBERS), "9" * 5000, "1,5", "1_0", "-", ".", "²", "٣", "1e-400"]
_MARKS = [*"()[]{}<>*_#@.:;,^=~!&/\\\"'-|\t\n\r\f\x1c\x85 ", "[[", "]]", "/*", "*/", "\n\n", " and ", "A ", "A.", "1 "]
_STRETCHED = 60_000  # letters: long enough for work that grows as their square to pass the cap


def rounds(dice: Random) -> range:
    return range(dice.choice((1, 1, 1, 2, 3, 6)))


def raw(dice: Random, data: bytes) -> bytes:
    spoiled = bytearray(data)
    for _ in rounds(dice):
        # Headers are at the start, and a zip's are at the end.
        near = dice.randrange(min(len(spoiled), 200) + 1)
        at = dice.choice((near, len(spoiled) - near, dice.randrange(len(spoiled) + 1)))
        word = dice.choice((b"\0", b"\xff", b"\xff" * 4, b"\x7f\xc0\0\0", b"\x7f\x7f\xff\xff", dice.randbytes(1)))
        match dice.randrange(8):
            case 0:
                del spoiled[at:]
            case 1:
                del spoiled[at : at + dice.choice((1, 4, 40))]
            case 2:
                spoiled[at:at] = spoiled[at : at + dice.choice((1, 4, 40))] * dice.choice((1, 300))
            case _:
                spoiled[at : at + len(word)] = word
    return bytes(spoiled)


def text(dice: Random, source: str, vocabulary: Sequence[str] = ()) -> str:
    for _ in rounds(dice):
        parts = re.findall(dice.choice((r"[^\n]*\n|[^\n]+", r"[\d.]+|\w+|\W")), source) or [""]
        at, move = dice.randrange(len(parts)), dice.randrange(20)
        if move < 3:
            del parts[at : at + dice.choice((1, 1, 3, 10_000))]
        elif move < 6:
            parts.insert(at, dice.choice(parts))
        elif move < 10 and (numerals := [index for index, part in enumerate(parts) if part[:1].isdigit()]):
            parts[dice.choice(numerals)] = dice.choice(_NUMERALS)
        elif move < 19 or len(source) > _STRETCHED:
            parts[at : at + dice.randrange(2)] = [dice.choice(dice.choice((WORDS, _MARKS, vocabulary or parts)))]
        else:
            piece = dice.choice((parts[at], dice.choice(_MARKS), dice.choice(vocabulary or parts) + " ")) or " "
            parts.insert(at, piece * (_STRETCHED // len(piece)))
        source = "".join(parts)
    return source


def cut(dice: Random, source: str, vocabulary: Sequence[str]) -> tuple[str, str, str]:
    """The text before a place, something to repeat there, and the text after it."""
    at = dice.choice([found.start() for found in re.finditer(r"\w+|\W", source)])
    pieces = (*_MARKS, *_MARKS, *(f"{word} " for word in vocabulary), "a", "A", "1", "a ", "a\n", "A\n")
    piece = "".join(dice.choices(pieces, k=dice.choice((1, 1, 2)))) if dice.random() < 0.8 else source[at : at + 12]
    return source[:at], piece, source[at:]


def saved(dice: Random, source: str) -> bytes:
    data = source.encode(dice.choice(("utf-8",) * 9 + ("utf-16", "cp1252")), "replace")
    return raw(dice, data) if dice.random() < 0.05 else data


def _places(value: Any) -> Iterator[tuple[Any, Any]]:
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from _places(value[key])


def tree(dice: Random, source: Any, vocabulary: Sequence[str] = ()) -> Any:
    """A copy of JSON data. A value is more often changed than given another type."""
    top = [copy.deepcopy(source)]
    for _ in rounds(dice):
        places = list(_places(top))
        holder, key = dice.choice(places)
        value, move = holder[key], dice.randrange(10)
        if move == 0 and holder is not top:
            del holder[key]
        elif move == 1:
            holder[key] = copy.deepcopy(dice.choice((None, True, [], {}, [[]], [value], {"a": value}, "a", 7)))
        elif isinstance(value, str):
            others = [one[at] for one, at in places if isinstance(one[at], str)]
            holder[key] = dice.choice(dice.choice((WORDS, vocabulary or others, others)))
        elif isinstance(value, list):
            holder[key] = json.loads(json.dumps(dice.choice((value[1:], value[::-1], value * 2, []))))
        elif isinstance(value, dict) and value:
            value[dice.choice(WORDS)] = value.pop(dice.choice(list(value)))
        else:
            holder[key] = dice.choice(NUMBERS)
    return top[0]


def xml(dice: Random, source: str, vocabulary: Sequence[str]) -> str:
    root = ElementTree.fromstring(source)
    nodes, nested = list(root.iter()), ""
    for _ in rounds(dice):
        node, other = dice.choice(nodes), dice.choice(nodes[1:])
        match dice.randrange(7):
            case 0:
                node.clear()
            case 1:
                node.tag = other.tag
            case 2:
                node.insert(0, copy.deepcopy(other))
            case 3:
                node.attrib = {name: dice.choice((*WORDS, *vocabulary)) for name in node.attrib or other.attrib}
            case 4:
                depth = dice.choice((2, 20, 3000))
                node.text, nested = "NESTED", f"<{other.tag}>" * depth + f"</{other.tag}>" * depth
            case _:
                node = dice.choice([one for one in nodes if one.text] or nodes)
                node.text = text(dice, node.text or "", vocabulary)
    return ElementTree.tostring(root, "unicode").replace("NESTED", nested)


def zipped(entries: dict[str, bytes]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in entries.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, 1)
    return packed.getvalue()


def packing(dice: Random, packed: bytes) -> bytes:
    """What `packing.pack` or `scenery.pack` made, spoiled in its JSON, its other files or its zip."""
    with zipfile.ZipFile(io.BytesIO(packed)) as archive:
        entries = {name: archive.read(name) for name in archive.namelist()}
    document, move = next(iter(entries)), dice.randrange(10)
    if move == 0:
        return raw(dice, packed)
    if move == 1:
        name = dice.choice(list(entries))
        entries[name] = raw(dice, entries[name])
    else:
        entries[document] = json.dumps(tree(dice, json.loads(entries[document]))).encode()
    return zipped(entries)
