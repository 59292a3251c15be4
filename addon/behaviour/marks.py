"""The marks on the scene's script, and the director's changes to them."""

from dataclasses import replace
from typing import Any

import bpy

from ...animations.reference import REFERENCE
from ...errors import TheaterError
from ...storyboards.bundle import Bundle, Role
from ...storyboards.choices import FEATURES, FUNCTIONS
from ...storyboards.markup.model import Correction, Mark, Term
from ...storyboards.markup.script import MarkedScript, marked_script
from ...storyboards.names import known, slug
from ..blocking.scores import score_of
from ..cast.properties import actors
from ..playing import settings

_last: tuple[object, MarkedScript] | None = None


def terms(scene: bpy.types.Scene) -> tuple[Term, ...]:
    return tuple(
        Term(tuple(term.name.split(",")), term.thing, term.feature.removeprefix("NONE"), term.opposite)
        for term in scene.theater_manners.terms
    )


def corrections(scene: bpy.types.Scene) -> tuple[Correction, ...]:
    return tuple(
        Correction(one.role, one.text, _read(one.added), _read(one.removed), one.repeat)
        for one in scene.theater_manners.corrections
    )


def script(scene: bpy.types.Scene) -> MarkedScript:
    """Only the names of things matter here, so the stage is read again only when they change."""
    global _last
    score, known_words, changes = score_of(scene), terms(scene), corrections(scene)
    names = list(settings.by_name(scene))
    stamp = (score, known_words, changes, scene.objects.keys(), names)
    if not _last or _last[0] != stamp:
        plans = settings.plans_of(scene, names)
        bundle = Bundle(
            roles=tuple(Role(slug(actor.name), actor.name, REFERENCE) for actor in actors(scene)),
            plan=next(iter(plans.values()), None) or settings.plan_of(scene, ""),
            score=score,
            settings=plans,
            terms=known_words,
            corrections=changes,
        )
        _last = stamp, marked_script(bundle)
    return _last[1]


def in_sight(scene: bpy.types.Scene) -> list[str]:
    """Every role and piece that a word could name."""
    _, plans, roles, *_ = script(scene).sources
    return list(dict.fromkeys([*roles, *(piece.slug for plan in plans for piece in plan.pieces)]))


def add(scene: bpy.types.Scene, number: int, mark: Mark) -> None:
    """It replaces the word's mark of the same function."""
    beat = score_of(scene).beats[number]
    if not beat.roles:
        raise TheaterError("Only a speech has marks. Choose one in the Blocking panel.")
    if not 0 <= mark.word < len(beat.text.split()):
        raise TheaterError(f"This line has {len(beat.text.split())} words. Choose one of them.")
    index, correction = script(scene).correction(number)
    mark = replace(mark, target=_target(scene, mark))
    added, removed = (_without(marks, mark) for marks in (correction.added, correction.removed))
    _store(scene, index, replace(correction, added=(*added, mark), removed=removed))


def remove(scene: bpy.types.Scene, number: int, mark: Mark) -> None:
    index, correction = script(scene).correction(number)
    found = script(scene).found(number)
    removed = (*correction.removed, mark) if _without(found, mark) != found else correction.removed
    _store(scene, index, replace(correction, added=_without(correction.added, mark), removed=removed))


def reset(scene: bpy.types.Scene, number: int) -> None:
    _store(scene, script(scene).correction(number)[0], Correction("", ""))


def _target(scene: bpy.types.Scene, mark: Mark) -> str:
    if mark.function == "illustrate":
        return known("illustration", mark.target, FEATURES)
    if mark.function == "contrast":
        return known("side of a contrast", mark.target, ("first", "second"))
    if mark.function.startswith("reference") and not mark.target:
        raise TheaterError(f"'{FUNCTIONS[mark.function][0]}' needs someone or something to look at. Choose one.")
    return mark.target and known("actor or piece", mark.target, [*in_sight(scene), "audience"])


def _without(marks: tuple[Mark, ...], gone: Mark) -> tuple[Mark, ...]:
    return tuple(mark for mark in marks if (mark.function, mark.word) != (gone.function, gone.word))


def _read(stored: Any) -> tuple[Mark, ...]:
    return tuple(Mark(one.function, one.word, one.target, one.new) for one in stored if one.function in FUNCTIONS)


def _store(scene: bpy.types.Scene, index: int, correction: Correction) -> None:
    stored = scene.theater_manners.corrections
    if index >= 0:
        stored.remove(index)
    if correction.added or correction.removed:
        entry = stored.add()
        entry.role, entry.text, entry.repeat = correction.role, correction.text, correction.repeat
        for marks, collection in ((correction.added, entry.added), (correction.removed, entry.removed)):
            for mark in marks:
                item = collection.add()
                item.function, item.word, item.target, item.new = mark.function, mark.word, mark.target, mark.new
