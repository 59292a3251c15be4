"""The stage's own cues. The world only keeps track of lights, curtain and camera: each viewer shows them."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from ...errors import TheaterError
from ...storyboards.commands import Value
from ...storyboards.names import known

if TYPE_CHECKING:
    from ..world import World

USUAL_SECONDS = {"light": 2.0, "curtain": 3.0}
AUTOMATIC = "auto"  # the camera cue that hands back to the film's own cuts

# When it began, the look or `open` or `close`, and how long it takes. With no name: as the director left it.
Fade = tuple[float, str, float]


def fade_seconds(verb: str, args: tuple[Value, ...]) -> float:
    return float(args[1]) if len(args) > 1 else USUAL_SECONDS[verb]


class Stagecraft:
    def __init__(self, world: "World") -> None:
        self._world = world
        self.fades: dict[str, list[Fade]] = {"light": [], "curtain": []}  # from the last one that was completed
        self.camera: tuple[str, ...] = ()  # the view, and whom it follows
        self.verbs: dict[str, Callable[..., None]] = {
            "light": lambda _, *args: self._fade("light", args),
            "curtain": lambda _, *args: self._fade("curtain", args),
            "camera": self._cut,
            "sound": self._sound,
            "scene": self._change_scene,
            "osc": lambda *_: None,  # the server sends what it finds among the events
            "place": self._place,
        }

    def step(self, dt: float) -> None:
        """Fades follow from the time."""

    def restage(self) -> None:
        """Viewers pass over a look or a camera that is gone."""

    def goal(self, verb: str) -> str:
        return self.fades[verb][-1][1] if self.fades[verb] else ""

    def status(self) -> dict[str, Any]:
        return {"camera": list(self.camera)} | {verb: list(map(list, fades)) for verb, fades in self.fades.items()}

    def _known(self, verb: str, name: str) -> str:
        bundle = self._world.bundle
        if verb == "curtain" and not bundle.has_curtain:
            raise TheaterError("This stage has no curtain. Build a proscenium, a thrust or a black box.")
        if verb == "curtain":
            return name
        noun, names = {
            "light": ("look", bundle.looks),
            "sound": ("sound", bundle.sounds),
            "camera": ("camera", (*bundle.cameras, AUTOMATIC)),
        }[verb]
        return known(noun, name, names)

    def _fade(self, verb: str, args: tuple[Value, ...]) -> None:
        now, fades = self._world.time, self.fades[verb]
        name = str(args[0]) and self._known(verb, str(args[0]))
        if fades and fades[-1][0] + fades[-1][2] <= now:
            del fades[:-1]
        fades.append((now, name, fade_seconds(verb, args)))
        del fades[:-8]

    def _sound(self, _role: str, name: str) -> None:
        self._known("sound", name)

    def _cut(self, _role: str, view: str, *whom: str) -> None:
        view = self._known("camera", view)
        self.camera = () if view == AUTOMATIC else (view, *(known("role", role, self._world.rows) for role in whom))

    def _place(self, role: str, *where: Value) -> None:
        self._world.gesturing.release(role)
        self._world.wings.place(role, *where)

    def _change_scene(self, _role: str, name: str) -> None:
        """A scene of the script with no setting of its own keeps the last one. Either way props go to their presets."""
        world = self._world
        name = known("scene", name, [*world.bundle.settings, *(scene.slug for scene in world.bundle.score.scenes)])
        world.change_setting(name)
        world.actors["held"] = 0
        for prop, piece in world.bundle.plan.of_kind("prop").items():
            world.objects.place(prop, piece.position, piece.heading)
