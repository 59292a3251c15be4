"""What all operators share."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import bpy

from ..addon.live import current
from ..errors import TheaterError

Steps = Iterator[float]
Outcome = set[Any]  # of `invoke`, which may pass on that of a dialog
_SLICE = 0.05  # seconds of work between two redraws, so that many small steps do not each wait for one


@contextmanager
def passing_on_refusals() -> Iterator[None]:
    """Around a call of another operator, whose refusal would otherwise show as a traceback."""
    try:
        yield
    except RuntimeError as refusal:
        raise TheaterError(str(refusal).removeprefix("Error: ").strip()) from None


def enter_object_mode(context: bpy.types.Context) -> None:
    if context.mode != "OBJECT":
        bpy.ops.object.mode_set(mode="OBJECT")


class TheaterOperator(bpy.types.Operator):
    """Subclasses write `run`, import what they need inside it, and raise TheaterError to refuse."""

    bl_options = {"REGISTER", "UNDO"}

    def run(self, context: bpy.types.Context) -> None:
        raise NotImplementedError

    def execute(self, context: bpy.types.Context) -> set[str]:
        try:
            self.run(context)
        except (TheaterError, OSError) as error:
            self.report({"ERROR"}, str(error))
            return {"CANCELLED"}
        return {"FINISHED"}


class BetweenRehearsals(TheaterOperator):
    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        cls.poll_message_set("Leave the rehearsal first" if current.visit else "Stop the rehearsal first")
        return not current.viewer()


class LiveOperator(TheaterOperator):
    """Acts on the running rehearsal, not on the file, so there is nothing to undo."""

    bl_options: set[str] = set()

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        cls.poll_message_set("Start a rehearsal first")
        return current.running()


class SharedOperator(LiveOperator):
    """Works in a rehearsal on another computer too, as far as its link allows."""

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        return super().poll(context) or current.visit is not None


class WithScript(TheaterOperator):
    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        cls.poll_message_set("Import, paste or start a script first")
        return bool(context.scene.theater.script)


class LongOperator(TheaterOperator):
    """Subclasses write `steps`, which yields the fraction done. From a button, Esc cancels between two yields."""

    def steps(self, context: bpy.types.Context) -> Steps:
        raise NotImplementedError

    def run(self, context: bpy.types.Context) -> None:
        for _ in self.steps(context):
            pass

    def invoke(self, context: bpy.types.Context, event: bpy.types.Event) -> Outcome:
        self._steps: Steps | None = None
        self._timer = context.window_manager.event_timer_add(0.01, window=context.window)
        context.window_manager.modal_handler_add(self)
        return {"RUNNING_MODAL"}

    def modal(self, context: bpy.types.Context, event: bpy.types.Event) -> set[str]:
        # Other input is held back, so that the scene cannot change under the work.
        outcome = "CANCELLED" if event.type == "ESC" else "RUNNING_MODAL"
        if event.type == "TIMER":
            try:
                self._steps = self._steps or self.steps(context)
                until, done = time.monotonic() + _SLICE, next(self._steps)
                while time.monotonic() < until:
                    done = next(self._steps)
                context.workspace.status_text_set(f"{self.bl_label}: {done:.0%}. Esc cancels")
            except StopIteration:
                outcome = "FINISHED"
            except (TheaterError, OSError) as error:
                self.report({"ERROR"}, str(error))
                outcome = "CANCELLED"
            except Exception:
                self.cancel(context)  # Blender ends an operator that raises, but leaves its timer and status text
                raise
        if outcome != "RUNNING_MODAL":
            self.cancel(context)
        return {outcome}

    def cancel(self, context: bpy.types.Context) -> None:
        self._steps = None  # which closes unfinished work, so that it tidies up now
        context.window_manager.event_timer_remove(self._timer)
        context.workspace.status_text_set(None)


class LongFileOperator(LongOperator):
    """Subclasses write `browse`, which opens the file browser, and `steps`."""

    chosen: bpy.props.BoolProperty(options={"HIDDEN", "SKIP_SAVE"})  # the file browser has closed

    def browse(self, context: bpy.types.Context) -> None:
        context.window_manager.fileselect_add(self)

    def invoke(self, context: bpy.types.Context, event: bpy.types.Event) -> Outcome:
        if self.chosen:
            return super().invoke(context, event)
        self.browse(context)
        return {"RUNNING_MODAL"}

    def execute(self, context: bpy.types.Context) -> set[str]:
        if self.chosen or not self.options.is_invoke or bpy.app.background:
            return super().execute(context)
        # The browser ends its operator, so another run shows the progress, can be cancelled, and is the one to undo.
        settings = self.as_keywords(ignore=("filter_glob", "chosen"))
        again = getattr(bpy.ops.theater, type(self).bl_idname.removeprefix("theater."))
        again("INVOKE_DEFAULT", True, chosen=True, **settings)
        return {"CANCELLED"}
