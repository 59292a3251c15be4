"""The first step: what each part of a line is for."""

from collections.abc import Iterator

from .context import Discourse, Knowledge
from .model import Mark
from .words import (
    AGAINST,
    ALWAYS_STRESSED,
    NEW_TOPIC,
    NEW_TOPIC_PHRASES,
    PLAIN,
    Token,
    is_english,
    is_unspaced,
    tokens,
)

_LONG_CLAUSE = 7  # words; a longer one has a second stress
_BETWEEN_CHECKS = 5
_BETWEEN_OPPOSITES = 14
_FRESH_TOPIC = 4  # words of substance, all new to the last few lines


def annotate(text: str, speaker: str, knowledge: Knowledge, discourse: Discourse) -> tuple[Mark, ...]:
    """The line's marks, in order. The discourse then includes it."""
    if not (words := tokens(text)):
        return ()
    line = _Line(words, speaker, knowledge, discourse)
    found = [*line.turns(), *line.topic(), *line.references(), *line.emphases(), *line.contrast(), *line.features()]
    if any(mark.function == "topic_shift" for mark in found):
        discourse.recent = []
    things = (mark.target for mark in found if mark.function == "reference_visual")
    discourse.hear(speaker, list(line.content.values()), things)
    return in_order(found)


def in_order(marks: list[Mark]) -> tuple[Mark, ...]:
    return tuple(sorted(dict.fromkeys(marks), key=lambda mark: (mark.word, mark.within)))


class _Line:
    def __init__(self, words: list[Token], speaker: str, knowledge: Knowledge, discourse: Discourse) -> None:
        self.words, self.speaker, self.knowledge, self.discourse = words, speaker, knowledge, discourse
        self.english = is_english(words)
        # The words of substance, by place. In a language that we do not know, they are the longer ones.
        self.content = {
            at: knowledge.synonyms.get(token.stem, token.stem)
            for at, token in enumerate(words)
            if (token.plain not in PLAIN if self.english else len(token.text) > 4 or is_unspaced(token.text))
        }
        stops = [at + 1 for at, token in enumerate(words[:-1]) if token.ends]
        self.clauses = [range(start, stop) for start, stop in zip([0, *stops], [*stops, len(words)])]

    def mark(self, function: str, at: int, target: str = "", new: bool = False) -> Mark:
        return Mark(function, self.words[at].word, target, new, self.words[at].within)

    def turns(self) -> Iterator[Mark]:
        if self.discourse.speaker != self.speaker:
            yield self.mark("turn_take", 0)
        checked = 0
        for clause in self.clauses[:-1]:
            ending = self.words[clause[-1]].ends
            if ending == "?" or clause.stop - checked >= _BETWEEN_CHECKS * (1 if ending == "." else 2):
                checked = clause.stop
                yield self.mark("ground_request", clause[-1])
        called = [
            thing
            for clause in self.clauses
            for thing, length in [self.knowledge.thing_at(self.words, clause.start)]
            if length == len(clause) and thing in self.knowledge.roles and thing != self.speaker
        ]
        yield self.mark("turn_give", len(self.words) - 1, called[-1] if called else "")

    def topic(self) -> Iterator[Mark]:
        for clause in self.clauses if self.english else ():
            if not clause.start or self.words[clause.start - 1].ends != ",":
                first = self.words[clause.start]
                opening = " ".join(token.plain for token in self.words[clause.start : clause.start + 3])
                alone = first.ends == "," or first.plain.startswith("any")
                if (first.plain in NEW_TOPIC and alone) or opening.startswith(NEW_TOPIC_PHRASES):
                    yield self.mark("topic_shift", clause.start)
                    return
        words, recent = set(self.content.values()), self.discourse.recent
        if len(recent) > 2 and len(words) >= _FRESH_TOPIC and all(map(words.isdisjoint, recent)):
            yield self.mark("topic_shift", 0)

    def references(self) -> Iterator[Mark]:
        seen, recalled, at = {self.speaker, ""}, {self.speaker, ""}, 0
        while at < len(self.words):
            thing, length = self.knowledge.thing_at(self.words, at)
            earlier = self.discourse.said_by.get(self.content.get(at, ""), "")
            if thing not in seen:
                seen.add(thing)
                new = thing not in self.discourse.mentioned and thing not in self.knowledge.roles
                yield self.mark("reference_visual", at + length - 1, thing, new)
            elif not thing and earlier not in recalled:
                recalled.add(earlier)
                yield self.mark("reference_textual", at, earlier)
            at += length

    def emphases(self) -> Iterator[Mark]:
        """News comes at the end of its clause. The author's capitals outrank it."""
        given, shouting = set(self.discourse.said_by), all(token.text.isupper() for token in self.words)
        best: list[int] = []
        for clause in self.clauses:
            new = [at for at in clause if at in self.content and self.content[at] not in given]
            given.update(self.content[at] for at in new)
            forced = [at for at in clause if self._is_forced(self.words[at], shouting)]
            stressed = forced or new[-1:]
            if not forced and len(clause) > _LONG_CLAUSE and new and new[-1] - new[0] > 2:
                stressed = [new[0], new[-1]]
            if not self.english and not stressed:
                stressed = [max(clause, key=lambda at: len(self.words[at].text))]
            yield from (self.mark("emphasis_word", at, new=at in forced) for at in stressed)
            phrase = [at for at in new if new[-1] - at <= 3]
            best = phrase if len(phrase) >= max(len(best), 2) else best
            ending = self.words[clause[-1]].ends
            if ending == "?" and not best:
                best = stressed[-1:] or [clause[-1]]
            if best and (ending != "," or clause is self.clauses[-1]):
                yield self.mark("emphasis_phrase", best[0])
                best = []

    def contrast(self) -> Iterator[Mark]:
        stems = [token.stem for token in self.words]
        pairs = [
            (first, second)
            for second, word in enumerate(stems)
            for first in range(max(second - _BETWEEN_OPPOSITES, 0), second)
            if (stems[first], word) in self.knowledge.opposites
        ]
        for at, token in enumerate(self.words if self.english and not pairs else ()):
            if token.plain in AGAINST or (token.plain == "not" and at and self.words[at - 1].ends == ","):
                before = [place for place in self.content if at - 6 <= place < at]
                after = [place for place in self.content if at < place <= at + 6]
                if before and after:
                    clause = next(clause for clause in self.clauses if after[0] in clause)
                    pairs.append((before[-1], max(place for place in after if place in clause)))
        done = -1
        for first, second in pairs:
            if first > done:
                done = second
                yield self.mark("contrast", first, "first")
                yield self.mark("contrast", second, "second")

    def features(self) -> Iterator[Mark]:
        for at, token in enumerate(self.words):
            if feature := self.knowledge.feature_of(token, self.english):
                yield self.mark("illustrate", at, feature)

    def _is_forced(self, token: Token, shouting: bool) -> bool:
        capitals = token.text.isupper() and len(token.text) > 1 and not shouting
        return capitals or (self.english and token.plain in ALWAYS_STRESSED)
