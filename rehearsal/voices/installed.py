"""The synthesizers on this computer. Their places come from the system and the user's settings, never from a play."""

import os
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

from ...storyboards.folders import read_settings, write_settings
from ...storyboards.voices import Voice

_MOST_MODELS = 200
_ADVICE = {
    "linux": "Install espeak-ng with your package manager, as in: sudo apt install espeak-ng",
    "darwin": "Install espeak-ng, as in: brew install espeak-ng",
    "win32": "Install eSpeak NG from github.com/espeak-ng/espeak-ng",
}
NO_PLAYER = "Voices cannot be heard live: no sound player was found. Install pulseaudio-utils or alsa-utils."
_PLAYERS = (
    ("afplay",),
    ("paplay", "--latency-msec=40"),
    ("pw-play",),
    ("aplay", "-q"),
    ("ffplay", "-nodisp", "-autoexit", "-loglevel", "error"),
)
_WINDOWS = "import sys, winsound; winsound.PlaySound(sys.argv[1], winsound.SND_FILENAME | winsound.SND_NODEFAULT)"


@dataclass(frozen=True)
class Installed:
    programs: dict[str, str]  # by engine, the preferred first
    models: dict[str, str]  # Piper's voice files, by name

    def engine_for(self, voice: Voice) -> str:
        """Empty for silence. A voice that this computer lacks is replaced by one that it has."""
        if voice.engine == "silent":
            return ""
        usable = [engine for engine in self.programs if engine != "piper" or voice.name in self.models]
        return voice.engine if voice.engine in usable else next((each for each in usable if each != "piper"), "")

    def advice(self, voice: Voice) -> str:
        """What to do for the voice to be heard as it was chosen."""
        engine = self.engine_for(voice)
        if voice.engine in ("silent", engine) or (engine and voice.engine == "automatic"):
            return ""
        if voice.engine == "piper" and "piper" not in self.programs:
            return "Piper was not found. Install it (pip install piper-tts), then press Find Piper."
        if voice.engine == "piper":
            return "Choose one of Piper's voices." if self.models else "Press Piper Voices, and choose their folder."
        if voice.engine == "system" and engine:
            return "This system has no speech of its own, so eSpeak NG is used."
        missing = "eSpeak NG was not found." if engine else "No speech synthesizer was found, so lines are silent."
        return f"{missing} {_ADVICE.get(sys.platform, _ADVICE['linux'])}"


def find() -> Installed:
    chosen = _settings()
    # A Blender that was started from the desktop has a short PATH.
    usual = ["/opt/homebrew/bin", "/usr/local/bin", str(Path.home() / ".local/bin")]
    usual += [str(Path(files, "eSpeak NG")) for files in filter(None, [os.environ.get("PROGRAMFILES")])]
    windows = Path(os.environ.get("SYSTEMROOT", "C:/Windows"), "System32/WindowsPowerShell/v1.0/powershell.exe")
    system = {"darwin": "/usr/bin/say", "win32": str(windows)}.get(sys.platform)
    programs = {
        "system": system and shutil.which(system),
        "espeak": on_path("espeak-ng", usual),
        # Linux has another program called piper, which sets up mice.
        "piper": shutil.which(chosen["piper"]) if chosen.get("piper") else None,
    }
    return Installed({engine: path for engine, path in programs.items() if path}, _models(chosen.get("piper_voices")))


def players() -> list[list[str]]:
    if sys.platform == "win32":
        return [[sys.executable, "-I", "-S", "-c", _WINDOWS]]
    return [[program, *options] for name, *options in _PLAYERS if (program := on_path(name))]


def on_path(name: str, also: list[str] | None = None) -> str | None:
    """Never from the current folder, which Windows would search, and which may be a play's."""
    folders = [folder for folder in (*os.get_exec_path(), *(also or ())) if Path(folder).is_absolute()]
    file = f"{name}.exe" if os.name == "nt" else name
    return next(filter(None, (shutil.which(str(Path(folder, file))) for folder in folders)), None)


def choose(setting: str, path: Path) -> None:
    """Remembers where "piper" or "piper_voices" is."""
    write_settings("voices", _settings() | {setting: str(path)})


def models_in(place: Path) -> dict[str, str]:
    """A voice file, or those in a folder, also where it is laid out as Piper's own collection is."""
    files = [place] if place.is_file() else [*place.glob("*.onnx"), *place.glob("??/??_??/*/*/*.onnx")]
    complete = sorted(file for file in files if file.suffix == ".onnx" and Path(f"{file}.json").is_file())
    return {file.stem: str(file.absolute()) for file in complete[:_MOST_MODELS]}


def _models(place: str | None) -> dict[str, str]:
    return models_in(Path(place)) if place else {}


def _settings() -> dict[str, str]:
    return {key: str(path) for key, path in read_settings("voices").items()}
