"""What is done with takes, and what is printed."""

from bl_ext.user_default.virtual_theater.addon.blocking.scores import score_of
from bl_ext.user_default.virtual_theater.addon.chores import FILM, STORYBOARD

from .production import choose_actor, context, theater
from .stopwatch import Stopwatch, Waits


def takes(watch: Stopwatch) -> Waits:
    press, scene, take = watch.press, context.scene, watch.file("busy.take")
    scene.theater_paper.pictures = "NONE"
    yield from watch.see_through("make_storyboard", lambda: not STORYBOARD.running, directory=watch.file("sheets"))
    theater.make_storyboard(directory=watch.file("sheets"))
    press("cancel_storyboard")
    press("export_bvh", "a take, the whole cast", filepath=watch.file("out.bvh"), take=take, whole_cast=True)
    press("bake_take", filepath=take)
    choose_actor()
    press("export_bvh", "a baked actor", filepath=watch.file("out.bvh"), what="ACTION")
    scene.frame_end = scene.frame_start + 5
    yield from watch.see_through("render_film", lambda: not FILM.running, "six frames", filepath=watch.file("film.mp4"))
    theater.render_film(filepath=watch.file("film.mp4"))
    press("cancel_film")
    press("put_take_away")
    press("bake_play", "a scene of one line", part=score_of(scene).scenes[-1].slug)
    theater.put_take_away()
