"""Who a play's people are: their sex and age where the text shows them, and how directions refer to them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from ...names import slug
from ...scripts.model import Script
from ..model import Score

Sex = Literal["man", "woman", ""]

_WOMAN = re.compile(
    r"\b(?:mrs|miss|ms|lady|dame|madame?|mme|mlle|mademoiselle|frau|fraulein|senora|senorita|dona|signora|queen|"
    r"(?:prin|duch|count|baron|host|wait|act|govern|mist|emp|godd|shepherd)(?:c|r)?ess|woman|women|girl|wife|widow|"
    r"(?:grand|step|god)?(?:mother|daughter)|mum|mom|grand?ma|granny|sister|aunt|niece|\w*maid(?:servant)?|nurse|"
    r"witch|bride|nun|landlady|housekeeper|female|mere|reine|femme|fille|soeur|mutter|tochter|madre|hija|reina)\b"
)
_MAN = re.compile(
    r"\b(?:mr|sir|lord|master|monsieur|herr|senor|don|signor|king|prince|duke|earl|count|baron|emperor|czar|tsar|"
    r"(?:gentle|bar|foot|police|post|sales|work|coach|watch|clergy|fisher)?m[ae]n|manservant|boy|husband|widower|"
    r"(?:grand|step|god)?(?:father|son)|dad|grand?pa|brother|uncle|nephew|butler|valet|waiter|groom|monk|friar|rev|"
    r"canon|priest|landlord|sheriff|farmer|captain|colonel|general|lieutenant|male|pere|roi|homme|fils|frere|"
    r"capitaine|vater|sohn|padre|hijo|rey|le|un|\w+[eo]vit?ch)\b"
)
_HER_NAME = re.compile(
    r"\b(?:la|une|\w+[eo]vna|\w{2,}(?:a|elle|ette|ine|een|lyn|beth)|ann|anne|alice|mary|jane|susan|sue|kate|lucy|emily|"
    r"sarah|helen|ellen|karen|margaret|ruth|rose|grace|claire|chloe|sophie|julie|juliet|amy|jenny|sally|molly|betty|"
    r"nancy|dorothy|daisy|lily|mabel|rachel|joan|jill|carol|hannah|marie|louise|irene|edith|judith|agnes|cecily|"
    r"gwen\w*|zoe|wendy|polly|gertrude|beatrice|harriet|eleanor|eve|meg|megan|liz|jess|holly|katie|maggie|annie|"
    r"abby|abigail|aimee|amber|beth|bethany|brooke|courtney|ellie|erin|esme|eve?ie|faith|florence|hazel|heather|"
    r"hermione|imogen|iris|isabel|isobel|ivy|jade|jennifer|kelly|lauren|leah|lizzie|lucie|madison|maisie|mei|michelle|"
    r"millie|naomi|natalie|niamh|nicole|paige|phoebe|poppy|rosie|ruby|scarlett|sharon|stephanie|tracy|violet|yasmin)\b"
)
_HIS_NAME = re.compile(
    r"\b(?:aaron|abdul|adam|ahm[ae]d|alan|albert|alfie|ali|amir|andrew|andy|anthony|antonio|archie|arjun|arthur|ben|"
    r"benjamin|billy?|bob|bobby|brian|callum|carlos|charles|christopher|colin|connor|dan|daniel|danny|dave|david|"
    r"dennis|diego|dylan|ed|eddie|edward|eric|ethan|ezra|felix|finn|frank|fred|freddie|gary|george|hans|harry|hassan|"
    r"henry|hugo|ian|ibrahim|isaac|ivan|jack|jacob|jake|james|jason|jim|jimmy|joe|john|johnny|jonathan|jose|joseph|"
    r"josh|joshua|juan|kevin|kwame|kyle|leo|lewis|liam|louis|luca|lucas|luis|luke|marco|mark|martin|mason|matt|"
    r"matthew|max|michael|mike|m[ou]hamm[ae]d|mustafa|nathan|nick|noah|oliver|omar|oscar|owen|patrick|paul|pedro|pete|"
    r"peter|philip|pierre|raj|ravi|richard|rob|robert|romeo|ryan|samuel|scott|sean|simon|ste(?:ve|ven|phen)|ted|theo|"
    r"thomas|tim|toby|tom|tommy|tony|tyler|victor|walter|will|william|yusuf|zac[hk]?)\b"
)
_AGES = (
    (re.compile(r"\b(?:old|elderly|aged|ancient|grand(?:father|mother|pa|ma)|granny|vieux|vieille)\b"), 68),
    (re.compile(r"\bmiddle (?:aged?|life)\b"), 50),
    (re.compile(r"\b(?:young|youth|girl|boy|child|student|daughter|son|in love|jeune|fils)\b"), 22),
    (re.compile(r"\b(?:father|mother|aunt|uncle|king|duke|lady|canon|rev|governess|butler|pere|mere|roi)\b"), 54),
    (re.compile(r"\b(?:mrs|widow|sheriff|doctor|dr|professor|colonel|general|judge)\b"), 44),
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_YEARS = re.compile(rf"\b(?:aged? |about )?(\d\d|{_TENS.replace(' ', '|')}|\w+teen)(?:\b|s)(?: (?:one|two|t\w+|f\w+))?")
_RELATION = re.compile(r"\b(?:to|of|with|for|and)\b.*|\b\w+ s\b")
COLLECTIVE = re.compile(
    r"(?:(?:the|les|die)_)?(?:all|both|everyone|everybody|omnes|others|together|tous|toutes|autres|alle|beide|todos|"
    r"tutti)(?:_\w+)?"
)
_VOICE = re.compile(r"(?:^|_)(?:voices?|voix|echo|offstage|stimme)(?:_|$)")
_TITLE = re.compile(r"the|an?|of|le|la|les|une?|de|mrs?|ms|miss|dr|sir|first|second|third|old|young|\d+|\w\w?")
_SAME_JOB = (("attorney", "lawyer"), ("doctor", "physician"), ("policeman", "constable"), ("maid", "maidservant"))


@dataclass(frozen=True)
class Person:
    slug: str
    name: str
    sex: Sex = ""
    age: int = 0  # 0 where nothing shows it
    is_voice: bool = False


def plain(text: str) -> str:
    """Lower-case words without accents; the `s` of a possessive stands apart."""
    return slug(re.sub(r"['\u2019](?=[sS]\b)", " ", text)).replace("_", " ")


class Company:
    """Every role but those, such as ALL, that stand for several others."""

    def __init__(self, script: Script, score: Score) -> None:
        names = {role: entry.name for role, entry in script.roles.items() if not COLLECTIVE.fullmatch(role)}
        self.aliases = _aliases(names)
        front = script.elements[: len(script.elements) - len(script.performed)]
        listed = [line for element in front for line in element.text.split("\n") if len(line) < 200]
        spellings = "|".join(
            re.escape(alias).replace(r"\ ", r"[. -]+") for alias in sorted(self.aliases, key=len)[::-1]
        )
        self.mention = re.compile(rf"\b(?:{spellings or '(?!)'})\b")
        entries = self._entries([*listed, *(line for beat in score.beats[:30] for line in _cast_lines(beat.text))])
        pronouns, said_of = self._in_directions(score)
        self.people = {}
        for role, name in names.items():
            own, entry = plain(name), entries.get(role, "")
            sex = _sex(own) or _sex(_RELATION.sub("", entry)) or _by_vote(pronouns[role]) or _sex(said_of[role])
            sex = sex or _by_first_name(own) or ("man" if entry or pronouns[role]["man"] else "")
            age = _age(entry, True) or _age(said_of[role], False) or _age(own, False)
            self.people[role] = Person(role, name, sex, age, bool(_VOICE.search(role)))

    def role(self, mention: str) -> str:
        return self.aliases[plain(mention)]

    def _entries(self, lines: list[str]) -> dict[str, str]:
        """What the cast list says of each role."""
        entries: dict[str, str] = {}
        for line in lines:
            head = re.split(r"[,:(]|\s[-\u2013\u2014]", line)[0]
            inside = re.search(r"\((.*?)\)", line)
            roles = [self.role(found) for found in self.mention.findall(plain(head))]
            roles = [self.aliases[plain(inside[1])]] if inside and plain(inside[1]) in self.aliases else roles
            if roles and roles[-1] not in entries:
                entries[roles[-1]] = plain(line.partition(": M")[0])
        return entries

    def _in_directions(self, score: Score) -> tuple[dict[str, Counter[str]], dict[str, str]]:
        """How often each role is `he` or `she`, and what kind of person they are said to be."""
        pronouns: dict[str, Counter[str]] = defaultdict(Counter)
        said_of: dict[str, str] = defaultdict(str)
        for beat in score.beats:
            for text in [text for _, text in beat.directions] if beat.roles else [beat.text]:
                for sentence in map(plain, re.split(r"(?<![MD]r)(?<!Mrs)[.;] ", text)):
                    named = list(self.mention.finditer(sentence))
                    roles = {self.role(found[0]) for found in named} or set(beat.roles)
                    own = re.search(
                        r"^(s?he)\b|\b(his|her|himself|herself)\b(?<!\bher$)(?! (?:and|to|a|the)\b)", sentence
                    )
                    if own and len(roles) == 1 and (not named or named[0].start() < 7):
                        pronouns[roles.pop()]["man" if own[0] in ("he", "his", "himself") else "woman"] += 1
                    for number, found in enumerate(named):
                        if said := re.match(r" (?:(is|are) )?(?(1)|an? )((?:\w+ ?){1,5})", sentence[found.end() :]):
                            for each in named[max(number - (said[1] == "are"), 0) : number + 1]:
                                said_of[self.role(each[0])] += f" {re.split(r' (?:the|with|and) ', said[2])[0]}"
        return pronouns, said_of


def _cast_lines(text: str) -> Iterator[str]:
    """A cast list that no page break has set apart."""
    return (
        line
        for line in text.split("\n")
        if re.match(r"[^,.:]{2,30}(?:,| [-\u2013\u2014]| \() ?\w", line) and len(line) < 80
    )


def _aliases(names: dict[str, str]) -> dict[str, str]:
    """Each role by its name, and by any word of it that no other role has."""
    aliases = {plain(name): role for role, name in names.items() if not _VOICE.search(role)}
    owners = defaultdict(set)
    for name, role in aliases.items():
        owners[re.sub(r"^(?:the|an?|le|la|les|une?) ", "", name)].add(role)
        for word in name.split():
            for spelling in {word}.union(*(same for same in _SAME_JOB if word in same)):
                owners[spelling].add(role)
    # Mrs Peters is never plain Peters, who would be her husband.
    married = {name.split()[-1] for name in aliases if re.match(r"mrs|lady|madame", name)}
    short = {
        word: min(roles)
        for word, roles in owners.items()
        if len(roles) == 1 and not _TITLE.fullmatch(word) and word not in married
    }
    return short | aliases


def _sex(words: str) -> Sex:
    woman, man = _WOMAN.search(words), _MAN.search(words)
    if woman and (not man or man[0] in ("le", "un") or woman.start() < man.start()):
        return "woman"
    return "man" if man else ""


def _by_first_name(name: str) -> Sex:
    """The earlier name counts, as in Mary James, and a listed one before a guess from its ending, as in Joshua."""
    hers, his = _HER_NAME.search(name), _HIS_NAME.search(name)
    return "man" if his and (not hers or his.start() <= hers.start()) else "woman" if hers else ""


def _by_vote(votes: Counter[str]) -> Sex:
    return "man" if votes["man"] > 2 * votes["woman"] else "woman" if votes["woman"] > 2 * votes["man"] else ""


def _age(words: str, numbers: bool) -> int:
    years = _YEARS.search(words)
    if years and (numbers or years[0].startswith(("age", "about"))):
        tens = _TENS.split()
        age = int(years[1]) if years[1].isdigit() else 22 + 10 * tens.index(years[1]) if years[1] in tens else 18
        return min(max(age, 18), 90)
    words = _RELATION.sub("", words.replace("in love with", "in love"))
    ages = [age for pattern, age in _AGES if pattern.search(words)]
    return 50 if 50 in ages else ages[0] if ages else 0
