"""A generated TouchOSC layout, drawn from the file itself in Chromium. TouchOSC's own look differs a little."""

import shutil
from html import escape

import py2tosc
from playwright.sync_api import sync_playwright
from virtual_theater.animations.reference import REFERENCE
from virtual_theater.cli.extension import PACKAGE
from virtual_theater.rehearsal.feedback import palette
from virtual_theater.rehearsal.layouts import layout
from virtual_theater.storyboards.bundle import Bundle, Role
from virtual_theater.storyboards.ground_plan import GroundPlan, Piece

_SHOWN = {
    "feedback_cue_text": "Interviewer: And what, would you say, is your greatest weakness?",
    "feedback_line_text": "Interviews, mostly. I am told that I am very good once they are over.",
    "feedback_status_text": "YOUR LINE  |  Shrug, 1 s",
}


def _colour(colour: py2tosc.Color, alpha: float = 1.0) -> str:
    return f"rgba({255 * colour.r}, {255 * colour.g}, {255 * colour.b}, {colour.a * alpha})"


def _drawn(control: py2tosc.Control, page: int) -> str:
    kind, style = control.control_type.value, "left:{}px;top:{}px;width:{}px;height:{}px;".format(*control.frame)
    inside = "".join(_drawn(child, page) for child in (control.children[page:][:1] if kind == "PAGER" else control))
    if kind == "TEXT":
        style += f"color:{_colour(control.get('textColor'))};font-size:{control.get('textSize')}px"
        inside = escape(_SHOWN.get(control.get("name"), str(control.value("text").default)))  # type: ignore[union-attr]
    elif kind == "PAGER":
        colours = (_colour(one.get("tabColorOn" if at == page else "tabColorOff")) for at, one in enumerate(control))
        tabs = (f"<b style='background:{colour}'>{one.get('tabLabel')}</b>" for colour, one in zip(colours, control))
        inside += f"<nav style='height:{control.get('tabbarSize')}px'>{''.join(tabs)}</nav>"
    elif kind == "GROUP":
        style += f"background:{_colour(control.color)}"
    else:
        style += f"background:{_colour(control.color, 0.3)};border:1px solid {_colour(control.color)};border-radius:6px"
        inside = f"<span style='color:{_colour(control.color)};font-size:44px'>&#9679;</span>" * (kind == "XY")
    return f"<div style='{style}'>{inside}</div>"


marks = [f"{row}{side}".strip("_") for row in ("down_", "", "up_") for side in ("left", "center", "right")]
pieces = [Piece(name, "mark", (0, 0, 0)) for name in marks] + [
    Piece("chair", "seat", (0, 0, 0)),
    Piece("bell", "prop", (0, 0, 0)),
]
roles = tuple(Role(name, name, REFERENCE) for name in ("applicant", "interviewer", "evaluator_1", "evaluator_2"))
bundle = Bundle(roles=roles, plan=GroundPlan(pieces=tuple(pieces)))
root = py2tosc.loads(layout("touchosc", bundle, "applicant", "key", "", 0, palette(bundle, "applicant"))[1]).root
phones = "".join(f"<main style='position:relative;height:398px'>{_drawn(root, page)}</main>" for page in (0, 2))
with sync_playwright() as playwright:
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
    sheet = browser.new_page(viewport={"width": 844, "height": 788})
    sheet.set_content(
        "<style>body{margin:0;font:14px sans-serif;color:#fff;text-align:center} div,b{display:grid;place-items:center}"
        "div{position:absolute;box-sizing:border-box} nav{position:absolute;inset:0;display:flex;gap:1px}"
        f"b{{flex:1;font-weight:400}}</style>{phones}"
    )
    sheet.screenshot(path=PACKAGE / "docs/images/osc_layout.jpg", quality=88)
