"""Moving and playing the active actor during a rehearsal."""

import time

import bpy
from bpy.props import StringProperty
from mathutils import Vector

from ..addon.cast.properties import active_actor, actors
from ..addon.live import current
from ..addon.screens import redraw_views
from ..errors import TheaterError
from ..storyboards.names import slug, title
from .base import LiveOperator, Outcome, SharedOperator

_KEYS = {"UP_ARROW": 1j, "DOWN_ARROW": -1j, "LEFT_ARROW": -1, "RIGHT_ARROW": 1, "W": 1j, "S": -1j, "A": -1, "D": 1}
_SLOWLY = 0.45
_REMINDER = 3.0  # seconds: a pad that stays silent for long is taken to be lost
_HINT = "Arrows or W A S D: walk    Shift: slowly    Click: walk there, or sit there    Esc: finish"
_DIGITS = ("ONE", "TWO", "THREE", "FOUR", "FIVE", "SIX", "SEVEN", "EIGHT", "NINE")
_ACTING = (*_DIGITS, "SPACE", "T", "X", "TAB")


def active_role(context: bpy.types.Context) -> str:
    if current.visit:
        return current.visit.role
    actor = active_actor(context)
    return slug(actor.name) if actor else ""


class ActorOperator(SharedOperator):
    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        if not super().poll(context):
            return False
        cls.poll_message_set("Choose an actor first")
        return bool(active_role(context))


class THEATER_OT_choose_mover(LiveOperator):
    """Make this the active actor, whom the keys, the mouse and these menus move"""

    bl_idname = "theater.choose_mover"
    bl_label = "Choose Actor"
    bl_options = {"INTERNAL"}

    name: StringProperty(options={"HIDDEN"})

    def run(self, context: bpy.types.Context) -> None:
        if self.name not in context.view_layer.objects:
            raise TheaterError(f"There is no actor '{self.name}' in this view layer. Choose another.")
        context.view_layer.objects.active = context.view_layer.objects[self.name]


class THEATER_OT_move_actor(ActorOperator):
    """Give the active actor a command, as a performer's phone would"""

    bl_idname = "theater.move_actor"
    bl_label = "Move Actor"
    bl_options = {"INTERNAL"}

    verb: StringProperty(options={"HIDDEN"})
    target: StringProperty(options={"HIDDEN", "SKIP_SAVE"})

    @classmethod
    def description(cls, context: bpy.types.Context, properties: bpy.types.OperatorProperties) -> str:
        from ..animations.gait.styles import STYLES
        from ..storyboards.commands import VERBS

        if properties.verb == "gait" and properties.target in STYLES:
            return STYLES[properties.target].summary
        return VERBS[properties.verb].summary.replace("`", "") if properties.verb in VERBS else ""

    def run(self, context: bpy.types.Context) -> None:
        current.message = ""
        current.command(active_role(context), self.verb, *filter(None, [self.target]))


class THEATER_OT_say(ActorOperator):
    """Have the active actor say something that is not in the script"""

    bl_idname = "theater.say"
    bl_label = "Say"
    bl_property = "words"

    words: StringProperty(name="Words", description="What the actor says", options={"SKIP_SAVE"})

    def invoke(self, context: bpy.types.Context, event: bpy.types.Event) -> Outcome:
        return context.window_manager.invoke_props_dialog(self, width=400)

    def run(self, context: bpy.types.Context) -> None:
        if self.words.strip():
            current.command(active_role(context), "say", self.words)


class THEATER_OT_steer_actor(ActorOperator):
    """Play the active actor: arrows or a click to walk, digits for gestures and emotions, Space for the next line"""

    bl_idname = "theater.steer_actor"
    bl_label = "Play by Keys and Mouse"

    steering = False

    def invoke(self, context: bpy.types.Context, event: bpy.types.Event) -> Outcome:
        cls = THEATER_OT_steer_actor
        if cls.steering or not context.area or context.area.type != "VIEW_3D":
            cls.steering = False
            return {"CANCELLED"}
        cls.steering = True
        self._pressed: set[str] = set()
        self._slowly, self._role, self._push, self._sent = False, "", 0j, 0.0
        self._area = context.area.as_pointer()
        self._timer = context.window_manager.event_timer_add(0.2, window=context.window)
        context.window_manager.modal_handler_add(self)
        context.workspace.status_text_set(_HINT)
        redraw_views()
        return {"RUNNING_MODAL"}

    def run(self, context: bpy.types.Context) -> None:
        raise TheaterError("Steering needs a window. From a script, use theater.move_actor.")

    def modal(self, context: bpy.types.Context, event: bpy.types.Event) -> set[str]:
        leaving = event.type == "ESC" and event.value == "PRESS"
        if leaving or not (self.steering and current.viewer() and context.area and context.area.type == "VIEW_3D"):
            self.cancel(context)
            return {"FINISHED"}
        view = _view_under(context.area, event)
        taken = False
        if event.type in _KEYS and event.value == "RELEASE":
            self._pressed.discard(event.type)
        elif event.type in _KEYS and _is_under(context.area, event) and not (event.ctrl or event.alt or event.oskey):
            taken = True
            if event.value == "PRESS" and not event.is_repeat:
                self._pressed.add(event.type)
        elif event.type in _ACTING and view and not (event.ctrl or event.alt or event.oskey):
            taken = True
            if event.value == "PRESS" and not event.is_repeat and active_role(context):
                self._act(context, event)
        elif event.type == "WINDOW_DEACTIVATE":
            self._pressed.clear()
        elif event.type == "LEFTMOUSE" and event.value == "PRESS" and view and not event.alt:
            taken = True
            self._click(context, view, event)
        if not event.type.startswith("TIMER"):
            self._slowly = event.shift
        self._walk(context)
        return {"RUNNING_MODAL"} if taken else {"PASS_THROUGH"}

    def cancel(self, context: bpy.types.Context) -> None:
        THEATER_OT_steer_actor.steering = False
        self._send(self._role, 0j)
        current.hints.pop(self._area, None)
        context.window_manager.event_timer_remove(self._timer)
        if context.workspace:
            context.workspace.status_text_set(None)
        redraw_views()

    def _act(self, context: bpy.types.Context, event: bpy.types.Event) -> None:
        from ..animations.face import EMOTIONS

        role, current.message = active_role(context), ""
        if event.type in _DIGITS:
            names = EMOTIONS if event.shift else current.viewer().palette(role)
            for name in names[_DIGITS.index(event.type) :][:1]:
                current.command(role, "emotion" if event.shift else "gesture", name)
        elif event.type == "TAB":
            if current.visit:
                return
            cast = [actor for actor in actors(context.scene) if actor.name in context.view_layer.objects]
            context.view_layer.objects.active = cast[(cast.index(active_actor(context)) + 1) % len(cast)]
        elif event.type == "T":
            self._pressed.clear()  # the dialog would swallow their release
            bpy.ops.theater.say("INVOKE_DEFAULT")
        else:
            current.command(role, "line" if event.type == "SPACE" else "stop")

    def _walk(self, context: bpy.types.Context) -> None:
        role = active_role(context)
        if role != self._role:
            self._send(self._role, 0j)
            current.hints[self._area] = _legend(role) if role else []
            redraw_views()
        # The keys mean what they seem to in this view. From the house camera, that is a phone's pad.
        right = context.area.spaces.active.region_3d.view_matrix[0]
        push = complex(sum(_KEYS[key] for key in self._pressed)) * complex(right[0], right[1])
        self._send(role, push / abs(push) * (_SLOWLY if self._slowly else 1.0) if push else 0j)

    def _send(self, role: str, push: complex) -> None:
        now = time.monotonic()
        if role and (abs(push - self._push) > 0.01 or (push and now - self._sent > _REMINDER)):
            current.command(role, "walk", push.real, push.imag)
            self._push, self._sent = push, now
        self._role = role

    def _click(self, context: bpy.types.Context, view: bpy.types.Region, event: bpy.types.Event) -> None:
        from bpy_extras import view3d_utils

        from ..rehearsal.movement.pointing import pointed_at

        place = (view, view.data, Vector((event.mouse_x - view.x, event.mouse_y - view.y)))
        ray = view3d_utils.region_2d_to_origin_3d(*place), view3d_utils.region_2d_to_vector_3d(*place)
        if (role := active_role(context)) and (wish := pointed_at(current.viewer().bundle.plan, *ray)):
            current.message = ""
            current.command(role, *wish)


def _is_under(part: bpy.types.Area | bpy.types.Region, event: bpy.types.Event) -> bool:
    return 0 <= event.mouse_x - part.x < part.width and 0 <= event.mouse_y - part.y < part.height


def _legend(role: str) -> list[str]:
    from ..animations.face import EMOTIONS
    from ..rehearsal.feedback import gesture_title

    def numbered(names: list[str]) -> str:
        return "    ".join(f"{number} {name}".replace(" ", "\xa0") for number, name in enumerate(names, start=1))

    viewer = current.viewer()
    return [
        f"{title(role).upper()}    Space: my line    T: say    X: stop" + "    Tab: next actor" * current.running(),
        numbered([gesture_title(viewer.bundle, name) for name in viewer.palette(role)]),
        "Shift +  " + numbered(list(map(title, EMOTIONS))),
    ]


def _view_under(area: bpy.types.Area, event: bpy.types.Event) -> bpy.types.Region | None:
    """The sidebar and the headers lie over the view, and their clicks are their own."""
    under = [region for region in area.regions if _is_under(region, event)]
    return under[0] if [region.type for region in under] == ["WINDOW"] else None


CLASSES = (THEATER_OT_choose_mover, THEATER_OT_move_actor, THEATER_OT_say, THEATER_OT_steer_actor)
