"""The Stage panel's buttons."""

from . import building, cameras, lighting

CLASSES = (*building.CLASSES, *lighting.CLASSES, *cameras.CLASSES)
