"""The Gestures panel's buttons."""

from . import editor, moments, poses, sharing, watching

CLASSES = (*editor.CLASSES, *watching.CLASSES, *moments.CLASSES, *sharing.CLASSES, *poses.CLASSES)
