"""HTML and SVG elements. Only `Markup` is trusted: any other string is escaped on its way in."""

from collections.abc import Iterable
from html import escape
from pathlib import Path

GENERATOR = '<meta name="generator" content="Virtual Theater">'
# Should text ever slip through, the page still runs and fetches nothing.
_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"


class Markup(str):
    __slots__ = ()


def join(parts: Iterable[str], between: str = "") -> Markup:
    return Markup(between.join(part if isinstance(part, Markup) else escape(part) for part in parts if part))


def tag(name: str, *children: str, **attributes: str | float) -> Markup:
    """`name` may end in classes, as `p.line`. In an attribute's name, `_` stands for `-`."""
    name, *classes = name.split(".")
    attributes = ({"class": " ".join(classes)} if classes else {}) | attributes
    values = {key: value if isinstance(value, str) else f"{round(value, 2):g}" for key, value in attributes.items()}
    opening = name + "".join(f' {key.replace("_", "-")}="{escape(value)}"' for key, value in values.items())
    return Markup(f"<{opening}>" if name == "img" else f"<{opening}>{join(children)}</{name}>")


def page(title: str, *body: str) -> str:
    style = Path(__file__).with_name("sheets.css").read_text("utf-8")
    head = (
        f'<meta charset="utf-8">{GENERATOR}<meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
        f'<meta name="viewport" content="width=device-width">{tag("title", title)}<style>\n{style}</style>'
    )
    return f"<!doctype html>\n<html><head>{head}</head>\n<body>\n{join(body, chr(10))}\n</body></html>\n"
