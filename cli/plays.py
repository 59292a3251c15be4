"""What PLAY on the command line may be."""

import tempfile
from pathlib import Path

from ..errors import TheaterError
from ..storyboards import production
from ..storyboards.bundle import Bundle
from ..storyboards.examples import NAMES
from ..storyboards.packing import unpack

PLAY_HELP = f"a script file, a .blend, or an example: {', '.join(NAMES)}"
TITLE_HELP = "one play of a script file that holds several"


def is_folder(play: str) -> bool:
    return play.lower() not in NAMES and Path(play).is_dir()


def located(play: str, title: str | None = None) -> str:
    """An example's name, or the full path of a .blend or of a script, which is checked before Blender starts."""
    if play.lower() in NAMES:
        return play.lower()
    if not Path(play).is_file():
        raise TheaterError(f"There is no play '{play}'. Give {PLAY_HELP}.")
    if not play.lower().endswith(".blend"):
        from ..storyboards.scripts.importing import read

        if plays := read(Path(play), title).plays:
            raise TheaterError(f"{Path(play).name} holds {len(plays)} plays. Pick one, as in --title '{plays[0]}'.")
    return str(Path(play).resolve())


def production_of(play: str, title: str | None = None) -> production.Production:
    """PLAY may also be a production file, which needs no Blender."""
    if play.endswith(".bundle") and Path(play).is_file():
        return production.Production(unpack(Bundle, Path(play).read_bytes()))
    if play.lower().endswith(production.SUFFIX) and Path(play).is_file():
        return production.read(Path(play))
    from .profile import own_profile

    play = located(play, title)
    with tempfile.TemporaryDirectory() as scratch:
        exported = Path(scratch, f"made{production.SUFFIX}")
        own_profile().call("addon.headless.tasks:export_production", play=play, target=exported, title=title)
        return production.read(exported)
