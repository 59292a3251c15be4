"""What a director does between rehearsals."""

from pathlib import Path

import bpy
from bl_ext.user_default.virtual_theater.addon import scripts as texts
from bl_ext.user_default.virtual_theater.addon.blocking.scores import score_of
from bl_ext.user_default.virtual_theater.addon.cast.properties import actors
from bl_ext.user_default.virtual_theater.addon.gestures import loan
from bl_ext.user_default.virtual_theater.storyboards.names import slug

from .production import choose_actor, context
from .stopwatch import Stopwatch


def stage(watch: Stopwatch) -> None:
    press = watch.press
    press("build_stage")
    press("load_ground_plan", filepath=watch.file("plan.png"))
    press("add_piece", "a door", model="door")
    press("fit_to_wall")
    press("add_piece", "a bell", model="bell")
    press("add_rule", kind="STATE")
    press("remove_rule", kind="STATE")
    press("add_setting", name="Garden")
    context.space_data.show_object_viewport_mesh = True  # what is not shown is not selected
    press("change_setting", change="ONLY")
    context.space_data.show_object_viewport_mesh = False
    press("remove_setting")
    press("use_camera", view="CLOSE_UP")
    for name in ("key_speaker", "face_stage", "save_look", "go_to_look", "key_look", "remove_look"):
        press(name)
    press("move_curtain", open=False)
    press("key_curtain")
    press("add_sound", filepath=watch.file("bell.wav"))
    press("remove_sound", name="bell.wav")
    press("approve_destination")
    press("withdraw_destination", name="qlab")


def cast(watch: Stopwatch) -> None:
    press = watch.press
    press("add_actor", name="Newcomer")
    press("randomize_actor", seed=1)
    press("reset_face")
    press("save_actor_look", name="Timed", replace=True)
    press("apply_actor_look", name="Timed")
    press("delete_actor_look", name="Timed")
    press("remove_actor")
    actor = choose_actor()
    press("choose_line_to_record", line="0")
    press("attach_recording", filepath=watch.file("bell.wav"))
    press("remove_recording")
    press("set_modes", mode="HYBRID")
    details = {one: one.theater_actor.look.detail for one in actors(context.scene)}
    actor.theater_actor.look.detail = "SIMPLE"
    press("set_cast_detail")
    for one, detail in details.items():
        if detail != "SIMPLE":
            one.theater_actor.look.detail = detail
    press("import_bvh", "as an armature", filepath=watch.file("motion.bvh"), retarget=False)
    press("export_bvh", "that armature", filepath=watch.file("out.bvh"), skeleton="SOURCE")
    own = context.object
    bpy.data.actions.remove(loan.action_of(own))
    for name in ("guess_bones", "use_as_actor", "try_bones", "leave_cast"):
        press(name)
    bpy.data.objects.remove(own)


def gestures(watch: Stopwatch) -> None:
    press, actor = watch.press, choose_actor()
    press("new_gesture")
    press(
        "drag_handle", handle="RIGHT_HAND", location=actor.matrix_world.translation + type(actor.location)((0, 0, 1.9))
    )
    press("shape_left_hand", shape="fist")
    press("shape_right_hand", shape="point")
    press("key_face", emotion="happy")
    for name in ("copy_pose", "key_pose", "paste_pose", "mirror_pose", "key_pose", "reset_pose", "delete_pose"):
        press(name)
    for name in ("step_pose", "view_pose", "show_actor_alone", "show_actor_alone"):
        press(name)
    press("add_moment", kind="SOUND")
    press("choose_sound", filepath=watch.file("bell.wav"))
    press("remove_moment")
    press("save_gesture", name="Timed")
    for name in ("preview_gesture", "stop_preview", "edit_gesture", "cancel_gesture"):
        press(name)
    press(
        "export_bvh",
        "a gesture for Second Life",
        filepath=watch.file("out.bvh"),
        gesture="Timed",
        skeleton="SECONDLIFE",
    )
    press("export_gestures", filepath=watch.file("gestures.blend"))
    press("delete_gesture", name="Timed")
    press("import_gestures", filepath=watch.file("gestures.blend"))
    press("import_bvh", "as a gesture", filepath=watch.file("motion.bvh"))
    press("reduce_keys")
    press("delete_gesture", "that long one", name="motion")


def blocking(watch: Stopwatch) -> None:
    press, scene = watch.press, context.scene
    beats = score_of(scene).beats
    line = next(at for at in range(len(beats) // 2, len(beats)) if beats[at].cues and "laughing" in str(beats[at]))
    press("go_to_line", "the first since the file was opened", line=0)
    press("go_to_line", "at once from there to the middle of the play", line=line - 1)
    press("go_to_line", line=line)
    press("delete_cue", index=0)
    press("cues_from_directions")
    press("edit_cue", verb="pause", what="1s")
    press("edit_note", text="Slower.")
    next(actor for actor in actors(scene) if slug(actor.name) == beats[line].roles[0]).location.y -= 0.7
    press("set_blocking")
    press("blocking_version", action="COPY")
    press("add_mark", word="1", function="emphasis_word")
    for name in ("remove_mark", "reset_marks", "add_term", "remove_term", "check_blocking"):
        press(name)
    lines = scene.theater.script.as_string().split("\n\n")
    del lines[next(at for at, text in enumerate(lines) if "Slower." in text)]
    texts.rewrite(scene.theater.script, "\n\n".join(lines))
    press("go_to_line", "after a cut in the script", line=line)
    press("place_orphan")
    press("leave_picture")


def scripts(watch: Stopwatch) -> None:
    """Last, since it leaves another play in the file."""
    press = watch.press
    press("export_script", filepath=watch.file("out.fountain"))
    press("rename_role", role="baro", name="BARON")
    press("tidy_roles")
    context.window_manager.clipboard = Path(watch.file("play.fountain")).read_text("utf-8").replace("train", "boat")
    press("paste_script", "a new draft")
    for name in ("edit_script", "show_line", "new_script", "open_projector", "load_example"):
        press(name)
