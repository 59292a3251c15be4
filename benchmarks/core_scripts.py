"""Reading scripts: how many speeches go to the right speaker, and how fast.

The speakers are counted again here with one pattern for each edition, which shares no code with the readers.
"""

import difflib
import re
import tempfile
from pathlib import Path

from ..storyboards.names import slug
from ..storyboards.scripts.importing import read
from ..storyboards.scripts.model import Script
from ..storyboards.text import read_text
from .figure import Figure, at_most, best_ms

# Where the dialogue starts, and what a speaker's name looks like from there on.
PLAYS = {
    "Brick-and-Steel.fdx": ("", r'"Character">\s*<Text>([^<]+)'),
    "Brick-and-Steel.fountain": ("EXT.", r"\n\n\t*([A-Z ]+?)(?: \^)?\n(?!\n)"),
    "chekhov_second_series_7986.txt": (
        "Southern Russia",
        r"\n\n(?!ACT |THE (?:CHERRY|THREE)|A [A-Z]+ IN )([A-Z][A-Z\u2019 -]+[A-Z]|Sews)(?:\.\s|,? (?=\[|[A-Z][a-z]))",
    ),
    "earnest_844.txt": ("FIRST ACT", r"\n\n((?:Miss |Lady )?[A-Z][a-z]+)(?:\.  | and \w+ \[)"),
    "glaspell_plays_trifles_10623.txt": ("MRS HALE", r"\n\n(?!SCENE)([A-Z][A-Z ]+):"),
    "midsummer_1514.txt": ("ACT I.", r"\n *(?!ACT|SCENE|SONG|I+\.)([A-Z][A-Z ]+)\.? *(?=\n)"),
    "ubu_roi_16884.txt": (
        "Acte Premier",
        r"\n\n([A-Z][\w' ]+?)(?: &[\w ]+)?(?:(?: [(_][^\n]+)?:| \([^\n]+\)\.?)\n(?=\n[-\w])",
    ),
}


def right_speakers(path: Path, script: Script) -> float:
    """The percentage of speeches that are in the right order with the right name. Invented ones count against it."""
    start, pattern = PLAYS[path.name]
    text = re.sub(r"[ \r]+\n", "\n", read_text(path, 1))
    text = re.split("End of (?:the )?Project Gutenberg|END OF THE PROJECT", text[text.index(start) :])[0]
    expected = [slug(name) for name in re.findall(pattern, text)]
    found = [speech.role for speech in script.speeches]
    matches = difflib.SequenceMatcher(None, expected, found, autojunk=False).get_matching_blocks()
    return 100 * sum(match.size for match in matches) / max(len(expected), len(found))


def measure(data: str) -> list[Figure]:
    figures = []
    for name in PLAYS:
        if (path := Path(data, "plays", name)).is_file():
            right = right_speakers(path, read(path).script)
            label = f"speeches to the right speaker, {name}"
            figures.append(
                Figure(name=label, ours=right, baseline=None, unit="%", target="at least 99 %", met=right >= 99)
            )
            figures.append(at_most(f"import {name}", _import_ms(path), 1000, "ms"))
    with tempfile.TemporaryDirectory() as folder:
        short, long = (_import_ms(_made_up_play(Path(folder), speeches)) for speeches in (1000, 10_000))
    return [
        *figures,
        at_most("import a play of 1,000 speeches", short, 1000, "ms"),
        at_most("time to import ten times the text", long / short, 12, "times"),
    ]


def _import_ms(path: Path) -> float:
    return best_ms(lambda: read(path), repeats=3)


def _made_up_play(folder: Path, speeches: int) -> Path:
    names = ("ANN", "BEN", "MRS. LARK", "THE PORTER", "COOK")
    path = folder / f"{speeches}.txt"
    path.write_text(
        "".join(
            (f"SCENE {number // 100 + 1}\n\n[Enter ANN.]\n\n" if number % 100 == 0 else "")
            + f"{names[number % 5]}. [Turning] I have counted the teapots once more, and there are\n"
            + f"{number} of them, which is more than we had this morning.\n\n"
            for number in range(speeches)
        )
    )
    return path
