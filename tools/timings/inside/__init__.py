"""The half that runs in Blender's window. Each part is a generator, which yields what it is waiting for."""
