"""A ready layout for one role, for the OSC apps that can load one."""

from collections.abc import Sequence

from ...errors import TheaterError
from ...storyboards.bundle import Bundle
from .surface import surface

# Each app's name, and what its performer must set by hand.
APPS = {
    "touchosc": ("TouchOSC", "Under Connections, OSC: UDP, host {host}, send port {port}, receive port 9000."),
    "open_stage_control": ("Open Stage Control", "Open the file as a session. It sends to {host}:{port} by itself."),
}


def layout(
    app: str, bundle: Bundle, role: str, key: str, host: str, port: int, gestures: Sequence[str]
) -> tuple[str, bytes]:
    """A file's name and content. Every control carries `key`, so whoever has the file can take the role."""
    from . import open_stage_control, touchosc  # only a download pays for loading py2tosc

    if app not in APPS:
        raise TheaterError(f"There is no layout for that app. Choose one of: {', '.join(APPS)}.")
    controls = surface(bundle, role, key, gestures)
    if app == "touchosc":
        return f"{role}.tosc", touchosc.write(controls)
    return f"{role}.json", open_stage_control.write(controls, f"{host}:{port}")
