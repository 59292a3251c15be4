"""Two of Spark's contexts: domain knowledge, and the discourse so far. Who is listening is the rehearsal's affair."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field

from ..ground_plan import GroundPlan
from ..names import slug
from .model import Term
from .words import FEATURE_OF, OPPOSITES, PLAIN, Token, is_unspaced, stem, tokens

_UNSEEN = ("wall", "flat", "step", "platform", "seat")  # pieces that no one means by that word
_LONGEST_HISTORY = 5000  # words
Phrase = tuple[str, ...]


class Knowledge:
    """What words mean in this production: the director's terms, then the names on stage, then common English."""

    def __init__(self, plan: GroundPlan, roles: Collection[str], terms: Sequence[Term] = ()) -> None:
        self.roles = roles
        self.things: dict[Phrase, str] = {}
        self.features: dict[str, str] = {}
        self.opposites = {(stem(one), stem(other)) for one, other in OPPOSITES}
        self.synonyms: dict[str, str] = {}
        pieces = [piece.slug for piece in plan.pieces if piece.kind != "mark"]
        self._name_things([name for name in pieces if not any(word in _UNSEEN for word in name.split("_"))], roles)
        for term in terms:
            self._learn(term, {*roles, *(piece.slug for piece in plan.pieces)})
        self.opposites |= {(other, one) for one, other in self.opposites}
        self._longest = max(map(len, self.things), default=0)
        self._unspaced = [phrase[0] for phrase in self.things if is_unspaced(phrase[0])]

    def thing_at(self, line: Sequence[Token], at: int) -> tuple[str, int]:
        """What the words from `at` on name, and how many they are."""
        for length in range(min(self._longest, len(line) - at), 0, -1):
            if thing := self.things.get(tuple(token.stem for token in line[at : at + length])):
                return thing, length
        return next(((self.things[word,], 1) for word in self._unspaced if word in line[at].plain), ("", 1))

    def feature_of(self, token: Token, english: bool) -> str:
        return self.features.get(token.stem) or FEATURE_OF.get(token.plain, "") * english

    def _name_things(self, pieces: Iterable[str], roles: Iterable[str]) -> None:
        """`Rocking Chair` is also "the chair", unless that could be another piece. Mrs. Hale is "Hale" likewise."""
        by_last: dict[Phrase, set[str]] = {}
        for name in (*pieces, *roles):
            phrase = tuple(stem(word) for word in name.split("_"))
            words = [word for word in phrase if not word.isdigit()]
            if len(phrase) > 1 or phrase[0] not in PLAIN:
                self.things[phrase] = name
            if words and words[-1] not in PLAIN and len(words[-1]) > 2:
                by_last.setdefault((words[-1],), set()).add(name)
        self.things = {last: min(names) for last, names in by_last.items() if len(names) == 1} | self.things

    def _learn(self, term: Term, present: Collection[str]) -> None:
        phrases = [phrase for words in term.words if (phrase := tuple(token.stem for token in tokens(words)))]
        for phrase in phrases:
            self.synonyms[phrase[-1]] = phrases[0][-1]
            if slug(term.thing) in present:
                self.things[phrase] = slug(term.thing)
            if term.feature:
                self.features[phrase[-1]] = term.feature
            self.opposites |= {(phrase[-1], token.stem) for token in tokens(term.opposite)[-1:]}


@dataclass
class Discourse:
    """What has been said, so that the new can be told from the given."""

    said_by: dict[str, str] = field(default_factory=dict)  # each word's last speaker, the oldest word first
    mentioned: set[str] = field(default_factory=set)  # things in sight
    recent: list[set[str]] = field(default_factory=list)  # the words of the last few lines
    speaker: str = ""

    def hear(self, speaker: str, words: Sequence[str], things: Iterable[str]) -> None:
        for word in words:
            self.said_by.pop(word, None)
            self.said_by[word] = speaker
        while len(self.said_by) > _LONGEST_HISTORY:
            del self.said_by[next(iter(self.said_by))]
        self.mentioned.update(things)
        self.recent, self.speaker = [*self.recent[-3:], set(words)], speaker
