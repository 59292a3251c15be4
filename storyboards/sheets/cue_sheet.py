"""Every cue, a row each, for a spreadsheet."""

import csv
import io

from ..blocking.syntax import write
from ..times import clock
from .book import Book
from .wording import action, department, moment

COLUMNS = ("Cue", "Beat", "Beat starts", "Scene", "Department", "Who", "Action", "When", "Speaker", "Line", "As typed")
_FORMULA = tuple("=+-@＝＋－＠")  # noqa: RUF001


def cue_sheet(book: Book) -> str:
    sheet = io.StringIO()
    rows = csv.writer(sheet, quoting=csv.QUOTE_NONNUMERIC)
    rows.writerow(COLUMNS)
    for index, beat in enumerate(book.score.beats):
        start, scene = clock(book.starts[index], hours=True), book.score.scenes[beat.scene].title
        for number, cue in book.cues(index):
            when = moment(beat, cue) or ("before the line" if beat.roles else "")
            cells = [scene, department(cue), book.name(cue.role), action(book, index, cue), when]
            cells += [book.speakers(index), beat.text, write(cue, names=book.names)]
            rows.writerow((number, index + 1, start, *map(_as_text, cells)))
    # Excel takes a file without this mark for the local code page.
    return "\ufeff" + sheet.getvalue()


def _as_text(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula, quoted or not."""
    cell = " ".join(cell.split())
    return f"'{cell}" if cell.startswith(_FORMULA) else cell
