"""Over the Internet, under Phones."""

import bpy

from ..addon.live import current
from .base import TheaterPanel, paragraph


class THEATER_PT_internet(TheaterPanel):
    bl_label = "Over the Internet"
    bl_parent_id = "THEATER_PT_phones"
    bl_options = {"DEFAULT_CLOSED"}

    def draw_header(self, context: bpy.types.Context) -> None:
        self.layout.enabled = not current.running()
        self.layout.prop(context.window_manager.theater_internet, "enabled", text="")

    def draw(self, context: bpy.types.Context) -> None:
        settings = context.window_manager.theater_internet
        column = self.layout.column()
        column.enabled = settings.enabled and not current.running()
        column.prop(settings, "public_url", text="", icon="URL", placeholder="Public address")
        files = column.column(align=True)
        files.prop(settings, "certificate", text="", placeholder="Certificate, if no tunnel")
        if settings.certificate or settings.private_key:
            files.prop(settings, "private_key", text="", placeholder="Its private key")
        if not settings.certificate:
            column.prop(settings, "unencrypted")
        if current.running():
            paragraph(self.layout, context, "Stop the rehearsal to change these.")
        elif settings.enabled and settings.unencrypted and not settings.certificate:
            paragraph(self.layout, context, "Keys can be read on their way here.", "ERROR")
        elif settings.enabled and (port := context.scene.theater.web_port):
            whose = "the router" if settings.certificate else "the tunnel or proxy"
            paragraph(self.layout, context, f"Point {whose} at this computer's port {port}.")


CLASSES = (THEATER_PT_internet,)
