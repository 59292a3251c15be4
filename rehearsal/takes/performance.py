"""A take as poses, at any times. Nothing is simulated again: poses follow from the recorded state."""

from dataclasses import dataclass

import numpy as np

from ...animations import quat
from ...animations.body import Body, stack
from ...animations.motion import perform
from ...animations.pose import Pose
from ...animations.quat import Array
from ...animations.state import ACTOR, PROP, as_current
from ...animations.tracking import TRACK
from ...storyboards.names import known
from ..world import STEPS_PER_SECOND
from .reading import Take

_JUMP = 0.25  # metres in one step
_ROWS_AT_ONCE = 1024  # bounds the memory of a long take, and stays in the processor's cache


@dataclass(frozen=True, eq=False)
class Performance:
    """One role, with a row for each time asked for."""

    body: Body
    pose: Pose
    state: Array  # its `held` counts in the order of prop_names


def prop_names(take: Take) -> list[str]:
    return list(dict.fromkeys(slug for stretch in take.stretches for slug in stretch.bundle.plan.of_kind("prop")))


def performance(take: Take, role: str, times: Array, body: Body | None = None) -> Performance:
    """On the recorded body, unless given another. A role that is out of the cast for a while holds still."""
    role = known("role", role, take.roles)
    props = prop_names(take)
    steps, clocks, states, bodies = [], [], [], []
    tracked, tracks, count = [], [], 0  # which states have a track, and those tracks
    for stretch in take.stretches:
        for row, cast in enumerate(stretch.bundle.roles):
            if cast.slug == role:
                state = as_current(stretch.snapshots["actors"][:, row], ACTOR).copy()
                numbers = np.array([0, *(props.index(slug) + 1 for slug in stretch.bundle.plan.of_kind("prop"))])
                state["held"] = numbers[state["held"]]
                steps.append(stretch.first_step + np.arange(len(state)))
                clocks.append(stretch.snapshots["time"])
                states.append(state)
                if "tracks" in (stretch.snapshots.dtype.names or ()):
                    at, slots = np.nonzero(stretch.snapshots["tracks"]["actor"] == row + 1)
                    tracked.append(count + at)
                    tracks.append(as_current(stretch.snapshots["tracks"][at, slots], TRACK))
                count += len(state)
                bodies.append(cast.body)
    body = body or bodies[-1]
    clock, state = np.concatenate(clocks), np.concatenate(states)
    place = _place(times, np.concatenate(steps))
    before = place.astype(int)
    track, track_of = np.concatenate([np.zeros(1, TRACK), *tracks]), np.zeros(len(state), int)
    if tracked:
        track_of[np.concatenate(tracked)] = np.arange(1, len(track))

    def poses(at: Array) -> Pose:
        return _poses(state[at], clock[at], track, track_of[at], body, take)

    pose = poses(before)
    between = np.flatnonzero(place > before)
    # One who is placed somewhere at once is never half way there.
    between = between[
        np.abs(state["position"][before[between] + 1] - state["position"][before[between]]).max(axis=1, initial=0)
        < _JUMP
    ]
    if len(between):
        later = poses(before[between] + 1)
        weight = (place - before)[between, None]
        pose.rotations[between] = quat.blend(pose.rotations[between], later.rotations, weight)
        pose.root[between] += (later.root - pose.root[between]) * weight
        pose.face[between] += (later.face - pose.face[between]) * weight
    return Performance(body, pose, state[before])


def resting_places(take: Take, prop: str, times: Array) -> Array:
    """Where a prop lies, or last lay, at each time (see state.PROP)."""
    steps, places = [], []
    for stretch in take.stretches:
        if prop in (slugs := list(stretch.bundle.plan.of_kind("prop"))):
            steps.append(stretch.first_step + np.arange(len(stretch.snapshots)))
            places.append(as_current(stretch.snapshots["props"][:, slugs.index(prop)], PROP))
    return np.concatenate(places)[_place(times, np.concatenate(steps)).astype(int)]


def _place(times: Array, steps: Array) -> Array:
    """Each time as a fractional index into `steps`."""
    return np.interp(np.round(times * STEPS_PER_SECOND, 4), steps, np.arange(len(steps)))


def _poses(state: Array, clock: Array, tracks: Array, track_of: Array, body: Body, take: Take) -> Pose:
    """`track_of` has each row's place in `tracks`, or 0 for none."""
    bodies = stack([body]).rows(np.zeros(min(len(state), _ROWS_AT_ONCE), dtype=int))
    parts = []
    for start in range(0, len(state), _ROWS_AT_ONCE):
        rows = slice(start, start + _ROWS_AT_ONCE)
        tracked = np.flatnonzero(track_of[rows])
        own = tracks[track_of[rows][tracked]]
        own["actor"] = tracked + 1
        parts.append(perform(state[rows], clock[rows], bodies.rows(slice(len(state[rows]))), take.clips, own))
    return Pose(*(np.concatenate([getattr(part, name) for part in parts]) for name in ("rotations", "root", "face")))
