"""Moments of a rehearsal, frozen as meshes and laid out on a page, so that one render shows a whole strip."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import _sheets
import bpy
import numpy as np
from bl_ext.user_default.virtual_theater.addon.bundling import Bundler
from bl_ext.user_default.virtual_theater.addon.stage.plan import prop_objects
from bl_ext.user_default.virtual_theater.animations import holding, motion
from bl_ext.user_default.virtual_theater.rehearsal.world import STEP, World
from bl_ext.user_default.virtual_theater.storyboards.commands import Command
from mathutils import Matrix


class Rehearsal:
    """The open scene, rehearsed without a server, on a floor with no near edge."""

    def __init__(self) -> None:
        bpy.context.evaluated_depsgraph_get()  # brings world matrices up to date
        self.scene: Any = bpy.context.scene
        bundler = Bundler()
        bundle = bundler.bundle(self.scene)
        field = ((-90.0, -90.0), (90.0, -90.0), (90.0, 90.0), (-90.0, 90.0))
        self.world = World(replace(bundle, plan=replace(bundle.plan, outline=field)))
        self.cast = bundler.cast

    def tell(self, role: str, verb: str, *args: Any) -> None:
        self.world.obey(Command(role, verb, args))

    def wait(self, seconds: float) -> None:
        for _ in range(round(seconds / STEP)):
            self.world.step()

    def until(self, role: str, holds: Any) -> None:
        for _ in range(3600):
            if holds(self.state(role)):
                return
            self.world.step()
        raise RuntimeError(f"{role} never got there: {self.world.notices}")

    def state(self, role: str) -> Any:
        return self.world.actors[self.world.rows[role]]

    def show(self, role: str) -> list[Any]:
        """Poses the actor, and puts the props where they are. Returns the actor's meshes."""
        world, row, actor = self.world, self.world.rows[role], self.scene.objects[self.cast[role].name]
        pose = motion.perform(world.actors, np.full(len(world.actors), world.time), world.bodies, world.clips)
        self.cast[role].rig.show(actor, pose.rows(slice(row, row + 1)))
        actor.update_tag()
        grasps = holding.grips(pose, world.bodies, world.actors["heading"])[0][None]
        for slug, thing in prop_objects(self.scene).items():
            number, height = world.prop_rows[slug], thing.theater_piece.size[2]
            place = holding.prop_places(world.props[[number]], number + 1, height, world.actors[None], grasps)
            thing.location = place[0, :3]
        return list(actor.children)


class Page:
    """Cells are `width` by `height` metres."""

    def __init__(self, width: float, height: float) -> None:
        self._width, self._height = width, height
        self._frozen: list[tuple[Any, Any]] = []
        self._columns = self._rows = 0

    def add(self, things: Sequence[Any], column: float, row: int, centre: Sequence[float], degrees: float = 0) -> None:
        """At 0 degrees the view is the audience's. At 90, an actor who faces them is seen going to the right."""
        graph = bpy.context.evaluated_depsgraph_get()
        cell = Matrix.Translation(((column + 0.5) * self._width, 0, -(row + 0.96) * self._height))
        view = cell @ Matrix.Rotation(math.radians(degrees), 4, "Z") @ Matrix.Translation((-centre[0], -centre[1], 0))
        for thing in things:
            self._frozen.append(
                (bpy.data.meshes.new_from_object(thing.evaluated_get(graph)), view @ thing.matrix_world)
            )
        self._columns, self._rows = max(self._columns, math.ceil(column) + 1), max(self._rows, row + 1)

    def save(self, path: Any, pixels: int, labels: Sequence[tuple[str, float, int]] = ()) -> None:
        """A label is its text, column and row."""
        scene: Any = bpy.context.scene
        for thing in list(scene.objects):
            bpy.data.objects.remove(thing)
        width, height = self._columns * self._width, self._rows * self._height
        ink = bpy.data.materials.new("Ink")
        ink.diffuse_color = (0.02, 0.02, 0.03, 1)
        floors = bpy.data.meshes.new("Floors")
        tops = [-(row + 0.96) * self._height for row in range(self._rows)]
        corners = [
            (x, -3, z) for top in tops for x, z in ((0, top), (0, top - 0.012), (width, top - 0.012), (width, top))
        ]
        floors.from_pydata(corners, [], np.arange(len(corners)).reshape(-1, 4).tolist())
        floors.materials.append(ink)
        self._frozen.append((floors, Matrix()))
        for words, column, row in labels:
            text: Any = bpy.data.curves.new(words, "FONT")
            text.body, text.size = words, 17 * width / pixels
            text.materials.append(ink)
            corner = (column * self._width + 0.08, -3, -row * self._height - text.size)
            self._frozen.append((text, Matrix.Translation(corner) @ Matrix.Rotation(math.pi / 2, 4, "X")))
        for data, matrix in self._frozen:
            thing = bpy.data.objects.new("Moment", data)
            thing.matrix_world = matrix
            scene.collection.objects.link(thing)
        _sheets.look_at((width / 2, 0, -height / 2), _sheets.FRONT, max(width, height))
        _sheets.save_sheet(path, [_sheets.shoot(pixels, round(pixels * height / width))], 1)
