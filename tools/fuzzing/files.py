"""Targets for the files that users open."""

import json
import signal
import struct
import time
from collections.abc import Callable
from contextlib import nullcontext, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random

import numpy as np
from virtual_theater.animations import skeleton
from virtual_theater.animations.bvh import exporting, reading
from virtual_theater.animations.reference import REFERENCE
from virtual_theater.errors import TheaterError
from virtual_theater.rehearsal.playing.check import check
from virtual_theater.rehearsal.playing.walkthrough import walkthrough
from virtual_theater.rehearsal.walkers import logs
from virtual_theater.rehearsal.walkers.pace import Pace
from virtual_theater.rehearsal.world import World
from virtual_theater.storyboards import production, scenery
from virtual_theater.storyboards.blocking import syntax
from virtual_theater.storyboards.blocking.reading import score
from virtual_theater.storyboards.blocking.staging.people import Company
from virtual_theater.storyboards.blocking.staging.plot import follow
from virtual_theater.storyboards.bundle import Bundle
from virtual_theater.storyboards.commands import Command
from virtual_theater.storyboards.packing import pack, unpack
from virtual_theater.storyboards.scripts import fountain, importing

from . import mutations
from .samples import BUNDLE, FOUNTAIN, VOCABULARY, play_on, require_finite

_PLAIN = [
    "THE TEAPOT\n\nCHARACTERS\n\nANN, a cook.\nBEN, her son.\n\nACT I\n\nSCENE 1. A room.\n\n[Enter BEN.]\n\n"
    "ANN. (_Rising._) You are late,\nand wet.\n\nBEN. I am. [_Exit._]\n\nANN AND BEN. Tea!\n\nANN. Well?\n\nCURTAIN\n",
    "Scene 2\nAnn: Hello (softly) there.\nBen (sits): Good day.\n(They wait.)\nAnn: Tea?\n3. Ben - No.\nBen: Yes.\n",
    "Title: Tea\n*** START OF THE PROJECT GUTENBERG EBOOK TEA ***\n\nACT II.\n\n  ANN.\nLate again.\n\n  BEN.\nAy.\n\n"
    "  Exeunt.\n\n  ANN.\nSo.\n\n*** END OF THE PROJECT GUTENBERG EBOOK TEA ***\n",
]
_SCRIPT_WORDS = ["ANN", "BEN.", "ACT", "SCENE", "I", "INT.", "Enter", "Exit", "Title:", "THE END", "(CONT'D)", "ALL"]
_SCRIPT_WORDS += ["Character", "Dialogue", "Parenthetical", "Scene Heading", "Center", "0", "S", "to", "the"]
_RUN = '<r><rPr><i val="1"/></rPr><t>(softly) </t></r><r><t>Hello.</t><tab/><br/><commentReference id="0"/></r>'
_WORD = {
    "document": f'<document><body><p><pPr><pStyle val="S"/></pPr><r><t>Ann</t></r></p><p>{_RUN}</p><tbl><tr><tc><p><r>'
    f"<t>Ben</t></r></p></tc><tc><p>{_RUN}</p></tc></tr></tbl><p><r><t>Ann: Tea?</t><txbxContent><p>{_RUN}</p>"
    "</txbxContent></r></p><p><r><t>Ben: No.</t></r></p><p><r><t>Ann: Cake?</t></r></p>"
    "<p><r><t>Ben: Yes.</t></r></p><p><r><t>Ann: Good.</t></r></p></body></document>",
    "styles": '<styles><style styleId="S"><name val="Character"/><rPr><caps/></rPr></style></styles>',
    "comments": '<comments><comment id="0"><p><r><t>Louder</t></r></p></comment></comments>',
}
_FINAL_DRAFT = (
    '<FinalDraft><Content><Paragraph Type="Scene Heading" Number="1"><Text>INT. A ROOM</Text></Paragraph>'
    '<Paragraph Type="Character"><Text>ANN (V.O.)</Text></Paragraph><Paragraph Type="Parenthetical"><Text>(sits)</Text>'
    '</Paragraph><Paragraph Type="Dialogue"><ScriptNote><Paragraph><Text>light warm</Text></Paragraph></ScriptNote>'
    '<Text>Late [again].</Text></Paragraph><Paragraph><DualDialogue><Paragraph Type="Character"><Text>BEN/ANN</Text>'
    '</Paragraph><Paragraph Type="Dialogue"><Text>Ay.</Text></Paragraph></DualDialogue></Paragraph></Content>'
    "<TitlePage><Paragraph><Text>Tea</Text></Paragraph></TitlePage></FinalDraft>"
)
_LOG = "# leg_length_m=0.9\n" + logs.HEADER + "".join(f"{n / 10},{n % 5 * 9},{n % 7 * 6},{n}\n" for n in range(30))


def _bvh_text(parent: int = -1) -> str:
    blocks = []
    for index, name in enumerate(skeleton.JOINTS):
        if skeleton.PARENTS[index] == parent and not name[-1].isdigit():
            x, y, z = 100 * (REFERENCE.joints[index] - (parent >= 0) * REFERENCE.joints[parent])
            head, moves = ("JOINT", "3") if parent >= 0 else ("ROOT", "6 Xposition Yposition Zposition")
            blocks.append(
                f"{head} {name}\n{{\nOFFSET {x:.1f} {z:.1f} {-y:.1f}\nCHANNELS {moves} Zrotation Xrotation Yrotation\n"
                f"{_bvh_text(index)}}}\n"
            )
        elif skeleton.PARENTS[index] == parent and name.startswith("Spine"):
            blocks.append(_bvh_text(index))
    return "".join(blocks) or "End Site\n{\nOFFSET 0 5 0\n}\n"


_JOINTS = _bvh_text()
_FRAMES = "".join(f"0 95 {n} " + f"{n * 5} 2 0 " * _JOINTS.count("CHANNELS") + "\n" for n in range(3))


def bvh(scratch: Path, dice: Random) -> None:
    parts = [f"HIERARCHY\n{_JOINTS}", "MOTION\nFrames: 3\nFrame Time: 0.0333\n", _FRAMES]
    which = dice.choice((0, 0, 1, 2))
    parts[which] = mutations.text(dice, parts[which])
    (file := scratch / "in.bvh").write_bytes(mutations.saved(dice, "".join(parts)))
    options = exporting.Options(
        dice.choice(("SOURCE", "THEATER", "SECONDLIFE")), dice.choice((0, 24)), dice.choice(("", "cm")), "", True
    )
    for old in scratch.glob("out*.bvh"):
        old.unlink()
    exporting.save_converted(scratch / "out.bvh", reading.read(file), options)
    try:
        reading.read(scratch / "out.bvh")
    except TheaterError as error:
        raise AssertionError(f"our own file is refused: {str(error).partition(':')[2]}") from error


def _script(file: Path, data: bytes) -> None:
    file.write_bytes(data)
    script = importing.read(file).script
    blocked = score(script)
    follow(blocked, Company(script, blocked))
    try:
        unpack(Bundle, pack(Bundle(score=blocked)))
    except TheaterError as error:
        raise AssertionError("our own bundle is refused") from error


def fountain_file(scratch: Path, dice: Random) -> None:
    _script(scratch / "in.fountain", mutations.saved(dice, mutations.text(dice, FOUNTAIN, _SCRIPT_WORDS)))


def plain(scratch: Path, dice: Random) -> None:
    _script(scratch / "in.txt", mutations.saved(dice, mutations.text(dice, dice.choice(_PLAIN), _SCRIPT_WORDS)))


def word(scratch: Path, dice: Random) -> None:
    name, whole = dice.choice((*_WORD, "document", "document")), dice.random() < 0.8
    parts = _WORD | {name: mutations.xml(dice, _WORD[name], _SCRIPT_WORDS)} if whole else _WORD
    data = mutations.zipped({f"word/{name}.xml": xml.encode(errors="replace") for name, xml in parts.items()})
    _script(scratch / "in.docx", data if whole else mutations.raw(dice, data))


def final_draft(scratch: Path, dice: Random) -> None:
    _script(scratch / "in.fdx", mutations.saved(dice, mutations.xml(dice, _FINAL_DRAFT, _SCRIPT_WORDS)))


def growth(scratch: Path, dice: Random) -> None:
    """A piece of a script is repeated, and four times as many may take at most eight times as long."""
    suffix, source = dice.choice([("fountain", FOUNTAIN), *(("txt", text) for text in _PLAIN)])
    before, piece, after = mutations.cut(dice, source, _SCRIPT_WORDS)

    def read(letters: int) -> None:
        with suppress(TheaterError):
            _script(scratch / f"long.{suffix}", (before + piece * (letters // len(piece)) + after).encode())

    start = time.process_time()
    read(6000)
    if (seconds := time.process_time() - start) > 0.04:
        signal.setitimer(signal.ITIMER_PROF, 8 * seconds)
        read(24_000)


def cues(scratch: Path, dice: Random) -> None:
    """One cue is spoiled, and the play is checked and begun. A world alone sends no OSC."""
    parts = (FOUNTAIN + '[[osc desk /cue/1 2 "a b"]]').split("[[")
    at = dice.randrange(1, len(parts))
    cue, _, rest = parts[at].partition("]]")
    parts[at] = f"{mutations.text(dice, cue, [*VOCABULARY, *syntax.CUE_VERBS])}]]{rest}"
    (scratch / "cues.fountain").write_text(text := "[[".join(parts), "utf-8", "replace")
    blocked = score(fountain.parse(text))
    for beat in blocked.beats:
        for one in beat.cues:
            syntax.write(one, beat.roles)
    if blocked.beats != BUNDLE.score.beats and not blocked.problems:
        list(check(walkthrough(replace(BUNDLE, score=blocked))))


def sensor_log(scratch: Path, dice: Random) -> None:
    (file := scratch / "in.csv").write_bytes(mutations.saved(dice, mutations.text(dice, _LOG)))
    pace = Pace()
    for sample in logs.read_log(file):
        pace.feed(sample)
        require_finite("pace", np.array([pace.speed, pace.heading]))


def production_file(scratch: Path, dice: Random) -> None:
    data = mutations.zipped({"bundle": mutations.packing(dice, pack(BUNDLE)), "scenery": b""})
    (file := scratch / "in.production").write_bytes(mutations.raw(dice, data) if dice.random() < 0.1 else data)
    world = World(production.read(file).bundle)
    world.prompter.call_beginners()
    for command in (Command("", "go"), Command("ann", "gesture", ("lunge",)), Command("ben", "use", ("cup",))):
        with suppress(TheaterError):
            world.obey(command)
    play_on(world, 4)


def scenery_file(_scratch: Path, dice: Random) -> None:
    place = tuple(np.eye(4).ravel().tolist())
    model = {"buffers": [{"byteLength": 4}], "accessors": [{"count": 3}], "nodes": [{}], "extensionsUsed": ["a"]}
    words = json.dumps(mutations.tree(dice, model)).encode()
    glb = struct.pack("<4sIII4s", b"glTF", 2, 20 + len(words), len(words), b"JSON") + words
    with suppress(TheaterError):
        scenery.check_model(mutations.raw(dice, glb) if dice.random() < 0.2 else glb)
    index = scenery.Index(model=scenery.digest(glb), things=(scenery.Thing("a", "A", {"": place}),))
    scenery.gzipped(mutations.packing(dice, scenery.pack(index, [glb])))


_READERS: dict[str, Callable[[Path, Random], None]] = {
    "bvh": bvh,
    "fountain": fountain_file,
    "plain": plain,
    "word": word,
    "final_draft": final_draft,
    "growth": growth,
    "cues": cues,
    "sensor_log": sensor_log,
    "production": production_file,
    "scenery": scenery_file,
}


def _target(read: Callable[[Path, Random], None]) -> mutations.Target:
    return lambda scratch: nullcontext(partial(read, scratch))


TARGETS = {name: _target(read) for name, read in _READERS.items()}
