"""All that a visit brings into the file is marked, so that whatever undo or an autosave brings back can be found."""

import bpy

VISITING = "theater_visiting"  # on the scene, it names the one that the user came from
_KINDS = (
    "scenes",
    "objects",
    "meshes",
    "armatures",
    "materials",
    "images",
    "node_groups",
    "lights",
    "cameras",
    "worlds",
)


def marked(block: bpy.types.ID) -> bpy.types.ID:
    block[VISITING] = True
    return block


def stage_scene() -> bpy.types.Scene | None:
    return next((scene for scene in bpy.data.scenes if VISITING in scene), None)


def strike() -> None:
    """Anything that the user added to the stage's scene moves to her own."""
    if not any(VISITING in block for block in (*bpy.data.scenes, *bpy.data.objects)):
        return
    stages = [scene for scene in bpy.data.scenes if VISITING in scene]
    own = [scene for scene in bpy.data.scenes if VISITING not in scene] or [bpy.data.scenes.new("Scene")]
    home = next((scene for scene in own if any(scene.name == one[VISITING] for one in stages)), own[0])
    for thing in {thing for stage in stages for thing in stage.objects}:
        if VISITING not in thing and not any(thing.name in scene.objects for scene in own):
            home.collection.objects.link(thing)
    for manager in bpy.data.window_managers:
        for window in manager.windows:
            if VISITING in window.scene:
                window.scene = home
    for scene in stages:
        bpy.data.scenes.remove(scene)
    bpy.data.batch_remove([block for kind in _KINDS for block in getattr(bpy.data, kind) if VISITING in block])
