"""Marks, and what the director adds to them. Importing this costs nothing, so menus can list them."""

from dataclasses import dataclass

# The rows of Spark's table 15-1: a title and what it does.
FUNCTIONS = {
    "emphasis_word": ("Stress", "Stress this word: a nod, and often a beat of the hand"),
    "emphasis_phrase": ("Key Phrase", "Bring out the phrase that starts here: the eyebrows rise"),
    "ground_request": ("Check", "See that they follow: a glance at the one spoken to, who nods"),
    "turn_take": ("Take Turn", "Start to speak: a glance away"),
    "turn_give": ("Give Turn", "Hand over: a look at the one spoken to"),
    "topic_shift": ("New Topic", "Change the subject: the posture shifts"),
    "reference_textual": ("Recall", "Take up another's word: a glance at whoever said it last"),
    "reference_visual": ("Refer To", "Mention something in sight: a glance at it, and the first time a pointing hand"),
    "contrast": ("Contrast", "Set one thing against another: one hand, then the other"),
    "illustrate": ("Illustrate", "Show a size, a shape or a movement with the hands"),
}
FEATURES = {
    "big": "The hands move wide apart",
    "small": "The hands come close together",
    "tall": "A flat hand is held high",
    "low": "A flat hand is held low",
    "round": "The hands go round a ball",
    "flat": "The hands smooth a surface",
    "rising": "A hand goes up",
    "falling": "A hand comes down",
    "me": "A hand comes to the chest",
    "you": "An open hand is held out",
    "wave": "A small wave",
}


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
    feature: str = ""  # one of FEATURES
    opposite: str = ""


@dataclass(frozen=True)
class Correction:
    """The director's changes to one line's marks. It names its line by the words, since numbers shift."""

    role: str
    text: str
    added: tuple[Mark, ...] = ()
    removed: tuple[Mark, ...] = ()
    repeat: int = 0  # how often the role has said the same words before
