"""The house's applause: how many are clapping, and what the take keeps of it."""

from dataclasses import dataclass

from ...world import World

LINGER = 1.2  # seconds for which a clap counts as clapping
STAMINA = 30.0  # seconds of clapping, after which a spectator must rest
_RECOVERY = 0.25  # seconds of it regained in a second


@dataclass
class _Hands:
    until: float = 0.0
    tired: float = 0.0


class Applause:
    def __init__(self, world: World) -> None:
        self._world = world
        self._hands: dict[str, _Hands] = {}  # by spectator; it outlasts a reload
        self.clapping = 0
        self._began, self._most = 0.0, 0

    def clap(self, sender: str) -> None:
        """However fast the claps come, one spectator is one pair of hands."""
        hands, now = self._hands.setdefault(sender, _Hands()), self._world.seconds
        rested = max(hands.tired - max(now - hands.until, 0.0) * _RECOVERY, 0.0)
        if rested < (STAMINA if now < hands.until else STAMINA / 2):
            hands.tired, hands.until = rested + now + LINGER - max(hands.until, now), now + LINGER

    def review(self) -> None:
        """A round is recorded as it begins, and again as it ends, with the most who clapped and its seconds."""
        world, now = self._world, self._world.seconds
        self._hands = {who: one for who, one in self._hands.items() if now < one.until + one.tired / _RECOVERY}
        self.clapping = sum(now < one.until for one in self._hands.values())
        if self.clapping and not self._most:
            self._began = now
            world.report("", "applause")
        elif self._most and not self.clapping:
            world.report("", "applauded", float(self._most), round(now - self._began, 1))
        self._most = max(self._most, self.clapping) if self.clapping else 0
