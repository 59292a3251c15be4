"""Numbers that Blender's panels and the command line share."""

OSC_PORT = 9000
WEB_PORT = 8780
