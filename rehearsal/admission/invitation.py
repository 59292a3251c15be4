"""The address that lets a phone in, and its QR code."""

import segno

QUIET_ZONE = 4  # light modules round the code, without which cameras miss it


def join_url(base: str, key: str) -> str:
    """The key follows the #, so a browser never puts it in a request."""
    return f"{base}#key={key}"


def audience_url(base: str, key: str) -> str:
    """`base` is the production's own address, which ends in a slash."""
    return f"{base}watch#key={key}"


def code_rows(url: str) -> list[list[int]]:
    """From the top; 1 is dark."""
    return [list(row) for row in segno.make(url, error="m", micro=False).matrix_iter(border=QUIET_ZONE)]
