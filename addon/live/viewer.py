"""What the director's own rehearsal and a visit to another share: the stand-ins, the subtitles and the sounds."""

from collections import deque
from typing import Any

from ...storyboards.bundle import Bundle
from ...storyboards.names import title
from ...storyboards.speech import subtitles
from ..screens import redraw_views
from . import beat, current
from .sounds import Sounds
from .view import View

TICK = 1 / 60
_SPEECHES_KEPT = 16


class Viewer:
    link: Any  # with the bundle, clips, pictures and snapshot to show

    def __init__(self) -> None:
        self.view: View | None = None
        self.sounds = Sounds()
        self._speeches: deque[tuple[Any, ...]] = deque(maxlen=_SPEECHES_KEPT)
        self._speaker = ""
        self._beat = beat.Beat()

    def wait(self, started: float, period: float) -> float:
        """Until the tick after the one that has just been shown."""
        beat.keep_awake(period)
        return self._beat.wait(started, period, self.link.snapshot)

    @property
    def bundle(self) -> Bundle:
        raise NotImplementedError

    def palette(self, role: str) -> list[str]:
        raise NotImplementedError

    def own_gestures(self) -> list[str]:
        raise NotImplementedError

    def subtitles(self) -> list[tuple[str, str]]:
        roles, said = self.link.bundle.roles, [(role, text) for role, text, _ in self.speaking()]
        if self.link.snapshot is not None:
            typing, talking = self.link.snapshot["actors"]["typing"], {role for role, _ in said}
            about_to = [role.slug for role, shown in zip(roles, typing) if shown > 0.5]
            said[:0] = [(role, "…") for role in about_to if role not in talking]
        return [(next((one.name for one in roles if one.slug == role), title(role)), text) for role, text in said]

    def speaking(self) -> list[tuple[str, str, float]]:
        """Roles, their lines, and how far through they are."""
        now = 0.0 if self.link.snapshot is None else self.link.snapshot["time"]
        silenced = current.status.get("play", {}).get("silenced", 0.0)
        showing = (line for line in subtitles(self._speeches) if line.end > now and line.start >= silenced)
        return [(line.role, line.text, max(now - line.start, 0) / max(line.end - line.start, 0.1)) for line in showing]

    def _hear(self, news: dict[str, Any]) -> None:
        match news:
            case {"type": "notice", "text": str(text)}:
                tell(text)
            case {"type": "say" | "speak", "role": str(role), "text": str(text), "time": start}:
                self._speeches.append((float(start), role, text, *map(float, news.get("seconds", ())[:1])))
                self._speaker = role


def tell(message: str) -> None:
    current.message = message
    redraw_views()
