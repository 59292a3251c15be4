"""The Gestures panel's buttons."""

from . import collection, poses

CLASSES = (*collection.CLASSES, *poses.CLASSES)
