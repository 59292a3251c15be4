"""Reads one stage direction: who is said to do what, and where. Who `they` are is settled later."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from .people import Company
from .phrases import DEED, DEEDS, GROUP, HANDLING, NOT_DONE, PROP, PROPS, SIDE, THING, THINGS

LONGEST = 4000  # letters; more than that is an essay, of which only the start is read

_SENTENCE = re.compile(r"[.;!?:](?:\s+|$)|\.?--(?=ex|ent)")
_RUN = re.compile(r"@(?!'s)(?:(?: \w+)?(?:,? (?:and|et|und|y|&|then)|,) (?:then )?@(?!'s))*")
_GOVERNED = re.compile(
    r"\b(?:to|at|with|by|of|on|for|from|towards?|upon|behind|beside|near|past|except|but|avec|a|\w\w+(?<!ward)s|"
    r"\w\w+ing) $"
)
_COMPANIONS = re.compile(r"\b(?:with|followed by|accompanied by|following|pursuing|leading|after|avec|mit) (?=@(?!'s))")
_EXCEPT = re.compile(r"\b(?:except|but|save|sauf|manet|manent) (?=@)")
# `Her hand goes out`
_NO_PERSON = re.compile(r"(?:^|, )(?:the|an?|his|her|their|@'s) (?:\w+ )?\w+(?<!ly) $")
_STRANGERS = re.compile(r"(?:^|, )(?:\w+ )?\w+s (?:\w+ly )?(?:go|come|enter|leave|sit|run)\b")
_VERB_FIRST = re.compile(r"(?:re-?)?enter|exit|exeunt|entre(?:nt)?|entran?|salen?")


@dataclass(frozen=True)
class Clause:
    """People are role slugs, or words such as `they` with a `?` in front. No subject means the last one."""

    verb: str
    argument: str = ""
    subjects: tuple[str, ...] = ()
    companions: tuple[str, ...] = ()
    excepted: tuple[str, ...] = ()
    person: str = ""  # whom it is done to
    thing: str = ""
    side: str = ""  # such as `up_left`
    others: tuple[str, ...] = ()  # named later in an entrance, and perhaps on the stage already


@dataclass(frozen=True)
class Reading:
    clauses: tuple[Clause, ...]
    things: tuple[tuple[str, str], ...]  # each with the side that it is said to be on
    named: tuple[str, ...]  # the roles that are spoken of as being there


def read(direction: str, company: Company) -> Reading:
    text, people = _marked(direction, company)
    clauses: list[Clause] = []
    things: list[tuple[str, str]] = []
    named: list[str] = []
    for sentence in _SENTENCE.split(text):
        mine, people = people[: sentence.count("@")], people[sentence.count("@") :]
        clauses += _Sentence(sentence.strip(), mine).clauses()
        for phrase in re.split(r",(?! (?:up|down|left|right|cent|where))| and ", sentence):
            things += [(_thing(found), _side(phrase)) for found in THING.finditer(phrase)]
        marks = zip(re.finditer("@", sentence), mine)
        named += [who for at, who in marks if who[0] != "?" and not _is_owner(sentence, at.start())]
    return Reading(tuple(clauses), tuple(things), tuple(named))


def _is_owner(sentence: str, at: int) -> bool:
    return sentence.startswith("@'s", at) or sentence.endswith(("of ", "de ", "du "), 0, at)


def _marked(direction: str, company: Company) -> tuple[str, list[str]]:
    """The direction in lower case with `@` for each mention of people, and those people in order."""
    text = unicodedata.normalize("NFKD", " ".join(direction[:LONGEST].split()).replace("\u2019", "'"))
    text = re.sub(r"(?<=[a-zA-Z])[\u0300-\u036f]+|'(?![sS]\b)|[@()\[\]_]", "", text)
    text = re.sub(r"\b(Mrs?|Ms|Dr|St|Mme|MRS?|DR)\.", r"\1", unicodedata.normalize("NFC", text))
    lower = "".join(letter.lower()[0] for letter in text)
    found = [
        (*mention.span(), company.role(mention[0]))
        for mention in company.mention.finditer(lower)
        if not text[mention.start()].islower() or lower.endswith("the ", 0, mention.start())
    ]
    found += [(*group.span(), f"?{group[0]}") for group in GROUP.finditer(lower)]
    pieces, people, position = [], list[str](), 0
    for start, stop, who in sorted(found):
        gap = re.sub(r"\b(?:the|an?|le|la|old|young|mr|dr|sir|canon) $", "", lower[position:start])
        if start < position or (people and who == people[-1] and not gap.strip(" -")):
            position = max(position, stop)
            continue
        pieces += [gap, "@"]
        people.append(who)
        position = stop
    return "".join([*pieces, lower[position:]]), people


def _thing(found: re.Match[str]) -> str:
    return THINGS[(found.lastindex or 1) - 1].name


def _side(words: str) -> str:
    found = SIDE.search(words)
    if not found:
        return "up_center" if re.search(r"\b(?:rear|at (?:the )?back|upstage)\b", words) else ""
    end = {"rear": "up", "back": "up"}.get(found[1], found[1]) or ("up" if "rear" in words else "")
    return f"{end}_{found[2].replace('centre', 'center')}".strip("_")


class _Sentence:
    def __init__(self, text: str, people: list[str]) -> None:
        self._text = text
        self._people = dict(zip((found.start() for found in re.finditer("@", text)), people))

    def clauses(self) -> Iterator[Clause]:
        text, verbs, earlier = self._text, list(DEED.finditer(self._text)), 0
        for number, found in enumerate(verbs):
            verb, argument, _ = DEEDS[(found.lastindex or 1) - 1]
            later = [other.start() for other in verbs[number + 1 :] if not _is_manner(other)]
            stop = later[0] if later else len(text)
            subjects = self._subjects(earlier, found.start())
            is_thing = _NO_PERSON.search(text[earlier : found.start()]) and not (subjects or earlier)
            if is_thing or _STRANGERS.search(text, earlier, found.end()):
                subjects = ("?nobody",)
            earlier = found.end()
            if verb != "emotion" and NOT_DONE.search(text, max(found.start() - 50, 0), found.start()):
                yield Clause("mention", subjects=subjects)
                continue
            companions = self._after(_COMPANIONS, found.end(), len(text) if verb in ("enter", "exit") else stop)
            excepted, others = self._after(_EXCEPT, 0, len(text)), tuple[str, ...]()
            if "follow" in found[0]:
                companions += self._between(found.start(), stop)
            if _VERB_FIRST.fullmatch(found[0]) and not subjects:
                first = re.compile(r",? (?:\w+ly,? |severally,? )?(?=@(?!'s))").match(text, found.end())
                subjects = self._run(first.end()) if first else ()
                others = self._between(found.end(), stop) if verb == "enter" else ()
                # `Enter Attendants` is not the speaker, and `Exeunt` alone is everyone.
                strangers = not first and re.match(
                    r" (?!with|by|at|through|in|into|to|as|left|right|up|down|\w+ly\b|\w+ing\b)\w", text[found.end() :]
                )
                if not subjects and found[0] == "exeunt":
                    subjects = ("?finished" if strangers else "?all",)
                subjects = subjects or ("?nobody",) * bool(strangers)
            rest = re.split(r", (?:and|but|where|then)\b| and (?!@)", text[found.start() : stop])[0]
            thing = THING.search(rest) or (THING.search(text, 0, found.start()) if verb == "enter" else None)
            near = [
                who
                for at, who in self._people.items()
                if found.end() <= at < found.end() + 8 and not _is_owner(text, at)
            ]
            if verb in HANDLING:
                prop = PROP.search(rest)
                argument = PROPS[(prop.lastindex or 1) - 1].name if prop else ""
                near = list(self._between(found.end(), stop))
            yield Clause(
                verb,
                "audience" if verb == "look" and "audience" in rest else argument,
                subjects,
                companions,
                excepted,
                next(iter(near), ""),
                _thing(thing) if thing else "",
                _side(rest),
                others,
            )
        if subjects := self._subjects(earlier, len(text)):
            yield Clause("mention", subjects=subjects)

    def _between(self, start: int, stop: int) -> tuple[str, ...]:
        return tuple(who for at, who in self._people.items() if start <= at < stop and not _is_owner(self._text, at))

    def _run(self, at: int) -> tuple[str, ...]:
        run = _RUN.match(self._text, at)
        return self._between(*run.span()) if run else ()

    def _after(self, pattern: re.Pattern[str], start: int, stop: int) -> tuple[str, ...]:
        return tuple(who for found in pattern.finditer(self._text, start, stop) for who in self._run(found.end()))

    def _subjects(self, start: int, stop: int) -> tuple[str, ...]:
        """The last people before a verb who are not the object of something else."""
        for run in reversed(list(_RUN.finditer(self._text, start, stop))):
            if not (people := self._between(*run.span())):
                continue
            is_object = (
                _GOVERNED.search(self._text, max(run.start() - 20, 0), run.start()) or run.start() == start + 1 > 1
            )
            if (not is_object or self._text.startswith(", who", run.end())) and people[0] not in (
                "?him",
                "?her",
                "?them",
            ):
                return people
            # In `looks at Ann, Ben leaves`, the last name starts a new clause.
            if len(people) > 1 and self._text[run.end() - 3] == "," and run.end() + 1 == stop:
                return people[-1:]
        return ()


def _is_manner(found: re.Match[str]) -> bool:
    return DEEDS[(found.lastindex or 1) - 1][0] in ("emotion", "follow")
