"""Marks, and what the director adds to them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Mark:
    """`word` counts the line's words, as split at spaces."""

    function: str
    word: int
    target: str = ""  # a role, a piece of the set, a feature, or for a contrast "first" or "second"
    new: bool = False  # a first mention, or a stress that the author or the director asked for
    within: float = 0.0  # how far through the word, in writing that has no spaces


@dataclass(frozen=True)
class Term:
    """One entry of the domain knowledge."""

    words: tuple[str, ...]  # all mean the same
    thing: str = ""  # the role or the piece of the set that they name
    feature: str = ""  # one of choices.FEATURES
    opposite: str = ""


@dataclass(frozen=True)
class Correction:
    """The director's changes to one line's marks. It names its line by the words, since numbers shift."""

    role: str
    text: str
    added: tuple[Mark, ...] = ()
    removed: tuple[Mark, ...] = ()
    repeat: int = 0  # how often the role has said the same words before
