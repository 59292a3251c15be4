"""What a performer is told: the role's palette, its place in the script, and what its actor is doing.

The web controller, OSC feedback and the generated layouts all come from here.
"""

import math
import re
from bisect import bisect_left
from collections import Counter, defaultdict
from dataclasses import dataclass, replace

from ..animations.gestures import library
from ..storyboards.blocking.model import ERRANDS, Cue, Score
from ..storyboards.blocking.staging.people import COLLECTIVE
from ..storyboards.blocking.syntax import written_arguments
from ..storyboards.bundle import Bundle
from ..storyboards.commands import VERBS, Value
from ..storyboards.names import slug, title
from .movement import paths
from .world import World

PALETTE_SIZE = 8  # Edlinger's performers could manage no more
_EVERYDAY = ("wave", "nod", "shake_head", "shrug", "point", "laugh", "think", "bow")
_JUDGING = ("applaud", "thumbs_up", "thumbs_down", "nod", "shake_head", "laugh", "think", "yawn")
_JUDGE = re.compile(r"(evaluator|juror)(_\d+)?|judge_\d+")
_MOST_BUSINESS = 5
_ERRAND_MEMORY = 6  # beats
_PHRASES = {"goto": "go to", "sit": "sit on", "use": "pick up", "look": "look at", "enter": "enter by"}
_PHRASES |= {"exit": "exit by", "give": "give to", "put": "put it down", "emotion": "feel", "gait": "walk:"}
_PHRASES |= {"release": "relax", "approach": "go up to"}

Business = tuple[str, str, tuple[Value, ...]]  # a label, and the verb and values that do it


@dataclass(frozen=True)
class Feedback:
    beat: int  # of my next line; -1 with none
    line: str
    cue_by: str  # who speaks the line before it
    cue: str
    lines_to_go: int
    my_turn: bool
    scoring: bool  # the script wants my cards now
    notes: tuple[str, ...]
    business: tuple[Business, ...]  # my cues around here, which a performer carries out unaided
    doing: str
    gesture: str
    progress: float  # of the gesture, from 0 to 1
    seconds_left: float  # of what `doing` names; 0 if unknown
    holds: bool  # the gesture lasts until released
    speaking: bool
    emotion: str
    seated: bool
    carrying: bool
    cards: int  # -1 with none up


class _Parts:
    """A score, indexed by role."""

    def __init__(self, score: Score) -> None:
        self.score = score
        self.speeches = [at for at, beat in enumerate(score.beats) if beat.roles]
        self.lines: dict[str, list[int]] = defaultdict(list)
        self.gestures: dict[str, Counter[str]] = defaultdict(Counter)
        self.judges: set[str] = set()
        for at, beat in enumerate(score.beats):
            for role in beat.roles:
                self.lines[role].append(at)
            for cue in beat.cues:
                if cue.verb == "gesture":
                    self.gestures[cue.role][slug(str(cue.args[0]))] += 1
                elif cue.verb == "cards":
                    self.judges.add(cue.role)


_newest = [_Parts(Score())]


def _parts(bundle: Bundle) -> _Parts:
    if _newest[0].score is not bundle.score:
        _newest[0] = _Parts(bundle.score)
    return _newest[0]


def is_judge(bundle: Bundle, role: str) -> bool:
    return role in _parts(bundle).judges or bool(_JUDGE.fullmatch(role))


def line_count(bundle: Bundle, role: str) -> int:
    return len(_parts(bundle).lines[role])


def palette(bundle: Bundle, role: str) -> list[str]:
    """The role's most cued gestures in the order of the play; then the director's own; then everyday ones."""
    playable = bundle.gestures.keys() | bundle.variants.keys() | library.GESTURES.keys()
    cued = Counter({name: count for name, count in _parts(bundle).gestures[role].items() if name in playable})
    kept = dict(cued.most_common(PALETTE_SIZE))
    grouped = {name for names in bundle.variants.values() for name in names}
    own = [*bundle.variants, *(name for name in bundle.gestures if name not in grouped)]
    names = [*filter(kept.__contains__, cued), *own, *(_JUDGING if is_judge(bundle, role) else _EVERYDAY)]
    return list(dict.fromkeys(names))[:PALETTE_SIZE]


def gesture_title(bundle: Bundle, name: str) -> str:
    return library.GESTURES[name].title if name in library.GESTURES and name not in bundle.gestures else title(name)


def feedback(world: World, role: str) -> Feedback:
    parts, beats, actor = _parts(world.bundle), world.bundle.score.beats, world.actors[world.rows[role]]
    upcoming = world.prompter.next_line("")
    said = len(parts.speeches) if upcoming is None else bisect_left(parts.speeches, upcoming)
    own = parts.lines[role]
    mine = None if upcoming is None else next(iter(own[bisect_left(own, upcoming) :]), None)
    order = 0 if mine is None else bisect_left(parts.speeches, mine)
    cue = beats[parts.speeches[order - 1]] if order else None

    # The play does not wait for a performer's business, so that stays in view until another line has gone by.
    near = range(parts.speeches[said - 2] + 1 if said > 1 else 0, len(beats) if upcoming is None else upcoming + 1)
    cues = [(at, one) for at in near for one in beats[at].cues if one.role == role and one.verb in VERBS]
    # An entrance or a seat that was missed still matters at my next line.
    spoken = bisect_left(own, near.stop - 1)
    since = max(near.start - _ERRAND_MEMORY, own[spoken - 1] + 1 if spoken else 0)
    missed = [
        one for beat in beats[since : near.start] for one in beat.cues if one.role == role and one.verb in ERRANDS
    ]
    business = [*missed[-1:], *(one for _, one in cues if one.verb != "cards")]
    # A recorded actor takes a prop when they took it before, from whoever has brought it.
    business = [
        replace(one, verb="approach") if one.verb == "give" and one.args[0] in world.recorded else one
        for one in business
    ]
    noted = dict.fromkeys([*near, *([] if mine is None else [mine])])
    notes = [
        note.text for at in noted for note in beats[at].notes if note.role == role or (at == mine and not note.role)
    ]
    notes += [f"({text})" for _, text in (() if mine is None else beats[mine].directions)]
    if upcoming is not None and (together := next(filter(COLLECTIVE.fullmatch, beats[upcoming].roles), "")):
        notes.append(f"{title(together)}: {beats[upcoming].text}")
    if role in world.recorded:
        business, notes = [], ["The recording plays this role. Watch, or choose another in the menu."]

    playing = world.gesturing.newest(role)
    holds = bool(playing and math.isinf(playing.left) and playing.lasts)
    left = playing.left if playing and math.isfinite(playing.left) else 0.0
    elapsed = world.time - playing.start if playing else 0.0
    doing, seconds = (gesture_title(world.bundle, playing.name), left) if playing else _activity(world, role)
    return Feedback(
        beat=-1 if mine is None else mine,
        line="" if mine is None else beats[mine].text,
        cue_by=" & ".join(_name(world, speaker) for speaker in cue.roles) if cue else "",
        cue=cue.text if cue else "",
        lines_to_go=max(order - said, 0),
        my_turn=mine is not None and mine == upcoming and _is_due(world, role),
        scoring=not actor["cards"] and any(one.verb == "cards" and at < world.prompter.place for at, one in cues),
        notes=tuple(notes),
        business=tuple(dict.fromkeys(_business(world.bundle, one) for one in business))[-_MOST_BUSINESS:],
        doing=doing,
        gesture=playing.name if playing else "",
        progress=1.0 if holds else round(elapsed / (elapsed + left), 2) if left else 0.0,
        seconds_left=round(seconds, 1),
        holds=holds,
        speaking=world.speech.speaks_for(role) > 0,
        emotion=world.expression.emotion_of(role),
        seated=bool(actor["seated"] > 0.5),
        carrying=bool(actor["held"].any()),
        cards=int(actor["cards"]) - 1,
    )


def _is_due(world: World, role: str) -> bool:
    """With the play standing by, a company runs its lines by itself, each when the one before has ended."""
    if world.redo:
        return role in world.redo.awaited()
    if world.prompter.running:
        return role in world.prompter.status()["waiting_for"]
    return not any(map(world.speech.speaks_for, world.rows))


def _name(world: World, role: str) -> str:
    return world.bundle.roles[world.rows[role]].name if role in world.rows else title(role)


def _business(bundle: Bundle, cue: Cue) -> Business:
    if cue.verb == "gesture":
        label = " with ".join([gesture_title(bundle, slug(str(cue.args[0]))), *map(title, map(str, cue.args[1:]))])
    elif cue.verb == "move":
        label = "Go to my place"
    elif named := next((role.name for role in bundle.roles if cue.args == (role.slug,)), ""):
        label = f"{_PHRASES.get(cue.verb, cue.verb)} {named}"
    else:
        label = f"{_PHRASES.get(cue.verb, cue.verb)} {written_arguments(cue.verb, cue.args)}".replace("_", " ").strip()
    return label[0].upper() + label[1:], cue.verb, cue.args


def _activity(world: World, role: str) -> tuple[str, float]:
    mover = world.movement.scene.movers[role]
    if mover.perch and mover.perch.progress != mover.perch.sitting:
        return ("Sitting down" if mover.perch.sitting else "Getting up"), 0.0
    if abs(mover.velocity) > 0.1:
        return "Walking", math.ceil(paths.length(mover.at, mover.route) / mover.cruise) if mover.route else 0.0
    if seconds := world.speech.speaks_for(role):
        return "Speaking", math.ceil(seconds)
    return ("Seated" if mover.seated else "Standing" if world.wings.on_stage(role) else "Off stage"), 0.0
