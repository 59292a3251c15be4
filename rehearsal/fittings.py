"""Gestures and postures fitted to bodies. Each is fitted once, at its first use, and joins the world's clips."""

from collections.abc import Callable, Hashable
from concurrent.futures import Future
from typing import TYPE_CHECKING, NamedTuple

from ..animations.clip import Clip

if TYPE_CHECKING:
    from .assistant import Assistant
    from .world import World

# A fitting takes a third of a step. A larger cast has no such time to spare, and its gestures start a step or two late.
LARGEST_UNAIDED_CAST = 24


class Order(NamedTuple):
    key: Hashable
    fit: Callable[..., Clip]  # a module's own function, so that an assistant can be told of it
    args: tuple[object, ...]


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
        if order in self or not self.assistant or len(self._world.rows) <= LARGEST_UNAIDED_CAST:
            return True
        if order.key not in self._ordered:
            self._ordered[order.key] = self.assistant.ask(order.fit, *order.args)
        return self._ordered[order.key].done()

    def index(self, order: Order) -> int:
        """Where the clip is in `world.clips`."""
        if order not in self:
            aside = self._ordered.pop(order.key, None)
            if aside and aside.done() and not aside.exception():
                clip = aside.result()
            else:
                self.made += 1
                clip = order.fit(*order.args)
            self._indices[order.key] = len(self._world.clips)
            self._world.clips.append(clip)
        return self._indices[order.key]
