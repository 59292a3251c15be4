"""Starting and ending gestures.

A trigger only joins its actor's short queue; the step starts what there is room for. So a flood of triggers costs
little, and its last one always plays.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING

from ...storyboards.names import known
from .repertoire import Repertoire
from .running import Playing, Running
from .whole_body import WholeBody

if TYPE_CHECKING:
    from ..world import World

CARDS_SECONDS = 15.0
_LOWERING = 0.6  # seconds for the cards to come down
_QUEUE = 3
_SOLVES_PER_STEP = 3  # a company that bows together starts over a few steps, and no step runs late


class Gesturing:
    def __init__(self, world: "World") -> None:
        self._world = world
        self._repertoire = Repertoire(world)
        self._running = Running(world)
        self._whole_body = WholeBody(world, self._repertoire, self._running)
        self._waiting: dict[str, dict[str, bool]] = {}  # oldest first, and whether each is released already
        self._cards: dict[str, float] = {}  # when they are put away
        self.verbs: dict[str, Callable[..., None]] = {
            "gesture": self._gesture,
            "release": self._let_go,
            "cards": self._show_cards,
        }

    def names(self) -> list[str]:
        """Every gesture that can be played: the director's, then the library's."""
        return list(self._repertoire.names)

    def newest(self, role: str) -> Playing | None:
        """The gesture that the actor began last, of those that are not giving way."""
        return next((one for one in reversed(self._running.of(role)) if not one.fade), None)

    def release(self, role: str) -> None:
        """Ends the actor's gestures. One who is on the floor gets up."""
        self._waiting.pop(role, None)
        self._let_go(role)
        for playing in list(self._running.of(role)):
            if not playing.lasts:
                self._running.cut(playing)

    def restage(self) -> None:
        rows = self._world.rows
        for part in (self._repertoire, self._running, self._whole_body):
            part.restage()
        self._cards = {role: until for role, until in self._cards.items() if role in rows}
        self._waiting = {
            role: {name: released for name, released in queue.items() if name in self._repertoire.names}
            for role, queue in self._waiting.items()
            if role in rows
        }

    def step(self, dt: float) -> None:
        self._running.step()
        self._whole_body.step()
        fittings = self._world.fittings
        allowed = fittings.made + _SOLVES_PER_STEP
        for role, queue in list(self._waiting.items()):
            while queue and fittings.made < allowed and self._running.make_room(role):
                name, seated = next(iter(queue)), self._is_off_feet(role)
                if not self._repertoire.ready(name, role, seated):
                    break
                self._start(role, name, seated, queue.pop(name))
            if not queue:
                del self._waiting[role]
        for role, until in list(self._cards.items()):
            self._lower_cards(role, until)

    def _gesture(self, role: str, name: str, partner: str = "") -> None:
        name = self._repertoire.pick(role, known("gesture", name, self._repertoire.names))
        if name == "get_up" and self._repertoire.intent(name):
            self._get_up(role)
        elif self._repertoire.needs_legs(name):
            self._whole_body.request(role, name, partner)
        else:
            self._queue(role, name)

    def _queue(self, role: str, name: str) -> None:
        queue = self._waiting.setdefault(role, {})
        queue.pop(name, None)
        queue[name] = False
        if len(queue) > _QUEUE:
            del queue[next(iter(queue))]

    def _is_off_feet(self, role: str) -> bool:
        return bool(self._world.actors["seated"][self._world.rows[role]] > 0.5) or self._whole_body.is_down(role)

    def _start(self, role: str, name: str, seated: bool, released: bool) -> None:
        playing = self._running.start(role, name, self._repertoire.index(name, role, seated))
        if released:
            self._running.release(playing)

    def _let_go(self, role: str) -> None:
        self._whole_body.forget(role)
        if role in self._waiting:
            self._waiting[role] = dict.fromkeys(self._waiting[role], True)
        for playing in list(self._running.of(role)):
            self._running.release(playing)
        if role in self._cards:
            self._cards[role] = min(self._cards[role], self._world.time + _LOWERING)

    def _get_up(self, role: str) -> None:
        self._whole_body.forget(role)
        if self._whole_body.free_legs(role) and self._world.actors["seated"][self._world.rows[role]]:
            self._world.movement.verbs["stand"](role)

    def _show_cards(self, role: str, score: float) -> None:
        world = self._world
        world.actors["cards"][world.rows[role]] = round(score) + 1
        self._cards[role] = world.time + CARDS_SECONDS
        if not any(one.name == "cards" and not (one.release or one.fade) for one in self._running.of(role)):
            self._queue(role, "cards")

    def _lower_cards(self, role: str, until: float) -> None:
        world = self._world
        holding = [one for one in self._running.of(role) if one.name == "cards"]
        if world.time >= until - _LOWERING:
            for playing in holding:
                self._running.release(playing)
        if world.time >= until or not (holding or "cards" in self._waiting.get(role, ())):
            world.actors["cards"][world.rows[role]] = 0
            del self._cards[role]
