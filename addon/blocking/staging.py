"""Stage This Play: a cast, a stage, its sets and a first blocking. Whatever the director has made already is kept."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

import bpy

from ...animations.progress import Work, between
from ...errors import TheaterError
from ...rehearsal.playing.check import check
from ...storyboards.blocking.model import ERRANDS, Cue, Score
from ...storyboards.blocking.staging import sets
from ...storyboards.blocking.staging.drafting import Draft, is_blocked
from ...storyboards.blocking.staging.people import Company, Person, plain
from ...storyboards.blocking.staging.places import thing_named
from ...storyboards.blocking.staging.plot import follow
from ...storyboards.ground_plan import GroundPlan
from ...storyboards.names import slug
from ..bundling import LARGEST_CAST
from ..cast.actors import add_actor
from ..cast.properties import actors, actors_by_role, parts_of
from ..playing import settings
from ..playing.plays import walkthrough_of
from ..production import identify
from ..scripts import script_of, text_of
from ..stage import curtain, parts
from ..stage.building import build_stage, venue_of
from ..stage.catalogue import MODELS
from ..stage.furniture import add_piece
from . import picture, revisions, scores, wings

_TRIES = ((0.7, 0.9), (0.9, 0.95), (0.95, 1.0))  # the first has the whole play to mark through
_COSTUMES: tuple[tuple[str, dict[str, object]], ...] = (
    ("king|queen|duke|duchess|roi|reine|judge|friar|priest|wizard|witch|fairy|ghost", {"top": "ROBE"}),
    ("mrs|miss|lady|madame|mere|widow", {"bottom": "LONG_SKIRT"}),
    ("maid|cook|waitress|nurse", {"apron": True}),
    ("butler|waiter|barman|valet|footman|sheriff", {"top": "WAISTCOAT"}),
    ("attorney|lawyer|inspector|doctor|dr|lord|sir|manager|mayor", {"top": "SUIT"}),
)
_IN_FULL_DETAIL = 16  # the roles with most to say; the others are simple figures, which cost far less


def stage_play(scene: bpy.types.Scene) -> Iterator[float]:
    """Yields the share that is done. Stopped half way, it carries on from there the next time."""
    text_of(scene)
    revisions.settle(scene)
    script, score = script_of(scene), scores.score_of(scene)
    company = Company(script, score)
    if not company.people:
        raise TheaterError("This script has no dialogue. Put a name in capitals, and its line below it.")
    if len(company.people) > LARGEST_CAST:
        raise TheaterError(f"This script has over {LARGEST_CAST} roles. Import one play, or merge some roles.")
    identify(scene)
    picture.put_away(scene)
    cast = actors_by_role(scene)
    people = sorted(company.people.values(), key=lambda person: -script.roles[person.slug].speeches)
    made: list[bpy.types.Object] = []
    try:
        for rank, person in enumerate(people):
            if person.slug not in cast:
                actor = _cast(scene, person, rank)
                # Blender goes through everything that is visible each time that it makes a skeleton.
                for thing in (actor, *parts_of(actor).values()):
                    thing.hide_viewport = True
                    made.append(thing)
                yield 0.5 * rank / len(people)
    finally:
        for thing in made:
            thing.hide_viewport = False

    if not parts.built(scene):
        build_stage(scene)
    scene.view_layers[0].update()
    yield 0.5
    plots = follow(score, company)
    stage_sets = sets.group(plots)
    bare = [one for one in stage_sets if not any(is_blocked(score, plot) for plot in one.plots)]
    _furnish(scene, "", sets.openings(bare), 0)
    for number, stage_set in enumerate(bare):
        name = _setting_of(stage_set) if len(stage_sets) > 1 else ""
        _furnish(scene, name, sets.wanted(stage_set), sets.seats_needed(stage_set))
        yield 0.5 + 0.1 * number / len(bare)
    drafted = yield from between(0.6, 0.7, _block(scene, score, stage_sets, company))
    for start, end in _TRIES:
        if not (yield from between(start, end, _give_way(scene, drafted))):
            break
    first = next(number for number, beat in enumerate(score.beats) if beat.roles)
    scene.theater_blocking.line = first


def cues_from_directions(scene: bpy.types.Scene, number: int) -> list[Cue]:
    """What staging would give one line, such as a new one in a scene that is blocked, less what it has already."""
    score = scores.score_of(scene)
    beat, bare = score.beats[number], replace(score, beats=tuple(replace(beat, cues=()) for beat in score.beats))
    plot = follow(bare, Company(script_of(scene), bare))[beat.scene]
    walk = walkthrough_of(scene)
    drafted = Draft(bare, plot, walk.plan(walk.after(number)), (), {}).cues[number]
    given = {(cue.role, cue.verb) for cue in beat.cues}
    if not plot.deeds[number] or not (cues := [cue for cue in drafted if (cue.role, cue.verb) not in given]):
        raise TheaterError("This line's directions give no new cue. Press Cue to add one yourself.")
    return cues


def _cast(scene: bpy.types.Scene, person: Person, rank: int) -> bpy.types.Object:
    look: dict[str, object] = {"detail": "FULL" if rank < _IN_FULL_DETAIL else "SIMPLE"}
    look |= {"sex": float(person.sex == "man")} if person.sex else {}
    look |= {"age": person.age} if person.age else {}
    look |= next((costume for words, costume in _COSTUMES if re.search(rf"\b(?:{words})\b", plain(person.name))), {})
    # A role may be called Wall or Light. Its actor must still have a name that gives the role's slug.
    name = next(name for dots in range(99) if (name := person.name + "." * dots) not in bpy.data.objects)
    actor = add_actor(name, **look)
    actor.location = wings.waiting_place(scene, rank)
    return actor


def _setting_of(stage_set: sets.StageSet) -> str:
    return stage_set.plots[0].scene.slug


def _furnish(scene: bpy.types.Scene, name: str, wanted: dict[str, str], seats: int) -> None:
    """Adds what is missing from the setting of that name, or else from every setting."""
    if name:
        settings.add(scene, name)
    plan = settings.plan_of(scene, name)
    there = {thing_named(piece.slug) for piece in plan.pieces}
    there |= {"Door", "Outer Door"} if there & {"Door", "Outer Door"} else set()
    things = {thing: side for thing, side in wanted.items() if thing not in there}
    seats -= len(plan.of_kind("seat"))
    sizes = {model: entry.size for model, entry in MODELS.items()}
    pieces = []
    for one in sets.furnish(things, seats, _room(scene, plan), sizes):
        pieces.append(
            add_piece(scene, one.model, one.name, (one.at.real, one.at.imag, one.level), one.heading, one.size)
        )
    if name:
        settings.assign(scene, name, pieces)
    scene.view_layers[0].update()


def _room(scene: bpy.types.Scene, plan: GroundPlan) -> sets.Room:
    venue, built = venue_of(scene), set(parts.built(scene).values())
    own = {slug(thing.name) for thing in scene.objects if thing not in built}
    taken = tuple(
        (piece.centre, max(piece.size[:2]) / 2) for piece in plan.pieces if piece.slug in own and piece.kind != "mark"
    )
    has_walls = venue.kind != "ROUND" and venue.sides == "WALLS"
    doorways = {
        side: (way.centre, way.heading)
        for side in ("left", "right")
        if has_walls and (way := plan.of_kind("entrance").get(f"wing_up_{side}"))
        if all(abs(way.centre - at) > 0.5 for at, _ in taken)
    }
    thresholds = tuple(way.before(0.6) for way in plan.of_kind("entrance").values())
    shrink = 0.7 if venue.kind == "ROUND" else 1.0
    back = 2 * venue.half_width(venue.back)
    return sets.Room(back * shrink, venue.width * shrink, venue.depth * shrink, has_walls, doorways, thresholds, taken)


def _block(scene: bpy.types.Scene, score: Score, stage_sets: list[sets.StageSet], company: Company) -> Work[set[int]]:
    """Returns the beats that got cues."""
    drafted: set[int] = set()
    in_order = sorted(((plot, one) for one in stage_sets for plot in one.plots), key=lambda pair: pair[0].scene.start)
    places = {slug(actor.name): complex(*actor.matrix_world.translation[:2]) for actor in actors(scene)}
    left_on = [role for role in company.people if wings.is_on_stage(scene, places[role])]
    were_at, last_set = dict[str, complex](), None
    with revisions.editing(scene) as edit:
        for plot, stage_set in in_order:
            yield plot.scene.start / len(score.beats)
            name = _setting_of(stage_set) if len(stage_sets) > 1 else ""
            if is_blocked(score, plot):
                left_on, were_at = list(company.people), {}
            else:
                draft = Draft(
                    score, plot, settings.plan_of(scene, name), left_on, were_at if stage_set is last_set else {}
                )
                if name and stage_set is not last_set:
                    draft.cues[plot.scene.start].insert(0, Cue("", "scene", (name,)))
                for number, cues in draft.cues.items():
                    edit.add(
                        score.beats[number], [cue for cue in cues if cue.verb != "curtain" or curtain.halves(scene)]
                    )
                drafted |= set(draft.cues)
                left_on, were_at = list(draft.at), draft.at
            last_set = stage_set
    return drafted


def _give_way(scene: bpy.types.Scene, drafted: set[int]) -> Work[bool]:
    """Where two would run into each other, one waits a moment. Returns whether anyone had to."""
    beats, waiting = scores.score_of(scene).beats, defaultdict[int, dict[Cue, list[Cue]]](dict)
    yield 0.0
    walk = walkthrough_of(scene)
    yield from walk.marking()
    for finding in check(walk):
        # Waiting gets nobody past an actor who stands still.
        if walk.outcome(finding.beat).clashes:
            continue
        if finding.kind == "collision" and finding.beat in drafted and not waiting[finding.beat]:
            moves = [cue for cue in beats[finding.beat].cues if cue.role in finding.roles and cue.verb in ERRANDS]
            firsts = {cue.role: cue for cue in reversed(moves)}
            if cue := max(firsts.values(), key=moves.index, default=None):
                waiting[finding.beat][cue] = [replace(cue, wait=round(cue.wait + 1.2, 1))]
    with revisions.editing(scene) as edit:
        for number, changes in waiting.items():
            edit.replace(beats[number], changes)
    return any(waiting.values())
