"""Shows the server's snapshots on stand-ins. It keeps names, never references, since undo invalidates those."""

from typing import Any

import bpy
import numpy as np

from ...animations import holding
from ...animations.pose import Pose
from ...animations.quat import Array
from ...rehearsal.keeping.link import Link
from ...rehearsal.playing.wings import is_away
from ...storyboards.bundle import Bundle
from .. import doubles
from ..bundling import Member
from ..held import new_card, new_prop
from ..playing import live, settings
from ..rules.showing import StateDisplay
from ..screens import views
from ..stage.plan import prop_objects
from . import current, pictures, sweep
from .followers import Followers
from .troupe import Troupe


class View:
    """The stand-ins of one bundle. Any edit makes a new View."""

    def __init__(self, scene: bpy.types.Scene, bundle: Bundle, cast: dict[str, Member], in_hand: set[str]) -> None:
        """Actors named in `in_hand` are being posed by the director, and stay visible beside their stand-ins."""
        sweep.sweep()
        self.bundle, self.cast, self.in_hand = bundle, cast, in_hand
        self.troupe = Troupe(bundle, cast)
        self._bodies, self._rows = self.troupe.bodies, self.troupe.rows
        self._followers = Followers(self.troupe, {cast[role].name: row for role, row in self._rows.items()})
        self._props = list(bundle.plan.of_kind("prop").values())
        self._cards: dict[tuple[int, int, int], str] = {}  # by row, hand and digit
        self._counted = -1  # objects in the file when it was last found intact
        props = prop_objects(scene)
        self._prop_names = [
            props[piece.slug].name if piece.slug in props and not piece.fixed else "" for piece in self._props
        ]
        pieces = dict(zip(self._prop_names, self._props))
        originals = [scene.objects[name] for name in (*(member.name for member in cast.values()), *pieces) if name]
        self.arrangement, self._board = settings.fingerprint(scene), live.Board()
        setting = settings.nearest(scene, bundle.setting)
        live.set_the_stage(scene, setting, set(pieces))
        families = {family[0].name: family for family in doubles.families(scene, originals)}
        self.troupe.enter(scene, setting, families)
        self._stand_ins = {cast[role].name: self.troupe.stand_ins[row] for role, row in self._rows.items()}
        for name, family in families.items():
            if name in pieces:
                place = settings.place_in(scene, setting, family[0])
                self._stand_ins[name] = new_prop(scene, family, pieces[name], place).name
        for name, family in families.items():
            for original in () if name in in_hand else family:
                sweep.hide(scene, original)
        self._states = StateDisplay(scene, bundle.rules)
        bpy.context.view_layer.update()
        sweep.rest_collections(scene)
        if in_hand:
            _keep_out_of_local_views()

    def intact(self) -> bool:
        """Names are slow to list, so they are checked only when the count changes or `show` has missed one."""
        if (count := len(bpy.data.objects)) != self._counted:
            named = self._stand_ins.values(), self._cards.values(), self.troupe.names, self._followers.names()
            self._counted = count if all(map(set(bpy.data.objects.keys()).issuperset, named)) else -1
        return self._counted >= 0

    def show(self, scene: bpy.types.Scene, link: Link, speaker: str, status: dict[str, Any] | None = None) -> None:
        """`status` has the stage cues and the props' states. By default it is the running rehearsal's."""
        try:
            self._show(scene, link, speaker, current.status if status is None else status)
        except KeyError:
            self._counted = -1
            if self.intact():  # or else a stand-in was renamed, and the next tick makes a new View
                raise

    def _show(self, scene: bpy.types.Scene, link: Link, speaker: str, status: dict[str, Any]) -> None:
        cues = status["play"]["stage"] if status.get("play") else None
        snapshot, followers = link.snapshot, self._followers
        actors = snapshot["actors"]
        if not len(actors):
            return
        self.troupe.count_frame()
        followers.survey(scene, self._stand_ins)
        pictured = {role: self._rows[role] for role in link.pictures if role in self._rows}
        self.troupe.never_simple = list(pictured.values())
        row, camera = self._rows.get(speaker), scene.camera
        cut = False
        if row is not None and row != followers.speaker and not is_away(actors["position"][row]):
            cut = followers.cut_to(scene, row, float(actors["heading"][row]))
        self._show_cast(scene, link, cues)
        if cut or camera != scene.camera:
            bpy.context.view_layer.update()
            self._show_cast(scene, link, cues)  # others are in view now
        self._show_things(scene, snapshot, self.troupe.pose)
        pictures.show(link, {role: self.troupe.stand_ins[row] for role, row in pictured.items()})
        self._states.show(status.get("props", {}))

    def _show_cast(self, scene: bpy.types.Scene, link: Link, cues: dict[str, Any] | None) -> None:
        """With the lights and the cameras that are on them."""
        actors, followers = link.snapshot["actors"], self._followers
        filmed = self._rows.get("".join(cues["camera"][1:])) if cues else None
        needed = np.zeros(len(actors), bool)
        needed[[row for row in (filmed, followers.speaker) if row is not None]] = True
        self.troupe.show(scene, link.snapshot, link.clips, needed, followers.followed)
        followers.show(scene, actors)
        if cues:
            self._board.show(scene, cues, float(link.snapshot["time"]))
            self._board.aim(scene, cues["camera"], filmed, self.troupe.pose, self._bodies, actors)

    def _show_things(self, scene: bpy.types.Scene, snapshot: Array, pose: Pose) -> None:
        objects, actors = bpy.data.objects, snapshot["actors"]
        rows = holding.has_hands_full(actors).nonzero()[0]
        if not (len(rows) or self._props or self._cards):
            return
        grasps, pinches = np.zeros((2, len(actors), 2, 7))
        if len(rows):
            grasps[rows], pinches[rows] = holding.grips(
                pose.rows(rows), self._bodies.rows(rows), actors["heading"][rows]
            )
        for row, (piece, name) in enumerate(zip(self._props, self._prop_names)):
            if name:
                resting = snapshot["props"][row : row + 1]
                place = holding.prop_places(resting, row + 1, piece.size[2], actors[None], grasps[None])[0]
                _put(objects[self._stand_ins[name]], place, holding.prop_scales(resting[0]))

        digits = holding.card_digits(actors)
        shown = {(row, hand, digits[row, hand]) for row, hand in np.argwhere(digits >= 0)}
        doubles.remove([objects[self._cards.pop(card)] for card in self._cards.keys() - shown])
        for row, hand, digit in shown:
            if (row, hand, digit) not in self._cards:
                self._cards[row, hand, digit] = new_card(scene, int(digit)).name
            _put(objects[self._cards[row, hand, digit]], pinches[row, hand])


def _keep_out_of_local_views() -> None:
    """Blender adds new objects to a view that shows an actor alone."""
    for space in (area.spaces.active for area in views() if area.spaces.active.local_view):
        for thing in bpy.context.view_layer.objects:
            if doubles.STAND_IN in thing:
                thing.local_view_set(space, False)


def _put(thing: bpy.types.Object, place: Array, scale: Array | tuple[float, ...] = (1.0, 1.0, 1.0)) -> None:
    values = tuple(np.concatenate([place, scale], dtype=np.float32).tolist())
    # Writing an unchanged value would still have Blender evaluate the object again.
    if thing.location[:] + thing.rotation_quaternion[:] + thing.scale[:] != values:
        thing.location, thing.rotation_quaternion, thing.scale = values[:3], values[3:7], values[7:]
