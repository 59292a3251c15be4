"""What a client other than the director's own Blender may know. Anything that is not named here stays private."""

from dataclasses import replace
from typing import Any

import numpy as np

from ...animations import quat
from ...animations.clip import Clip
from ...storyboards.bundle import Bundle
from ...storyboards.speech import SPOKEN

NEWS = (*SPOKEN, "sound", "voice")
_STATUS = ("frozen", "props", "scenery")
_PLAY = ("state", "holding", "place", "beats", "now", "next", "silenced", "waiting_for", "stage")
_BUNDLE = (
    *("title", "roles", "plan", "settings", "setting", "rules"),
    *("looks", "cameras", "sounds", "has_curtain", "boards", "seats"),
)
_GRAIN = 1024  # a multiple of a power of two packs to a third of the size


def status(whole: dict[str, Any]) -> dict[str, Any]:
    """Flat, so that only what changes need be sent. Who holds a role is left out, since that may be an address."""
    play = {name: whole["play"][name] for name in _PLAY} | {"held": dict.fromkeys(whole["play"]["held"], "A performer")}
    shared = {name: whole[name] for name in _STATUS} | {"house": {"applause": whole["house"]["applause"]}}
    return shared | {f"play.{name}": value for name, value in play.items()}


def nested(flat: dict[str, Any]) -> dict[str, Any]:
    """As the director's status has it."""
    play = {name.removeprefix("play."): value for name, value in flat.items() if name.startswith("play.")}
    return {name: value for name, value in flat.items() if "." not in name} | {"type": "status", "play": play}


def bundle(whole: Bundle) -> Bundle:
    return Bundle(**{name: getattr(whole, name) for name in _BUNDLE})


def clip(whole: Clip) -> Clip:
    rotations = np.where(whole.mask[:, None] > 0, np.round(whole.rotations * _GRAIN) / _GRAIN, quat.IDENTITY)
    face = None if whole.face is None else np.round(whole.face * 64) / 64
    return replace(whole, rotations=rotations, face=face)
