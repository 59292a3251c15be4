"""Small stages for the tests of movement."""

import numpy as np
from virtual_theater.animations import motion
from virtual_theater.animations.body import Body
from virtual_theater.animations.reference import REFERENCE
from virtual_theater.rehearsal.osc import addresses
from virtual_theater.rehearsal.world import STEP, World
from virtual_theater.storyboards.bundle import Bundle, Role
from virtual_theater.storyboards.commands import Command
from virtual_theater.storyboards.ground_plan import GroundPlan, Piece

FIELD = ((-40.0, -40.0), (40.0, -40.0), (40.0, 40.0), (-40.0, 40.0))
STAGE = GroundPlan().outline


def to_command(message):
    address = addresses.read(message.address)
    return address.command(address.role, message.values)


def piece(slug, kind, x, y, size=(0, 0, 0), heading=0.0, z=0.0, **more):
    return Piece(slug, kind, (x, y, z), heading, size, **more)


def chair(slug, x, y, heading=0.0, height=0.46):
    return piece(slug, "seat", x, y, (0.46, 0.46, height), heading)


def sized(scale):
    return Body(REFERENCE.joints * scale, REFERENCE.tips * scale)


def bundle(*pieces, outline=STAGE, body=REFERENCE, **cast):
    """Each of `cast` is (x, y) or (x, y, heading)."""
    roles = [Role(slug, slug.title(), body, (*at[:2], 0.0), (*at, 0.0)[2]) for slug, at in cast.items()]
    return Bundle(roles=tuple(roles), plan=GroundPlan(outline, pieces))


class Run:
    """A world, and every state that it has been through."""

    def __init__(self, *pieces, **settings):
        self.world = World(bundle(*pieces, **settings))
        self.movement = self.world.movement
        self.states, self.times = [], []

    def tell(self, role, verb, *args):
        self.world.obey(Command(role, verb, args))
        return self

    def wait(self, seconds):
        for _ in range(round(seconds / STEP)):
            self.world.step()
            self.states.append(self.world.actors.copy())
            self.times.append(self.world.time)
        return self

    def busy(self, role):
        return self.movement.wants_to_move(role) or not self.movement.still(role)

    def finish(self, limit=40):
        """Until no one has anything left to do."""
        for _ in range(limit * 4):
            self.wait(0.25)
            if not any(map(self.busy, self.world.rows)):
                return self
        raise AssertionError(f"Still busy: {list(filter(self.busy, self.world.rows))}")

    def now(self, role):
        return self.world.actors[self.world.rows[role]]

    def at(self, role):
        return complex(*self.now(role)["position"][:2])

    def history(self, role):
        return np.array(self.states)[:, self.world.rows[role]]

    def track(self, role):
        return self.history(role)["position"][:, :2] @ np.array([1, 1j])

    def poses(self, role):
        bodies = self.world.bodies.rows(np.full(len(self.states), self.world.rows[role]))
        return motion.perform(self.history(role), np.array(self.times), bodies, self.world.clips), bodies

    def joints(self, role):
        pose, bodies = self.poses(role)
        return pose.positions(bodies.joints)

    def reported(self):
        """Apart from the glances and nods that `behaved` lists."""
        events = (event for event in self.world.events if event.source == "world" and event.verb != "behave")
        return [(event.role, event.verb, *event.args) for event in events]

    def behaved(self):
        return [(event.role, *event.args) for event in self.world.events if event.verb == "behave"]
