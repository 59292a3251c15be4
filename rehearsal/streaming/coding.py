"""Codes each frame of the state once, as a chunk for each strand, from which every client's message is put together."""

import numpy as np

from ...animations import holding
from ...animations.gait.footwork import wrapped
from ...animations.quat import Array
from ...animations.skeleton import JOINTS
from ..world import STEP
from . import channels
from .channels import CLOCK_TURN, DETAIL, KINDS, OUTLINE
from .courses import Courses
from .postures import as_turns
from .strands import Governor, Strands, endings

_LEAP, _WHIRL = 0.3, 0.6  # metres and radians in a frame that no one could have travelled
_THROWN = 1.0  # metres in a frame, likewise for a prop
_MOST_TURNED = 3000.0  # radians that a heading may wind up, so that it need not jump at every half turn
_TRACK_ALLOWANCE = 78  # bytes a frame for all of a tracked actor


class Coder:
    def __init__(self, company: channels.Company) -> None:
        numbers = company.strands()
        self.strands = {kind: Strands(own.start, len(own), KINDS[kind]) for kind, own in numbers.items()}
        self.count, cast = sum(map(len, numbers.values())), len(company.roles)
        self.endings = np.array(endings(self.count), object)
        self.corrections = np.full(self.count, b"", object)
        self.running = np.zeros(self.count, bool)
        self.quiet = np.zeros(cast, int)  # frames since each actor's detail changed
        self.cut = np.ones(cast, bool)  # who is somewhere else at once, in this frame
        self._courses, self._governor = Courses(cast), Governor(cast, _TRACK_ALLOWANCE)
        self._heading, self._cuts = np.zeros(cast), np.zeros(cast)
        self._props = np.zeros((len(company.props), len(KINDS["prop"])))
        self._before: Array | None = None
        self._keys: dict[int, bytes] = {}

    def advance(self, snapshot: Array, leg: Array) -> None:
        before, self._before = self._before, snapshot
        tracks = snapshot["tracks"][snapshot["tracks"]["actor"] > 0]
        tracks = tracks[np.argsort(tracks["actor"])]
        tracked = tracks["actor"] - 1
        values = {
            **self._actors(snapshot["actors"], None if before is None else before["actors"], leg),
            "prop": self._things(snapshot, snapshot if before is None else before),
            "track": np.hstack(
                [
                    as_turns(tracks["rotations"].astype(float)).reshape(len(tracks), 3 * len(JOINTS)),
                    tracks["face"],
                    tracks["mask"],
                    tracks["face_weight"][:, None],
                ]
            ),
            "clock": np.array([divmod(round(snapshot["time"] / STEP), CLOCK_TURN)[::-1]]),
        }
        self.corrections[:], self.running[:], self._keys = b"", False, {}
        spent = np.zeros(len(leg), int)
        for kind, strands in self.strands.items():
            rows = tracked if kind == "track" else np.arange(len(values[kind]))
            coarseness = self._governor.coarseness()[rows] if kind == "track" else np.zeros(len(rows), int)
            chunks = strands.advance(rows, values[kind], coarseness)
            self.corrections[strands.numbers[rows]], self.running[strands.numbers[rows]] = chunks, True
            if kind in ("detail", "outline", "track"):
                spent[rows] += np.fromiter(map(len, chunks), int)
            if kind == "detail":
                self.quiet = np.where(spent > 0, 0, self.quiet + 1)
        self.quiet[tracked] = 0
        self._governor.charge(spent)

    def keys(self, numbers: Array) -> list[bytes]:
        """The chunks that start those strands from this frame."""
        if len(missing := np.setdiff1d(numbers, list(self._keys), assume_unique=True)):
            for strands in self.strands.values():
                if len(rows := np.flatnonzero(np.isin(strands.numbers, missing))):
                    self._keys.update(zip(strands.numbers[rows].tolist(), strands.keys(rows)))
        return [self._keys[number] for number in numbers.tolist()]

    def _actors(self, actors: Array, before: Array | None, leg: Array) -> dict[str, Array]:
        position, turn = actors["position"], wrapped(actors["heading"] - self._heading)
        if before is not None:
            # A gesture that has carried an actor off hands over to the actor's own place, and nothing is seen to move.
            travel, earlier = actors["gesture_travel"], before["gesture_travel"]
            self.cut = ((travel != earlier) & (travel != 0)).any(axis=(1, 2))
            self.cut |= np.abs(position - before["position"]).max(axis=1) > _LEAP
            self.cut |= (np.abs(turn) > _WHIRL) | (np.abs(self._heading) > _MOST_TURNED)
        self._heading = np.where(self.cut, actors["heading"], self._heading + turn)
        self._cuts = (self._cuts + self.cut) % 4
        outline, detail = OUTLINE.read(actors), DETAIL.read(actors)
        outline[:, :2] = self._courses.follow(position, self.cut)
        outline[:, OUTLINE.columns["heading"]] = self._heading[:, None]
        channels.feet_on_stage(detail, position, self._heading, leg)
        return {"outline": np.column_stack([outline, self._cuts]), "detail": detail}

    def _things(self, snapshot: Array, before: Array) -> Array:
        props, rotations = snapshot["props"], holding.prop_rotations(snapshot["props"])
        rotations[(rotations * self._props[:, 3:7]).sum(axis=1) < 0] *= -1
        moved = np.abs(props["position"] - before["props"]["position"]).max(axis=1)
        carried = np.isin(np.arange(len(props)) + 1, before["actors"]["held"])
        put_down = carried & ~np.isin(np.arange(len(props)) + 1, snapshot["actors"]["held"])
        cuts = (self._props[:, -1] + (put_down | (moved > _THROWN))) % 4
        self._props = np.column_stack([props["position"], rotations, props["growth"], cuts])
        return self._props
