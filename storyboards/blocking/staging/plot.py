"""Follows a play through: who is on the stage, and what each direction has them do.

Playwrights leave much out. Someone who speaks has come on, and someone who enters had gone off.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from ..model import Beat, Scene, Score
from . import directions
from .directions import Clause, Reading
from .people import Company, Sex
from .phrases import HANDLING

_EARLY = 6  # whoever speaks within this many speeches was there when the scene opened
_SMALL_CAST = 8
_SOON, _ANY = 8, 400  # beats
_SEXES: dict[str, Sex] = dict.fromkeys(("she", "her", "elle", "women", "ladies", "girls"), "woman")
_SEXES |= dict.fromkeys(("he", "him", "il", "er", "men", "gentlemen", "boys"), "man")
_ONE = ("she", "her", "elle", "he", "him", "il", "er")
_PAIR = ("they", "them", "both", "ils", "elles")
_DOORS = ("Door", "Stair Door", "Outer Door", "Inner Door")
_PLACE = re.compile(
    r"\b(?:(\w*room|kitchen|office|hall|study|library|parlou?r|int|chambre|salon|salle|zimmer)|"
    r"ext|garden|woods?|forest|field|park|street|heath|terrace|yard|jardin)\b",
    re.IGNORECASE,
)
_COUNTS = ("two", "three", "four", "five", "six")
_CHAIRS = re.compile(rf"\b(?:([2-6])|({'|'.join(_COUNTS)})) (?:\w+ )?chairs\b", re.IGNORECASE)
_REVEALS = {"curtain": "open", "light": "warm"}
_OF_THE_STAGE = ("pause", "curtain", "light")


@dataclass(frozen=True)
class Deed:
    """It falls after `word` words of a beat. `thing` is a name from `phrases.THINGS`."""

    word: int
    verb: str
    roles: tuple[str, ...] = ()
    argument: str = ""
    person: str = ""
    thing: str = ""
    side: str = ""


@dataclass
class ScenePlot:
    scene: Scene
    opening: list[str] = field(default_factory=list)  # who is discovered
    deeds: dict[int, list[Deed]] = field(default_factory=lambda: defaultdict(list))  # by beat
    things: dict[str, str] = field(default_factory=dict)  # each with its side, if one is given
    chairs: int = 0  # if they are counted
    place: str = ""  # indoors or outdoors
    is_described: bool = False  # its first directions say where it is


def follow(score: Score, company: Company) -> list[ScenePlot]:
    plots: list[ScenePlot] = []
    left_on: list[str] = []
    for scene in score.scenes:
        follower = _Follower(score, scene, company, left_on)
        plots.append(follower.plot)
        left_on = follower.on
    _reveal_again(score, plots)
    return plots


def _reveal_again(score: Score, plots: list[ScenePlot]) -> None:
    """Scripts say when the curtain falls or the lights go out, and take it as read that the play goes on."""
    hiding: set[str] = set()
    for number, beat in enumerate(score.beats):
        plot = plots[beat.scene]
        deeds, hidden = plot.deeds[number], hiding
        hiding = {deed.verb for deed in deeds if deed.verb in _REVEALS}
        if beat.roles or number == plot.scene.start:
            deeds[:0] = [Deed(0, verb, (), _REVEALS[verb]) for verb in sorted(hidden)]
        else:
            hiding |= hidden


class _Follower:
    def __init__(self, score: Score, scene: Scene, company: Company, left_on: list[str]) -> None:
        self.plot, self.on = ScenePlot(scene), list[str]()
        self._beats, self._people, self._left_on = score.beats, company.people, left_on
        numbers = range(scene.start, scene.stop)
        self._readings = {number: _readings(score.beats[number], company) for number in numbers}
        spoken = [number for number in numbers if score.beats[number].roles]
        self._first_speech = spoken[0] if spoken else scene.stop
        self._speakers = list(dict.fromkeys(role for number in spoken for role in self._cast(score.beats[number])))
        has_entrances = any(self._enters(number) for number in numbers)
        self._early = spoken[_EARLY] if len(spoken) > _EARLY else scene.stop
        if not has_entrances and len(self._speakers) <= _SMALL_CAST:
            self._early = scene.stop
        self._seen: dict[str, int] = {}  # the last beat in which each spoke or did anything
        self._came: dict[str, int] = {}
        self._left: dict[str, tuple[int, str]] = {}  # when, and by which door
        self._talking: list[str] = []  # the latest first
        self._door = (0, "")  # the door that is in use, and until which beat
        for self._number in numbers:
            self._follow(score.beats[self._number])

    def _cast(self, beat: Beat) -> list[str]:
        roles = () if beat.off_stage else beat.roles
        return [role for role in roles if role in self._people and not self._people[role].is_voice]

    def _enters(self, number: int) -> bool:
        return any(clause.verb == "enter" for _, one in self._readings[number] for clause in one.clauses)

    def _follow(self, beat: Beat) -> None:
        speakers, readings = self._cast(beat), self._readings[self._number]
        self._subjects, self._plural, self._addressed = speakers or self._talking[:1], list[str](), list[str]()
        self._moved = ""
        self._parting: list[tuple[Deed, list[str]]] = []  # `(going out)` before a line is an exit after it
        for cue in beat.cues:
            if cue.verb in ("enter", "exit") and cue.role in self._people:
                self._arrive([cue.role]) if cue.verb == "enter" else self._leave([cue.role], "")
        for word, reading in readings:
            if word == 0:
                self._direct(beat, 0, reading)
        self._bring_on(speakers, 0)
        self._talking = list(dict.fromkeys([*speakers, *self._talking]))
        self._seen |= dict.fromkeys(speakers, self._number)
        for word, reading in readings:
            if word:
                self._subjects = speakers
                self._direct(beat, word, reading)
        for deed, roles in self._parting:
            self._exit(deed, roles)

    def _direct(self, beat: Beat, word: int, reading: Reading) -> None:
        for thing, side in reading.things:
            self.plot.things[thing] = self.plot.things.get(thing) or side
        opens = self._number < self._first_speech
        self.plot.is_described |= (
            opens and (bool(reading.things) or len(beat.text) > 30) and not self._enters_only(beat)
        )
        if opens and (place := _PLACE.search(beat.text)) and not self.plot.place:
            self.plot.place, self.plot.is_described = "indoors" if place[1] else "outdoors", True
        if opens and (count := _CHAIRS.search(beat.text)):
            self.plot.chairs = int(count[1] or 2 + _COUNTS.index(count[2].lower()))
        for clause in reading.clauses:
            self._do(beat, word, clause)
        if opens:
            coming = [role for role in reading.named if role in self._speakers and self._speaks_unbidden(role, _ANY)]
            self._discover(coming)

    def _enters_only(self, beat: Beat) -> bool:
        return beat.text.lower().startswith(("enter", "re-enter"))

    def _do(self, beat: Beat, word: int, clause: Clause) -> None:
        verb = self._moved if clause.verb == "follow" else clause.verb
        if verb in _OF_THE_STAGE:
            if not any(cue.verb == verb for cue in beat.cues):
                self._add(Deed(word, verb, (), clause.argument))
            return
        roles = self._who(clause.subjects, verb) if clause.subjects else self._subjects
        if clause.subjects and (roles or (clause.subjects == ("?nobody",) and not beat.roles)):
            self._subjects = roles
            self._plural = roles if len(roles) > 1 else self._plural
        door = clause.thing if clause.thing in _DOORS else ""
        if verb == "heard":
            self._door = (self._number + 3, door) if door else self._door
        elif verb in ("enter", "exit"):
            self._moved, excepted = verb, self._who(clause.excepted, "")
            party = self._who([*roles, *clause.companions], verb)
            roles = [role for role in self._who([*party, *clause.others], verb) if role not in excepted]
            deed = Deed(word, verb, thing=door, side=clause.side)
            if verb == "enter":
                self._enter(deed, roles, certain=party)
            elif word == 0 and set(roles) & set(beat.roles):
                self._parting.append((replace(deed, word=len(beat.text.split())), roles))
            else:
                self._exit(deed, roles)
        elif verb and verb != "mention":
            if self._number < self._first_speech or verb in ("present", "stand"):
                self._discover(roles)
            elif verb in ("sit", "goto") or roles == self._cast(beat):
                self._bring_on([role for role in roles if role not in self._left or role in beat.roles], word)
            person = [role for role in self._who((clause.person,), "", roles) if role in self.on and role not in roles]
            self._addressed = person if verb == "look" else self._addressed
            given = {cue.role for cue in beat.cues if cue.verb == verb}
            roles = [role for role in roles if role in self.on and role not in given]
            if roles and verb != "present":
                self._seen |= dict.fromkeys(roles, self._number)
                whom = next(iter(person), "")
                if verb in HANDLING and clause.argument:
                    self.plot.things.setdefault(clause.argument, "")
                self._add(Deed(word, verb, tuple(roles), clause.argument, whom, clause.thing, clause.side))

    def _who(self, people: Iterable[str], verb: str, other_than: Iterable[str] = ()) -> list[str]:
        found: list[str] = []
        for who in filter(None, people):
            found += self._meant(who[1:], verb, set(other_than)) if who[0] == "?" else [who]
        return list(dict.fromkeys(found))

    def _meant(self, words: str, verb: str, other_than: set[str]) -> list[str]:
        last = words.split()[-1]
        sex = _SEXES.get(last, "")
        away = [role for role in self._speakers if role not in self.on]
        recent = [role for role in dict.fromkeys([*self._subjects, *self._talking, *self.on]) if role not in other_than]
        if last == "nobody":
            return []
        if last == "finished":
            return [role for role in self.on if not self._speaks_unbidden(role, _ANY)]
        if last in _ONE:
            return [role for role in recent if self._people[role].sex in (sex, "")][:1]
        if last in _PAIR:
            pair = list(
                dict.fromkeys([*self._subjects, *self._addressed, *(role for role in recent if role in self.on)])
            )
            return self._plural or (pair if last == "ils" and len(pair) < 5 else pair[:2])
        if last in ("others", "rest"):
            return away if verb == "enter" else [role for role in self.on if role not in self._subjects]
        there, elsewhere = (
            [role for role in roles if self._people[role].sex == sex or not sex] for roles in (self.on, away)
        )
        if verb != "enter":
            return there
        return [role for role in elsewhere if self._speaks_unbidden(role, _ANY)] or there

    def _speaks_unbidden(self, role: str, within: int) -> bool:
        """Whether the role's next line comes before any entrance that names it."""
        for number in range(self._number, min(self._number + within, self.plot.scene.stop)):
            clauses = (clause for _, one in self._readings[number] for clause in one.clauses if clause.verb == "enter")
            if number > self._number and any(role in (*clause.subjects, *clause.companions) for clause in clauses):
                return False
            if role in self._cast(self._beats[number]):
                return True
        return False

    def _discover(self, roles: Iterable[str]) -> None:
        new = [role for role in roles if role not in self.on and role not in self._left]
        self.plot.opening += new
        self.on += new

    def _bring_on(self, roles: list[str], word: int) -> None:
        missing = [role for role in roles if role not in self.on]
        self._discover(
            role
            for role in missing
            if self._number < self._early or (role in self._left_on and not self.plot.is_described and not self._came)
        )
        for role in missing:
            if role not in self.on:
                went = self._left.get(role)
                party = [other for other, how in self._left.items() if how == went and other != role]
                party = [other for other in party if other not in self.on and self._speaks_unbidden(other, _SOON)]
                self._enter(Deed(word, "enter"), [role, *party], [])

    def _enter(self, deed: Deed, roles: list[str], certain: list[str]) -> None:
        door = deed.thing or (self._door[1] if self._number <= self._door[0] and not deed.side else "")
        # Those who are said to enter while they are on the stage have slipped out after their last line.
        slipped = [role for role in roles if role in self.on and role in certain]
        slipped = [role for role in slipped if self._came.get(role, -1) < self._seen.get(role, -1) < self._number - 1]
        if slipped:
            self._slip_out(slipped, door)
        coming = [role for role in roles if role not in self.on]
        if coming:
            door = door or ("" if deed.side else self._left.get(coming[0], (0, ""))[1])
            self._add(replace(deed, roles=tuple(coming), thing=door))
            self._arrive(coming)
            self._door = (self._number, door)

    def _slip_out(self, roles: list[str], door: str) -> None:
        last = max(self._seen[role] for role in roles)
        near = range(last + 1, min(last + 4, self._number))
        number = next((number for number in near if self._beats[number].kind == "direction"), last)
        beat = self._beats[number]
        self.plot.deeds[number].append(
            Deed(len(beat.text.split()) * bool(beat.roles), "exit", tuple(roles), thing=door)
        )
        self._leave(roles, door)

    def _exit(self, deed: Deed, roles: list[str]) -> None:
        self._discover(role for role in roles if role not in self._came)
        if going := [role for role in roles if role in self.on]:
            self._add(replace(deed, roles=tuple(going)))
            self._leave(going, deed.thing)

    def _arrive(self, roles: list[str]) -> None:
        self.on += [role for role in roles if role not in self.on]
        self._came |= dict.fromkeys(roles, self._number)

    def _leave(self, roles: list[str], door: str) -> None:
        self.on = [role for role in self.on if role not in roles]
        self._left |= dict.fromkeys(roles, (self._number, door))

    def _add(self, deed: Deed) -> None:
        self.plot.deeds[self._number].append(deed)


def _readings(beat: Beat, company: Company) -> list[tuple[int, Reading]]:
    texts = beat.directions if beat.roles else ((0, beat.text),)
    return [(word, directions.read(text, company)) for word, text in texts]
