"""Draws a picture on its screen, or casts it onto a face from the front. pages/view/pictures.js does the same."""

from collections.abc import Iterator
from functools import cache
from typing import Any

import bpy
import gpu
import numpy as np
from gpu_extras.batch import batch_for_shader

from ...animations import quat, skeleton
from ...animations.body import stack
from ...animations.motion import perform_some
from ...animations.quat import Array
from ...rehearsal.keeping.link import Link
from ...rehearsal.pictures import Picture
from .faces import MIXED

_HEAD = skeleton.INDEX["Head"]
_OFF_THE_SKIN = 0.0015  # metres
_SQUARE, _HALVES = np.array([(-1, -1, 1), (1, -1, 1), (1, 1, 1), (-1, 1, 1)]), np.array([(0, 1, 2), (0, 2, 3)])
# Points, where each lies from -1 to 1 across and up the rectangle and how much of the picture it takes, and triangles.
Patch = tuple[Array, Array, Array]


def project(image: bpy.types.Image, picture: Picture, link: Link, stand_in: str) -> None:
    """The picture fills the rectangle, and loses what does not fit."""
    corners, shader = np.array(picture.corners), _shader()
    wider = image.size[0] / image.size[1] / picture.shape
    shader.bind()
    shader.uniform_float("view", gpu.matrix.get_projection_matrix() @ gpu.matrix.get_model_view_matrix())
    shader.uniform_float("crop", (min(1 / wider, 1.0), min(wider, 1.0)))
    shader.uniform_sampler("image", gpu.texture.from_image(image))
    gpu.state.depth_test_set("LESS_EQUAL")
    gpu.state.depth_mask_set(False)
    gpu.state.face_culling_set("BACK")  # a set's walls are see-through from behind
    gpu.state.blend_set("ALPHA")
    patches = on_face(picture, link, stand_in) if picture.face else [(corners, _SQUARE, _HALVES)]
    for points, places, triangles in patches:
        vertices = {"point": points.astype(np.float32), "place": places.astype(np.float32)}
        batch_for_shader(shader, "TRIS", vertices, indices=triangles.astype(np.int32)).draw(shader)
    gpu.state.blend_set("NONE")
    gpu.state.face_culling_set("NONE")
    gpu.state.depth_test_set("NONE")


def on_face(picture: Picture, link: Link, stand_in: str) -> Iterator[Patch]:
    """The skin as it is posed now, within an oval whose edge fades out."""
    roles = link.bundle.roles
    rows = np.flatnonzero([role.slug == picture.surface for role in roles])
    if not len(rows) or stand_in not in bpy.data.objects:
        return
    bodies, now = stack([role.body for role in roles]), link.snapshot
    pose = perform_some(rows, now["actors"], float(now["time"]), bodies, link.clips, now["tracks"])
    turn, joints = skeleton.world_rotations(pose.rotations)[0, _HEAD], bodies.joints[rows]
    corners = pose.positions(joints)[0, _HEAD] + quat.rotate(turn, np.array(picture.corners) - joints[0, _HEAD])
    across, up = (corners[1] - corners[0]) / 2, (corners[3] - corners[0]) / 2
    axes = np.array([across / (across @ across), up / (up @ up), np.cross(up, across)])
    axes[2] /= max(np.sqrt((axes[2] @ axes[2]) * (across @ across)), 1e-9)
    seen = [thing for thing in bpy.data.objects[stand_in].children_recursive if thing.type == "MESH"]
    seen = [thing for thing in seen if thing.visible_get()]
    # Hair and hats, which have no expressions, stay in front of it.
    for thing in [thing for thing in seen if thing.data.shape_keys or MIXED in thing] or seen:
        points, triangles = _skin(thing)
        places = (points - corners.mean(axis=0)) @ axes.T
        x, y, behind = places.T
        depth = 1.9 + np.minimum(y, 0)  # to the ears, and short of the throat
        places[:, 2] = np.clip((1 - np.hypot(x, y)) * 5, 0, 1) * np.clip((depth - behind) * 3, 0, 1) * (behind > -0.6)
        if len(covered := triangles[places[triangles, 2].any(axis=1)]):
            yield points, places, covered


def _skin(thing: bpy.types.Object) -> tuple[Array, Array]:
    posed = thing.evaluated_get(bpy.context.evaluated_depsgraph_get())
    mesh, matrix = posed.data, np.array(posed.matrix_world)
    points, normals = np.zeros((2, len(mesh.vertices), 3), np.float32)
    triangles = np.zeros((len(mesh.loop_triangles), 3), np.int32)
    mesh.vertices.foreach_get("co", points.ravel())
    mesh.vertex_normals.foreach_get("vector", normals.ravel())
    mesh.loop_triangles.foreach_get("vertices", triangles.ravel())
    outward = quat.normalized(normals @ matrix[:3, :3].T)
    return points @ matrix[:3, :3].T + matrix[:3, 3] + outward * _OFF_THE_SKIN, triangles


@cache
def _shader() -> Any:
    between = gpu.types.GPUStageInterfaceInfo("theater_picture")  # type: ignore[call-arg]
    recipe = gpu.types.GPUShaderCreateInfo()
    between.smooth("VEC3", "spot")
    recipe.push_constant("MAT4", "view")
    recipe.push_constant("VEC2", "crop")
    recipe.sampler(0, "FLOAT_2D", "image")
    recipe.vertex_in(0, "VEC3", "point")
    recipe.vertex_in(1, "VEC3", "place")
    recipe.vertex_out(between)
    recipe.fragment_out(0, "VEC4", "colour")
    recipe.vertex_source(
        "void main() { spot = vec3(0.5 + 0.5 * place.xy * crop, place.z); gl_Position = view * vec4(point, 1.0); }"
    )
    recipe.fragment_source(
        "void main() { vec2 edge = 0.5 / vec2(textureSize(image, 0));"
        " colour = texture(image, clamp(spot.xy, edge, 1.0 - edge)); colour.a *= spot.z; }"
    )
    return gpu.shader.create_from_info(recipe)
