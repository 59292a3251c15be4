"""Looks through the cameras, and cuts between speakers."""

from typing import Any

import bpy
from bpy.props import EnumProperty

from ...addon.cast.properties import active_or_first_actor, actors
from ...addon.stage.catalogue import VIEWS
from ...errors import TheaterError
from ..base import TheaterOperator


class THEATER_OT_use_camera(TheaterOperator):
    """Look through this camera, and render with it"""

    bl_idname = "theater.use_camera"
    bl_label = "Use Camera"

    view: EnumProperty(name="Camera", description="Which camera", items=[(key, *view) for key, view in VIEWS.items()])

    @classmethod
    def description(cls, context: bpy.types.Context, properties: Any) -> str:
        return VIEWS[properties.view][1]

    def run(self, context: bpy.types.Context) -> None:
        from ...addon.stage.parts import required

        scene, controls = context.scene, context.scene.theater_stage.controls
        camera = required(scene, f"{VIEWS[self.view][0]} Camera")
        field = {"CLOSE_UP": "speaker", "EYES": "eyes"}.get(self.view)
        if field and not getattr(controls, field):
            actor = active_or_first_actor(context)
            if not actor:
                raise TheaterError("This camera follows an actor, and there is none. Add one in the Cast panel.")
            setattr(controls, field, actor.name)
        scene.camera = camera
        if context.area and context.area.type == "VIEW_3D":
            context.space_data.region_3d.view_perspective = "CAMERA"


class THEATER_OT_key_speaker(TheaterOperator):
    """Key a cut to this speaker at the current frame, for the close-up and the follow spot"""

    bl_idname = "theater.key_speaker"
    bl_label = "Key Speaker"

    def run(self, context: bpy.types.Context) -> None:
        from ...addon.stage.following import key_speakers

        scene = context.scene
        actor = next((a for a in actors(scene) if a.name == scene.theater_stage.controls.speaker), None)
        if not actor:
            raise TheaterError("No speaker is chosen. Pick an actor beside Speaker first.")
        key_speakers(scene, [(scene.frame_current, actor, None)])


class THEATER_OT_face_stage(TheaterOperator):
    """Leave the camera and look at the stage from the house, free to orbit"""

    bl_idname = "theater.face_stage"
    bl_label = "Free View"
    bl_options = {"REGISTER"}

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        return bool(context.area and context.area.type == "VIEW_3D")

    def run(self, context: bpy.types.Context) -> None:
        from ...addon.stage import building, viewing

        viewing.solid_look(context.space_data.shading)
        viewing.face_stage(context.space_data, building.venue_of(context.scene))


CLASSES = (THEATER_OT_use_camera, THEATER_OT_key_speaker, THEATER_OT_face_stage)
