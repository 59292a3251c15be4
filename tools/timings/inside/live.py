"""What is pressed during a rehearsal, and during a visit to one."""

import socket
from pathlib import Path

from bl_ext.user_default.virtual_theater.addon.controls import live
from bl_ext.user_default.virtual_theater.addon.devices.properties import report_on
from bl_ext.user_default.virtual_theater.addon.headless.chores import PRODUCTION
from bl_ext.user_default.virtual_theater.addon.live import current
from bl_ext.user_default.virtual_theater.rehearsal.admission.keys import Keys
from bl_ext.user_default.virtual_theater.rehearsal.keeping.child import ChildServer
from bl_ext.user_default.virtual_theater.rehearsal.keeping.link import Link
from bl_ext.user_default.virtual_theater.rehearsal.wire import SCENERY
from bl_ext.user_default.virtual_theater.storyboards import production
from bl_ext.user_default.virtual_theater.storyboards.names import slug
from tracker import frame, message

from .production import choose_actor, context, theater
from .stopwatch import Stopwatch, Waits

_HERE = "127.0.0.1"


def is_shown() -> bool:
    """The stand-ins are on stage."""
    if not current.viewer():
        raise RuntimeError(current.message)
    return bool(current.viewer().view and current.status)


def rehearsal(watch: Stopwatch) -> Waits:
    press, actor = watch.press, choose_actor()
    role = slug(actor.name)
    yield from watch.chore("save_production", PRODUCTION, filepath=watch.file("play.production"))
    theater.save_production(filepath=watch.file("out.production"))
    press("cancel_production")
    press("add_device", source="SIMULATOR")
    press("choose_port")
    press("add_tracker")
    yield from watch.see_through("start_rehearsal", is_shown)
    press("run_play", beat=10)
    press("restart_from", line="12")
    press("direct", verb="hold")
    press("choose_mover", name=actor.name)
    press("move_actor", verb="goto", target="center")
    press("say", words="Good evening.")
    press("play_gesture", name="wave")
    for name in ("call_understudy", "mute", "dismiss", "manage_role"):
        press(name, role=role)
    press("reassign", role=role, to=role)
    for name in ("admit", "remove_phone", "invite_up", "send_back"):
        press(name, sender=f"{_HERE}:1")
    press("choose_address", address=_HERE)
    yield lambda: report_on(context.scene.theater_devices[0])
    press("control_device", action="forget_calibration")
    yield from _controls(watch, actor.name)
    for name in (
        *("invite_phones", "invite_audience", "show_code", "show_desk_code", "copy_keys", "copy_audience_link"),
        *("copy_program_link", "revoke_keys", "clear_pictures", "clear_monitor", "reset_stage", "dismiss_message"),
        *("copy_log", "clear_log"),
    ):
        press(name, **{"open": False} if name.startswith("invite") else {})
    for _ in ("on", "off"):
        press("steer_actor", "", "INVOKE_DEFAULT")
    for name in ("stop_rehearsal", "remove_device", "remove_tracker"):
        press(name)
    yield from _visit(watch, role)


def _controls(watch: Stopwatch, actor: str) -> Waits:
    press = watch.press
    with socket.socket(type=socket.SOCK_DGRAM) as app:

        def send(packet: bytes) -> bool:
            return bool(app.sendto(packet, (_HERE, current.status["osc_port"])))

        theater.learn_control(actor=actor, action="stand")
        press("stop_learning")
        press("learn_control", actor=actor, action="stand")
        yield lambda: send(message("/button")) and context.scene.theater_controls.learned
        press("move_controls", sender=_HERE)
        press("forget_control")
        press("let_tracker_in", sender=_HERE)
        yield lambda: send(frame()) and live.report()["trackers"]
        press("record_tracker")
        yield lambda: send(frame()) and live.report()["recording"].get("seconds", 0) >= 1
        theater.record_tracker()
        yield lambda: live.report()["recorded"]
        press("save_recording")


def _visit(watch: Stopwatch, role: str) -> Waits:
    hosted = production.read(Path(watch.file("play.production")))
    server, keys = ChildServer(hosted.bundle, watch.folder / "hosted", 0, 0), Keys(hosted.bundle.production_id)
    port = server.whereabouts["local_port"]
    director = Link(_HERE, port, keys.director)
    director.send(SCENERY + hosted.scenery)
    yield lambda: director.poll() is None or director.snapshot is not None
    link = f"http://{_HERE}:{port}/#key={keys.company}"
    yield from watch.see_through("join_rehearsal", lambda: (director.poll(), is_shown())[1], link=link)
    watch.press("take_role", role=role)
    watch.press("use_own_device", port=watch.file("no port"))
    watch.press("calibrate_own_device")
    watch.press("leave_rehearsal")
    director.close()
    server.stop()
