"""Words and digits as flat geometry, which shows in every kind of view."""

import bpy

from ..shapes import Point, Shape


def letter(s: Shape, text: str, centre: Point, width: float, height: float, bold: float = 0.0) -> None:
    """Writes on a surface that faces -Y, as large as fits."""
    curve = bpy.data.curves.new("Lettering", "FONT")
    curve.body, curve.resolution_u, curve.offset = text, 4, bold
    holder = bpy.data.objects.new("Lettering", curve)
    mesh = holder.to_mesh()
    if mesh and mesh.vertices:
        xs, ys = ([vertex.co[axis] for vertex in mesh.vertices] for axis in (0, 1))
        scale = min(width / (max(xs) - min(xs)), height / (max(ys) - min(ys)))
        left, bottom = centre[0] - scale * (max(xs) + min(xs)) / 2, centre[2] - scale * (max(ys) + min(ys)) / 2
        for face in mesh.polygons:
            s.face("ink", [(left + scale * xs[n], centre[1], bottom + scale * ys[n]) for n in face.vertices])
    bpy.data.objects.remove(holder)
    bpy.data.curves.remove(curve)
