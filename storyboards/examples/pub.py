"""The Pub: a barman and four customers, with nothing to go by but the rules of three props."""

from ..rules import Effect, PropRule, Rules, State, Who
from .example import Demonstration, Example, Picture, Placed, look
from .tunes import Tune

_FURNITURE = (
    Placed("Bar", (-2.0, 0.9, 0.0), 0, "bar"),
    Placed("Shelves", (-2.0, 2.75, 0.0), 0, "bottle_shelves"),
    Placed("Drink", (-1.2, 0.75, 1.08), 0, "glass"),
    Placed("Bottle", (-3.1, 0.95, 1.08), 0, "bottle"),
    Placed("Bar Stool", (-3.0, 0.05, 0.0), 60, "bar_stool"),
    Placed("Jukebox", (0.9, 2.55, 0.0), 0, "jukebox"),
    Placed("Television", (3.8, -1.3, 0.0), -62, "television", size=(1.15, 0.5, 1.7)),
    Placed("Window", (2.5, 3.0, 0.0), 0, "window"),
    Placed("Table", (-3.3, -2.1, 0.0), 0, "round_table"),
)


def _customer(number: int, x: float, y: float, degrees: float, **appearance: object) -> Placed:
    return Placed(f"Customer {number}", (x, y, 0.0), degrees, look=appearance, automatic=True)


_CAST = (
    Placed(
        "Barman",
        (-2.0, 1.75, 0.0),
        20,
        look=look(1, 54, 1.78, "#d9a688", "BALD", "#6d5a4a", top="WAISTCOAT", top_color="#27483a", moustache=True),
        automatic=True,
    ),
    _customer(1, 0.9, -0.6, 50, **look(1, 33, 1.79, "#8a5a3e", "CROP", "#17120f", top="SWEATER", top_color="#c9a227")),
    _customer(2, 0.0, 0.3, 20, **look(0, 29, 1.7, "#e0b598", "PONYTAIL", "#8c3b1b", top="DRESS", top_color="#2f5f9a")),
    _customer(3, -0.9, -1.6, 50, **look(0, 47, 1.68, "#b07e58", "BOB", "#15110f", top="SHIRT", top_color="#a33a4f")),
    _customer(
        4, -2.0, -0.7, 30, **look(1, 68, 1.73, "#dcae90", "RECEDING", "#c9c5bf", top="SUIT", top_color="#5a4a35")
    ),
)

# Rectangles on the television's screen, from back to front: finish, left, right, bottom, top.
_FOOTBALL = (
    ("leaf", 0, 1, 0, 1),
    ("paper", 0.49, 0.51, 0, 1),
    *(("paper", x, x + 0.03, 0.3, 0.7) for x in (0.0, 0.97)),
    *(("red_light", x, x + 0.05, y, y + 0.16) for x, y in ((0.18, 0.55), (0.32, 0.2), (0.56, 0.62))),
    *(("ink", x, x + 0.05, y, y + 0.16) for x, y in ((0.4, 0.5), (0.68, 0.25), (0.82, 0.5))),
    ("paper", 0.62, 0.66, 0.52, 0.57),
)
_WEATHER = (
    ("sky", 0, 1, 0, 1),
    ("amber_light", 0.58, 0.84, 0.58, 0.9),
    ("paper", 0.2, 0.7, 0.46, 0.66),
    ("paper", 0.32, 0.56, 0.6, 0.78),
    *(("blue_cloth", x, x + 0.03, y, y + 0.16) for x, y in ((0.25, 0.24), (0.37, 0.12), (0.49, 0.24), (0.61, 0.12))),
)
_PICTURES = (Picture("Football", "Television", _FOOTBALL), Picture("Weather", "Television", _WEATHER))
_TUNES = (
    Tune("Last Orders Jig", 0.17, "D F# A d - A B G B A - F# G E G F# A d c# B c# d - -", "D D G D A D A D"),
    Tune("Slow Pint Waltz", 0.36, "E - A c - B A - F E - - D - F B - A G# - B A - -", "A A D A D E E A"),
)

_CUSTOMERS = Who(roles=("barman",))
_RULES = Rules(
    posted=("barman",),
    effects=(
        Effect(
            "company", "happy", "talk", ("Lovely evening.", "Have you been here long?", "I like your hat. Where is it?")
        ),
        Effect("alone", "melancholy", "", ("No one to talk to.", "I shall tell it to the wall.")),
        Effect("shouted_at", "melancholy", "", ("All right, all right.", "It is my own pub, you know.")),
    ),
    props=(
        PropRule(
            "drink",
            users=_CUSTOMERS,
            limit=2,
            effects=(
                Effect("use", "", "drink"),
                Effect("too_many", "cunning", "", ("I have had a brilliant idea.", "Who moved the floor?"), "drunk"),
            ),
        ),
        PropRule(
            "television",
            states=(State("Channel 1", shows="Football"), State("Channel 2", shows="Weather")),
            users=_CUSTOMERS,
            changers=Who(only=True, roles=("barman",)),
            capacity=4,
            reach=3.2,
            remote=True,
            effects=(
                Effect("change", "", "remote_control", ("Let us see what else is on.", "Is this better?")),
                Effect("enjoy", "", "watch_tv"),
                Effect("interrupted", "angry", "shout", ("Hey! I was watching that!", "Put it back!", "Barman!")),
                Effect("restored", "", "", ("Thank you.", "That is better.")),
            ),
        ),
        PropRule(
            "jukebox",
            states=(State("Off", off=True), *(State(f"Tune {n}", sound=t.name) for n, t in enumerate(_TUNES, 1))),
            users=_CUSTOMERS,
            changers=_CUSTOMERS,
            reach=9.0,
            effects=(
                Effect("change", "", "jukebox"),
                Effect("enjoy", "happy", "", ("They are playing my song.", "Now that is music.")),
                Effect("interrupted", "disgust", "shout", ("Ugh! Who chose this?", "Put my song back on!")),
                Effect("restored", "", "", ("Much better.",)),
            ),
        ),
    ),
)

_DEMONSTRATION = Demonstration(
    seconds=32,
    walker="customer_3",
    march=((1.0, 0, 310), (1.2, 100, 310), (1.0, 0, 310)),
    messages=(
        (0.3, "customer_1/use/television"),
        (0.5, "customer_2/use/jukebox"),
        (1.0, "customer_4/use/drink"),
        (4.5, "customer_3/talk"),
        (11.5, "barman/use/television"),
        (20.5, "barman/use/television"),
        (21.0, "customer_3/use/jukebox"),
        (23.0, "customer_4/use/drink"),
    ),
)

EXAMPLE = Example("pub", _FURNITURE, _CAST, _DEMONSTRATION, _RULES, _PICTURES, _TUNES)
