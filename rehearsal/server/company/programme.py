"""What a page is told of the production, and of the stage as it is now."""

import hashlib
from collections.abc import Sequence

import numpy as np

from ....animations.body import stack
from ....animations.clip import Clip
from ....animations.face import EMOTION_UNITS, EMOTIONS
from ....animations.gait.styles import STYLES
from ....animations.gestures import library
from ....animations.motion import perform_some
from ....animations.quat import Array
from ....animations.reference import REFERENCE
from ....storyboards.bundle import Bundle
from ...feedback import gesture_title, is_judge, line_count, palette
from ...world import World
from ..messages import Message, encoded
from . import likeness


def production(bundle: Bundle) -> Message:
    own = dict.fromkeys([*bundle.variants, *bundle.gestures])
    groups = {"This production": list(own)} if own else {}
    groups |= {heading: [name for name in group if name not in own] for heading, group in library.GROUPS.items()}
    return {
        "type": "production",
        "id": hashlib.sha256(f"pages {bundle.production_id}".encode()).hexdigest()[:12],
        "title": bundle.title,
        "roles": [
            {
                "slug": role.slug,
                "name": role.name,
                "lines": line_count(bundle, role.slug),
                "judge": is_judge(bundle, role.slug),
                "palette": palette(bundle, role.slug),
            }
            for role in bundle.roles
        ],
        "library": list(groups.items()),
        "titles": {name: gesture_title(bundle, name) for group in groups.values() for name in group},
        "emotions": [[name, likeness.face_units(units)] for name, units in zip(EMOTIONS, EMOTION_UNITS)],
        "styles": list(STYLES),
        "points": likeness.POINTS,
        "outline": bundle.plan.outline,
        "pieces": [vars(piece) for piece in bundle.plan.pieces],
    }


def picture(name: str, shown: Clip | str) -> Message:
    """Of the director's clip, or of the library's gesture of that name."""
    clip = library.solve(shown, REFERENCE) if isinstance(shown, str) else shown
    return {"type": "picture", "name": name, **likeness.of_gesture(clip)}


def stage(world: World) -> Message:
    """For each role x, y, heading and whether it speaks; for each prop x and y, or nothing while it is carried."""
    actors, props = world.actors, world.props["position"][:, :2].astype(float).round(2).tolist()
    rows = np.column_stack([actors["position"][:, :2], actors["heading"], actors["speaking"] > 0.1])
    return {
        "type": "stage",
        "actors": rows.astype(float).round(2).tolist(),
        "props": {slug: props[row] for slug, row in world.prop_rows.items() if row + 1 not in actors["held"]},
    }


def mirrors(bundle: Bundle, snapshot: Array, clips: Sequence[Clip], roles: list[str]) -> dict[str, str]:
    """Those actors as they are now, by the same motion path as the director's view."""
    rows = np.array([row for row, role in enumerate(bundle.roles) if role.slug in roles])
    roles, everyone = [bundle.roles[row].slug for row in rows], stack([role.body for role in bundle.roles])
    state, bodies = snapshot["actors"][rows], everyone.rows(rows)
    pose = perform_some(rows, snapshot["actors"], float(snapshot["time"]), everyone, clips, snapshot["tracks"])
    return {
        role: encoded(
            {
                "type": "mirror",
                "role": role,
                "seat": round(float(actor["seated"] * actor["seat_height"]) * 100),
                **one,
            }
        )
        for role, actor, one in zip(roles, state, likeness.of_actors(pose, state, bodies))
    }
