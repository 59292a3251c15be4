"""What must hold of unpacked data, beyond its types. Each check raises ValueError or KeyError."""

import re
from collections.abc import Callable, Iterable
from typing import Any

from ..animations.body import Body
from ..animations.clip import Clip
from ..animations.face import UNITS
from ..animations.skeleton import JOINTS
from .blocking.model import Cue, Score
from .blocking.syntax import STAGE_VERBS
from .bundle import Bundle
from .commands import VERBS
from .ground_plan import GroundPlan, Screen

# Each cue's arguments as `pattern_of` gives them.
_ARGUMENTS = {name: "s" if verb.kind in ("name", "text") else "n" * len(verb.ranges) for name, verb in VERBS.items()}
_ARGUMENTS |= {"gesture": "ss?", "switch": "ss?", "emotion": "sn?"}
_ARGUMENTS |= dict.fromkeys(STAGE_VERBS, "s.*")
_ARGUMENTS |= {"place": "s|nnn", "pause": "n", "tempo": "n", "overlap": "n?", "aside": ""}


def pattern_of(arguments: Iterable[object]) -> str:
    """An s for each string, and an n for each number."""
    return "".join("s" if isinstance(argument, str) else "n" for argument in arguments)


def _require(holds: object, what: str) -> None:
    if not holds:
        raise ValueError(what)


def _body(body: Body) -> None:
    _require(body.joints.shape == body.tips.shape == (len(JOINTS), 3), "joints")
    _require(body.leg_length > 0, "legs")
    _require(all(point.shape == (3,) for point in body.landmarks.values()), "landmarks")


def _clip(clip: Clip) -> None:
    frames = max(len(clip.root), 1)
    shapes = clip.rotations.shape, clip.root.shape, clip.mask.shape
    _require(shapes == ((frames, len(JOINTS), 4), (frames, 3), (len(JOINTS),)), "a clip's motion")
    _require(clip.face is None or clip.face.shape == (frames, len(UNITS)), "a clip's face")
    _require(clip.fps > 1e-3 and all(hand in (0, 1) for *_, hand in clip.moments), "a clip's settings")


def _plan(plan: GroundPlan) -> None:
    _require(len(plan.outline) >= 3, "the floor")


def _screen(screen: Screen) -> None:
    _require(len(screen.corners) == 4, "a screen")


def _cue(cue: Cue) -> None:
    given = pattern_of(cue.args)
    _require(re.fullmatch(_ARGUMENTS[cue.verb], given) and (cue.role or cue.verb in STAGE_VERBS), "a cue")


def _score(score: Score) -> None:
    _require(all(0 <= scene.start <= scene.stop <= len(score.beats) for scene in score.scenes), "scenes")
    _require(all(0 <= beat.scene < max(len(score.scenes), 1) for beat in score.beats), "lines")


def _bundle(bundle: Bundle) -> None:
    _require(len({role.slug for role in bundle.roles} - {""}) == len(bundle.roles), "roles")


CHECKS: dict[type, Callable[[Any], None]] = {
    Body: _body,
    Clip: _clip,
    GroundPlan: _plan,
    Screen: _screen,
    Cue: _cue,
    Score: _score,
    Bundle: _bundle,
}
