"""Renaming and merging roles in a Fountain text, and guessing which names mean the same person."""

import difflib
import re
from collections import Counter
from itertools import pairwise

from ...errors import TheaterError
from ..names import known
from . import fountain, vocabulary, writing
from .model import Direction, Element, Note, Script, Speech, display_name, role_of

LONGEST_NAME = 60

_HIDDEN = r"\[\[.*?\]\]|/\*.*?\*/"
_CUE = re.compile(rf"(?P<before>(?:\s|{_HIDDEN})*+)(?:\\.|(?!{_HIDDEN})[^(^\n])*(?<!\s)", re.DOTALL)
_UNSPOKEN = re.compile(r"\[\[.*?\]\]|(?<!\\)\([^()\n]*\)", re.DOTALL)
_VOICE = re.compile(r"(?:the_)?voice_of_(\w+)|(\w+)s_voice")
_ARTICLE = re.compile(r"^(?:the|an?|le|la|une?|der|die|das|eine?|el)_")
# With one of these, a name is another person: Hale and Mrs Hale.
_DISTINCTION = re.compile(
    r"mrs?|miss|ms|lady|madame?|mme|frau|young|old|first|second|third|\w+th|\w+ieme|premiere?|\d+|\w|\w+s|and|et"
)


def renamed(text: str, names: dict[str, str]) -> str:
    """`names` gives roles their new names; the name of another role merges the two.

    Directions and notes follow. Spoken words and the layout stay as they are.
    """
    script = fountain.parse(text)
    new = {known("role", role, script.roles): _checked(name) for role, name in names.items()}
    mentions = _mentions(script, new)
    pattern = re.compile(r"(?<![^\W_])(?:" + "|".join(map(re.escape, sorted(mentions, key=len)[::-1])) + r")(?![^\W_])")

    def follow(passage: str) -> str:
        def replace(match: re.Match[str]) -> str:
            in_note = passage.rfind("[[", 0, match.start()) > passage.rfind("]]", 0, match.start())
            return mentions[match[0]] if in_note or not match[0].islower() else match[0]

        return pattern.sub(replace, passage)

    lines = text.split("\n")
    for element in reversed(script.performed):
        source = "\n".join(lines[element.lines.start : element.lines.stop])
        if isinstance(element, Speech):
            source = _with_speakers(_UNSPOKEN.sub(lambda match: follow(match[0]), source), element, new)
        elif isinstance(element, Direction | Note):
            source = _same_kind(follow(source), source)
        lines[element.lines.start : element.lines.stop] = source.split("\n")
    return "\n".join(lines)


def _checked(name: str) -> str:
    name = " ".join(name.split())
    if not role_of(name) or len(name) > LONGEST_NAME or re.search(r"[][()&^*\\]", name):
        raise TheaterError(f"Give the role a name of up to {LONGEST_NAME} letters, without brackets, & or *.")
    return name


def _mentions(script: Script, new: dict[str, str]) -> dict[str, str]:
    """Each way to write a name, with what replaces it. Other names stay, so that Mrs Hale is no mention of Hale."""
    mentions = {}
    for role, name in [
        *((role_of(name), name) for name in new.values()),
        *((r, n) for r, (n, _) in script.roles.items()),
    ]:
        becomes = new.get(role, name)
        for spelling in {name, name.replace(".", ""), re.sub(r"^(Mrs?|Ms|Dr) ", r"\1. ", name)}:
            mentions[spelling] = display_name(becomes) if role in new else spelling
            mentions[spelling.upper()] = (becomes if role in new else spelling).upper()
        mentions[role] = role_of(becomes)
    return mentions


def _same_kind(source: str, before: str) -> str:
    """A direction whose first line has come to look like a speaker's name must say that it is none."""
    return f"!{source}" if source != before and fountain.parse(source).speeches else source


def _with_speakers(source: str, speech: Speech, new: dict[str, str]) -> str:
    if not any(role in new for role in speech.roles):
        return source
    names = (new[role].upper() if role in new else name for role, name in zip(speech.roles, speech.speakers))
    speakers = {role_of(name): name for name in names}
    return _CUE.sub(lambda cue: cue["before"] + writing.cue(speakers.values()), source, count=1)


def suggestions(script: Script) -> dict[str, str]:
    """Better names for roles that look shortened, misprinted, or like another role. They are only guesses."""
    roles = script.roles
    unspoken = " ".join(_unspoken(element) for element in script.elements)
    capitalized = Counter(display_name(word) for word in re.findall(r"\w+", unspoken) if not word.islower())
    talk = {frozenset((one.role, other.role)) for one, other in pairwise(script.speeches)}
    commonest = sorted(roles, key=lambda role: -roles[role].speeches)
    guesses: dict[str, str] = {}
    for rank, role in enumerate(commonest[:300]):
        others = [other for other in commonest[:rank] if frozenset((role, other)) not in talk]
        voice = _VOICE.fullmatch(role)
        twins = [voice[1] or voice[2]] if voice else [other for other in others if _is_same(role, other)]
        if not twins and "_and_" not in role and (spelled := _spelled_out(roles[role].name, capitalized)):
            guesses[role] = spelled
            continue
        if not twins and roles[role].speeches == 1 and role.isalpha() and roles[role].name not in capitalized:
            alike = [other for other in others if roles[other].speeches > 5 and other[:2] == role[:2]]
            twins = difflib.get_close_matches(role, alike, 1, 0.65)
        if len(twins) == 1 and twins[0] in roles:
            guesses[role] = guesses.get(twins[0], roles[twins[0]].name)
    return guesses


def _unspoken(element: Element) -> str:
    return " ".join(insert.text for insert in element.inserts) if isinstance(element, Speech) else element.text


def _is_same(role: str, other: str) -> bool:
    fewer, more = sorted((set(_ARTICLE.sub("", name).split("_")) for name in (role, other)), key=len)
    if fewer == more:
        return True
    someone = any(re.match("(?:an?|une?|eine?)_", name) for name in (role, other))
    if someone or not fewer < more or len(more - fewer) > 1 or all(map(vocabulary.NUMBER.fullmatch, fewer)):
        return False
    return not any(map(_DISTINCTION.fullmatch, more - fewer))


def _spelled_out(name: str, capitalized: Counter[str]) -> str:
    """`K. Hen` is `King Henry` where the cast list or the directions have those words. Empty if nothing changes."""
    words = name.replace(".", " ").split()
    spelled = []
    for word in words:
        longer = [other for other in capitalized if other.startswith(word) and other not in (f"{word}s", f"{word}es")]
        best = max(longer, key=capitalized.__getitem__, default=word)
        initial = len(word) == 1 and word not in "KQ"
        whole = word.isdigit() or word == "Mr" or initial or capitalized[word] * 3 > capitalized[best]
        spelled.append(word if whole else re.sub("(?<=[nr][td])s$|(?<=er)s$", "", best))
    return " ".join(spelled) if spelled != words else ""
