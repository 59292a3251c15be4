"""The entrances, exits and sits of Trifles, model-labelled by reading the play.

Each is a line of glaspell_plays_trifles_10623.txt and a verb, once for every person who does it. Two are only
implied: the men leave at 281, where their steps are heard on the stairs, and two are back by 667.
"""

import re
from collections import Counter

FILE = "plays/glaspell_plays_trifles_10623.txt"
MOVES = (
    *[(69, "enter")] * 3,
    *[(72, "enter")] * 2,
    *[(281, "exit")] * 3,
    *[(324, "exit"), (324, "enter")] * 2,
    *[(401, "enter")] * 3,
    *[(409, "exit")] * 3,
    (413, "sit"),
    (419, "sit"),
    (564, "sit"),
    *[(565, "enter")] * 2,
    *[(588, "exit")] * 2,
    (591, "sit"),
    *[(667, "enter")] * 2,
    (672, "enter"),
    *[(700, "exit")] * 3,
    *[(709, "enter")] * 2,
)


def _words(text):
    return set(re.findall(r"[a-z]+", text.lower()))


def compare(score, shared_data):
    """How many of the moves are cues on the right beat, and how many cues of those kinds are no such move."""
    lines = (shared_data / FILE).read_text(encoding="latin-1").split("\n")
    bags = [_words(" ".join([beat.text, *(text for _, text in beat.directions)])) for beat in score.beats]
    wanted = Counter()
    for line, verb in MOVES:
        start = next(at for at in range(line - 1, 0, -1) if not lines[at].strip())
        bag = _words(" ".join(lines[start : lines.index("", line - 1)]))
        wanted[max(range(len(bags)), key=lambda at: len(bag & bags[at]) / len(bag | bags[at])), verb] += 1
    found = Counter((at, cue.verb) for at, beat in enumerate(score.beats) for cue in beat.cues)
    found = Counter({key: count for key, count in found.items() if key[1] in ("enter", "exit", "sit")})
    return (wanted & found).total(), (found - wanted).total()
