"""Saved looks: one small JSON file each, in the user's settings, so that every production can use them."""

import json
import math
from pathlib import Path
from typing import Any

from ...errors import TheaterError
from ...saving import write_whole
from ...storyboards.folders import settings_folder
from ...storyboards.names import known, slug
from ...storyboards.text import read_text
from .looks import CHOICES, COLORS, Look, linear
from .properties import LOOK_SETTINGS, TheaterLook

_PREFIX = "look-"  # since Windows refuses files called con or aux
_LONGEST_NAME = 60


def checked(look: Look) -> Look:
    """The look as Blender's properties take it. Numbers past a setting's range stop at its end."""
    return {known("setting", name, LOOK_SETTINGS): _checked(slug(name), value) for name, value in look.items()}


def _checked(name: str, value: Any) -> Any:
    if name in CHOICES:
        return known(name, str(value), [choice.lower() for choice in CHOICES[name]]).upper()
    setting = TheaterLook.bl_rna.properties[name]
    try:
        if name in COLORS:
            red, green, blue = linear(value) if isinstance(value, str) else value
            return tuple(_within(level, 0.0, 1.0) for level in (red, green, blue))
        if setting.type == "BOOLEAN":
            return bool(_within(value, 0, 1))
        number = _within(value, setting.hard_min, setting.hard_max)
    except (TypeError, ValueError, OverflowError):
        kind = "a colour such as #3f5f8a" if name in COLORS else "a number"
        raise TheaterError(f"The look's {name} cannot be {str(value)[:40]}. Give {kind}.") from None
    return round(number) if setting.type == "INT" else number


def _within(value: Any, low: float, high: float) -> float:
    number = float(value)
    if math.isnan(number):
        raise ValueError
    return min(max(number, low), high)


def _folder() -> Path:
    return settings_folder() / "looks"


def _path(name: str) -> Path:
    return _folder() / f"{_PREFIX}{name}.json"


def saved_looks() -> list[str]:
    return sorted(path.stem.removeprefix(_PREFIX) for path in _folder().glob(f"{_PREFIX}*.json"))


def save_look(name: str, look: Look, replace: bool = False) -> None:
    name = slug(name)
    if not 0 < len(name) <= _LONGEST_NAME:
        raise TheaterError(f"A look's name needs 1 to {_LONGEST_NAME} letters or digits. Type another.")
    if not replace and _path(name).exists():
        raise TheaterError(f"A look called '{name}' is already saved. Type another name, or tick Replace.")
    _folder().mkdir(exist_ok=True)
    write_whole(_path(name), json.dumps({k: v for k, v in look.items() if k != "detail"}, indent=1).encode())


def load_look(name: str) -> Look:
    """Settings that only a later release knows are passed over."""
    path = _path(known("saved look", name, saved_looks()))
    try:
        look = {key: value for key, value in json.loads(read_text(path, 1)).items() if slug(key) in LOOK_SETTINGS}
    except (ValueError, AttributeError, RecursionError):
        look = {}
    if not look:
        raise TheaterError(f"{path.name} does not hold a look. Delete it, and save the look again.")
    return checked(look)


def delete_look(name: str) -> None:
    _path(known("saved look", name, saved_looks())).unlink()
