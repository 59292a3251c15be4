"""The library's contact sheets: numbered strips, ten to a picture, in the order of docs/library.md."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from _sheets import IMAGES, save_sheet, studio
from _strips import Model, figures, model, strip, telling_times
from bl_ext.user_default.virtual_theater.addon.stage.furniture import add_piece, score_card
from bl_ext.user_default.virtual_theater.animations import holding
from bl_ext.user_default.virtual_theater.animations.body import stack
from bl_ext.user_default.virtual_theater.animations.gestures import library
from bl_ext.user_default.virtual_theater.animations.state import PROP
from mathutils import Quaternion

SIZE = (760, 236)
_SEATED = {"write", "watch_tv", "remote_control"}
_WHOLE_FIGURE = {
    "bow",
    "curtsy",
    "knock",
    "bend_over_desk",
    "jukebox",
    "straighten_pants",
    "watch_tv",
    "remote_control",
    *library.GROUPS["On the floor"],
}
_REACHING_UP = {"raise_hand", "cheer", "stretch", "high_five"}
_CLOSE = {"nod", "shake_head", "happy", "hush", "stare", "tiny", "make_face_2"}
# Degrees from the front, for gestures that show best from elsewhere.
_TURNS = {
    **dict.fromkeys(("nod", "beat", "curtsy", "sneeze", "plead", "write", "phone"), 42),
    **dict.fromkeys(
        (
            "bow",
            "drink",
            "make_face_2",
            "bend_over_desk",
            "sit_on_floor",
        ),
        62,
    ),
    **dict.fromkeys(("kneel", "lie", "fall", "get_up"), 52),
    **dict.fromkeys(("point", "size", "contrast", "shake_head", "listen", "cards", "flex", "hands_on_hips"), 0),
    **dict.fromkeys(("thumbs_down", "thumbs_up", "surrender", "shrug", "teasing"), 0),
    **dict.fromkeys(("halt", "disgust", "tiny"), -20),
    **dict.fromkeys(("beckon", "blow_kiss"), -50),
    **dict.fromkeys(library.GROUPS["For two"], 85),
    **dict.fromkeys(("jukebox", "watch_tv", "remote_control", "knock"), 118),
    "dance": -125,
}
_WIDE = {
    "point",
    "size",
    "contrast",
    "flex",
    "surrender",
    "shrug",
    "wonder",
    "invite",
    "make_face_2",
    "thumbs_up",
    "thumbs_down",
    "hands_on_hips",
    "cards",
    "tiny",
    "talk",
    "lie",
}
# What stands near the actor: the model, its place and its heading.
_FURNITURE: dict[str, list[tuple[str, tuple[float, float, float], float]]] = {
    "write": [("chair", (0, 0.03, 0), 0.0), ("desk", (0, -0.6, 0), 0.0), ("notebook", (0, -0.48, 0.75), 0.0)],
    "knock": [("door", (0, -0.62, 0), np.pi)],
    "bend_over_desk": [("desk", (0, -0.6, 0), 0.0)],
    "jukebox": [("jukebox", (0, -0.95, 0), np.pi)],
    **{
        name: [("chair", (0, 0.03, 0), 0.0), ("television", (0, -1.3, 0), np.pi)]
        for name in ("watch_tv", "remote_control")
    },
}
# Seconds, where the moments that differ most would miss the point.
_TIMES = {"slap": (0.65, 0.92, 1.08, 2.3), "dance": (1.34, 2.0, 2.66, 3.3), "cards": (0.27, 0.42, 1.0)}
_IN_HAND = {"ring_bell": "bell", "drink": "glass", "toast": "glass"}
_DIGITS = ("111101101101111 010110010010111 111001111100111 111001111001111 101101111001001 "
           "111100111001111 111100111101111 111001010010010 111101111101111 111101111001111")  # fmt: skip


def cast() -> list[Model]:
    studio()
    shading: Any = bpy.context.scene.display.shading  # type: ignore[union-attr]
    shading.show_cavity, shading.cavity_type = True, "WORLD"
    bpy.context.scene.display.render_aa = "5"  # type: ignore[union-attr]
    bpy.context.scene.view_settings.exposure = 0.5  # type: ignore[union-attr]
    plain = {"european": 1.0, "african": 0.0, "asian": 0.0, "weight": 0.0, "belly": 0.0, "bottom": "TROUSERS"}
    man = {"sex": 1.0, "height": 1.76, "top": "SUIT", "hair": "CROP", "top_color": "#41628f", "bottom_color": "#41628f"}
    woman = {"sex": 0.0, "height": 1.64, "top": "DRESS", "bottom": "SKIRT", "hair": "BUN", "top_color": "#a8433f"}
    return [model("He", **plain | man | {"hair_color": "#3a2a1e"}), model("She", **plain | woman)]


def gesture_strip(name: str, actors: Sequence[Model]) -> Any:
    scene, seated, for_two = bpy.context.scene, name in _SEATED, name in library.GROUPS["For two"]
    things = [
        add_piece(scene, kind, "", at, heading, (0.7, 0.6, 0.75) if kind == "desk" else None)
        for kind, at, heading in _FURNITURE.get(name, [])
    ]
    # A door's own leaf would open for the actor, so a plain copy stands in.
    for leaf in [child for thing in things for child in thing.children]:
        shut: Any = bpy.data.objects.new("Leaf", leaf.data)
        shut.parent, shut.location, shut.color = leaf.parent, leaf.location, leaf.color
        scene.collection.objects.link(shut)  # type: ignore[union-attr]
        things.append(shut)
        bpy.data.objects.remove(leaf)
    if name in _IN_HAND:
        things.append(add_piece(scene, _IN_HAND[name]))
    if name == "cards":
        for digit in (5, 8):
            things.append(bpy.data.objects.new("Card", score_card(digit)))
            scene.collection.objects.link(things[-1])  # type: ignore[union-attr]
    for thing in things:
        thing.hide_render = True

    def dressing(who: Model, pose: Any) -> list[Any]:
        grasps, pinches = holding.grips(pose, stack([who.body]), np.zeros(1))
        if name in _IN_HAND:
            hands, height = np.array([[([0, 1],)]], [("held", int, 2)]), things[-1].dimensions.z
            place = holding.prop_places(np.zeros(1, PROP), 1, height, hands, grasps[None])[0]
            things[-1].location, things[-1].rotation_euler = place[:3], Quaternion(place[3:]).to_euler()
        if name == "cards":
            for card, place in zip(things, pinches[0]):
                card.location, card.rotation_euler = place[:3], Quaternion(place[3:]).to_euler()
        return list(things)

    levels = (0.86, 1.96)
    for names, heights in ((_CLOSE, (1.12, 1.87)), (_REACHING_UP, (0.85, 2.25)), (_SEATED, (0.2, 1.5))):
        levels = heights if name in names else levels
    if name in _WHOLE_FIGURE or for_two:
        levels = (0.55, 2.1) if for_two and name != "dance" else (-0.12, 1.9)
    count = 3 if name in _WIDE or name in _FURNITURE else 4
    ahead = -min([0, *(at[1] for _, at, _ in _FURNITURE.get(name, []))]) / 2
    times = np.array(_TIMES[name]) if name in _TIMES else telling_times(name, actors[0], count, seated)
    cells = figures(name, actors[::-1] if name in ("slap", "curtsy") else actors, times, seated)
    pixels = strip(cells, [_TURNS.get(name, 15)] * count, levels, SIZE, ahead, dressing)
    bpy.data.batch_remove(things)
    return pixels


def numbered(pixels: Any, number: int) -> Any:
    """Rules the strip off from its neighbours, and stamps its number in the top left corner."""
    pixels[:2], pixels[:, -3:] = 1.0, 1.0
    for place, digit in enumerate(str(number)):
        ink = np.array(list(_DIGITS.split()[int(digit)])).reshape(5, 3)[::-1] == "1"
        pixels[-26:-6, 6 + 16 * place : 18 + 16 * place][np.kron(ink, np.ones((4, 4))) > 0] = (0.0, 0.0, 0.0, 1.0)
    return pixels


def save_sheets(strips: Sequence[Any], pattern: Path) -> None:
    stamped = [numbered(pixels.copy(), number) for number, pixels in enumerate(strips, 1)]
    for sheet, start in enumerate(range(0, len(strips), 10), 1):
        save_sheet(pattern.with_name(pattern.name.format(sheet)), stamped[start : start + 10], 2)


if __name__ == "__main__":
    company = cast()
    save_sheets([gesture_strip(name, company) for name in library.NAMES], IMAGES / "library_{}.jpg")
