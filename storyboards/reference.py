"""The OSC addresses, listed from the command table for the manual and for the server's page."""

from html import escape

from .commands import ANIMATE, DIRECTOR_VERBS, MOTIONS, VERBS

Row = tuple[str, str, str]  # address, arguments, what it does
_OSC_ONLY = [
    ("/theater/ROLE/hello", "nothing, or a port", "Send me all my feedback now, and from now on to that port too"),
    ("/theater/ROLE/track", "`both`, `body`, `upper`, `face` or `off`", "Have the VMC that I send move this role"),
]


def address_rows() -> list[Row]:
    rows = []
    for name, verb in VERBS.items():
        address = f"/theater/ROLE/{name}" + (f"/{verb.arguments}" if verb.kind == "name" else "")
        rows.append((address, "button" if verb.kind in ("name", "button") else verb.arguments, verb.summary))
    rows += _OSC_ONLY
    rows += [
        (f"/theater/{ANIMATE}/PROP/{name}", one.arguments or "button", one.summary) for name, one in MOTIONS.items()
    ]
    return rows + [(f"/theater/{name}", "the director's key", verb.summary) for name, verb in DIRECTOR_VERBS.items()]


def address_table() -> str:
    lines = [f"| `{address}` | {arguments} | {summary} |" for address, arguments, summary in address_rows()]
    return "\n".join(["| Address | Arguments | Does |", "|---|---|---|", *lines])


def address_page() -> str:
    entries = "".join(
        f"<dt><code>{escape(address)}</code> <small>{escape(arguments)}</small><dd>{escape(summary)}"
        for address, arguments, summary in address_rows()
    ).replace("`", "")
    return f"""<!doctype html><html lang="en"><meta charset="utf-8">
<meta name="viewport" content="width=device-width"><title>Virtual Theater</title>
<style>
body {{ font: 1rem/1.4 system-ui, sans-serif; max-width: 40rem; margin: auto; padding: 1rem; }}
dt {{ margin-top: .8rem; }} dd {{ margin: 0; }} code {{ color: #8b1a2b; font-weight: 600; }} small {{ color: #555; }}
</style>
<h1>A rehearsal is running</h1>
<p>Point your OSC app at this computer, with the port that the director gives you, and press any control.
The director then lets you in at the stage door. Put your role's name in place of ROLE.</p>
<dl>{entries}</dl></html>"""
