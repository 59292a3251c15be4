"""Reads a BVH file as the Second Life viewer's uploader does. It uses nothing of the add-on's, not even numpy.

`upload(path)` raises Refused, or returns what the viewer would make of the file.
"""

import math
from dataclasses import dataclass
from pathlib import Path

ALIASES = {"hip": "mPelvis", "abdomen": "mTorso", "chest": "mChest", "neck": "mNeck", "head": "mHead"}
ALIASES["figureHair"] = "mSkull"
LIMBS = "Collar:Collar Shldr:Shoulder ForeArm:Elbow Hand:Wrist Thigh:Hip Shin:Knee Foot:Ankle"
BONES = set()
for side in ("Left", "Right"):
    for alias, bone in (pair.split(":") for pair in LIMBS.split()):
        ALIASES[side[0].lower() + alias] = f"m{bone}{side}"
    BONES |= {f"m{bone}{side}" for bone in ("Eye", "Foot", "Toe")}
    BONES |= {f"mHand{f}{n}{side}" for f in ("Thumb", "Index", "Middle", "Ring", "Pinky") for n in "123"}
BONES |= {*ALIASES.values(), "mFaceJaw", "mSpine1", "mSpine2", "mSpine3", "mSpine4"}
ALIASES |= {prefix + bone: bone for bone in BONES for prefix in ("", "avatar_")}


class Refused(AssertionError):
    pass


@dataclass
class Upload:
    duration: float
    size: int  # bytes, if the viewer drops no key
    moving: set  # the joints that the animation takes over, as the file names them
    rotations: dict  # by joint, a 3 by 3 matrix for each played frame
    hip: list  # inches from the reference frame, for each played frame

    def direction(self, chain, rest, frame):
        """Where a vector of the T-pose points once those joints, from the hip outward, have turned it."""
        for joint in reversed(chain):
            rest = [sum(a * b for a, b in zip(row, rest)) for row in self.rotations[joint][frame]]
        return rest


def require(condition, reason):
    if not condition:
        raise Refused(reason)


def product(a, b):
    return [[sum(x * y for x, y in zip(row, column)) for column in zip(*b)] for row in a]


def turn(axes, degrees):
    matrix = [[1, 0, 0], [0, 1, 0], [0, 0, 1]]
    for axis, angle in zip(axes, degrees):
        if not angle:
            continue
        c, s = math.cos(math.radians(angle)), math.sin(math.radians(angle))
        about = {
            "X": [[1, 0, 0], [0, c, -s], [0, s, c]],
            "Y": [[c, 0, s], [0, 1, 0], [-s, 0, c]],
            "Z": [[c, -s, 0], [s, c, 0], [0, 0, 1]],
        }
        matrix = product(matrix, about[axis])
    return matrix


def apart(a, b):
    """The summed displacement of the unit X and Y axes."""
    return sum(math.dist([row[axis] for row in a], [row[axis] for row in b]) for axis in (0, 1))


def read_joints(lines):
    require(next(lines, "").strip() == "HIERARCHY", "the first line is not HIERARCHY")
    joints, depth = [], 0
    for line in lines:
        words = line.split()
        if words == ["}"]:
            depth -= 1
        elif words == ["End", "Site"]:
            skipped = [next(lines, "").split()[:1] for _ in range(3)]
            require(skipped == [["{"], ["OFFSET"], ["}"]], "an End Site is not three lines")
        elif words == ["MOTION"]:
            require(depth == 0 and joints, "the braces do not balance")
            return joints
        else:
            require(len(words) == 2 and words[0] == ("JOINT" if joints else "ROOT"), f"not a joint: {line!r}")
            brace, offset, channels = (next(lines, "").split() for _ in range(3))
            require(brace == ["{"] and offset[:1] == ["OFFSET"] and len(offset) == 4, f"{words[1]}: bad opening")
            require(channels[:2] in (["CHANNELS", "3"], ["CHANNELS", "6"]), f"{words[1]}: not 3 or 6 channels")
            require(len(channels) == 2 + int(channels[1]), f"{words[1]}: wrong number of channels")
            require(sorted(channels[-3:]) == ["Xrotation", "Yrotation", "Zrotation"], f"{words[1]}: bad rotations")
            require(channels[2:-3] in ([], ["Xposition", "Yposition", "Zposition"]), f"{words[1]}: bad positions")
            joints.append((words[1], int(channels[1]), [channel[0] for channel in channels[-3:]]))
            depth += 1
    raise Refused("there is no MOTION")


def read_frames(lines, width):
    count, interval = next(lines, ""), next(lines, "")
    require(count.startswith("Frames:") and interval.startswith("Frame Time:"), "Frames or Frame Time is misplaced")
    try:
        frames = [[float(word) for word in line.split()] for line in lines]
    except ValueError as error:
        raise Refused(str(error)) from None
    require(len(frames) == int(count.split()[1]) >= 2, "the frame count is wrong, or nothing follows the reference")
    require(all(len(frame) == width and all(map(math.isfinite, frame)) for frame in frames), "a frame is malformed")
    return frames, max(len(frames) - 2, 1) * float(interval.split()[2])


def upload(path):
    lines = (line for line in Path(path).read_bytes().decode("ascii").replace("\r\n", "\n").split("\n") if line)
    joints = read_joints(lines)
    require(ALIASES.get(joints[0][0]) == "mPelvis" and joints[0][1] == 6, "the root is not the hip")
    require(len(joints) <= 216, "there are too many joints")
    frames, duration = read_frames(lines, sum(channels for _, channels, _ in joints))
    require(0 < duration <= 60, f"it lasts {duration} s")
    hip = [[now - then for now, then in zip(frame[:3], frames[0])] for frame in frames[1:]]
    require(max(abs(value) for place in hip for value in place) * 0.0254 <= 5, "the hip would be clamped at 5 m")
    result, column = Upload(duration, 64, set(), {}, hip), 0
    for name, channels, axes in joints:
        column += channels
        reference, *played = (turn(axes, frame[column - 3 : column]) for frame in frames)
        require(apart(reference, turn("", ())) < 1e-6, f"{name} is not in the T-pose in the reference frame")
        result.rotations[name] = played
        turns = any(apart(reference, matrix) > 0.001 for matrix in played)
        moves = name == joints[0][0] and any(math.hypot(*place) > 0.001 for place in hip)
        if turns or moves:
            require(name in ALIASES, f"the unknown joint {name} moves")
            result.moving.add(name)
            result.size += len(ALIASES[name]) + 13 + 8 * len(played) * (turns + moves)
    require(result.moving, "no joint moves")
    require(result.size <= 250_000, f"it could come to {result.size} bytes")
    return result
