"""Joining a rehearsal on another computer, and saving a production for one to host."""

from pathlib import Path

import bpy
from bpy.props import StringProperty
from bpy_extras.io_utils import ExportHelper

from ..addon.headless.chores import PRODUCTION
from ..addon.live import current
from ..addon.remote.properties import typed
from ..errors import TheaterError
from .base import BetweenRehearsals, TheaterOperator, enter_object_mode


class THEATER_OT_join_rehearsal(BetweenRehearsals):
    """Show the stage of a rehearsal on another computer. With no link typed, the one on the clipboard is used"""

    bl_idname = "theater.join_rehearsal"
    bl_label = "Join"
    bl_options: set[str] = set()  # nothing of the file changes, and the link stays out of the Info log

    link: StringProperty(options={"HIDDEN", "SKIP_SAVE"})

    def run(self, context: bpy.types.Context) -> None:
        from ..addon.remote import visit
        from ..rehearsal.admission.access import is_far_name
        from ..rehearsal.remote.address import address_of

        try:
            address = address_of(self.link or typed["link"] or context.window_manager.clipboard)
            if is_far_name(address.host) and not bpy.app.online_access:
                raise TheaterError("Blender may not go online. Turn on Allow Online Access in Preferences > System.")
        except TheaterError as refusal:
            current.message = str(refusal)
            raise
        enter_object_mode(context)
        visit.join(address, typed["player"].strip() or "Blender")


class VisitOperator(TheaterOperator):
    bl_options: set[str] = set()

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        cls.poll_message_set("Join a rehearsal first")
        return current.visit is not None


class THEATER_OT_leave_rehearsal(VisitOperator):
    """Hand your role back, remove the visited stage, and return to your own scene"""

    bl_idname = "theater.leave_rehearsal"
    bl_label = "Leave"

    def run(self, context: bpy.types.Context) -> None:
        from ..addon.remote import visit

        visit.leave()


class THEATER_OT_take_role(VisitOperator):
    """Play this role, in place of any that you have"""

    bl_idname = "theater.take_role"
    bl_label = "Take a Role"

    role: StringProperty(options={"HIDDEN", "SKIP_SAVE"})

    @classmethod
    def description(cls, context: bpy.types.Context, properties: bpy.types.OperatorProperties) -> str:
        return str(cls.__doc__) if properties.role else "Hand your role back to its understudy, and watch"

    def run(self, context: bpy.types.Context) -> None:
        if current.visit.client.rank == "audience":
            raise TheaterError("This link is for watching. Ask the director for the company's link.")
        current.message = ""
        current.visit.client.take(self.role)


class THEATER_OT_use_own_device(VisitOperator):
    """Walk your role by the serial device on this port"""

    bl_idname = "theater.use_own_device"
    bl_label = "Use Walking Device"

    port: StringProperty(options={"HIDDEN", "SKIP_SAVE"})

    @classmethod
    def description(cls, context: bpy.types.Context, properties: bpy.types.OperatorProperties) -> str:
        return str(cls.__doc__) if properties.port else "Close the walking device"

    def run(self, context: bpy.types.Context) -> None:
        from ..addon.remote.walking import WalkingDevice

        if current.visit.device:
            current.visit.device.close()
        current.visit.device = WalkingDevice(self.port) if self.port else None


class THEATER_OT_calibrate_own_device(VisitOperator):
    """Stand still facing the screen, then march on the spot, so that the device learns its angles"""

    bl_idname = "theater.calibrate_own_device"
    bl_label = "Calibrate"

    def run(self, context: bpy.types.Context) -> None:
        if not current.visit.device:
            raise TheaterError("No walking device is open. Choose its port first.")
        current.visit.device.calibrate()


class THEATER_OT_save_production(TheaterOperator, ExportHelper):
    """Save the play, stage, cast and sounds as one file, which `theater serve` hosts on a computer with no Blender"""

    bl_idname = "theater.save_production"
    bl_label = "Save for Hosting"
    bl_options = {"UNDO"}

    filename_ext = ".production"
    filter_glob: StringProperty(default="*.production", options={"HIDDEN"})

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        cls.poll_message_set("One is being saved")
        return not PRODUCTION.running

    def run(self, context: bpy.types.Context) -> None:
        from ..addon.cast.properties import actors
        from ..addon.production import identify

        if not actors(context.scene):
            raise TheaterError("There is no one to rehearse. Press Load Example, or Add Actor, first.")
        identify(context.scene)
        target = Path(bpy.path.ensure_ext(bpy.path.abspath(self.filepath), self.filename_ext)).absolute()
        PRODUCTION.start(target, scene=context.scene.name, target=target)


class THEATER_OT_cancel_production(TheaterOperator):
    """Stop saving the production file"""

    bl_idname = "theater.cancel_production"
    bl_label = "Cancel"
    bl_options = {"INTERNAL"}

    def run(self, context: bpy.types.Context) -> None:
        PRODUCTION.cancel()


CLASSES = (
    THEATER_OT_join_rehearsal,
    THEATER_OT_leave_rehearsal,
    THEATER_OT_take_role,
    THEATER_OT_use_own_device,
    THEATER_OT_calibrate_own_device,
    THEATER_OT_save_production,
    THEATER_OT_cancel_production,
)


def unregister() -> None:
    PRODUCTION.cancel()
