"""What an actor stores in the .blend, and how actors are found."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import bpy
from bpy.props import BoolProperty, EnumProperty, FloatProperty, FloatVectorProperty, IntProperty, PointerProperty

from ...storyboards.names import title
from . import looks

STAND_IN = "theater_stand_in"
_held: set[int] = set()


def is_actor(candidate: bpy.types.Object) -> bool:
    return candidate.type == "ARMATURE" and candidate.theater_actor.is_actor and STAND_IN not in candidate


def actors(scene: bpy.types.Scene) -> list[bpy.types.Object]:
    return sorted(filter(is_actor, scene.objects), key=lambda actor: actor.name.casefold())


def active_actor(context: bpy.types.Context) -> bpy.types.Object | None:
    """The active object if it is an actor, or the actor that it is a part of."""
    candidate = context.view_layer.objects.active
    while candidate and not is_actor(candidate):
        candidate = candidate.parent
    return candidate


@contextmanager
def held(actor: bpy.types.Object) -> Iterator[None]:
    """Lets many settings change without a rebuild for each."""
    _held.add(actor.session_uid)
    try:
        yield
    finally:
        _held.discard(actor.session_uid)


def _restyle(look: bpy.types.PropertyGroup, _context: bpy.types.Context) -> None:
    actor = look.id_data
    if actor.theater_actor.is_figure and actor.session_uid not in _held:
        from .actors import rebuild

        rebuild(actor)


def _setting(kind: Any, name: str, description: str, **more: Any) -> Any:
    return kind(name=name, description=description, update=_restyle, options=set(), **more)


def _share(name: str, description: str, default: float = 0.0, low: float = 0.0) -> Any:
    return _setting(FloatProperty, name, description, default=default, min=low, max=1.0, subtype="FACTOR")


def _choice(key: str, description: str, default: str) -> Any:
    items = [(item, title(item), about, number) for number, (item, about) in enumerate(looks.CHOICES[key].items())]
    return _setting(EnumProperty, title(key), description, items=items, default=default)


def _color(label: str, code: str) -> Any:
    limits = {"min": 0.0, "max": 1.0, "subtype": "COLOR", "default": looks.linear(code)}
    return _setting(FloatVectorProperty, label, f"The colour of the {label.lower()}", **limits)


def _look_settings() -> dict[str, Any]:
    (young, old), (short, tall) = looks.AGES, looks.HEIGHTS
    return {
        "sex": _share("Sex", "From female (0) to male (1)", 0.5),
        "age": _setting(IntProperty, "Age", "In years. Every figure is an adult", default=30, min=young, max=old),
        "height": _setting(
            FloatProperty, "Height", "Without hair or hat", default=1.73, min=short, max=tall, step=1, unit="LENGTH"
        ),
        **{name: _share(title(name), f"The share of {title(name)} features", 0.5) for name in looks.ANCESTRIES},
        **{
            name: _share(label, f"From {ends}", low=-1.0)
            for sliders in looks.SLIDERS.values()
            for name, (label, ends) in sliders.items()
        },
        "lipstick": _share("Lipstick", "How much lipstick is worn"),
        "eye_shadow": _share("Eye Shadow", "How much eye shadow is worn"),
        "eyeliner": _share("Eyeliner", "How heavy the lashes and the line of the eye are"),
        "blush": _share("Blush", "How rosy the cheeks are. It shows in Material Preview, EEVEE and Cycles"),
        "top": _choice("top", "The main garment", "SWEATER"),
        "bottom": _choice("bottom", "What is worn below the waist", "TROUSERS"),
        "shoes": _choice("shoes", "What is worn on the feet", "SHOES"),
        "hair": _choice("hair", "The hair style", "CROP"),
        "hat": _choice("hat", "What is worn on the head", "NONE"),
        "detail": _choice("detail", "How finely the actor is modelled. The skeleton stays the same", "FULL"),
        "beard": _setting(BoolProperty, "Beard", "Wear a beard"),
        "moustache": _setting(BoolProperty, "Moustache", "Wear a moustache"),
        "glasses": _setting(BoolProperty, "Glasses", "Wear glasses"),
        "apron": _setting(BoolProperty, "Apron", "Wear an apron over the costume"),
        **{name: _color(label, code) for name, (label, code) in looks.COLORS.items()},
    }


LOOK_SETTINGS = _look_settings()
TheaterLook = type("TheaterLook", (bpy.types.PropertyGroup,), {"__annotations__": LOOK_SETTINGS})


class TheaterActor(bpy.types.PropertyGroup):
    is_actor: BoolProperty(name="Actor", description="This armature plays a role", options=set())
    is_figure: BoolProperty(name="Figure", description="Its body is made from its look", options=set())
    look: PointerProperty(type=TheaterLook)


CLASSES = (TheaterLook, TheaterActor)


def register() -> None:
    bpy.types.Object.theater_actor = PointerProperty(type=TheaterActor)


def unregister() -> None:
    del bpy.types.Object.theater_actor
