"""BVH files: reading, writing, and the skeletons that we write."""
