"""Reads Final Draft's XML, whose paragraphs say what they are."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element as Node

from . import vocabulary
from .model import Direction, Element, Heading, Note, role_of
from .plain import speech_of
from .plain.layout import BRACKETS
from .plain.passages import Piece, direction

_CUE = re.compile(r"([^(]*)(?:\((.*)\))?")
_SPOKEN = ("dialogue", "lyrics", "singing")


def title_page(root: Node) -> tuple[tuple[str, str], ...]:
    rows = [row for paragraph in root.iterfind("TitlePage//Paragraph") for row in _rows(paragraph)]
    return tuple((key, "\n".join(part)) for key, part in (("Title", rows[:1]), ("Credit", rows[1:])) if part)


def elements(root: Node) -> Iterator[Element]:
    paragraphs = list(_paragraphs(root))
    index = 0
    while index < len(paragraphs):
        kind, node, dual = paragraphs[index]
        text = " ".join(_rows(node))
        index += 1
        pieces = _notes(node)
        cue = _CUE.fullmatch(text)
        if kind == "character" and cue and role_of(cue[1]):
            while index < len(paragraphs) and paragraphs[index][0] in (*_SPOKEN, "parenthetical"):
                pieces += _pieces(*paragraphs[index][:2])
                index += 1
            if any(piece.kind != "note" for piece in pieces):
                speakers = tuple(name for name in re.split("[&/]", cue[1]) if role_of(name))
                yield speech_of(speakers, pieces, (cue[2] or "").strip(), dual)
                continue
        if text:
            yield _standing(kind, node, text)
        yield from (Note(text=piece.text) for piece in pieces)


def _paragraphs(root: Node) -> Iterator[tuple[str, Node, bool]]:
    """Each with its type, and whether it names the second speaker of a dual dialogue."""
    for paragraph in root.iterfind("Content/Paragraph"):
        names = 0
        for node in [paragraph, *paragraph.iterfind("DualDialogue/Paragraph")]:
            kind = node.get("Type", "").lower()
            names += kind == "character"
            if _rows(node) or _notes(node):
                yield kind, node, names > 1


def _rows(paragraph: Node) -> list[str]:
    text = "".join(run.text or "" for run in paragraph.iterfind("Text"))
    return [" ".join(row.split()) for row in text.splitlines() if row.strip()]


def _notes(paragraph: Node) -> list[Piece]:
    notes = [*paragraph.iterfind("ScriptNote//Paragraph"), *paragraph.iterfind("SceneProperties/Summary/Paragraph")]
    return [Piece("note", row) for note in notes for row in _rows(note)]


def _pieces(kind: str, node: Node) -> list[Piece]:
    text = "\n".join(_rows(node))
    if kind == "parenthetical":
        return [Piece("direction", direction(text).text), *_notes(node)]
    pieces = [Piece("spoken", "\n")]
    for spoken, aside in zip(BRACKETS.split(text), [*BRACKETS.findall(text), ""]):
        pieces += [Piece("spoken", spoken), Piece("direction", direction(aside).text)]
    return pieces + _notes(node)


def _standing(kind: str, node: Node, text: str) -> Element:
    if kind in ("new act", "act", "act heading") or (kind == "scene heading" and vocabulary.ACT.match(text)):
        return Heading(text=text, level=1)
    if kind == "scene heading":
        number = re.sub(r"[^\w.-]", "", node.get("Number", ""))
        return Heading(text=text, level=0, number=number) if text[0].isalnum() else Heading(text=text, level=2)
    if kind == "transition":
        return Direction(text=text, kind="transition")
    if node.get("Alignment") == "Center":
        return Direction(text=text, kind="centered")
    return Direction(text="\n".join(_rows(node)))
