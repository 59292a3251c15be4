"""Shows a take on stand-ins, as a rehearsal is shown. Its timer runs only while it plays."""

import tempfile
import time
from bisect import bisect_left, bisect_right
from collections import defaultdict
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import bpy

from ...animations.clip import Clip
from ...animations.quat import Array
from ...errors import TheaterError
from ...rehearsal.pictures import Picture
from ...rehearsal.takes.cue_sheet import CueSheet
from ...rehearsal.takes.reel import Reel
from ...rehearsal.takes.soundtrack import Soundtrack
from ...rehearsal.world import STEP
from ...storyboards.bundle import Bundle
from ..bundling import Bundler
from ..gestures.properties import being_edited
from ..live import current, sweep
from ..live.view import View
from ..live.viewer import TICK, Viewer
from ..playing.equipment import sound_named
from ..rules.showing import sounding
from ..screens import redraw_views
from ..voices.packed import file_of
from . import listing, screening

_JUST_BEGUN = 0.5  # seconds into a line, within which going back means the line before
_LONGEST_STALL, _AFTER_A_STALL = 1.0, 0.2  # seconds; a Blender that was busy for longer does not skip ahead


@dataclass
class _Frame:
    """What a View asks of a link."""

    clips: list[Clip]
    bundle: Bundle = field(default_factory=Bundle)
    snapshot: Array | None = None
    pictures: dict[str, Picture] = field(default_factory=dict)


class Replay(Viewer):
    link: _Frame

    def __init__(self, scene: bpy.types.Scene, path: Path) -> None:
        super().__init__()
        self.path, self.reel = path, Reel(path)
        self.link = _Frame(self.reel.clips)
        self.sheet = CueSheet(self.reel.cues(), self.reel.at(self.reel.last)[0].rules)
        self.length, self.time = self.reel.last * STEP, self.reel.trim.start
        self.problem = ""
        self._scene_uid, self._bundler = scene.session_uid, Bundler()
        self._recorded: Bundle | None = None  # the one that the view was made for
        self._clock: float | None = None  # when the take's clock would have read zero; None in a pause
        self._soundtrack: Soundtrack | None = None
        self._scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self._files: dict[str, list[Path]] = defaultdict(list)
        self._timer = self.tick  # Blender knows a timer by identity
        self._show(scene)

    @property
    def playing(self) -> bool:
        return self._clock is not None

    def speaking(self) -> list[tuple[str, str, float]]:
        lines = self.sheet.lines_at(self.time)
        return [(one.role, one.text, (self.time - one.start) / max(one.end - one.start, 0.1)) for one in lines]

    def has_the_stage(self) -> bool:
        return not current.viewer() and (not self.view or self.view.intact())

    def is_wanted(self, scene: bpy.types.Scene) -> bool:
        """Not once the director has turned to another scene, another take or a gesture."""
        same = scene.session_uid == self._scene_uid and listing.chosen_path(scene) == self.path
        return same and (not self.view or self.view.in_hand == being_edited(scene))

    def play(self) -> None:
        """From the first mark, if it is outside the marks."""
        start, end = self.reel.kept[0] * STEP, self.reel.kept[-1] * STEP
        self._clock = 0.0
        self.seek(self.time if start <= self.time < end - STEP else start)

    def pause(self) -> None:
        self._clock = None
        self._hush()
        redraw_views()

    def seek(self, seconds: float) -> None:
        """It is shown at the next tick, so a dragged slider costs only one picture for each redraw."""
        self.time = min(max(seconds, 0.0), self.length)
        self._hush()
        if self.playing:
            self._clock = time.monotonic() - self.time
        self.wake()

    def skip(self, forward: bool) -> None:
        starts = [line.start for line in self.sheet.lines]
        at = bisect_right(starts, self.time + STEP) if forward else bisect_left(starts, self.time - _JUST_BEGUN) - 1
        self.seek(self.time if at == len(starts) else starts[at] if at >= 0 else 0.0)

    def wake(self) -> None:
        if not bpy.app.timers.is_registered(self._timer):
            bpy.app.timers.register(self._timer, persistent=True)

    def tick(self) -> float | None:
        """Blender calls this; a script with no window may."""
        started, scene = time.perf_counter(), bpy.context.scene
        if screening.showing() is not self:
            return None
        if bpy.app.is_job_running("RENDER"):
            self.pause()
            return None
        if not self.is_wanted(scene):
            screening.end()
            return None
        try:
            if self._clock is not None:
                self._play_on(time.monotonic() - self._clock)
            self._show(scene)
        except (TheaterError, OSError) as fault:
            self.problem = str(fault)
            self.pause()
        redraw_views()
        return max(TICK - (time.perf_counter() - started), 0.001) if self.playing else None

    def close(self) -> None:
        """Leaves the stand-ins to whoever has the stage now."""
        screening.replay, self._clock = None, None
        if bpy.app.timers.is_registered(self._timer):
            bpy.app.timers.unregister(self._timer)
        self.sounds.close()
        self._scratch.cleanup()

    def _play_on(self, now: float) -> None:
        if now - self.time > _LONGEST_STALL:
            now = self.time + _AFTER_A_STALL
            self._clock = time.monotonic() - now
            self._hush()
        end = self.reel.kept[-1] * STEP
        end = end if self.time < end else self.length
        earlier, self.time = self.time, min(now, end)
        if now >= end:
            self.pause()
            return
        self._soundtrack = self._soundtrack or Soundtrack(self.path, earlier)
        for one in self._soundtrack.due(now):
            self.sounds.speak(one.role, self._file(one.role, one.wav) if one.wav else "", one.offset + now - one.start)
        for sound in filter(None, map(sound_named, self.sheet.sounds(earlier, now))):
            self.sounds.play(sound.name, file_of(sound))
        music = sounding(self.link.bundle.rules, self.sheet.states_at(now))
        self.sounds.repeat({name: file_of(bpy.data.sounds[name]) for name in music})

    def _file(self, role: str, wav: bytes) -> str:
        """Not in the cache, where a voice would outlast its take."""
        with tempfile.NamedTemporaryFile(suffix=".wav", dir=self._scratch.name, delete=False) as file:
            file.write(wav)
        files = self._files[role]
        files.append(Path(file.name))
        while len(files) > 2:  # the one before may still be open
            files.pop(0).unlink()
        return file.name

    def _hush(self) -> None:
        self._soundtrack = None
        self.sounds.repeat({})
        self.sounds.close()

    def _show(self, scene: bpy.types.Scene) -> None:
        recorded, self.link.snapshot = self.reel.at(round(self.time / STEP))
        if not self.view or recorded is not self._recorded:
            self._stage(scene, recorded)
        stage: dict[str, Any] = self.sheet.stage_at(self.time, float(self.link.snapshot["time"]))
        status = {"play": {"stage": stage}, "props": self.sheet.states_at(self.time)}
        self.view.show(scene, self.link, self.sheet.speaker_at(self.time), status)

    def _stage(self, scene: bpy.types.Scene, recorded: Bundle) -> None:
        """On today's bodies, as a bake would have it."""
        self.view = None
        sweep.sweep()
        bpy.context.view_layer.update()
        slugs = [role.slug for role in recorded.roles]
        cast = {role: member for role, member in self._bundler.measure(scene).items() if role in slugs}
        if not cast:
            raise TheaterError(f"No one in this take ({', '.join(slugs[:6])}) is in this cast. Open its own .blend.")
        roles = tuple(
            replace(role, body=cast[role.slug].body) if role.slug in cast else role for role in recorded.roles
        )
        self._recorded, self.link.bundle = recorded, replace(recorded, roles=roles)
        self.view = View(scene, self.link.bundle, cast, being_edited(scene))
