"""Any humanoid armature, seen as the canonical skeleton."""
