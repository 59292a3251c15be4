"""Cues as a director types them: `[[Mrs. Hale: sit rocker, after 2s]]`. The brackets are not handled here."""

import difflib
import math
import re
import shlex
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace

from ...errors import TheaterError
from ..commands import ANIMATE, LONGEST_NAME, MOTIONS, VERBS, Value, command
from ..names import slug
from .model import Cue, Remark

LONGEST_WAIT = 600.0
Args = tuple[Value, ...]

# The arguments and the meaning of each verb. Pads and devices have verbs that make no sense as cues.
ROLE_VERBS = {
    name: (verb.arguments, verb.summary)
    for name, verb in VERBS.items()
    if not verb.continuous and name not in ("hips", "join", "line", "understudy")
} | {"place": ("MARK, SEAT, off, or x y degrees", "Be there at once, as when a scene opens")}
STAGE_VERBS = {
    "light": ("LOOK 3s", "Fade to a saved look"),
    "camera": ("VIEW", "Cut to a camera. `on ROLE` after its name picks whom it follows"),
    "sound": ("NAME", "Play a sound"),
    "curtain": ("open or close, 3s", "Open or close the curtain"),
    "scene": ("NAME", "Change to a scene's set, costumes and props"),
    "osc": ("DESTINATION /address values", "Send an OSC message, as to QLab or a lighting desk"),
    ANIMATE: ("PROP spin 90", "Have a prop `spin`, `bob`, `swing`, `fall`, be `still` or `reset`"),
    "pause": ("2s", "Keep silent"),
    "tempo": ("120%", "Speak faster or slower from here to the end of the scene"),
    "overlap": ("1s", "Start this line before the last one ends. With no time, both start together"),
    "aside": ("", "Say this line to the audience"),
}
CUE_VERBS = ROLE_VERBS | STAGE_VERBS

_NUMBER = r"\d+(?:[.,]\d+)?|\.\d+"
_SECONDS = rf"({_NUMBER})\s?(?:s|secs?|seconds?)"
_TIMING = re.compile(rf",\s?(?:after {_SECONDS}?|(on go)|(in turn)|(meanwhile))$", re.IGNORECASE)
_VERSION = re.compile(r"version ([AB]): ?", re.IGNORECASE)
_NOTE = re.compile(r"note(?: (?:for |to )?([^:]{1,80}))?:\s*(.*)", re.IGNORECASE | re.DOTALL)
_ORPHAN = re.compile(r'orphan of "([^"]*)":\s*(.*)', re.DOTALL)
_FILLER = re.compile(r"^(?:(?:at|to|on|in|by|through|from) )?(?:the )?(?=\S)", re.IGNORECASE)
_JOINTS = {"gesture": " with ", "camera": " on ", "switch": " to "}  # what stands between two names
_CURTAIN = {"up": "open", "down": "close", "opens": "open", "closes": "close"}


def read(text: str, speakers: tuple[str, ...], roles: Collection[str]) -> tuple[Cue, ...] | Remark:
    """One cue for each role that is named, or else for each speaker. What is no cue is a note.

    Raises TheaterError for what looks meant as a cue and cannot be read.
    """
    if note := _NOTE.fullmatch(text):
        return Remark(slug(note[1] or ""), note[2])
    said = " ".join(text.split())
    version = _VERSION.match(said)
    said = said[version.end() :] if version else said
    who, colon, rest = said.partition(":")
    if not colon or len(who) > 400 or (_verb(who) in ("say", "osc") and " " in who and slug(who) not in roles):
        who, rest = "", said
    doers = tuple(filter(None, map(slug, who.split("&"))))
    rest, timing = _timing(rest.strip())
    verb, words = _verb(rest), rest.partition(" ")[2]
    is_sentence = rest[:2].istitle() and (len(_FILLER.sub("", words).split()) > 2 or rest[-1] in ".?!")
    if verb not in CUE_VERBS or is_sentence:
        meant = difflib.get_close_matches(verb[:20], CUE_VERBS, 1, 0.8) if len(rest.split()) < 4 else []
        if meant and rest[:1].islower():
            raise TheaterError(f"There is no cue '{verb}'. Write '{meant[0]}', or start a note with 'note:'.")
        is_for_one = len(doers) == 1 and doers[0] in roles
        return Remark(doers[0], text.partition(":")[2].strip()) if is_for_one else Remark("", text)
    cue = replace(timing, verb=verb, args=arguments(verb, words), version=version[1].upper() if version else "")
    if verb in STAGE_VERBS:
        return (cue,)
    if not doers and not speakers:
        raise TheaterError(f"'{verb}' needs a role here. Put one in front, as in 'Ann: {rest[:40]}'.")
    return tuple(replace(cue, role=role) for role in doers or speakers)


def write(cue: Cue, speakers: tuple[str, ...] = (), names: Mapping[str, str] | None = None, who: str = "") -> str:
    """A lone speaker's own cue names no role. `who` is for a cue that several share."""
    who = who if not cue.role or (cue.role,) == speakers else named(cue.role, names)
    who += ": " * bool(who)
    timing = [f"after {cue.wait:g}s"] * bool(cue.wait) + ["on GO"] * cue.go
    timing += ["in turn"] * cue.in_turn + ["meanwhile"] * cue.meanwhile
    said = ", ".join([f"{cue.verb} {written_arguments(cue.verb, cue.args)}".strip(), *timing])
    return f"{f'version {cue.version}: ' if cue.version else ''}{who}{said}"


def write_remark(remark: Remark, names: Mapping[str, str] | None = None) -> str:
    return f"note for {named(remark.role, names)}: {remark.text}" if remark.role else f"note: {remark.text}"


def read_orphan(text: str) -> tuple[str, str] | None:
    """The line that it was on, and the cue or note itself."""
    orphan = _ORPHAN.fullmatch(text)
    return (orphan[1], orphan[2]) if orphan else None


def write_orphan(was_on: str, text: str) -> str:
    return 'orphan of "{}": {}'.format(re.sub(r'["\[\]]', "", was_on), text)


def arguments(verb: str, words: str) -> Args:
    """What follows a verb. Names become slugs."""
    try:
        return _READERS.get(verb, _for_role)(verb, words.strip())
    except (ValueError, TheaterError):
        usage = f"{verb} {CUE_VERBS[verb][0]}".strip()
        raise TheaterError(f"Cannot read '{verb} {words[:40]}'. Write '{usage}', or start with 'note:'.") from None


def written_arguments(verb: str, args: Args) -> str:
    if verb == "osc":
        return " ".join([*map(str, args[:2]), *map(_osc_value, args[2:])]).strip()
    if verb == "tempo":
        return f"{float(args[0]) * 100:g}%"
    if verb == "emotion" and len(args) == 2:
        return f"{args[0]} {float(args[1]) * 100:g}%"
    unit = "s" if verb in STAGE_VERBS and verb != ANIMATE else ""
    joint = _JOINTS.get(verb, " ")
    return joint.join(arg if isinstance(arg, str) else f"{arg + 0.0:g}{unit}" for arg in args)


def named(role: str, names: Mapping[str, str] | None) -> str:
    name = (names or {}).get(role, role)
    return role if re.search(r"[]&:[]", name) else name


def _verb(text: str) -> str:
    first = text.partition(" ")[0].lower()
    return "light" if first == "lights" else first


def _timing(text: str) -> tuple[str, Cue]:
    cue = Cue("", "")
    while found := _TIMING.search(text, max(len(text) - 40, 0)):
        text = text[: found.start()].rstrip()
        cue = replace(
            cue,
            wait=_within(found[1], 0, LONGEST_WAIT) if found[1] else cue.wait,
            go=cue.go or bool(found[2]),
            in_turn=cue.in_turn or bool(found[3]),
            meanwhile=cue.meanwhile or bool(found[4]),
        )
    return text, cue


def _within(number: str, low: float, high: float) -> float:
    value = float(number.replace(",", "."))
    if not low <= value <= high:
        raise TheaterError(f"{number[:20]} is out of range. Give a number from {low:g} to {high:g}.")
    return value


def _name(words: str) -> str:
    name = slug(_FILLER.sub("", words) if words[:1].islower() and "_" not in words else words)
    if not 0 < len(name) <= LONGEST_NAME:
        raise ValueError(words)
    return name


def _numbers(words: str) -> list[float]:
    return [_within(word, -1e6, 1e6) for word in re.split(r",? +", words)]


def _for_role(verb: str, words: str) -> Args:
    kind = VERBS[verb].kind
    if kind == "name":
        return (_name(words),)
    values: list[float] | list[str] = _numbers(words) if kind == "numbers" else [words]
    if (kind == "button" and words not in ("", "up", "down")) or len(values) > max(len(VERBS[verb].ranges), 1):
        raise ValueError(words)
    checked = command("role", verb, values)
    return checked.args if checked else ()


def _two_names(verb: str, words: str) -> Args:
    return tuple(map(_name, words.split(_JOINTS[verb], 1)))


def _emotion(_verb: str, words: str) -> Args:
    share = re.fullmatch(rf"(.*) ({_NUMBER}) ?%", words)
    return (_name(share[1]), _within(share[2], 1, 100) / 100) if share else (_name(words),)


def _place(_verb: str, words: str) -> Args:
    if not re.match(r"[-+.\d]+,? [-+.\d]", words):
        return (_name(words),)
    x, y, degrees = (*numbers, 0.0) if len(numbers := _numbers(words)) == 2 else numbers
    return (x, y, degrees)


def _timed_name(verb: str, words: str) -> Args:
    timed = re.fullmatch(rf"(.*?),? (?:in |over )?{_SECONDS}", words)
    name = _name(timed[1] if timed else words)
    if verb == "curtain" and (name := _CURTAIN.get(name, name)) not in ("open", "close"):
        raise ValueError(words)
    return (name, _within(timed[2], 0, LONGEST_WAIT)) if timed else (name,)


def _seconds(verb: str, words: str) -> Args:
    if not words:
        return (1.5,) if verb == "pause" else ()
    timed = re.fullmatch(rf"{_SECONDS}?", words) or re.fullmatch(f"({_NUMBER})", words)
    if not timed or verb == "aside":
        raise ValueError(words)
    return (_within(timed[1], 0, LONGEST_WAIT),)


def _tempo(_verb: str, words: str) -> Args:
    return (_within(words.removesuffix("%"), 25, 400) / 100,)


def _animate(verb: str, words: str) -> Args:
    found = re.fullmatch(rf"(.+) ({'|'.join(MOTIONS)})(?: (.+))?", words)
    if not found or not (
        given := command("", verb, [_name(found[1]), found[2], *(_numbers(found[3]) if found[3] else ())])
    ):
        raise ValueError(words)
    return given.args


def _osc(_verb: str, words: str) -> Args:
    """The destination is a name, never a host: the director says on her own computer where each one is."""
    destination, slash, rest = words.partition("/")
    address, _, values = rest.partition(" ")
    if not slash or not address:
        raise ValueError(words)
    return (slug(destination), f"/{address}", *map(_read_osc_value, shlex.split(values, posix=False)))


def _read_osc_value(word: str) -> Value:
    if word[0] in "\"'":
        return word[1:-1]
    if re.fullmatch(r"-?\d{1,9}", word):
        return int(word)
    return float(word) if re.fullmatch(r"-?\d*\.\d+(?:e[-+]\d+)?", word) and math.isfinite(float(word)) else word


def _osc_value(value: Value) -> str:
    if not isinstance(value, str):
        return repr(value)
    return f"'{value}'" if '"' in value else f'"{value}"'


_READERS: dict[str, Callable[[str, str], Args]] = {
    **dict.fromkeys(_JOINTS, _two_names),
    "emotion": _emotion,
    "place": _place,
    "light": _timed_name,
    "curtain": _timed_name,
    "sound": lambda _, words: (_name(words),),
    "scene": lambda _, words: (_name(words),),
    "pause": _seconds,
    "overlap": _seconds,
    "aside": _seconds,
    "tempo": _tempo,
    "osc": _osc,
    ANIMATE: _animate,
}
