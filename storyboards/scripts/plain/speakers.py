"""Learns how a text sets its speakers' names, then marks the lines that begin a speech.

No one line can tell `Jack. Yes.` from `Well. Yes.`; the whole text can, since real names keep coming back in one style.
"""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import cached_property

from .. import vocabulary
from ..model import role_of
from .cues import parts, readings
from .layout import Cue, Line, Style

# A style, and whether its names open a paragraph.
_Habit = tuple[Style, bool]
_BARE = ("none", "below")


@dataclass
class Convention:
    habits: list[_Habit] = field(default_factory=list)
    roles: Counter[str] = field(default_factory=Counter)
    indented: bool = False

    @property
    def dense(self) -> bool:
        """Whether speeches follow each other without an empty line."""
        return any(not opens for _, opens in self.habits)

    @cached_property
    def words(self) -> set[str]:
        """Those of which the roles' names consist."""
        return {word for role in self.roles for word in role.split("_")} - vocabulary.PARTICLES

    def knows(self, name: str) -> bool:
        return role_of(name) in self.roles or all(role_of(part) in self.roles for part in parts(name))

    def uses(self, style: Style, opens: bool = True) -> bool:
        return (style, opens) in self.habits or (style, False) in self.habits

    def speakers(self, name: str) -> tuple[str, ...]:
        """`Ann and Bob` are two, but `Rank and File` and `First and Second Lord` are one name each."""
        known = [role_of(part) in self.roles for part in parts(name)]
        together = "&" in name or all(known) or (any(known) and not vocabulary.NUMBER.fullmatch(parts(name)[0]))
        return parts(name) if together else (name,)


def mark_speakers(lines: list[Line]) -> Convention:
    """Sets each line's `cue`."""
    for index, line in enumerate(lines):
        if line.readings is None:
            line.readings = list(readings(line, lines[index + 1 : index + 6])) if _may_speak(line) else []
    _settle_shortened_names(lines)
    convention = _learn(lines)
    _mark(lines, convention)
    # Whoever has been seen to speak once may be meant in an unusual style as well.
    names = {line.cue.name for line in lines if line.cue and not convention.knows(line.cue.name)}
    newcomers = {role_of(speaker) for name in names for speaker in convention.speakers(name)}
    convention.roles.update(newcomers)
    if newcomers:
        _mark(lines, convention)
    _drop_silent(lines)
    _drop_cast_lists(lines)
    return convention


def _mark(lines: list[Line], convention: Convention) -> None:
    above = None
    for line in lines:
        cues = line.readings or []
        if len(cues) > 1:
            cues.sort(key=lambda cue: (not convention.knows(cue.name), not convention.uses(cue.style)))
        line.cue = next((cue for cue in cues if _accepts(convention, cue, line, above)), None)
        awaited = above and above.cue and above.cue.style.speech != "beside" and convention.uses(above.cue.style)
        if line.cue and line.kind != "text" and not _outranks_its_word(convention, line):
            line.cue = None
        elif line.cue or (awaited and line.kind in ("end", "cast", "setting")):
            line.kind = "text"
        above = line


def _settle_shortened_names(lines: list[Line]) -> None:
    """`Mus. Mas. Come in.` is said by Mus. Mas. if Mus. is nearly always followed by such a word."""
    beside = [(line, [cue for cue in line.readings or () if cue.style.speech == "beside"]) for line in lines]
    names = Counter(cue.name for _, cues in beside for cue in cues)
    pairs = [
        (line, cues[0], cues[1]) for line, cues in beside if cues[1:] and cues[1].name.startswith(cues[0].name + ". ")
    ]
    extended = Counter(short.name for _, short, long in pairs if names[long.name] > 1)
    for line, short, long in pairs:
        wrong = short if extended[short.name] > 0.7 * names[short.name] else long
        line.readings = [cue for cue in line.readings or () if cue is not wrong]


def _may_speak(line: Line) -> bool:
    return line.kind in ("text", "cast", "setting") or bool(vocabulary.PROLOGUE.match(line.text))


def _outranks_its_word(convention: Convention, line: Line) -> bool:
    """Time, the People and the Prologue may be speakers."""
    assert line.cue
    if not convention.uses(line.cue.style) or re.match(r"(?i)sc[eè]ne|set|place|char|cast|props", line.cue.name):
        return False
    return line.cue.style.speech == "below" or convention.roles[role_of(line.cue.name)] > 2


def _is_plain(style: Style) -> bool:
    """Whether any short sentence could have this style."""
    return style.case != "upper" and not style.emphasized and style.separator not in ("colon", "gap")


def _weight(style: Style, names: Counter[str]) -> float:
    once = 0.0 if _is_plain(style) or style.separator == "space" else 0.6 if style.separator == "colon" else 0.3
    return sum(count if count > 1 else once for count in names.values())


def _learn(lines: list[Line]) -> Convention:
    found: dict[_Habit, dict[int, str]] = defaultdict(dict)
    for index, line in enumerate(lines):
        if line.kind == "text" and not line.enclosed and not line.runs_on:
            for cue in line.readings or ():
                if not vocabulary.INTERJECTION.match(cue.name):
                    found[cue.style, line.opens].setdefault(index, role_of(cue.name))
    convention = Convention()
    taken: set[int] = set()
    most = 0.0
    while found:
        free = {habit: Counter(role for at, role in found[habit].items() if at not in taken) for habit in found}
        habit = max(free, key=lambda habit: _weight(habit[0], free[habit]))
        style, names, weight = habit[0], free[habit], _weight(habit[0], free[habit])
        places = found.pop(habit)
        if not weight:
            break
        if weight < most / 10 and not _differs_in_case(convention, habit):
            continue
        if not (_adds(convention, style, names) if most else _is_dialogue(lines, habit, names)):
            continue
        most = max(most, weight)
        if not convention.habits:
            convention.indented = sum(lines[at].indent > 0 for at in places) > 0.9 * len(places)
        convention.habits.append(habit)
        convention.roles.update({role: n for role, n in names.items() if n > 1 or not _is_plain(style)})
        taken.update(places, (at + 1 for at in places if style.speech != "beside"))
    return convention


def _differs_in_case(convention: Convention, habit: _Habit) -> bool:
    """Some editions keep capitals for the main parts: `HAMLET`, but `Ghost`."""
    style, opens = habit
    return style.case == "title" and (style._replace(case="upper"), opens) in convention.habits


def _is_dialogue(lines: list[Line], habit: _Habit, names: Counter[str]) -> bool:
    """Whether there is more of it than the labels and headings of any other document would give."""
    style, opens = habit
    share = names.total() / sum(line.opens if opens else not line.wrapped for line in lines)
    recurring = [count for count in names.values() if count > 1]
    if sum(recurring) >= names.total() / 2 and len(recurring) > (_is_plain(style) and share < 0.5):
        return share > 0.1 or (not _is_plain(style) and sum(count >= 10 for count in recurring) > 1)
    signed = style.separator in ("colon", "stop") or style.speech == "below"
    return signed and not _is_plain(style) and names.total() >= len(lines) / (5 if len(lines) < 200 else 3)


def _adds(convention: Convention, style: Style, names: Counter[str]) -> bool:
    """Whether a second style is in use as well, as when two people typed the text."""
    recur = sum(count for count in names.values() if count >= 3) > names.total() / 2
    if _is_plain(style) and not convention.uses(style):
        return recur and max(names.values()) >= 5
    if sum(count for role, count in names.items() if role in convention.roles) > names.total() / 2:
        return style.separator not in ("none", "space") or names.total() > 5
    return recur or (convention.uses(style) and not _is_plain(style))


def _accepts(convention: Convention, cue: Cue, line: Line, above: Line | None) -> bool:
    style, known = cue.style, convention.knows(cue.name)
    usual = convention.uses(style, line.opens or (convention.indented and 0 < line.indent != (above or line).indent))
    if line.runs_on or line.enclosed:
        return usual and known and not _is_plain(style) and (not line.enclosed or style.separator == "colon")
    if above and above.cue and above.cue.style.speech != "beside":
        # After a name, a line is the speech unless it is unmistakably another name.
        shouted = style.case == "upper" and style.separator != "space"
        if not (known and (usual or (shouted and line.gap))) or (_is_plain(style) and not line.gap):
            return False
    if len(parts(cue.name)) > 1 and style.separator != "colon" and above and above.kind == "scene":
        return False
    if known:
        return usual or _is_slip(convention, cue, line)
    if vocabulary.INTERJECTION.match(cue.name) or (cue.loose and vocabulary.PERSONAL.search(cue.name)):
        return False
    if "," in cue.name and (style.separator != "colon" or cue.loose):
        return False
    if usual:
        return not _is_plain(style) or _is_newcomer(convention, cue, line, above)
    return any(_resembles(cue, other) for other, opens in convention.habits if line.opens or not opens)


def _is_slip(convention: Convention, cue: Cue, line: Line) -> bool:
    """Whether a known name in an unusual style or place is still meant as a cue."""
    style = cue.style
    styles = [other for other, _ in convention.habits]
    if style.separator == "colon" and any(other.separator == "colon" for other in styles):
        return True
    if line.opens or convention.dense:
        if style.case == "upper" or style.emphasized or style.separator in ("colon", "gap"):
            return True
        if style.separator == "dash":
            return not cue.rest[:1].islower() and any(other.speech == "beside" for other in styles)
        return line.opens and any(other.case == style.case for other in styles)
    if style.case == "upper":
        return style.separator in ("colon", "stop", "gap", "none") and any(other.case == "upper" for other in styles)
    indented = convention.indented and line.indent > 0
    return convention.uses(style) and (style.emphasized or indented or (style.speech == "below" and not line.wrapped))


def _is_newcomer(convention: Convention, cue: Cue, line: Line, above: Line | None) -> bool:
    """Whether words that could be a short sentence are someone who speaks only once."""
    if cue.loose and (cue.style.speech == "beside" or len(cue.name.split()) > 3):
        return False
    if vocabulary.MOVE.match(cue.rest):
        return False
    if convention.indented:
        return line.indent > 0
    if above and cue.style.speech == "beside" and not above.cue and above.text.rstrip("._")[-1:] in "])":
        # After a direction the last speaker may be going on, so a new one should have been announced.
        return cue.name.split()[-1].casefold() in above.text.casefold()
    return not line.wrapped


def _resembles(cue: Cue, other: Style) -> bool:
    style = cue.style
    if style.separator == other.separator == "colon":
        return not cue.loose and (style.speech == other.speech or style.case == other.case)
    if cue.loose:
        return False
    if style._replace(case=other.case) == other and (style.emphasized or (style.separator, style.speech) == _BARE):
        return True
    if style.case != other.case or _is_plain(other):
        return False
    if style.speech == other.speech == "apart" and cue.rest[:1] == "(" and other.separator == "colon":
        return True
    if style.separator == other.separator != "none":
        return style.speech != "apart" or bool(cue.rest)
    return style.speech == other.speech != "apart" and style.separator in ("stop", "colon", "none", "bracket")


def _drop_silent(lines: list[Line]) -> None:
    """A name that nothing follows is a title, or the list of who is in a scene."""
    for line, below in zip(lines, [*lines[1:], None]):
        waits = line.cue and line.cue.style.speech != "beside"
        if waits and line.cue and not line.cue.rest and (not below or below.cue or below.kind != "text"):
            line.cue = None


def _drop_cast_lists(lines: list[Line]) -> None:
    """Under a heading such as Characters, `Sam: a shepherd` is no speech. Entries get the kind `cast`."""
    index = 0
    while index < len(lines):
        if lines[index].kind != "cast":
            index += 1
            continue
        stop = _cast_end(lines, index)
        for line in lines[index:stop]:
            line.cue, line.kind = None, "cast"
        index = stop


def _cast_end(lines: list[Line], start: int) -> int:
    listed = set(role_of(lines[start].text.partition(":")[2]).split("_")) - {""}
    # Where the list seems to stop, in case the first to speak is not in it.
    pause = start + 1 if listed else 0
    # Someone who has just been talking is not being introduced.
    recent = [role_of(line.cue.name) for line in lines[max(start - 30, 0) : start] if line.cue]
    listed.update(recent if len(recent) > 2 else ())
    for index in range(start + 1, min(start + 200, len(lines))):
        line = lines[index]
        if line.kind in ("act", "scene", "setting", "title") or (line.text[0] in "[(_" and not line.cue and line.opens):
            return pause if pause and any(_says(entry) for entry in lines[pause:index]) else index
        if not pause and index > start + 2 and line.gap > lines[index - 1].gap:
            pause = index
        role = role_of(line.cue.name if line.cue else re.split(r"[,(:]| - ", line.text)[0])
        if line.cue and (role in listed or _says(line)):
            return pause if pause and all(entry.cue or not entry.opens for entry in lines[pause:index]) else index
        listed |= {role} if line.cue else {role, *role.split("_")}
    return pause or start + 1


def _says(line: Line) -> bool:
    return bool(line.cue and vocabulary.PERSONAL.search(line.cue.rest))
