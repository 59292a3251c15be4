"""Each actor's part alone: the words that cue them, their lines, what they do, and their notes."""

from collections import defaultdict
from collections.abc import Iterator

from .book import Book
from .markup import Markup, page, tag
from .passages import actions, manner, note, words

_CUE_WORDS = 12


def sides(book: Book) -> str:
    parts = _parts(book)
    links = (tag("a", book.name(role), href=f"#role-{role}") for role in parts)
    return page(
        f"{book.title}: sides",
        tag("nav", "Show and print:", tag("a", "Everyone", href="#"), *links),
        tag("main.sides", *(_side(book, role, beats) for role, beats in parts.items())),
    )


def _parts(book: Book) -> dict[str, list[int]]:
    """The beats that concern each role. A note for everyone goes to all who are on stage."""
    parts = defaultdict(list)
    for index, beat in enumerate(book.score.beats):
        roles = {*beat.roles, *(cue.role for cue in beat.cues), *(remark.role for remark in beat.notes)}
        if any(not remark.role for remark in beat.notes):
            roles |= {figure.role for figure in book.frames[index].figures}
        for role in roles - {""}:
            parts[role].append(index)
    return {role: parts[role] for role in dict.fromkeys([*book.names, *sorted(parts)]) if role in parts}


def _side(book: Book, role: str, beats: list[int]) -> Markup:
    lines = sum(role in book.score.beats[index].roles for index in beats)
    header = tag("header", tag("h1", book.name(role)), tag("p.facts", f"{book.title} · speeches: {lines}"))
    return tag("section", header, *_entries(book, role, beats), id=f"role-{role}")


def _entries(book: Book, role: str, beats: list[int]) -> Iterator[Markup]:
    scene, previous = -1, -1
    for index in beats:
        beat = book.score.beats[index]
        if beat.scene != scene:
            scene = beat.scene
            yield tag("h2", book.heading(book.score.scenes[scene]))
        cues = [(number, cue) for number, cue in book.cues(index) if cue.role == role]
        text, way = words(book, index, cues), manner(book, index)
        if role in beat.roles:
            way = ", ".join(filter(None, [way, book.speakers(index) * (len(beat.roles) > 1)]))
            line = tag("p.own", way and tag("i", f"({way}) "), text, dir="auto")
        else:
            line = tag("p.cue" if beat.roles else "p.direction", tag("b", book.speakers(index)), " ", text, dir="auto")
        needs_cue = role in beat.roles or not beat.roles
        yield tag(
            "article",
            tag("p.number", tag("b", str(index + 1))),
            tag(
                "div",
                _cue_line(book, index, previous) if needs_cue else "",
                line,
                tag("ul", *(tag("li", deed) for _, deed in actions(book, index, cues))),
                *(note(book, remark) for remark in beat.notes if remark.role in ("", role)),
            ),
        )
        previous = index


def _cue_line(book: Book, index: int, printed: int) -> str:
    """The end of what comes just before, unless that is on the page already."""
    beats = book.score.beats
    first = max(printed + 1, book.score.scenes[beats[index].scene].start)
    earlier = next((n for n in range(index - 1, first - 1, -1) if beats[n].text and beats[n].kind != "heading"), None)
    if earlier is None:
        return ""
    said = beats[earlier].text.split()
    ending = "… " * (len(said) > _CUE_WORDS) + " ".join(said[-_CUE_WORDS:])
    ending = ending if beats[earlier].roles else tag("i", ending)
    return tag("p.cue", tag("b", book.speakers(earlier)), " ", ending, dir="auto")
