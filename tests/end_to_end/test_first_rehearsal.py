"""A director's first rehearsal, in a real window, with `oscsend` and a serial line."""

import os
import pty
import socket
import subprocess
import threading
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
from serving import eventually
from virtual_theater.rehearsal.takes.reading import read_take
from virtual_theater.rehearsal.walkers.marching import march
from virtual_theater.rehearsal.walkers.samples import encode
from window import blender_window

PREPARE = """
import addon_utils
from bl_ext.user_default.virtual_theater.addon.live import current
def joint(actor, bone):
    actor = bpy.data.objects[actor]
    return actor.matrix_world @ actor.pose.bones[bone].head
def stand_ins():
    return [thing.name for thing in bpy.data.objects if "theater_stand_in" in thing]
def poses():
    actors = [thing for thing in bpy.data.objects if thing.pose and "theater_stand_in" not in thing]
    return {a.name: [round(v, 5) for b in a.pose.bones for row in b.matrix_basis for v in row] for a in actors}
# With no graphics card, one frame of the whole stage outlasts a gesture.
bpy.context.space_data.show_object_viewport_mesh = False
bpy.context.scene.theater.osc_port = bpy.context.scene.theater.web_port = 0
"""


def oscsend(window, address, *values):
    port = window.run("current.status['osc_port']")
    subprocess.run(["oscsend", "127.0.0.1", str(port), f"/theater/{address}", *values], check=True)


@contextmanager
def marching(device):
    stop = threading.Event()

    def stream():
        start = time.monotonic()
        for sample in march(60, rate=90, heading=0):
            if stop.wait(max(start + sample.time - time.monotonic(), 0)):
                return
            os.write(device, encode(sample))

    thread = threading.Thread(target=stream)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()


def is_gone(pid, port):
    status = Path(f"/proc/{pid}/stat")
    if status.exists() and status.read_text().split()[2] != "Z":
        return False
    with socket.socket(type=socket.SOCK_DGRAM) as freed:
        freed.bind(("127.0.0.1", port))
    return True


def start(window):
    window.run("bpy.ops.theater.start_rehearsal('EXEC_DEFAULT', True)")
    window.until("stand_ins()")
    return window.run("current.session.server.process.pid, current.status['osc_port']")


@pytest.fixture
def window():
    with blender_window(900, 600) as window:
        window.run(PREPARE)
        window.show_theater_tab()
        yield window


def test_her_own_gesture_by_osc_and_a_walk_by_serial_move_the_right_bones_at_once(window, tmp_path):
    device, port = pty.openpty()
    window.run(f"""
        bpy.ops.theater.load_example(name="interview")
        actor = bpy.context.view_layer.objects.active = bpy.data.objects["Applicant"]
        bpy.ops.object.mode_set(mode="POSE")
        from mathutils import Matrix
        arm = actor.pose.bones["LeftArm"]
        arm.keyframe_insert("rotation_quaternion", frame=1)
        raised = Matrix.Rotation(-2.6, 4, "Y") @ arm.matrix.to_3x3().to_4x4()
        arm.matrix = Matrix.Translation(arm.head) @ raised
        for frame in (12, 480):
            arm.keyframe_insert("rotation_quaternion", frame=frame)
        bpy.ops.theater.save_gesture(name="Hand Up")
        walker = bpy.context.scene.theater_devices.add()
        walker.actor, walker.port = actor, {os.ttyname(port)!r}
    """)
    before = window.run("poses()")
    start(window)
    hand_up = "joint('~{0}', '{1}Hand').z > joint('~{0}', 'Head').z"
    assert not window.run(hand_up.format("Evaluator 2", "Left"))
    bystander = window.run("joint('~Evaluator 1', 'LeftHand')")
    with marching(device):
        oscsend(window, "evaluator_2/gesture/hand_up", "f", "1")
        striding = "abs(joint('~Applicant', 'LeftFoot').y - joint('~Applicant', 'RightFoot').y) > 0.15"
        window.until(f"{hand_up.format('Evaluator 2', 'Left')} and {striding} and joint('~Applicant', 'Hips').y < 1.5")
        assert not window.run(hand_up.format("Evaluator 2", "Right"))
    assert window.run("joint('~Evaluator 1', 'LeftHand')") == pytest.approx(bystander, abs=0.05)
    window.until("'stopped sending' in current.message")
    window.run("bpy.ops.theater.stop_rehearsal()")
    assert window.run("[stand_ins(), poses()]") == [[], before]

    window.run("bpy.ops.theater.bake_take('INVOKE_DEFAULT')")
    window.until("bpy.context.scene.theater.baked_take")
    film = tmp_path / "film.mp4"
    window.run(f"""
        from bl_ext.user_default.virtual_theater.addon.headless.chores import FILM
        bpy.context.scene.theater.film_look = "DRAFT"
        bpy.ops.theater.render_film(filepath={str(film)!r})
        cancelled = FILM.running.process
        bpy.ops.theater.cancel_film()
        bpy.context.scene.frame_end = 3
        bpy.ops.theater.render_film(filepath={str(film)!r})
    """)
    assert window.run("cancelled.poll()") is not None
    assert window.until("not FILM.running and FILM.outcome", 120) == f"Saved {film}"
    assert b"ftyp" in film.read_bytes()[:12]


def test_nothing_she_does_in_a_rehearsal_crashes_or_leaves_anything_behind(window, tmp_path):
    window.run("""
        for name in ("Ann", "Bob"):
            bpy.ops.theater.add_actor("EXEC_DEFAULT", True, name=name)
    """)
    before = window.run("poses()")
    server = start(window)
    oscsend(window, "ann/walk", "ff", "0.2", "0.2")
    oscsend(window, "bob/cards", "i", "42")
    window.until("'~Card 4' in stand_ins()")
    window.run("""
        bpy.ops.ed.undo_push(message="With stand-ins")
        bpy.data.objects.remove(bpy.data.objects["Bob"])
        bpy.ops.ed.undo_push(message="Delete")
    """)
    window.until("'~Bob' not in stand_ins() and len(current.session.link.bundle.roles) == 1")
    for step, bob in [("undo", True), ("redo", False), ("undo", True), ("undo", True)]:
        assert window.run(f"bpy.ops.ed.{step}(); stand_ins()") == []
        window.until(f"'~Ann' in stand_ins() and ('~Bob' in stand_ins()) == {bob}")
    assert window.run("poses()") == before

    window.run("bpy.ops.theater.stop_rehearsal(); bpy.ops.ed.redo()")
    assert is_gone(*server)
    assert window.run("[stand_ins(), poses(), bpy.data.objects['Ann'].visible_get()]") == [[], before, True]

    server = start(window)
    module = "bl_ext.user_default.virtual_theater"
    window.run(f"addon_utils.disable({module!r})")
    assert is_gone(*server)
    assert window.run("stand_ins()") == []
    assert window.run(f"bool(addon_utils.enable({module!r}))")

    server = start(window)
    oscsend(window, "ann/say", "s", "Last words.")
    window.until("current.session.subtitles()")
    take, seen = window.run("current.status['take'], current.session.link.snapshot['time']")
    window.process.kill()
    eventually(lambda: is_gone(*server))
    assert read_take(Path(take)).duration > seen - 0.5
