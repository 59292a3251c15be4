"""Finds what was said in a take among the lines of a script."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from ...storyboards.blocking.model import Score
from ...storyboards.speech import SPOKEN, speaking_time
from ..world import Event

JUMPS = ("back", "restart")  # the director's verbs that set the stage for another line
_LONGEST_WAIT = 10.0  # seconds from a `say` to the `speak` that corrects it


class Said(NamedTuple):
    start: float
    end: float
    role: str
    text: str
    beat: int = -1  # for what is not in the script
    word: int = 0  # of the beat, at which it begins


def length_of(line: Event) -> float:
    """In seconds. An event gives them only if it is not spoken at the usual tempo."""
    return float(line.args[1] if len(line.args) > 1 else speaking_time(str(line.args[0])))


def said_in(events: Iterable[Event]) -> list[Said]:
    """Each line once, as it was heard."""
    lines: list[Said] = []
    newest: dict[str, int] = {}
    for event in (event for event in events if event.verb in SPOKEN):
        time, role, verb, text = event.time, event.role, event.verb, str(event.args[0])
        line = Said(time, time + length_of(event), role, text)
        last = lines[newest[role]] if role in newest else None
        if verb == "speak" and last and last.text == text and time - last.start < _LONGEST_WAIT:
            lines[newest[role]] = line
        else:
            newest[role] = len(lines)
            lines.append(line)
    return sorted(lines)


def followed(lines: Iterable[Said], score: Score) -> list[Said]:
    """Of several speeches with those words, the next one is meant. Only a speech's first words can make a jump."""
    spoken = [" ".join(beat.text.split()) for beat in score.beats]
    openings: dict[tuple[str, str], list[int]] = defaultdict(list)
    for number, speech in enumerate(score.beats):
        for role in speech.roles:
            openings[role, spoken[number].partition(" ")[0]].append(number)
    found, place = [], 0
    reached: dict[str, tuple[int, int]] = {}  # by role: a beat, and how many of its words are said
    for line in lines:
        words = line.text.split()
        beat, word = reached.get(line.role, (-1, 0))
        if beat < 0 or spoken[beat].split()[word : word + len(words)] != words:
            begun = openings.get((line.role, "".join(words[:1])), ())
            same = [at for at in begun if f"{spoken[at]} ".startswith(f"{line.text} ")]
            ahead = bisect_left(same, place + (beat == place))
            beat, word = same[min(ahead, len(same) - 1)] if same else -1, 0
        if beat >= 0:
            reached[line.role], place = (beat, word + len(words)), beat
        found.append(line._replace(beat=beat, word=word))
    return found
