"""Every way in which one line could begin with a speaker's name. `speakers` decides which are meant."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal

from .. import vocabulary
from ..model import role_of
from .layout import Cue, Line, Style

# Any script's letters and marks: what a name cannot hold is easier to list.
_LETTER = r"[^\s.:,;!?()\[\]<>=_*\"\u201c\u201d\u00ab\u00bb\u2013\u2014\u2026\u3002\u300c\uff0c\uff01\uff1f-]"
_WORD = rf"{_LETTER}++(?:[-_]{_LETTER}++)*+"
_SHORTENED = rf"(?:{vocabulary.HONORIFIC}\. ?|\w\. ?(?={_WORD}(?: {_WORD})?(?:[.:,]| ?[(\[]|$)))"
_NAME = re.compile(rf"(?:{_SHORTENED}|{_WORD} (?={_LETTER})){{0,7}}{_WORD}")
# These may be a whole name, or the start of one.
_RANK = re.compile(r"(?i:capt|col|gen|lt|sgt|prof|fr|[^\W\d])(?=\.)")
_SECOND_PART = re.compile(r"\. ([^\W\d_]{1,6})(?=\. \S)")
_LIST = re.compile(rf"({_WORD}(?:\.?,? {_WORD}){{1,8}})(?=\.?$|\.? ?[:(\[])")
_EMPHASIZED = re.compile(r"([_*=~+]{1,3})([^_*=~+]{1,70})[_*=~+]{1,3}")
_LETTER_SPACED = re.compile(r"(?:\w ){3,}\w\b")
_ASIDE = re.compile(r"[.,]? ?(?P<aside>_?\([^()]*\)_?|_?\[[^\[\]]*\]_?|_[^_]+_(?=[:.])|_[^_]{1,30}_$)")
_CLAUSE = re.compile(r", _?([^\W\d_][^.:_]{1,200})_?(?:([.:])_?|$)")
_SEPARATOR = re.compile(
    r"(?P<colon>\s*:(?!\d\d\b|//))|(?P<stop>\.(?!\.)(?=\s|$|[-\u2013\u2014(\[_]))|(?P<dash>\s*(?:--|[\u2013\u2014]|-\s|;)|\s-)"
    r"|(?P<gap>\s\s|\t|(?=\u300c))|(?P<none>$)"
)
_SHOUTED = re.compile(r"((?:\S{2,} ){0,3}?\S{2,}?),? (?=[\"'\u201c\u2018]?(?:I\b|[AO] |[^\W_][^\W\dA-Z]|\w'))")
_JOINER = re.compile(rf"\.?(?:,? {vocabulary.AND} |, | ?[&/+] ?)")


def readings(line: Line, following: list[Line]) -> Iterator[Cue]:
    """`following` are the next few lines, since a direction after the name may run on into them."""
    text = line.text.removeprefix("\u2022").lstrip()
    emphasis = _EMPHASIZED.match(text)
    if emphasis:
        after = text[emphasis.end() :]
        # Where only its type sets the name apart, that is as good as a tab.
        gap = "\t" if emphasis[2].strip()[-1:].isalnum() and re.match(r" ?\w", after) else ""
        text = emphasis[2].strip() + (gap or " " * emphasis[2].endswith(" ")) + after
    if spaced := _LETTER_SPACED.match(text):
        text = spaced[0].replace(" ", "") + text[spaced.end() :]
    if not (name := _NAME.match(text)):
        return
    names = [name[0]]
    if (several := _LIST.match(text)) and several[1] != name[0]:
        names.append(several[1])
    if (longer := _SECOND_PART.match(text, name.end())) and not vocabulary.INTERJECTION.match(longer[1]):
        names.append(text[: longer.end()])
    if shortened := _RANK.match(name[0]):
        names.append(shortened[0])
    read = False
    for candidate in names:
        if read and shortened and candidate == shortened[0]:
            break
        if case := _case(candidate):
            ending = _ending(text[len(candidate) :], case[0] == "upper", following)
            if ending and (case[0] != "lower" or ending[0] == "colon"):
                separator, rest, speech = ending
                read = True
                yield Cue(candidate, Style(case[0], bool(emphasis), separator, speech), rest, case[1])
    if text[:2].isupper() and (shouted := _SHOUTED.match(text)) and _case(shouted[1]) == ("upper", False):
        rest = text[shouted.end() :]
        if not rest[0].islower() and not rest[1:2].isupper() and _NAME.fullmatch(shouted[1]):
            yield Cue(shouted[1], Style("upper", bool(emphasis), "space", "beside"), rest, False)


@lru_cache(maxsize=4096)
def parts(name: str) -> tuple[str, ...]:
    """The names in `Ann, Bob and Cy`."""
    return tuple(part for part in _JOINER.split(name) if role_of(part))


@lru_cache(maxsize=4096)
def _case(name: str) -> tuple[Literal["upper", "title", "lower"], bool] | None:
    """How a name is capitalized and whether it is loose; None if it cannot be a name."""
    if name.isdecimal() and len(name) < 3:
        return "lower", False
    if len(name) > 60 or not name[0].isalnum() or not any(map(str.isalpha, name)):
        return None
    if vocabulary.LABEL.match(name) or vocabulary.MOVE.match(name):
        return None
    words = [word for word in name.split() if word not in vocabulary.PARTICLES] or [name]
    if re.sub(r"\b(?:Ma?c|Mrs?|Dr|Mme)|\d\w\w", "", " ".join(words)).isupper():
        return "upper", False
    if len(words) > 5:
        return None
    if name[0].islower():
        return ("lower", len(words) > 1) if len(words) < 3 else None
    return "title", any(word[0].islower() for word in words)


def _ending(
    after: str, upper: bool, following: list[Line]
) -> tuple[str, str, Literal["beside", "below", "apart"]] | None:
    """What separates a name from its speech, the rest of the line, and where the speech starts."""
    rest, tail, used = None, after, 0
    while re.match(r"[.,]? ?_?[(\[]", tail) and not _ASIDE.match(tail) and following[used:] and not following[used].gap:
        tail += " " + following[used].text
        used += 1
    if aside := _ASIDE.match(tail):
        rest = after.lstrip("., ")
        if aside["aside"].strip("_")[0] not in "([":
            rest = f"({aside['aside']}){after[aside.end() :]}"
        tail = tail[aside.end() :]
        if after[0] == "." and not _SEPARATOR.match(tail.strip() or "x"):
            tail = ". " + tail
    elif (clause := _CLAUSE.match(after)) and clause[1][0].islower() and (upper or after[2] == "_"):
        rest = f"({clause[1]}){after[clause.end() :]}"
        tail = f"{clause[2] or ''} {after[clause.end() :]}".rstrip()
    elif used:
        tail, used = after, 0
    if separator := _SEPARATOR.match(tail):
        kind, spoken = str(separator.lastgroup), tail[separator.end() :].strip()
    elif aside:
        kind, spoken = "bracket", tail.strip()
    else:
        return None
    if rest is None:
        rest = spoken
    if spoken.strip("-\u2013\u2014"):
        return kind, rest, "beside"
    return kind, rest, "below" if following[used:] and not following[used].gap else "apart"
