"""A distant rehearsal's cues, music and spoken lines. One whose file comes late joins in where it has got to."""

from typing import Any

from ...rehearsal.remote.address import Address
from ...storyboards.names import slug
from ...storyboards.rules import Rules
from ..live.sounds import Sounds
from .fetching import SoundShelf

_UNNOTICED, _TOO_LATE = 1.0, 20.0  # seconds


class Hearing:
    def __init__(self, address: Address, sounds: Sounds) -> None:
        self._shelf, self._sounds = SoundShelf(address), sounds
        self._listed: dict[str, str] = {}
        self._due: dict[tuple[str, str], tuple[str, float]] = {}  # by kind and name: the file, and when it began
        self._music: dict[str, str] = {}

    def expect(self, listed: dict[str, str]) -> None:
        self._listed = listed
        for digest in listed.values():
            self._shelf.file(digest)

    def hear(self, news: dict[str, Any]) -> None:
        match news:
            case {"type": "sound", "text": str(name), "time": start} if slug(name) in self._listed:
                self._due["sound", name] = self._listed[slug(name)], start
            case {"type": "voice", "role": str(role), "file": str(digest), "offset": offset, "time": start}:
                self._sounds.speak(role, "")
                self._due.pop(("voice", role), None)
                if digest:
                    self._due["voice", role] = digest, start - offset

    def play(self, now: float, rules: Rules, states: dict[str, str]) -> None:
        self._shelf.poll()
        for (kind, name), (digest, start) in list(self._due.items()):
            late = max(now - start, 0.0)
            if not (file := self._shelf.file(digest)) and late < _TOO_LATE:
                continue
            del self._due[kind, name]
            if late >= _TOO_LATE:
                continue
            if kind == "voice":
                self._sounds.speak(name, file, late)
            else:
                self._sounds.play(name, file, offset=late * (late > _UNNOTICED))
        names = (one.sound for rule in rules.props for one in rule.states if slug(one.name) == states.get(rule.prop))
        wanted = {name: self._listed[name] for name in names if name in self._listed}
        if wanted != self._music:
            files = {name: file for name, digest in wanted.items() if (file := self._shelf.file(digest))}
            self._music = {name: wanted[name] for name in files}
            self._sounds.repeat(files)

    def close(self) -> None:
        self._shelf.close()
        self._sounds.close()
