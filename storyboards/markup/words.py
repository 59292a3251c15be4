"""A line as tokens, and what is known of English."""

import re
from functools import lru_cache
from typing import NamedTuple

_UNSPACED = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff"  # Thai, Lao, Japanese and Chinese
_STOPS, _PAUSES = ".?!…。？！؟।", ",;:—–、，；：،"  # noqa: RUF001
_TOKEN = re.compile(rf"[{_UNSPACED}]{{1,8}}|(?:(?![{_UNSPACED}]|--)[^\s{_STOPS}{_PAUSES}])+")
_EDGES = re.compile(r"^[\W_]+|[\W_]+$")
_ENDINGS = (("ies", "y"), ("sses", "ss"), ("ches", "ch"), ("shes", "sh"), ("xes", "x"), ("ss", "ss"), ("s", ""))


def _listed(words: str) -> frozenset[str]:
    return frozenset(words.split())


# Words that carry the grammar, and are never news.
PLAIN = _listed("""
a about after again all also am an and another any anyway are aren't as at be because been before being but by came
can can't come could couldn't did didn't do does doesn't doing don't each either else even ever for from get go going
got had has hasn't have haven't he he'd he'll he's her here hers herself him himself his how however i i'd i'll i'm i've
if in instead into is isn't it it's its itself just let let's like may me might more most mostly mr mrs ms much must
my myself no nor not now of off oh on one only onto or other our ours out over quite rather really said say see shall
she she'd she'll she's should shouldn't so some sometimes still such than that that's the thee their them then there
there's these they they'd they'll they're they've this those thou though thy to too upon us very was wasn't we we'd
we'll we're we've well were weren't what what's when where which while who whom whose why will with won't would
wouldn't yes yet you you'd you'll you're you've your yours yourself
""")
# Of those, the ones that few other languages spell the same.
_TELLING = PLAIN - _listed("a also am an as come do go had he her i in is me my no of on or so to was we will")
ALWAYS_STRESSED = _listed("never nothing nobody always")
AGAINST = _listed("but however whereas instead versus")
NEW_TOPIC = _listed("anyway anyhow now so meanwhile incidentally besides next listen")
NEW_TOPIC_PHRASES = ("by the way", "in any case", "that reminds me", "speaking of", "another thing", "moving on")
OPPOSITES = tuple(
    tuple(pair.split("/"))
    for pair in """
    big/small large/small big/little good/bad better/worse best/worst old/new old/young rich/poor hot/cold
    day/night black/white light/dark left/right right/wrong true/false love/hate life/death war/peace early/late
    fast/slow high/low long/short tall/short first/last here/there before/after up/down open/shut win/lose give/take
    buy/sell friend/enemy man/woman yours/mine today/tomorrow yesterday/today inside/outside more/less always/never
    """.split()  # noqa: SIM905
)
FEATURE_OF = {
    word: feature
    for feature, words in {
        "big": "big bigger biggest huge enormous vast giant gigantic immense large wide broad everything",
        "small": "tiny small smaller smallest narrow thin slim miniature",
        "tall": "tall taller tallest towering high higher",
        "low": "low lower lowest short shorter",
        "round": "round ball globe circle sphere",
        "flat": "flat smooth level",
        "rising": "rise rising risen climb climbed climbing grow growing soar upstairs",
        "falling": "fall fell falling fallen sink sank sinking drop dropped downstairs",
        "me": "myself",
        "you": "yourself",
        "wave": "hello hi goodbye bye farewell",
    }.items()
    for word in words.split()
}


class Token(NamedTuple):
    text: str  # as written, without its punctuation
    plain: str  # in lower case
    stem: str
    word: int
    within: float
    ends: str  # "?", "." or "," for what follows it, or nothing


@lru_cache(maxsize=4096)
def stem(word: str) -> str:
    word = word.casefold().removesuffix("'s")
    for ending, left in _ENDINGS:
        if word.endswith(ending) and len(word) > len(ending) + 2:
            return word[: -len(ending)] + left
    return word


def tokens(text: str) -> list[Token]:
    found: list[Token] = []
    for number, word in enumerate(text.replace("\u2019", "'").split()):
        matches = [match for match in _TOKEN.finditer(word) if any(char.isalnum() for char in match[0])]
        if found and not matches:  # a dash, or a French question mark, stands by itself
            found[-1] = found[-1]._replace(ends=_ending(word) or found[-1].ends)
        for match, stop in zip(matches, [*(later.start() for later in matches[1:]), len(word)]):
            core = _EDGES.sub("", match[0])
            ends = "" if core.casefold() in ("mr", "mrs", "ms", "dr", "st") else _ending(word[match.end() : stop])
            within = 0.0 if match is matches[0] else match.start() / len(word)
            found.append(Token(core, core.casefold(), stem(core), number, within, ends))
    return found


def is_english(line: list[Token]) -> bool:
    """A few words in plain letters are given the benefit of the doubt."""
    telling = sum(token.plain in _TELLING for token in line)
    return telling * 10 >= len(line) or (len(line) < 6 and all(token.text.isascii() for token in line))


def is_unspaced(word: str) -> bool:
    return bool(re.match(f"[{_UNSPACED}]", word))


def _ending(marks: str) -> str:
    if any(char in "?？؟" for char in marks):  # noqa: RUF001
        return "?"
    if any(char in _STOPS for char in marks):
        return "."
    return "," if marks == "-" or "--" in marks or any(char in _PAUSES for char in marks) else ""
