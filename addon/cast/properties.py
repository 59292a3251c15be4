"""What an actor stores in the .blend, and how actors are found."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import bpy
from bpy.props import BoolProperty, EnumProperty, FloatProperty, FloatVectorProperty, IntProperty, PointerProperty

from ...storyboards.names import slug, title
from ..doubles import STAND_IN
from . import looks

PART = "theater_part"  # on an actor's two meshes: "Body" or "Face"
LARGEST_SEED = 999_999
_held: set[int] = set()


def is_actor(candidate: bpy.types.Object) -> bool:
    return candidate.type == "ARMATURE" and candidate.theater_actor.is_actor and STAND_IN not in candidate


def actors(scene: bpy.types.Scene) -> list[bpy.types.Object]:
    return sorted(filter(is_actor, scene.objects), key=lambda actor: actor.name.casefold())


def actors_by_role(scene: bpy.types.Scene) -> dict[str, bpy.types.Object]:
    return {slug(actor.name): actor for actor in actors(scene)}


def active_actor(context: bpy.types.Context) -> bpy.types.Object | None:
    """The active object if it is an actor, or the actor that it is a part of."""
    candidate = context.view_layer.objects.active
    while candidate and not is_actor(candidate):
        candidate = candidate.parent
    return candidate


def active_or_first_actor(context: bpy.types.Context) -> bpy.types.Object | None:
    return active_actor(context) or next(iter(actors(context.scene)), None)


def parts_of(actor: bpy.types.Object) -> dict[str, bpy.types.Object]:
    return {child[PART]: child for child in actor.children if PART in child and child[PART] in ("Body", "Face")}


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
    choices = enumerate(looks.CHOICES[key].items())
    items = [(item, f"No {title(key)}" if item == "NONE" else title(item), about, n) for n, (item, about) in choices]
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
            FloatProperty,
            "Height",
            "Without hair or hat",
            default=1.73,
            min=short,
            max=tall,
            step=1,
            precision=3,
            unit="LENGTH",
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


def _show_face(preview: bpy.types.PropertyGroup, _context: bpy.types.Context) -> None:
    from .actors import show_face

    show_face(preview.id_data)


def _pose(name: str, description: str, default: float = 0.0, low: float = 0.0) -> Any:
    limits = {"default": default, "min": low, "max": 1.0, "subtype": "FACTOR"}
    return FloatProperty(name=name, description=description, update=_show_face, options=set(), **limits)


def _shapes(name: str, description: str, labels: dict[str, str]) -> Any:
    items = [(key.upper(), label, description, number) for number, (key, label) in enumerate(labels.items())]
    return EnumProperty(name=name, description=description, items=items, update=_show_face, options=set())


class TheaterFace(bpy.types.PropertyGroup):
    emotion: _shapes("Emotion", "The emotion to try", {name: title(name) for name in looks.EMOTIONS})
    strength: _pose("Strength", "How strongly the emotion shows", 1.0)
    mouth: _shapes("Mouth", "The sound that the lips shape", looks.MOUTHS)
    mouth_strength: _pose("Strength", "How far the lips move", 1.0)
    blink: _pose("Blink", "How far the eyes are shut")
    look_left: _pose("Look Left", "Turns the eyes to the actor's left, or right", low=-1.0)
    look_up: _pose("Look Up", "Turns the eyes up, or down", low=-1.0)


class TheaterActor(bpy.types.PropertyGroup):
    is_actor: BoolProperty(name="Actor", description="This armature plays a role", options=set())
    is_figure: BoolProperty(name="Figure", description="Its body is made from its look", options=set())
    seed: IntProperty(name="Seed", description="The number that its look was last drawn from", options=set())
    look: PointerProperty(name="Look", description="Its body, face and costume", type=TheaterLook)
    face: PointerProperty(name="Face", description="The expression being tried", type=TheaterFace)


def _chosen(cast: bpy.types.PropertyGroup) -> int:
    actor = active_actor(bpy.context)
    return cast.id_data.objects.find(actor.name) if actor else -1


def _choose(cast: bpy.types.PropertyGroup, index: int) -> None:
    from .selection import select

    select(bpy.context, cast.id_data.objects[index])


class TheaterCast(bpy.types.PropertyGroup):
    chosen: IntProperty(name="Actor", description="Double-click to rename", get=_chosen, set=_choose, options=set())
    select_whole: BoolProperty(
        name="Click Selects Whole Actor",
        description="Untick to select an actor's meshes by themselves, as for editing their materials",
        default=True,
        options=set(),
    )


CLASSES = (TheaterLook, TheaterFace, TheaterActor, TheaterCast)


def register() -> None:
    bpy.types.Object.theater_actor = PointerProperty(type=TheaterActor)
    bpy.types.Scene.theater_cast = PointerProperty(type=TheaterCast)


def unregister() -> None:
    del bpy.types.Scene.theater_cast
    del bpy.types.Object.theater_actor
