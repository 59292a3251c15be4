"""Plain text as publishers print it and people type it. The plays here are our own."""

import re
import textwrap
from collections import Counter

import pytest
from virtual_theater.errors import TheaterError
from virtual_theater.storyboards.names import slug
from virtual_theater.storyboards.scripts.importing import read_pasted
from virtual_theater.storyboards.scripts.model import Direction, Heading

pytestmark = pytest.mark.once

LONG = (
    "I have kept this shop for thirty years, and in all that time nobody has asked me for a left-handed teapot. "
    "Ann. That is what they used to call me. Remember this: the customer is seldom right."
)
# A speaker, a direction before the speech, and the speech; or a direction alone.
SKETCH = [
    "Ann is dusting. Enter Ben.",
    ("Ann", "", "Good morning."),
    ("Ben", "shaking his umbrella", "Is it? I had not noticed."),
    ("Ann", "", "Yes."),
    ("Ben", "", "No. It is raining."),
    ("Ann", "", LONG),
    "Enter Mrs. Lark with a parcel.",
    ("Mrs. Lark", "", "Ben."),
    ("Ben", "rising", "Mother!"),
    ("Mrs. Lark", "", "Yes. Sit down."),
    ("Ann", "", "No. Not on that."),
    ("Ben", "", "Yes."),
    "A Porter looks in.",
    ("Porter", "", "Anyone for the station?"),
    ("Mrs. Lark", "", "No. We are stopping here."),
    ("Ann", "", "So it seems."),
]
SPEECHES = [entry for entry in SKETCH if not isinstance(entry, str)]

# A speech, a speech with a direction, a direction, and what stands between them.
CONVENTIONS = {
    "colon": ("{N}: {t}", "{N}: ({d}) {t}", "({d})", "\n\n"),
    "colon, no empty lines": ("{N}: {t}", "{N} ({d}): {t}", "({d})", "\n"),
    "colon, mixed case": ("{n}: {t}", "{n} [{d}]: {t}", "[{d}]", "\n"),
    "colon, small letters": ("{lower}:{t}", "{lower}:({d}) {t}", "({d})", "\n"),
    "colon, bare directions": ("{n}: {t}", "{n}: ({d}) {t}", "{d}", "\n"),
    "French colon": ("{n}\xa0: {t}", "{n} ({d})\xa0: {t}", "({d})", "\n\n"),
    "stop": ("{N}. {t}", "{N}. [{d}] {t}", "[{d}]", "\n\n"),
    "stop, direction first": ("{N}. {t}", "{N} [{d}] {t}", "{d}", "\n\n"),
    "stop, mixed case": ("{n}.  {t}", "{n} ({d}). {t}", "({d})", "\n\n"),
    "stop, no empty lines": ("{N}. {t}", "{N} ({d}). {t}", "[{d}", "\n"),
    "stop, indented": ("  {n}. {t}", "  {n}. [{d}] {t}", "[{d}]", "\n"),
    "italic names": ("_{n}_. {t}", "_{n}_ (_{d}_). {t}", "(_{d}_)", "\n\n"),
    "italic names and stops": ("_{n}._ {t}", "_{n} ({d})._ {t}", "[_{d}_", "\n\n"),
    "italic directions": ("{N}. {t}", "{N}, _{d}_. {t}", "_{d}_", "\n\n"),
    "bold names": ("**{n}:** {t}", "**{n}** ({d}): {t}", "*{d}*", "\n\n"),
    "bold names alone": ("**{n}** {t}", "**{n}** ({d}) {t}", "({d})", "\n"),
    "tab": ("{n}\t{t}", "{n}\t({d}) {t}", "\t({d})", "\n"),
    "two spaces": ("{N}  {t}", "{N}  [{d}] {t}", "[{d}]", "\n\n"),
    "one space": ("{N} {t}", "{N} ({d}) {t}", "({d})", "\n\n"),
    "hyphen": ("{n} - {t}", "{n} ({d}) - {t}", "({d})", "\n"),
    "stop and dash": ("{N}.\u2014{t}", "{N} ({d}).\u2014{t}", "({d})", "\n\n"),
    "name above": ("{N}\n{t}", "{N}\n({d})\n{t}", "{d}", "\n\n"),
    "name above, stop": ("{N}.\n{t}", "{N}, {d}.\n{t}", "[{d}]", "\n\n"),
    "name above, mixed case": ("{n}.\n{t}", "{n} ({d}).\n{t}", "[{d}]", "\n\n"),
    "name above, bare": ("{n}\n{t}", "{n} ({d})\n{t}", "({d})", "\n\n"),
    "name above, colon": ("{N}:\n{t}", "{N} ({d}):\n{t}", "({d})", "\n\n"),
    "name above, no empty lines": ("{N}\n{t}", "{N}\n[{d}] {t}", "[{d}]", "\n"),
    "name centred": ("                    {N}\n{t}", "                    {N} ({d})\n{t}", "      ({d})", "\n\n"),
    "name apart": ("{N}\n\n{t}", "{N} (_{d}_)\n\n{t}", "(_{d}_)", "\n\n"),
    "name apart, stop": ("{N}.\n\n{t}", "{N}, _{d}_.\n\n{t}", "_{d}_", "\n\n"),
    "name apart, dash": ("{n}:\n\n--{t}", "{n} (_{d}_):\n\n--{t}", "(_{d}_)", "\n\n"),
    "numbered": ("{i}. {N}: {t}", "{i}. {N}: ({d}) {t}", "{i}. ({d})", "\n\n"),
}
FRONT = (
    "THE TEAPOT\n\nby A. Writer\n\nCHARACTERS\n\nAnn: a shopkeeper\nBen: a customer\nMrs. Lark: his mother\n\nACT I\n\n"
)


def typed(convention, width):
    speech, directed, direction, between = CONVENTIONS[convention]
    blocks = []
    for number, entry in enumerate(SKETCH, 1):
        if isinstance(entry, str):
            blocks.append(direction.format(d=entry, i=number))
        else:
            name, aside, text = entry
            form = directed if aside else speech
            blocks.append(form.format(n=name, N=name.upper(), lower=name.lower(), d=aside, t=text, i=number))
    rows = between.join(blocks).split("\n")
    return "\n".join(
        textwrap.fill(row, width, expand_tabs=False, replace_whitespace=False, break_on_hyphens=False) for row in rows
    )


def spoken(text):
    return [(speech.role, speech.text) for speech in read_pasted(textwrap.dedent(text)).script.speeches]


def words(text):
    return Counter(re.findall(r"[^\W_]+", text.casefold()))


@pytest.mark.parametrize("front", ["", FRONT], ids=["bare", "front matter"])
@pytest.mark.parametrize("width", [70, 1000])
@pytest.mark.parametrize("convention", CONVENTIONS)
def test_each_convention_gives_the_same_play(convention, width, front):
    text = front + typed(convention, width)
    imported = read_pasted(text)
    speeches = [
        (speech.role, " ".join(aside.text for aside in speech.directions), speech.text)
        for speech in imported.script.speeches
    ]
    assert speeches == [(slug(name), aside, text) for name, aside, text in SPEECHES]
    directions = [element.text for element in imported.script.performed if isinstance(element, Direction)]
    assert directions == [entry for entry in SKETCH if isinstance(entry, str)]
    assert not words(text) - words(imported.text)


def test_verse_keeps_its_lines_and_a_speech_goes_on_after_a_direction():
    script = read_pasted(
        textwrap.dedent("""\
        ACT I. SCENE I. A wall.

        Enter two Sentries.

          K. Hen. Who walks so late (and with so loud a tread)
            Upon my wall?
          1 Sent. A friend.
          K. Hen. Then go to bed.                      Exit Sentry.
            I envy him.

        Enter the Queen.

            My love, you are awake?
          Queen. I am.
          1 Sent. And so am I.
          Queen. For pity's sake!
        """)
    ).script
    assert [(e.level, e.text) for e in script.elements if isinstance(e, Heading)] == [
        (1, "ACT I"),
        (2, "SCENE I. A wall."),
    ]
    assert [speech.role for speech in script.speeches] == ["k_hen", "1_sent", "k_hen", "queen", "1_sent", "queen"]
    first, _, third = script.speeches[:3]
    assert (first.text, first.breaks) == ("Who walks so late (and with so loud a tread) Upon my wall?", (10,))
    assert [(aside.text, aside.word) for aside in third.directions] == [("Exit Sentry.", 4), ("Enter the Queen.", 7)]


def test_a_french_scene_lists_who_is_in_it():
    text = """\
        ACTE PREMIER

        SCÈNE PREMIÈRE

        ÉLISE, M. DUPONT.

        ÉLISE.

        Vous partez?

        M. DUPONT, à part.

        Hélas!

        SCÈNE II

        ÉLISE, MÉDOR, LÉON et ses amis.

        ÉLISE, seule.

        Il est parti.

        SCÈNE III

        ÉLISE.

        ÉLISE.

        Encore moi.

        M. DUPONT.

        Et moi.
        """
    assert [role for role, _ in spoken(text)] == ["elise", "m_dupont", "elise", "elise", "m_dupont"]


@pytest.mark.parametrize(
    ("text", "roles", "act"),
    [
        (
            "Erster Aufzug\n\nGRETE:\nWer da?\n\nJÖRG (leise):\nIch sage:\nNiemand.\n\nGRETE:\nGut.",
            "grete jorg grete",
            1,
        ),
        (
            "ДЕЙСТВИЕ ПЕРВОЕ\n\nО л ь г а. Кто там?\nИван (тихо). Я.\nО л ь г а. Зачем?\nИван. Так.",  # noqa: RUF001
            "ольга иван ольга иван",
            1,
        ),
        ("第一幕\n小明\uff1a你好。\n老师\uff08笑\uff09\uff1a请坐。\n小明\uff1a谢谢。", "小明 老师 小明", 1),
        ("太郎「おはよう」\n花子「おはよう」\n太郎「元気」\n花子「うん」", "太郎 花子 太郎 花子", 0),
        ("ليلى: مرحبا\nعمر: أهلا\nليلى: تفضل", "ليلى عمر ليلى", 0),
        ("सीता: नमस्ते\nराम: आइए\nसीता: धन्यवाद", "सीता राम सीता", 0),
        ("JORNADA PRIMERA\n\nINÉS.\u2014¿Quién es?\n\nDON LUIS.\u2014Yo.\n\nINÉS.\u2014Pase.", "ines don_luis ines", 1),
    ],
)
def test_other_languages(text, roles, act):
    script = read_pasted(text).script
    assert [speech.role for speech in script.speeches] == roles.split()
    assert sum(isinstance(element, Heading) and element.is_act for element in script.elements) == act


def test_a_teacher_is_not_consistent():
    text = """\
        The Three Pigs
        Class: 4B
        Characters: Narrator 1, Narrator 2, Wolf, Little pig
        Setting: a field
        Narrator 1: Once upon a time there was a pig.
        WOLF : Let me in!
        Little pig (shaking) : Never!
        The wolf takes a deep breath.
        wolf: Then I shall puff.
        Narrator 2: And he did.
        Narrator 2; Twice.
        Wolf - Phew.
        Narrator 1 and Narrator 2: He was tired.
        Narrator 1, Wolf & Little pig: Good night!
        All: Goodbye!
        THE END
        """
    speeches = read_pasted(textwrap.dedent(text)).script.speeches
    assert [" ".join(speech.roles) for speech in speeches] == [
        "narrator_1", "wolf", "little_pig", "wolf", "narrator_2", "narrator_2", "wolf", "narrator_1 narrator_2",
        "narrator_1 wolf little_pig", "all",
    ]  # fmt: skip
    assert speeches[2].text == "Never!"


@pytest.mark.parametrize(
    "front",
    [
        "Cast\nAnn: a shopkeeper\nBen: a customer\n\n",
        "Cast of Characters:\n\nAnn - a shopkeeper\n\nBen - a customer\n\n",
        "Characters\nAnn\nBen\n",
        "Ann: a shopkeeper\nBen: a customer\n\nScene 1\n",
        "CONTENTS\n\nACT I\nACT II\n\nPREFACE\n\nNote: this is short.\n\nACT I\n\n",
    ],
)
def test_front_matter_is_kept_but_not_spoken(front):
    imported = read_pasted(front + "Ann: Hello.\nBen: Good day.\nAnn: Tea?\nBen: Please.")
    assert [speech.text for speech in imported.script.speeches] == ["Hello.", "Good day.", "Tea?", "Please."]
    assert not words(front) - words(imported.text)


def test_a_prologue_before_the_first_act_is_performed():
    text = "PROLOGUE\n\nCHORUS. Listen.\n\nACT I\n\nANN. Hello.\n\nBEN. Good day.\n\nANN. Tea?\n\nBEN. Please."
    assert spoken(text)[0] == ("chorus", "Listen.")


def test_a_direction_may_run_over_lines_and_paragraphs():
    text = """\
        ANN [coming down the stairs with a tray, which she sets on the table
        in front of the window] Tea is ready.

        [She pours. There is a knock, and through the garden door comes
        BEN. He is wet.

        What a day it has been for him!]

        BEN. Thank you.[1]

        ANN. Not at all.
        """
    assert spoken(text) == [("ann", "Tea is ready."), ("ben", "Thank you."), ("ann", "Not at all.")]


def test_one_speech_is_a_script():
    assert spoken("ANN: Is anyone there?") == [("ann", "Is anyone there?")]


@pytest.mark.parametrize(
    "text",
    [
        "",
        " \n\n",
        "It was a dark night.\n\nNobody came. Nobody went.\n\nYes. It was dark.\n\nYes. Very.",
        "CHAPTER I.\n\n" + f"{LONG}\n\n" * 30 + "Warning: hot.\n\nTotal: nine.",
        "time,left,right\n0,1,2\n1,2,3",
    ],
)
def test_a_text_without_dialogue_says_so(text):
    with pytest.raises(TheaterError, match="has no dialogue"):
        read_pasted(text)


def collection(cast):
    plays = {"THE TEAPOT": ("ANN", "BEN"), "A WET DAY": ("CY", "DOT"), "THE WET TEAPOT": ("EVE", "FAY")}
    return (
        "THREE PLAYS\n\n"
        + "\n\n".join(plays)
        + "".join(
            f"\n\n\n\n{title}\n\nA Farce in One Act\n\n"
            + (f"CHARACTERS\n\n{one}, a cook\n{other}, a guest\n\n" if cast else "")
            + f"{one}. Hello.\n\n{other}. Good day.\n\n" * 3
            + "CURTAIN"
            for title, (one, other) in plays.items()
        )
    )


@pytest.mark.parametrize("cast", [True, False])
def test_one_play_of_a_collection(cast):
    whole = read_pasted(collection(cast))
    assert (whole.plays, len(whole.script.speeches)) == (("The Teapot", "A Wet Day", "The Wet Teapot"), 18)
    one = read_pasted(collection(cast), "wet day")
    assert (one.title, list(one.script.roles), one.plays) == ("A Wet Day", ["cy", "dot"], ())
    for title in ("Hamlet", "wet"):
        with pytest.raises(TheaterError, match="Choose from: The Teapot; A Wet Day; The Wet Teapot"):
            read_pasted(collection(cast), title)


def test_names_shortened_in_two_parts():
    text = "MUS. MAS. Come in.\n\nDAN. MAS. (bowing). Thanks.\n\nJO. Tea. Now.\n\nJO. Please.\n\n" * 2
    assert spoken(text)[:3] == [("mus_mas", "Come in."), ("dan_mas", "Thanks."), ("jo", "Tea. Now.")]


def test_a_scene_with_only_a_name():
    scene = "GRETE:\nWer da?\n\nHANS:\nIch.\n\n(Ab.)\n\n"
    script = read_pasted(f"{scene}\n\nVor dem alten Tor\n\nEs regnet.\n\n{scene}").script
    assert [element.text for element in script.elements[2:6]] == ["Ab.", "Vor dem alten Tor", "Es regnet.", "Wer da?"]
    assert isinstance(script.elements[3], Heading)


def test_a_speech_may_be_a_word_that_names_a_part_of_a_play():
    lines = ["Fine.", "People.", "Time.", "Well?", "Yes.", "No."]
    text = "".join(f"{name}.\n\n{line}\n\n" for name, line in zip(["ANN", "BEN"] * 3, lines))
    assert [line for _, line in spoken(text)] == lines


@pytest.mark.parametrize("names", [[f"Child {number}" for number in range(60)], list("ABAB"), list("1231")])
def test_letters_numbers_and_a_whole_class_that_speaks_once(names):
    text = "".join(f"{name}: We meet at\n10:30 sharp.\n" for name in names)
    assert spoken(text) == [(slug(name), "We meet at 10:30 sharp.") for name in names]


def test_speeches_tied_by_a_brace():
    text = "ANN. One.\n\nBEN. Two {sits}\n\nANN. Three.\n\nBEN. Four.\n\nANN } [together] { What!\nBEN } { Eh!"
    assert [line for _, line in spoken(text)] == ["One.", "Two", "Three.", "Four.", "What!", "Eh!"]


def test_an_exit_at_the_end_of_a_line_is_not_spoken():
    text = "ANN: Farewell. Exit Ann.\nBEN: Stay calm. Exit by the back.\nANN: Well. Exit.\nBEN: Come! Exeunt omnes.\n"
    assert [(one.text, [aside.text for aside in one.directions]) for one in read_pasted(text).script.speeches] == [
        ("Farewell.", ["Exit Ann."]),
        ("Stay calm. Exit by the back.", []),
        ("Well.", ["Exit."]),
        ("Come!", ["Exeunt omnes."]),
    ]
