"""Makes the scenery (see storyboards/scenery.py). All but `sending` and `likeness` run in a disposable Blender."""
