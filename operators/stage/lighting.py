"""Looks, fades and the curtain."""

import time
from collections.abc import Callable
from typing import Any

import bpy
from bpy.props import BoolProperty, StringProperty

from ...errors import TheaterError
from ..base import Outcome, TheaterOperator


class Gradual(TheaterOperator):
    """A change that takes the panel's Seconds when clicked, and no time from a script. Esc stops it where it is."""

    newest: dict[str, object] = {}  # a second press takes over from the first

    def change(self, scene: bpy.types.Scene) -> Callable[[bpy.types.Scene, float], None]:
        """Returns what shows the change at a share from 0 to 1."""
        raise NotImplementedError

    def run(self, context: bpy.types.Context) -> None:
        self.change(context.scene)(context.scene, 1.0)

    def invoke(self, context: bpy.types.Context, event: bpy.types.Event) -> Outcome:
        self._seconds, self._scene = context.scene.theater_stage.seconds, context.scene.name
        try:
            self._show = self.change(context.scene)
        except TheaterError:
            return self.execute(context)  # which reports it
        self._start = Gradual.newest[self.bl_idname] = time.monotonic()
        self._timer = context.window_manager.event_timer_add(1 / 30, window=context.window)
        context.window_manager.modal_handler_add(self)
        return {"RUNNING_MODAL"}

    def modal(self, context: bpy.types.Context, event: bpy.types.Event) -> set[str]:
        over = event.type == "ESC" or Gradual.newest[self.bl_idname] != self._start or context.scene.name != self._scene
        if not over and event.type == "TIMER":
            share = min(1.0, (time.monotonic() - self._start) / max(self._seconds, 1e-6))
            self._show(context.scene, share)
            over = share == 1.0
        if over:
            self.cancel(context)
        return {"FINISHED", "PASS_THROUGH"} if over else {"PASS_THROUGH"}

    def cancel(self, context: bpy.types.Context) -> None:
        context.window_manager.event_timer_remove(self._timer)


def _look_field() -> Any:
    return StringProperty(name="Look", description="Its name; empty for the one chosen", options={"SKIP_SAVE"})


def _chosen_look(scene: bpy.types.Scene) -> str:
    stage = scene.theater_stage
    if not 0 <= stage.active_look < len(stage.looks):
        raise TheaterError("No look is chosen. Click one in the list, or save one.")
    return stage.looks[stage.active_look].name


class THEATER_OT_go_to_look(Gradual):
    """Fade the lights to this look now"""

    bl_idname = "theater.go_to_look"
    bl_label = "Go to Look"

    name: _look_field()

    def change(self, scene: bpy.types.Scene) -> Callable[[bpy.types.Scene, float], None]:
        from ...addon.stage import looks

        start, end = looks.current(scene), looks.saved(scene, self.name or _chosen_look(scene))
        return lambda scene, share: looks.show(scene, looks.between(start, end, share))


class THEATER_OT_key_look(TheaterOperator):
    """Key a fade to this look in the timeline, starting at the current frame"""

    bl_idname = "theater.key_look"
    bl_label = "Key Fade"

    name: _look_field()

    def run(self, context: bpy.types.Context) -> None:
        from ...addon.stage.looks import key_fade

        scene = context.scene
        key_fade(scene, self.name or _chosen_look(scene), scene.frame_current, scene.theater_stage.seconds)


class THEATER_OT_save_look(TheaterOperator):
    """Save the lights as they are now. A look of the same name is replaced"""

    bl_idname = "theater.save_look"
    bl_label = "Save Look"

    name: StringProperty(name="Name", description="What to call this look", default="New Look")

    def invoke(self, context: bpy.types.Context, event: bpy.types.Event) -> Outcome:
        return context.window_manager.invoke_props_dialog(self)

    def run(self, context: bpy.types.Context) -> None:
        from ...addon.stage.looks import save

        save(context.scene, self.name)
        stage = context.scene.theater_stage
        stage.active_look = stage.looks.find(self.name.strip())


class THEATER_OT_remove_look(TheaterOperator):
    """Remove this look from the list. The lights stay as they are"""

    bl_idname = "theater.remove_look"
    bl_label = "Remove Look"

    def run(self, context: bpy.types.Context) -> None:
        _chosen_look(context.scene)
        stage = context.scene.theater_stage
        stage.looks.remove(stage.active_look)
        stage.active_look = max(0, min(stage.active_look, len(stage.looks) - 1))


def _open_field() -> Any:
    return BoolProperty(name="Open", description="Open the curtain, rather than close it", default=True)


class THEATER_OT_move_curtain(Gradual):
    """Open or close the curtain now"""

    bl_idname = "theater.move_curtain"
    bl_label = "Move Curtain"

    open: _open_field()

    def change(self, scene: bpy.types.Scene) -> Callable[[bpy.types.Scene, float], None]:
        from ...addon.stage import curtain

        curtain.require(scene)
        start, end = curtain.opening(scene), float(self.open)
        return lambda scene, share: curtain.draw(scene, curtain.between(start, end, share))


class THEATER_OT_key_curtain(TheaterOperator):
    """Key this move of the curtain in the timeline, starting at the current frame"""

    bl_idname = "theater.key_curtain"
    bl_label = "Key Curtain"

    open: _open_field()

    def run(self, context: bpy.types.Context) -> None:
        from ...addon.stage.curtain import key_move

        key_move(context.scene, float(self.open), context.scene.frame_current, context.scene.theater_stage.seconds)


CLASSES = (
    THEATER_OT_go_to_look,
    THEATER_OT_key_look,
    THEATER_OT_save_look,
    THEATER_OT_remove_look,
    THEATER_OT_move_curtain,
    THEATER_OT_key_curtain,
)
