"""What performers did in a take, as cues on the lines where they did it."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Collection, Generator, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from ...errors import TheaterError
from ...storyboards.blocking.editing import Edit
from ...storyboards.blocking.model import ERRANDS, Cue, Score
from ...storyboards.blocking.moves import walk_to
from ...storyboards.blocking.syntax import ROLE_VERBS
from ...storyboards.ground_plan import point
from ...storyboards.names import slug
from ...storyboards.speech import word_times
from ..world import STEP, STEPS_PER_SECOND, Event
from .following import JUMPS, Said, followed, said_in
from .reading import events_where, opened
from .reel import Reel

VERBS = tuple(verb for verb in ROLE_VERBS if verb not in ("say", "place", "available"))
_STEERING = ("walk", "hips")
_GLIMPSE = 20  # steps between two looks at who is walking
_WALKING = 0.1  # metres a second
_SHORTEST_WALK = 0.4  # metres
_REST = 0.7  # seconds that end a walk
_DITHERING = 0.5  # seconds within which a second errand or emotion takes the place of the first
_NEARBY = 2  # beats within which a cue that the script has already is the same one

Placed = list[tuple[int, Cue]]  # each on its beat


def cues_in(path: Path, score: Score, roles: Collection[str]) -> Generator[float, None, tuple[Placed, range]]:
    """Yields its progress. Returns the cues between the take's trim marks, and the beats that the take covers."""
    reel = Reel(path)
    start, end = reel.kept[0] * STEP, reel.kept[-1] * STEP
    lines = [one for one in followed(said_in(reel.cues()), score) if one.beat >= 0 and one.end > start]
    lines = [one for one in lines if one.start <= end]
    if not lines:
        raise TheaterError("No line of this script is spoken in the take, so its moves have no place. Choose another.")
    with opened(path) as database:
        given = f"source = 'performer' AND verb IN ({','.join('?' * len(VERBS))})"
        condition = f"time BETWEEN ? AND ? AND (verb IN ('place', ?, ?) OR {given})"
        events = events_where(database, condition, start, end, *JUMPS, *VERBS)
    openings = [event.time for event in events if event.verb not in VERBS]
    deeds = [event for event in events if event.verb in VERBS and event.role in roles]
    deeds += yield from _walks(reel, roles)
    final, undone = _last_time_through(lines, [event.time for event in events if event.verb in JUMPS])
    kept = [deed for deed in _decided(sorted(deeds)) if not any(a <= deed.time < b for a, b in undone)]
    placed = [_placed(deed, final, score, openings) for deed in kept]
    return list(dict.fromkeys(placed)), range(min(one.beat for one in final), max(one.beat for one in final) + 1)


def write(edit: Edit, score: Score, cues: Placed, beats: range, replacing: Collection[str] = ()) -> tuple[int, int]:
    """Returns how many were added and removed. Only the roles in `replacing` lose cues, on those beats."""
    own = {at: [cue for cue in score.beats[at].cues if cue.role and cue.verb in VERBS] for at in beats}
    gone = {at: [cue for cue in cues if cue.role in replacing] for at, cues in own.items()}
    unmatched = [
        (at, *_deed(cue))
        for at in range(max(beats.start - _NEARBY, 0), min(beats.stop + _NEARBY, len(score.beats)))
        for cue in score.beats[at].cues
        if cue not in gone.get(at, ())
    ]
    new: dict[int, list[Cue]] = defaultdict(list)
    for at, cue in cues:
        near = ((at + offset, *_deed(cue)) for offset in sorted(range(-_NEARBY, _NEARBY + 1), key=abs))
        if same := next(filter(unmatched.__contains__, near), None):
            unmatched.remove(same)
        else:
            new[at].append(cue)
    for at in beats:
        edit.replace(score.beats[at], dict.fromkeys(gone[at], ()))
        edit.add(score.beats[at], new[at])
    return sum(map(len, new.values())), sum(map(len, gone.values()))


def _last_time_through(lines: list[Said], jumps: list[float]) -> tuple[list[Said], list[tuple[float, float]]]:
    """Without the lines that the director went back over, and from when to when those were played."""
    final: list[Said] = []
    undone = []
    for line in lines:
        jumped = [time for time in jumps if final and final[-1].start < time <= line.start]
        if jumped and final[-1].beat >= line.beat:
            final = [one for one in final if one.beat < line.beat]
            undone.append((final[-1].end if final else 0.0, jumped[-1]))
        final.append(line)
    return final, undone


def _deed(cue: Cue) -> tuple[object, ...]:
    return cue.role, cue.verb, cue.args


def _decided(deeds: list[Event]) -> Iterator[Event]:
    """Less what was at once thought better of, as on a fader's way to its value."""
    following: dict[tuple[str, str], float] = {}
    kept = []
    for deed in reversed(deeds):
        kind = deed.role, "errand" if deed.verb in ERRANDS else deed.verb
        if deed.verb == "gesture" or following.get(kind, float("inf")) - deed.time > _DITHERING:
            kept.append(deed)
        following[kind] = deed.time
    return reversed(kept)


def _walks(reel: Reel, roles: Collection[str]) -> Generator[float, None, list[Event]]:
    """A walk by pad, keys or device becomes a move to where it ended."""
    walks: list[Event] = []
    steered: set[str] = set()
    under_way: dict[str, tuple[float, complex, float]] = {}  # since when, from where, and when it last moved
    for step in [*reel.kept[::_GLIMPSE], reel.kept[-1]]:
        now, sent = step * STEP, set[str]()
        if (step - reel.kept[0]) % (10 * STEPS_PER_SECOND) == 0:
            yield (step - reel.kept[0]) / len(reel.kept)
        for event in reel.events(range(max(step - _GLIMPSE + 1, reel.kept[0]), step + 1)):
            if event.role in roles and event.verb in _STEERING:
                steered.add(event.role)
            elif event.verb in ERRANDS or event.verb == "place":
                sent.add(event.role)
        steered -= sent
        for role in sent:
            under_way.pop(role, None)  # the errand says where it was all leading
        if not steered:
            continue
        bundle, snapshot = reel.at(step)
        for cast, actor in zip(bundle.roles, snapshot["actors"]):
            role, at = cast.slug, point(actor["position"])
            if role in steered and actor["speed"] > _WALKING:
                under_way[role] = (*under_way.get(role, (max(now - _GLIMPSE * STEP / 2, 0.0), at))[:2], now)
            if role in under_way and (now - under_way[role][2] > _REST or step == reel.kept[-1]):
                began, origin, _ = under_way.pop(role)
                if abs(at - origin) > _SHORTEST_WALK:
                    walks.append(Event(began, role, *walk_to(at, bundle.plan), "performer"))
    return walks


def _placed(deed: Event, lines: Sequence[Said], score: Score, openings: Sequence[float]) -> tuple[int, Cue]:
    args = tuple(slug(arg) if isinstance(arg, str) else round(arg, 2) for arg in deed.args)
    cue, at = Cue(deed.role, deed.verb, args), bisect_right(lines, deed.time, key=lambda line: line.start)
    last, coming = lines[at - 1] if at else None, lines[at] if at < len(lines) else None
    if last and deed.time < last.end:
        word = (
            last.word + max(bisect_right(word_times(last.text, last.end - last.start), deed.time - last.start), 1) - 1
        )
        return last.beat, replace(cue, place="word", word=word) if word else replace(
            cue, meanwhile=deed.verb in ERRANDS
        )
    if coming and last and score.beats[coming.beat].scene != score.beats[last.beat].scene:
        coming = coming if any(last.start < time <= deed.time for time in openings) else None
    if coming:
        return coming.beat, replace(cue, place="word", word=coming.word) if coming.word else cue
    return lines[at - 1].beat, replace(cue, place="after")
