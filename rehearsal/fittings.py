"""Gestures and postures fitted to bodies. Each is fitted once, at its first use, and joins the world's clips."""

from collections.abc import Hashable
from concurrent.futures import Future
from typing import TYPE_CHECKING, NamedTuple

from ..animations.clip import Clip
from .recipes import Recipe

if TYPE_CHECKING:
    from .processes.assistant import Assistant
    from .world import World

# A fitting takes a third of a step. A larger cast has no such time to spare, and its gestures start a step or two late.
LARGEST_UNAIDED_CAST = 24


class Order(NamedTuple):
    key: Hashable
    source: Recipe | Clip


class Fittings:
    def __init__(self, world: "World") -> None:
        self._world = world
        self.assistant: Assistant | None = None  # only a live world has one
        self.made = 0  # here and not by the assistant; it counts up, so that a step can limit them
        self._indices: dict[Hashable, int] = {}
        self._ordered: dict[Hashable, Future[Clip]] = {}

    def __contains__(self, order: Order) -> bool:
        return order.key in self._indices

    def ready(self, order: Order) -> bool:
        """Whether to call `index` now. If not, ask again at a later step."""
        unaided = len(self._world.rows) <= LARGEST_UNAIDED_CAST
        if unaided or not self.assistant or order in self or isinstance(order.source, Clip):
            return True
        if order.key not in self._ordered:
            self._ordered[order.key] = self.assistant.ask(order.source.clip)
        return self._ordered[order.key].done()

    def index(self, order: Order) -> int:
        """Where the clip is in `world.clips`."""
        if order not in self:
            clips, source = self._world.clips, order.source
            clip = source if isinstance(source, Clip) else self._fitted(order.key, source)
            if isinstance(source, Recipe):
                self._world.recipes[len(clips)] = source
            self._indices[order.key] = len(clips)
            clips.append(clip)
        return self._indices[order.key]

    def _fitted(self, key: Hashable, recipe: Recipe) -> Clip:
        aside = self._ordered.pop(key, None)
        if aside and aside.done() and not aside.exception():
            return aside.result()
        self.made += 1
        return recipe.clip()
