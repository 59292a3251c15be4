"""Cues as a stage manager would write them in the margin."""

from math import dist

from ..blocking.model import Beat, Cue
from ..blocking.syntax import written_arguments
from .book import Book, Point

_PHRASES = {
    "goto": "crosses to {}",
    "move": "crosses to {}",
    "approach": "goes up to {}",
    "face": "turns to {}",
    "look": "looks at {}",
    "sit": "sits: {}",
    "stand": "stands",
    "enter": "enters: {}",
    "exit": "exits: {}",
    "place": "starts: {}",
    "use": "takes {}",
    "give": "hands it to {}",
    "put": "puts it down",
    "gait": "walk: {}",
    "gesture": "gesture: {}",
    "emotion": "mood: {}",
    "cards": "holds up {}",
    "release": "gesture ends",
    "stop": "stops",
    "say": "says “{}”",
    "light": "lights: {}",
    "camera": "camera: {}",
    "sound": "sound: {}",
    "curtain": "curtain: {}",
    "scene": "set: {}",
    "animate": "prop: {}",
    "osc": "OSC: {}",
    "overlap": "overlaps {}",
}
_DEPARTMENTS = {
    "light": "Lights",
    "camera": "Camera",
    "sound": "Sound",
    "curtain": "Curtain",
    "scene": "Set",
    "animate": "Props",
    "osc": "OSC",
}
_CUE_WORDS = 3


def action(book: Book, beat: int, cue: Cue) -> str:
    return _PHRASES.get(cue.verb, f"{cue.verb} {{}}").format(_target(book, beat, cue)).strip()


def department(cue: Cue) -> str:
    return "Cast" if cue.role else _DEPARTMENTS.get(cue.verb, "Pace")


def moment(beat: Beat, cue: Cue, marked: bool = False) -> str:
    """When a cue goes. Empty for one that simply opens its beat, or whose word is `marked` in the line."""
    parts = []
    if cue.place == "word" and not marked:
        parts.append(f"after “{' '.join(beat.text.split()[max(cue.word - _CUE_WORDS, 0) : cue.word])}”")
    parts += ["after the line"] * (cue.place == "after") + ["on GO"] * cue.go + ["in turn"] * cue.in_turn
    return ", ".join(parts + [f"{cue.wait:g} s later"] * bool(cue.wait) + ["meanwhile"] * cue.meanwhile)


def _target(book: Book, beat: int, cue: Cue) -> str:
    if cue.verb in ("move", "place") and not isinstance(cue.args[0], str):
        return _area(book, beat, (cue.args[0], float(cue.args[1])))
    if cue.verb in ("say", "osc"):
        return written_arguments(cue.verb, cue.args)
    if cue.verb == "cards":
        return f"{float(cue.args[0]):02.0f}"
    names = (book.names.get(arg, arg.replace("_", " ")) if isinstance(arg, str) else arg for arg in cue.args)
    return written_arguments(cue.verb, tuple(names))


def _area(book: Book, beat: int, point: Point) -> str:
    """Actors think in marks, not in metres."""
    marks = book.frames[beat].plan.of_kind("mark").values()
    nearest = min(marks, key=lambda mark: dist(mark.position[:2], point), default=None)
    return nearest.slug.replace("_", " ") if nearest else f"at {point[0]:g}, {point[1]:g} m"
