"""The projector, as an assistant process keeps it between the server's calls."""

from collections.abc import Sequence
from typing import Any, cast

import numpy as np

from ...animations.clip import Clip
from ...animations.quat import Array
from ...storyboards.bundle import Bundle
from .. import snapshot
from .postures import Projector, Ration
from .sight import Sight

_staged: list[tuple[Bundle, Projector]] = []
_clips: dict[int, Clip] = {}


def clips_in_use(actors: Array) -> set[int]:
    """The booth keeps no others, since a large cast's would fill the memory twice."""
    return {number - 1 for number in np.append(actors["gesture_clip"], actors["posture"]).tolist() if number}


def restage(bundle: Bundle) -> None:
    _staged[:] = [(bundle, Projector(bundle))]


def frame(
    step: int, state: bytes, clips: dict[int, Clip | None], sights: dict[int, tuple[Any, ...]], ration: Ration
) -> dict[int, list[bytes]]:
    """A clip that was in use at the last call is given as None."""
    ((bundle, projector),) = _staged
    kept = {index: clip or _clips[index] for index, clip in clips.items()}
    _clips.clear()
    _clips.update(kept)
    seen = {page: Sight(*sight) for page, sight in sights.items()}
    return projector.frame(step, snapshot.restore(state, bundle), cast(Sequence[Clip], kept), seen, ration)
