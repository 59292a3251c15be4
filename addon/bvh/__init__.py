"""BVH files to and from armatures."""

from .exporting import export_action

__all__ = ["export_action"]
