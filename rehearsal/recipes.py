"""How a clip was made from the library. That is a few words, where the clip is tens of kilobytes."""

from dataclasses import dataclass

from ..animations import postures
from ..animations.body import Body
from ..animations.clip import Clip
from ..animations.gestures import library, solver
from ..animations.gestures.places import Desk


@dataclass(frozen=True)
class Recipe:
    name: str  # a gesture's, or with `side`, an emotion's
    bodies: tuple[Body, ...]  # the actor's, and perhaps a partner's
    seated: bool
    reply: bool = False
    desk: Desk | None = None
    side: int | None = None

    def clip(self) -> Clip:
        body, partner = (*self.bodies, None)[:2]
        assert body
        if self.side is not None:
            return postures.arms(self.name, body, self.seated, self.side)
        return solver.solve(library.GESTURES[self.name], body, self.seated, partner, self.reply, self.desk)
