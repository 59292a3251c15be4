"""The words by which a play shows its parts, in the languages we know. Speakers are found in any language."""

import re


def _either(words: str) -> str:
    return "(?:" + "|".join(word.replace("~", " ") for word in words.split()) + ")"


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


_ACT = _either("act acte actus acto atto ato akt aufzug akte bedrijf jornada felvonás näytös действие акт дія πράξη")
_SCENE = _either(
    "sc[eèé]ne scena sc(?:oe|ae|œ|æ)na escena cena szene auftritt bild tableau cuadro quadro toneel tooneel scen "
    "jelenet kohtaus явление сцена картина σκηνή"
)
_FIRST = r"0?1(?:st|er|re|ère|[ºª°])?|i|one|first|premi\w+|prim\w+|erste\w?|eerste|f[öø]rst\w|pierwsz\w|перв\w+|一"
_NUMBER = (
    rf"(?:{_FIRST}|\d+\w{{0,3}}|[ivxl]+|"
    + _either(
        "two three four five six seven eight nine ten eleven twelve [a-z]+teen twenty second third [a-z]{3,9}th last "
        r"\w+i[eè]me derni\w+ se[cg][uo]nd\w+ ter[ctz]\w+ [qc]uart\w+ quint\w+ se[xs]t\w+ s[eé][pt]tim\w+ o[ct]tav\w+ "
        r"[uú]ltim\w+ \w{3,12}te[rs]? \w{3,9}de and(?:ra|en|re) tredje drugi\w? trzeci\w? czwart\w piąt\w "
        r"втор\w+ трет\w+ четв\w+ \w{2,12}(?:тое|тая|мое|мая)"
    )
    + r")\b"
)
_STOP = r"(?=\s*(?:$|[.,:;(\[\u2013\u2014-])|\s\s|\t)"


def _numbered(word: str, ideograph: str, also: str = "") -> str:
    after = rf"{word}\.?\s+(?:the\s+)?{_NUMBER}(?:{_STOP}{also})"
    before = rf"(?:the\s+)?{_NUMBER}\.?\s+{word}\b{_STOP}"
    return rf"(?:{after}|{before}|[第제]\s*\w{{1,3}}\s*[{ideograph}])"


SCENE = _pattern(_numbered(_SCENE, "场場장", r"|(?<=\d)\s"))
ACT = _pattern(_numbered(_ACT, "幕막", rf"|(?<=\d)\s|(?=\s+{_SCENE}\b)"))
NUMBER = _pattern(_NUMBER)
FIRST = _pattern(rf"\b(?:{_FIRST})\b|第一")
PROLOGUE = _pattern(r"(?:the )?(?:pr[oó]log(?:ue|o)?|[eé]p[ií]log(?:ue|o)?|induction|vorspiel|пролог|эпилог)\W*$")
CAST = _pattern(
    r"(?:(?:the|list of|les|main|die|las) )*"
    + _either(
        r"dramatis~person\w+ characters? cast persons people roles parts actors names~of~the~\w+ personnages acteurs "
        r"personen personajes personas personaggi personagens personer(?:ne|na)? osoby henkilöt действующие~лица "
        r"人物 登场人物 登場人物"
    )
    + r"(?:(?: (?:of|in|represented|list|and|de|des|du|der|del)\b[\w ']{0,35})?(?: ?\([^()]*\))?\s*(?:[:\uff1a]|\.?$))"
)
SETTING = _pattern(
    rf"(?:the )?(?:{_SCENE}s?|setting|set|time|place|period|location|at rise|props|costumes|lieu|décor|ort|zeit)"
    r"\s*(?:$|[:.\u2013\u2014-])|the (?:scene|action) (?:is|takes|lies|passes)|la scène (?:est|se)"
)
END = _pattern(
    r"(?:(?:the|slow|quick|final|der) )?"
    + _either(
        "curtain(?:~falls)? end finis fin fine fim ende einde slut act~drop tableau blackout rideau vorhang(?:~fällt)? "
        "telón sipario занавес конец 幕落"
    )
    + r"(?: (?:of|du|de|des|del)\b(?=.*(?:act|play|scene|akt|aufzug|atto))[\w ]{1,30})?\W*$"
)
MOVE = re.compile(
    r"(?:Re-?enter|Enter|Exit|Exeunt|Manet|Manent|ENTER|EXIT|EXEUNT|Flourish|Alarums?|Sennet)\b(?![,!?'\u2019])"
)
# What stands before a colon or alone on a line without being anyone.
LABEL = _pattern(
    _either(
        r"title subtitle authors? by written~by date source copyright notes? n\.?b p\.?s footnotes? contents preface "
        r"introduction appendix synopsis summary chapter.* page~\d+ part~\w+ song music sound sound~effects? sfx fx "
        r"lx lights? lighting cue stage~directions? directions? action pause beat https? warning example "
        r"translator language genre duration running~time class name grade theme moral [ivx]{2,} i continued "
        r"fade~(?:in|out) .*cut~to lights~(?:up|down|out) intermission interval transcriber.*"
    )
    + "$"
)
INTERJECTION = _pattern(
    _either(
        "yes no oh ah o well why what so nay ay aye good come now there here never nothing thanks indeed right ok "
        "okay please hello hi sorry look listen stop wait but and oui non eh ja nein ach sí да нет"
    )
    + "$"
)
# Words that people say to each other and that directions do not use.
PERSONAL = re.compile(
    r"[?!\uff1f\uff01]|\bI\b|\b(?i:you|your|me|my|we|our|thou|thee|thy|je|vous|tu|moi|ich|mich|mir|yo|я|вы|ты)\b"
)
SUBTITLE = _pattern(
    r"(?:by|par|von|por|translated|edited)\b|.*\b(?:in|en) \w+ (?:act|akt|aufz|atti)|"
    r"an? (?:[\w-]+ ){0,2}(?:drama|comedy|tragedy|play|farce|study|sketch|jest)\b"
)
HONORIFIC = (
    "(?i:" + _either("mr mrs ms dr st mme mlle mm sr sra srta fr hr prof capt col gen lt sgt rev hon mons") + ")"
)
AND = _either("and et und y e en och og i и AND ET UND Y И")
PARTICLES = frozenset("of the de du des la le von van der die das del di da el and et und y e и &".split())  # noqa: SIM905
