"""A take as BVH files, one for each role."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from ...animations.bvh.changes import check_length
from ...animations.bvh.exporting import Options, role_paths, save_pose
from ...animations.pose import Pose
from ...storyboards.names import known
from .performance import performance
from .reading import read_take

USUAL_FPS = 30.0
Saver = Callable[[str, Pose, float, Path], list[str]]


def export_take(
    file: Path, path: Path, options: Options, roles: Sequence[str] = (), save: Saver | None = None
) -> Iterator[list[str]]:
    """Every role unless some are named. `save(role, pose, fps, path)` may write each in another way."""
    take, fps = read_take(file), options.fps or USUAL_FPS
    check_length(take.duration * fps)
    roles = [known("role", role, take.roles) for role in roles] or take.roles
    for role, target in zip(roles, role_paths(path, roles, options)):
        played = performance(take, role, take.frame_times(fps))
        yield (
            save(role, played.pose, fps, target) if save else save_pose(target, played.body, played.pose, fps, options)
        )
