"""The gestures that every production has."""

from ...body import Body
from ...clip import Clip
from .. import solver
from ..intent import Gesture
from ..places import Desk
from . import business, feelings, floor, interview, pairs, pub, speech

GROUPS: dict[str, dict[str, Gesture]] = {
    "Conversation": speech.GESTURES,
    "Feelings": feelings.GESTURES,
    "Stage business": business.GESTURES,
    "The interview": interview.GESTURES,
    "The pub": pub.GESTURES,
    "On the floor": floor.GESTURES,
    "For two": pairs.GESTURES,
}
GESTURES = {name: gesture for group in GROUPS.values() for name, gesture in group.items()}
NAMES = tuple(GESTURES)


def solve(name: str, body: Body, seated: bool = False) -> Clip:
    """That gesture, fitted to the body, and where it needs one, to an ordinary desk or a partner of the same build."""
    return solver.solve(GESTURES[name], body, seated, desk=Desk())
