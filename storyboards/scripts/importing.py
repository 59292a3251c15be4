"""Any script file or pasted text, as Fountain."""

import re
import unicodedata
import zipfile
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

from ...errors import TheaterError
from ..archives import DAMAGE, contents
from ..text import read_text
from . import final_draft, fountain, word, writing
from .model import Script, display_name, role_of
from .plain import Book
from .plain.layout import without_gutenberg
from .plain.plays import Play

LIMIT_MB = 10
# Word's XML is far longer than its text.
_XML_LIMIT_MB = 60
_OTHER_FORMATS = {b"%PDF": "a PDF", b"{\\rtf": "in Rich Text Format", b"\xd0\xcf\x11\xe0": "an old or locked Word file"}
_FOUNTAIN_MARKS = re.compile(
    r"\[\[(?:(?!\[\[).)+\]\]|^(?:(?:INT|EXT)[. ]|@\w|\.[^\W\d]|#+ |> ?\w|===$)|^[^a-z\n]+\^$", re.MULTILINE
)


@dataclass(frozen=True)
class Imported:
    """`text` is Fountain, and `script` is what it says. `plays` are the titles in a collection that came whole."""

    title: str
    text: str
    script: Script
    plays: tuple[str, ...] = ()


def read(path: Path, title: str | None = None) -> Imported:
    """`title` picks one play of a collection."""
    if not path.is_file():
        raise TheaterError(f"There is no file {path.name or path}. Check its name and folder.")
    with path.open("rb") as file:
        start = file.read(8)
    for magic, kind in _OTHER_FORMATS.items():
        if start.startswith(magic):
            raise TheaterError(f"{path.name} is {kind}. Save it as .docx or plain text, or copy its text and paste it.")
    if start.startswith(b"PK\x03\x04"):
        return _checked(_from_plain(_word_text(path), path.stem, title), path.name, title)
    is_fountain = path.suffix.lower() in (".fountain", ".spmd")
    return _checked(_from_text(read_text(path, LIMIT_MB), path.stem, title, is_fountain), path.name, title)


def read_pasted(text: str, title: str | None = None) -> Imported:
    if len(text) > LIMIT_MB * 1_000_000:
        raise TheaterError(f"The pasted text is larger than the limit of {LIMIT_MB} MB. Copy one play at a time.")
    return _checked(_from_text(text, "Untitled", title, is_fountain=False), "The pasted text", title)


def _checked(imported: Imported, source: str, title: str | None) -> Imported:
    if not imported.script.speeches:
        raise TheaterError(f"{source} has no dialogue. Start each speech with its speaker, as in 'ANN: Hello.'")
    if title and role_of(title) not in role_of(f"{imported.title} {_front_matter(imported.script)}"):
        raise TheaterError(f"{source} holds one play, '{imported.title}', and no '{title}'. Leave the title out.")
    return imported


def _front_matter(script: Script) -> str:
    return " ".join(element.text for element in script.elements[: len(script.elements) - len(script.performed)])


def _from_text(text: str, name: str, title: str | None, is_fountain: bool) -> Imported:
    text = re.sub(r"\r+\n?", lambda ends: "\n" if ends[0][-1] == "\n" else "\n" * len(ends[0]), text)
    text = unicodedata.normalize("NFC", text.removeprefix("\ufeff").replace("\0", ""))
    if re.match(r"\s*(?:<\?xml|<FinalDraft)", text):
        return _from_final_draft(text, name)
    marked = fountain.TITLE_KEY.match(text.lstrip()) or _FOUNTAIN_MARKS.search(text)
    if not is_fountain and (not marked or "\n**" in text or without_gutenberg(text)[0]):
        return _from_plain(text, name, title)
    script = fountain.parse(text)
    if not (is_fountain and script.speeches):
        other = _from_plain(text, name, title)
        if other.plays or len(script.speeches) < 0.8 * len(other.script.speeches):
            return other
    return Imported(display_name(script.title) or name, text, script)


def _from_plain(text: str, name: str, title: str | None) -> Imported:
    header, body, licence = without_gutenberg(text)
    book = Book(body)
    play = _choose(book.plays, title) if title and len(book.plays) > 1 else None
    listed = re.search(r"^Title: *(.+)|Etext of (.+?),? by ", header, re.MULTILINE)
    name = display_name(play.title if play else (listed[1] or listed[2]) if listed else book.title) or name
    pieces = [writing.write(Script(tuple(book.elements(play)), (("Title", name),)))]
    if header or licence:
        pieces.append(writing.boneyard(f"{header}\n{licence}"))
    titles = () if play or len(book.plays) == 1 else tuple(display_name(play.title) for play in book.plays)
    text = "\n".join(pieces)
    return Imported(name, text, fountain.parse(text), titles)


def _choose(plays: list[Play], title: str) -> Play:
    wanted = role_of(title)
    matches = [play for play in plays if role_of(play.title) == wanted]
    matches = matches[:1] or [play for play in plays if wanted in role_of(play.title)]
    if len(matches) != 1:
        titles = "; ".join(display_name(play.title) for play in plays)
        raise TheaterError(f"'{title}' does not name one play of this collection. Choose from: {titles}.")
    return matches[0]


def _from_final_draft(text: str, name: str) -> Imported:
    root = _xml(text.lstrip(), name)
    if root.tag != "FinalDraft":
        raise TheaterError(f"{name} is XML but no Final Draft script. Save it as .fdx, .docx or plain text.")
    script = Script(tuple(final_draft.elements(root)), final_draft.title_page(root))
    text = writing.write(script)
    return Imported(display_name(script.title) or name, text, fountain.parse(text))


def _word_text(path: Path) -> str:
    try:
        with zipfile.ZipFile(path) as archive:
            if "word/document.xml" not in archive.namelist():
                raise TheaterError(f"{path.name} is not a Word document. Save it as .docx or plain text.")

            def part(name: str) -> ElementTree.Element | None:
                entry = archive.NameToInfo.get(f"word/{name}.xml")
                if entry and entry.file_size > _XML_LIMIT_MB * 1_000_000:
                    raise TheaterError(f"{path.name} unpacks to more than {_XML_LIMIT_MB} MB of text. Split it.")
                return _xml(contents(archive, entry.filename), path.name) if entry else None

            return word.text_of(part)
    except DAMAGE as error:
        raise TheaterError(f"{path.name} is damaged. Open it in Word and save it again.") from error


def _xml(source: str | bytes, name: str) -> ElementTree.Element:
    """The tree without its namespaces, which differ between Word's two dialects."""
    try:
        root = ElementTree.fromstring(source)
    except (ElementTree.ParseError, LookupError, ValueError) as error:
        raise TheaterError(f"{name} is damaged ({error}). Open it in its own program and save it again.") from error
    for node in root.iter():
        node.tag = node.tag.rpartition("}")[2]
        node.attrib = {key.rpartition("}")[2]: value for key, value in node.attrib.items()}
    return root
