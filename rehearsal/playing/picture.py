"""The stage at rest, as plain values: read from a world, and imposed on one."""

from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from ...errors import TheaterError
from ...storyboards.commands import Command, Value
from ...storyboards.ground_plan import point
from ..movement import seating
from .stagecraft import AUTOMATIC

if TYPE_CHECKING:
    from ..world import World

Point = tuple[float, float, float]


class Stance(NamedTuple):
    position: Point  # the floor under the hips
    heading: float
    seat: str = ""
    on_stage: bool = True
    held: tuple[str, str] = ("", "")  # the props in the left and right hands
    gait: str = "normal"
    beside: str = ""  # a seat that the actor has risen from, and not yet left
    emotion: tuple[Value, ...] = ("neutral",)  # and its strength, if less than full
    holding: str = ""  # a gesture that lasts until released


class Picture(NamedTuple):
    stances: dict[str, Stance]
    props: dict[str, tuple[Point, float]]  # where each lies, or last lay, and its heading
    setting: str = ""
    light: str = ""  # empty before the first cue, as are the next two
    curtain: str = ""
    camera: tuple[str, ...] = ()


def observe(world: "World", earlier: dict[str, Stance]) -> Picture:
    """Emotions and held gestures are not read, but kept from `earlier`."""
    names, stances, craft = ("", *world.prop_rows), {}, world.stagecraft
    places, hands = world.actors["position"].tolist(), world.actors["held"].tolist()
    for (role, mover), position, (left, right) in zip(world.movement.scene.movers.items(), places, hands):
        was, seat = earlier.get(role), mover.perch.seat.slug if mover.perch else ""
        position = tuple(position)
        stances[role] = (was or Stance(position, 0.0))._replace(
            position=position,
            heading=mover.heading,
            seat=seat * mover.seated,
            beside=seat * (not mover.seated),
            on_stage=was.on_stage if was and was.position == position else world.wings.on_stage(role),
            held=(names[left], names[right]),
            gait=mover.style,
        )
    lying = zip(map(tuple, world.props["position"].tolist()), world.props["heading"].tolist())
    props = dict(zip(world.prop_rows, lying))
    return Picture(stances, props, world.bundle.setting, craft.goal("light"), craft.goal("curtain"), craft.camera)


def impose(world: "World", picture: Picture, shown: Picture | None = None) -> None:
    """Sets the stage and puts everyone in place. What is the same in `shown`, the world as it is, is left alone."""
    if picture.setting != world.bundle.setting:
        world.change_setting(picture.setting)
        world.report("", "scene", picture.setting)
        shown = None
    for verb, name in (("light", picture.light), ("curtain", picture.curtain)):
        if world.stagecraft.fades[verb] or name:
            world.obey(Command("", verb, (name, 0.0)), "world")
    if picture.camera != world.stagecraft.camera:
        world.obey(Command("", "camera", picture.camera or (AUTOMATIC,)), "world")
    for prop, place in picture.props.items():
        world.objects.place(prop, *place)
    for role, stance in picture.stances.items():
        if not shown or shown.stances[role] != stance:
            _stand(world, role, stance)


def bear(world: "World", role: str, stance: Stance) -> None:
    """Gives an actor who is in place the face and the gesture that go with it."""
    world.expression.verbs["emotion"](role, *stance.emotion)
    world.expression.verbs["look"](role, "ahead")
    world.speech.hush(role)
    if stance.holding:
        with suppress(TheaterError):
            world.gesturing.verbs["gesture"](role, stance.holding)


def _stand(world: "World", role: str, stance: Stance) -> None:
    movement, at = world.movement, point(stance.position)
    seat = world.bundle.plan.of_kind("seat").get(stance.seat or stance.beside)
    world.gesturing.release(role)
    movement.verbs["gait"](role, stance.gait)
    world.actors["held"][world.rows[role]] = [world.prop_rows.get(prop, -1) + 1 for prop in stance.held]
    if seat and stance.seat:
        world.wings.seat(role, seat)
        return
    perch = seating.perch_on(movement.scene, seat, movement.scene.movers[role]) if seat else None
    if perch:
        perch.entry = at
    movement.appear(role, at, stance.heading, perch)
