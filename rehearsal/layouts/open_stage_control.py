"""A surface as an Open Stage Control session."""

import json
from typing import Any

from .surface import BACKGROUND, INK, PAGES, SIZE, TAB_HEIGHT, Control, Frame, Surface

_VERSION = "1.27.1"  # the app rewrites sessions from 1.24.2 and before
_SIGNED = {"min": -1, "max": 1}


def write(surface: Surface, target: str) -> bytes:
    inside = (PAGES[2], PAGES[3] - TAB_HEIGHT)
    tabs = [
        {"type": "tab", "id": f"page_{number}", "label": name, "padding": 0, "scroll": False, "bypass": True}
        | {"widgets": [_widget(button, inside, target) for button in buttons]}
        for number, (name, buttons) in enumerate(surface.pages.items())
    ]
    # Bypassed, or turning a page would send a message.
    pages = {"type": "panel", "id": "pages", **_place(PAGES, SIZE), "bypass": True, "innerPadding": False, "tabs": tabs}
    widgets = [*(_widget(control, SIZE, target) for control in surface.fixed), pages]
    root = {"type": "root", "id": "root", "colorBg": BACKGROUND, "padding": 0, "scroll": False, "widgets": widgets}
    session = {"createdWith": "Virtual Theater", "version": _VERSION, "type": "session", "content": root}
    return json.dumps(session, indent=1).encode()


def _place(frame: Frame, within: tuple[int, int]) -> dict[str, str]:
    """In per cent, so that it fills any screen."""
    sides = zip(("left", "top", "width", "height"), frame, within * 2)
    return {side: f"{100 * length / whole:.2f}%" for side, length, whole in sides}


def _widget(control: Control, within: tuple[int, int], target: str) -> dict[str, Any]:
    kinds: dict[str, dict[str, Any]] = {
        "button": {"type": "button", "mode": "tap", "on": 1, "label": control.label, "wrap": True, "colorText": INK},
        "pad": {"type": "xy", "label": control.label, "rangeX": _SIGNED, "rangeY": _SIGNED, "default": [0, 0]}
        | {"spring": True, "snap": True, "pips": False},
        "bar": {"type": "fader", "design": "compact", "horizontal": True, "interaction": False},
        "text": {"type": "text", "default": control.label, "wrap": True, "colorText": control.colour, "alphaStroke": 0},
    }
    return kinds[control.kind] | {
        "id": control.name,
        **_place(control.frame, within),
        "colorWidget": control.colour,
        "css": f"font-size: {control.text_size}rem;",
        "address": control.address,
        "target": target,
    }
