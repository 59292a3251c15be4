"""The storyboard: each stage picture and its ground plan, beside the beats that are played in it."""

from base64 import b64encode
from collections.abc import Iterator

from ..blocking.model import Beat, Scene
from ..times import clock
from .book import Book, Frame
from .markup import Markup, join, page, tag
from .passages import actions, manner, note, words
from .plans import Plans

_LETTERS_IN_A_ROW = 1400  # about a third of a page, after which the picture is shown again
_WORDY = 560  # letters beyond which the plan goes under the picture, to leave room for the words


def storyboard(book: Book) -> str:
    plans = Plans(book)
    scenes = [_scene(book, plans, number, scene) for number, scene in enumerate(book.score.scenes, 1)]
    return page(f"{book.title}: storyboard", plans.definitions(), _header(book, plans), *scenes, _unplayed(book))


def _header(book: Book, plans: Plans) -> Markup:
    beats, scenes = book.score.beats, book.score.scenes
    cues = sum(len(beat.cues) for beat in beats)
    facts = f"Storyboard · {len(beats)} beats · {cues} cues · running time {clock(book.running_time)}"
    contents = (
        tag("li", tag("a", scene.title, href=f"#scene-{number}"), f" · beat {scene.start + 1}")
        for number, scene in enumerate(scenes, 1)
    )
    return tag(
        "header",
        tag("nav", tag("a", "Actors' sides", href="sides.html"), tag("a", "Cue sheet", href="cues.csv")),
        tag("h1", book.title),
        tag("p.facts", facts),
        tag("p.cast", join(map(plans.badge, book.names), " ")),
        tag("p.facts", "On the plans the audience is at the foot. A round counter stands, and a square one sits."),
        tag("ol", *contents) if len(scenes) > 1 else "",
    )


def _scene(book: Book, plans: Plans, number: int, scene: Scene) -> Markup:
    rows = (_row(book, plans, run) for run in _runs(book, scene))
    heading = tag("h2", book.heading(scene))
    return tag("section", heading, join(rows, "\n"), id=f"scene-{number}")


def _row(book: Book, plans: Plans, run: list[int]) -> Markup:
    is_wordy = sum(_length(book.score.beats[index]) for index in run) > _WORDY
    beats = tag("div", *(_beat(book, plans, index, timed=index == run[0]) for index in run))
    return tag("div.row.wordy" if is_wordy else "div.row", _views(plans, book.frames[run[0]], run[0]), beats)


def _length(beat: Beat) -> int:
    """The room that it takes, in letters."""
    asides = [*(text for _, text in beat.directions), *(remark.text for remark in beat.notes)]
    return 50 + len(beat.text) + sum(map(len, asides)) + 25 * len(beat.cues)


def _runs(book: Book, scene: Scene) -> Iterator[list[int]]:
    """Beats that are played in one stage picture."""
    run: list[int] = []
    letters = 0
    for index in range(scene.start, scene.stop):
        frame, beat = book.frames[index], book.score.beats[index]
        if beat.kind == "heading" and not (beat.cues or beat.notes or beat.directions):
            continue  # it is in the scene's title
        length = _length(beat)
        if run and (not _same(frame, book.frames[run[0]]) or letters + length > _LETTERS_IN_A_ROW):
            yield run
            run, letters = [], 0
        run.append(index)
        letters += length
    if run:
        yield run


def _same(frame: Frame, first: Frame) -> bool:
    stage = (frame.figures, frame.picture) == (first.figures, first.picture)
    return stage and frame.plan is first.plan and not frame.arrows


def _views(plans: Plans, frame: Frame, index: int) -> Markup:
    source = f"data:image/jpeg;base64,{b64encode(frame.picture).decode()}"
    picture = tag("img", src=source, alt=f"The stage at beat {index + 1}") if frame.picture else ""
    return tag("figure", picture, plans.plan(frame))


def _beat(book: Book, plans: Plans, index: int, timed: bool) -> Markup:
    beat, cues = book.score.beats[index], list(book.cues(index))
    text, way = words(book, index, cues), manner(book, index)
    if beat.roles:
        line = tag("p.line", tag("b", book.speakers(index)), way and tag("i", f" ({way})"), " ", text, dir="auto")
    else:
        line = tag(f"p.{beat.kind}", text, dir="auto")
    deeds = (
        tag("li", join(map(plans.badge, roles), " ") or tag("b", "Stage"), " ", deed)
        for roles, deed in actions(book, index, cues)
    )
    return tag(
        "article",
        tag("p.number", tag("b", str(index + 1)), clock(book.starts[index]) * timed),
        tag("div", line, tag("ul", *deeds), *(note(book, remark) for remark in beat.notes)),
        id=f"beat-{index + 1}",
    )


def _unplayed(book: Book) -> str:
    """Nothing that the director wrote is left off the paper."""
    items = [f"Beat {lost.beat + 1}: “{lost.text}”. {lost.message}" for lost in book.score.problems]
    items += [f"“{orphan.text}” was on a line that is gone: “{orphan.was_on}”" for orphan in book.score.orphans]
    heading = tag("h2", "Cues that are not played")
    return tag("section", heading, *(tag("p.note", item) for item in items)) if items else ""
