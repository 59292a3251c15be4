"""A walkthrough as the sheets need it."""

from collections.abc import Sequence

from ...storyboards.sheets.book import Arrow, Book, Figure, Frame
from .beats import looks
from .picture import Picture
from .walkthrough import Walkthrough

_ACTING = ("gesture", "cards")


def shots(play: Walkthrough, gestures: bool) -> list[int]:
    """For each beat, the beat whose picture it shows. A change of speaker, look or mood alone takes no new one."""
    firsts: dict[object, int] = {}
    chosen: list[int] = []
    earlier = None
    for number, beat in enumerate(play.beats):
        picture = play.after(number)
        stage = (_seen(picture), beat.roles if picture.camera == ("close_up",) else ())
        acted = tuple((cue.role, cue.args) for cue in beat.cues if gestures and cue.verb in _ACTING)
        chosen.append(firsts.setdefault((stage, acted), number) if acted or stage != earlier else chosen[-1])
        earlier = stage
    return chosen


def subjects(play: Walkthrough, chosen: Sequence[int]) -> dict[int, set[str]]:
    """For each of the `shots`, who must be in it: everyone, unless only gestures are new."""
    found: dict[int, set[str]] = {}
    for number, shot in enumerate(chosen):
        beat, picture = play.beats[number], play.after(number)
        present = [role for role, stance in picture.stances.items() if stance.on_stage]
        busy = {*beat.roles, *(cue.role for cue in beat.cues if cue.verb in _ACTING)}
        busy |= {target for role, target in looks(play.beats, number, present).items() if role in beat.roles}
        is_new = not number or _seen(picture) != _seen(play.after(number - 1))
        found.setdefault(shot, set()).update(present if is_new else busy.intersection(present))
    return found


def _seen(picture: Picture) -> object:
    stances = picture.stances.items()
    present = (
        (role, one.position, one.heading, one.seat, one.held, one.holding) for role, one in stances if one.on_stage
    )
    return (*present, *picture.props.values(), picture.setting, picture.light, picture.curtain, picture.camera)


def prompt_book(play: Walkthrough, pictures: Sequence[bytes] = (), names: dict[str, str] | None = None) -> Book:
    """`pictures` has one for each beat, or none. `names` are the script's, for speakers who have no actor."""
    bundle, timing = play.bundle, play.timing()
    frames = []
    for number in range(len(play.beats)):
        picture = play.after(number)
        figures = tuple(
            Figure(role, stance.position[:2], stance.heading, bool(stance.seat))
            for role, stance in picture.stances.items()
            if stance.on_stage
        )
        arrows = tuple(Arrow(cross.role, cross.points) for cross in play.paths(number))
        frames.append(Frame(play.plan(picture), figures, arrows, pictures[number] if pictures else b""))
    names = dict(sorted(((names or {}) | {role.slug: role.name for role in bundle.roles}).items()))
    return Book(bundle.title, bundle.score, names, frames, timing.starts, timing.total)
