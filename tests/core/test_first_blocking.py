"""What Stage This Play makes of a script's cast list and directions."""

import itertools

import pytest
import trifles_moves
from hypothesis import given, seed, settings
from hypothesis import strategies as st
from virtual_theater.addon.stage.catalogue import MODELS
from virtual_theater.storyboards.blocking.editing import Edit
from virtual_theater.storyboards.blocking.reading import score
from virtual_theater.storyboards.blocking.staging import sets
from virtual_theater.storyboards.blocking.staging.drafting import Draft
from virtual_theater.storyboards.blocking.staging.people import Company
from virtual_theater.storyboards.blocking.staging.plot import follow
from virtual_theater.storyboards.ground_plan import GroundPlan, Piece
from virtual_theater.storyboards.names import slug
from virtual_theater.storyboards.scripts import importing
from virtual_theater.storyboards.scripts.fountain import parse

ROOM = sets.Room(7.4, 10, 6, True, {"left": (4 + 1.6j, -1.36), "right": (-4 + 1.6j, 1.36)})
WINGS = (Piece("wing_left", "entrance", (5, -2, 0), -1.57), Piece("wing_right", "entrance", (-5, -2, 0), 1.57))


def staged(text):
    script = parse(text)
    blocked, edit = score(script), Edit(text, script)
    for one in sets.group(follow(blocked, Company(script, blocked))):
        sizes = {name: model.size for name, model in MODELS.items()}
        pieces = [
            Piece(f"{slug(f.name)}_{n}", MODELS[f.model].kind.lower(), (f.at.real, f.at.imag, 0), f.heading, f.size)
            for n, f in enumerate(sets.furnish(sets.wanted(one), sets.seats_needed(one), ROOM, sizes))
        ]
        for plot in one.plots:
            for number, cues in Draft(blocked, plot, GroundPlan(pieces=(*pieces, *WINGS)), (), {}).cues.items():
                edit.add(blocked.beats[number], cues)
    return score(parse(edit.text()))


def speak_off_stage(blocked):
    on, missing = set(), []
    for number, beat in enumerate(blocked.beats):
        on = set() if number == blocked.scenes[beat.scene].start else on
        there = on | {cue.role for cue in beat.cues if cue.verb in ("enter", "place") and not cue.word}
        missing += [number] * bool(set(beat.roles) - there - {"all"} and not beat.off_stage)
        for cue in beat.cues:
            on = on | {cue.role} if cue.verb in ("enter", "place") else on - {cue.role} if cue.verb == "exit" else on
    return missing


CAST = "MRS. HALE\nOne.\n\nBEN\nTwo.\n\nMISS CLARK\nThree.\n\nMR. DALE\nFour.\n\n"


@pytest.mark.parametrize(
    ("direction", "cues"),
    [
        ("Exit.", ["mr_dale exit"]),
        ("Exeunt all but BEN and MR. DALE.", ["mrs_hale exit", "miss_clark exit"]),
        ("The women go out.", ["mrs_hale exit", "miss_clark exit"]),
        ("Mrs Hale looks at Ben and leaves the room.", ["mrs_hale look ben", "mrs_hale exit"]),
        ("Ben follows Miss Clark into the kitchen.", ["ben exit", "miss_clark exit"]),
        ("BEN storms off, followed by DALE.", ["ben exit", "mr_dale exit"]),
        ("Ben sinks onto the sofa, laughing.", ["ben sit sofa", "ben gesture laugh"]),
        ("She crosses to the window.", ["miss_clark move", "miss_clark face window"]),
        ("Ben nods angrily.", ["ben gesture nod", "ben emotion angry"]),
        ("Ben picks up the letter and hands it to Miss Clark.", ["ben use letter", "ben give miss_clark"]),
        ("Ben gives Mrs Hale a book. Mrs Hale puts it down.", ["ben use book", "ben give mrs_hale", "mrs_hale put"]),
        ("Ben grabs the bottle. Dale takes the bottle.", ["ben use bottle", "ben face", "ben give mr_dale"]),
        ("Ben puts it down. A letter lies there.", []),
        ("BEN sort.", ["ben exit"]),
        ("Blackout.", [" light blackout"]),
        ("Ben is about to sit down. The candle goes out. He does not laugh.", []),
        ("Enter two soldiers.", []),
        ("While BEN waits, clerks come in and go out.", []),
    ],
)
def test_plain_directions_become_cues(direction, cues):
    found = [f"{cue.role} {cue.verb} {''.join(map(str, cue.args))}" for cue in staged(CAST + direction).beats[-1].cues]
    assert [made[: len(wanted)] for made, wanted in zip(found, cues, strict=True)] == cues


def test_whoever_speaks_has_come_on_and_whoever_enters_had_gone():
    beats = staged(f"{CAST}Exit BEN.\n\nBEN\nMy hat.\n\nMR. DALE\nGo.\n\nEnter MRS. HALE.\n").beats
    moves = [
        (at, cue.role, cue.verb) for at, beat in enumerate(beats) for cue in beat.cues if cue.verb in ("enter", "exit")
    ]
    assert moves == [(0, "mrs_hale", "exit"), (4, "ben", "exit"), (5, "ben", "enter"), (7, "mrs_hale", "enter")]


def test_the_next_scene_opens_with_the_curtain_and_the_lights_up_and_faces_at_rest():
    beats = staged("# One\n\nANN\nHi.\n\nANN smiles. Blackout.\n\nCurtain.\n\n# Two\n\nANN\nAgain.").beats
    assert ("emotion", ("neutral",)) in [(cue.verb, cue.args) for cue in beats[3].cues]
    assert [(cue.verb, *cue.args) for cue in beats[4].cues if not cue.role] == [("curtain", "open"), ("light", "warm")]


def test_a_scene_opens_uncrowded_with_its_sitters_seated():
    names = [f"GUEST {letter}" for letter in "ABCDEFG"]
    beats = staged("A room. GUEST A is sitting at the table.\n\n" + "".join(f"{name}\nHi.\n\n" for name in names)).beats
    places = {cue.role: cue.args for cue in beats[0].cues if cue.verb == "place"}
    assert places.pop("guest_a")[0].startswith("chair")
    spots = [complex(*args[:2]) for args in places.values()]
    assert len(spots) == 6
    assert min(abs(one - other) for one, other in itertools.combinations(spots, 2)) > 0.95


def test_sex_and_age_come_from_titles_cast_lists_and_directions():
    listed = "KIM, an old footman\nROBIN, her daughter, aged 31\n\n===\n\n"
    script = parse(f"{listed}KIM\nA.\n\nROBIN\nB.\n\nLADY X\nC.\n\nPAT\n(shaking her head) D.\n\nALL\nE.")
    people = Company(script, score(script)).people
    assert {role: one.sex for role, one in people.items()} == {
        "kim": "man",
        "robin": "woman",
        "lady_x": "woman",
        "pat": "woman",
    }
    assert (people["kim"].age > 60, people["robin"].age) == (True, 31)


WORDS = ("BEN", "she", "they", "all", "exit", "enter", "sits", "rises", "goes to", "the door", "except", "with", "of")
WORDS += ("and", ",", ".", "@", "'s")


@seed(3)
@settings(max_examples=40, deadline=None)
@given(st.lists(st.sampled_from(WORDS)))
@pytest.mark.once
def test_any_direction_gives_cues_that_can_be_read(words):
    assert not staged(f"{CAST}Then {' '.join(words)}\n\nBEN\n({' '.join(words)}) So.").problems


def test_nine_in_ten_of_the_moves_in_trifles_become_cues(shared_data):
    blocked = staged(importing.read(shared_data / trifles_moves.FILE, "Trifles").text)
    right, extra = trifles_moves.compare(blocked, shared_data)
    assert right >= 0.9 * len(trifles_moves.MOVES)
    assert extra <= 2
    assert not speak_off_stage(blocked)


@pytest.mark.parametrize("play", ["earnest_844.txt", "midsummer_1514.txt"])
@pytest.mark.once
def test_nobody_speaks_from_off_the_stage(shared_data, play):
    blocked = staged(importing.read(shared_data / "plays" / play).text)
    assert not blocked.problems
    assert not speak_off_stage(blocked)


def test_first_names_tell_a_sex_when_nothing_else_does():
    names = {"JACK": "man", "JOSHUA": "man", "PRIYA": "woman", "MARY JAMES": "woman", "MRS JACK": "woman", "ALEX": ""}
    script = parse("".join(f"{name}\nHello.\n\n" for name in names))
    assert [person.sex for person in Company(script, score(script)).people.values()] == list(names.values())


def test_chairs_are_counted_and_a_prop_lies_on_the_desk():
    script = parse(f"!A desk and three chairs.\n\n{CAST}Ben picks up the letter.")
    (one,) = sets.group(follow(score(script), Company(script, score(script))))
    sizes = {name: model.size for name, model in MODELS.items()}
    desk, *chairs, letter = sets.furnish(sets.wanted(one), sets.seats_needed(one), ROOM, sizes)
    assert [chair.model for chair in chairs] == ["chair"] * 3
    assert letter.level == desk.size[2]
    assert abs(letter.at - desk.at) < desk.size[1] / 2
