"""The second step: what the body does for each function. It knows nothing of the words."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .model import Mark

ADDRESSEE, AWAY, ITS_OWN = "addressee", "away", "its own"

# Spark's table 15-1: each function's behaviour, and what that is aimed at.
TABLE = {
    "emphasis_word": ("nod", ""),
    "emphasis_phrase": ("brows", ""),
    "ground_request": ("glance", ADDRESSEE),
    "turn_give": ("look", ADDRESSEE),
    "turn_take": ("glance", AWAY),
    "topic_shift": ("shift", ""),
    "reference_textual": ("glance", ITS_OWN),
    "reference_visual": ("glance", ITS_OWN),
    "contrast": ("contrast", ITS_OWN),
    "illustrate": ("illustrate", ITS_OWN),
}


class Act(NamedTuple):
    behaviour: str
    target: str
    mark: Mark


def behaviours(marks: Sequence[Mark], addressee: str) -> Iterator[Act]:
    for mark in marks:
        behaviour, aim = TABLE[mark.function]
        yield Act(behaviour, {ADDRESSEE: mark.target or addressee, ITS_OWN: mark.target}.get(aim, aim), mark)
        if mark.function == "emphasis_word":
            yield Act("beat", "", mark)
        elif mark.function == "reference_visual" and mark.new:
            yield Act("point", mark.target, mark)
