"""A surface as a TouchOSC .tosc file."""

import zlib
from collections.abc import Iterator
from functools import partial

import py2tosc
from py2tosc import Trigger, Value, ui

from .surface import BACKGROUND, DIM, INK, PAGES, SIZE, TAB_HEIGHT, Control, Surface

_CLEAR = (0.0, 0.0, 0.0, 0.0)
_AT_ONCE = 100  # how hard a released pad is pulled to its centre
_TAB_STYLE = {"tab_color_on": "#55555f", "tab_color_off": "#2a2a30", "text_color_on": INK, "text_color_off": DIM}
_WHOLE_OUTLINE = 0
# Not the newest format, so that an older TouchOSC opens it too. It has five connections.
_FORMAT = "3"
_osc = partial(ui.osc, connections="11111")


def write(surface: Surface) -> bytes:
    inside = (0, TAB_HEIGHT, PAGES[2], PAGES[3] - TAB_HEIGHT)
    pages = [
        py2tosc.group(
            name=name, tab_label=name, frame=inside, color=_CLEAR, outline=False, children=_all(buttons), **_TAB_STYLE
        )
        for name, buttons in surface.pages.items()
    ]
    pager = py2tosc.pager(
        name="pages", frame=PAGES, color=_CLEAR, outline=False, tabbar_size=TAB_HEIGHT, children=pages
    )
    root = py2tosc.group(
        name="theater", frame=(0, 0, *SIZE), color=BACKGROUND, outline=False, children=[*_all(surface.fixed), pager]
    )
    return zlib.compress(py2tosc.Document(root=root, version=_FORMAT).dumps(validate=True).encode())


def _all(controls: list[Control]) -> list[py2tosc.Control]:
    return [node for control in controls for node in _nodes(control)]


def _nodes(control: Control) -> Iterator[py2tosc.Control]:
    address = control.address
    look = {"name": control.name, "frame": control.frame, "color": control.colour}
    solid = look | {"corner_radius": 6.0, "outline_style": _WHOLE_OUTLINE}
    match control.kind:
        case "button":
            yield py2tosc.button(messages=[_osc(address, on="RISE", receive=False)], **solid)
            yield _text(control._replace(colour=INK), [])
        case "pad":
            axes = [ui.value(axis, scale=(-1, 1)) for axis in "xy"]
            moved = _osc(address, args=axes, triggers=[Trigger("x"), Trigger("y")], receive=False)
            # Said twice, since one lost packet would leave the actor walking.
            let_go = _osc(f"{address}/0/0", args=[], var="touch", on="FALL", receive=False)
            values = [*(Value(axis, default=0.5, default_pull=_AT_ONCE) for axis in "xy"), Value("touch")]
            yield py2tosc.xy(messages=[moved, let_go], values=values, grid_x=False, grid_y=False, **solid)
            yield _text(control._replace(colour=DIM, frame=(*control.frame[:2], 60, 28)), [])
        case "bar":
            received = [_osc(address, send=False)]
            yield py2tosc.fader(
                messages=received, orientation=1, interactive=False, cursor=False, grid=False, outline=False, **look
            )
        case "text":
            yield _text(control, [_osc(address, args=[ui.value("text", conversion="STRING")], var="text", send=False)])


def _text(control: Control, messages: list[py2tosc.Message]) -> py2tosc.Control:
    """A button has no caption of its own, so one lies over it and lets touches through."""
    return py2tosc.text(
        name=f"{control.name}_text",
        frame=control.frame,
        background=False,
        outline=False,
        text_color=control.colour,
        text_size=control.text_size,
        values=[Value("text", default=control.label), Value("touch")],
        messages=messages,
    )
