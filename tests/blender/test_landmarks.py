"""The library against real meshes, judged by Blender's own skinning."""

import bpy
import numpy as np
import pytest
from bl_ext.user_default.virtual_theater.addon.cast.actors import add_actor
from bl_ext.user_default.virtual_theater.addon.rigs.landmarks import measured_body
from bl_ext.user_default.virtual_theater.addon.rigs.rig import Rig
from bl_ext.user_default.virtual_theater.animations import motion, state
from bl_ext.user_default.virtual_theater.animations.body import stack
from bl_ext.user_default.virtual_theater.animations.gestures import library
from bl_ext.user_default.virtual_theater.animations.skeleton import INDEX, both

PLAIN = {"top": "SHIRT", "bottom": "TROUSERS", "hair": "BALD", "hat": "NONE", "beard": False, "apron": False}
HEAVY, THIN = {"sex": 1.0, "height": 1.6, "weight": 1.0, "belly": 1.0}, {"sex": 0.0, "height": 1.9, "weight": -1.0}
ARM_POINTS = np.concatenate([both(part) for part in ("ForeArm", "Hand", "HandMiddle1", "HandIndex3", "HandPinky3")])


def actor(name, look):
    armature = add_actor(name, **PLAIN | look)
    bpy.context.view_layer.update()
    return armature, Rig(armature)


def faces_without_arms(part):
    on_arm = {group.index for group in part.vertex_groups if "Arm" in group.name or "Hand" in group.name}
    arm = np.array([sum(g.weight for g in v.groups if g.group in on_arm) > 0.3 for v in part.data.vertices])
    faces = np.empty(len(part.data.loop_triangles) * 3, np.int32)
    part.data.loop_triangles.foreach_get("vertices", faces)
    return faces.reshape(-1, 3)[~arm[faces.reshape(-1, 3)].any(axis=1)]


def heights_above_skin(armature, faces, points):
    """Negative inside the body, which is where the surface winds round a point."""
    graph, triangles = bpy.context.evaluated_depsgraph_get(), []
    for part, corners in zip(armature.children, faces):
        mesh = part.evaluated_get(graph).data
        vertices = np.empty(len(mesh.vertices) * 3, np.float32)
        mesh.vertices.foreach_get("co", vertices)
        triangles.append(vertices.reshape(-1, 3)[corners])
    a, b, c = np.concatenate(triangles).swapaxes(0, 1)
    away = (a + b + c) / 3 - points[:, None]
    distances = np.linalg.norm(away, axis=-1)
    winding = (np.einsum("ptk,tk->pt", away, np.cross(b - a, c - a)) / distances**3).sum(axis=1) / (8 * np.pi)
    return distances.min(axis=1) * np.where(winding > 0.6, -1, 1)


def test_landmarks_follow_the_build_wherever_the_actor_stands():
    heavy, rig = actor("Heavy", HEAVY)
    here, thin = measured_body(heavy, rig).landmarks, measured_body(*actor("Thin", THIN)).landmarks
    assert here["belly"][1] < thin["belly"][1] - 0.015 and here["belly_side"][0] > thin["belly_side"][0]
    heavy.location, heavy.rotation_euler.z, heavy.scale = (3, -2, 0), 1.0, (2, 2, 2)
    bpy.context.view_layer.update()
    there = measured_body(heavy, Rig(heavy)).landmarks
    assert np.array(list(there.values())) == pytest.approx(2 * np.array(list(here.values())), abs=0.01)


@pytest.mark.parametrize(("look", "seated"), [(HEAVY, False), (THIN, True)])
@pytest.mark.once
def test_hands_touch_the_body_and_stay_out_of_it(look, seated):
    armature, rig = actor("Ann", look)
    body, faces = measured_body(armature, rig), [faces_without_arms(part) for part in armature.children]
    row = np.zeros(1, state.ACTOR)
    row["gesture_clip"][:, 0], row["seated"], row["seat_height"] = 1, seated, 0.46 * seated
    row["feet"][..., 1] = -0.4 * seated
    for name in ("cross_arms", "hands_on_hips", "laugh", "cry", "hush", "think", "surprise", "salute", "cover_ears"):
        pose = motion.perform(row, np.array([1.1]), stack([body]), [library.solve(name, body, seated)])
        rig.show(armature, pose)
        armature.update_tag()
        at = pose.positions(body.joints)[0]
        heights = heights_above_skin(armature, faces, at[[*ARM_POINTS, INDEX["Spine1"]]])
        assert heights[-1] < -0.03, "the judge must know inside from outside"
        assert heights[:-1].min() > -0.02 and heights[3:-1:2].min() < 0.035, name
