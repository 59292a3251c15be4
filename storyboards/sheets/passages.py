"""A beat's words, actions and notes in HTML, as the storyboard and the sides both show them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from ..blocking.model import Cue, Remark
from .book import Book
from .markup import Markup, join, tag
from .wording import action, department, moment

Numbered = tuple[int, Cue]


def words(book: Book, index: int, cues: Iterable[Numbered]) -> Markup:
    """With its parentheticals, and the number of each of these cues that goes on a word."""
    beat = book.score.beats[index]
    inserts = defaultdict(list)
    for word, text in beat.directions:
        inserts[word].append(tag("i", f"({text})"))
    for number, cue in cues:
        if cue.place == "word":
            inserts[cue.word].append(tag("sup", str(number)))
    parts: list[str] = list(inserts[0])
    for count, spoken in enumerate(beat.text.split(), 1):
        parts += [spoken, *inserts.get(count, ())]
    return join(parts, " ")


def manner(book: Book, index: int) -> str:
    beat = book.score.beats[index]
    ways = {"aside": beat.aside, "off stage": beat.off_stage, "together": beat.together, "overlaps": beat.overlap}
    said = " ".join(text for _, text in beat.directions).lower()
    return ", ".join(way for way, holds in ways.items() if holds and way not in said)


def actions(book: Book, index: int, cues: Iterable[Numbered]) -> Iterator[tuple[list[str], Markup]]:
    """What each role does, then what the stage does under no role. Roles that do the same are listed together."""
    beat = book.score.beats[index]
    deeds = defaultdict(list)
    for number, cue in cues:
        if cue.verb not in ("aside", "overlap"):
            when = moment(beat, cue, marked=True)
            # The operators call their cues by number.
            is_called = department(cue) not in ("Cast", "Pace") or cue.place == "word"
            label = tag("sup", str(number)) if is_called else ""
            deeds[cue.role].append(join([label, action(book, index, cue), when and tag("i", f" ({when})")]))
    doers: dict[Markup, list[str]] = defaultdict(list)
    for role in sorted(deeds, key=lambda role: (not role, role not in beat.roles)):
        doers[join(deeds[role], " · ")] += [role] if role else []
    return ((roles, deed) for deed, roles in doers.items())


def note(book: Book, remark: Remark) -> Markup:
    return tag("p.note", tag("b", f"Note for {book.name(remark.role)}: " if remark.role else "Note: "), remark.text)
