"""Where a role's controls go on a phone held sideways, whatever the app.

The prompter is on top and a pad under each thumb, always; only the buttons between the pads have pages.
"""

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple

from ...animations.face import EMOTIONS
from ...storyboards.bundle import Bundle
from ...storyboards.names import slug, title
from ..osc.addresses import ROOT, feedback_address

Frame = tuple[int, int, int, int]  # left, top, width, height
SIZE = (844, 390)
PAGES: Frame = (196, 152, 452, 232)
TAB_HEIGHT = 40
BACKGROUND, INK, DIM = "#16161a", "#ffffff", "#b8b8c0"
_GOLD, _RED, _BLUE, _GREEN, _GREY = "#e0a83c", "#e0524d", "#4f9fe0", "#55b87a", "#8c8c98"
_MOST_BUTTONS = 20
_GAP = 6


class Control(NamedTuple):
    kind: Literal["button", "pad", "text", "bar"]  # the first two send, and the others show what they receive
    frame: Frame
    address: str
    colour: str
    label: str = ""
    text_size: int = 15

    @property
    def name(self) -> str:
        return "_".join(self.address.split("/")[3:])


class Surface(NamedTuple):
    fixed: list[Control]
    pages: dict[str, list[Control]]  # their frames count from under the tabs


def surface(bundle: Bundle, role: str, key: str, gestures: Sequence[str]) -> Surface:
    """Labels are made from slugs, since Open Stage Control would run a name with braces in it as code."""
    mine = f"{ROOT}{role}@{key}/"

    def shown(frame: Frame, topic: str, colour: str, label: str = "", text_size: int = 15) -> Control:
        return Control("text", frame, feedback_address(role, topic), colour, label, text_size)

    fixed = [
        Control("button", (6, 6, 110, 50), mine + "hello", _GREY, title(role)),
        Control("button", (6, 62, 110, 50), mine + "understudy", _GREY, "Hand Back"),
        shown((122, 6, 600, 38), "cue", DIM, "Press your name to join.", 14),
        shown((122, 44, 600, 68), "line", INK, text_size=17),
        Control("button", (728, 6, 110, 88), mine + "line", _GOLD, "My Line", 18),
        Control("bar", (728, 98, 110, 14), feedback_address(role, "turn"), _GOLD),
        shown((6, 116, 832, 22), "status", _GOLD, text_size=14),
        Control("bar", (196, 141, 452, 6), feedback_address(role, "progress"), _GREEN),
        Control("button", (6, 152, 89, 42), mine + "stop", _RED, "Stop"),
        Control("button", (101, 152, 89, 42), mine + "stand", _GREY, "Stand"),
        Control("button", (654, 152, 89, 42), mine + "release", _GREY, "Release"),
        Control("button", (749, 152, 89, 42), mine + "look/ahead", _GREY, "Ahead"),
        Control("pad", (6, 200, 184, 184), mine + "walk", _GREEN, "Walk"),
        Control("pad", (654, 200, 184, 184), mine + "gaze", _BLUE, "Gaze"),
    ]

    def named(verb: str, names: Sequence[str], word: str = "") -> list[tuple[str, str]]:
        return [(f"{mine}{verb}/{name}", word + title(name)) for name in filter(None, map(slug, names))]

    seats, props, marks = (list(bundle.plan.of_kind(kind)) for kind in ("seat", "prop", "mark"))
    others = [other.slug for other in bundle.roles if other.slug != role]
    pages = {
        "Gestures": _grid(named("gesture", gestures), _GOLD),
        "Emotions": _grid(named("emotion", EMOTIONS), _RED),
        "Go To": _grid(named("goto", marks) + named("approach", others), _GREEN),
        "Sit": _grid(named("sit", seats), _GREEN),
        "Props": _grid([(mine + "put", "Put Down")] * bool(props) + named("use", props), _BLUE),
        "Look": _grid(named("look", ["audience", *others]), _BLUE),
    }
    if "cards" in gestures:
        pages["Score"] = _grid([(f"{mine}cards/{score}", str(score)) for score in (*range(5, 100, 5), 99)], _GOLD)
        pages["Gestures"] = _grid(named("gesture", [name for name in gestures if name != "cards"]), _GOLD)
    return Surface(fixed, {name: buttons for name, buttons in pages.items() if buttons})


def _grid(buttons: list[tuple[str, str]], colour: str) -> list[Control]:
    buttons = buttons[:_MOST_BUTTONS]
    columns = 3 if len(buttons) in (*range(7), 9) else 4 if len(buttons) <= 16 else 5
    rows = max(math.ceil(len(buttons) / columns), 2)
    width, height = (PAGES[2] + _GAP) // columns, (PAGES[3] - TAB_HEIGHT) // rows
    return [
        Control(
            "button",
            (at % columns * width, at // columns * height + _GAP, width - _GAP, height - _GAP),
            address,
            colour,
            label,
            15 if rows < 4 else 13,
        )
        for at, (address, label) in enumerate(buttons)
    ]
