"""BVH files to and from armatures."""
