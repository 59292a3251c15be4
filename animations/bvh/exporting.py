"""Saves poses, gestures and other BVH files with the user's options. Each function returns what to tell the user."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from ...errors import TheaterError
from .. import quat
from ..body import Body
from ..clip import Clip
from ..editing.stance import STANCE
from ..pose import Pose
from ..quat import Array
from ..retarget import source
from ..retarget.capture import Capture, from_origin
from ..skeleton import JOINTS
from . import changes, layout, second_life
from .document import Bvh
from .writing import write

_DEVICE = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)  # Windows has no files of these names


@dataclass(frozen=True)
class Options:
    skeleton: str = "THEATER"  # or SOURCE or SECONDLIFE
    fps: float = 0.0  # zero keeps the motion's own
    unit: str = ""  # a key of layout.UNITS; empty keeps a file's own, and is otherwise metres
    up: str = ""  # Y or Z; empty keeps a file's own, and is otherwise Y
    in_place: bool = False
    fingers: bool | None = None  # Second Life's Bento hands; None has them where the motion shapes them
    overwrite: bool = False  # files that are named after roles, and so were not named by the user

    def __post_init__(self) -> None:
        if self.fps and not 1 <= self.fps <= 1000:
            raise TheaterError(f"A frame rate of {self.fps:g} is out of range. Choose one from 1 to 1000.")

    @property
    def space(self) -> layout.Space:
        return layout.Space(self.unit or "m", self.up or "Y")


def role_path(path: Path, role: str, alone: bool) -> Path:
    """`ROLE.bvh` in a folder; otherwise the file itself, with the role added to its name if there are several."""
    if path.is_dir():
        return path / f"{role}{'_' * bool(_DEVICE.fullmatch(role))}.bvh"
    return path if alone else path.with_name(f"{path.stem}_{role}.bvh")


def role_paths(path: Path, roles: Collection[str], options: Options) -> list[Path]:
    """Refuses before anything is written, if a file that the user did not name is in the way."""
    paths = [role_path(path, role, len(roles) == 1) for role in roles]
    if not options.overwrite and (taken := [one for one in paths if one != path and one.exists()]):
        raise TheaterError(f"{taken[0]} is there already. Choose another place, or allow it with Overwrite (--force).")
    return paths


def save(path: Path, bvh: Bvh) -> list[str]:
    write(bvh, path)
    return [f"Wrote {path.name}: {len(bvh)} frames at {bvh.fps:.5g} a second.", *bvh.notes]


def save_pose(
    path: Path,
    body: Body,
    pose: Pose,
    fps: float,
    options: Options,
    mask: Array | None = None,
    clip: Clip | None = None,
) -> list[str]:
    """`mask` and `clip` give Second Life the joints to animate and the settings for the upload."""
    if options.skeleton == "SECONDLIFE" and not clip:
        pose = from_origin(pose, body)
    if options.in_place:
        pose = replace(pose, root=pose.root * quat.Z + body.joints[0] * (1 - quat.Z))
    if options.skeleton != "SECONDLIFE":
        rate = options.fps or fps
        return save(path, layout.from_pose(body, changes.pose_at_rate(pose, fps, rate), rate, options.space))
    mask = np.ones(len(JOINTS)) if mask is None else mask
    rate = options.fps or min(fps, second_life.USUAL_FPS)
    parts = second_life.convert(body, pose, fps, rate, mask, options.fingers)
    paths = [path, *(path.with_name(f"{path.stem}_part{number + 1}.bvh") for number in range(1, len(parts)))]
    report = [line for part_path, part in zip(paths, parts) for line in save(part_path, part)]
    settings = clip or Clip(fps, pose.rotations, pose.root, mask)
    # A loop cannot span files.
    return [*report, second_life.upload_settings(replace(settings, loop_end=-1.0) if parts[1:] else settings)]


def pose_of(clip: Clip, body: Body) -> Pose:
    """The gesture on a body that stands at ease at the origin."""
    rotations = quat.blend(STANCE, clip.rotations, clip.mask)
    root = body.joints[0] + clip.root * body.leg_length * clip.mask[0]
    return Pose(rotations, root, np.zeros((len(root), 52)) if clip.face is None else clip.face)


def save_clip(path: Path, body: Body, clip: Clip, options: Options) -> list[str]:
    if options.skeleton == "SECONDLIFE":
        clip = second_life.with_closed_loop(clip)
    return save_pose(path, body, pose_of(clip, body), clip.fps, options, clip.mask, clip)


def save_converted(path: Path, bvh: Bvh, options: Options) -> list[str]:
    if options.skeleton == "SOURCE":
        return save(path, replace(_changed(bvh, options), notes=bvh.notes))
    capture = Capture(bvh)
    body = capture.own_body()
    if options.skeleton == "THEATER":
        return [*save_pose(path, body, capture.pose(body, with_reference=True), bvh.fps, options), *bvh.notes]
    # Our own reference frame takes the place of the file's.
    return [*save_clip(path, body, capture.clip(body, int(capture.has_reference)), options), *bvh.notes]


def _changed(bvh: Bvh, options: Options) -> Bvh:
    if options.fps and abs(options.fps - bvh.fps) > 1e-6:
        bvh = changes.at_rate(bvh, options.fps)
    if options.in_place or options.unit or options.up:
        to_stage, metres_per_unit, traveller = source.survey(bvh)
        if options.in_place:
            bvh = changes.in_place(bvh, to_stage, traveller)
        if options.unit or options.up:
            bvh = changes.in_space(bvh, to_stage, metres_per_unit, options.unit, options.up)
    return bvh
