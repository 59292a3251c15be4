"""Our walk beside a captured one on the same actor, the other ways of walking, and sitting and fetching."""

import sys
from typing import Any

import bpy
import numpy as np
from _pages import Page, Rehearsal
from _sheets import IMAGES, studio
from bl_ext.user_default.virtual_theater.addon.cast.actors import add_actor
from bl_ext.user_default.virtual_theater.addon.stage.furniture import add_piece
from bl_ext.user_default.virtual_theater.animations.bvh.reading import read
from bl_ext.user_default.virtual_theater.animations.retarget.capture import Capture
from bl_ext.user_default.virtual_theater.animations.skeleton import INDEX

CAPTURE = IMAGES.parents[2] / "shared/data/bvh/cmu_cgspeed_walk.bvh"
MOMENTS = 8


def rehearsal(**furniture: tuple[Any, ...]) -> tuple[Rehearsal, dict[str, Any]]:
    studio()
    look = {"top": "SHIRT", "bottom": "TROUSERS", "hair": "SIDE_PART", "hat": "NONE", "beard": False, "apron": False}
    add_actor("Sam", sex=1.0, age=35, height=1.78, weight=0.0, top_color="#b5533c", bottom_color="#56637a", **look)
    pieces = {name: add_piece(bpy.context.scene, model, name, at) for name, (model, *at) in furniture.items()}
    return Rehearsal(), pieces


def stride(
    play: Rehearsal, page: Page, views: list[tuple[float, int, float]], moments: int = MOMENTS, spread: int = 1
) -> None:
    """One stride, from the left heel's landing. A view is its first column, its row and its angle."""

    def next_landing() -> float:
        play.until("sam", lambda actor: actor["foot_lift"][0] > 0)
        play.until("sam", lambda actor: actor["foot_lift"][0] == 0)
        return play.world.time

    play.wait(2)
    period = -next_landing() + (start := next_landing())
    for moment in range(moments):
        play.wait(start + moment * spread * period / MOMENTS - play.world.time)
        for column, row, degrees in views:
            page.add(play.show("sam"), column + moment, row, play.state("sam")["position"], degrees)


def beside_a_capture() -> None:
    (play, _), page = rehearsal(), Page(1.05, 2.05)
    actor, rig = bpy.data.objects["Sam"], play.cast["sam"].rig
    clip = Capture(read(CAPTURE)).clip(rig.body, 1)
    pose = rig.on_stage(clip.rotations, clip.root)
    lead = pose.root[:, 1] - pose.positions(rig.body.joints)[:, INDEX["LeftFoot"], 1]
    start, end = [at + 2 for at in range(40, len(lead) - 20) if lead[at] == lead[at - 40 : at + 40].max()][:2]
    for moment, frame in enumerate(np.linspace(start, end, MOMENTS + 1).astype(int)[:-1]):
        rig.show(actor, pose.rows(slice(frame, frame + 1)))
        actor.update_tag()
        for row, degrees in ((0, 90), (2, 0)):
            page.add(actor.children, moment, row, pose.root[frame], degrees)
    speed = float(np.linalg.norm(pose.root[end] - pose.root[start]) * clip.fps / (end - start))
    play.world.movement.stride("sam", speed, 0.0)
    stride(play, page, [(0, 1, 90), (0, 3, 0)])
    labels = [(words, 0, row) for row, words in enumerate(["Captured", "Virtual Theater"] * 2)]
    page.save(IMAGES / "walk-beside-capture.jpg", 1300, labels)


def styles() -> None:
    (play, _), page, labels = rehearsal(), Page(1.2, 2.1), []
    for number, style in enumerate(("brisk", "weary", "drunk", "run", "backward", "sidestep")):
        column, row = number % 2 * 4.5, number // 2
        play.world.movement.place("sam", (0, 0), np.pi * (style == "backward"))
        play.tell("sam", "gait", style)
        play.tell("sam", "walk", *((1.0, 0.0) if style == "sidestep" else (0.0, -1.0)))
        stride(play, page, [(column, row, {"drunk": 20, "sidestep": 0}.get(style, 90))], 4, 1 + 4 * (style == "drunk"))
        labels.append((style.title(), column, row))
    page.save(IMAGES / "walk-styles.jpg", 1400, labels)


def errands() -> None:
    play, pieces = rehearsal(chair=("chair", 0, 2, 0), stool=("stool", 3, -2, 0), glass=("glass", 3, -2, 0.46))
    page = Page(1.5, 2.1)
    play.tell("sam", "sit", "chair")
    for moment, share in enumerate((0.01, 0.25, 0.45, 0.65, 0.82, 1.0)):
        play.until("sam", lambda actor, share=share: actor["seated"] >= share)
        page.add([*play.show("sam"), pieces["chair"]], moment, 0, (0, 1.75), 90)
    play.tell("sam", "move", 3.0, 0.0)
    play.wait(6)
    play.tell("sam", "use", "glass")
    play.until("sam", lambda actor: actor["reaching"] > 0)
    for moment, seconds in enumerate((0.0, 0.45, 0.55, 0.35, 0.3, 0.5)):
        play.wait(seconds)
        page.add([*play.show("sam"), pieces["stool"], pieces["glass"]], moment, 1, (3, -1.7), 90)
    page.save(IMAGES / "walk-errands.jpg", 1300)


if CAPTURE.exists():
    beside_a_capture()
else:
    print("The comparison needs a captured walk:", CAPTURE, file=sys.stderr)
styles()
errands()
