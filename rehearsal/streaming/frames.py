"""Frames as a client has them, and the snapshot for a moment between them."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ...animations import quat
from ...animations.easing import ease
from ...animations.face import UNITS
from ...animations.gait.footwork import wrapped
from ...animations.quat import Array, Z
from ...animations.skeleton import JOINTS
from ...storyboards.bundle import Bundle
from .. import snapshot
from ..world import STEP
from . import channels
from .channels import CLOCK_TURN, DETAIL, EXACT, KINDS, OUTLINE
from .postures import from_turns
from .strands import Follower

_FADE = 6  # frames in which an actor who comes into view gets its detail
_FEET_OF_THE_SEATED = -0.45  # leg lengths, where there is no detail to say
_SMOOTH = {kind: np.array([channel is not EXACT for channel in own]) for kind, own in KINDS.items()}
_FADING = np.ones(len(KINDS["detail"]), bool)
_FADING[DETAIL.columns["gaze"]] = False
_TURNS = 3 * len(JOINTS)


class Stage:
    """What stays the same from frame to frame while the bundle does."""

    def __init__(self, bundle: Bundle) -> None:
        self.bundle, self.company = bundle, channels.Company.of(bundle)
        self.leg = np.array([role.body.leg_length for role in bundle.roles])
        self.layouts = [snapshot.layout(bundle)]


@dataclass(eq=False)
class Frame:
    number: int
    stage: Stage
    time: float
    outline: Array
    detail: Array
    shown: Array  # (cast,), how fully each actor has its detail
    props: Array
    tracks: dict[int, Array]  # by the actor's row; quaternions, then the weights


class Decoder:
    """From one key frame to the next."""

    def __init__(self, company: channels.Company) -> None:
        self._numbers = company.strands()
        self._follower = Follower([KINDS[kind] for kind, own in self._numbers.items() for _ in own])
        self._last: Frame | None = None

    def frame(self, number: int, stage: Stage, chunks: bytes) -> Frame:
        strands, last, cast = self._follower.follow(chunks), self._last, len(stage.leg)

        def all_of(kind: str) -> Array:
            rows = [strands[number] for number in self._numbers[kind]]
            return np.array(rows).reshape(len(rows), len(KINDS[kind]))

        outline, ((steps, turns),) = all_of("outline"), all_of("clock")
        detail = last.detail.copy() if last else np.zeros((cast, len(KINDS["detail"])))
        seen, tracks = np.zeros(cast), {}
        for strand, values in strands.items():
            if strand < cast:
                detail[strand], seen[strand] = values, 1.0
            elif 0 <= (row := strand - self._numbers["track"].start) < cast:
                tracks[row] = np.append(from_turns(values[:_TURNS].reshape(-1, 3)), values[_TURNS:])
        shown = seen
        if last:
            fading = np.clip(last.shown + (2 * seen - 1) / _FADE, 0.0, 1.0)
            shown = np.where(outline[:, -1] == last.outline[:, -1], fading, seen)
        time = (turns * CLOCK_TURN + steps) * STEP
        self._last = Frame(number, stage, time, outline, detail, shown, all_of("prop"), tracks)
        return self._last


def shares(offset: Any) -> tuple[Any, Any]:
    """What the frames before and after count for, at up to half a frame from the nearest.

    This is a quadratic B-spline. It has no corners, and never overshoots, so a foot stops where it was put.
    """
    return (0.5 - offset) ** 2 / 2, (0.5 + offset) ** 2 / 2


def between(earlier: Frame, nearest: Frame, later: Frame, offset: float) -> Array:
    """A record like those of `snapshot.restore`, but with the server's numbers for its clips."""
    stage, time = nearest.stage, nearest.time
    outline, detail, props, shown = (
        part.copy() for part in (nearest.outline, nearest.detail, nearest.props, nearest.shown)
    )
    tracks = {row: values.copy() for row, values in nearest.tracks.items()}
    for other, share in zip((earlier, later), shares(offset)):
        time += share * (other.time - nearest.time)
        if other.stage.company != stage.company:
            continue
        joined = share * (other.outline[:, -1] == nearest.outline[:, -1])
        outline += (other.outline - nearest.outline) * joined[:, None] * _SMOOTH["outline"]
        shown += (other.shown - nearest.shown) * joined
        detail += (other.detail - nearest.detail) * (joined * (other.shown > 0) * (nearest.shown > 0))[:, None]
        props += (other.props - nearest.props) * share * (other.props[:, -1:] == nearest.props[:, -1:])
        for row in tracks.keys() & other.tracks.keys():
            theirs, ours = other.tracks[row].copy(), nearest.tracks[row]
            turns = theirs[: 4 * len(JOINTS)].reshape(-1, 4)
            turns *= np.sign(quat.dot(turns, ours[: turns.size].reshape(-1, 4)))
            tracks[row] += share * (theirs - ours)

    while len(stage.layouts) <= len(tracks):
        stage.layouts.append(snapshot.layout(stage.bundle, len(stage.layouts)))
    record = np.zeros(1, stage.layouts[len(tracks)])[0]
    record["time"], shown = time, ease(shown)
    _write_actors(record["actors"], outline, detail, shown, stage.leg)
    _write_props(record["props"], props)
    for slot, (row, values) in enumerate(tracks.items()):
        turns, face, weights = np.split(values, np.cumsum([4 * len(JOINTS), len(UNITS)]))
        weights = np.clip(weights, 0.0, 1.0) * shown[row]
        record["tracks"][slot] = (row + 1, turns.reshape(-1, 4), weights[:-1], np.clip(face, 0.0, 1.0), weights[-1])
    return record


def _write_actors(actors: Array, outline: Array, detail: Array, shown: Array, leg: Array) -> None:
    heading = outline[:, OUTLINE.columns["heading"].start].copy()
    channels.feet_in_own_view(detail, outline[:, OUTLINE.columns["position"]], heading, leg)
    detail *= np.where(_FADING, shown[:, None], 1.0)
    for name, most in (("lips", 255.0), ("foot_lift", np.inf)):
        detail[:, DETAIL.columns[name]] = np.clip(detail[:, DETAIL.columns[name]], 0.0, most)
    OUTLINE.write(outline, actors)
    DETAIL.write(detail, actors)
    actors["heading"], actors["seated"] = wrapped(heading), np.clip(actors["seated"], 0.0, 1.0)
    actors["feet"][..., 1] += ((1 - shown) * actors["seated"] * _FEET_OF_THE_SEATED * leg)[:, None]


def _write_props(props: Array, values: Array) -> None:
    rotations = values[:, 3:7]
    heading = wrapped(2 * np.arctan2(rotations[:, 3], rotations[:, 0]))
    props["position"], props["heading"], props["growth"] = values[:, :3], heading, np.clip(values[:, 7:10], -20, 20)
    props["tilt"] = quat.to_vector(quat.multiply(quat.about(Z, -heading), rotations))
