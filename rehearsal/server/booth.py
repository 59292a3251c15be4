"""An assistant that keeps the cast and the clips in use, so that it can pose the stage as it was at the last step."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np

from ...animations.clip import Clip
from ...storyboards.bundle import Bundle
from .. import snapshot
from ..processes.assistant import Assistant

if TYPE_CHECKING:
    from .rehearsal import Rehearsal

T = TypeVar("T")


class Booth:
    def __init__(self, rehearsal: "Rehearsal") -> None:
        self._rehearsal = rehearsal
        self.assistant = Assistant()
        self._bundle: Bundle | None = None  # these three say what it has
        self._clips: set[int] = set()
        self._deaths = 0

    def ask(self, function: Callable[..., T], *args: object) -> Future[T]:
        """Has it call `function(bundle, snapshot, clips, *args)`."""
        rehearsal, bundle = self._rehearsal, self._rehearsal.shown_bundle
        if self._deaths != self.assistant.deaths:
            self._bundle, self._clips, self._deaths = None, set(), self.assistant.deaths
        actors = snapshot.restore(rehearsal.shown_state, bundle)["actors"]
        # No others, since a large cast's would fill the memory twice.
        in_use = {number - 1 for number in np.append(actors["gesture_clip"], actors["posture"]).tolist() if number}
        clips = {index: None if index in self._clips else rehearsal.world.clips[index] for index in in_use}
        news = None if bundle is self._bundle else Bundle(roles=bundle.roles, plan=bundle.plan)
        self._bundle, self._clips = bundle, in_use
        return self.assistant.ask(_call, news, rehearsal.shown_state, clips, function, args)


_kept: dict[str, Any] = {"clips": {}}  # in the assistant's process


def _call(
    bundle: Bundle | None,
    state: bytes,
    clips: dict[int, Clip | None],
    function: Callable[..., T],
    args: tuple[Any, ...],
) -> T:
    """What is given as None is as it was at the last call."""
    _kept["bundle"] = bundle = bundle or _kept["bundle"]
    _kept["clips"] = {index: clip or _kept["clips"][index] for index, clip in clips.items()}
    return function(bundle, snapshot.restore(state, bundle), _kept["clips"], *args)
