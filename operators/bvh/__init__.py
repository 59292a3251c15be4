"""BVH in and out, and their entries in the File menu."""

import bpy

from .exporting import THEATER_OT_export_bvh
from .importing import THEATER_OT_import_bvh, THEATER_OT_reduce_keys


def _import_entry(menu: bpy.types.Menu, _context: bpy.types.Context) -> None:
    menu.layout.operator(THEATER_OT_import_bvh.bl_idname, text="Theater Motion (.bvh, .avm)")


def _export_entry(menu: bpy.types.Menu, _context: bpy.types.Context) -> None:
    menu.layout.operator(THEATER_OT_export_bvh.bl_idname, text="Theater Motion (.bvh)")


CLASSES = (THEATER_OT_import_bvh, THEATER_OT_reduce_keys, THEATER_OT_export_bvh)


def register() -> None:
    bpy.types.TOPBAR_MT_file_import.append(_import_entry)
    bpy.types.TOPBAR_MT_file_export.append(_export_entry)


def unregister() -> None:
    bpy.types.TOPBAR_MT_file_export.remove(_export_entry)
    bpy.types.TOPBAR_MT_file_import.remove(_import_entry)
