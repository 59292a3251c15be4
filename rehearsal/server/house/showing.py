"""What a page that draws the stage is told besides postures. What has happened, and never what is to come."""

from collections.abc import Sequence

from ....storyboards.names import slug
from ...world import World
from ..messages import Message, encoded

MOST_LINES = 6  # at once; those who began first are heard out


class Showing:
    """States, of which a latecomer needs only the newest. Each bears its time, since pages show the past."""

    def __init__(self, world: World) -> None:
        self._world = world
        self.states: dict[str, str] = {}  # encoded, by type
        self._facts: dict[str, Message] = {}
        self._lines: dict[str, Message] = {}  # by role
        self._voices: dict[str, Message] = {}
        self._speaker = ""
        world.speech.listeners.append(self._line_begins)

    def hear(self, news: list[Message]) -> None:
        self._voices |= {one["role"]: one for one in news if one["type"] == "voice"}

    def review(self, applause: int, house: int, scenery: str) -> list[str]:
        """Returns the types of the states that have changed."""
        world, bundle = self._world, self._world.bundle
        self._lines = {
            role: line
            for role, line in self._lines.items()
            if world.time < line["time"] + line["seconds"] and world.speech.speaks_for(role)
        }
        self._voices = {role: voice for role, voice in self._voices.items() if role in self._lines}
        heard = list(self._lines)[:MOST_LINES]
        states = dict(world.house_rules.appliances.states)
        playing = (one for rule in bundle.rules.props for one in rule.states if slug(one.name) == states.get(rule.prop))
        facts: dict[str, Message] = {
            "bill": {"title": bundle.title, "names": {role.slug: role.name for role in bundle.roles}},
            "scenery": {"index": scenery},
            "cues": {
                **world.stagecraft.status(),
                "setting": bundle.setting,
                "props": states,
                "music": [state.sound for state in playing if state.sound],
                "frozen": world.frozen,
                "ended": world.prompter.state == "ended",
            },
            "speech": {
                "lines": [self._lines[role] for role in heard],
                "voices": [self._voices[role] for role in heard if role in self._voices],
                "speaker": self._speaker,
            },
            "applause": {"hands": applause, "house": house},
        }
        changed = [kind for kind in facts if facts[kind] != self._facts.get(kind)]
        self._facts = facts
        self.states |= {kind: encoded({"type": kind, "time": world.time, **facts[kind]}) for kind in changed}
        return changed

    def _line_begins(self, role: str, text: str, seconds: float, word_starts: Sequence[float]) -> None:
        words = [round(float(start), 2) for start in word_starts]
        self._lines.pop(role, None)
        self._lines[role] = {"role": role, "text": text, "time": self._world.time, "seconds": seconds, "words": words}
        if len(self._lines) <= MOST_LINES:
            self._speaker = role
