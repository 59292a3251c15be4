"""The gesture editor, driven by its own buttons and by plain Blender."""

import wave
from pathlib import Path

import bpy
import numpy as np
import pytest
from bl_ext.user_default.virtual_theater.addon import versions
from bl_ext.user_default.virtual_theater.addon.cast.actors import add_actor
from bl_ext.user_default.virtual_theater.addon.gestures import binding, clips, dragging, loan, watch
from bl_ext.user_default.virtual_theater.addon.gestures.properties import being_edited, gestures
from bl_ext.user_default.virtual_theater.addon.rigs.rig import Rig
from bl_ext.user_default.virtual_theater.addon.scripts import set_script
from bl_ext.user_default.virtual_theater.addon.stage.furniture import add_piece
from bl_ext.user_default.virtual_theater.addon.stage.plan import ground_plan
from bl_ext.user_default.virtual_theater.animations import face, quat
from bl_ext.user_default.virtual_theater.animations.editing import limits, mirror, parts
from bl_ext.user_default.virtual_theater.animations.editing.stance import STANCE
from bl_ext.user_default.virtual_theater.animations.gestures import hands, library
from bl_ext.user_default.virtual_theater.animations.skeleton import INDEX, JOINTS
from bl_ext.user_default.virtual_theater.rehearsal.world import World
from bl_ext.user_default.virtual_theater.storyboards.bundle import Bundle, Role
from bl_ext.user_default.virtual_theater.storyboards.commands import Command
from mathutils import Quaternion, Vector
from second_life_checker import upload

theater = bpy.ops.theater


@pytest.fixture(scope="module")
def company(tmp_path_factory):
    bpy.ops.wm.read_homefile(use_empty=True)
    bob, ann = add_actor("Bob", sex=1.0, height=1.9), add_actor("Ann", sex=0.0, height=1.6)
    ann.location, ann.rotation_euler.z = (2.0, 1.0, 0.4), 1.1
    bob.location, bob.rotation_euler.z = (-1.0, 0.0, 0.0), -2.0
    bpy.context.view_layer.objects.active = ann
    path = str(tmp_path_factory.mktemp("company") / "company.blend")
    bpy.ops.wm.save_as_mainfile(filepath=path, compress=False)
    return path


@pytest.fixture(autouse=True)
def empty_file(company):
    bpy.ops.wm.open_mainfile(filepath=company)


def actor(name="Ann"):
    return bpy.data.objects[name]


def choose(name):
    bpy.context.view_layer.objects.active = actor(name)


def state():
    return bpy.context.scene.theater_gestures


def settings():
    return (state().draft or state().chosen).theater_gesture


def played():
    return clips.production_gestures(bpy.context.scene)[0]


def joint(name, who="Ann"):
    bpy.context.view_layer.update()
    return actor(who).matrix_world @ actor(who).pose.bones[name].head


def drag(handle, by):
    """`by` is as the actor has it: +X to their left, -Y ahead."""
    posed = loan.borrowed(bpy.context.scene)
    target = Vector(dragging.handle_positions(posed, state().draft)[handle]) + posed.matrix_world.to_3x3() @ Vector(by)
    theater.drag_handle(handle=handle, location=target)
    return target


def three_poses():
    theater.new_gesture()
    for by in ((-0.05, -0.25, 0.3), (-0.1, 0.08, 0.4), (0.2, -0.05, -0.05)):
        drag("RIGHT_HAND", by)
        theater.key_pose()


def saved(name="Hail"):
    three_poses()
    theater.save_gesture(name=name)
    return bpy.data.actions[name]


def shown(frame, who="Ann"):
    """The joints as Blender itself evaluates them."""
    bpy.context.scene.frame_set(int(frame), subframe=frame % 1)
    return np.array([actor(who).matrix_world @ actor(who).pose.bones[name].head for name in JOINTS])


def performed(clip, row, who="Ann"):
    rig = Rig(actor(who))
    return binding.on_stage(rig, clips.pose_of(clip).rows(np.array([row]))).positions(rig.body.joints)[0]


def timeline_gap(who="Ann"):
    clip, scene = clips.clip_of(state().draft), bpy.context.scene
    rows = range(0, len(clip.root), 5)
    frames = [1 + row / clip.fps * scene.render.fps for row in rows]
    return max(np.abs(shown(frame, who) - performed(clip, row, who)).max() for frame, row in zip(frames, rows))


def used(clip):
    return parts.parts_of(clip.mask > 0)


def test_three_dragged_poses_make_a_gesture_and_the_actor_is_given_back():
    scene, before = bpy.context.scene, shown(7)
    theater.new_gesture()
    assert being_edited(scene) == {"Ann"}
    targets = []
    for by in ((-0.05, -0.25, 0.3), (-0.1, 0.08, 0.4), (0.2, -0.05, -0.05)):
        targets.append(drag("RIGHT_HAND", by))
        assert (joint("RightHand") - targets[-1]).length < 0.002
        theater.key_pose()
    assert not played()
    theater.save_gesture(name="Hail, Caesar")

    clip = played()["hail_caesar"]
    assert clip.duration == pytest.approx(1.5) and used(clip) == {"RIGHT_ARM"} and clip.face is None
    for number, target in enumerate(targets, 1):
        assert np.abs(performed(clip, round(number * 0.5 * clip.fps))[INDEX["RightHand"]] - target).max() < 0.002
    assert (scene.frame_current, scene.use_preview_range, actor().mode) == (7, False, "OBJECT")
    assert not being_edited(scene) and not loan.action_of(actor())
    assert np.allclose(shown(7), before, atol=1e-5)
    assert max(state().chosen.preview.image_pixels_float[:][3::4]) == 1.0


@pytest.mark.parametrize(
    "chosen",
    [
        {"interpolation": "LINEAR"},
        {"interpolation": "CATMULL_ROM", "speed": 1.7, "exaggeration": 0.5},
        {"interpolation": "KOCHANEK_BARTELS", "tension": -0.6, "continuity": 0.5, "bias": 0.4},
        {"anticipation": 1.0, "follow_through": 1.0},
    ],
)
def test_the_timeline_shows_what_plays(chosen):
    three_poses()
    plain = np.array([shown(4), shown(16)])
    for name, value in chosen.items():
        setattr(settings(), name, value)
    assert np.abs([shown(4), shown(16)] - plain).max() > 0.01
    assert timeline_gap() < 1e-4


def test_blender_draws_the_textbook_kochanek_bartels_curve():
    three_poses()
    tension, continuity, bias = 0.3, -0.4, 0.6
    settings().interpolation = "KOCHANEK_BARTELS"
    settings().tension, settings().continuity, settings().bias = tension, continuity, bias
    curve = versions.curves_of(state().draft).find('pose.bones["RightArm"].rotation_quaternion', index=1)
    p0, p1, p2, p3 = (key.co.y for key in curve.keyframe_points)
    start = (1 - tension) / 2 * ((1 + bias) * (1 + continuity) * (p1 - p0) + (1 - bias) * (1 - continuity) * (p2 - p1))
    end = (1 - tension) / 2 * ((1 + bias) * (1 - continuity) * (p2 - p1) + (1 - bias) * (1 + continuity) * (p3 - p2))
    for s in (0.25, 0.5, 0.9):
        hermite = np.dot(
            [2 * s**3 - 3 * s**2 + 1, 3 * s**2 - 2 * s**3, s**3 - 2 * s**2 + s, s**3 - s**2], [p1, p2, start, end]
        )
        assert curve.evaluate(13 + 12 * s) == pytest.approx(hermite, abs=1e-5)


def test_amounts_and_speed_change_the_motion_and_can_be_taken_back():
    three_poses()
    hand, plain = INDEX["RightHand"], clips.clip_of(state().draft)
    rest, first = shown(1)[hand], shown(13)[hand]
    settings().anticipation = 1.0
    assert np.dot(shown(4)[hand] - rest, first - rest) < 0
    assert np.allclose(shown(13)[hand], first, atol=1e-5)
    settings().exaggeration = 0.6
    assert np.linalg.norm(shown(13)[hand] - rest) > 1.15 * np.linalg.norm(first - rest)
    settings().ending = "LOOP"
    settings().speed = 2.0
    fast = clips.clip_of(state().draft)
    assert (fast.duration, fast.loop_start, fast.loop_end) == pytest.approx((0.75, 0.25, 0.75))
    settings().speed, settings().exaggeration, settings().anticipation = 1.0, 0.0, 0.0
    assert parts.angle(clips.clip_of(state().draft).rotations, plain.rotations).max() < 2e-3


def test_a_gesture_is_the_same_on_another_actor_at_another_frame_rate():
    saved()
    before = played()["hail"]
    bpy.context.scene.render.fps = 60
    assert played()["hail"] is before
    choose("Bob")
    theater.edit_gesture(name="hail")
    assert settings().noted("frames") == [1, 31, 61, 91]
    assert timeline_gap("Bob") < 1e-4
    theater.save_gesture()
    after = played()["hail"]
    assert [action.name for action in bpy.data.actions] == ["Hail", "Hail face"]
    assert after.duration == pytest.approx(before.duration) and used(after) == {"RIGHT_ARM"}
    assert parts.angle(after.rotations[::5], before.rotations[::4]).max() < 2e-3


def key_by_hand(bones, frame, channels=("location", "rotation_quaternion", "scale")):
    for bone in bones:
        for channel in channels:
            bone.keyframe_insert(channel, frame=frame)


@pytest.mark.parametrize("every_bone", [False, True])
def test_poses_keyed_in_plain_blender_become_a_gesture_without_the_a_pose(every_bone):
    bones = actor().pose.bones
    for bone in bones:
        bone.matrix_basis.identity()
    keyed = bones if every_bone else [bones["LeftArm"]]
    key_by_hand(keyed, 10)
    bones["LeftArm"].rotation_quaternion = Quaternion((1, 0, 0), 1.2)
    key_by_hand(keyed, 34)
    raised = shown(34)
    theater.save_gesture(name="Reach")
    clip, arm = played()["reach"], parts.PARTS["LEFT_ARM"]
    assert used(clip) == {"LEFT_ARM"} and clip.duration == pytest.approx(1.0)
    reach = (performed(clip, -1), raised)
    assert np.allclose(*(at[arm] - at[INDEX["Spine2"]] for at in reach), atol=1e-4)
    assert parts.angle(clip.rotations[0], STANCE).max() < 1e-2
    assert not loan.action_of(actor()) and len(bpy.data.actions) == 1


def test_euler_keys_and_a_face_keyed_by_hand_are_kept():
    head, (shapes,) = actor().pose.bones["Head"], loan.faces(actor())
    head.rotation_mode = "XYZ"
    for frame, amount in ((1, 0.3), (13, -0.4), (25, 0.5)):
        head.rotation_euler.x, shapes.key_blocks["jawOpen"].value = amount, abs(amount)
        key_by_hand([head], frame, ["rotation_euler"])
        shapes.key_blocks["jawOpen"].keyframe_insert("value", frame=frame)
    theater.save_gesture(name="Gape")
    clip = played()["gape"]
    assert used(clip) == {"HEAD"}
    assert parts.angle(clip.rotations[[0, -1], INDEX["Head"]], quat.IDENTITY) == pytest.approx([0.3, 0.5], abs=0.01)
    assert clip.face[-1, face.UNITS.index("jawOpen")] == pytest.approx(0.5, abs=0.01)
    assert clip.duration == pytest.approx(1.0 + clip.ease_in, abs=0.06)  # the first pose waits for the ease


def test_joints_stop_at_their_limits_however_they_are_turned():
    theater.new_gesture()
    elbow, bound = actor().pose.bones["LeftForeArm"], binding.of_actor(actor())

    def backward_bend():
        bpy.context.view_layer.update()
        number = INDEX["LeftForeArm"]
        return np.degrees(limits.to_angles(bound.rotations(np.array(elbow.rotation_quaternion), number), number)[2])

    broken = bound.channels(quat.about(quat.Z, 1.0), INDEX["LeftForeArm"])
    elbow.rotation_quaternion = broken
    assert backward_bend() == pytest.approx(2, abs=0.1)
    actor().data.bones.active = elbow.bone
    state().controls.bend = 3.1
    assert backward_bend() == pytest.approx(-152, abs=0.1) and state().controls.bend == pytest.approx(np.radians(152))
    state().limits = False
    elbow.rotation_quaternion = broken
    assert backward_bend() == pytest.approx(57.3, abs=0.1)


def test_feet_stay_planted_between_standing_and_a_crouch():
    theater.new_gesture()
    drag("HIPS", (0, 0.1, -0.35))
    feet = [INDEX["LeftFoot"], INDEX["RightToeBase"]]

    def slip():
        return max(np.abs(shown(frame)[feet] - shown(1)[feet]).max() for frame in range(2, 14))

    assert slip() < 0.005
    settings().plant_feet = False
    assert slip() > 0.03


def test_hands_face_mirror_and_copied_poses():
    theater.new_gesture()
    drag("RIGHT_HAND", (0, -0.3, 0.4))
    theater.shape_right_hand(shape="point")
    theater.key_face(emotion="happy")
    state().controls.right_eye = 1.0
    theater.copy_pose()
    theater.key_pose()
    theater.mirror_pose(how="POSE")
    theater.key_pose()
    theater.paste_pose()
    theater.mirror_pose(how="RIGHT")
    assert state().controls.left_eye == 1.0
    clip = clips.clip_of(state().draft)
    rest, first, flipped, both = (clips.pose_of(clip).rows(np.array([row])) for row in (0, 24, 48, 72))
    assert parts.angle(first.rotations[0, hands.FINGER_JOINTS[1]], hands.shape("point", 1)).max() < 0.01
    assert not rest.face.any() and first.face[0, face.UNITS.index("mouthSmileLeft")] > 0.3
    assert parts.angle(flipped.rotations, mirror.mirrored(first).rotations).max() < 0.01
    assert flipped.face[0, face.UNITS.index("eyeBlinkLeft")] == 1.0
    assert parts.posed(both) == {"LEFT_ARM", "RIGHT_ARM", "LEFT_FINGERS", "RIGHT_FINGERS", "FACE"}
    for _ in range(2):
        theater.delete_pose()
        theater.step_pose(forward=False)
    state().controls.travel = 1.0
    theater.mirror_pose(how="GESTURE")
    assert settings().noted("frames") == [1, 25] and settings().noted("posed") == ["FACE", "LEFT_ARM", "LEFT_FINGERS"]


def test_a_chosen_mask_shows_in_the_timeline_and_loses_no_keys():
    three_poses()
    raised = shown(25)
    settings().automatic_mask = False
    assert settings().parts == {"RIGHT_ARM"}
    settings().parts = {"HEAD"}
    assert used(clips.clip_of(state().draft)) == {"HEAD"}
    assert np.allclose(shown(25), shown(1), atol=1e-5)
    settings().automatic_mask = True
    assert np.allclose(shown(25), raised, atol=1e-5)


def test_edits_in_blenders_own_editors_are_followed():
    three_poses()
    settings().anticipation = 1.0
    curves = versions.curves_of(state().draft)
    for curve in curves:
        curve.keyframe_points[-1].co_ui.x += 12
    watch.catch_up(bpy.context.scene)
    assert settings().noted("frames") == [1, 13, 25, 49] and settings().interpolation == "CATMULL_ROM"
    settings().anticipation = 0.0
    key = curves.find('pose.bones["RightArm"].rotation_quaternion', index=1).keyframe_points[1]
    drawn = key.handle_right.y = key.handle_right.y + 0.25
    watch.catch_up(bpy.context.scene)
    assert settings().interpolation == "DRAWN" and key.handle_right.y == pytest.approx(drawn)
    assert timeline_gap() < 1e-4


def write_sound(path):
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, 8000, 0, "NONE", ""))
        file.writeframes(bytes(1600))
    return path


def add_moments(folder):
    for frame, kind in ((13, "TAKE"), (25, "SOUND"), (37, "RELEASE")):
        bpy.context.scene.frame_set(frame)
        theater.add_moment(kind=kind)
    settings().moments[0].prop = "Hand Bell"
    theater.choose_sound(filepath=str(write_sound(folder / "ding.wav")), index=1)


def test_settings_reach_the_clip_and_unchanged_gestures_are_the_same_objects(tmp_path):
    hail, other = saved(), saved("Other")
    first = played()
    assert all(played()[name] is first[name] for name in first for _ in range(2))
    state().chosen = hail
    add_moments(tmp_path)
    hail.theater_gesture.ending, hail.theater_gesture.priority, hail.theater_gesture.ease_in = "HOLD", 4, 0.125
    other.theater_gesture.button = "Hail"
    now, variants = clips.production_gestures(bpy.context.scene)
    assert now["other"] is first["other"] and variants == {"hail": ("hail", "other")}
    clip = now["hail"]
    assert (clip.priority, clip.ease_in, clip.loop_start, clip.loop_end) == (4, 0.125, 1.5, 1.5)
    assert clip.moments == ((0.5, "prop", "hand_bell", 1), (1.0, "sound", "ding.wav", 0), (1.5, "prop", "", 1))
    versions.curves_of(other)[0].keyframe_points[-1].co.x = 49
    assert max(played()["other"].duration for _ in range(2)) == pytest.approx(2.0)


def test_in_the_world_the_prop_is_taken_and_the_sound_is_heard(tmp_path):
    scene = bpy.context.scene
    add_piece(scene, "bell", "Hand Bell", (2.0, 0.5, 0.8), 0.0)
    saved()
    add_moments(tmp_path)
    settings().button = "greet"
    own, variants = clips.production_gestures(scene)
    roles = (Role("ann", "Ann", Rig(actor()).body, (2.0, 1.0, 0.0)),)
    world = World(Bundle(roles=roles, plan=ground_plan(scene), gestures=own, variants=variants))
    world.obey(Command("ann", "gesture", ("greet",)))
    held = []
    for _ in range(130):
        world.step()
        held.append(world.actors["held"][0].tolist())
    assert (held[20], held[45], held[-1]) == ([0, 0], [0, 1], [0, 0])
    (sound,) = (event for event in world.events if event.verb == "sound")
    assert sound.args == ("ding.wav",) and sound.time == pytest.approx(1.0, abs=0.05)


def test_gestures_survive_deleting_the_actor_reopening_and_undo(tmp_path):
    saved()
    before = played()["hail"].rotations
    theater.edit_gesture()
    bpy.data.objects.remove(actor())
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "play.blend"))
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "play.blend"))
    assert np.array_equal(played()["hail"].rotations, before) and state().chosen.preview.image_size[0] == 128
    theater.edit_gesture()
    assert being_edited(bpy.context.scene) == {"Bob"}
    theater.cancel_gesture()
    bpy.ops.ed.undo_push(message="With")
    theater.delete_gesture(name="hail")
    bpy.ops.ed.undo_push(message="Without")
    assert not played() and not bpy.data.actions
    bpy.ops.ed.undo()
    assert np.array_equal(played()["hail"].rotations, before)


def test_a_damaged_shared_gesture_is_refused_and_leaves_nothing(tmp_path):
    saved().theater_gesture.binding = "{"
    theater.export_gestures(filepath=str(tmp_path / "shared.blend"))
    bpy.ops.wm.read_homefile(use_empty=True)
    with pytest.raises(RuntimeError, match=r"'Hail' in shared\.blend is damaged"):
        theater.import_gestures(filepath=str(tmp_path / "shared.blend"))
    assert not bpy.data.actions


def test_a_gesture_with_a_far_off_key_is_neither_shared_nor_taken_in(tmp_path):
    action, shared = saved(), str(tmp_path / "shared.blend")
    next(iter(versions.curves_of(action))).keyframe_points.insert(900_000, 0.5)
    with pytest.raises(RuntimeError, match=r"'Hail' has keys from frame 1 to 900,000"):
        theater.export_gestures(filepath=shared)
    bpy.data.libraries.write(shared, {action})
    bpy.ops.wm.read_homefile(use_empty=True)
    with pytest.raises(RuntimeError, match="only 20 minutes"):
        theater.import_gestures(filepath=shared)
    assert not bpy.data.actions


def test_an_animator_starts_from_the_startup_file(tmp_path):
    bpy.ops.wm.read_homefile(use_factory_startup=True)
    theater.new_gesture()
    assert loan.borrowed(bpy.context.scene) and not bpy.data.objects["Cube"].visible_get()
    theater.shape_right_hand(shape="victory")
    theater.preview_gesture()
    assert bpy.context.scene.sync_mode == "FRAME_DROP"
    theater.save_gesture(name="Peace")
    assert bpy.context.scene.sync_mode != "FRAME_DROP"
    theater.export_bvh(filepath=str(tmp_path / "peace.bvh"), gesture="Peace", skeleton="SECONDLIFE")
    assert "mHandRing2Right" in upload(tmp_path / "peace.bvh").moving

    bpy.ops.wm.read_homefile(use_factory_startup=True)
    theater.import_bvh(filepath=str(tmp_path / "peace.bvh"))
    assert loan.action_of(actor("Actor 1")) == state().chosen == bpy.data.actions["peace"]


def test_sharing_between_files_carries_everything_once(tmp_path, company):
    three_poses()
    theater.key_face(emotion="angry")
    add_moments(tmp_path)
    theater.save_gesture(name="Hail")
    before, shared = played()["hail"], str(tmp_path / "shared.blend")
    theater.export_gestures(filepath=shared)
    sound = (tmp_path / "ding.wav").read_bytes()
    (tmp_path / "ding.wav").unlink()

    bpy.ops.wm.open_mainfile(filepath=company)
    saved()
    for _ in range(2):
        theater.import_gestures(filepath=shared)
    assert list(played()) == ["hail", "hail_2"] and len(bpy.data.actions) == 4
    after = played()["hail_2"]
    assert np.array_equal(after.rotations, before.rotations) and np.array_equal(after.face, before.face)
    assert Path(bpy.data.sounds[after.moments[1][2]].filepath).read_bytes() == sound
    (tmp_path / "notes.blend").write_text("Not a production")
    with pytest.raises(RuntimeError, match=r"not a \.blend file"):
        theater.import_gestures(filepath=str(tmp_path / "notes.blend"))


def test_a_preview_plays_on_any_actor_and_leaves_nothing_behind(tmp_path):
    saved()
    add_moments(tmp_path)
    choose("Bob")
    actor("Bob").pose.bones["Head"].keyframe_insert("rotation_quaternion", frame=1)
    own, actions, before = loan.action_of(actor("Bob")), set(bpy.data.actions), shown(1, "Bob")
    theater.preview_gesture(name="hail")
    heights = [shown(frame, "Bob")[INDEX["RightHand"], 2] for frame in range(1, bpy.context.scene.frame_preview_end, 3)]
    assert max(heights) > heights[0] + 0.6 and heights[-1] == pytest.approx(heights[0], abs=0.03)
    frames = bpy.context.scene.frame_preview_end
    settings().speed = 0.5
    watch.renew_preview()
    assert bpy.context.scene.frame_preview_end == pytest.approx(frames + 36, abs=1)
    theater.preview_gesture(name="bow", library=True)
    assert min(shown(frame, "Bob")[INDEX["Head"], 2] for frame in range(1, 60, 6)) < before[INDEX["Head"], 2] - 0.1
    theater.stop_preview()
    assert loan.action_of(actor("Bob")) == own and set(bpy.data.actions) == actions and len(bpy.data.sounds) == 1
    assert np.allclose(shown(1, "Bob"), before, atol=1e-5)


def test_a_library_gesture_becomes_a_few_editable_poses():
    theater.edit_gesture(name="bow", library=True)
    assert 3 <= len(settings().noted("frames")) <= 16
    theater.save_gesture()
    (copy,), original = played().values(), library.solve("bow", Rig(actor()).body)
    assert copy.duration == pytest.approx(original.duration, abs=0.03)
    for seconds in np.arange(0.0, original.duration - 0.1, 0.2):
        heads = (performed(clip, round(seconds * clip.fps))[INDEX["Head"]] for clip in (copy, original))
        assert np.allclose(*heads, atol=0.04)
    heights = [performed(copy, row)[INDEX["LeftFoot"], 2] for row in range(0, len(copy.root), 4)]
    assert np.ptp(heights) < 0.02


def test_a_guest_armature_is_edited_if_its_bones_allow_and_previews_in_any_case():
    bpy.ops.object.armature_add()
    guest = bpy.context.object
    guest.name, guest.data, guest.location = "Guest", actor("Bob").data.copy(), (1, 3, 0)
    bpy.context.view_layer.update()
    for bone in guest.pose.bones:
        bone.rotation_mode = "XYZ"
    theater.use_as_actor()
    three_poses()
    assert timeline_gap("Guest") < 1e-4
    theater.save_gesture(name="Hail")
    assert guest.pose.bones["RightArm"].rotation_mode == "XYZ"
    rule = guest.pose.bones["RightForeArm"].constraints.new("IK")
    rule.target, rule.chain_count = actor("Bob"), 2
    with pytest.raises(RuntimeError, match="another actor"):
        theater.edit_gesture()
    theater.preview_gesture()
    assert not state().draft and shown(35, "Guest")[INDEX["RightHand"], 2] > 1.5
    theater.stop_preview()
    assert rule.enabled


def test_refusals_say_what_to_do_and_lose_nothing():
    with pytest.raises(RuntimeError, match="Ann has no keyed poses"):
        theater.save_gesture(name="Nothing")
    saved()
    theater.new_gesture()
    with pytest.raises(RuntimeError, match="nothing to save"):
        theater.save_gesture(name="Nothing")
    drag("HEAD", (0, -0.3, -0.1))
    for name, complaint in (("HAIL!", "already a gesture"), ("?", "needs 1 to"), ("x" * 70, "needs 1 to")):
        with pytest.raises(RuntimeError, match=complaint):
            theater.save_gesture(name=name)
    with pytest.raises(RuntimeError, match="still open"):
        theater.new_gesture()
    theater.save_gesture(name="Lean")
    assert [action.name for action in gestures()] == ["Hail", "Lean"] and "TORSO" in used(played()["lean"])


def test_a_wave_keyed_on_a_seated_actor_takes_only_the_arm_and_leaves_them_seated():
    scene, ann = bpy.context.scene, bpy.data.objects["Ann"]
    ann.location.z = 0.0
    add_piece(scene, "chair", "Chair", ann.location[:], ann.rotation_euler.z)
    set_script(scene, "Play", "A room. [[Ann: place chair]]\n\nANN\nHello.\n")
    theater.go_to_line(line=0)
    bpy.context.view_layer.update()
    seated = ann.pose.bones["Head"].head.copy()
    assert seated.z < ann.data.bones["Head"].head_local.z - 0.2
    for frame in (1, 20):
        for bone in ann.pose.bones:
            bone.keyframe_insert("rotation_quaternion", frame=frame)
            bone.keyframe_insert("location", frame=frame)
        ann.pose.bones["RightForeArm"].rotation_quaternion = Quaternion((1, 0, 0), 1.4)
    theater.save_gesture(name="Wave")
    clip = clips.production_gestures(scene)[0]["wave"]
    assert parts.parts_of(clip.mask) == {"RIGHT_ARM"}
    bpy.context.view_layer.update()
    assert (ann.pose.bones["Head"].head - seated).length < 0.01
