"""The one vocabulary. OSC, devices, panels and cues all become these commands; the reference page comes from here."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from ..errors import TheaterError

Value = str | float
LONGEST_NAME = 100
LONGEST_SPEECH = 2000


class Command(NamedTuple):
    role: str  # empty for the director
    verb: str
    args: tuple[Value, ...] = ()


@dataclass(frozen=True)
class Verb:
    """A `button` takes nothing, a `name` button takes one, `numbers` takes one for each range."""

    kind: Literal["button", "name", "text", "numbers"]
    arguments: str
    summary: str
    ranges: tuple[tuple[float, float], ...] = ()
    continuous: bool = False  # only its newest value matters


_UNIT, _SIGNED, _WIDE = (0.0, 1.0), (-1.0, 1.0), (-1e6, 1e6)

VERBS = {
    "gesture": Verb("name", "NAME", "Play a gesture. A second name picks the partner of a gesture for two"),
    "release": Verb("button", "", "End a gesture that holds or loops"),
    "emotion": Verb("name", "NAME", "Show an emotion. A value under 1, as from a fader, is its strength"),
    "look": Verb("name", "TARGET", "Look at a role, a mark, a piece of furniture, `audience` or `ahead`"),
    "gaze": Verb("numbers", "x, y, -1 to 1", "Look aside, up or down. 0, 0 lets go", (_SIGNED,) * 2, True),
    "say": Verb("text", "text", "Speak, with a subtitle"),
    "line": Verb("button", "", "Speak my next line of the script"),
    "voice": Verb("numbers", "level, 0 to 1", "Move the lips", (_UNIT,), continuous=True),
    "typing": Verb("numbers", "0 or 1", "Show for up to 4 s that I am about to speak", (_UNIT,), continuous=True),
    "cards": Verb("numbers", "score, 0 to 99", "Hold up two score cards", ((0.0, 99.0),)),
    "walk": Verb(
        "numbers", "x, y, -1 to 1", "Walk until changed: +x to the audience's right, +y upstage", (_SIGNED,) * 2, True
    ),
    "hips": Verb("numbers", "left, right, heading, in degrees", "One sample of walking in place", (_WIDE,) * 3),
    "goto": Verb("name", "MARK", "Walk to a mark, a piece of furniture, a prop or a role"),
    "move": Verb("numbers", "x, y, in metres", "Walk to a point, measured from centre stage", (_WIDE,) * 2),
    "approach": Verb("name", "ROLE", "Walk up to another actor, and face them"),
    "face": Verb("name", "TARGET", "Turn on the spot to a role, a mark, a piece of furniture or `audience`"),
    "gait": Verb("name", "STYLE", "Choose a way of walking"),
    "sit": Verb("name", "SEAT", "Walk to a seat and sit down"),
    "stand": Verb("button", "", "Get up"),
    "enter": Verb("name", "ENTRANCE", "Come on through an entrance"),
    "exit": Verb("name", "ENTRANCE", "Go off through an entrance"),
    "use": Verb("name", "PROP", "Walk to a prop and pick it up, or do what its rules say"),
    "watch": Verb("name", "PROP", "Watch or listen to a prop with states, without changing it"),
    "switch": Verb("name", "PROP", "Change a prop to its next state. A second name picks the state"),
    "talk": Verb("button", "", "Talk with whoever is near, by the house rules"),
    "give": Verb("name", "ROLE", "Hand the prop to another actor"),
    "put": Verb("button", "", "Put the prop down"),
    "stop": Verb("button", "", "Stop walking, and end every gesture"),
    "available": Verb("numbers", "0 or 1", "At 0, decline anyone who approaches, and ignore what is said", (_UNIT,)),
    "understudy": Verb("button", "", "Hand my role back to its understudy"),
    "join": Verb("text", "the role's key", "Take this role from another device"),
}

DIRECTOR_VERBS = {
    "go": Verb("button", "", "Run the play, or end whatever it is waiting for"),
    "hold": Verb("button", "", "Stand by after this line"),
    "back": Verb("button", "", "Go back one line, set the stage for it, and stand by"),
    "restart": Verb(
        "numbers",
        "the line's number",
        "Set the stage for the line whose number follows the key, and stand by",
        ((1.0, 1e6),),
    ),
    "freeze": Verb("button", "", "Freeze the stage, or let it go on"),
}

ANIMATE = "animate"  # no role's: its arguments are a prop, one of these, and that one's numbers
MOTIONS = {
    "spin": Verb("numbers", "degrees a second", "Turn round and round. 0 stops it", ((-1440.0, 1440.0),)),
    "bob": Verb("numbers", "metres", "Float up so far, and down again", ((0.0, 10.0),)),
    "swing": Verb("numbers", "degrees", "Swing from side to side, as on a cord", ((0.0, 90.0),)),
    "fall": Verb("button", "", "Drop onto the furniture or the floor below, now and whenever it is let go"),
    "still": Verb("button", "", "End all of those, and stay"),
    "reset": Verb("button", "", "Be as the director set it"),
    "position": Verb("numbers", "x, y, z, in metres", "Put its base there", ((-100.0, 100.0),) * 3, True),
    "rotation": Verb("numbers", "x, y, z, in degrees", "Turn it about its middle", (_WIDE,) * 3, True),
    "scale": Verb("numbers", "one factor, or x, y, z", "Resize it, 0.01 to 100 times", ((0.01, 100.0),) * 3, True),
}


def command(role: str, verb: str, values: Sequence[object]) -> Command | None:
    """Checks what was sent. A button's release is no command."""
    if verb == ANIMATE and not role:
        return _motion(values)
    return _checked(VERBS if role else DIRECTOR_VERBS, role, verb, values)


def _motion(values: Sequence[object]) -> Command | None:
    match values:
        case [str(prop), str(motion), *numbers] if 0 < len(prop) <= LONGEST_NAME:
            motion = motion.lower()
            given = _checked(MOTIONS, prop, motion, numbers * 3 if motion == "scale" and len(numbers) == 1 else numbers)
            return given and Command("", ANIMATE, (prop, motion, *given.args))
    raise TheaterError(f"'{ANIMATE}' needs a prop and a motion. Send, for example, {ANIMATE}/bell/spin with 90.")


def _checked(table: dict[str, Verb], role: str, verb: str, values: Sequence[object]) -> Command | None:
    if verb not in table:
        raise TheaterError(f"There is no command '{verb[:40]}'. Use one of: {', '.join(table)}.")
    meaning = table[verb]
    if meaning.kind == "numbers":
        # The director's key comes with her numbers.
        given = values if role else [value for value in values if not isinstance(value, str)]
        return Command(role, verb, _numbers(verb, meaning, given))
    if meaning.kind == "text":
        return Command(role, verb, (_text(verb, meaning, values),))

    pressure = next((value for value in values if isinstance(value, int | float)), 1.0)
    if not math.isfinite(pressure):
        raise TheaterError(f"'{verb}' was sent {pressure}. Send 1 to press it, or no value.")
    if pressure == 0:
        return None
    if meaning.kind == "button":
        return Command(role, verb)
    names = tuple(value for value in values if isinstance(value, str) and value)[:2]
    if not names or max(map(len, names)) > LONGEST_NAME:
        raise TheaterError(
            f"'{verb}' needs a name of up to {LONGEST_NAME} letters. Send it as {verb}/{meaning.arguments}."
        )
    if verb == "emotion":
        return Command(role, verb, (names[0], pressure) if 0 < pressure < 1 else names[:1])
    return Command(role, verb, names if verb in ("gesture", "switch") else names[:1])


def _numbers(verb: str, meaning: Verb, values: Sequence[object]) -> tuple[float, ...]:
    try:
        # Text counts, since `cards/85` and a typed "85" are natural ways to send a score.
        numbers = [float(value) for value in values[: len(meaning.ranges)]]  # type: ignore[arg-type]
    except (TypeError, ValueError, OverflowError):
        numbers = []
    if len(numbers) != len(meaning.ranges) or not all(map(math.isfinite, numbers)):
        raise TheaterError(f"'{verb}' needs numbers. Send: {meaning.arguments}.")
    within = tuple(min(max(number, low), high) for number, (low, high) in zip(numbers, meaning.ranges))
    # A pad that overshoots means "all the way"; a score of 150 is a mistake.
    if not meaning.continuous and within != tuple(numbers):
        raise TheaterError(f"'{verb}' was sent a number out of range. Send: {meaning.arguments}.")
    return within


def _text(verb: str, meaning: Verb, values: Sequence[object]) -> str:
    # Some apps send each word as an argument of its own.
    words = (f"{value:g}" if isinstance(value, int | float) else value for value in values)
    text = " ".join(" ".join(word for word in words if isinstance(word, str)).split())
    if not any(isinstance(value, str) for value in values) or not 0 < len(text) <= LONGEST_SPEECH:
        raise TheaterError(f"'{verb}' needs {meaning.arguments}. Send it as a string of 1 to {LONGEST_SPEECH} letters.")
    return text
