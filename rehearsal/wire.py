"""The WebSocket between the server and a Blender.

Text messages are JSON with a `type`. A binary message's first byte says what the rest is.
"""

PATH = "/link"  # the director's
REMOTE_PATH = "/remote"  # for any other Blender, which speaks streaming/messages.py instead
PAGE_PATH = "/play"  # a phone's page, which speaks JSON alone
DRIVE_PATH = "/drive"  # another program (see server/programs.py)
HOUSE_PATH = "/house"  # a page that draws the stage
TALK_PATH = "/talk"  # a page's live voices
REPLACED = 4001  # the code that closes a page's socket when another tab has taken its place
LARGEST_PAGE_MESSAGE = 16 * 1024
LARGEST_MESSAGE = 256 * 1024 * 1024

BUNDLE = b"B"  # a packed Bundle: the director's edit, or the one that later snapshots follow
SCENERY = b"Y"  # from the director: see storyboards/scenery.py
CLIP = b"C"  # the next packed Clip
SNAPSHOT = b"S"
PICTURE = b"I"  # the newest on one surface (see pictures.py)
