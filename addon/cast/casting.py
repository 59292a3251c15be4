"""Draws presentable people from a seed."""

import random
from collections.abc import Sequence
from typing import Any

from .looks import ANCESTRIES, COSTUME, FACE_GROUPS, SLIDERS, Look, linear, mix

_SKINS = {
    "african": ("#ba8058", "#7d4e32"),
    "asian": ("#f0c19a", "#cd9468"),
    "european": ("#f7c6a8", "#dba078"),
}
_DARK_HAIR = ("#221c1b", "#2e221d", "#3f2b20")
_ANY_HAIR = ("#2e221d", "#4d3323", "#6e482b", "#93502a", "#b58a50", "#d2b071")
_GREY_HAIR = "#c9c6c2"
_DARK_EYES = ("#4a2c18", "#613c1e")
_ANY_EYES = ("#613c1e", "#7d6a35", "#55794f", "#4f7fab", "#718796")
_SUITS = ("#34456b", "#4b4f58", "#7b7f87", "#6b5340", "#3d5548", "#63343f", "#a8967a")
_SHIRTS = ("#f4f2ec", "#b9d0ea", "#ecc9c6", "#c5d6bd", "#efdca8", "#7fa3c9")
_BOLD = ("#b23a3f", "#2f7f86", "#d9a036", "#4c7d4c", "#4268ad", "#7d4c8c", "#cf6b3c", "#c9667f")
_PLAIN = ("#3b4763", "#45474e", "#6b5a48", "#a6957a", "#4f6584", "#55604a")
_LEATHERS = ("#2a2626", "#4a3024", "#74482a")
_WOMEN = "mrs ms miss madam madame mme frau lady dame queen princess duchess countess mother aunt sister wife daughter"
_WOMEN += " woman widow maid waitress hostess barmaid"
_MEN = "mr sir monsieur herr lord king prince duke count father uncle brother husband son man waiter barman butler"


def told_by_name(role: str) -> Look:
    """Mrs. Hale is a woman. The last such word counts, as in the king's daughter."""
    sexes = dict.fromkeys(_WOMEN.split(), 0.0) | dict.fromkeys(_MEN.split(), 1.0)
    words = [word for word in role.split("_") if word in sexes]
    return {"sex": sexes[words[-1]]} if words else {}


class _Draw:
    """Each choice has its own stream, so fixing one leaves the unrelated ones as they were."""

    def __init__(self, seed: int, given: Look) -> None:
        self._seed = seed
        self.look = dict(given)

    def share(self, name: str) -> float:
        # `random()` is the one method whose results Python promises to keep.
        return random.Random(f"{self._seed} {name}").random()

    def among(self, name: str, options: Sequence[Any]) -> Any:
        return options[int(self.share(name) * len(options))]

    def keep(self, name: str, value: Any) -> Any:
        return self.look.setdefault(name, round(value, 2) if isinstance(value, float) else value)

    def pick(self, name: str, options: Sequence[Any]) -> Any:
        return self.keep(name, self.among(name, options))

    def color(self, name: str, codes: Sequence[str]) -> Any:
        return self.keep(name, linear(self.among(name, codes)))

    def around(self, name: str, middle: float, reach: float) -> Any:
        return self.keep(name, middle + reach * (2 * self.share(name) - 1))

    def chance(self, name: str, odds: float) -> Any:
        return self.keep(name, self.share(name) < odds)


def random_look(seed: int, given: Look) -> Look:
    """A whole look that suits what is `given`: an old man may go grey, and a suit gets matching trousers."""
    draw = _Draw(seed, given)
    man = draw.pick("sex", (0.0, 1.0)) >= 0.5
    age = draw.keep("age", 22 + int(50 * draw.share("age") ** 1.7))
    draw.around("height", 1.76 if man else 1.70, 0.03)
    draw.around("weight", -0.05, 0.55)
    draw.around("brow_thickness", 0.35 if man else -0.2, 0.3)
    for group, sliders in SLIDERS.items():
        for name in sliders:
            draw.around(name, 0.0, 0.4 if group in FACE_GROUPS else 0.2)
    _complexion(draw, man, age)
    _grooming(draw, man, age)
    _costume(draw, man)
    return draw.look


def redrawn(look: Look, what: str, seed: int) -> Look:
    """Another PERSON, another FACE on the same body, or another COSTUME."""
    kept = {
        "PERSON": (),
        "FACE": ("sex", "age", "height", *SLIDERS["Build"], *SLIDERS["Proportions"], *COSTUME),
        "COSTUME": [name for name in look if name not in COSTUME],
    }[what]
    return random_look(seed, {name: look[name] for name in kept})


def _complexion(draw: _Draw, man: bool, age: int) -> None:
    stated = [name for name in ANCESTRIES if draw.look.get(name)]
    main = max(stated, key=draw.look.__getitem__) if stated else draw.among("ancestry", (*ANCESTRIES, "european"))
    for name in ANCESTRIES:
        draw.keep(name, 0.0 if stated else 1.0 if name == main else 0.3 * draw.share(name))
    light, dark = _SKINS[main]
    draw.keep("skin_color", mix(linear(light), linear(dark), draw.share("skin_color")))
    draw.color("eye_color", _ANY_EYES if main == "european" else _DARK_EYES)
    hair = linear(draw.among("hair_color", _ANY_HAIR if main == "european" else _DARK_HAIR))
    draw.keep("hair_color", mix(hair, linear(_GREY_HAIR), min(max((age - 48) / 22, 0.0), 1.0) ** 2))
    draw.keep("lipstick", 0.0 if man else 0.15 + 0.5 * draw.share("lipstick"))
    for name in ("eye_shadow", "blush"):
        draw.keep(name, 0.0 if man else 0.4 * draw.share(name))
    draw.keep("eyeliner", 0.0 if man else 0.5 + 0.4 * draw.share("eyeliner"))
    draw.color("eye_shadow_color", ("#6b4a5e", "#6e4f3c", "#4f5670"))
    draw.color("lipstick_color", ("#b0283a", "#b8485a", "#96303f"))


def _grooming(draw: _Draw, man: bool, age: int) -> None:
    curls = ["CURLY"] * 2 * (draw.look["african"] > 0.5)
    if man:
        draw.pick("hair", ["CROP", "SIDE_PART", "SWEPT", *curls, *["RECEDING"] * 2 * (age > 50)])
    else:
        draw.pick("hair", ["BOB", "LONG", "PONYTAIL", "LONG", "BOB", "BUN", *curls])
    beard = draw.chance("beard", 0.22 * man)
    draw.chance("moustache", 1.0 if beard else 0.12 * man)
    draw.chance("glasses", 0.4 if age > 50 else 0.12)


def _costume(draw: _Draw, man: bool) -> None:
    tops = ("SUIT", "SHIRT", "SWEATER", "WAISTCOAT") if man else ("DRESS", "DRESS", "SHIRT", "SWEATER", "SUIT")
    top = draw.pick("top", tops)
    draw.pick("bottom", ("TROUSERS",) if man else ("TROUSERS", "SKIRT"))
    draw.keep("shoes", "SHOES" if man else "FLATS")
    color = draw.color("top_color", {"SUIT": _SUITS, "WAISTCOAT": _SUITS, "SHIRT": _SHIRTS}.get(top, _BOLD))
    if top == "SUIT":
        draw.keep("bottom_color", color)
    draw.color("bottom_color", _PLAIN)
    draw.color("shirt_color", ("#f4f2ec", "#f4f2ec", "#d3e0f0"))
    draw.color("accent_color", {"DRESS": ("#2f2b2e", "#f0e6d2"), "ROBE": ("#e0c27a", "#f0e6d2")}.get(top, _BOLD))
    draw.color("shoe_color", _LEATHERS)
    draw.color("hat_color", _PLAIN)
    draw.color("apron_color", ("#f2efe6", "#f2efe6", "#d9cdb2"))
    draw.keep("hat", "NONE")
    draw.keep("apron", False)
