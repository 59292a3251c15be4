"""The words of stage directions, in lower case and without accents. `@` stands for a person who is mentioned.

English is covered widely. French, German and Spanish have their entrances, exits and seats.
"""

import re
from typing import NamedTuple


class Thing(NamedTuple):
    name: str
    words: str
    model: str
    stands: str  # in a wall, against one, out on the floor, or on a table
    size: tuple[float, float, float] | None = None


THINGS = (
    Thing("Stair Door", r"stair(?:s|case|way)?(?: door)?|upstairs|downstairs|escalier", "door", "door"),
    Thing(
        "Outer Door", r"(?:outer|front|street|outside|garden) door|outside(?! (?:the|of|@))|outdoors", "door", "door"
    ),
    Thing(
        "Inner Door",
        r"(?:inner|bedroom|kitchen) door|(?:other|next|\w+-|@'s |his |her |inner) ?room|bedroom",
        "door",
        "door",
    ),
    Thing("Door", r"door(?:s|way)?|porte|tur|puerta", "door", "door"),
    Thing("Window", r"windows?|fenetre|fenster|ventana", "window", "wall"),
    Thing("Stove", r"stove|cooker|oven", "stove", "against"),
    Thing("Fireplace", r"fire-?place|hearth|mantel(?:-?piece)?|cheminee", "fireplace", "against"),
    Thing("Sink", r"(?<=the )sink|(?<=a )sink|wash-?stand", "sink", "against"),
    Thing("Cupboard", r"cupboard|dresser|sideboard|wardrobe|cabinet|closet", "cupboard", "against"),
    Thing("Bookcase", r"book-?case|book-?shel(?:f|ves)", "bookcase", "against"),
    Thing("Piano", r"piano", "piano", "against"),
    Thing("Television", r"television|tv", "television", "against"),
    Thing("Jukebox", r"juke-?box", "jukebox", "against"),
    Thing("Lamp", r"lamp", "lamp", "against"),
    Thing("Tree", r"(?:\w+-)?trees?|wood(?:s)?|forest|garden|bush(?:es)?|foret", "tree", "against"),
    Thing("Bed", r"bed", "bed", "floor"),
    Thing("Counter", r"counter|(?<=the )bar|(?<=a )bar", "bar", "floor", (2.2, 0.65, 1.08)),
    Thing("Desk", r"desk|writing[- ]table", "desk", "floor"),
    Thing("Small Table", r"(?:small|little|side|corner)(?: \w+)? table", "round_table", "against", (0.7, 0.7, 0.75)),
    Thing("Table", r"(?:tea-)?tables?|tisch|mesa", "table", "floor"),
    Thing("Sofa", r"sofas?|couch|settee|divan|canape", "sofa", "floor"),
    Thing("Bench", r"bench(?:es)?|banc", "bench", "floor"),
    Thing("Rocker", r"rocker|rocking[- ]chair", "armchair", "floor", (0.86, 0.7, 0.92)),
    Thing("Throne", r"throne|trone", "armchair", "floor"),
    Thing("Armchair", r"arm-?chairs?|easy[- ]chair|fauteuil|sessel", "armchair", "floor"),
    Thing("Stool", r"stools?|tabouret", "stool", "floor"),
    Thing("Chair", r"chairs?|chaises?|stuhl|silla", "chair", "floor"),
)
THING = re.compile("|".join(rf"\b({thing.words})\b" for thing in THINGS))
# These are made only if someone handles them.
PROPS = (
    Thing("Letter", r"letter|envelope|note|telegram|message|invitation|ticket", "letter", "on"),
    Thing("Book", r"(?:note)?book|diary|homework", "notebook", "on"),
    Thing("Bottle", r"bottle", "bottle", "on"),
    Thing("Glass", r"glass", "glass", "on"),
    Thing("Plate", r"plate|dish", "plate", "on"),
)
PROP = re.compile("|".join(rf"\b({prop.words})\b" for prop in PROPS))
HANDLING = ("use", "give", "put")
SEATS = frozenset({"bed", "sofa", "bench", "armchair", "stool", "chair"})

_GO = (
    r"(?:go(?:es|ing)?|gone|went|(?:walk|cross|rush|dash|march|wander|stroll|saunter|stagger|limp|creep|sweep|storm|"
    r"return|retreat|dart|burst|stalk|pass|stump|hobbl|shuffl|mov|advanc|strid|retir|flounc|tipto|bustl|steal)"
    r"(?:e?s|e|ing)?|(?:run|step|slip|skip)(?:s|[np]ing)?|hurr(?:y|ies|ying)|fl(?:y|ies)|start(?:s|ing)?(?= up\w))"
)
_HOW = r"(?: (?:\w+ly|at once|back|straight|right|over|across|again|together|all))*"
_COME = r"(?:com(?:es?|ing)|came)"
_ELSEWHERE = r"(?:(?:the|@'s|his|her|their|an?) (?:\w+[ -])?(?:\w*room|house|garden|kitchen|hall|study|library|street))"
_OWN = r"(?:his|her|their)"
_A_PROP = rf"(?:the|an?|{_OWN}|@'s) (?:\w+ )?(?:{'|'.join(prop.words for prop in PROPS)})\b"

# In order of precedence: a verb and its argument, and the words that mean it.
DEEDS = (
    ("use", "", rf"(?:pick(?:s|ing) up|tak(?:es|ing)(?: up)?|grab(?:s|bing)|snatch(?:es|ing))(?= {_A_PROP})"),
    ("give", "", rf"(?:giv(?:es|ing)|hand(?:s|ing)|pass(?:es|ing))(?= (?:@ |him |her )?{_A_PROP}| it (?:back )?to )"),
    ("put", "", rf"(?:put(?:s|ting)|sets|lays)(?= down {_A_PROP}| (?:it|{_A_PROP}) (?:down|back)\b)"),
    (
        "heard",
        "",
        rf"(?:foot)?steps (?:\w+ ){{0,3}}(?:on|coming down) the stairs|(?:is|are) heard(?: {_COME}\b(?: down| in)?)?",
    ),
    ("enter", "", r"(?:re-?)?enter(?:s|ed|ing)?|(?:re-?)?appear(?:s|ing)?(?! to)|arriv(?:es?|ing)|emerg(?:es?|ing)"),
    (
        "enter",
        "",
        rf"{_COME}{_HOW} (?:in(?:to)?|on(?! @)|down ?(?:the )?stairs|out of|from|back)|"
        rf"{_GO}{_HOW} in(?! {_ELSEWHERE}| (?:front|an?|the)\b)",
    ),
    ("enter", "", r"return(?:s|ed)?(?! (?:to|the|it|an?|his|her)\b)|(?:is|are) (?:shown|ushered|brought|led) in"),
    ("enter", "", r"r?entr(?:e|ent|ant)|revient|(?:tritt|treten) (?:\w+ )?(?:auf|ein)|kommt|kommen|entran?"),
    ("exit", "", r"exit(?:s|ing)?|exeunt|depart(?:s|ing)?|withdraws?|disappears?|vanish(?:es)?|flees?"),
    (
        "exit",
        "",
        rf"{_GO}{_HOW} (?:out(?:side)?|off(?:-?stage)?|away(?! from)|up ?(?:the )?stairs|downstairs|(?:in|into|"
        rf"through) (?:the door|{_ELSEWHERE}))",
    ),
    (
        "exit",
        "",
        r"leav(?:es?|ing)(?= *$| *[,(]| (?:the (?:room|stage|house)|by|through|with|and|\w+ly)\b)|go(?:es)?(?= *$)",
    ),
    (
        "exit",
        "",
        rf"follows? @(?: \w+ly)? (?:out|off|upstairs|into {_ELSEWHERE})|(?:is|are) (?:led|carried|dragged|"
        rf"taken) (?:out|off|away)",
    ),
    (
        "exit",
        "",
        r"(?<=il )sort|(?<=elle )sort|(?<=@ )sort|sortent|sortant|sen ?v(?:a|ont)|senfui\w+|(?:geht|"
        r"gehen) (?:\w+ )?ab|ab(?= *$)|salen?(?= *$)|va[n]?se",
    ),
    ("follow", "", r"(?:is|are) followed by|follow(?:s|ing)?(?= *$| *,| (?:him|her|them|@)(?: *$|,))"),
    ("gesture", "sit_on_floor", r"sit(?:s|ting)?(?: down)? on the (?:floor|ground|grass)"),
    (
        "stand",
        "",
        r"(?:stand(?:s|ing)?|(?:get|jump|spring|leap|start)(?:s|[tp]?ing)?) up(?! on)|(?:a?ris(?:es?|ing))(?! voice)|"
        r"a?wak(?:es?|ing)",
    ),
    ("stand", "", rf"(?:\w+ )to {_OWN} feet|stands(?= *$)|se lev\w+|steht auf|se levanta"),
    (
        "sit",
        "",
        rf"sit(?:s|ting)?(?! up)|seated|seat(?:s|ing)? \w+sel(?:f|ves)|tak(?:es?|ing) (?:a|{_OWN}) (?:seat|chair)s?|"
        rf"(?:pulls|draws) up a chair",
    ),
    (
        "sit",
        "",
        r"(?:sink|drop|fall|collaps|flop|slump|settl)\w*(?: \w+)? (?:in|on)(?:to)?(?= \w+ (?:\w+[ -])?(?:\w*chair|"
        r"sofa|couch|seat|bench|stool))|sass(?:ied|eoit|ey\w+)|setz(?:t|en) sich|se sientan?",
    ),
    ("present", "", r"(?:is |are )?discovered|(?:is|are) (?:standing|on stage|present)"),
    (
        "goto",
        "",
        rf"(?:{_GO}|{_COME}){_HOW}(?: up| down)? (?:to(?:wards?)?|behind|(?=(?:up|down)?(?:stage)? ?(?:left|right|"
        rf"cent[er]+)\b))|approach(?:es|ing)?|joins?",
    ),
    (
        "goto",
        "",
        r"stand(?:s|ing)?(?: \w+){0,2} (?:near|by|at|beside)|look(?:s|ing) (?:in|out of|"
        r"through)(?= (?:the )?(?:cupboard|window))",
    ),
    ("nearer", "", rf"(?:{_COME}|draws?|drawing|{_GO}) (?:a little )?(?:near(?:er)?|closer|forward)"),
    ("gesture", "kneel", rf"kneel(?:s|ing)?|(?:on|to) {_OWN} knees|a genoux"),
    ("gesture", "lie", r"l(?:ies?|ying) down|sleeps?|falls? asleep"),
    ("gesture", "fall", r"faints|swoons|dies|falls(?= *$| (?:down|dead|to the))|meurt"),
    ("gesture", "laugh", r"laugh(?:s|ing)?|chuckl(?:es?|ing)|giggl(?:es?|ing)|riant|lacht"),
    ("gesture", "cry", r"weep(?:s|ing)?|sob(?:s|bing)?|crying|cries(?= *$)|in(?:to)? tears|pleur(?:e|ant)|weint"),
    ("gesture", "bow", r"bow(?:s|ing)|(?<=a )bow|(?<=little )bow"),
    ("gesture", "curtsy", r"curts(?:e?y|ies|eys|e?ying)"),
    ("gesture", "nod", r"nod(?:s|ding)?"),
    ("gesture", "shake_head", rf"shak(?:es?|ing) (?:{_OWN} )?heads?"),
    ("gesture", "shake_fist", rf"(?:shak|clench)\w+ (?:{_OWN} )?fists?"),
    ("gesture", "handshake", r"shak(?:es?|ing) hands"),
    ("gesture", "embrace", r"embrac(?:es?|ing)|hug(?:s|ging)?"),
    ("gesture", "slap", r"slaps(?= @| him| her\b(?! \w))"),
    ("gesture", "blow_kiss", r"blow\w* (?:a )?kiss\w*"),
    ("gesture", "shrug", r"shrug(?:s|ging)?|hauss\w+ les epaules"),
    ("gesture", "wave", r"wav(?:es|ing)"),
    ("gesture", "point", r"point(?:s|ing)|indicat(?:es|ing)"),
    ("gesture", "beckon", r"beckon(?:s|ing)?"),
    ("gesture", "applaud", r"applaud(?:s|ing)?|clap(?:s|ping)?"),
    ("gesture", "cheer", r"cheer(?:s|ing)?"),
    ("gesture", "shout", r"shout(?:s|ing)|yell(?:s|ing)|calling"),
    ("gesture", "listen", r"listen(?:s|ing)"),
    ("gesture", "think", r"think(?:s|ing)(?= *$)|thoughtfully|ponder(?:s|ing)"),
    ("gesture", "yawn", r"yawn(?:s|ing)?"),
    ("gesture", "sneeze", r"sneez(?:es|ing)"),
    ("gesture", "shiver", r"shiver(?:s|ing)|shudder(?:s|ing)"),
    ("gesture", "facepalm", rf"cover(?:s|ing) {_OWN} (?:face|eyes)"),
    ("gesture", "cross_arms", rf"(?:fold|cross)(?:s|es|ing) {_OWN} arms"),
    ("gesture", "check_watch", rf"(?:looks at|checks|consults) {_OWN} [\w-]*watch"),
    ("gesture", "plead", r"plead(?:s|ing(?:ly)?)|imploring(?:ly)?"),
    ("gesture", "salute", r"salut(?:es|ing)"),
    ("gesture", "knock", r"knocks(?! over| down)"),
    ("gesture", "drink", r"drinks(?= *$| (?:it|his|her|from))|drinking|sips"),
    ("gesture", "write", r"writ(?:es|ing)(?![- ]table)|makes a note"),
    ("gesture", "ring_bell", r"rings(?: the)? bell|^rings"),
    (
        "emotion",
        "angry",
        r"angr(?:y|ily)|furious(?:ly)?|indignant(?:ly)?|irritabl[ey]|annoyed|crossly|sternly|rage|resentful(?:ly)?|"
        r"fiercely|severely|sharply|furieu\w+",
    ),
    (
        "emotion",
        "happy",
        r"smil(?:es?|ing)|grin(?:s|ning)|happ(?:y|ily)|joyful(?:ly)?|cheer(?:ful(?:ly)?|ily)|gaily|delighted(?:ly)?|"
        r"brightly|merrily|souriant",
    ),
    (
        "emotion",
        "melancholy",
        r"sad(?:ly)?|sigh(?:s|ing)|mournful(?:ly)?|gloomily|sorrowful(?:ly)?|miserably|bitterly|tearful(?:ly)?|"
        r"(?<=her )tears",
    ),
    (
        "emotion",
        "fear",
        r"frightened|afraid|fearful(?:ly)?|nervous(?:ly)|terrified|anxious(?:ly)?|uneasily|alarmed|scared|in horror|"
        r"timidly",
    ),
    ("emotion", "surprise", r"surprised?|astonish\w+|amaze\w+|astounded|startled|shocked|taken aback"),
    ("emotion", "disgust", r"disgust\w*|contempt\w*|scornful(?:ly)?|scoffing(?:ly)?|sneer\w+|disdain\w*"),
    ("emotion", "teasing", r"teasing(?:ly)?|playful(?:ly)?|mocking(?:ly)?|facetious(?:ly)?|sarcastic\w*|ironic\w*"),
    ("emotion", "cunning", r"sly(?:ly)?|cunning(?:ly)?|craftily|slily"),
    ("look", "", r"(?:look|glanc|star|gaz|glar)(?:e?s|e|ing)?(?: \w+ly)? at|turn(?:s|ing) to|^to(?= @| the audience)"),
    ("pause", "", r"^(?:an? |there is a )?(?:\w+ )?(?:pause|silence|beat)s?(?= *$| *,)"),
    ("curtain", "close", r"^(?:the |slow |quick )?(?:curtain(?: falls)?|act drop|rideau|vorhang|telon)(?= *$)"),
    ("light", "blackout", r"^black-?out|lights (?:go )?(?:out|down)|(?:lights )?fades? to black"),
)
DEED = re.compile("|".join(rf"(?<![\w-])({words})(?![\w-])" for _, _, words in DEEDS))

# What is only thought of, or begun and given up.
NOT_DONE = re.compile(
    r"\b(?:about to|going to|as if|as though|(?:tr|start|begin|mak|attempt|want|prepar|offer|motion|sign|tell|"
    r"invit)\w* "
    r"(?:@ |him |her )?to|not|never|without|would|before|cannot|cant|(?:wh\w+) @ had)\b(?: [\w@]+){0,3} $"
)
SIDE = re.compile(
    r"\b(?:(up|down|rear|back)(?:stage)?[ -])?(?:stage )?(left(?! (?:with|behind|alone))|right|cent(?:er|"
    r"re))\b(?! (?:hand|arm|foot))"
)
GROUP = re.compile(
    r"\b(?:(?:the|both) (?:two |three |four )?(?:other )?(?:women|ladies|girls|men|gentlemen|boys)|they all|"
    r"(?:all )?the (?:others|rest)|every(?:one|body)|all(?! (?:the|his|her|over|of|this|that|round|around|at)\b)|"
    r"omnes|tous|alle|todos|both|they|them|ils|elles|s?he|him|her(?= *$|[,.]| (?:and|to|out|off|into)\b)|il|elle|er)\b"
)
