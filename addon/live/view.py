"""Shows the server's snapshots on stand-ins. It keeps names, never references, since undo invalidates those."""

import bpy
import numpy as np

from ...animations import holding
from ...animations.body import stack
from ...animations.motion import perform
from ...animations.pose import Pose
from ...animations.quat import Array
from ...rehearsal.link import Link
from ...rehearsal.playing.wings import is_away
from ...storyboards.bundle import Bundle
from .. import doubles
from ..bundling import Member
from ..held import new_card, new_prop
from ..playing import live, settings
from ..rules.showing import show_states
from ..stage.following import retarget
from ..stage.plan import prop_objects
from . import current, pictures, sweep


class View:
    """The stand-ins of one bundle. Any edit makes a new View."""

    def __init__(self, scene: bpy.types.Scene, bundle: Bundle, cast: dict[str, Member], in_hand: set[str]) -> None:
        """Actors named in `in_hand` are being posed by the director, and stay visible beside their stand-ins."""
        sweep.sweep()
        self.bundle, self.cast, self.in_hand = bundle, cast, in_hand
        self._bodies = stack([role.body for role in bundle.roles])
        self._rows = {role.slug: row for row, role in enumerate(bundle.roles) if role.slug in cast}
        self._props = list(bundle.plan.of_kind("prop").values())
        self._cards: dict[tuple[int, int, int], str] = {}  # by row, hand and digit
        self._speaker: str | None = None
        props = prop_objects(scene)
        self._prop_names = [
            props[piece.slug].name if piece.slug in props and not piece.fixed else "" for piece in self._props
        ]
        pieces = dict(zip(self._prop_names, self._props))
        originals = [scene.objects[name] for name in (*(member.name for member in cast.values()), *pieces) if name]
        self._stand_ins: dict[str, str] = {}
        self.arrangement, self._board = settings.fingerprint(scene), live.Board()
        setting = settings.nearest(scene, bundle.setting)
        live.set_the_stage(scene, setting, set(pieces))
        for family in doubles.families(scene, originals):
            name = family[0].name
            if name in pieces:
                stand_in = new_prop(scene, family, pieces[name], settings.place_in(scene, setting, family[0]))
            else:
                stand_in = doubles.double(scene, family)
                live.dress(scene, setting, family[0], stand_in)
            self._stand_ins[name] = stand_in.name
            for original in () if name in in_hand else family:
                sweep.hide(scene, original)
        bpy.context.view_layer.update()

    def intact(self) -> bool:
        return all(name in bpy.data.objects for name in (*self._stand_ins.values(), *self._cards.values()))

    def show(self, scene: bpy.types.Scene, link: Link, speaker: str) -> None:
        objects, actors = bpy.data.objects, link.snapshot["actors"]
        if not len(actors):
            return
        pose = perform(
            actors, np.full(len(actors), link.snapshot["time"]), self._bodies, link.clips, link.snapshot["tracks"]
        )
        for role, row in self._rows.items():
            member = self.cast[role]
            member.rig.show(objects[self._stand_ins[member.name]], pose.rows(slice(row, row + 1)))
        self._show_things(scene, link.snapshot, pose)
        pictures.show(link, {role: self._stand_ins[self.cast[role].name] for role in self._rows.keys() & link.pictures})
        show_states(scene, self.bundle.rules, current.status.get("props", {}))
        if play := current.status.get("play"):
            camera = play["stage"]["camera"]
            self._board.show(scene, play["stage"], float(link.snapshot["time"]))
            self._board.aim(scene, camera, self._rows.get("".join(camera[1:])), pose, self._bodies, actors)
        if speaker not in self._rows or is_away(actors["position"][self._rows[speaker]]):
            speaker = self._speaker or ""
        if speaker != self._speaker:
            self._speaker = speaker
            stand_ins = {name: objects[stand_in] for name, stand_in in self._stand_ins.items()}
            retarget(scene, stand_ins, stand_ins[self.cast[speaker].name] if speaker in self.cast else None)

    def _show_things(self, scene: bpy.types.Scene, snapshot: Array, pose: Pose) -> None:
        objects, actors = bpy.data.objects, snapshot["actors"]
        grasps = pinches = np.zeros((len(actors), 2, 7))
        if actors["held"].any() or actors["cards"].any():
            grasps, pinches = holding.grips(pose, self._bodies, actors["heading"])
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


def _put(thing: bpy.types.Object, place: Array, scale: Array | tuple[float, ...] = (1.0, 1.0, 1.0)) -> None:
    values = tuple(np.concatenate([place, scale], dtype=np.float32).tolist())
    # Writing an unchanged value would still have Blender evaluate the object again.
    if thing.location[:] + thing.rotation_quaternion[:] + thing.scale[:] != values:
        thing.location, thing.rotation_quaternion, thing.scale = values[:3], values[3:7], values[7:]
