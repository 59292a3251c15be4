"""What the import and export dialogs share."""

UP_AXES = (("Y", "Y", "As in most programs", 1), ("Z", "Z", "As in Blender", 2))
