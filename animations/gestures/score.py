"""A gesture's keys written out in full, for standing or sitting. None of it depends on the body."""

from functools import cache
from typing import Any

import numpy as np

from ..easing import ease
from ..face import units
from ..landmarks import CARRIERS
from ..quat import Array
from ..skeleton import INDEX, LOWER_BODY, below
from . import legs
from .intent import HANGING, ON_LAP, REST, UPRIGHT, Foot, Gesture, Hand, Key
from .spline import Spline

FPS = 30
_LEAN = np.radians(8.5)
_SETTLING = (0.3, 0.1)  # before a hold, for overshoot and for trailing parts to come to rest
_AT_REST: dict[str, Any] = {
    **dict.fromkeys(("left", "right"), REST),
    **dict.fromkeys(("left_foot", "right_foot"), Foot()),
    **dict.fromkeys(("head", "spine", "hips", "shift"), UPRIGHT),
    "close": 0.0,
    "face": {},
}
# Parts that hang from others arrive later, and the face leads: seconds behind the hips.
_LAGS = {"hips": 0.0, "wrists": 0.015, "hands": 0.06, "head": 0.03, "face": -0.04}
_SPINE_SHARES, _NECK_SHARES = np.array([0.34, 0.33, 0.33]), np.array([0.45, 0.55])
_SEATED_SHARES = np.array([0.62, 0.16, 0.05])  # of the hips' turn, which the spine makes for a sitter


class Score:
    """Arrays have a row for each key and then one for each frame, except `face`, which has only frames."""

    def __init__(self, gesture: Gesture, seated: bool, at_desk: bool) -> None:
        keys = (at_desk and gesture.at_desk) or (seated and gesture.seated) or gesture.keys
        self.seated = seated and not gesture.needs_legs
        poses, times, self.hold = [_AT_REST], [0.0], -1.0
        self.sounds: list[tuple[float, str]] = []
        for key in keys:
            poses.append(poses[-1] | _said(key))
            times.append(times[-1] + key.after)
            if not key.after:
                del poses[0], times[0]
            if key.sound:
                self.sounds.append((round(times[-1], 3), key.sound))
            for pause in _SETTLING if key.hold else ():
                poses.append(poses[-1])
                times.append(times[-1] + pause)
                self.hold = round(times[-1], 3)
        poses.append(_AT_REST)
        self.times = np.array([*times, times[-1] + gesture.settle])
        frames = np.arange(int(np.ceil(self.times[-1] * FPS)) + 1) / FPS
        self.splines = {part: Spline(self.times, frames - lag) for part, lag in _LAGS.items()}

        def track(part: str, values: Any, overshoot: float = 0.0) -> Array:
            values = np.array(values, dtype=float)
            return np.concatenate([values, self.splines[part](values, overshoot)])

        resting = ON_LAP if self.seated else HANGING
        self.hands: list[list[Hand]] = [[_placed(p[side], resting) for side in ("left", "right")] for p in poses]
        hips, spine, head = (
            np.radians(track(part, [pose[name] for pose in poses], overshoot))[:, None, [0, 2, 1]]
            for name, part, overshoot in (("hips", "hips", 0.0), ("spine", "hips", 0.3), ("head", "head", 0.3))
        )
        spine = spine * _SPINE_SHARES[:, None] + hips * _SEATED_SHARES[:, None] * self.seated
        self.turns = np.concatenate([hips * (not self.seated), spine, head * _NECK_SHARES[:, None]], axis=1)
        self.shift = track("hips", [pose["shift"] for pose in poses]) * (not self.seated)
        self.feet = track(
            "hips", [[legs.numbers(pose[f"{side}_foot"]) for side in ("left", "right")] for pose in poses]
        )
        close = np.array([pose["close"] for pose in poses])
        self.close = track("hips", close)
        # One foot steps early and the other late.
        pace = 2.0 * self.close[:, None] - [0.0, 1.0]
        self.steps = ease(pace)
        self.engaged = track("head", [pose is not _AT_REST for pose in poses])
        self.at_desk = track("hips", [any(hand.at == "desk" for hand in pair) for pair in self.hands])
        self.face = np.clip(self.splines["face"](np.array([units(**pose["face"]) for pose in poses])), 0.0, 1.0)
        self.mask = self._mask({name for key in keys for name in _said(key)})

    def _mask(self, used: set[str]) -> Array:
        mask = np.zeros(len(INDEX), dtype=bool)
        bends = bool(used & {"spine", "hips"})
        # Idle arms would stick out from a leaning body, or go through a sitter's knees.
        leans = np.linalg.norm(self.turns[:, :4, :2].sum(axis=1), axis=-1).max() > _LEAN
        for side in ("left", "right"):
            if side in used or leans or (bends and self.seated):
                mask |= below(f"{side.title()}Shoulder")
        on_head = any(CARRIERS.get(hand.at) == INDEX["Head"] for pair in self.hands for hand in pair)
        mask[[INDEX["Neck"], INDEX["Head"]]] = "head" in used or on_head
        mask[[INDEX["Spine"], INDEX["Spine1"], INDEX["Spine2"]]] = bends
        if not self.seated:
            mask[0] = bool(used & {"hips", "shift"})
            if used & {"left_foot", "right_foot", "close"}:
                mask |= LOWER_BODY
        return mask.astype(float)


@cache
def score(gesture: Gesture, seated: bool = False, at_desk: bool = False) -> Score:
    return Score(gesture, seated, at_desk)


def _placed(hand: Hand, resting: Hand) -> Hand:
    """REST stands for the resting hand, which may be moved or given another shape."""
    if hand.at == "hip_top" and resting is ON_LAP:
        return hand.moved(-1, -1, 5)  # a sitter's thigh is where the fingers would lie
    if hand.at != REST.at:
        return hand
    return resting if hand is REST else resting.moved(*hand.by).shaped(hand.shape)


def _said(key: Key) -> dict[str, Any]:
    pairs = {"left": key.both, "right": key.both, "left_foot": key.feet, "right_foot": key.feet}
    said = {name: pairs.get(name) if getattr(key, name) is None else getattr(key, name) for name in _AT_REST}
    return {name: value for name, value in said.items() if value is not None}
