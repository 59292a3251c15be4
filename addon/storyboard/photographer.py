"""Renders stage pictures. It changes the open file, so it runs in a Blender of its own."""

from collections.abc import Collection, Sequence
from math import log2
from pathlib import Path

import bpy
import numpy as np
from mathutils import Vector

from ...animations import holding
from ...animations.body import stack
from ...animations.pose import Pose
from ...animations.quat import Array
from ...animations.skeleton import INDEX
from ...animations.state import PROP, upright
from ...errors import TheaterError
from ...rehearsal.playing.picture import Picture
from ...rehearsal.playing.walkthrough import Walkthrough
from .. import doubles, versions
from ..held import new_card, new_prop
from ..playing import equipment, settings, stage_cues
from ..rigs.rig import Rig
from ..stage import curtain, looks
from ..stage.building import venue_of
from ..stage.cameras import house_view
from ..stage.following import retarget
from ..stage.lights import aimed, channels
from ..stage.plan import prop_objects
from ..stage.viewing import solid_look

SIZE = (560, 350)  # 240 dots an inch as printed
_ELBOW_ROOM, _HEADROOM = 0.7, 2.15  # metres to each side of an actor, and above their feet
_ENDS = [INDEX[joint] for joint in ("Head", "LeftFoot", "RightFoot")]
_BRIGHTER = 0.4  # stops, since print is darker than a screen
_DIMMEST = 0.3  # of a draft picture in a blackout, in which the director must still see who is where


class Photographer:
    def __init__(self, scene: bpy.types.Scene, play: Walkthrough, look: str) -> None:
        self._scene, self._play, self._is_draft = scene, play, look == "DRAFT"
        self._bodies = stack([role.body for role in play.bundle.roles])
        self._setting: str | None = None
        self._stand_ins: dict[str, bpy.types.Object] = {}  # by the name of the actor
        self._rigs: list[Rig] = []
        self._props: dict[str, bpy.types.Object] = {}
        self._ends: dict[str, Array] = {}
        self._cards: list[bpy.types.Object] = []
        self._hidden: list[bpy.types.Object] = []
        self._lights, self._curtain = looks.current(scene), curtain.opening(scene)
        self._cameras = equipment.cameras(scene)
        self._camera = bpy.data.objects.new("Storyboard", bpy.data.cameras.new("Storyboard"))
        scene.collection.objects.link(self._camera)
        _set_up(scene, self._is_draft)

    def beat(self, number: int, subjects: Collection[str]) -> bytes:
        """A JPEG that has these roles in it, unless a camera cue says otherwise."""
        play = self._play
        picture = play.after(number)
        lying = np.array([upright(*place) for place in picture.props.values()], PROP)
        self.show(picture, play.state(number), play.pose(number), lying)
        self.aim(picture, play.beats[number].roles, subjects)
        return self.render()

    def show(self, picture: Picture, state: Array, pose: Pose, lying: Array) -> None:
        roles = self._play.bundle.roles
        if picture.setting != self._setting:
            self._change_set(picture)
        for row, (role, rig) in enumerate(zip(roles, self._rigs)):
            rig.show(self._stand_ins[role.name], pose.rows(slice(row, row + 1)))
        for role, family in zip(roles, doubles.families(self._scene, self._stand_ins.values())):
            for thing in family:
                thing.hide_render = not picture.stances[role.slug].on_stage or thing.get("was_hidden", False)
        joints = pose.positions(self._bodies.joints)
        self._ends = {role.slug: joints[row, _ENDS] for row, role in enumerate(roles)}
        self._show_things(picture, state, pose, lying)
        self._light(picture)

    def render(self) -> bytes:
        try:
            bpy.ops.render.render(write_still=True, scene=self._scene.name)
        except RuntimeError as error:
            raise TheaterError(f"Blender cannot render ({str(error).strip()}). Try Ground Plans Only.") from error
        return Path(self._scene.render.filepath).read_bytes()

    def _change_set(self, picture: Picture) -> None:
        """The stand-ins are made anew, since costumes change with the set."""
        scene, self._setting = self._scene, picture.setting
        retarget(scene, None, None)
        old = doubles.families(scene, [*self._stand_ins.values(), *self._props.values()])
        doubles.remove([thing for family in old for thing in family])
        for thing in self._hidden:
            thing.hide_render = False
        settings.show(scene, picture.setting)
        bpy.context.view_layer.update()
        pieces, props = self._play.plan(picture).of_kind("prop"), prop_objects(scene)
        loose = {name: props[name] for name, piece in pieces.items() if name in props and not piece.fixed}
        cast = doubles.families(scene, [scene.objects[role.name] for role in self._play.bundle.roles])
        carried = doubles.families(scene, loose.values())
        originals = [thing for family in (*cast, *carried) for thing in family]
        for thing in originals:
            thing["was_hidden"] = thing.hide_render
        self._stand_ins = {family[0].name: doubles.double(scene, family) for family in cast}
        self._rigs = [Rig(family[0]) for family in cast]
        self._props = {name: new_prop(scene, family, pieces[name]) for name, family in zip(loose, carried)}
        self._hidden = [thing for thing in originals if not thing.hide_render]
        for thing in self._hidden:
            thing.hide_render = True

    def _show_things(self, picture: Picture, state: Array, pose: Pose, lying: Array) -> None:
        grasps, pinches = holding.grips(pose, self._bodies, state["heading"])
        placed = []
        for row, (name, piece) in enumerate(self._play.plan(picture).of_kind("prop").items()):
            if name in self._props:
                place = holding.prop_places(lying[row : row + 1], row + 1, piece.size[2], state[None], grasps[None])
                placed.append((self._props[name], place[0]))
        doubles.remove(self._cards)
        digits = holding.card_digits(state)
        self._cards = [new_card(self._scene, int(digit)) for digit in digits[digits >= 0]]
        for thing, place in [*placed, *zip(self._cards, pinches[digits >= 0])]:
            thing.location, thing.rotation_quaternion = place[:3], place[3:]

    def _light(self, picture: Picture) -> None:
        scene = self._scene
        levels = looks.saved(scene, picture.light) if picture.light else self._lights
        looks.show(scene, levels)
        curtain.draw(scene, {"open": 1.0, "close": 0.0}.get(picture.curtain, self._curtain))
        if self._is_draft and levels:
            brightness = sum(level for level, *_ in levels.values()) / 2.5
            scene.view_settings.exposure = _BRIGHTER + log2(min(max(brightness**2, _DIMMEST), 1.0))

    def aim(self, picture: Picture, speakers: Sequence[str], subjects: Collection[str]) -> None:
        scene, actors = self._scene, {role.slug: self._stand_ins[role.name] for role in self._play.bundle.roles}
        bpy.context.view_layer.update()
        retarget(scene, self._stand_ins, next((actors[role] for role in speakers if role in actors), None))
        if picture.camera:
            self._cut(picture, *picture.camera)
            return
        scene.camera = self._camera
        venue = venue_of(scene)
        # One who lies down has their head a long way from their feet.
        spots = ((*end[:2], picture.stances[role].position[2]) for role in subjects for end in self._ends[role])
        feet = [Vector(spot) for spot in spots if curtain.opening(scene) > 0.5 or spot[1] < venue.frame]
        if not feet:
            feet = [Vector((side * (venue.width / 2 - _ELBOW_ROOM), venue.frame, 0)) for side in (-1, 1)]
        _frame(self._camera, house_view(venue)[0], feet)

    def _cut(self, picture: Picture, view: str, role: str = "") -> None:
        camera = self._scene.camera = self._cameras[view]
        if role:
            follower = self._scene.camera = stage_cues.new_follower(self._scene, camera)
            head, heading = self._ends[role][0], picture.stances[role].heading
            follower.location, follower.rotation_quaternion = stage_cues.following(view, camera, head, heading, heading)


def _frame(camera: bpy.types.Object, eye: Vector, feet: list[Vector]) -> None:
    """From the house, as close as shows everyone from head to foot."""
    corners = np.array(
        [at + Vector((x, 0, z)) for at in feet for x in (-_ELBOW_ROOM, _ELBOW_ROOM) for z in (-0.2, _HEADROOM)]
    )
    rays = corners - np.array(eye)
    slopes = rays[:, ::2] / np.maximum(rays[:, 1:2], 0.5)
    low, high = slopes.min(axis=0), slopes.max(axis=0)
    (x, z), (width, height) = (low + high) / 2, high - low
    camera.matrix_world = aimed(eye, eye + Vector((x, 1, z)))
    camera.data.lens = camera.data.sensor_width / max(width, height * SIZE[0] / SIZE[1])


def _set_up(scene: bpy.types.Scene, is_draft: bool) -> None:
    render = scene.render
    (render.resolution_x, render.resolution_y), render.resolution_percentage = SIZE, 100
    render.use_sequencer = render.use_compositing = render.use_border = render.use_stamp = False
    render.use_multiview = render.film_transparent = False
    versions.set_output_format(scene, "JPEG")
    render.image_settings.quality, render.image_settings.color_mode = 78, "RGB"
    render.filepath = str(Path(bpy.app.tempdir, "picture.jpg"))
    render.engine = "BLENDER_WORKBENCH" if is_draft else versions.eevee()
    scene.eevee.taa_render_samples = 16
    if is_draft:
        solid_look(scene.display.shading)
        scene.display.render_aa, scene.view_settings.view_transform = "FXAA", "Standard"
    # Keys and camera markers in the timeline would outrank the cues.
    scene.timeline_markers.clear()
    for owner in (*channels(scene).values(), *curtain.halves(scene)):
        owner.animation_data_clear()
