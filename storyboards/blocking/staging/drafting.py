"""Turns a scene's plot into cues, and chooses where everyone stands."""

import cmath
import math
from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import replace

from ...commands import Value
from ...ground_plan import GroundPlan, Piece, heading_of
from ...speech import speaking_time
from ..model import ERRANDS, Beat, Cue, Score
from .places import Places
from .plot import Deed, ScenePlot
from .spots import Spots

_BEHIND_EACH_OTHER = 1.4  # seconds between two who come through one door
_RESTLESS = 16  # speeches without a move, after which a long one gets a cross
_FOR_TWO = ("handshake", "embrace", "slap")
_ON_THE_FLOOR = ("kneel", "lie", "fall", "sit_on_floor")
_ON_FOOT = (*_ON_THE_FLOOR, "bow", "curtsy")
_HELD = ("cross_arms",)


def is_blocked(score: Score, plot: ScenePlot) -> bool:
    cues = [cue for beat in score.beats[plot.scene.start : plot.scene.stop] for cue in beat.cues]
    return any(cue.verb == "place" for cue in cues) or sum(cue.verb in ERRANDS for cue in cues) > 5


class Draft:
    """`cues` are by beat, and `at` has those who are left on the stage."""

    def __init__(
        self, score: Score, plot: ScenePlot, plan: GroundPlan, to_clear: Collection[str], were_at: dict[str, complex]
    ) -> None:
        self.cues: dict[int, list[Cue]] = defaultdict(list)
        self.at: dict[str, complex] = {}
        self._beats, self._spots, self._places = score.beats, Spots(plan), Places(plan, plot.place == "outdoors")
        self._seats: dict[str, str] = {}
        self._last_seats: dict[str, Piece] = {}
        self._doors: dict[str, Piece] = {}  # the last that each has used
        self._holding: dict[str, str] = {}  # each role's prop
        self._turned_away: dict[str, int] = {}  # since which beat
        self._on_the_floor: set[str] = set()
        self._to_undo: dict[str, set[str]] = defaultdict(set)  # an emotion or a held gesture
        self._stillness, self._last_speaker, self._wing = 0, "", 1
        self._number, self._word, self._in_turn = plot.scene.start, 0, False
        numbers = range(plot.scene.start, plot.scene.stop)
        self._lines_left = Counter(role for number in numbers for role in score.beats[number].roles)
        deeds = self._deeds = {number: sorted(plot.deeds[number], key=lambda deed: deed.word) for number in numbers}
        self._open(plot, deeds, to_clear, were_at)
        for self._number in numbers:
            self._follow(score.beats[self._number], deeds[self._number])
        for role in list(self._to_undo) if plot.scene.stop < len(score.beats) else ():
            self._undo(role, [])

    def _open(
        self, plot: ScenePlot, deeds: dict[int, list[Deed]], to_clear: Collection[str], were_at: dict[str, complex]
    ) -> None:
        """Whoever sits or stands somewhere before the first line is there as the scene opens."""
        for role in to_clear:
            if role not in plot.opening:
                self._cue(role, "place", "off")
        first: dict[str, Deed] = {}
        for number, listed in deeds.items():
            if self._beats[number].roles:
                break
            for index, deed in enumerate(listed):
                if deed.verb in ("sit", "goto"):
                    found = [role for role in deed.roles if role in plot.opening and role not in first]
                    first |= dict.fromkeys(found, deed)
                    listed[index] = replace(deed, roles=tuple(role for role in deed.roles if role not in found))
        for role in plot.opening:
            # Someone whose first move is to get up was sitting.
            moves = (
                deed for listed in deeds.values() for deed in listed if role in deed.roles and deed.verb in ERRANDS
            )
            if role not in first and (move := next(moves, None)) and move.verb == "stand":
                first[role] = replace(move, verb="sit")
        for role in sorted(plot.opening, key=lambda role: (role not in first, -self._lines_left[role])):
            deed = first.get(role, Deed(0, ""))
            if deed.verb == "sit" and (seat := self._take_seat(role, deed.thing)):
                self._cue(role, "place", seat.slug)
                continue
            wish = were_at.get(role) or self._spots.in_the_talk(-1 if len(self.at) % 2 else 1)
            spot = self.at[role] = self._spot_for(role, deed) or self._spots.near(wish, self.at.values())
            self._cue(role, "place", spot.real, spot.imag, float(round(math.degrees(self._inward(spot)) / 5) * 5))

    def _follow(self, beat: Beat, deeds: list[Deed]) -> None:
        for cue in beat.cues:
            self._note_own(cue)
        for index, deed in enumerate(deeds):
            self._word = deed.word
            # Comings and goings happen in the order in which they are told.
            earlier = [
                other for other in deeds[:index] if other.word == deed.word and other.verb in ERRANDS and other.roles
            ]
            self._in_turn = bool(earlier) and deed.verb in ERRANDS and "exit" in (deed.verb, earlier[-1].verb)
            self._in_turn |= bool(earlier) and deed.verb == "enter"
            later = {role for other in deeds[index + 1 :] if self._places_them(other) for role in other.roles}
            self._do(deed, later)
        self._in_turn = False
        if beat.roles:
            self._speak(beat, deeds)

    def _places_them(self, deed: Deed) -> bool:
        aimed = deed.verb == "goto" and bool(deed.person or deed.side or self._places.thing(deed.thing, 0j))
        return deed.word == self._word and (
            aimed or deed.verb == "exit" or (deed.verb == "sit" and bool(self._places.seats))
        )

    def _note_own(self, cue: Cue) -> None:
        """A cue that the director has written already."""
        name = str(cue.args[0]) if cue.args else ""
        if cue.verb == "exit":
            self._leave(cue.role)
        elif cue.verb == "move":
            self._move(cue.role, complex(*map(float, cue.args)))
        elif cue.verb == "enter" and name in self._places.doors:
            self._move(cue.role, self._places.doors[name].before(1.4))
        elif cue.verb == "sit" and name in self._places.seats:
            self.at[cue.role], self._seats[cue.role] = self._places.seats[name].centre, name

    def _do(self, deed: Deed, placed_later: set[str]) -> None:
        if deed.verb == "enter":
            self._enter(deed, placed_later)
        elif not deed.roles and deed.verb not in ERRANDS:
            self._cue("", deed.verb, *([deed.argument] if deed.argument else [1.5]))
        for role in deed.roles if deed.verb != "enter" else ():
            if role in self.at:
                getattr(self, f"_{deed.verb}")(role, deed)

    def _enter(self, deed: Deed, placed_later: set[str]) -> None:
        places, self._wing = self._places, -self._wing
        door = places.door(deed.thing, deed.side) or self._doors.get(deed.roles[0])
        if not (door := door or places.main_door(complex(9 * self._wing, 1.0))):
            return
        for order, role in enumerate(deed.roles):
            self._cue(role, "enter", door.slug, wait=round(order * _BEHIND_EACH_OTHER, 1))
            self._doors[role] = door
            if role in placed_later:
                self._move(role, door.before(1.4))
                continue
            is_brief = not any(role in beat.roles for beat in self._beats[self._number + 4 : self._number + 14])
            is_brief &= len(deed.roles) < 3 and self._leaves_again(role)
            # They keep to the side that they came from, unless it is the fuller one.
            lean = door.centre.real / 3 - sum(math.copysign(1, at.real) for at in self._others(role))
            wish = self._spots.in_the_talk(math.copysign(1, lean), self._lines_left[role] < 4)
            if is_brief:
                beside = (door.before(1.5) + side * 1.2 * cmath.exp(1j * door.heading) for side in (1, -1))
                wish = min(beside, key=lambda at: abs(at - wish))
            self._cross(role, self._spots.near(wish, self._others(role)), not self._is_busy_next())

    def _leaves_again(self, role: str) -> bool:
        later = (deed for number, deeds in self._deeds.items() if number >= self._number for deed in deeds)
        return any(deed.verb == "exit" and role in deed.roles for deed in later)

    def _is_busy_next(self) -> bool:
        """Whether someone moves before a cross that nothing waited for would be over."""
        seconds = 0.0
        for number in range(self._number + 1, self._number + 4):
            if seconds < 4 and any(deed.verb in ERRANDS for deed in self._deeds.get(number, ())):
                return True
            seconds += speaking_time(self._beats[number].text) if number in self._deeds else 0.0
        return False

    def _exit(self, role: str, deed: Deed) -> None:
        places, first = self._places, deed.roles[0]
        door = places.door(deed.thing, deed.side) or self._doors.get(first) or places.main_door(self.at[role])
        if door:
            self._cue(role, "exit", door.slug)
            self._doors |= {role: door, first: door}
            self._leave(role)

    def _sit(self, role: str, deed: Deed) -> None:
        if role not in self._seats and (seat := self._take_seat(role, deed.thing)):
            self._cue(role, "sit", seat.slug)

    def _stand(self, role: str, _deed: Deed) -> None:
        if role in self._on_the_floor:
            self._on_the_floor.discard(role)
            self._cue(role, "gesture", "get_up")
        elif role in self._seats:
            self._cue(role, "stand")
            self._move(role, self._places.seats[self._seats[role]].before(0.4))

    def _goto(self, role: str, deed: Deed) -> None:
        piece, other = self._places.thing(deed.thing, self.at[role]), self.at.get(deed.person)
        if self._has_just(role, "sit"):  # `pulls up a chair and joins her`
            return
        if spot := self._spot_for(role, deed):
            if abs(spot - self.at[role]) < 0.7 and role not in self._seats and not self._has_just(role, "enter"):
                return
            if piece and piece.kind != "entrance" and other is None:
                self._cue(role, "move", spot.real, spot.imag)
                self._cue(role, "face", piece.slug)
                self._move(role, spot)
                self._turned_away[role] = self._number
            else:
                self._cross(role, spot, False, deed.person if other is not None else "")

    def _use(self, role: str, deed: Deed) -> None:
        holder = next((other for other, prop in self._holding.items() if prop == deed.argument), None)
        if holder and holder != role and holder in self.at:  # `takes the letter from Ann`
            self._give(holder, replace(deed, person=role))
        elif not holder and (prop := self._places.thing(deed.argument, self.at[role])) and prop.kind == "prop":
            self._cue(role, "use", prop.slug)
            self._move(role, self._spots.near(prop.centre, self._others(role), pull=8.0))
            self._holding[role] = deed.argument
            if deed.verb == "use" and not self._passes_it_on(role, deed):
                self._face(role)

    def _passes_it_on(self, role: str, taking: Deed) -> bool:
        deeds = self._deeds[self._number]
        return any(deed.verb == "give" and deed.word == taking.word and role in deed.roles for deed in deeds)

    def _give(self, role: str, deed: Deed) -> None:
        if (partner := self.at.get(deed.person)) is None:
            return
        if role not in self._holding:
            self._use(role, deed)
        if role in self._holding:
            self._cue(role, "give", deed.person)
            self._holding[deed.person] = self._holding.pop(role)
            self._go_up_to(role, partner)

    def _put(self, role: str, _deed: Deed) -> None:
        if self._holding.pop(role, ""):
            self._cue(role, "put")

    def _go_up_to(self, role: str, partner: complex) -> None:
        way = self.at[role] - partner
        self._move(role, partner + 0.8 * way / max(abs(way), 0.01))
        self._turned_away[role] = self._number

    def _has_just(self, role: str, verb: str) -> bool:
        return any((cue.role, cue.verb, cue.word) == (role, verb, self._word) for cue in self.cues[self._number])

    def _nearer(self, role: str, deed: Deed) -> None:
        others = [at for other, at in self.at.items() if other not in deed.roles] or self._others(role)
        if others and role not in self._seats:
            way = sum(others) / len(others) - self.at[role]
            spot = self._spots.near(self.at[role] + way / max(abs(way), 1.0), self._others(role), pull=3.0)
            if abs(spot - self.at[role]) > 0.5:
                self._cross(role, spot, False)

    def _look(self, role: str, deed: Deed) -> None:
        piece = self._places.thing(deed.thing, self.at[role])
        if target := deed.argument or deed.person or (piece and piece.slug):
            self._cue(role, "look", target)

    def _emotion(self, role: str, deed: Deed) -> None:
        self._cue(role, "emotion", deed.argument)
        self._to_undo[role].add("emotion")

    def _gesture(self, role: str, deed: Deed) -> None:
        name, partner = deed.argument, self.at.get(deed.person)
        if name in _FOR_TWO:
            if partner is not None and role == deed.roles[0]:
                self._cue(role, "gesture", name, deed.person)
                self._move(deed.person, partner)
                self._go_up_to(role, partner)
        elif role not in self._seats or name not in _ON_FOOT:
            self._cue(role, "gesture", name)
            self._on_the_floor |= {role} if name in _ON_THE_FLOOR else set()
            self._to_undo[role] |= {"gesture"} if name in _HELD else set()

    def _speak(self, beat: Beat, deeds: list[Deed]) -> None:
        role, self._word = beat.roles[0], 0
        self._lines_left.subtract(beat.roles)
        self._stillness += 1
        is_free = not any(cue.role == role for cue in (*beat.cues, *self.cues[self._number]) if cue.verb in ERRANDS)
        if role in self.at and role not in self._seats and role not in self._on_the_floor and is_free:
            is_turned = self._turned_away.get(role, self._number) < self._number
            if is_turned or self._stillness > _RESTLESS:
                listener = self.at.get(self._last_speaker if self._last_speaker != role else "", 0j)
                side = math.copysign(1, (self.at[role] - listener).real)
                avoided = [*self._others(role), *([] if is_turned else [self.at[role]])]
                spot = self._spots.near(self._spots.in_the_talk(side), avoided)
                if 0.8 < abs(spot - self.at[role]) < (speaking_time(beat.text) - 3.0) * 0.7:
                    self._cross(role, spot, True)
                elif is_turned:
                    self._face(role)
        self._word, self._last_speaker = len(beat.text.split()), role
        self._undo(role, deeds)

    def _undo(self, role: str, deeds: list[Deed]) -> None:
        """An emotion or a held gesture lasts to the end of the role's next line, or else of the scene."""
        for what in sorted(self._to_undo.pop(role, ())):
            if any(deed.verb == what and deed.word == self._word and role in deed.roles for deed in deeds):
                self._to_undo[role].add(what)
            elif what == "emotion":
                self._cue(role, "emotion", "neutral")
            else:
                self._cue(role, "release")

    def _spot_for(self, role: str, deed: Deed) -> complex | None:
        others, here = self._others(role), self.at.get(role, 0j)
        if (other := self.at.get(deed.person)) is not None:
            return self._spots.near(other + math.copysign(1.1, (here - other).real), others, pull=3.0)
        piece = self._places.door(deed.thing, deed.side) if "Door" in deed.thing else None
        if piece := piece or self._places.thing(deed.thing, here):
            return self._spots.beside(piece, others)
        mark = self._places.marks.get(deed.side)
        return self._spots.near(mark.centre, others, pull=3.0) if mark else None

    def _take_seat(self, role: str, thing: str) -> Piece | None:
        near = self._last_seats[role].centre if role in self._last_seats else self.at.get(role, 0j)
        # Someone who has just got up still stands in the way of their seat.
        left = {
            one.slug
            for other, one in self._last_seats.items()
            if abs(self.at.get(other, 99) - one.centre) < 0.5 and other != role
        }
        if seat := self._places.seat(thing, near, {*self._seats.values(), *left}):
            self._move(role, seat.centre)
            self._seats[role], self._last_seats[role] = seat.slug, seat
        return seat

    def _cross(self, role: str, spot: complex, meanwhile: bool, to_face: str = "") -> None:
        self._cue(role, "move", spot.real, spot.imag, meanwhile=meanwhile)
        self._move(role, spot)
        if to_face:
            self._cue(role, "face", to_face, meanwhile=True)
        else:
            self._face(role)

    def _face(self, role: str) -> None:
        self._turned_away.pop(role, None)
        self._cue(role, "face", "down_center" if self._inward(self.at[role]) else "audience", meanwhile=True)

    def _inward(self, spot: complex) -> float:
        """The heading toward down centre, which opens a group to the audience; or 0 where that would hide the face."""
        mark = self._places.marks.get("down_center")
        heading = heading_of(mark.centre - spot) if mark and abs(mark.centre - spot) > 0.5 else 0.0
        return heading if abs(heading) < math.radians(55) else 0.0

    def _others(self, role: str) -> list[complex]:
        return [at for other, at in self.at.items() if other != role]

    def _move(self, role: str, spot: complex) -> None:
        self._leave(role)
        self.at[role], self._stillness = spot, 0

    def _leave(self, role: str) -> None:
        for state in (self.at, self._seats, self._turned_away):
            state.pop(role, None)
        self._on_the_floor.discard(role)

    def _cue(self, role: str, verb: str, *args: Value, wait: float = 0.0, meanwhile: bool = False) -> None:
        beat = self._beats[self._number]
        word = self._word if beat.roles else 0
        cue = Cue(role, verb, args, "before", word, wait, in_turn=self._in_turn, meanwhile=meanwhile)
        self._in_turn = False
        if word:
            cue = replace(cue, place="after" if word >= len(beat.text.split()) else "word")
        self.cues[self._number].append(cue)
