"""The gestures that are playing: their slots in the actors' state, and what happens on their way."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from ...animations import quat
from ...animations.clip import Clip
from ...animations.gestures.playback import FIELDS, SLOTS, Timing, progress
from ...animations.skeleton import both

if TYPE_CHECKING:
    from ..world import World

_LIMBS = np.concatenate([both("Arm"), both("UpLeg")])
FAR = 0.3  # in leg lengths: hips that sink or travel this far cannot do it from a chair or in mid-stride
_LINGER = 0.3
_SPACING = 0.25  # seconds between starts; eases that pile up would whip the arms
_LONGEST_ROUND = 1.5  # seconds; a released loop with more than this to go is cut short


@dataclass(eq=False)
class Playing:
    role: str
    name: str
    clip: Clip
    slot: int
    start: float
    rooted: bool  # the actor cannot walk away from it
    release: float = 0.0
    fade: float = 0.0
    at: float = -1.0  # seconds into the clip, as of the last step
    left: float = np.inf
    arrived: bool = False  # whether the actor has taken on the clip's travel
    partner: "Playing | None" = None

    @property
    def lasts(self) -> bool:
        """Whether it goes on until released."""
        return self.clip.loop_end >= 0

    @property
    def posture(self) -> bool:
        """Whether it has the actor on the floor, so that it must be played out and never cut short."""
        return self.rooted and self.lasts and self.clip.root[:, 2].min() < -FAR


class Running:
    def __init__(self, world: "World") -> None:
        self._world = world
        self.by_role: dict[str, list[Playing]] = {}
        self._borrowed: dict[tuple[str, int], tuple[str, Playing]] = {}  # props in hands, for a gesture's duration

    def of(self, role: str) -> list[Playing]:
        return self.by_role.get(role, [])

    def restage(self) -> None:
        for role in self.by_role.keys() - self._world.rows.keys():
            for playing in self.by_role.pop(role):
                if playing.partner and playing.partner.role in self._world.rows:
                    self.cut(playing.partner)
        self._borrowed = {hand: loan for hand, loan in self._borrowed.items() if hand[0] in self._world.rows}

    def make_room(self, role: str) -> bool:
        """Whether another gesture can start. If not, one soon can."""
        playing = self.of(role)
        if len(playing) == SLOTS and not any(one.fade for one in playing):
            self.cut(min(playing, key=lambda one: (one.posture, one.clip.priority, one.start)))
        return len(playing) < SLOTS and not any(0 < self._world.time - one.start < _SPACING for one in playing)

    def start(self, role: str, name: str, index: int, rooted: bool = False) -> Playing:
        world = self._world
        clip = world.clips[index]
        replaced = [old for old in self.of(role) if _replaces(clip, old.clip) and not old.posture]
        # A clip begins at rest. Easing in slowly meets it under way, so that raised hands do not drop first.
        linger = min(_LINGER, clip.duration / 4) * any(old.start < world.time for old in replaced)
        for old in replaced:
            self.cut(old, (clip.ease_in + linger) / 2)
        slot = min(set(range(SLOTS)) - {one.slot for one in self.of(role)})
        playing = Playing(role, name, clip, slot, world.time, rooted)
        self.by_role.setdefault(role, []).append(playing)
        self.write(playing, "clip", index + 1)
        self.write(playing, "start", world.time)
        self.write(playing, "linger", linger)
        return playing

    def release(self, playing: Playing) -> None:
        """Lets a loop or a hold go on to its end."""
        if playing.lasts and not playing.release:
            playing.release = self._world.time
            self.write(playing, "release", playing.release)
            if playing.clip.loop_end - playing.at > _LONGEST_ROUND and not playing.posture:
                self.cut(playing)

    def cut(self, playing: Playing, delay: float = 0.0) -> None:
        """Fades a gesture out, and the partner's with it."""
        if playing.fade or playing not in self.of(playing.role):
            return
        playing.fade = self._world.time + delay
        self.write(playing, "fade", playing.fade)
        self._arrive(playing)
        if playing.partner:
            self.cut(playing.partner)
        if playing.start == self._world.time:
            self._remove(playing)  # it has not shown yet

    def write(self, playing: Playing, field: str, value: object) -> None:
        self._world.actors[f"gesture_{field}"][self._world.rows[playing.role], playing.slot] = value

    def step(self) -> None:
        everyone = [playing for one_role in self.by_role.values() for playing in one_role]
        if not everyone:
            return
        timing = Timing.of([playing.clip for playing in everyone], np.arange(len(everyone)))
        now = progress(timing, self._world.time, *np.array([(p.start, p.release, p.fade) for p in everyone]).T)
        for playing, at, left in zip(everyone, now.at.tolist(), now.left.tolist()):
            if playing.clip.moments and not playing.fade:
                self._pass_moments(playing, at)
            playing.at, playing.left = at, left
            if at >= playing.clip.duration and left < np.inf:
                self._arrive(playing)
            if left <= 0:
                self._remove(playing)

    def _arrive(self, playing: Playing) -> None:
        """Leaves the actor where a travelling clip has got to, so that the hips do not slide back as it ends."""
        world, clip = self._world, playing.clip
        if playing.arrived or not playing.rooted or playing.at < clip.ease_in:
            return
        playing.arrived = True
        frame, row = round(playing.at * clip.fps), world.rows[playing.role]
        if np.hypot(*clip.root[frame, :2]) < FAR:
            return
        actor = world.actors[row]
        before, heading = actor["position"].astype(float), float(actor["heading"])
        facing = quat.about(quat.Z, heading)
        side = quat.rotate(clip.rotations[frame, 0], quat.X)
        goal = before + quat.rotate(facing, clip.root[frame] * world.bodies.leg_length[row])
        world.movement.place(playing.role, goal[:2], heading + float(np.arctan2(side[1], side[0])))
        way = quat.rotate(quat.inverse(facing), actor["position"] - before)
        self.write(playing, "travel", (*way[:2], actor["heading"] - heading))

    def _remove(self, playing: Playing) -> None:
        for name, *_ in FIELDS:
            self.write(playing, name.removeprefix("gesture_"), 0)
        self.by_role[playing.role].remove(playing)
        if not self.by_role[playing.role]:
            del self.by_role[playing.role]
        for hand in (0, 1):
            if self._borrowed.get((playing.role, hand), ("", None))[1] is playing:
                self._hand_back(playing.role, hand)

    def _pass_moments(self, playing: Playing, at: float) -> None:
        clip, before = playing.clip, playing.at
        came_round = at < before - 1e-6
        for time, kind, name, hand in clip.moments:
            if before < time <= at or (
                came_round and (before < time <= clip.loop_end or clip.loop_start <= time <= at)
            ):
                if kind == "sound":
                    self._world.report(playing.role, "sound", name)
                else:
                    self._hand_back(playing.role, hand)
                    self._borrow(playing, name, hand)

    def _borrow(self, playing: Playing, prop: str, hand: int) -> None:
        """A prop that the stage lacks, or that someone has, is mimed; so is one for a hand that is full."""
        world = self._world
        held, row, number = world.actors["held"], world.rows[playing.role], world.prop_rows.get(prop, -1) + 1
        if number and not held[row, hand] and number not in held:
            held[row, hand] = number
            self._borrowed[playing.role, hand] = (prop, playing)

    def _hand_back(self, role: str, hand: int) -> None:
        world = self._world
        if loan := self._borrowed.pop((role, hand), None):
            held = world.actors["held"][world.rows[role]]
            if held[hand] == world.prop_rows.get(loan[0], -1) + 1:
                held[hand] = 0


def _replaces(new: Clip, old: Clip) -> bool:
    """A wave unfolds crossed arms, both of them; a nod does not. Other priorities go on, over or under."""
    shares_a_limb = (np.minimum(new.mask, old.mask)[_LIMBS] > 0.5).any()
    return new.priority == old.priority and bool(shares_a_limb or (new.mask >= old.mask).all())
