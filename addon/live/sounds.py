"""Sound cues and props' music, heard during a rehearsal."""

from typing import Any

import bpy

from ..voices.packed import file_of
from . import current


class Sounds:
    def __init__(self) -> None:
        self._device: Any = None  # its sounds stop when it goes
        self._repeating: dict[str, Any] = {}

    def play(self, sound: bpy.types.Sound, loops: int = 0) -> Any:
        """Returns its handle, if there is anyone to hear it."""
        if bpy.app.background:
            return None
        try:
            import aud

            self._device = self._device or aud.Device()
            handle = self._device.play(aud.Sound.file(file_of(sound)))
            handle.loop_count = loops
        except Exception:  # aud is missing from some builds, and has its own error for every other fault
            current.message = (
                f"The sound {sound.name} cannot be played here. Check its file and Blender's audio device."
            )
            return None
        return handle

    def repeat(self, names: set[str]) -> None:
        """Keeps these sounds going, and no others."""
        for ended in self._repeating.keys() - names:
            if handle := self._repeating.pop(ended):
                handle.stop()
        for started in names - self._repeating.keys():
            self._repeating[started] = self.play(bpy.data.sounds[started], loops=-1)
