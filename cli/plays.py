"""What PLAY on the command line may be."""

import tempfile
from pathlib import Path

from ..errors import TheaterError
from ..storyboards.bundle import Bundle
from ..storyboards.examples import NAMES
from ..storyboards.packing import unpack

PLAY_HELP = f"a .blend, or an example: {', '.join(NAMES)}"


def located(play: str) -> str:
    """An example's name, or the full path of a .blend."""
    if play.lower() in NAMES:
        return play.lower()
    if not play.lower().endswith(".blend") or not Path(play).is_file():
        raise TheaterError(f"There is no play '{play}'. Give {PLAY_HELP}.")
    return str(Path(play).resolve())


def bundle_of(play: str) -> Bundle:
    if play.endswith(".bundle"):
        return unpack(Bundle, Path(play).read_bytes())
    from .profile import own_profile

    play = located(play)
    with tempfile.TemporaryDirectory() as scratch:
        exported = Path(scratch, "production.bundle")
        own_profile().call("addon.headless:export_bundle", play=play, target=exported)
        return unpack(Bundle, exported.read_bytes())
