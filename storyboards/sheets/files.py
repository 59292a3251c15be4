"""Puts the sheets in a folder."""

from pathlib import Path

from ...errors import TheaterError
from .book import Book
from .cue_sheet import COLUMNS, cue_sheet
from .markup import GENERATOR
from .sides import sides
from .storyboard import storyboard

# Each file, what writes it, and how to know an earlier one from a file of the user's own.
_SHEETS = {
    "index.html": (storyboard, GENERATOR),
    "sides.html": (sides, GENERATOR),
    "cues.csv": (cue_sheet, ",".join(f'"{column}"' for column in COLUMNS[:3])),
}


def check_folder(folder: Path) -> None:
    """Before the pictures are rendered, so that a refusal costs no time."""
    if folder.exists() and not folder.is_dir():
        raise TheaterError(f"{folder} is a file. Choose a folder for the storyboard.")
    for name, (_, sign) in _SHEETS.items():
        if (folder / name).exists():
            with (folder / name).open("rb") as file:
                if sign.encode() not in file.read(200):
                    raise TheaterError(f"{folder / name} is a file of your own. Move it, or choose another folder.")


def write_sheets(book: Book, folder: Path) -> list[Path]:
    check_folder(folder)
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in {name: write(book) for name, (write, _) in _SHEETS.items()}.items():
        (folder / name).write_text(text, "utf-8", "replace", newline="")
    return [folder / name for name in _SHEETS]
