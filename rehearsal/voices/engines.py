"""How each synthesizer is asked for a line. The words go to its standard input, and no shell is involved."""

import re
import subprocess
import sys
import unicodedata
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ...storyboards.voices import Voice
from .installed import Installed

_WORDS_A_MINUTE = 160  # a stage pace, and close to speech.speaking_time
_LANGUAGE = re.compile(r"[a-z]{2,3}(-[a-z0-9]{1,12}){0,3}")
# By whether the voice is female, then whether it is old. None has an echo, which would sound on after the lips shut.
ESPEAK_VARIANTS = {
    False: {False: ("m3", "ed", "m4", "Andy", "m7"), True: ("m1", "m8")},
    True: {False: ("steph", "belinda", "Annie", "steph3", "Andrea"), True: ("f1",)},
}
_MAC = {
    False: "Daniel Alex Rishi Tom Oliver Fred Thomas Markus Jorge Luca Xander",
    True: "Samantha Karen Moira Tessa Kate Victoria Amélie Anna Mónica Alice Ellen",
}
# It has no double quotes, which Windows' command line would alter. All that varies comes in the environment.
_WINDOWS = """
$ErrorActionPreference = 'Stop'
Add-Type -AssemblyName System.Speech
$speaker = New-Object System.Speech.Synthesis.SpeechSynthesizer
$all = @($speaker.GetInstalledVoices() | Where-Object Enabled | ForEach-Object VoiceInfo)
$native = @($all | Where-Object { $_.Culture.TwoLetterISOLanguageName -eq $env:THEATER_LANGUAGE })
$alike = @($native | Where-Object { $_.Gender.ToString() -eq $env:THEATER_SEX })
$named = @($all | Where-Object { $_.Name -eq $env:THEATER_VOICE })
$choices = $all
foreach ($better in $native, $alike, $named) { if ($better.Count) { $choices = $better } }
$speaker.SelectVoice($choices[[int]$env:THEATER_NUMBER % $choices.Count].Name)
$speaker.Rate = [int]$env:THEATER_RATE
$speaker.SetOutputToWaveFile($env:THEATER_WAV)
$reader = New-Object System.IO.StreamReader([Console]::OpenStandardInput(), [System.Text.Encoding]::UTF8)
$speaker.Speak($reader.ReadToEnd())
$speaker.Dispose()
""".strip().replace("\n", "; ")


class Call(NamedTuple):
    command: list[str]
    environment: dict[str, str]


def plain(text: str) -> str:
    """Synthesizers take orders in [[brackets]], in <tags> and in control characters."""
    kept = (" " if unicodedata.category(letter) in ("Cc", "Cs") or letter in "[]<>" else letter for letter in text)
    return " ".join("".join(kept).replace("*", "").replace("_", " ").split())


def call(installed: Installed, voice: Voice, speed: float, wav: Path, system: str = sys.platform) -> Call:
    engine = installed.engine_for(voice)
    program, rate = installed.programs[engine], str(round(_WORDS_A_MINUTE * speed))
    language = voice.language.strip().lower().replace("_", "-")
    language = language if _LANGUAGE.fullmatch(language) else "en"
    if engine == "piper":
        options = ["--model", installed.models[voice.name], "--length_scale", f"{1 / speed:.3f}"]
        return Call([program, *options, "--output_file", str(wav)], {"PYTHONUTF8": "1"})
    if engine == "espeak":
        variants = ESPEAK_VARIANTS[voice.female][voice.old]
        name = f"{language}+{variants[voice.number % len(variants)]}"
        return Call([program, "-v", name, "-s", rate, "-b", "1", "-w", str(wav), "--stdin"], {})
    if system == "darwin":
        options = [*_mac_voice(program, voice, language), "-r", rate, "--file-format=WAVE", "--data-format=LEI16@22050"]
        return Call([program, *options, "-o", str(wav), "-f", "-"], {})
    settings = {
        "LANGUAGE": language.partition("-")[0],
        "SEX": "Female" if voice.female else "Male",
        "VOICE": plain(voice.name),
        "NUMBER": str(voice.number),
        "RATE": str(min(max(round((speed - 1) * 9), -10), 10)),
        "WAV": str(wav),
    }
    command = [program, "-NoProfile", "-NonInteractive", "-Command", _WINDOWS]
    return Call(command, {f"THEATER_{name}": value for name, value in settings.items()})


def _mac_voice(program: str, voice: Voice, language: str) -> list[str]:
    """Only a name that the system itself has listed."""
    listed = _mac_voices(program)
    native = [name for name, spoken in listed.items() if spoken == language.partition("-")[0]]
    alike = [name for usual in _MAC[voice.female].split() for name in native if name.split()[0] == usual]
    choices = [name for name in listed if name.casefold() == voice.name.casefold()] or alike or native
    return ["-v", choices[voice.number % len(choices)]] if choices else []


@cache
def _mac_voices(program: str) -> dict[str, str]:
    listing = subprocess.run([program, "-v", "?"], capture_output=True, timeout=20, check=False).stdout
    return dict(re.findall(r"^(\w.*?)\s+([a-z]{2,3})[_-]\w+\s+#", listing.decode(errors="replace"), re.MULTILINE))
