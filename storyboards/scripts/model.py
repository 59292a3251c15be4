"""A script as data: an ordered list of elements.

`lines` is an element's place in the Fountain text, counted from 0 like the lines of a Blender Text.
It takes no part in comparisons, so a script equals its own copy laid out another way.
"""

import re
from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple

from ..names import slug

role_of = lru_cache(maxsize=4096)(slug)


def display_name(speaker: str) -> str:
    """`MRS. O'NEILL` is shown as `Mrs. O'Neill`; a name that was typed in mixed case is left alone."""
    if not speaker.isupper():
        return speaker
    shown = re.sub(r"(?<=\w)['\u2019]S\b|(?<=\d)[^\W\d_]+", lambda match: match[0].lower(), speaker.title())
    shown = re.sub(
        r"(?<=\w )(?:Of|The|And|In|On|At|To|For|From|De|Du|Von|Van)(?= )", lambda match: match[0].lower(), shown
    )
    return re.sub(r"\b[IVX][ivx]{1,3}$", lambda match: match[0].upper(), shown)


@dataclass(frozen=True)
class Insert:
    """A parenthetical or a [[note]] inside an element. It falls after `word` words of the element's text."""

    text: str
    word: int
    is_note: bool = False
    line: int = field(default=0, compare=False)


@dataclass(frozen=True, kw_only=True)
class Element:
    text: str
    inserts: tuple[Insert, ...] = ()
    lines: range = field(default=range(0), compare=False)

    @property
    def notes(self) -> list[Insert]:
        return [insert for insert in self.inserts if insert.is_note]


@dataclass(frozen=True, kw_only=True)
class Heading(Element):
    """Level 1 is an act and 2 a scene. Level 0 is a screenplay's scene heading, which is a scene too."""

    level: int
    number: str = ""

    @property
    def is_act(self) -> bool:
        return self.level == 1


@dataclass(frozen=True, kw_only=True)
class Direction(Element):
    """Whatever stands between speeches. Only an `action` tells what happens on the stage."""

    kind: Literal["action", "transition", "centered", "synopsis", "lyric", "page break"] = "action"


@dataclass(frozen=True, kw_only=True)
class Note(Element):
    """A [[note]] that stands by itself between other elements."""


@dataclass(frozen=True, kw_only=True)
class Speech(Element):
    """`text` holds the spoken words alone, with single spaces between them.

    Several `speakers` say it in unison. A `dual` speech is said at the same time as the one before it.
    `breaks` are the numbers of the words that begin a new line of verse. `extension` is what follows the name in
    parentheses, such as `O.S.`.
    """

    speakers: tuple[str, ...]
    extension: str = ""
    dual: bool = False
    breaks: tuple[int, ...] = ()

    @property
    def role(self) -> str:
        return role_of(self.speakers[0])

    @property
    def roles(self) -> tuple[str, ...]:
        return tuple(map(role_of, self.speakers))

    @property
    def name(self) -> str:
        return display_name(self.speakers[0])

    @property
    def directions(self) -> list[Insert]:
        return [insert for insert in self.inserts if not insert.is_note]


class Role(NamedTuple):
    name: str
    speeches: int


@dataclass(frozen=True)
class Script:
    elements: tuple[Element, ...] = ()
    title_page: tuple[tuple[str, str], ...] = ()

    @property
    def title(self) -> str:
        return next((value.partition("\n")[0] for key, value in self.title_page if key.lower() == "title"), "")

    @cached_property
    def speeches(self) -> list[Speech]:
        return [element for element in self.elements if isinstance(element, Speech)]

    @cached_property
    def roles(self) -> dict[str, Role]:
        """By slug, in the order in which they first speak."""
        roles: dict[str, Role] = {}
        for speaker, count in Counter(name for speech in self.speeches for name in speech.speakers).items():
            name, speeches = roles.get(role_of(speaker), (display_name(speaker), 0))
            roles[role_of(speaker)] = Role(name, speeches + count)
        return roles

    @cached_property
    def performed(self) -> tuple[Element, ...]:
        """The elements without the front matter, which ends at the last page break before the first speech."""
        start = 0
        for index, element in enumerate(self.elements):
            if isinstance(element, Speech):
                break
            if isinstance(element, Direction) and element.kind == "page break":
                start = index + 1
        return self.elements[start:]
