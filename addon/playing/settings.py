"""Each scene's own set, costumes and prop presets.

A piece may belong to some settings only. A piece may also have a place of its own in a setting, and an actor a
costume. The objects are arranged for the setting that is shown, and hold their other versions as notes.
"""

import json
from collections.abc import Iterable
from functools import cache, partial
from typing import Any

import bpy
from mathutils import Matrix

from ...errors import TheaterError
from ...storyboards.ground_plan import GroundPlan
from ...storyboards.names import known, slug
from .. import doubles
from ..baking.set_aside import put_take_away
from ..cast.looks import COSTUME, Look
from ..stage.openings import world
from ..stage.plan import STRUCK, Survey

ONLY_IN, VERSIONS = "theater_only_in", "theater_versions"
WORN = (*COSTUME, "hair", "hair_color", "glasses", "beard", "moustache")
MOST = 100
_USUAL = "usual"  # the version for every setting that has none of its own


def by_name(scene: bpy.types.Scene) -> dict[str, Any]:
    """By slug, in order. Of two with one name, the first counts."""
    found: dict[str, Any] = {}
    for setting in scene.theater_playing.settings:
        found.setdefault(slug(setting.name), setting)
    found.pop("", None)
    return found


def shown(scene: bpy.types.Scene) -> str:
    return next((name for name, one in by_name(scene).items() if one.number == scene.theater_playing.shown), "")


def nearest(scene: bpy.types.Scene, name: str) -> str:
    """For a name from a take or a server, which may have gone since."""
    return name if name in by_name(scene) else shown(scene)


def add(scene: bpy.types.Scene, name: str) -> Any:
    """Returns the setting of that name, which is new if there was none. The first one is shown."""
    playing = scene.theater_playing
    if not slug(name):
        raise TheaterError("A setting needs a name with a letter or a digit in it. Type one.")
    if found := by_name(scene).get(slug(name)):
        return found
    if len(playing.settings) >= MOST:
        raise TheaterError(f"There are already {MOST} settings. Let scenes in one place share one, by a scene cue.")
    playing.numbered += 1
    setting = playing.settings.add()
    setting.name, setting.number = name.strip(), playing.numbered
    playing.shown = playing.shown or setting.number
    return setting


def remove(scene: bpy.types.Scene, name: str) -> None:
    """Nothing is deleted: pieces that were only in it are then in every setting."""
    playing, number = scene.theater_playing, _number(scene, name)
    if playing.shown == number:
        _arrange(scene, next((other.number for other in playing.settings if other.number != number), 0))
    for thing in members(scene):
        _belong(thing, _only_in(thing) - {number})
        _forget_version(thing, number)
    playing.settings.remove(next(at for at, other in enumerate(playing.settings) if other.number == number))
    _arrange(scene, playing.shown)


def assign(scene: bpy.types.Scene, name: str, things: Iterable[bpy.types.Object], alone: bool = False) -> None:
    """They are then in this setting and, unless `alone`, in any that they were assigned to before."""
    number = _number(scene, name)
    for thing in things:
        _belong(thing, {number} if alone else _only_in(thing) | {number})
    _arrange(scene, scene.theater_playing.shown)


def strike(scene: bpy.types.Scene, name: str, things: Iterable[bpy.types.Object]) -> None:
    """Takes them out of this setting, and leaves them in the others that they are in."""
    everywhere, number = [setting.number for setting in scene.theater_playing.settings], _number(scene, name)
    remaining = {thing: (_only_in(thing) or set(everywhere)) - {number} for thing in things}
    if last := next((thing for thing, numbers in remaining.items() if not numbers), None):
        raise TheaterError(f"'{last.name}' is in no other setting. Delete it, or add another setting first.")
    for thing, numbers in remaining.items():
        _belong(thing, numbers)
    _arrange(scene, scene.theater_playing.shown)


def share(scene: bpy.types.Scene, things: Iterable[bpy.types.Object]) -> None:
    """They are then in every setting, as they are now."""
    for thing in things:
        thing.pop(ONLY_IN, None)
        thing.pop(VERSIONS, None)
    _arrange(scene, scene.theater_playing.shown)


def preset(scene: bpy.types.Scene, name: str, thing: bpy.types.Object, place: Matrix | None = None) -> None:
    """Gives a piece a place of its own in a setting: this one in its parent's space, or where it is."""
    _keep(scene, name, thing, _state(thing) if place is None else [list(row) for row in place])


def dress(scene: bpy.types.Scene, name: str, actor: bpy.types.Object, look: Look | None = None) -> None:
    """Gives an actor a costume of their own in a setting: what they wear, with these changes."""
    from ..cast.presets import checked

    if not actor.theater_actor.is_figure:
        raise TheaterError(f"{actor.name} is your own character, whose clothes stay as they are. Pick another.")
    changes = {key: value for key, value in checked(look or {}).items() if key in WORN}
    _keep(scene, name, actor, (version_in(scene, name, actor) or _state(actor)) | changes)


def show(scene: bpy.types.Scene, name: str) -> None:
    """Arranges the objects for a setting. An empty name changes nothing."""
    if slug(name) and (number := _number(scene, name)) != scene.theater_playing.shown:
        _arrange(scene, number)


def members(scene: bpy.types.Scene) -> list[bpy.types.Object]:
    """Every object that differs from one setting to another."""
    return [obj for obj in scene.objects if (ONLY_IN in obj or VERSIONS in obj) and doubles.STAND_IN not in obj]


def fingerprint(scene: bpy.types.Scene) -> object:
    """Changes whenever a live view must set its stage again."""
    notes = [
        (obj.name, _only_in(obj), VERSIONS in obj and (dict(obj[VERSIONS]), _state(obj))) for obj in members(scene)
    ]
    return shown(scene), notes


def is_in(scene: bpy.types.Scene, name: str, thing: bpy.types.Object) -> bool:
    """A piece that stands on another, as its child, goes with it."""
    numbers = _present_in(thing)
    return not name or numbers is None or _number(scene, name) in numbers


def version_in(scene: bpy.types.Scene, name: str, thing: bpy.types.Object) -> Any:
    """An actor's clothes or a piece's matrix in a setting, or None where it is as it is now."""
    if VERSIONS not in thing or not name:
        return None
    key = _key(thing, _number(scene, name))
    return None if key == _key(thing, scene.theater_playing.shown) else json.loads(thing[VERSIONS][key])


def place_in(scene: bpy.types.Scene, name: str, thing: bpy.types.Object) -> Matrix | None:
    if not is_in(scene, name, thing):
        return None
    if not (rows := version_in(scene, name, thing)):
        return world(thing)
    return world(thing.parent) @ thing.matrix_parent_inverse @ Matrix(rows) if thing.parent else Matrix(rows)


def plan_of(scene: bpy.types.Scene, name: str) -> GroundPlan:
    return plans_of(scene, [name])[name]


def plans_of(scene: bpy.types.Scene, names: Iterable[str]) -> dict[str, GroundPlan]:
    """Most pieces are the same in every setting that has them, and are measured once."""
    survey = Survey(scene)

    @cache
    def usual(thing: bpy.types.Object) -> tuple[set[int] | None, Matrix | None]:
        return _present_in(thing), None if VERSIONS in thing else world(thing)

    def place(name: str, number: int, thing: bpy.types.Object) -> Matrix | None:
        numbers, matrix = usual(thing)
        if name and numbers is not None and number not in numbers:
            return None
        return place_in(scene, name, thing) if matrix is None else matrix

    return {name: survey.plan(partial(place, name, _number(scene, name) if name else 0)) for name in names}


def described(scene: bpy.types.Scene, thing: bpy.types.Object) -> str:
    """How an object differs from one setting to another, if it does."""
    names = {str(setting.number): setting.name for setting in scene.theater_playing.settings}
    only_in, own = (
        ", ".join(filter(None, map(names.get, map(str, thing.get(note) or ())))) for note in (ONLY_IN, VERSIONS)
    )
    what = "a costume" if thing.theater_actor.is_figure else "a place"
    facts = [f"is only in {only_in}"] * bool(only_in) + [f"has {what} of its own in {own}"] * bool(own)
    return f"{thing.name} {', and '.join(facts)}." if facts else ""


def _number(scene: bpy.types.Scene, name: str) -> int:
    settings = by_name(scene)
    return settings[known("setting", name, settings)].number


def _only_in(thing: bpy.types.Object) -> set[int]:
    return set(thing.get(ONLY_IN) or ())


def _present_in(thing: bpy.types.Object) -> set[int] | None:
    """None for one that is in every setting."""
    while thing and ONLY_IN not in thing:
        thing = thing.parent
    return _only_in(thing) if thing else None


def _belong(thing: bpy.types.Object, numbers: set[int]) -> None:
    thing.pop(ONLY_IN, None)
    if numbers:
        thing[ONLY_IN] = sorted(numbers)


def _key(thing: bpy.types.Object, number: int) -> str:
    return str(number) if str(number) in thing[VERSIONS] else _USUAL


def _state(thing: bpy.types.Object) -> Any:
    if not thing.theater_actor.is_figure:
        return [list(row) for row in thing.matrix_basis]
    worn = {name: getattr(thing.theater_actor.look, name) for name in WORN}
    return {name: list(value) if name.endswith("_color") else value for name, value in worn.items()}


def _take_on(thing: bpy.types.Object, version: str) -> None:
    state = json.loads(version)
    if state == _state(thing):
        return
    if isinstance(state, dict):
        from ..cast.actors import restyle

        restyle(thing, state)
    else:
        thing.matrix_basis = Matrix(state)


def _keep(scene: bpy.types.Scene, name: str, thing: bpy.types.Object, state: Any) -> None:
    number, showing = _number(scene, name), scene.theater_playing.shown
    if VERSIONS not in thing:
        thing[VERSIONS] = {}
    thing[VERSIONS][_key(thing, showing)] = json.dumps(_state(thing))
    thing[VERSIONS][str(number)] = json.dumps(state)
    if number == showing:
        _take_on(thing, thing[VERSIONS][str(number)])


def _forget_version(thing: bpy.types.Object, number: int) -> None:
    if VERSIONS in thing:
        thing[VERSIONS].pop(str(number), None)
        if list(thing[VERSIONS]) == [_USUAL]:
            del thing[VERSIONS]


def _arrange(scene: bpy.types.Scene, number: int) -> None:
    playing = scene.theater_playing
    if scene.theater.baked_take:  # its keys would overrule all of this
        put_take_away(scene)
    for thing in members(scene):
        if VERSIONS in thing and (old := _key(thing, playing.shown)) != (new := _key(thing, number)):
            thing[VERSIONS][old] = json.dumps(_state(thing))
            _take_on(thing, thing[VERSIONS][new])
    playing.shown = number
    name = shown(scene)
    for thing in scene.objects:
        if doubles.STAND_IN not in thing:
            numbers = _present_in(thing)
            _set_struck(thing, bool(name) and numbers is not None and number not in numbers)
    index = next((at for at, setting in enumerate(playing.settings) if setting.number == number), 0)
    if playing.active_setting != index:
        playing.active_setting = index


def _set_struck(thing: bpy.types.Object, struck: bool) -> None:
    """What the director had hidden herself stays hidden."""
    if struck and STRUCK not in thing:
        thing[STRUCK] = [thing.hide_viewport, thing.hide_render]
        thing.hide_viewport = thing.hide_render = True
    elif not struck and STRUCK in thing:
        thing.hide_viewport, thing.hide_render = map(bool, list(thing[STRUCK]))
        del thing[STRUCK]
