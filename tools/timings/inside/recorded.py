"""What is done with takes, and what is printed."""

import shutil

from bl_ext.user_default.virtual_theater.addon.blocking.scores import score_of
from bl_ext.user_default.virtual_theater.addon.headless.chores import EXPORT, FILM, STORYBOARD
from bl_ext.user_default.virtual_theater.addon.takes import listing

from .live import is_shown
from .production import choose_actor, context, theater
from .stopwatch import Stopwatch, Waits


def takes(watch: Stopwatch) -> Waits:
    press, production = watch.press, context.scene.theater
    take = production.take = shutil.copy(watch.file("busy.take"), watch.file("takes/timed.take"))
    press("rate_take", stars=3)
    press("replay_take")
    press("skip_line")
    press("trim_take", mark="START")
    press("end_replay")
    theater.trim_take(mark="WHOLE")
    press("take_to_blocking", "one role", roles="baro")
    press("write_take_cues", "every role", roles=",".join(listing.required(context.scene).played))
    yield from watch.see_through("redo_role", is_shown, roles="baro")
    theater.stop_rehearsal()
    production.take = take
    press("delete_take")
    press("bring_take_back", filepath=str(listing.deleted[0].path))
    theater.delete_take()
    press("destroy_take", filepath=str(listing.deleted[0].path))


def film(watch: Stopwatch) -> Waits:
    press, scene, take = watch.press, context.scene, watch.file("busy.take")
    scene.theater_paper.pictures, scene.theater.take = "NONE", take
    yield from watch.chore("make_storyboard", STORYBOARD, "ground plans only", directory=watch.file("sheets"))
    theater.make_storyboard(directory=watch.file("sheets"))
    press("cancel_storyboard")
    press("export_bvh", "a take", filepath=watch.file("out.bvh"), take=take, whole_cast=True, overwrite=True)
    press("bake_take")
    choose_actor()
    press("export_bvh", "a baked actor", filepath=watch.file("out.bvh"), what="ACTION")
    scene.frame_end = scene.frame_start + 5
    yield from watch.chore("render_film", FILM, "six frames", filepath=watch.file("film.mp4"))
    theater.render_film(filepath=watch.file("film.mp4"))
    press("cancel_film")
    press("put_take_away")
    scene.theater.take = watch.file("second.take")
    yield from watch.chore("export_performance", EXPORT, "one second", directory=str(watch.folder))
    press("bake_play", "a scene of one line", part=score_of(scene).scenes[-1].slug)
    theater.put_take_away()
