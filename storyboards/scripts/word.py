"""Turns a Word document into plain text, keeping the type and layout that tell names from directions."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from itertools import groupby
from xml.etree.ElementTree import Element as Node

_CHARACTERS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Deleted in tracked changes, formatting, and the older copy of a drawing.
_UNSEEN = ("del", "moveFrom", "pPr", "Fallback", "txbxContent")
_NOTES = {"footnoteReference": "footnotes", "endnoteReference": "endnotes", "commentReference": "comments"}
_SPEAKER_STYLE = re.compile(r"character(?: name)?$|speaker")
_DIRECTION_STYLE = re.compile(r"parenthetical|direction|action")


def text_of(part: Callable[[str], Node | None]) -> str:
    """`part` gives the XML of `document`, `styles` and so on, without namespaces."""
    document = _Document(part)
    margins = (part(f"{place}{number}") for place in ("header", "footer") for number in (1, 2, 3))
    notes = [_note(margin) for margin in margins if margin is not None and any(map(str.isalpha, _words(margin)))]
    return "\n\n".join(["\n".join(document.rows(part("document"))), *notes])


def _words(node: Node) -> str:
    return "".join(" " if one.tag == "p" else one.text or "" for one in node.iter() if one.tag in ("p", "t")).strip()


def _note(node: Node) -> str:
    return f"[Note: {_words(node).replace('[', '(').replace(']', ')')}]"


def _value(node: Node | None, path: str) -> str | None:
    found = None if node is None else node.find(path)
    return None if found is None else found.get("val", "1")


def _visible(node: Node, *tags: str) -> Iterator[Node]:
    for child in node:
        if child.tag in tags:
            yield child
        elif child.tag not in _UNSEEN:
            yield from _visible(child, *tags)


class _Document:
    def __init__(self, part: Callable[[str], Node | None]) -> None:
        def by_id(name: str, key: str) -> dict[str | None, Node]:
            root = part(name)
            return {} if root is None else {node.get(key): node for node in root if node.get(key)}

        self.styles = by_id("styles", "styleId")
        self._styled = cache(_value)  # a style may be asked by every run
        self.notes = {reference: by_id(name, "id") for reference, name in _NOTES.items()}

    def rows(self, parent: Node | None) -> Iterator[str]:
        for block in () if parent is None else _visible(parent, "p", "tr"):
            if block.tag == "tr":
                yield self._table_row(block)
                continue
            yield self._paragraph(block)
            for box in _visible(block, "txbxContent"):
                yield from self.rows(box)

    def _table_row(self, row: Node) -> str:
        cells = ["\n".join(self.rows(cell)).strip() for cell in _visible(row, "tc")]
        if re.fullmatch(
            r"(?i)\W*(character|speaker|role|name|who)s?\W+(line|dialog|speech|text|say)\w*\b.*", "|".join(cells)
        ):
            return f"[Note: {' '.join(cells)}]"
        cells = [cell for cell in cells if cell]
        if len(cells) > 1 and cells[0].rstrip(".").isdigit():
            cells = [*cells[1:], f"[{cells[0].rstrip('.')}]"]
        return "\n" + "\t".join(cells)

    def _paragraph(self, paragraph: Node) -> str:
        style = self.styles.get(_value(paragraph, "pPr/pStyle"))
        name = (self._styled(style, "name") or "")[:255].lower()
        runs = [(self._mark(run, style), self._run(run, style)) for run in _visible(paragraph, "r")]
        plain = "".join(text for _, text in runs)
        if not plain.strip():
            return ""
        if re.match(r"title|heading|scene heading", name):
            return "\n# " + plain.strip()
        if _SPEAKER_STYLE.match(name):
            return f"\n{plain.strip().upper().rstrip(':.')}:"
        if _DIRECTION_STYLE.search(name):
            return plain if plain.lstrip()[0] in "([" else f"[{plain.strip()}]"
        marked = []
        for mark, group in groupby((run for run in runs if run[1]), key=lambda run: run[0]):
            text = "".join(text for _, text in group)
            marked.append(re.sub(r"\S(?:.*\S)?", rf"{mark}\g<0>{mark}", text) if mark else text)
        return "".join(marked)

    def _has(self, run: Node, style: Node | None, setting: str) -> bool:
        for source in (run, self.styles.get(_value(run, "rPr/rStyle")), style):
            if (value := (_value if source is run else self._styled)(source, f"rPr/{setting}")) is not None:
                return value not in ("0", "false", "off")
        return False

    def _mark(self, run: Node, style: Node | None) -> str:
        return "_" if self._has(run, style, "i") else "**" if self._has(run, style, "b") else ""

    def _run(self, run: Node, style: Node | None) -> str:
        text = ""
        for child in run:
            if (note := self.notes.get(child.tag, {}).pop(child.get("id"), None)) is not None:  # each is given once
                text += " " + _note(note)
            else:
                text += (child.text or "") if child.tag == "t" else _CHARACTERS.get(child.tag, "")
        return text.upper() if self._has(run, style, "caps") or self._has(run, style, "smallCaps") else text
