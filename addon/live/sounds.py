"""Sound cues, props' music and a distant rehearsal's voices."""

from typing import Any

import bpy

from . import current


class Sounds:
    def __init__(self) -> None:
        self._device: Any = None  # its sounds stop when it goes
        self._repeating: dict[str, Any] = {}
        self._speaking: dict[str, Any] = {}
        self._failed: set[str] = set()

    def play(self, name: str, file: str, loops: int = 0, offset: float = 0.0) -> Any:
        """Returns its handle, if there is anyone to hear it."""
        if bpy.app.background or name in self._failed:
            return None
        try:
            import aud

            self._device = self._device or aud.Device()
            handle = self._device.play(aud.Sound.file(file))
            handle.loop_count, handle.position = loops, offset
        except Exception:  # aud is missing from some builds, and has its own error for every other fault
            current.message = f"The sound {name} cannot be played here. Check its file and Blender's audio device."
            self._failed.add(name)
            return None
        return handle

    def repeat(self, files: dict[str, str]) -> None:
        """Keeps these sounds going, and no others. They are by name."""
        for ended in self._repeating.keys() - files.keys():
            _stop(self._repeating.pop(ended))
        for started in files.keys() - self._repeating.keys():
            self._repeating[started] = self.play(started, files[started], loops=-1)

    def speak(self, role: str, file: str, offset: float = 0.0) -> None:
        """With no file, the role falls silent."""
        _stop(self._speaking.pop(role, None))
        if file:
            self._speaking[role] = self.play("of the voices", file, offset=offset)

    def close(self) -> None:
        if self._device:
            self._device.stopAll()


def _stop(handle: Any) -> None:
    if handle:
        handle.stop()
